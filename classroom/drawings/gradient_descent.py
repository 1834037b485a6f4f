"""The map of a line's error, and descents played back on it."""

from collections.abc import Sequence

import numpy as np

from classroom import marks
from classroom.charts import Chart, Frame, Handles
from classroom.drawings.shapes import straight
from classroom.language import _
from classroom.marks import Bounds, Mark
from classroom.own_data import Data
from classroom.prose import number, signed
from models.classical.gradient_descent import Descent
from models.classical.linear_regression import least_squares, line_errors


def exact(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    best = least_squares(x, y)
    return np.array([best.b0, best.b1])


def equation(beta: np.ndarray, digits: int = 7) -> str:
    """Slopes get two digits fewer, which gives the oil line six decimals in both places."""
    return f"ŷ = {number(beta[0], digits)} {signed(beta[1], digits - 2)} x"


def across(data: Data, beta: np.ndarray, colour: int | str, **style: object) -> Mark:
    return straight(data.bounds[:2], beta[0], beta[1], colour, **style)


def data_and_exact(data: Data) -> list[Mark]:
    best = exact(data.X[:, 0], data.y)
    return [
        marks.points(data.xy),
        across(data, best, 2, dashed=True, width=5, name=_("Exact answer")),
    ]


def map_bounds(x: np.ndarray, y: np.ndarray, start: np.ndarray) -> Bounds:
    """Centred on the exact answer, with room for the start and for the valley that it falls to."""
    best, slope = exact(x, y), y.std() / x.std()
    floor = np.mean(x * (y - start[0])) / np.mean(x * x)  # the best slope at the start's intercept
    least = [y.std() + slope * abs(x.mean()), max(slope, 1.3 * abs(floor - best[1]))]
    reach = 1.3 * np.maximum(np.abs(start - best), least)
    return (best[0] - reach[0], best[0] + reach[0], best[1] - reach[1], best[1] + reach[1])


def round_bounds(z: np.ndarray, y: np.ndarray, start: np.ndarray) -> Bounds:
    """A square, for standardised x."""
    best = exact(z, y)
    reach = 1.3 * max(*np.abs(start - best), y.std())
    return (best[0] - reach, best[0] + reach, best[1] - reach, best[1] + reach)


def error_map(x: np.ndarray, y: np.ndarray, bounds: Bounds, shaded: bool = True) -> list[Mark]:
    """The contours are exact ellipses: a grid would miss a valley as thin as the oil data's."""
    best = exact(x, y)
    depth = np.sqrt(line_errors(x, y, marks.grid(bounds, 60)))
    angles = np.append(np.linspace(0, 2 * np.pi, 81), np.nan)
    radii = depth.max() * np.linspace(0.1, 1, 10)[:, None] ** 2
    tilt = radii * np.sin(angles) / x.std()
    rings = np.dstack([radii * np.cos(angles) - tilt * x.mean(), tilt]).reshape(-1, 2)
    return [
        *[marks.heat(depth, bounds)] * shaded,
        marks.line(best + rings, "muted", width=0.7),
        marks.points(best, 2, "star", name=_("Exact answer")),
    ]


def trail(xy: np.ndarray, colour: int, since: Sequence[int] | np.ndarray, name: str) -> list[Mark]:
    """A path that grows as it is played. A long one is thinned, but keeps both its ends."""
    kept = np.unique(np.linspace(0, len(xy) - 1, 600).round().astype(int))
    xy, since = xy[kept], np.asarray(since)[kept]
    dots = [marks.points(xy, colour, size=2.5, since=since)] * (len(xy) <= 120)
    return [marks.line(xy, colour, width=1.8, since=since, name=name), *dots]


def caption(descent: Descent, moment: int) -> str:
    b0, b1 = descent.beta[moment]
    values = f"b₀ = {b0:.6f}, b₁ = {b1:.6f}"
    if not all(value == 0 or 1e-3 < abs(value) < 1e6 for value in (b0, b1)):
        values = f"b₀ = {number(b0)}, b₁ = {number(b1)}"
    step = _("Step {step:,}:", step=descent.updates[moment])
    return f"{step} {values}, MSE = {number(descent.mse[moment], 4)}"


def mapped(
    x: np.ndarray, y: np.ndarray, descent: Descent, bounds: Bounds, title: str, equal: bool = False
) -> Chart:
    layers = error_map(x, y, bounds, shaded=False)
    layers += trail(descent.beta, 1, range(len(descent.beta)), "")
    return Chart(layers, _("intercept b₀"), _("slope b₁"), title=title, bounds=bounds, equal=equal)


def race(
    z: np.ndarray,
    y: np.ndarray,
    runners: Sequence[tuple[str, int, Descent]],
    epochs: int,
    bounds: Bounds,
    handle: Handles,
) -> tuple[list[Chart], list[Frame]]:
    """A runner is a name, a batch size and a descent. The clock is rows read, the same for all."""
    n, paths, curves, clocks = len(y), error_map(z, y, bounds, shaded=False), [], []
    ticks = np.unique(np.linspace(0, epochs * n, 101).round().astype(int))
    for (name, size, descent), colour in zip(runners, (1, 6, 0), strict=True):
        epoch, batch = np.divmod(descent.updates, -(-n // size))
        clocks.append(read := epoch * n + batch * size)
        since = np.searchsorted(ticks, read)
        paths += trail(descent.beta, colour, since, name)
        curves += trail(np.column_stack([read / n, descent.mse]), colour, since, name)
    frames = []
    for tick in ticks:
        counts = [
            f"{name} {np.searchsorted(read, tick, 'right') - 1:,}"
            for (name, *_rest), read in zip(runners, clocks, strict=True)
        ]
        words = _("Rows read: {rows:,}. Steps: {counts}", rows=tick, counts=" / ".join(counts))
        frames.append(Frame(words))
    labels = _("b₀ (x standardised)"), _("b₁ (x standardised)")
    top = 1.1 * max(runners[0][2].mse[0], y.var())
    return [
        Chart(paths, *labels, bounds=bounds, equal=True, handles=handle),
        Chart(curves, _("epochs done"), "MSE", bounds=(0, 1.02 * epochs, 0, top)),
    ], frames
