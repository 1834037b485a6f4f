"""Sketches for the history and the kinds of learning, on a board 12 wide and 6 high."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise, product

import numpy as np

from classroom import marks
from classroom.charts import Chart
from classroom.drawings.ensembles import progress
from classroom.language import _
from classroom.own_data import Data
from models.classical.what_is_ml import Project

Sketch = list[marks.Mark]

# Layers and top-5 error (%) in the ImageNet contest, as lecture 11 gives them.
IMAGENET = {"AlexNet": (8, 16.4), "VGG": (19, 7.3), "GoogLeNet": (22, 6.7), "ResNet": (152, 3.57)}


def linked(places: Sequence, texts: Sequence[str], links: Sequence[tuple[int, int]]) -> Sketch:
    ends = np.array(places, float)[np.array(links)]
    return [
        marks.segments(ends[:, 0], ends[:, 1], width=2),
        marks.labels(places, texts, np.arange(len(texts)), boxed=True, size=15),
    ]


def imitation_game() -> Sketch:
    texts = [_("Which of you\nis human?"), _("A: I am!"), _("B: No, I am!")]
    return linked([[2.8, 3], [9, 4.6], [9, 1.4]], texts, [(0, 1), (0, 2)])


def nested_fields() -> Sketch:
    names = [_("artificial intelligence"), _("machine learning"), _("deep learning")]
    corners, opposites = [[0.5, 0.2], [1.7, 0.5], [2.9, 0.8]], [[11.5, 6], [10.3, 4.5], [9.1, 3]]
    return [
        marks.boxes(corners, opposites, [0, 2, 1]),
        marks.labels([[6, 5.25], [6, 3.75], [6, 1.9]], names, size=16),
    ]


def two_groups(labelled: int = 40) -> Sketch:
    classes = np.arange(40) % 2
    xy = np.random.default_rng(1).normal(np.array([[3.6, 3.7], [8.4, 2.3]])[classes], (1, 0.8))
    return [marks.points(xy, np.where(np.arange(40) < labelled, classes, marks.GREY))]


def perceptron() -> Sketch:
    return [*two_groups(), marks.line([[5, 0.3], [7, 5.7]], "ink")]


def xor() -> Sketch:
    return [
        marks.points([[4, 1], [8, 5], [4, 5], [8, 1]], [0, 0, 1, 1], size=13),
        marks.segments([[2, 2.4], [5, 0.2]], [[10, 3.6], [7, 5.8]], dashed=True, width=2),
        marks.labels([10.6, 3.7], ["?"], size=26),
    ]


def rules() -> Sketch:
    texts = [_("IF fever"), _("AND cough"), _("AND rash"), _("THEN flu?"), _("THEN …?")]
    places = [[6, 5.2], [3, 3], [9, 3], [3, 0.8], [9, 0.8]]
    return linked(places, texts, [(0, 1), (0, 2), (1, 3), (2, 4)])


def network(*widths: int) -> Sketch:
    layers = [
        [(x, 3.4 + 1.05 * (unit - (width - 1) / 2)) for unit in range(width)]
        for x, width in zip(np.linspace(1.5, 10.5, len(widths)), widths, strict=True)
    ]
    wires = np.array([wire for pair in pairwise(layers) for wire in product(*pair)])
    return [marks.segments(wires[:, 0], wires[:, 1]), marks.points(np.vstack(layers), size=9)]


def backpropagation() -> Sketch:
    return [
        *network(3, 4, 2),
        marks.segments([10.5, 0.4], [1.5, 0.4], 1, width=3, arrow=True),
        marks.labels([6, 0.4], [_("the error flows back")], lift=12),
    ]


def contest() -> Sketch:
    x, errors = 1.5 + 3 * np.arange(4), np.array([error for _layers, error in IMAGENET.values()])
    texts = [f"{name}\n{error:g}%" for name, (_layers, error) in IMAGENET.items()]
    depths = [_("{count} layers", count=layers) for layers, _error in IMAGENET.values()]
    return [
        marks.boxes([[at - 1, 0.9] for at in x], np.c_[x + 1, 0.9 + errors / 4.5], opacity=0.8),
        marks.labels(np.c_[x, 0.9 + errors / 4.5], texts, lift=18),
        marks.labels([[at, 0.4] for at in x], depths),
    ]


def squares(columns: int, rows: int, corner: tuple[float, float], side: float) -> marks.Mark:
    starts = corner + side * np.array(list(np.ndindex(columns, rows)))
    return marks.boxes(starts, starts + side, "muted", opacity=0.08)


def go() -> Sketch:
    stones = np.array([[2, 2], [2, 3], [3, 4], [5, 1], [3, 2], [3, 3], [4, 4], [5, 3]])
    places = (3.3, 0.3) + 0.9 * stones
    players = marks.points(places[:4], "ink", size=10), marks.points(places[4:], "ink", "ring", 10)
    return [squares(6, 6, (3.3, 0.3), 0.9), *players]


def attention() -> Sketch:
    words = _("The cat|ate|because|it|was hungry").split("|")
    places = np.c_[np.linspace(1.2, 10.6, 5), np.full(5, 1.2)]
    along = np.linspace(0, np.pi, 30)
    arcs = []
    for x, width in zip(places[[0, 1, 2, 4], 0], (7, 1.5, 1, 3), strict=True):
        middle, radius = (x + places[3, 0]) / 2, (x - places[3, 0]) / 2
        arc = middle + radius * np.cos(along), 1.7 + abs(radius) * np.sin(along)
        arcs.append(marks.curve(*arc, 1, width=width))
    return [*arcs, marks.labels(places, words, [0, 0, 0, 1, 0], boxed=True)]


def next_word() -> Sketch:
    texts = [_("I'd like a cup of"), _("tea"), _("coffee"), _("homework")]
    return linked([[3, 3], [9.5, 5], [9.5, 3], [9.5, 1]], texts, [(0, 1), (0, 2), (0, 3)])


def maze() -> Sketch:
    path = np.array([[2.4, 1.2], [4.2, 1.2], [4.2, 3], [4.2, 4.8], [6, 4.8], [7.8, 4.8], [9, 4.8]])
    return [
        squares(5, 3, (1.5, 0.3), 1.8),
        marks.segments(path[:-1], path[1:], 0, width=2.5, arrow=True),
        marks.points(path[0], size=10),
        marks.labels(
            [[9.7, 4.8], [6.0, 3.0], [7.8, 1.2]], ["+1", "−1", "−1"], [2, 1, 1], boxed=True
        ),
    ]


HISTORY: dict[str, Callable[[], Sketch]] = {
    "1950": imitation_game,
    "1956": nested_fields,
    "1958": perceptron,
    "1969": xor,
    "1980": rules,
    "1986": backpropagation,
    "2006": lambda: network(3, 5, 5, 5, 5, 2),
    "2012": contest,
    "2016": go,
    "2017": attention,
    "2022": next_word,
}
KINDS: dict[str, Callable[[], Sketch]] = {
    "supervised": perceptron,
    "semi": lambda: two_groups(labelled=4),
    "unsupervised": lambda: two_groups(labelled=0),
    "reinforcement": maze,
    "transfer": lambda: [*network(4, 5, 5, 2), marks.boxes([0.8, 0.6], [8.3, 6.1], 2)],
    "structured": lambda: linked([[3, 3], [9, 3]], ["早安，你好", "Good morning"], [(0, 1)]),
}


def board(sketch: Sketch, bottom: float = 0) -> Chart:
    return Chart(sketch, bounds=(0, 12, bottom, 6.2), equal=True, axes=False)


def moment(year: str) -> Chart:
    """The year's sketch, above a timeline drawn to scale."""
    places = {
        at: (0.6 + 10.8 * (int(at) - 1950) / 75, -0.8) for at in [*HISTORY, "1975", "2000", "2025"]
    }
    ticks = ["1950", "1975", "2000", "2025"]
    timeline = [
        marks.line([places["1950"], places["2025"]], "faint", width=4),
        marks.line([places["1950"], places[year]], width=4),
        marks.points([places[at] for at in HISTORY], "muted", size=3),
        marks.points(places[year], 1, "star"),
        marks.labels([places[at] for at in ticks], ticks, "muted", lift=-18, size=12),
    ]
    return board(HISTORY[year]() + timeline, bottom=-1.9)


