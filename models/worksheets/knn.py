"""EX_02_1: classify one point by hand, with three values of k and two metrics."""

import numpy as np
import pandas as pd

from models.classical.knn import measure, vote
from models.problem import N_, Note
from models.worksheets.sheet import Choice, Number, Step, Worksheet

NAMES = tuple("ABCDEF")
CLASSES = ("●", "▲")


def numbers(seat: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Rows, classes and the new point. No straight-line distances tie, and k changes the answer."""
    rng = np.random.default_rng(seat)
    while True:
        X, point = rng.integers(0, 10, (6, 2)), rng.integers(3, 7, 2)
        y = rng.permutation([0, 0, 0, 1, 1, 1])
        ballot = vote(X, y, point, 6, "euclidean")
        blocks = np.sort(measure(point[None], X, "manhattan")[0])
        clear = np.diff([0, *ballot.distances]).min() > 0.05 and blocks[2] < blocks[3]
        if clear and len(set(ballot.votes[::2].argmax(axis=1))) == 2:
            return X, y, point


def worksheet(seat: int) -> Worksheet:
    X, y, point = numbers(seat)

    def distances(metric: str) -> list[Number]:
        found = measure(point[None], X, metric)[0]
        return [Number(f"P → {name}", (d,)) for name, d in zip(NAMES, found, strict=True)]

    def winner(k: int, metric: str) -> Choice:
        return Choice(f"k = {k}", CLASSES, (CLASSES[vote(X, y, point, k, metric).winner],))

    ranking = vote(X, y, point, 5, "euclidean").neighbours
    count = Note("Take the k smallest distances, and count the ● and the ▲ among them.")
    steps = [
        Step(
            Note("Find the Euclidean distance from P to each point."),
            Note("Use Pythagoras: √((x₁ − x₂)² + (y₁ − y₂)²)."),
            distances("euclidean"),
        ),
        Step(
            Note("Rank the five nearest points, nearest first."),
            Note("Number 1 has the smallest distance."),
            [Choice(f"#{rank + 1}", NAMES, (NAMES[row],)) for rank, row in enumerate(ranking)],
        ),
        Step(Note("Vote: which class is P?"), count, [winner(k, "euclidean") for k in (1, 3, 5)]),
        Step(
            Note("Now find the Manhattan distances."),
            Note("Walk along the streets: |x₁ − x₂| + |y₁ − y₂|."),
            distances("manhattan"),
        ),
        Step(Note("Vote again, with the Manhattan distances."), count, [winner(3, "manhattan")]),
    ]
    rows = [*X.T.tolist(), [CLASSES[label] for label in y]]
    table = pd.DataFrame(rows, index=["x", "y", N_("class")], columns=list(NAMES))
    introduction = Note("A new point P lies at ({x}, {y}). Is it ● or ▲?", x=point[0], y=point[1])
    return Worksheet(introduction, table, steps)
