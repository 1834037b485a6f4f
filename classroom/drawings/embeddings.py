"""Charts for the embeddings lesson."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from classroom import charts, marks
from classroom.charts import Buttons, Chart, Frame
from classroom.language import _
from models.pretrained.embeddings.geometry import Ranking, flattened
from models.pretrained.embeddings.skip_gram import Training

ROOM = np.array([320, 250])  # about a chart's pixels, for keeping labels apart
# Where a label may go, in pixels from its point, the nearest first
SHIFTS = np.array(
    sorted(product(range(-56, 57, 28), range(56, -57, -14)), key=lambda shift: np.hypot(*shift))
)


@lru_cache(256)
def widths(text: str) -> np.ndarray:
    return np.array([2 if east_asian_width(letter) in "WF" else 1 for letter in text])


def short(text: str, room: int = 16) -> str:
    fits = int((widths(text).cumsum() <= room).sum())
    return text if fits == len(text) else text[:fits].rstrip() + "…"


def named_points(
    xy: np.ndarray, names: Sequence[str], colours: ArrayLike, bounds: marks.Bounds
) -> list[marks.Mark]:
    """Each name goes in the nearest free place, on a thread from its point."""
    per_pixel = np.diff(bounds)[::2] / ROOM
    middle, count = np.reshape(bounds, (2, 2)).mean(axis=1), len(xy)
    # The centres and half sizes of what is in the way: every point, then each label so far
    centres = np.tile((xy - middle) / per_pixel, (2, 1))
    halves = np.array([(5, 5)] * count + [(3.3 * widths(name).sum(), 6.5) for name in names])
    for i in range(count, 2 * count):
        tries = centres[i] + SHIFTS
        near = np.abs(tries[:, None] - centres[:i]) < halves[:i] + halves[i]
        outside = (np.abs(tries) + halves[i] > ROOM / 2).any(axis=1)
        centres[i] = tries[((near[..., 0] & near[..., 1]).sum(axis=1) + 9 * outside).argmin()]
    places = centres[count:] * per_pixel + middle
    return [
        marks.segments(xy, places, "faint"),
        marks.points(xy, colours, size=4),
        marks.labels(places, names, size=12),
    ]


def flat_map(vectors: np.ndarray, names: Sequence[str], colours: ArrayLike) -> Chart:
    xy, kept = flattened(vectors, vectors)
    bounds = marks.bounds_of(xy, 0.3)
    return bare(named_points(xy, names, colours, bounds), bounds, title=map_title(kept))


def map_title(kept: float) -> str:
    return _("A flat map, which keeps {share:.0%} of the variation", share=kept)


def bare(layers: list[marks.Mark], bounds: marks.Bounds, **options: Any) -> Chart:
    return Chart(layers, bounds=bounds, x_ticks={0: ""}, y_ticks={0: ""}, **options)


def cosine_table(cosines: np.ndarray, rows: Sequence[str], columns: Sequence[str]) -> Chart:
    """On a fixed scale, so that tables can be compared: orange is alike and blue is opposite."""
    chart = charts.matrix(cosines.round(2) + 0.0, rows, columns, title=_("Cosine similarity"))
    assert chart.bounds
    shades = marks.shades(cosines[::-1], chart.bounds) | {"cells": True}
    numbers = chart.marks[1] | {"size": 12 if len(rows) <= 6 else 10}
    return replace(chart, marks=[shades, numbers])


def vector_table(vectors: np.ndarray, rows: Sequence[str]) -> Chart:
    bounds = (0.5, vectors.shape[1] + 0.5, -0.5, len(rows) - 0.5)
    return Chart(
        [marks.heat(vectors[::-1], bounds, signed=True, cells=True)],
        title=_("Each word is {count} numbers (orange +, blue −)", count=vectors.shape[1]),
        bounds=bounds,
        y_ticks=dict(enumerate(rows[::-1])),
    )


def learning(
    training: Training, shown: np.ndarray, names: Sequence[str], colours: np.ndarray
) -> tuple[list[Chart], list[Frame]]:
    """Every moment is seen from the direction that suits the last one."""
    history = training.vectors[:, shown]  # (moments, shown, dimensions)
    places, kept = flattened(history, history[-1])
    bounds = marks.bounds_of(places.reshape(-1, 2), 0.16)
    curve = np.column_stack([training.steps, training.losses])
    frames = [
        Frame(
            _("After {count} updates, the loss is {loss:.3f}.", count=int(step), loss=loss),
            [named_points(xy, names, colours, bounds), [marks.points((step, loss), 1, size=5)]],
        )
        for xy, (step, loss) in zip(places, curve, strict=True)
    ]
    loss_chart = Chart(
        [marks.line(curve)], _("Weight updates"), title=_("Error in guessing neighbours")
    )
    return [bare([], bounds, title=map_title(kept)), loss_chart], frames


def ranking_bars(ranking: Ranking, words: Sequence[str], title: str, count: int = 7) -> Chart:
    cosines = ranking.cosines[:count]
    rows = -np.arange(len(cosines))
    starts, ends = np.column_stack([0 * rows, rows - 0.35]), np.column_stack([cosines, rows + 0.35])
    numbers = np.column_stack([cosines.clip(0) + 0.1, rows])
    return Chart(
        [
            marks.boxes(starts, ends, (rows == 0).astype(int), opacity=0.8),
            marks.labels(numbers, [f"{cosine:.2f}" for cosine in cosines]),
        ],
        _("Cosine similarity"),
        title=title,
        bounds=(min(0, cosines.min()), 1.2, rows[-1] - 0.6, 0.6),
        x_ticks={0: "0", 0.5: "0.5", 1: "1"},
        y_ticks={-rank: words[id] for rank, id in enumerate(ranking.order[:count])},
    )


def neighbourhood(
    vectors: np.ndarray, words: Sequence[str], shown: list[int], tapped: Callable[[str], None]
) -> Chart:
    """The first of `shown` is the chosen word."""
    xy, _kept = flattened(vectors[shown], vectors[shown])
    bounds = marks.bounds_of(xy, 0.2)
    colours = [1] + [0] * (len(shown) - 1)
    layers = named_points(xy, [words[id] for id in shown], colours, bounds)
    buttons = Buttons(dict(zip(map(str, shown), xy.tolist(), strict=True)), tapped)
    ring = marks.points(xy[0], 1, "ring")
    return bare([*layers, ring], bounds, title=_("Tap a word to move there"), buttons=buttons)


def parallelogram(
    vectors: np.ndarray, words: Sequence[str], given: Sequence[int], ranking: Ranking, title: str
) -> Chart:
    """In the plane of the three given words, where the two arrows are exactly alike."""
    shown = [*given, ranking.order[0]]
    xy, _kept = flattened(np.vstack([vectors[shown], ranking.target]), vectors[list(given)])
    bounds = marks.bounds_of(xy, 0.2)
    layers = [
        marks.segments(xy[[1, 0]], xy[[2, 4]], 2, arrow=True, width=2.5, name=_("The same step")),
        marks.points(xy[4], 4, "star", name=_("Where the sum lands")),
        *named_points(xy[:4], [words[id] for id in shown], [0, 0, 0, 1], bounds),
    ]
    return bare(layers, bounds, title=title)


def matches(ranking: Ranking, texts: Sequence[str], count: int = 5) -> Markup:
    """Sentences that wrap, each on a bar as long as its cosine."""
    row = Markup(
        '<p style="margin: 0 0 6px; padding: 7px 10px; border-radius: 6px; overflow-wrap: anywhere;'
        ' background: linear-gradient(90deg, #2b8cd655 {0:.0%}, #8882 0)"><b>{0:.2f}</b> {1}</p>'
    )
    best = zip(ranking.cosines[:count], ranking.order, strict=False)
    return Markup().join(row.format(cosine, texts[index]) for cosine, index in best if cosine > 0)
