"""EX_05_1: two rounds of K-means on six points."""

import numpy as np
import pandas as pd

from models.classical.kmeans import kmeans
from models.problem import Note
from models.worksheets.sheet import Choice, Number, Step, Worksheet

NAMES = "ABCDEF"


def numbers(seat: int) -> np.ndarray:
    """A point changes sides in round 2, and no call is so close that rounding could turn it."""
    rng = np.random.default_rng(seat)
    while True:
        X = rng.integers(0, 10, (6, 2)).astype(float)
        if len(np.unique(X, axis=0)) < 6:
            continue
        trace = kmeans(X, X[:2])
        distances = np.linalg.norm(X[:, None] - trace.centres[:2, None], axis=3)  # (round, 6, 2)
        if len(trace.labels) == 3 and np.abs(np.diff(distances)).min() > 0.25:
            return X


def worksheet(seat: int) -> Worksheet:
    X = numbers(seat)
    trace = kmeans(X, X[:2])

    def assignment(labels: np.ndarray) -> list[Choice]:
        return [
            Choice(name, ("1", "2"), (str(c + 1),)) for name, c in zip(NAMES, labels, strict=True)
        ]

    def centres(places: np.ndarray) -> list[Number]:
        names = ["μ₁ x", "μ₁ y", "μ₂ x", "μ₂ y"]
        return [Number(name, (value,)) for name, value in zip(names, places.ravel(), strict=True)]

    compare = Note("Compare squared distances; there is no need for the square root.")
    average = Note("Average the x values of a centre's points, and then their y values.")
    to_c = np.linalg.norm(X[:2] - X[2], axis=1)
    steps = [
        Step(
            Note("How far is C from each centre?"),
            Note("Use Pythagoras: √((x₁ − x₂)² + (y₁ − y₂)²)."),
            [Number("C → μ₁", (to_c[0],)), Number("C → μ₂", (to_c[1],))],
        ),
        Step(
            Note("Assign: which centre is nearer to each point?"),
            compare,
            assignment(trace.labels[0]),
        ),
        Step(
            Note("Update: move each centre to the mean of its points."),
            average,
            centres(trace.centres[1]),
        ),
        Step(Note("Assign again, with the new centres."), compare, assignment(trace.labels[1])),
        Step(Note("Update again."), average, centres(trace.centres[2])),
    ]
    table = pd.DataFrame(X.T, index=["x", "y"], columns=list(NAMES))
    return Worksheet(
        Note("Make two clusters. Centre μ₁ starts on A, and centre μ₂ on B."), table, steps
    )
