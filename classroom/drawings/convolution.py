"""The convolution lesson's sliding window: two pictures, and the arithmetic under them.

Each drawing is one chart, so that its parts stay together on a phone.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from classroom import marks
from classroom.charts import Chart, Frame, Handles
from classroom.language import _
from classroom.marks import Bounds, Mark
from models.neural.convolution.windows import Convolved, Coverage, Pooled

Place = tuple[int, int]  # row, column

MAX_FRAMES = 200
WIDTH, HEIGHT = 21.0, 18.7  # the shape of a chart on a phone
WINDOW = 2  # green: orange and blue stand for signs


@dataclass(frozen=True)
class Grid:
    """Where a square of `side` × `side` cells lies on the chart."""

    left: float
    top: float
    cell: float
    side: int

    def at(self, row: float, column: float) -> tuple[float, float]:
        """A cell's top left corner."""
        return self.left + column * self.cell, self.top - row * self.cell

    @property
    def bounds(self) -> Bounds:
        right, bottom = self.at(self.side, self.side)
        return self.left, right, bottom, self.top

    @cached_property
    def centres(self) -> list[tuple[float, float]]:
        return [self.at(row + 0.5, column + 0.5) for row, column in np.ndindex(2 * (self.side,))]

    def position(self, xy: np.ndarray) -> np.ndarray:
        """Row and column, in cells from the top left corner."""
        return np.array([self.top - xy[1], xy[0] - self.left]) / self.cell

    def lines(self) -> Mark:
        starts = [self.at(*p) for i in range(self.side + 1) for p in ((i, 0), (0, i))]
        ends = [self.at(*p) for i in range(self.side + 1) for p in ((i, self.side), (self.side, i))]
        return marks.segments(starts, ends, "faint", width=1)


