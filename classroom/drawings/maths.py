"""The maths lesson's pictures: matrices cell by cell, sliding tangents and sliced surfaces."""

import numpy as np

from classroom import marks
from classroom.charts import Chart, Frame, Handles
from classroom.language import _
from classroom.prose import number
from models.classical import maths as model

Corner = tuple[float, float]  # the top left of a matrix whose cells are one unit square
GAP = 0.6


def short(value: float) -> str:
    return number(round(float(value), 6), 7).replace("-", "−")


def fixed(value: float, places: int = 2) -> str:
    return f"{value:z.{places}f}".replace("-", "−")


def factor(value: float) -> str:
    return f"({short(value)})" if value < 0 else short(value)


def sum_of_products(a: np.ndarray, b: np.ndarray) -> str:
    return " + ".join(f"{factor(p)}×{factor(q)}" for p, q in zip(a, b, strict=True))


def cells(corner: Corner, places: list, colour: int | str, opacity: float = 0.3) -> marks.Mark:
    """`places` holds (row, column) pairs."""
    starts = np.array([(corner[0] + j, corner[1] - i) for i, j in places])
    return marks.boxes(starts, np.add(starts, (1, -1)), colour, opacity=opacity)


def table(
    values: np.ndarray, corner: Corner, name: str, since: np.ndarray | None = None
) -> list[marks.Mark]:
    """With `since` it fills in during the playback."""
    places = list(np.ndindex(values.shape))
    texts = [number(round(value, 3), 4).replace("-", "−") for value in values.ravel()]
    middles = [(corner[0] + j + 0.5, corner[1] - i - 0.5) for i, j in places]
    rows, columns = values.shape
    size = int(np.clip(60 / max(map(len, texts)), 9, 17))
    return [
        cells(corner, places, "muted", 0.06),
        marks.labels(middles, texts, size=size, since=since),
        marks.labels([corner[0] + columns / 2, corner[1]], [f"{name} ({rows}×{columns})"], lift=9),
    ]


def board(layers: list[marks.Mark], width: float, depth: float) -> Chart:
    return Chart(layers, bounds=(-0.3, width + 0.3, -depth - 0.1, GAP), equal=True, axes=False)


def transposing(A: np.ndarray, swapped: np.ndarray) -> tuple[Chart, list[Frame]]:
    rows, columns = A.shape
    left, right = (0, 0), (columns + GAP, 0)
    layers = table(A, left, "A") + table(swapped, right, "Aᵀ", np.tile(range(rows), columns))
    frames, tints = [], list[marks.Mark]()
    for i in range(rows):
        row = [(i, j) for j in range(columns)]
        tints = [*tints, cells(left, row, i), cells(right, [place[::-1] for place in row], i)]
        frames.append(Frame(_("Row {i} of A becomes column {i} of Aᵀ.", i=i + 1), [tints]))
    return board(layers, columns + GAP + rows, max(rows, columns)), frames


def multiplying(
    A: np.ndarray, B: np.ndarray, names: list[str], product: model.Product | None
) -> tuple[Chart, list[Frame]]:
    """B sits above the answer, so each cell is where its row and its column meet."""
    left, above = (0, -len(B) - GAP), (A.shape[1] + GAP, 0)
    answer = (above[0], left[1])
    layers = table(A, left, names[0]) + table(B, above, names[1])

    def paired(i: int, j: int) -> list[marks.Mark]:
        return [
            cells(left, [(i, k) for k in range(A.shape[1])], 0),
            cells(above, [(k, j) for k in range(len(B))], 1),
        ]

    frames = []
    if product is None:
        layers += paired(0, 0)
    else:
        layers += table(product.matrix, answer, "".join(names), np.arange(product.matrix.size))
        for (i, j), value in np.ndenumerate(product.matrix):
            working = f"{sum_of_products(A[i], B[:, j])} = {short(value)}"
            caption = _("Row {i} with column {j}: {working}", i=i + 1, j=j + 1, working=working)
            frames.append(Frame(caption, [[*paired(i, j), cells(answer, [(i, j)], 2)]]))
    return board(layers, above[0] + B.shape[1], len(A) - left[1]), frames


def through(
    x: float, height: float, slope: float, reach: float, colour: int, **style: object
) -> marks.Mark:
    """A straight line with this slope, `reach` to each side of the point."""
    start, end = [x - reach, height - slope * reach], [x + reach, height + slope * reach]
    return marks.segments(start, end, colour, width=2.5, **style)


