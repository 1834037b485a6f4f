"""Dendrograms, and the marks that show how two clusters were measured."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.spatial import ConvexHull
from scipy.spatial.distance import cdist

from classroom import marks
from classroom.charts import Chart
from classroom.drawings.shapes import CIRCLE
from models.classical.hierarchical import Tree, node_sizes


@dataclass(frozen=True)
class Dendrogram:
    """The top of a tree, laid out so that no branches cross."""

    tree: Tree
    tips: list[int]  # the nodes along the bottom, from left to right
    places: dict[int, tuple[float, float]]

    @property
    def top(self) -> float:
        return 1.15 * self.tree.heights[-1]

    def branches(self, merge: int, colours: Iterable[int], **style: Any) -> marks.Mark:
        """The two branches that one merge joins, with a colour for each."""
        x, height = self.places[len(self.tree.pairs) + 1 + merge]
        feet = [self.places[child] for child in self.tree.pairs[merge]]
        corners = [(foot[0], height) for foot in feet]
        ends = [*corners, (x, height), (x, height)]
        return marks.segments([*feet, *corners], ends, 2 * list(colours), width=2.5, **style)

    def chart(self, layers: list[marks.Mark], names: Sequence[str] = (), **options: Any) -> Chart:
        """Without `names`, each tip shows how many points it holds."""
        texts = names or node_sizes(self.tree.pairs, self.tree.leaf)
        ticks: dict[float, str] = {x: str(texts[tip]) for x, tip in enumerate(self.tips)}
        width = len(self.tips) * (1.125 if "handles" in options else 1)  # room for the ring
        bounds = (-0.7, width - 0.3, 0, self.top)
        return Chart(layers, bounds=bounds, x_ticks=ticks, **options)


def dendrogram(tree: Tree, most_tips: int) -> Dendrogram:
    leaves = len(tree.pairs) + 1
    tips: list[int] = []
    places: dict[int, tuple[float, float]] = {}

    def place(node: int) -> float:
        if node < max(leaves, 2 * leaves - most_tips):
            places[node] = (len(tips), 0)
            tips.append(node)
        else:
            left, right = map(place, tree.pairs[node - leaves])
            places[node] = ((left + right) / 2, tree.heights[node - leaves])
        return places[node][0]

    place(2 * leaves - 2)
    return Dendrogram(tree, tips, places)


def outline(points: np.ndarray, margin: float, colour: int) -> marks.Mark:
    """A rubber band round a cluster."""
    padded = (points[:, None] + margin * CIRCLE[::3]).reshape(-1, 2)
    corners = ConvexHull(padded - points[0]).vertices
    return marks.line(padded[[*corners, corners[0]]], colour, width=1.5)


def ruler(first: np.ndarray, second: np.ndarray, linkage: str) -> list[marks.Mark]:
    """What the linkage measures between two clusters."""
    if linkage == "ward":
        means = [first.mean(axis=0), second.mean(axis=0)]
        return [marks.line(means, "ink", width=2), marks.points(means, "ink", "cross", size=4)]
    if linkage == "average":
        starts, ends = np.repeat(first, len(second), axis=0), np.tile(second, (len(first), 1))
        return [marks.segments(starts, ends, "muted", width=1)]
    distances = cdist(first, second)
    a, b = divmod(distances.argmin() if linkage == "single" else distances.argmax(), len(second))
    return [marks.line([first[a], second[b]], "ink", width=2)]
