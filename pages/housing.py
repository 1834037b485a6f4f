"""EX_01_5, EX_01_6 and the slides' three notebooks: predict house prices from many features."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from classroom import frame
from classroom.charts import Frame
from classroom.drawings import housing as draw
from classroom.drawings.shapes import straight
from classroom.language import _
from classroom.own_data import MAX_FEATURES, Data
from classroom.prose import number, signed
from models.classical import housing as model
from models.data.housing_sets import CALIFORNIA, HOUSES, TOWN
from models.data.sources import Source

NOTES_FIRST, SLIDES_FIRST = [CALIFORNIA, HOUSES, TOWN], [HOUSES, CALIFORNIA, TOWN]
RATES = [0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1]
TABLE_ROWS = 100


def table(
    lesson: frame.Lesson, sources: list[Source], fewest: int = 2, max_rows: int = 100_000
) -> Data:
    resets = ["first", "second", "use", "keep"]
    return lesson.table("regression", sources, (fewest, MAX_FEATURES), max_rows, resets)


def splitting(lesson: frame.Lesson, data: Data, more: bool = True) -> dict[str, Any]:
    """The arguments that give the course's own split of its own data."""
    slides = data.source == "houses"
    seed = lesson.slider("split", _("Split number"), 0, 99, 0 if slides else 50, more=more)
    return {"like_slides": slides, "seed": seed}


def column(lesson: frame.Lesson, data: Data, name: str, label: str, skip: int = -1) -> int:
    titles = {str(index): title for index, title in enumerate(data.features) if index != skip}
    return int(lesson.choice(name, label, titles))


def decimals(mse: float) -> str:
    """Four of them, which is what EX_01_6 turns on, unless the number is too small to show."""
    return f"{mse:.4f}" if mse > 0.001 else number(mse, 4)


def equation(fit: model.Fit, names: list[str]) -> str:
    terms = (
        f"{signed(weight, 4)} × {name}" for weight, name in zip(fit.weights, names, strict=True)
    )
    return " ".join([number(fit.intercept, 4), *terms])


def scores(fit: model.Fit) -> dict[str, str]:
    return {_("MSE on test rows"): decimals(fit.mse), _("R² on test rows"): f"{fit.r2:.4f}"}


def plane(lesson: frame.Lesson) -> None:
    data = table(lesson, SLIDES_FIRST)
    first = column(lesson, data, "first", _("First feature"))
    both = [first, column(lesson, data, "second", _("Second feature"), skip=first)]
    split = splitting(lesson, data)
    one = lesson.run(model.regress, X=data.X[:, [first]], y=data.y, **split)
    two = lesson.run(model.regress, X=data.X[:, both], y=data.y, **split)

    if lesson.tab == "try":
        line = straight(data.X[:, first], one.intercept, one.weights[0], 1)
        lesson.show(
            draw.scatter(data, first, line, title=_("A line: test R² {r2:.4f}", r2=one.r2)),
            draw.plane(data, both, two, _("A plane: test R² {r2:.4f}", r2=two.r2)),
            about=_("A line fitted to one feature, and a plane fitted to two"),
        )
        names = [data.features[index] for index in both]
        lesson.figures({_("The line:"): equation(one, names[:1])})
        lesson.figures({_("The plane:"): equation(two, names)})
    elif lesson.tab == "understand":
        lesson.understand(
            b0=two.intercept, b1=signed(two.weights[0]), b2=signed(two.weights[1]),
            alone=one.weights[0], together=two.weights[0], held_out=len(two.truth),
            one=f"{one.r2:.4f}", two=f"{two.r2:.4f}",
        )  # fmt: skip