def graph(x: np.ndarray, y: np.ndarray, title: str, *layers: marks.Mark) -> Chart:
    bounds = marks.bounds_of(np.column_stack([x, y]), 0.1)
    zero = marks.segments([bounds[0], 0], [bounds[1], 0])
    return Chart([zero, *layers], "x", title=title, bounds=bounds)


def sliding(trace: model.Tangents) -> list[Frame]:
    frames, reach = [], 0.3 * np.ptp(trace.x)
    rising = _("Uphill: the slope is positive.")
    falling = _("Downhill: the slope is negative.")
    for index, (x, height, slope) in enumerate(
        zip(trace.x, trace.height, trace.slope, strict=True)
    ):
        words = rising if slope > 0 else falling
        if index in trace.flat:
            valley = trace.slope[index + 1] > 0
            words = _("Flat: the bottom of a valley.") if valley else _("Flat: the top of a hill.")
        layers = [
            [through(x, height, slope, reach, 1), marks.points([x, height], "ink", size=6)],
            [marks.points([x, slope], "ink", size=6)],
        ]
        frames.append(Frame(f"f′({fixed(x)}) = {fixed(slope, 3)} · {words}", layers))
    return frames


def shrinking(x: float, steps: np.ndarray, found: model.Chords, reach: float) -> list[Frame]:
    frames = []
    for h, rise, slope in zip(steps, found.rise, found.slope, strict=True):
        corners = [[x, found.height], [x + h, found.height], [x + h, found.height + rise]]
        layers = [
            marks.line(corners, "muted", width=1.5),
            through(x, found.height, slope, reach, 2, name=_("chord")),
            marks.points(corners[::2], "ink", size=5),
        ]
        working = f"{fixed(rise, 6)} ÷ {short(h)} ≈ {fixed(slope, 3)}"
        caption = _("h = {h}: rise ÷ run = {working}", h=short(h), working=working)
        frames.append(Frame(caption, [layers]))
    return frames


def sliced(
    surface: str, handles: Handles, across: np.ndarray, cut: model.Slices
) -> tuple[list[Chart], list[Chart]]:
    """The map and the surface; then the two slices."""
    f, spot = model.SURFACES[surface][0], handles.xy[0]
    bounds = (across[0], across[-1], across[0], across[-1])
    heights = f(*marks.grid(bounds, 40).T)
    x, y = (np.full(len(across), value) for value in spot)
    paths = [np.column_stack([across, y, cut.along_x]), np.column_stack([x, across, cut.along_y])]
    flat = [
        marks.heat(heights, bounds),
        marks.contours(heights, bounds, np.linspace(heights.min(), heights.max(), 12)[1:-1]),
        *(marks.line(path[:, :2], 1 + axis, width=1.5) for axis, path in enumerate(paths)),
    ]
    if (steepness := np.linalg.norm(cut.gradient)) > 1e-9:
        tip = spot + 2.2 * cut.gradient / (steepness + 3)  # longer when steeper, yet on the map
        flat.append(marks.segments(spot, tip, "ink", width=3, arrow=True, name=_("gradient")))
    solid = [
        marks.wireframe(f(*marks.grid(bounds, 13).T), bounds),
        *(marks.line(path, 1 + axis, width=3) for axis, path in enumerate(paths)),
        marks.points([*spot, cut.height], "ink", size=6),
    ]
    room = (*bounds[:2], *marks.bounds_of(np.column_stack([heights, heights]))[:2])
    sides = [
        Chart(
            [
                marks.line(paths[axis][:, [axis, 2]], 1 + axis),
                through(spot[axis], cut.height, cut.gradient[axis], 1.2, 0),
                marks.points([spot[axis], cut.height], "ink", size=5),
            ],
            moving,
            title=_("Hold {still} still: ", still=still)
            + f"∂f/∂{moving} = {fixed(cut.gradient[axis])}",
            bounds=room,
        )
        for axis, (moving, still) in enumerate([("x", "y"), ("y", "x")])
    ]
    title = _("Drag the ring. Deeper blue is higher.")
    return [
        Chart(flat, "x", "y", title=title, bounds=bounds, equal=True, handles=handles),
        Chart(solid, "x", "y", "f"),
    ], sides
