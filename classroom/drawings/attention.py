"""The attention lesson's pictures."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from classroom import marks
from classroom.charts import Buttons, Chart, Handles
from classroom.language import _
from classroom.marks import Mark
from models.pretrained.attention.mechanism import Attention, Positions

REACH = 3.0  # of the numbers in Q, K and V
PLANE = (-3.9, 3.9, -3.7, 3.9)
COLOURS = [0, 1, 2]


def short(token: str) -> str:
    return token if len(token) <= 11 else token[:10] + "…"


def percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.095 else f"{share:.1%}"


def planes(
    names: Sequence[str], query: Handles, K: np.ndarray, V: np.ndarray, weights: np.ndarray
) -> tuple[Chart, Chart]:
    """The keys that the query is matched with, and the values that pull on the output."""
    widths, output = 0.5 + 7 * weights, weights @ V
    keys = [
        marks.segments([0, 0], K, COLOURS, arrow=True, width=1 + 4 * weights),
        marks.segments([0, 0], query.xy, "ink", arrow=True, dashed=True, width=2),
        marks.labels(K + np.sign(K) * (0, 0.5) + (K[:, 1:] == 0) * (0, 0.5), names, COLOURS),
        marks.labels(query.xy, ["q"], lift=-22, size=16),
    ]
    values = [
        marks.segments(output, V, COLOURS, width=np.where(weights > 0, widths, 0)),
        marks.points(V, COLOURS, size=6),
        marks.labels(V, names, COLOURS, lift=15),
        marks.points(output, "ink", "star"),
    ]
    return (
        Chart(keys, title=_("Keys: drag the query, q"), bounds=PLANE, equal=True, handles=query),
        Chart(values, title=_("Values: ★ is their blend"), bounds=PLANE, equal=True),
    )


def working(names: Sequence[str], found: Attention, asking: int) -> Chart:
    """One query's arithmetic from left to right, with a row for each key."""
    rows, weights = np.array([2, 1, 0]), found.weights[asking]

    def at(x: float | np.ndarray, lift: float = 0) -> np.ndarray:
        return np.column_stack(np.broadcast_arrays(x, rows + lift))

    headings = ["q · k", "÷ √2", _("softmax: the weights")]
    drawn = [
        marks.labels([[2.6, 3], [4.2, 3], [7.4, 3]], headings, "muted"),
        marks.labels(at(1), names, COLOURS, size=15),
        marks.labels(at(2.6), [f"{score + 0:.2f}" for score in found.scores[asking]], size=15),
        marks.labels(at(4.2), [f"{score + 0:.2f}" for score in found.scaled[asking]], size=15),
        marks.labels(at(5.8), [f"{weight:.2f}" for weight in weights], size=15),
        marks.boxes(at(6.6, -0.3), at(6.6 + 3.2 * weights, 0.3), COLOURS, opacity=0.85),
    ]
    return Chart(drawn, bounds=(0, 10, -0.5, 3.5), axes=False)


def threads(
    tokens: Sequence[str], weights: np.ndarray, asking: int, pressed: Callable[[str], None]
) -> Chart:
    """The sentence twice, with a line from each query to the keys that it attends to."""
    count, names, shares = len(tokens), list(map(short, tokens)), weights[asking]
    y, size = -np.arange(count), int(np.clip(280 / count, 10, 15))

    def at(x: float, rows: np.ndarray) -> np.ndarray:
        return np.column_stack([np.full(len(rows), x), y[rows]])

    queries, keys = np.nonzero(weights > 0.1)
    everyone, seen = np.arange(count), np.flatnonzero(shares >= 0.005)
    drawn = [
        marks.segments(at(2.9, queries), at(5.7, keys), "faint", width=4 * weights[queries, keys]),
        marks.segments([2.9, -asking], at(5.7, seen), 1, width=0.3 + 10 * shares[seen]),
        marks.boxes([0.1, -asking - 0.45], [2.9, -asking + 0.45], 1),
        marks.labels(at(1.5, everyone), names, size=size),
        marks.labels(at(7.1, everyone), names, size=size),
        marks.labels(at(9.2, seen), [f"{share:.0%}" for share in shares[seen]], 1, size=size),
    ]
    return Chart(
        drawn,
        title=_("Tap a token on the left"),
        bounds=(0, 10, 0.4 - count, 0.6),
        axes=False,
        buttons=Buttons({str(row): (1.5, -row) for row in range(count)}, pressed),
    )


