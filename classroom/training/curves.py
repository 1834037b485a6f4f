"""Learning curves, and what they say."""

from collections.abc import Mapping, Sequence

import numpy as np

from classroom import charts, marks
from classroom.frame import Lesson
from classroom.language import _
from models.neural.plan import Curves, Run

LOSS, ACCURACY = 1, 2  # columns of a curve


def draw(
    lesson: Lesson,
    trained: Sequence[Curves],
    epochs: int,
    names: Sequence[str] | None = None,
    others: Mapping[str, Curves] | None = None,
) -> None:
    """One network's training and validation curves, with `others` beside it; or several `names`."""
    compared = dict(zip(names, trained, strict=False)) if names else dict(others or {})
    lines: list[tuple[str, list[list[float]], int]] = []
    if trained and not names:
        lines = [
            (_("training"), trained[0].training, 0),
            (_("validation"), trained[0].validation, 1),
        ]
    lines += [
        (name, each.validation or each.training, colour)
        for colour, (name, each) in enumerate(compared.items(), start=0 if names else 2)
    ]
    drawn = [(name, np.array(rows), colour) for name, rows, colour in lines if rows]
    right = max([epochs, *(rows[-1, 0] for _name, rows, _colour in drawn)])

    def chart(column: int, label: str) -> charts.Chart:
        layers = []
        for name, rows, colour in drawn:
            xy = rows[:, [0, column]]
            few = len(rows) <= 30 and (colour > 0 or bool(names))
            layers.append(marks.line(xy, colour, width=2, name="" if few else name))
            layers += [marks.points(xy, colour, size=3.5, name=name)] * few
        # The first few batches are far worse than the rest, and would squash it flat.
        later = [rows[len(rows) // 15 :, column] for _name, rows, _colour in drawn]
        values = np.concatenate(later or [np.array([0, 1])])
        low, high = values.min(), values.max()
        room = max(0.08 * (high - low), 0.005)
        bounds = (0, 1.03 * right, max(low - room, -0.002), high + room)
        return charts.Chart(layers, _("epoch"), label, bounds=bounds)

    accuracy = _("validation accuracy") if names else _("accuracy")
    loss = _("validation loss") if names else _("loss")
    lesson.show(
        chart(ACCURACY, accuracy),
        chart(LOSS, loss),
        about=_("Learning curves"),
        height=235,
        pair=not names,
    )


def headline(run: Run) -> dict[str, str]:
    best = run.curves[run.best]
    validation = {_("Validation accuracy"): f"{best.score:.2%}"} if best.validation else {}
    return validation | {
        _("Test accuracy"): f"{run.accuracy:.2%}",
        _("Parameters"): f"{best.parameters:,}",
    }


def diagnosis(run: Run, epochs: int) -> str | None:
    best = run.curves[run.best]
    if best.diverged:
        return _(
            "The loss grew past what a computer can hold, so training ended early. Each step "
            "overshot further than the last: lower the learning rate, or scale the inputs."
        )
    commonest = np.bincount(run.truth).max() / len(run.truth)
    fit = np.mean([row[ACCURACY] for row in best.training[-5:]])
    if fit < commonest + 0.05:
        return _(
            "It is hardly better than always giving the commonest answer, even on its training "
            "data. That is not overfitting: the network is too small, or its weights are "
            "not getting a useful gradient."
        )
    if best.kept >= 0 and best.kept + 1 < epochs:
        return _(
            "Early stopping kept the weights of epoch {epoch}, where the validation loss was "
            "lowest.",
            epoch=best.kept + 1,
        )
    losses = [row[LOSS] for row in best.validation]
    if len(losses) > 2 and min(losses[-2:]) > 1.15 * min(losses) and fit > best.score:
        return _(
            "The validation loss was lowest at epoch {epoch}, and then rose while the network "
            "fitted its training data: overfitting. Try dropout, early stopping or more data.",
            epoch=int(np.argmin(losses)) + 1,
        )
    return None
