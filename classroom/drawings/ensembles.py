"""The ensembles lesson's playbacks and score charts."""

from collections.abc import Sequence

import numpy as np

from classroom import marks
from classroom.charts import Chart, Frame
from classroom.language import _
from classroom.own_data import Data
from classroom.prose import number
from models.classical.ensembles import Bag, Boost, Corrections

MAX_SHOWN = 300  # points in each frame of a playback


def percent(share: float) -> str:
    return f"{share:.1%}"


def progress(counts: np.ndarray, scores: np.ndarray, title: str, *extra: marks.Mark) -> Chart:
    """`scores` is (counts, 2): training, then validation."""
    layers = [
        marks.curve(counts, scores[:, 0], "muted", dashed=True, name=_("training rows")),
        marks.curve(counts, scores[:, 1], 2, name=_("validation rows")),
        marks.points([counts[-1], scores[-1, 1]], 2, size=4),
    ]
    ticks = {count: str(count) for count in counts if len(counts) < 10 or count % 5 == 0}
    return Chart([*layers, *extra], title=title, x_ticks=ticks)


def growing(data: Data, bag: Bag) -> list[Frame]:
    X, y = data.X[bag.train[:MAX_SHOWN]], data.y[bag.train[:MAX_SHOWN]]
    held_out = np.delete(np.arange(len(data.y)), bag.train)[:MAX_SHOWN]
    checks = marks.points(data.X[held_out], data.y[held_out], "hollow", 3.5, _("validation rows"))
    frames = []
    for index, drawn in enumerate(bag.drawn):
        sample = marks.points(X, y, size=(2.6 * np.sqrt(drawn[:MAX_SHOWN])).round(1))
        caption = _(
            "Tree {tree} drew {different} different rows of {rows} (bigger points more than once). "
            "Alone {alone}, together {together}.",
            tree=index + 1,
            different=np.count_nonzero(drawn),
            rows=len(drawn),
            alone=percent(bag.alone[index]),
            together=percent(bag.accuracy[index, 1]),
        )
        one, vote = (marks.regions(of[index], data.bounds) for of in (bag.each, bag.together))
        frames.append(Frame(caption, [[one, sample], [vote, checks]]))
    return frames


def by_feature(
    values: Sequence[np.ndarray], features: list[str], teams: list[str], title: str
) -> Chart:
    """A pair of level bars for each feature."""
    rows, layers = -np.arange(len(features)), []
    for index, (lengths, name) in enumerate(zip(values, teams, strict=True)):
        tops = rows + 0.38 * (1 - index)
        corners = np.column_stack([0 * rows, tops]), np.column_stack([lengths, tops - 0.38])
        layers.append(marks.boxes(*corners, index, opacity=0.85, name=name))
    bounds = (0, 1.05 * np.max(values) or 1, rows[-1] - 0.6, 0.6)
    return Chart(layers, title=title, bounds=bounds, y_ticks=dict(zip(rows, features, strict=True)))


def reweighting(data: Data, boost: Boost) -> list[Frame]:
    X, y = data.X[boost.train[:MAX_SHOWN]], data.y[boost.train[:MAX_SHOWN]]
    radii = (3.2 * np.sqrt(boost.weights * len(boost.train))).clip(1, 16).round(1)[:, :MAX_SHOWN]
    weighted = [marks.points(X, y, size=size) for size in radii]  # area follows weight
    plain, frames = marks.points(X, y, size=2.5), []
    for index, (error, say) in enumerate(zip(boost.error, boost.say, strict=True)):
        one, vote = (marks.regions(of[index], data.bounds) for of in (boost.each, boost.together))
        wrong = marks.points(
            X[boost.wrong[index, :MAX_SHOWN]], "ink", "cross", 2.5, _("its mistakes")
        )
        fit = _(
            "Round {round}: the new tree's mistakes weigh ε = {error:.3f}, "
            "so its vote counts α = {say:.3f}.",
            round=index + 1,
            error=error,
            say=say,
        )
        frames.append(Frame(fit, [[one, weighted[index], wrong], [vote, plain]]))
        if index + 1 < len(boost.say):
            grow = _("Its mistakes grow and the rest shrink, until they hold half of the weight.")
            frames.append(Frame(grow, [[one, weighted[index + 1], wrong], [vote, plain]]))
    return frames


def split_points(data: Data, train: np.ndarray) -> list[marks.Mark]:
    held_out = np.delete(data.xy, train, axis=0)
    return [
        marks.points(data.xy[train[:MAX_SHOWN]], size=3),
        marks.points(held_out[:MAX_SHOWN], 2, "hollow", 3, _("validation rows")),
    ]


def correcting(data: Data, fit: Corrections, places: np.ndarray, rate: float) -> list[Frame]:
    x, frames = data.X[fit.train[:MAX_SHOWN], 0], []
    for index, residuals in enumerate(fit.residuals[:, :MAX_SHOWN]):
        left_over = [marks.points(np.column_stack([x, residuals]), size=3)]
        if index < len(fit.each):
            left_over.append(marks.curve(places, fit.each[index], 1, name=_("the next tree")))
        caption = _("Start by guessing the mean. The first tree learns what that gets wrong.")
        if index:
            caption = _(
                "Round {round}: add {rate:g} × the tree. Training MSE {mse}",
                round=index,
                rate=rate,
                mse=number(fit.mse[index, 0], 3),
            )
        frames.append(
            Frame(caption, [[marks.curve(places, fit.together[index], "ink")], left_over])
        )
    return frames