def grid(
    tokens: Sequence[str], weights: np.ndarray, row: int | None, title: str, *, causal: bool
) -> Chart:
    """A row for each query. Dots stand where the mask forbids a look."""
    count, names = len(tokens), list(map(short, tokens))
    if count > 14:  # too crowded for every part of a character
        names = [re.sub(r". [2-4]/[2-4] ?| 1/[2-4]", "", name) for name in names]
    bounds = (-0.5, count - 0.5, 0.5 - count, 0.5)
    # The square root keeps small weights visible beside the one that takes most of a row.
    drawn: list[Mark] = [marks.heat(np.sqrt(weights[::-1]), bounds, cells=True)]
    if causal and count > 1:
        queries, keys = np.triu_indices(count, 1)
        places = np.column_stack([keys, -queries])
        drawn.append(marks.points(places, "muted", size=1.5, name=_("Masked")))
    if row is not None:
        drawn.append(
            marks.boxes([-0.5, -row - 0.5], [count - 0.5, 0.5 - row], 1, opacity=0, width=3)
        )
    return Chart(
        drawn,
        title=title,
        bounds=bounds,
        x_ticks=dict(enumerate(names)),
        y_ticks={-index: name for index, name in enumerate(names)},
    )


def stripes(found: Positions, position: int) -> tuple[Chart, Chart]:
    count, width = found.encoding.shape
    bounds = (-0.5, count - 0.5, 0.5, width + 0.5)
    pattern = [
        marks.heat(found.encoding.T, bounds, signed=True, cells=True),
        marks.boxes(
            [position - 0.5, 0.5], [position + 0.5, width + 0.5], "ink", opacity=0, width=2
        ),
    ]
    likeness = [
        marks.curve(np.arange(count), found.similarity[position]),
        marks.points([position, 1], 1, "ring"),
    ]
    across = _("Position in the text")
    return (
        Chart(
            pattern,
            across,
            _("Place in the vector"),
            title=_("Each column is one position: blue −1, orange +1"),
            bounds=bounds,
        ),
        Chart(
            likeness,
            across,
            title=_("How like position {position} each one is", position=position),
            bounds=(-0.5, count - 0.5, -1, 1.15),
        ),
    )


def candidates(
    names: Sequence[str], plain: np.ndarray, final: np.ndarray, pressed: Callable[[str], None]
) -> Chart:
    """The likeliest tokens and then all the rest, before and after the student's settings."""
    plain, final = (np.append(p[: len(names)], p[len(names) :].sum()) for p in (plain, final))
    y, scale = -np.arange(len(plain)), 5.4 / max(plain.max(), final.max())

    def at(x: float | np.ndarray, lift: float = 0) -> np.ndarray:
        return np.column_stack(np.broadcast_arrays(x, y + lift))

    shares = [
        _("cut") if share == 0 else "<0.1%" if share < 0.001 else percent(share) for share in final
    ]
    drawn = [
        marks.labels(at(1.5)[:-1], list(map(short, names)), 0, boxed=True, size=14),
        marks.labels(at(1.5)[-1], [_("All the rest")], "muted"),
        marks.boxes(
            at(3.1, -0.1), at(3.1 + scale * final, 0.35), 0, opacity=0.85, name=_("Your settings")
        ),
        marks.boxes(
            at(3.1, -0.35), at(3.1 + scale * plain, -0.18), "muted", name=_("The model's own odds")
        ),
        marks.labels(at(3.8 + scale * final, 0.14), shares),
    ]
    return Chart(
        drawn,
        bounds=(0, 10, 0.45 - len(y), 0.55),
        axes=False,
        buttons=Buttons({str(rank): (1.5, -rank) for rank in range(len(names))}, pressed),
    )
