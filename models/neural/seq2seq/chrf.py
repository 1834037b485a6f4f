"""chrF: how much of a person's translation a machine's has in common with it."""

from collections import Counter
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Overlap:
    shared: list[int]  # for runs of one, two and three characters
    in_output: list[int]
    in_reference: list[int]
    precision: float
    recall: float
    chrf: float


def bare(text: str) -> str:
    """Without punctuation: a full stop in the right place deserves no marks."""
    return "".join(mark for mark in text if mark.isalnum() or mark == "□")


def runs(text: str, size: int) -> Counter[str]:
    return Counter(text[start : start + size] for start in range(len(text) - size + 1))


def overlap(output: str, reference: str) -> Overlap:
    """The usual chrF goes up to runs of six letters; three Chinese characters say as much."""
    output, reference = bare(output), bare(reference)
    sizes = range(1, min(3, len(output), len(reference)) + 1)
    shared = [(runs(output, size) & runs(reference, size)).total() for size in sizes]
    in_output = [runs(output, size).total() for size in sizes]
    in_reference = [runs(reference, size).total() for size in sizes]
    if not any(shared):
        return Overlap(shared, in_output, in_reference, 0.0, 0.0, 0.0)
    precision = np.mean(np.divide(shared, in_output))
    recall = np.mean(np.divide(shared, in_reference))  # ✎ like precision, but for the reference
    chrf = 5 * precision * recall / (4 * precision + recall)
    return Overlap(shared, in_output, in_reference, float(precision), float(recall), float(chrf))