@dataclass(frozen=True)
class Sweep:
    """A window's way over one grid, which fills in another drawn at the same scale."""

    side: int  # of the input, with its padding
    places: int
    size: int
    stride: int
    top: float = HEIGHT - 1.2

    @cached_property
    def before(self) -> Grid:
        return Grid(0, self.top, 10 / self.side, self.side)

    @cached_property
    def after(self) -> Grid:
        margin = (10 - self.before.cell * self.places) / 2
        return Grid(11 + margin, self.top - margin, self.before.cell, self.places)

    def titles(self, before: str, after: str) -> Mark:
        return marks.labels([(5, self.top + 0.6), (16, self.top + 0.6)], [before, after])

    def outlines(self, row: int, column: int) -> Mark:
        top, left = row * self.stride, column * self.stride
        corners = [self.before.at(top, left), self.after.at(row, column)]
        opposites = [
            self.before.at(top + self.size, left + self.size),
            self.after.at(row + 1, column + 1),
        ]
        if self.side > 30:  # the window alone would be too small to find
            return marks.points(np.add(corners, opposites) / 2, WINDOW, size=6)
        return marks.boxes(corners, opposites, WINDOW, opacity=0.15, width=3)

    def place_of(self, xy: np.ndarray) -> Place:
        """The place nearest to a tap on either grid."""
        if xy[0] > WIDTH / 2:
            place = self.after.position(xy) - 0.5
        else:
            place = (self.before.position(xy) - self.size / 2) / self.stride
        row, column = place.round().clip(0, self.places - 1)
        return int(row), int(column)

    def route(self, chosen: Place) -> list[Place]:
        """Every place in reading order, or as many rows round the chosen one as can be played."""
        rows = min(self.places, max(1, MAX_FRAMES // self.places))
        first = min(max(0, chosen[0] - rows // 2), self.places - rows)
        return [(first + row, column) for row, column in np.ndindex(rows, self.places)]


@dataclass(frozen=True)
class Scene:
    sweep: Sweep
    still: list[Mark]
    moment: Callable[[Place], tuple[str, list[Mark]]]  # the caption and marks at one place
    bottom: float = 0

    def playback(self, chosen: Place) -> tuple[list[Frame], int]:
        """The frames, and which of them is the chosen place."""
        route, frames = self.sweep.route(chosen), []
        for place in route:
            caption, layers = self.moment(place)
            if place == chosen:  # a player goes to its start only when some caption has changed
                caption = _("{caption} Tap to move the window.", caption=caption)
            frames.append(Frame(caption, [[*layers, self.sweep.outlines(*place)]]))
        return frames, route.index(chosen)


def board(
    layers: Sequence[Mark],
    tapped: Callable[[np.ndarray], None] | None = None,
    bottom: float = 0,
    top: float = HEIGHT,
) -> Chart:
    # A tap brings the nearest handle. This one waits out of sight, where it hides no pixels.
    handles = tapped and Handles(np.full((1, 2), -1000.0), lambda moved: tapped(moved[0]))
    bounds = (-0.1, WIDTH + 0.1, bottom - 0.1, top)
    return Chart(layers, bounds=bounds, equal=True, axes=False, handles=handles)


def coloured(values: np.ndarray, full: float | None = None) -> np.ndarray:
    """RGB bytes: black at 0, through orange to white at `full`, and through blue at −`full`."""
    full = np.abs(values).max() if full is None else full
    strength = np.minimum(np.abs(values) / max(full, 1e-9), 1)[..., None]
    powers = np.where(values[..., None] < 0, (2.6, 1.1, 0.6), (0.6, 1.1, 2.2))
    brightest = np.where(values[..., None] < 0, (110, 190, 255), (255, 235, 200))
    return (brightest * strength**powers).astype(np.uint8)


def sized(name: str, side: int) -> str:
    return f"{name} {side}×{side}"


def convolution(picture: np.ndarray, kernel: np.ndarray, found: Convolved, sweep: Sweep) -> Scene:
    padding = (sweep.side - len(picture)) // 2
    padded = np.empty((sweep.side, sweep.side, 3), np.uint8)
    padded[:] = (20, 70, 55)
    padded[padding : padding + len(picture), padding : padding + len(picture)] = picture[..., None]
    # Weights with a positive total make a picture, which has a white of its own.
    full = 255 * kernel.sum() if kernel.sum() > 0 else np.quantile(np.abs(found.sums), 0.99)
    cell = WIDTH / 11
    pixels, weights, products = (Grid(4 * cell * at, 3 * cell, cell, 3) for at in range(3))
    largest = max(1, np.abs(kernel).max())
    names = [_("Pixels"), _("Filter"), _("Products")]
    still = [
        marks.picture(padded, sweep.before.bounds),
        marks.picture(coloured(found.feature_map, full), sweep.after.bounds),
        sweep.titles(sized(_("Picture"), len(picture)), sized(_("Feature map"), sweep.places)),
        *(grid.lines() for grid in (pixels, weights, products)),
        marks.labels([grid.at(-0.33, 1.5) for grid in (pixels, weights, products)], names),
        marks.labels([pixels.at(1.5, 3.5), weights.at(1.5, 3.5)], ["×", "="], size=20),
        marks.labels(weights.centres, [f"{weight}" for weight in kernel.ravel()], size=15),
    ]
    centres = np.array(pixels.centres + products.centres)
    shares = np.zeros((3, 11))
    shares[:, 4:7] = kernel / largest  # reaches ±1, so every place is shaded on the same scale

    def moment(place: Place) -> tuple[str, list[Mark]]:
        patch, product, total = found.patches[place], found.products[place], found.sums[place]
        shares[:, :3], shares[:, 8:] = patch / 255, product / (255 * largest)
        texts = [*map(str, patch.ravel().tolist() + product.ravel().tolist())]
        caption = _(
            "Row {row}, column {column}: the products add up to {total}.",
            row=place[0] + 1,
            column=place[1] + 1,
            total=total,
        )
        if found.feature_map[place] != total:
            caption = _("{caption} ReLU makes it 0.", caption=caption)
        return caption, [
            marks.heat(shares[::-1], (0, WIDTH, 0, 3 * cell), signed=True, cells=True),
            marks.labels(centres, texts, size=12 if largest < 4 else 10),
        ]

    return Scene(sweep, still, moment)


def pooling(feature_map: np.ndarray, found: Pooled, average: bool) -> Scene:
    size = found.patches.shape[-1]
    sweep = Sweep(len(feature_map), len(found.feature_map), size, size)
    full = np.quantile(feature_map, 0.995)
    cell = 1.9
    patch_grid = Grid(5 - size * cell / 2, 5.7, cell, size)
    result = Grid(16 - 1.3, patch_grid.at(size / 2, 0)[1] + 1.3, 2.6, 1)
    middle = result.centres[0][1]
    still = [
        marks.picture(coloured(feature_map, full), sweep.before.bounds),
        marks.picture(coloured(found.feature_map, full), sweep.after.bounds),
        sweep.titles(sized(_("Feature map"), sweep.side), sized(_("Pooled"), sweep.places)),
        patch_grid.lines(),
        marks.boxes(result.at(0, 0), result.at(1, 1), WINDOW, opacity=0.15, width=2),
        marks.segments((8.6, middle), (14, middle), "ink", arrow=True),
        marks.labels((11.3, middle), [_("average") if average else _("largest")], lift=12),
        marks.labels((5, 6.35), [_("In the window")]),
    ]

    def moment(place: Place) -> tuple[str, list[Mark]]:
        patch, value = found.patches[place], f"{round(found.feature_map[place], 1):g}"
        texts = [*map(str, patch.ravel().tolist()), value]
        layers = [marks.labels(patch_grid.centres + result.centres, texts, size=12)]
        if not average:
            row, column = divmod(int(patch.argmax()), size)
            winner = patch_grid.at(row, column), patch_grid.at(row + 1, column + 1)
            layers.append(marks.boxes(*winner, WINDOW, opacity=0.15, width=2))
        caption = _(
            "Row {row}, column {column}: {count} numbers become {value}.",
            row=place[0] + 1,
            column=place[1] + 1,
            count=patch.size,
            value=value,
        )
        return caption, layers

    return Scene(sweep, still, moment)


def coverage(found: Coverage, size: int, stride: int, padding: int) -> Scene:
    side = len(found.looks)
    sweep = Sweep(side + 2 * padding, found.places, size, stride)
    picture = Grid(*sweep.before.at(padding, padding), sweep.before.cell, side)
    still = [
        marks.heat(found.looks[::-1], picture.bounds, signed=True, cells=True),
        sweep.before.lines(),
        sweep.after.lines(),
        marks.boxes(picture.at(0, 0), picture.at(side, side), "ink", opacity=0, width=1.5),
        marks.labels(
            picture.centres, [*map(str, found.looks.ravel())], size=min(14, 140 // sweep.side)
        ),
        sweep.titles(sized(_("Picture"), side), sized(_("Feature map"), found.places)),
    ]

    def moment(place: Place) -> tuple[str, list[Mark]]:
        number = place[0] * found.places + place[1] + 1
        return _("Place {number} of {count}.", number=number, count=found.places**2), []

    return Scene(sweep, still, moment, bottom=sweep.top - 10)
