"""Lectures 9 and 10: Gaussian classifiers, logistic and softmax regression, and XOR."""

import numpy as np
import pandas as pd
import streamlit as st
from scipy.special import expit

from classroom import frame, marks
from classroom.charts import Chart
from classroom.drawings import logistic_regression as draw
from classroom.drawings.svm import split_points, two_sides
from classroom.language import _
from classroom.own_data import Data
from classroom.prose import matrix, number, signed
from classroom.shell import as_text
from models.classical import logistic_regression as model
from models.classical.svm import every_third
from models.data import logistic_regression_sets as sets
from models.data import sources
from models.data.svm_sets import XOR

TANGLED = [XOR, sources.CIRCLES, sources.MOONS]
KEEN_STUDENTS = 15


def held_out_rows(data: Data) -> np.ndarray:
    pokemon = data.source in (sets.POKEMON.id, sets.POKEMON_SIX.id)
    return sets.later_pokemon() if pokemon else every_third(data.y)


def bells(lesson: frame.Lesson) -> None:
    choices = [sets.POKEMON, sets.POKEMON_SIX, sets.MONSTERS, sources.IRIS_SEPALS, sources.CIRCLES]
    data = lesson.table("classification", choices, features=(2, 10), max_rows=5000)
    titles = {
        "own": _("Own covariance"),
        "shared": _("Shared covariance"),
        "naive": _("Naive Bayes"),
    }
    shape = lesson.choice("shape", _("Shape of the bells"), titles, widget="pills")
    held_out = held_out_rows(data)
    given = {"X": data.X, "y": data.y, "places": draw.slice_through(data), "held_out": held_out}
    fits = {id: lesson.run(model.gaussian, **given, shape=id) for id in titles}
    direct = lesson.run(model.logistic, **given)
    right = {titles[id]: fit.answers == data.y for id, fit in fits.items()}
    right[_("Logistic regression")] = direct.answers == data.y

    if lesson.tab == "try":
        points = split_points(data, held_out)
        left = [*draw.territories(fits[shape].probabilities, data.bounds), *points]
        beside = [*draw.territories(direct.probabilities, data.bounds), *points]
        lesson.show(
            data.chart([*left, *draw.ellipses(fits[shape])], title=titles[shape]),
            data.chart(beside, title=_("Logistic regression")),
            about=_("A Gaussian classifier beside logistic regression"),
            height=260,
        )
        parts = {_("Training accuracy"): ~held_out, _("Test accuracy"): held_out}
        scores = {
            f"{part} ({rows.sum()})": [f"{hits[rows].mean():.1%}" for hits in right.values()]
            for part, rows in parts.items()
            if rows.any()
        }
        st.table(pd.DataFrame(scores, index=list(right)), border="horizontal")
        if len(data.features) > 2:
            st.caption(
                _(
                    "The models use every feature. The charts are a slice through the first two, "
                    "so a point in the wrong colour may still be classified rightly."
                )
            )
        elif data.source == sets.POKEMON.id and right[titles[shape]][held_out].mean() < 0.6:
            lesson.teach(
                _(
                    "Hardly better than tossing a coin! The two types overlap in these stats, "
                    "and no boundary can mend that. Under “Data”, try six stats."
                )
            )
    elif lesson.tab == "understand":
        fit = fits[shape]
        lesson.understand(
            name=as_text(data.classes[-1]), count=np.sum(data.y[~held_out] == data.y.max()),
            prior=number(fit.priors[-1], 3), mean=matrix(fit.means[-1, :2], 3),
            covariance=matrix(fit.covariances[-1, :2, :2], 3),
        )  # fmt: skip


