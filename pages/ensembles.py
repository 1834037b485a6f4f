"""Lecture 32: bagging, random forests, AdaBoost, gradient boosting and stacking."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import streamlit as st

from classroom import frame, marks
from classroom.charts import Chart
from classroom.drawings import ensembles as draw
from classroom.drawings.ensembles import percent
from classroom.drawings.svm import two_sides
from classroom.language import _
from classroom.own_data import Data
from classroom.prose import number
from classroom.shell import as_text
from models.classical import ensembles as model
from models.data import sources
from models.data.ensembles_sets import GRAPES, TANGLE
from models.data.wave_sets import RISING_WAVE

SOURCES = [TANGLE, sources.CIRCLES, sources.IRIS_SEPALS]
MAX_ROWS, MAP_SIDE, NO_LIMIT = 2000, 56, 99


def mapped(lesson: frame.Lesson, choices: Sequence[sources.Source]) -> tuple[Data, np.ndarray]:
    """Two features, and the places on their map."""
    data = lesson.table("classification", choices, features=2, max_rows=MAX_ROWS, resets=["yes"])
    return data, marks.grid(data.bounds, MAP_SIDE)


def tree_depth(lesson: frame.Lesson, **options: bool) -> int | None:
    def shown(depth: int) -> str:
        return _("unlimited") if depth == NO_LIMIT else str(depth)

    depths = [1, 2, 3, 5, NO_LIMIT]
    depth = lesson.steps(
        "depth", _("Depth of a tree"), depths, NO_LIMIT, format_func=shown, **options
    )
    return None if depth == NO_LIMIT else depth


def team(lesson: frame.Lesson) -> dict[str, int | None]:
    return {
        "trees": lesson.slider("trees", _("Number of trees"), 1, 60, 25),
        "depth": tree_depth(lesson),
        "seed": lesson.slider("seed", _("Random draw number"), 0, 20, 0, more=True),
    }


def bagging(lesson: frame.Lesson) -> None:
    data, places = mapped(lesson, SOURCES)
    settings = team(lesson)
    bag = lesson.run(model.bagging, X=data.X, y=data.y, places=places, **settings)
    alone, together = percent(bag.alone.mean()), percent(bag.accuracy[-1, 1])

    if lesson.tab == "try":
        lesson.show(
            data.chart([], title=_("The newest tree alone")),
            data.chart([], title=_("All the trees vote"), editor=None),
            about=_("One tree's regions beside the regions of the whole team"),
            frames=draw.growing(data, bag),
            height=250,
        )
        lesson.figures({_("Validation accuracy, average tree"): alone, _("The vote"): together})
        if settings["depth"] == 1:
            lesson.teach(
                _(
                    "Trees this simple all make much the same mistakes, and a vote cannot "
                    "cancel a shared mistake. Bagging needs deep trees; weak ones need boosting."
                )
            )
        counts = np.arange(1, len(bag.alone) + 1)
        singles = np.column_stack([counts, 100 * bag.alone])
        chart = draw.progress(
            counts, 100 * bag.accuracy, _("Accuracy (%) as the team grows"),
            marks.points(singles, "muted", size=3, name=_("one tree, validation")),
        )  # fmt: skip
        lesson.show(chart, about=chart.title, height=130, key="curves")
    elif lesson.tab == "understand":
        lesson.understand(
            n=len(bag.train), left_out=percent((bag.drawn == 0).mean()),
            trees=len(bag.alone), alone=alone, together=together,
        )  # fmt: skip


def forest(lesson: frame.Lesson) -> None:
    choices = [GRAPES, sources.IRIS]
    data = lesson.table("classification", choices, features=(2, 30), max_rows=1000)
    columns = data.X.shape[1]
    few = lesson.slider("few", _("Features a split may see"), 1, columns, int(columns**0.5))
    # This topic draws no map, so any one place will do.
    shared = {"X": data.X, "y": data.y, "places": data.X[:1], **team(lesson)}
    bag = lesson.run(model.bagging, **shared)
    wood = lesson.run(model.bagging, **shared, features=few)
    teams = {_("Bagged trees"): bag, _("Random forest"): wood}

    if lesson.tab == "try":
        firsts = [
            np.bincount(t.first_feature[t.first_feature >= 0], minlength=columns)
            for t in teams.values()
        ]
        shares = [100 * t.importance for t in teams.values()]
        lesson.show(
            draw.by_feature(firsts, data.features, list(teams), _("Trees that ask this first")),
            draw.by_feature(shares, data.features, list(teams), _("Importance (%)")),
            about=_("Which features the two teams rely on"),
            height=int(np.clip(21 * columns + 30, 170, 420)),
        )
        for name, t in teams.items():
            figures = {
                _("{team}: average tree", team=name): percent(t.alone.mean()),
                _("The vote"): percent(t.accuracy[-1, 1]),
            }
            if t.out_of_bag is not None:
                figures[_("Out of bag")] = percent(t.out_of_bag)
            lesson.figures(figures)
        if few == columns:
            lesson.teach(_("When a split may see every feature, a forest is just bagging."))
        else:
            lesson.teach(
                _(
                    "Different first questions: {bag} with bagging, {forest} in the forest. "
                    "Trees that differ make different mistakes, which a vote can cancel.",
                    bag=np.count_nonzero(firsts[0]),
                    forest=np.count_nonzero(firsts[1]),
                )
            )
    elif lesson.tab == "understand":
        lesson.understand(
            few=few, columns=columns, held_out=len(data.y) - len(bag.train),
            bag=percent(bag.accuracy[-1, 1]), forest=percent(wood.accuracy[-1, 1]),
            best=as_text(data.features[wood.importance.argmax()]),
        )  # fmt: skip


def adaboost(lesson: frame.Lesson) -> None:
    data, places = mapped(lesson, [sources.CIRCLES, TANGLE, sources.IRIS_SEPALS])
    sides = two_sides(lesson, data)
    data = replace(data, y=sides.y, classes=sides.names)
    rounds = lesson.slider("rounds", _("Rounds of boosting"), 1, 60, 19)
    depth = lesson.slider("stump", _("Depth of a tree"), 1, 3, 1)
    boost = lesson.run(
        model.adaboost, X=data.X, y=data.y, places=places, rounds=rounds, depth=depth
    )
    done = len(boost.say)

    if lesson.tab == "try":
        lesson.show(
            data.chart([], title=_("Bigger points weigh more"), groups=()),
            data.chart([], title=_("The weighted vote"), editor=None),
            about=_("One tree's regions beside the regions of the whole team"),
            frames=draw.reweighting(data, boost),
            height=250,
        )
        lesson.figures(
            {
                _("Validation accuracy, first tree"): percent(boost.accuracy[0, 1]),
                _("The vote"): percent(boost.accuracy[-1, 1]),
                _("Narrowest margin"): f"{boost.margin[-1]:z.3f}",
            }
        )
        if boost.error[-1] == 0:
            lesson.teach(_("One tree got every training point right, so nothing is left to boost."))
        elif done < rounds:
            lesson.teach(_("It stopped early: the next tree was no better than tossing a coin."))
        title = _("Accuracy (%) as the team grows")
        chart = draw.progress(np.arange(1, done + 1), 100 * boost.accuracy, title)
        lesson.show(chart, about=title, height=130, key="curves")
    elif lesson.tab == "understand":
        lesson.understand(
            error=f"{boost.error[0]:.3f}", say=f"{boost.say[0]:.3f}", rounds=done,
            factor=f"{np.exp(boost.say[0]):.3f}", margin=f"{boost.margin[-1]:z.3f}",
            first=percent(boost.accuracy[0, 1]), last=percent(boost.accuracy[-1, 1]),
        )  # fmt: skip


def gradient_boosting(lesson: frame.Lesson) -> None:
    data = lesson.table(
        "regression", [RISING_WAVE, sources.DIABETES], features=1, max_rows=MAX_ROWS
    )
    rounds = lesson.slider("rounds", _("Rounds of boosting"), 1, 60, 20)
    rate = lesson.steps(
        "rate", _("Share of each tree (learning rate)"), [0.03, 0.1, 0.3, 0.6, 1], 0.3
    )
    depth = lesson.slider("levels", _("Depth of a tree"), 1, 5, 2)
    places = np.linspace(*data.bounds[:2], 240)
    fit = lesson.run(
        model.gradient_boosting,
        x=data.X[:, 0], y=data.y, places=places, rounds=rounds, rate=rate, depth=depth,
    )  # fmt: skip
    best = int(fit.mse[:, 1].argmin())

    if lesson.tab == "try":
        reach = 1.1 * np.abs(fit.residuals).max() or 1
        left, right = data.bounds[:2]
        lesson.show(
            data.chart(draw.split_points(data, fit.train), title=_("The sum so far")),
            Chart(
                [marks.segments([left, 0], [right, 0])],
                data.features[0],
                title=_("What is still wrong"),
                bounds=(left, right, -reach, reach),
            ),
            about=_("The prediction so far, beside its residuals and the next tree"),
            frames=draw.correcting(data, fit, places, rate),
            height=230,
        )
        lesson.figures(
            {
                _("MSE, training rows"): number(fit.mse[-1, 0], 3),
                _("MSE, validation rows"): number(fit.mse[-1, 1], 3),
            }
        )
        if fit.mse[-1, 1] > 1.1 * fit.mse[best, 1]:
            lesson.teach(
                _(
                    "The validation error was lowest after round {best}. The later trees are "
                    "fitting noise: stop sooner, or use a smaller share or shallower trees.",
                    best=best,
                )
            )
        chart = draw.progress(np.arange(rounds + 1), fit.mse, _("MSE as the team grows"))
        lesson.show(chart, about=chart.title, height=130, key="curves")
    elif lesson.tab == "understand":
        lesson.understand(
            mean=fit.together[0, 0], rate=rate, rounds=rounds, best=best,
            first=number(fit.mse[0, 1], 3), last=number(fit.mse[-1, 1], 3),
        )  # fmt: skip


def stacking(lesson: frame.Lesson) -> None:
    data, places = mapped(lesson, SOURCES)
    k = lesson.steps("k", _("Neighbours that vote"), [1, 3, 5, 15, 31], 15)
    depth = tree_depth(lesson)
    leak = lesson.toggle("leak", _("Judge them on rows they have seen"))
    stack = lesson.run(
        model.stacking, X=data.X, y=data.y, places=places, k=k, depth=depth, fair=not leak
    )
    names = [_("Straight line"), _("Nearby points"), _("One tree"), _("The stack")]
    accuracy = [percent(value) for value in stack.accuracy[:, 1]]

    if lesson.tab == "try":
        dots = marks.points(data.X[stack.train], data.y[stack.train], size=2.5)
        layers = [[marks.regions(classes, data.bounds), dots] for classes in stack.classes]
        titles = [f"{name}: {score}" for name, score in zip(names, accuracy, strict=True)]
        trust = Chart(
            [marks.bars(stack.trust, 2)],
            title=_("The judge's weight on each member"),
            x_ticks=dict(enumerate(names[:3])),
        )
        about = _("Three models and their stack, each with its validation accuracy")
        lesson.show(data.chart(layers[3], title=titles[3]), trust, about=about, height=220)
        for index, column in enumerate(st.columns(3)):
            member = Chart(layers[index], title=titles[index], bounds=data.bounds, axes=False)
            with column:
                lesson.show(member, about=member.title, height=140, key=f"member-{index}")
        st.caption(_("Each percentage is the accuracy on the validation rows."))
        if leak:
            lesson.teach(
                _(
                    "On rows it has seen, a model that memorises looks perfect, so the judge "
                    "trusts it most. Members must be judged on rows that they did not train on."
                )
            )
    elif lesson.tab == "understand":
        values = dict(zip(("line", "neighbours", "tree", "stack"), accuracy, strict=True))
        lesson.understand(**values)


frame.show(
    "ensembles",
    _("Can a team of so-so models beat a single good one?"),
    {
        "bagging": (_("Bagging"), bagging),
        "forest": (_("Random forest"), forest),
        "adaboost": ("AdaBoost", adaboost),
        "gradient-boosting": (_("Gradient boosting"), gradient_boosting),
        "stacking": (_("Stacking"), stacking),
    },
)
