"""The convolution lesson's networks: layer shapes, and the digit CNN's feature maps."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from classroom import marks
from classroom.charts import Chart
from classroom.drawings.convolution import HEIGHT, WIDTH, WINDOW, Grid, board, coloured
from classroom.language import _
from classroom.marks import Mark
from models.neural.convolution.inside import Inside, Stage
from models.neural.convolution.shapes import Summary

GAP = 110  # the grey between maps


def stacks(summary: Summary) -> Chart:
    """Sheets for the maps, taller for a longer side and deeper for more channels."""
    corners, opposites, colours, names = [], [], [], []
    kinds = {"Input": marks.GREY, "Conv2D": 1, "MaxPooling2D": WINDOW}
    for index, row in enumerate(summary.rows):
        if len(row.shape) == 3:
            side, _side, channels = row.shape
            sheets = channels if channels <= 4 else round(math.log2(channels)) + 2
            offsets = 0.035 * (np.arange(sheets)[::-1, None] - (sheets - 1) / 2)
            half = np.full(2, 0.33 * side / summary.rows[0].shape[0])
            names.append(f"{side}×{side}\n×{channels}")
        else:
            offsets, half = np.zeros((1, 1)), np.array([0.04, 0.045 * math.log(row.shape[0])])
            names.append(f"{row.shape[0]:,}")
        centres = np.array([index, 0]) + offsets
        corners += list(centres - half)
        opposites += list(centres + half)
        colours += [kinds.get(row.kind, 0)] * len(offsets)
    layers = [
        marks.boxes(corners, opposites, colours, opacity=0.15),
        marks.labels([(index, -0.55) for index in range(len(names))], names, size=11, lift=-14),
    ]
    return Chart(layers, bounds=(-0.5, len(names) - 0.6, -1.05, 0.55), equal=True, axes=False)


def table(summary: Summary, size: int) -> str:
    """Markdown for what Keras's `model.summary()` prints, with the working."""
    lines = [[_("Layer"), _("Output shape"), _("Parameters")], ["---", "---", "--:"]]
    for row in summary.rows:
        count = "0"
        if row.parameters:
            weights = f"{row.weights_each:,}"
            if row.kind == "Conv2D":
                weights = f"{size}×{size}×{row.weights_each // size**2}"
            count = f"({weights} + 1) × {row.shape[-1]} = **{row.parameters:,}**"
        shape = "×".join(f"{length:,}" for length in row.shape)
        lines.append([row.kind.replace("ing2D", ""), shape, count])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


