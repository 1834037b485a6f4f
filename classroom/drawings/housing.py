"""Charts for a regression with many features."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from classroom import charts, marks
from classroom.charts import Chart
from classroom.language import _
from classroom.own_data import Data
from models.classical.housing import Fit


def dots(x: np.ndarray, y: np.ndarray) -> marks.Mark:
    return marks.points(np.column_stack([x, y]), size=1.5 if len(x) > 600 else None)


def scatter(data: Data, column: int, *layers: marks.Mark, title: str = "") -> Chart:
    """A few wild values would squash all the rest against one edge, so they are left off."""
    x = data.X[:, column]
    ends = np.quantile(x, [0.002, 0.998], method="nearest")
    bounds = marks.bounds_of(np.column_stack([ends, [data.y.min(), data.y.max()]]))
    return data.chart(
        [dots(x, data.y), *layers],
        x_label=data.features[column],
        title=title,
        bounds=data.bounds if data.editor else bounds,
    )


def plane(data: Data, columns: list[int], fit: Fit, title: str) -> Chart:
    rows = np.column_stack([data.X[:, columns], data.y])
    bounds = marks.bounds_of(rows, margin=0)
    heights = fit.intercept + marks.grid(bounds, 9) @ fit.weights
    layers = [marks.points(rows, size=1.6), marks.wireframe(heights, bounds, 1, width=1.3)]
    return Chart(layers, data.features[columns[0]], data.features[columns[1]], data.target, title)


def true_against_predicted(fit: Fit) -> Chart:
    low, high = np.quantile([fit.truth, fit.predicted], [0.001, 0.999], method="nearest")
    ends = np.array([min(low, fit.truth.min()), max(high, fit.truth.max())])
    diagonal = marks.curve(ends, ends, 1, name=_("a perfect prediction"))
    return Chart(
        [dots(fit.truth, fit.predicted), diagonal],
        _("true value"),
        _("predicted value"),
        title=_("Test rows"),
        bounds=marks.bounds_of(np.column_stack([ends, ends])),
    )


def bars(values: np.ndarray) -> marks.Mark:
    """Lying down, with the first on top."""
    rows = -np.arange(len(values))
    corners = np.column_stack([np.zeros(len(values)), rows - 0.35])
    shown = values != 0
    opposites = np.column_stack([values, rows + 0.35])
    return marks.boxes(corners[shown], opposites[shown], (values[shown] > 0) * 1, opacity=0.8)


def bar_chart(values: np.ndarray, names: Sequence[str], title: str, *layers: marks.Mark) -> Chart:
    """`values` sets the scale."""
    left, right = marks.bounds_of([[min(0, values.min()), 0], [max(0, values.max()), 1]])[:2]
    ticks = {-float(row): name for row, name in enumerate(names)}
    return Chart(layers, title=title, bounds=(left, right, 0.4 - len(names), 0.6), y_ticks=ticks)


def correlation_map(r: np.ndarray, names: Sequence[str]) -> Chart:
    """The numbers lose their leading zero, to fit on a phone."""
    chart = charts.matrix(r, names, names, title=_("Correlation, r"))
    heat, labels = chart.marks
    texts = [f"{v:z.2f}".replace("0.", ".").replace("1.00", "1") for v in r[::-1].ravel()]
    labels |= {"texts": texts, "size": 10 if len(r) < 10 else 8}
    return replace(chart, marks=[heat, labels] if len(r) < 15 else [heat])
