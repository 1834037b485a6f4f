"""EX_03_1: choose a tree's first two questions by Gini impurity. Every split is two-way."""

from itertools import product

import numpy as np

from models.classical.decision_tree import Candidates, candidates, gini
from models.data.decision_tree_sets import LEVELS, in_words
from models.problem import N_, Note
from models.worksheets.sheet import Choice, Number, Step, Worksheet, roundings

FEATURES = tuple(LEVELS)[:3]
SIDES = (
    (N_("young"), N_("older")),
    (N_("low income"), N_("high income")),
    (N_("not a student"), N_("student")),
)


def numbers(seat: int) -> np.ndarray:
    """(10, 4) codes. The first question wins clearly, and leaves one side pure and one mixed."""
    rng = np.random.default_rng(seat)
    while True:
        codes = rng.integers(0, 2, (10, 4)) * (2, 2, 1, 1)
        if not np.ptp(codes, axis=0).all():
            continue
        first = candidates(codes[:, :3], codes[:, 3])
        best = first.weighted.argmin()
        pure = np.count_nonzero([gini(first.yes[best]), gini(first.no[best])]) == 1
        if not pure or np.diff(np.sort(first.weighted))[0] < 0.04:
            continue
        rest = codes[mixed_side(codes)]
        second = candidates(rest[:, :3], rest[:, 3]).weighted
        if 5 <= len(rest) <= 7 and len(second) == 2 and np.ptp(second) > 0.04:
            return codes


def mixed_side(codes: np.ndarray) -> np.ndarray:
    """Which rows still need a question after the best first one."""
    first = candidates(codes[:, :3], codes[:, 3])
    best = first.weighted.argmin()
    yes = codes[:, first.feature[best]] <= first.threshold[best]
    return yes if gini(first.yes[best]) else ~yes


def weighted(found: Candidates) -> list[Number]:
    """Each side's Gini and its share of the people may have been rounded on the way."""
    cells = []
    for feature, yes, no in zip(found.feature, found.yes, found.no, strict=True):
        share = yes.sum() / (yes + no).sum()
        carried = product(roundings(share), roundings(float(gini(yes))), roundings(float(gini(no))))
        accepted = dict.fromkeys(w * left + (1 - w) * right for w, left, right in carried)
        cells.append(Number(FEATURES[feature], tuple(accepted)))
    return cells


def worksheet(seat: int) -> Worksheet:
    codes = numbers(seat)
    first, rows = candidates(codes[:, :3], codes[:, 3]), mixed_side(codes)
    second = candidates(codes[rows, :3], codes[rows, 3])

    def winner(found: Candidates) -> list[Choice]:
        return [
            Choice(N_("Feature"), FEATURES, (FEATURES[found.feature[found.weighted.argmin()]],))
        ]

    formula = Note("Gini = 1 − (share who buy)² − (share who do not)².")
    weigh = Note("Multiply each side's Gini by its share of the people, and add the two.")
    smallest = Note("The smallest weighted Gini leaves the purest groups.")
    sides = [
        Number(name, (float(gini(counts[feature])),))
        for feature, names in enumerate(SIDES)
        for name, counts in zip(names, (first.yes, first.no), strict=True)
    ]
    steps = [
        Step(
            Note("Find the Gini impurity of all ten people."),
            formula,
            [Number("Gini", (first.before,))],
        ),
        Step(Note("Each feature makes two groups. Find the Gini of every group."), formula, sides),
        Step(Note("Find each feature's weighted Gini."), weigh, weighted(first)),
        Step(Note("Which feature should the tree ask about first?"), smallest, winner(first)),
        Step(
            Note(
                "One side is now pure. For the other (people {rows}), find the weighted Gini of "
                "the remaining features.",
                rows=", ".join(map(str, np.flatnonzero(rows) + 1)),
            ),
            weigh,
            weighted(second),
        ),
        Step(Note("Which feature comes second?"), smallest, winner(second)),
    ]
    return Worksheet(
        Note("Who buys a computer? Build a tree from these ten people."), in_words(codes), steps
    )