def sigmoid(lesson: frame.Lesson) -> None:
    keen = lesson.slider("keen", _("Hours of the keenest students"), 10, 40, 30)
    asked = lesson.slider("hours", _("Your hours of revision"), 0.0, 12.0, 6.0, step=0.5)
    x, y = sets.study_hours()
    x = np.append(x, keen + np.linspace(-2, 2, KEEN_STUDENTS))
    y = np.append(y, np.ones(KEEN_STUDENTS, int))
    fit = lesson.run(model.line_and_curve, x=x, y=y)
    w, b = fit.curve
    chance = expit(w * asked + b)

    if lesson.tab == "try":
        hours = np.linspace(-1, 43, 300)
        middles = [[(0.5 - fit.line[1]) / fit.line[0], 0.5], [-b / w, 0.5]]
        layers = [
            marks.curve([-1, 43], [0.5, 0.5], "muted", dashed=True, width=1),
            marks.curve(hours, np.polyval(fit.line, hours), 3, name=_("Straight line")),
            marks.curve(hours, expit(w * hours + b), 2, name=_("Logistic regression")),
            marks.segments(middles, np.multiply(middles, (1, -1)), [3, 2], dashed=True, width=2),
            marks.points(np.column_stack([x, y]), y, size=4),
            marks.points([asked, chance], 2, "star", name=_("you")),
        ]
        chart = Chart(
            layers,
            _("hours of revision"),
            _("chance of passing"),
            bounds=(-1, 43, -0.15, 1.3),
            groups=[_("failed"), _("passed")],
        )
        lesson.show(chart, about=_("A straight line and a sigmoid through passes and fails"))
        lesson.figures(
            {
                _("Right with the line"): f"{fit.right[0]} / {len(y)}",
                _("Right with the sigmoid"): f"{fit.right[1]} / {len(y)}",
                _("Your chance"): f"{chance:.1%}",
            }
        )
        if fit.right[0] < fit.right[1] - 1:
            lesson.teach(
                _(
                    "The line tilts to reach the keen students, though they were never in doubt, "
                    "and its pass mark slides. The sigmoid has already levelled off at 1."
                )
            )
        st.caption(_("Computed live on {count} generated students.", count=len(y)))
    elif lesson.tab == "understand":
        lesson.understand(
            w=number(w, 4), b=signed(b, 4), x=asked, z=number(w * asked + b, 3), p=f"{chance:.3f}"
        )


def losses(lesson: frame.Lesson) -> None:
    rate = lesson.steps("rate", _("Learning rate"), [0.1, 0.3, 1, 3, 10], 1)
    solid = lesson.toggle("solid", _("Show the surfaces in 3-D"))
    start = lesson.handles("start", [[-7.0, 4.0]], colour=1)
    start.xy[:] = start.xy.clip(draw.WEIGHTS[::2], draw.WEIGHTS[1::2])
    x, y = sets.study_hours()
    places = marks.grid(draw.WEIGHTS, draw.WEIGHTS_SIDE)
    given = {"x": x, "y": y, "start": start.xy[0], "rate": rate, "steps": 60, "places": places}
    entropy = lesson.run(model.descend, **given, loss="cross-entropy")
    squared = lesson.run(model.descend, **given, loss="squared")

    if lesson.tab == "try":
        lesson.show(
            draw.landscape(entropy, _("Cross-entropy"), None if solid else start),
            draw.landscape(squared, _("Squared error"), None if solid else start),
            about=_("Gradient descent on two loss surfaces from the same start"),
            frames=draw.race(entropy, squared, solid),
            height=270,
        )
        if squared.accuracies[-1] < entropy.accuracies[-1] - 0.1:
            lesson.teach(
                _(
                    "Squared error is stranded on a plateau: very wrong, but with almost no slope "
                    "to follow. Drag the ring on the flat map to start somewhere else."
                )
            )
        st.caption(_("Computed live on {count} generated students.", count=len(y)))
    elif lesson.tab == "understand":
        first, second = (np.hypot(*(d.path[1] - d.path[0])) for d in (entropy, squared))
        lesson.understand(entropy=number(first, 3), squared=number(second, 3))


def softmax(lesson: frame.Lesson) -> None:
    choices = [sources.IRIS_PETALS, sources.IRIS_SEPALS, sources.BLOBS, sets.POKEMON]
    data = lesson.table("classification", choices, features=2, max_rows=5000, resets=["at"])
    C = lesson.steps("C", _("Room for large weights, C"), [0.01, 0.1, 1, 10, 100], 1)
    asked = lesson.handles("at", [np.quantile(data.X, 0.62, axis=0)])
    asked.xy[:] = asked.xy.clip(data.bounds[::2], data.bounds[1::2])
    places = np.vstack([asked.xy, marks.grid(data.bounds, 70)])
    fit = lesson.run(model.logistic, X=data.X, y=data.y, places=places, C=C)
    scores, chances = fit.scores[0], fit.probabilities[0]

    if lesson.tab == "try":
        layers = [*draw.territories(fit.probabilities[1:], data.bounds)]
        layers.append(marks.points(data.X, data.y))
        chart = data.chart(layers, handles=asked, title=_("Drag the ring to predict"))
        lesson.show(chart, about=_("Each class's region under softmax regression"), height=230)
        lesson.show(
            draw.named_bars(scores, [f"{z:.2f}" for z in scores], data.classes, _("Scores, z")),
            draw.named_bars(
                chances, [f"{p:.1%}" for p in chances], data.classes, _("After softmax")
            ),
            about=_("The scores at the ring, and their probabilities"),
            height=125,
            key="bars",
        )
        lesson.figures({_("Training accuracy"): f"{np.mean(fit.answers == data.y):.1%}"})
    elif lesson.tab == "understand":
        lesson.understand(scores=matrix(scores.round(2)), chances=matrix(chances.round(3)))