def stage(step: str, data: Data, done: Project, depth: int) -> Sketch:
    """What the project's chart holds at this step."""

    def dots(rows: np.ndarray) -> marks.Mark:
        return marks.points(data.X[rows], data.y[rows])

    if step == "gather":
        return [marks.points(data.X, data.y)]
    if step == "prepare":
        return [
            dots(done.train),
            marks.points(data.X[done.valid], "ink", "hollow", 4, _("validation rows")),
            marks.points(data.X[done.test], "ink", "cross", 3, _("test rows")),
        ]
    if step == "choose":
        left, right, bottom, top = data.bounds
        cuts = [[[x, bottom], [x, top]] for x in np.linspace(left, right, 7)[1:-1]]
        cuts += [[[left, y], [right, y]] for y in np.linspace(bottom, top, 5)[1:-1]]
        starts, ends = np.swapaxes(cuts, 0, 1)
        name = _("some possible questions")
        return [dots(done.train), marks.segments(starts, ends, dashed=True, name=name)]
    rows = {"train": done.train, "evaluate": done.valid, "predict": done.test}[step]
    wrong = rows[done.answers[depth - 1, rows] != data.y[rows]]
    return [
        marks.regions(done.regions[depth - 1], data.bounds),
        dots(rows),
        marks.points(data.X[wrong], "ink", "cross", 4, _("its mistakes")),
    ]


def tuning(done: Project) -> Chart:
    scores = 100 * done.accuracy
    best = marks.points([done.best_depth, scores[done.best_depth - 1, 1]], 1, "star")
    chart = progress(np.arange(1, len(scores) + 1), scores, _("right answers (%)"), best)
    return replace(chart, x_label=_("Questions in a row (depth)"))