def explore(lesson: frame.Lesson) -> None:
    data = table(lesson, NOTES_FIRST)
    every = lesson.toggle("every", _("Plot every feature"))
    chosen = range(len(data.features)) if every else [column(lesson, data, "first", _("Feature"))]
    r = lesson.run(model.correlations, X=data.X, y=data.y).r

    if lesson.tab == "try":
        names = [*data.features, data.target]
        plots = [draw.scatter(data, index, title=f"r = {r[index, -1]:z.2f}") for index in chosen]
        about = _("How the features go with one another and with the target")
        if every:
            lesson.show(*plots, about=about, height=190)
        else:
            lesson.show(draw.correlation_map(r, names), *plots, about=about, height=380)
        with st.expander(_("The first rows of the table")):
            rows = np.column_stack([data.X[:TABLE_ROWS], data.y[:TABLE_ROWS]])
            st.dataframe(pd.DataFrame(dict(zip(names, rows.T, strict=True))))
    elif lesson.tab == "understand":
        between = r[:-1, :-1][np.triu_indices(len(r) - 1, 1)]
        lesson.understand(
            best=f"{max(r[:-1, -1], key=abs):.2f}", twins=f"{max(between, key=abs):.2f}"
        )


def predict(lesson: frame.Lesson) -> None:
    data = table(lesson, NOTES_FIRST, fewest=1)
    fit = lesson.run(model.regress, X=data.X, y=data.y, **splitting(lesson, data, more=False))

    if lesson.tab == "try":
        title = _("Effect of one standard deviation more")
        lesson.show(
            draw.true_against_predicted(fit),
            draw.bar_chart(fit.effects, data.features, title, draw.bars(fit.effects)),
            about=_("Predicted against true values, and each feature's effect"),
            height=300,
            key="results",
        )
        lesson.figures(scores(fit) | {_("Typical miss (√MSE)"): number(fit.mse**0.5, 3)})
        if data.source == "california":
            lesson.teach(
                _("See the wall of points on the right? The census capped all higher values there.")
            )
    elif lesson.tab == "understand":
        lesson.understand(
            features=len(data.features), held_out=f"{len(fit.truth):,}", mse=decimals(fit.mse),
            train=f"{len(data.y) - len(fit.truth):,}", miss=number(fit.mse**0.5, 3),
        )  # fmt: skip


def choose(lesson: frame.Lesson) -> None:
    data = table(lesson, NOTES_FIRST)
    titles = {str(index): name for index, name in enumerate(data.features)}
    whole_course_set = data.source == "california" and len(titles) == len(CALIFORNIA.features)
    starter = ["0", "1", "6"] if whole_course_set else list(titles)[: min(3, len(titles) - 1)]
    used = sorted(map(int, lesson.several("use", _("Features in your model"), titles, starter)))
    shared = {"X": data.X, "y": data.y, **splitting(lesson, data, more=False)}
    yours = lesson.run(model.try_features, columns=used, **shared)
    full = lesson.run(model.try_features, columns=list(range(len(titles))), **shared)
    gain, luck = full.test.mse - yours.test.mse, model.luck(yours.test, full.test)

    if lesson.tab == "try":
        for name, trial in (
            (_("Your {count} features", count=len(used)), yours),
            (_("All {count} features", count=len(titles)), full),
        ):
            validation = {_("MSE on validation rows"): decimals(trial.validation_mse)}
            lesson.figures({name: "", _("MSE on test rows"): decimals(trial.test.mse)} | validation)
        about = _("Predicted against true values for your features")
        lesson.show(draw.true_against_predicted(yours.test), about=about, height=250)
        if gain <= 1e-9 * data.y.var():
            lesson.teach(
                _("The challenge: get a lower test MSE than all the features, with fewer.")
            )
        elif gain < luck:
            lesson.teach(
                _(
                    "You did it, by {gain}! But the choice of test rows alone can move that gap "
                    "by {luck}. Your model is simpler and as good; it is not proven better.",
                    gain=number(gain, 2),
                    luck=number(luck, 2),
                )
            )
        else:
            lesson.teach(_("You did it! Now see if the validation rows and other splits agree."))
    elif lesson.tab == "understand":
        lesson.understand(
            yours=decimals(yours.test.mse), full=decimals(full.test.mse), luck=number(luck, 2),
            subsets=f"{2 ** len(titles) - 1:,}",
        )  # fmt: skip