def xor(lesson: frame.Lesson) -> None:
    data = lesson.table("classification", TANGLED, features=2, max_rows=600)
    sides, places = two_sides(lesson, data), marks.grid(data.bounds)
    axes = {
        "distances": (_("distance to lower left"), _("distance to upper right")),
        "product": ("x₁", "x₁ · x₂"),
        "squares": ("x₁²", "x₂²"),
    }
    titles = {id: ", ".join(pair) for id, pair in axes.items()}
    titles |= {"distances": _("Distances to two corners"), "none": _("None: as they are")}
    transform = lesson.choice("transform", _("New features"), titles)
    before = after = lesson.run(model.logistic, X=data.X, y=sides.y, places=places)
    if transform != "none":
        new = lesson.run(model.transformed, X=data.X, y=sides.y, places=places, transform=transform)
        after = new.fit
    was, now = (f"{np.mean(fit.answers == sides.y):.0%}" for fit in (before, after))

    if lesson.tab == "try":

        def original(fit: model.Linear, title: str) -> Chart:
            layers = sides.background(fit.scores[:, 1], data.bounds)
            return data.chart([*layers, marks.points(data.X, data.y)], title=title)

        shown = [original(before, _("Before: {accuracy} right", accuracy=was))]
        if transform != "none":
            shown.append(original(after, _("After: {accuracy} right", accuracy=now)))
        about = _("Logistic regression before and after a feature transform")
        lesson.show(*shown, about=about, height=340 if transform == "none" else 200)
        if transform != "none":
            bounds = marks.bounds_of(new.features)
            layers = draw.straight_cut(sides, after.W[1], after.b[1], bounds)
            layers.append(marks.points(new.features, data.y))
            title = _("Among the new features, the boundary is still straight")
            chart = Chart(layers, *axes[transform], title=title, bounds=bounds)
            lesson.show(chart, about=title, height=190, key="new")
    elif lesson.tab == "understand":
        lesson.understand(before=was, after=now)


def stacked(lesson: frame.Lesson) -> None:
    data = lesson.table("classification", TANGLED, features=2, max_rows=600)
    sides, places = two_sides(lesson, data), marks.grid(data.bounds, draw.STACK_SIDE)
    rate = lesson.steps("rate", _("Learning rate"), [0.1, 0.3, 1, 3, 10], 1)
    seed = lesson.slider("seed", _("Random start number"), 0, 20, 0)
    stack = lesson.run(model.stack, X=data.X, y=sides.y, places=places, rate=rate, seed=seed)

    if lesson.tab == "try":
        shown, frames = draw.stacking(data, sides, stack)
        about = _("Three stacked units learning, and the features that they make")
        lesson.show(*shown, about=about, frames=frames, height=280)
        if stack.accuracies[-1] < 0.95:
            lesson.teach(
                _(
                    "Not there yet. Descent can stall, so try another start or learning rate. "
                    "Some shapes, such as a ring, need more than two units in the first layer."
                )
            )
    elif lesson.tab == "understand":
        lesson.understand(steps=stack.steps[-1], accuracy=f"{stack.accuracies[-1]:.0%}")


frame.show(
    "logistic-regression",
    _("Water type or Normal type? Teach a model to answer with a probability."),
    {
        "bells": (_("Bells or a line"), bells),
        "sigmoid": (_("Why a sigmoid?"), sigmoid),
        "losses": (_("Cross-entropy"), losses),
        "softmax": ("Softmax", softmax),
        "xor": ("XOR", xor),
        "stacked": (_("Stacked units"), stacked),
    },
)
