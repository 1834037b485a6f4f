"""A tree drawn to fit a phone, and the regions that it cuts out."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from unicodedata import east_asian_width

import numpy as np

from classroom import marks
from classroom.charts import Chart, Frame
from classroom.language import _
from classroom.marks import Mark
from classroom.own_data import Data
from classroom.prose import number
from models.classical.decision_tree import Candidates, Tree, cells, most_useful

# The tree is laid out in the pixels of a 360 px phone, and only ever stretched from there.
WIDTH, LEVELS, TEXT_SIZE, NAME_WIDTH, GAP = 320, 6, 12, 84, 6
MAX_RULES = 200
MAX_STEPS = 24  # questions that a playback adds one by one


def text_width(text: str) -> float:
    def ems(letter: str) -> float:
        return 1 if east_asian_width(letter) in "WF" else 0.28 if letter == "." else 0.54

    return TEXT_SIZE * max(sum(map(ems, row)) for row in text.split("\n"))


def shortened(name: str) -> str:
    """Cut from the middle, since similar columns tend to differ at one end."""
    short, keep = name, 7
    while text_width(short) > NAME_WIDTH:
        short, keep = f"{name[:keep]}…{name[-keep:]}", keep - 1
    return short


def amount(value: float) -> str:
    """Enough digits to tell 2019.5 from 2020."""
    return number(value, 2 + len(f"{abs(value):.0f}"))


def listed(counts: np.ndarray) -> str:
    return str(counts.tolist())


@dataclass(frozen=True)
class Diagram:
    tree: Tree
    features: Sequence[str]
    classes: Sequence[str]  # none in regression

    @cached_property
    def splits(self) -> list[int]:
        """The nodes that ask a question, level by level."""
        order = self.tree.depth.argsort(kind="stable")
        return order[self.tree.children[order, 0] > 0].tolist()

    @cached_property
    def names(self) -> list[str]:
        return [shortened(name) for name in self.features]

    def question(self, node: int) -> str:
        return f"{self.features[self.tree.feature[node]]} ≤ {amount(self.tree.threshold[node])}"

    def answer(self, node: int) -> str:
        answer = self.tree.answer[node]
        return self.classes[answer] if self.classes else amount(answer)

    def summary(self, node: int) -> str:
        counts = self.tree.counts[node]
        rows = listed(counts) if self.classes else f"n = {counts.sum()}"
        measure = "Gini" if self.classes else "MSE"
        impurity = number(round(self.tree.impurity[node], 12))
        return f"{rows}, {measure} {impurity}"

    def rules(self) -> str:
        """The tree as indented text, which has room for what the picture leaves out."""
        lines = []
        sides = {
            child: mark
            for pair in self.tree.children
            for child, mark in zip(pair, "✓✗", strict=True)
        }
        for node, depth in enumerate(self.tree.depth[:MAX_RULES]):
            asks = self.tree.children[node, 0] > 0
            text = f"{self.question(node)}?" if asks else f"→ {self.answer(node)}"
            lines.append(
                f"{'│ ' * depth}{sides.get(node, '')} {text}  ({self.summary(node)})".strip()
            )
        return "\n".join(lines + ["…"] * (len(self.tree.depth) > MAX_RULES))

    def chart(self, layers: Sequence[Mark] = (), groups: Sequence[str] = ()) -> Chart:
        levels = min(LEVELS, max(3, self.tree.depth.max() + 1))
        bounds = (0, WIDTH, 0.45 - levels, 0.5)
        title = _("Yes goes left, no goes right")
        return Chart(layers, title=title, bounds=bounds, axes=False, groups=groups)

    @cached_property
    def _texts(self) -> dict[tuple[int, bool], tuple[str, float]]:
        return {}

    def label(self, node: int, asks: bool) -> tuple[str, float]:
        """A node's text, as a question or as an answer, and the room that it needs."""
        if (node, asks) not in self._texts:
            tree, counts = self.tree, self.tree.counts[node]
            if asks:
                text = f"{self.names[tree.feature[node]]}\n≤ {amount(tree.threshold[node])}"
            else:
                text = f"{counts.max()}/{counts.sum()}" if self.classes else self.answer(node)
            boxed = asks or not self.classes
            self._texts[node, asks] = text, max(18, text_width(text) + 10 * boxed) + GAP
        return self._texts[node, asks]

    def window(self, top: int, allowed: Collection[int]) -> list[int]:
        """The questions under `top` that there is room to show, from those `allowed`."""
        shown, level = [], [top]
        used = self.label(top, False)[1]
        for _level in range(LEVELS - 1):
            below: list[int] = []
            used_below = 0.0
            for node in (node for node in level if node in allowed):
                children = self.tree.children[node].tolist()
                here = used + self.label(node, True)[1] - self.label(node, False)[1]
                under = used_below + sum(self.label(child, False)[1] for child in children)
                if max(here, under) <= WIDTH:
                    shown.append(node)
                    below += children
                    used, used_below = here, under
            level, used = below, used_below
        return shown

    def layout(self, top: int, shown: Collection[int]) -> dict[int, tuple[float, float]]:
        """Leaves are spread evenly with each parent between its children, then overlaps parted."""
        across: dict[int, float] = {}
        levels: dict[int, list[int]] = {}
        leaves = iter(range(len(shown) + 1))

        def place(node: int, level: int) -> float:
            levels.setdefault(level, []).append(node)
            if node in shown:
                across[node] = (
                    sum(place(c, level + 1) for c in self.tree.children[node].tolist()) / 2
                )
            else:
                across[node] = WIDTH * (next(leaves) + 0.5) / (len(shown) + 1)
            return across[node]

        place(top, 0)
        places: dict[int, tuple[float, float]] = {}
        for level, nodes in levels.items():
            widths = np.array([self.label(node, node in shown)[1] for node in nodes])
            packed = widths.cumsum() - widths / 2  # where they would be, pushed hard left
            slack = np.array([across[node] for node in nodes]) - packed
            # Nodes cannot overlap so long as the slack never shrinks from left to right.
            slack = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
            xs = packed + slack.clip(0, WIDTH - widths.sum())
            places |= {node: (x, -level) for node, x in zip(nodes, xs, strict=True)}
        return places

    def draw(self, allowed: Collection[int], route: Sequence[int] = (0,)) -> list[Mark]:
        """The tree with only the `allowed` questions asked, and a route from the root picked out.

        If the end of the route is out of sight, the picture starts further along it.
        """
        for top in route:
            shown = self.window(top, allowed)
            places = self.layout(top, shown)
            if route[-1] in (shown if route[-1] in allowed else places):
                break
        ends = [node for node in places if node not in shown]
        parents = [node for node in shown for _side in range(2)]

        def at(nodes: Collection[int]) -> np.ndarray:
            return np.reshape([places[node] for node in nodes], (-1, 2))

        layers = [
            marks.segments(at(parents), at(self.tree.children[shown].ravel())),
            marks.line(
                [(WIDTH / 2, 1)] * bool(top) + [places[n] for n in route if n in places],
                "ink",
                width=3,
            ),
        ]
        texts = [self.label(node, False)[0] for node in ends]
        if self.classes:
            layers.append(marks.points(at(ends), self.tree.answer[ends], size=8))
            layers.append(marks.labels(at(ends), texts, size=TEXT_SIZE, lift=-18))
        else:
            layers.append(marks.labels(at(ends), texts, 1, size=TEXT_SIZE, boxed=True))
        if more := [node for node in ends if node in allowed]:
            drop, size = (0, 12) if self.classes else (0.35, 4)  # around a symbol, or under a box
            rings = at(more) - (0, drop)
            layers.append(marks.points(rings, "ink", "ring", size, name=_("More questions below")))
        questions = [self.label(node, True)[0] for node in shown]
        return [*layers, marks.labels(at(shown), questions, "muted", size=TEXT_SIZE, boxed=True)]

    def route_to(self, node: int) -> list[int]:
        route = [node]
        while route[0]:
            route.insert(0, int((self.tree.children == route[0]).argmax() // 2))
        return route

    def tips(self, asked: Sequence[int]) -> np.ndarray:
        """The leaves of the tree that has only these questions."""
        return np.setdiff1d([0, *self.tree.children[list(asked)].ravel()], asked).astype(int)


class Regions:
    """The tree's boxes on its two most useful features, with any others held at `rest`."""

    def __init__(self, data: Data, tree: Tree, rest: np.ndarray) -> None:
        self.data, self.tree = data, tree
        self.pair = most_useful(tree, len(data.features))
        self.xy = data.X[:, self.pair]
        self.bounds = data.bounds if data.editor else marks.bounds_of(self.xy)
        low, high = np.full((2, len(rest)), [[-np.inf], [np.inf]])
        low[self.pair], high[self.pair] = self.bounds[::2], self.bounds[1::2]
        boxes = cells(tree, low, high)
        inside = (boxes[:, 0] < rest) & (rest <= boxes[:, 1])
        self.in_slice = np.flatnonzero(np.delete(inside, self.pair, axis=1).all(axis=1))
        self.lows, self.highs = boxes[:, 0, self.pair], boxes[:, 1, self.pair]  # (nodes, 2)

    def tinted(self, nodes: np.ndarray) -> Mark:
        nodes = np.intersect1d(nodes, self.in_slice)
        return marks.boxes(
            self.lows[nodes], self.highs[nodes], self.tree.answer[nodes], opacity=0.16
        )

    def outlined(self, node: int) -> Mark:
        return marks.boxes(self.lows[node], self.highs[node], "ink", opacity=0, width=3)

    def chart(self, layers: Sequence[Mark], **options: object) -> Chart:
        x, y = (self.data.features[feature] for feature in self.pair)
        return self.data.chart(layers, x_label=x, y_label=y, bounds=self.bounds, **options)


def staircase(spans: np.ndarray, heights: np.ndarray) -> Mark:
    order = spans[:, 0].argsort()
    return marks.curve(spans[order].ravel(), heights[order].repeat(2), 1, width=3)


def growth(diagram: Diagram, picture: Callable[[np.ndarray], Mark]) -> list[Frame]:
    """One more question in each frame. `picture` draws what the given leaves predict."""

    def moment(caption: str, asked: list[int], route: Sequence[int] = (0,)) -> Frame:
        return Frame(caption, [[picture(diagram.tips(asked))], diagram.draw(set(asked), route)])

    splits = diagram.splits
    frames = [moment(_("No questions yet ({rows}).", rows=diagram.summary(0)), [])]
    for count, node in enumerate(splits[:MAX_STEPS], start=1):
        yes, no = map(diagram.summary, diagram.tree.children[node])
        caption = _(
            "{question}? Yes: {yes}. No: {no}.", question=diagram.question(node), yes=yes, no=no
        )
        frames.append(moment(caption, splits[:count], diagram.route_to(node)))
    ending = (
        _("Finished. A leaf marked 3/4 is right about 3 of its 4 training rows.")
        if diagram.classes
        else _("Finished. Each leaf answers with the mean of its training rows.")
    )
    return [*frames, moment(ending, splits)]


def first_questions(found: Candidates, names: Sequence[str]) -> Chart:
    asked = [f"{names[f]} ≤ {t:g}" for f, t in zip(found.feature, found.threshold, strict=True)]
    tips = np.column_stack([found.weighted, -np.arange(len(asked))])
    colours = np.where(found.weighted == found.weighted.min(), 2, marks.GREY)
    bars = [
        marks.boxes(tips * (0, 1) - (0, 0.3), np.add(tips, (0, 0.3)), colours, opacity=0.6),
        marks.labels(np.add(tips, (0.08, 0)), [f"{value:.4f}" for value in found.weighted]),
    ]
    title = _("First questions: what is left of Gini {gini:.4f}", gini=found.before)
    ticks = {-float(row): text for row, text in enumerate(asked)}
    return Chart(bars, title=title, bounds=(0, 0.66, 0.5 - len(asked), 0.5), y_ticks=ticks)