@dataclass(frozen=True)
class Mosaic:
    """`count` small squares in full rows, at least `aspect` times as wide as high."""

    left: float
    top: float
    width: float
    count: int
    aspect: float

    @property
    def columns(self) -> int:
        least = math.ceil(math.sqrt(self.count * self.aspect))
        return next(n for n in range(least, self.count + 1) if self.count % n == 0)

    @property
    def rows(self) -> int:
        return self.count // self.columns

    @property
    def grid(self) -> Grid:
        return Grid(self.left, self.top, self.width / self.columns, self.columns)

    def picture(self, values: np.ndarray) -> Mark:
        """`values` is (side, side, count), all shown on one scale."""
        # About as many pixels as a phone shows, so that the lines between squares stay thin.
        zoom = max(1, int(15 * self.grid.cell - 1) // len(values))
        full = np.quantile(np.abs(values), 0.998)  # or one bright cell would darken all the rest
        shown = coloured(np.moveaxis(values, -1, 0), full).repeat(zoom, 1).repeat(zoom, 2)
        tiles = np.pad(shown, [(0, 0), (1, 0), (1, 0), (0, 0)], constant_values=GAP)
        pixels = tiles.reshape(self.rows, self.columns, *tiles.shape[1:]).swapaxes(1, 2)
        pixels = pixels.reshape(self.rows * tiles.shape[1], -1, 3)[1:, 1:]
        right, bottom = self.grid.at(self.rows, self.columns)
        return marks.picture(pixels, (self.left, right, bottom, self.top))

    def index_of(self, xy: np.ndarray) -> int:
        row, column = self.grid.position(xy).clip(0, (self.rows - 1, self.columns - 1)).astype(int)
        return int(row * self.columns + column)

    def outline(self, index: int) -> Mark:
        row, column = divmod(index, self.columns)
        corners = self.grid.at(row, column), self.grid.at(row + 1, column + 1)
        return marks.boxes(*corners, WINDOW, opacity=0, width=4)


def stage_names(stages: list[Stage]) -> list[str]:
    names = []
    for number, stage in enumerate(stages, start=1):
        kind = _("Pooling") if stage.filters is None else _("Convolution")
        names.append(f"{number}. {kind} " + "×".join(map(str, stage.maps.shape)))
    return names


def overview(stages: list[Stage], first: int, chosen: Callable[[int, int], None]) -> Chart:
    """Two stages from `first` on. A tap reports a stage and one of its maps."""
    names, layers, mosaics = stage_names(stages), [], []
    for index, left in ((first, 0), (first + 1, 10.8)):
        maps = stages[index].maps
        mosaics.append(Mosaic(left, 7.7, 10.2, maps.shape[2], aspect=1.3))
        title = marks.labels((left + 5.1, 8.3), [names[index]], size=12)
        layers += [mosaics[-1].picture(maps), title]

    def tapped(xy: np.ndarray) -> None:
        half = int(xy[0] > WIDTH / 2)
        chosen(first + half, mosaics[half].index_of(xy))

    return board(layers, tapped, top=8.8)


def answer(picture: np.ndarray, found: Inside) -> Chart:
    """The digit, and a bar for each class."""
    x, best = 8.2 + 1.35 * np.arange(10), found.probabilities.argmax()
    heights = 3.2 * found.probabilities
    layers = [
        marks.picture(picture, (0, 4.8, -1, 3.8)),
        marks.segments((5.3, 1.4), (7.2, 1.4), "ink", arrow=True),
        marks.bars(heights, 0, x, width=1),
        marks.labels(np.column_stack([x, np.full(10, -0.6)]), list("0123456789")),
        marks.labels((x[best] - 0.2, heights[best]), [f"{found.probabilities[best]:.1%}"], lift=9),
    ]
    return board(layers, bottom=-1, top=4.2)


def close_up(picture: np.ndarray, stage: Stage, index: int, chosen: Callable[[int], None]) -> Chart:
    """How one map is made, above all the maps of its layer."""
    digit, middle, before, after = (Grid(5.4 * at, HEIGHT - 1.2, 4.8, 1) for at in range(4))
    feature_map = stage.maps[..., index]
    if stage.filters is None:
        before, after = (Grid(left, digit.top, 4.8, 1) for left in (8.1, 16.2))
        titles = [(before, _("Before pooling")), (after, _("Pooled"))]
        layers = []
    else:
        titles = [(middle, _("Filter")), (before, _("Sums")), (after, _("After ReLU"))]
        slices = Mosaic(middle.left, middle.top, 4.8, stage.filters.shape[2], 1)
        layers = [slices.picture(stage.filters[..., index])]
    titles.append((digit, _("Picture")))
    mosaic = Mosaic(0, 10.8, WIDTH, stage.maps.shape[2], 2.6)
    layers += [
        marks.picture(picture, digit.bounds),
        marks.picture(coloured(stage.before[..., index]), before.bounds),
        marks.picture(coloured(feature_map), after.bounds),
        marks.labels(
            [grid.at(-0.12, 0.5) for grid, _title in titles], [t for _grid, t in titles], size=12
        ),
        marks.labels((WIDTH / 2, 11.45), [_("All {count} maps: tap one", count=mosaic.count)]),
        mosaic.picture(stage.maps),
        mosaic.outline(index),
    ]
    if feature_map.any():
        peak = np.array(np.unravel_index(feature_map.argmax(), feature_map.shape))
        start = stage.first + stage.step * peak
        seen = np.clip([start, start + stage.field], 0, len(picture)) / len(picture)
        cell = np.array([peak, peak + 1]) / len(feature_map)
        for grid, (corner, opposite) in ((digit, seen), (after, cell)):
            layers.append(
                marks.boxes(grid.at(*corner), grid.at(*opposite), WINDOW, opacity=0, width=3)
            )
    return board(layers, lambda xy: chosen(mosaic.index_of(xy)), bottom=2.8)