def eliminate(lesson: frame.Lesson) -> None:
    data = table(lesson, [HOUSES, TOWN], max_rows=10_000)  # California would give EX_01_6 away
    keep = lesson.slider("keep", _("Features to keep"), 1, len(data.features), 5)
    scale_all = lesson.toggle("scale", _("Standardise yes/no columns too"))
    split = splitting(lesson, data)
    found = lesson.run(model.eliminate, X=data.X, y=data.y, keep=keep, scale_all=scale_all, **split)

    if lesson.tab == "try":
        captions = [
            _("The smallest weight belongs to “{name}”, so it goes next.", name=data.features[gone])
            for gone in found.dropped
        ]
        captions.append(_("{count} left. Press play to see the others go.", count=keep))
        frames = [
            Frame(caption, [[draw.bars(weights)]])
            for caption, weights in zip(captions, found.weights, strict=True)
        ]
        lesson.show(
            draw.bar_chart(found.weights, data.features, _("Weights after scaling")),
            draw.true_against_predicted(found.fit),
            about=_("The weights as features are dropped, and the last model's predictions"),
            frames=frames,
            height=290,
        )
        lesson.figures(scores(found.fit))
    elif lesson.tab == "understand":
        lesson.understand(count=len(data.features), keep=keep, r2=f"{found.fit.r2:.4f}")


def stochastic(lesson: frame.Lesson) -> None:
    data = table(lesson, SLIDES_FIRST, fewest=1, max_rows=1000)
    index = column(lesson, data, "first", _("Feature"))
    rate = lesson.steps("rate", _("Learning rate"), RATES, 0.001)
    epochs = lesson.slider("epochs", _("Epochs (passes over the data)"), 1, 10, 5)
    x, split = data.X[:, index], splitting(lesson, data)
    found = lesson.run(
        model.stochastic_line, x=x, y=data.y, learning_rate=rate, epochs=epochs, **split
    )
    exact = found.exact

    if lesson.tab == "try":
        formula = straight(
            x, exact.intercept, exact.weights[0], 2, dashed=True, width=5, name=_("Least squares")
        )
        frames = [
            Frame(
                _("Step {step:,}:", step=step) + f" MSE = {decimals(found.mse[step])}",
                [[straight(x, found.beta[step, 0], found.beta[step, 1], 1, name="SGD")]],
            )
            for step in np.unique(np.linspace(0, len(found.mse) - 1, 100).round().astype(int))
        ]
        about = _("A line learning from one row at a time")
        lesson.show(draw.scatter(data, index, formula), about=about, frames=frames, height=280)
        lesson.figures(
            {_("Test R², SGD"): f"{found.r2:.4f}", _("Test R², least squares"): f"{exact.r2:.4f}"}
        )
        if found.diverged:
            lesson.teach(_("It diverged: one unusual row threw the line far off. Lower the rate."))
        elif rate >= 0.03:
            lesson.teach(_("At this rate every row jerks the line about, so it never settles."))
    elif lesson.tab == "understand":
        lesson.understand(
            rate=number(rate), steps=f"{len(found.mse) - 1:,}", sgd=f"{found.r2:.4f}",
            exact=f"{exact.r2:.4f}",
        )  # fmt: skip


frame.show(
    "housing",
    _("What is a home worth, and which facts about it really matter?"),
    {
        "plane": (_("Line to plane"), plane),
        "explore": (_("Correlation"), explore),
        "predict": (_("Predict prices"), predict),
        "choose": (_("Choose features"), choose),
        "eliminate": (_("Eliminate features"), eliminate),
        "sgd": (_("SGD"), stochastic),
    },
)
