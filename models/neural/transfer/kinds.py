"""Learning from very few examples, and from none (lecture 28)."""

from dataclasses import dataclass

import numpy as np

from models.neural.softmax_head import probabilities, train_head


@dataclass(frozen=True)
class FewShots:
    sizes: list[int]  # examples of each class
    accuracy: list[float]  # on the test rows


@dataclass(frozen=True)
class ZeroShot:
    guess: np.ndarray  # (attributes,)
    similarity: np.ndarray  # (animals,), the cosine of the angle to the guess
    nearest: int


def first_of_each(y: np.ndarray, count: int) -> np.ndarray:
    return np.concatenate([np.flatnonzero(y == label)[:count] for label in np.unique(y)])


def few_shots(X: np.ndarray, y: np.ndarray, learning: int, sizes: list[int]) -> FewShots:
    """X: (n, features). The first `learning` rows are to learn from, and the rest are the test."""
    accuracy = []
    for size in sizes:
        rows = first_of_each(y[:learning], size)
        head = train_head(X[rows], y[rows], np.zeros(len(rows), bool), y.max() + 1, epochs=30)
        answers = probabilities(X[learning:], head.weights, head.bias).argmax(axis=1)
        accuracy.append(float(np.mean(answers == y[learning:])))
    return FewShots(sizes, accuracy)


def zero_shot(beliefs: np.ndarray, attributes: np.ndarray) -> ZeroShot:
    """ConSE. attributes: (animals, attributes), starting with those that `beliefs` is about."""
    guess = beliefs @ attributes[: len(beliefs)]  # ✎ mix the known animals by their probabilities
    similarity = attributes @ guess / (np.linalg.norm(attributes, axis=1) * np.linalg.norm(guess))
    return ZeroShot(guess, similarity, int(similarity.argmax()))
