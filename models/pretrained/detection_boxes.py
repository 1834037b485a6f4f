"""How well two boxes agree. A box is left, top, right, bottom."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Overlap:
    shared: np.ndarray  # the box that lies inside both; it has no area if they are apart
    intersection: float
    union: float
    iou: float


def area(box: np.ndarray) -> float:
    return float(np.prod(box[2:] - box[:2]))


def overlap(first: np.ndarray, second: np.ndarray) -> Overlap:
    start = np.maximum(first[:2], second[:2])
    stop = np.maximum(start, np.minimum(first[2:], second[2:]))
    shared = np.concatenate([start, stop])
    intersection = area(shared)
    union = area(first) + area(second) - intersection  # ✎ count the shared part only once
    return Overlap(shared, intersection, union, intersection / union if union else 0.0)
