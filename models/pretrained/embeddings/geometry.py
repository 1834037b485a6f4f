"""What can be asked of vectors: which are alike, analogies, and a flat map."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Likeness:
    cosines: np.ndarray  # (vectors, vectors)


@dataclass(frozen=True)
class Ranking:
    order: np.ndarray  # row numbers, the most alike first
    cosines: np.ndarray  # in that order
    target: np.ndarray  # (dimensions,): what they were compared with


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def likeness(vectors: np.ndarray) -> Likeness:
    return Likeness(unit(vectors) @ unit(vectors).T)  # ✎ dot products of vectors of length 1


def nearest(vectors: np.ndarray, target: np.ndarray, skip: list[int]) -> Ranking:
    cosines = unit(vectors) @ unit(target)
    order = np.argsort(-cosines, kind="stable")
    order = order[~np.isin(order, skip)]
    return Ranking(order, cosines[order], target)


def analogy(vectors: np.ndarray, start: int, minus: int, plus: int) -> Ranking:
    """The three given words may not be the answer: one of them is often the nearest."""
    target = vectors[start] - vectors[minus] + vectors[plus]  # ✎ as in king − man + woman
    return nearest(vectors, target, [start, minus, plus])


def flattened(vectors: np.ndarray, basis: np.ndarray) -> tuple[np.ndarray, float]:
    """PCA: `vectors` along the two directions in which `basis` varies most, and the share kept."""
    middle = basis.mean(axis=0)
    _, spreads, directions = np.linalg.svd(basis - middle, full_matrices=False)
    kept = (spreads[:2] ** 2).sum() / (spreads**2).sum() if spreads.any() else 1
    return (vectors - middle) @ directions[:2].T, float(kept)
