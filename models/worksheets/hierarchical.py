"""EX_07_1: merge four points under each of the four linkages, and read the dendrogram."""

from itertools import combinations, product

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist

from models.classical.hierarchical import (
    LINKAGES,
    clusters_at,
    gap,
    merge_one_by_one,
    ward_increase,
)
from models.problem import N_, Note
from models.worksheets.sheet import Choice, Number, Step, Worksheet, roundings

NAMES = "ABCD"
Pair = tuple[str, str]  # two clusters, each spelled by its points: ("AB", "C")

TASKS = {
    "single": Note("Single linkage: how far is the new cluster from each other point?"),
    "complete": Note("Go back to the three clusters, and measure with complete linkage."),
    "average": Note("Go back again, and measure with average linkage."),
    "ward": Note("Ward's linkage: how much would each merge add to the sum of squares?"),
}
HINTS = {
    "single": Note("Of the distances between the two clusters' points, take the smallest."),
    "complete": Note("Of the distances between the two clusters' points, take the largest."),
    "average": Note("Average every distance from a point of one cluster to a point of the other."),
    "ward": Note(
        "For clusters of m and n points, square the distance between their means, "
        "multiply by m × n, and divide by m + n."
    ),
}


def points_of(X: np.ndarray, cluster: str) -> np.ndarray:
    return X[[NAMES.index(name) for name in cluster]]


def measured(X: np.ndarray, clusters: list[str], linkage: str) -> dict[Pair, float]:
    return {
        (a, b): gap(points_of(X, a), points_of(X, b), linkage) for a, b in combinations(clusters, 2)
    }


def closest(gaps: dict[Pair, float]) -> Pair:
    return min(gaps, key=lambda pair: gaps[pair])


def merged(clusters: list[str], pair: Pair) -> list[str]:
    return ["".join(sorted("".join(pair))), *(name for name in clusters if name not in pair)]


def numbers(seat: int) -> np.ndarray:
    """The linkages disagree, and no call is so close that rounding could turn it."""
    rng = np.random.default_rng(seat)
    while True:
        X = rng.integers(0, 8, (4, 2)).astype(float)
        nearest, next_nearest = np.sort(pdist(X))[:2]
        if nearest == 0 or next_nearest - nearest < 0.3:
            continue
        three = merged(list(NAMES), closest(measured(X, list(NAMES), "single")))
        rounds = [measured(X, three, linkage) for linkage in LINKAGES]
        clear = all(np.diff(sorted(gaps.values()))[0] > 0.15 for gaps in rounds)
        if clear and closest(rounds[0]) != closest(rounds[1]):
            return X


def cell(X: np.ndarray, pair: Pair, linkage: str) -> Number:
    label = f"{'Δ' if linkage == 'ward' else 'd'}({', '.join(pair)})"
    first, second = (points_of(X, name) for name in pair)
    if linkage != "ward":
        # An average of rounded distances is rounded twice.
        return Number(label, (gap(first, second, linkage),), 0.02 if linkage == "average" else 0.01)
    offset = first.mean(axis=0) - second.mean(axis=0)
    squares = {x**2 + y**2 for x, y in product(*map(roundings, offset))}
    squares |= {distance**2 for distance in roundings(np.hypot(*offset))}
    weights = roundings(len(first) * len(second) / (len(first) + len(second)))
    worked = {weight * square for weight, square in product(weights, squares)}
    return Number(label, (ward_increase(first, second), *worked), 0.02)


def which(label: str, gaps: dict[Pair, float]) -> Choice:
    return Choice(label, tuple(map(" + ".join, gaps)), (" + ".join(closest(gaps)),))


def worksheet(seat: int) -> Worksheet:
    X = numbers(seat)
    distances = measured(X, list(NAMES), "single")
    three = merged(list(NAMES), closest(distances))
    steps = [
        Step(
            Note("How far apart is each pair of points?"),
            Note("Use Pythagoras: √((x₁ − x₂)² + (y₁ − y₂)²)."),
            [cell(X, pair, "single") for pair in distances],
        ),
        Step(
            Note("Which two points merge first? That leaves three clusters."),
            Note("Every linkage starts with the closest pair."),
            [which(N_("First merge"), distances)],
        ),
    ]
    for linkage in LINKAGES:
        gaps = measured(X, three, linkage)
        asked = list(gaps) if linkage == "ward" else list(gaps)[:2]  # the third is from step 1
        cells = [cell(X, pair, linkage) for pair in asked]
        a, b = merged(three, closest(gaps))
        last = Note("Make that merge. By the same linkage, what does the last merge measure?")
        steps += [
            Step(TASKS[linkage], HINTS[linkage], [*cells, which(N_("Next merge"), gaps)]),
            Step(last, HINTS[linkage], [cell(X, (a, b), linkage)]),
        ]

    single, complete = (merge_one_by_one(X, linkage).heights for linkage in LINKAGES[:2])
    # The middle of the widest space between merges, so that no rounded height crosses the line.
    levels = np.sort([*single, *complete])
    widest = np.diff(levels).argmax()
    height = round(float(levels[widest : widest + 2].mean()), 1)
    counts = {N_("Single linkage"): single, N_("Complete linkage"): complete}
    steps.append(
        Step(
            Note(
                "Sketch these two dendrograms and cut each at height {height:g}. "
                "How many clusters are there?",
                height=height,
            ),
            Note("Start from four clusters, and take one away for each merge below the cut."),
            [Number(name, (clusters_at(heights, height),)) for name, heights in counts.items()],
        )
    )
    table = pd.DataFrame(X.T, index=["x", "y"], columns=list(NAMES))
    return Worksheet(
        Note("Each point starts as its own cluster. Keep merging the two closest clusters."),
        table,
        steps,
    )
