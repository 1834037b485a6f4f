"""Polynomials over their data, and errors on a scale that can hold a wild one."""

from collections.abc import Mapping, Sequence

import numpy as np

from classroom import marks
from classroom.charts import Chart
from classroom.language import _
from classroom.marks import Mark
from classroom.own_data import Data
from classroom.prose import number
from models.classical.overfitting import Polynomial, predict

TRAINING, TEST, CURVE, VALIDATION = 0, 1, 2, 3  # colours


def places(data: Data) -> np.ndarray:
    return np.linspace(*data.bounds[:2], 160)


def curve(data: Data, fit: Polynomial, colour: int | str = CURVE, **style: object) -> Mark:
    x = places(data)
    return marks.curve(x, predict(fit, x), colour, **style)


def split_points(data: Data, train: np.ndarray, test: np.ndarray) -> list[Mark]:
    spare = np.delete(data.xy, np.concatenate([train, test]), axis=0)
    return [
        marks.points(spare, "faint", size=2.5),
        marks.points(data.xy[test], TEST, "hollow", size=3.5, name=_("test rows")),
        marks.points(data.xy[train], TRAINING, name=_("training rows")),
    ]


def error_chart(
    x: np.ndarray,
    curves: Sequence[tuple[str, int | str, np.ndarray]],
    x_label: str,
    y_label: str,
    usual: float,
    chosen: int | None = None,
    x_ticks: Mapping[float, str] | None = None,
) -> Chart:
    """A log scale, from `usual` / 1000 to `usual` × 30 at most. Unnamed curves are drawn thin."""
    floor, ceiling = np.log10(usual / 1000), np.log10(usual * 30)
    layers, shown = [], []
    for name, colour, values in curves:
        xy = np.column_stack([x, np.log10(np.maximum(values, usual / 1e9))])
        layers.append(marks.line(xy, colour, name=name, width=2.5 if name else 1))
        if name:
            shown.append(xy[:, 1])
            layers.append(marks.points(xy, colour, size=3))
    heights = np.concatenate(shown)
    lowest = heights.min(initial=ceiling, where=heights > floor)  # an error of 0 runs off the chart
    bottom, top = lowest - 0.2, np.clip(heights.max(), lowest, ceiling) + 0.2
    if chosen is not None:
        layers.append(marker(x[chosen], bottom, top))
    factors = (1, 2, 5) if top - bottom < 2.5 else (1,)
    ticks = [f * 10.0**power for power in range(int(bottom) - 1, int(top) + 2) for f in factors]
    left, right = marks.bounds_of(np.column_stack([x, x]))[:2]
    return Chart(
        layers,
        x_label,
        y_label,
        bounds=(left, right, bottom, top),
        x_ticks=x_ticks or {place: f"{place:g}" for place in x},
        y_ticks={np.log10(t): number(t, 1) for t in ticks if bottom <= np.log10(t) <= top},
    )


def marker(x: float, bottom: float, top: float) -> Mark:
    return marks.line([[x, bottom], [x, top]], "muted", dashed=True, width=1.2)


def weight_bars(fit: Polynomial) -> Chart:
    weights = fit.weights[1:]
    names = {float(i): "x" + " ²³⁴⁵⁶⁷⁸⁹"[i].strip() for i in range(len(weights))}
    zeros = np.flatnonzero(weights == 0)
    layers = [
        marks.bars(weights, CURVE),
        marks.labels(np.column_stack([zeros, 0 * zeros]), ["0"] * len(zeros)),
    ]
    return Chart(layers, title=_("The weight of each power"), x_ticks=names)
