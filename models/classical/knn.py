"""K nearest neighbours: measure, rank, vote. Then test it, and choose k.

Two tie rules hold everywhere. Of equally distant rows, the earlier one is nearer. Of classes with
equally many votes, the one listed first wins, as in scikit-learn.
"""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.model_selection import StratifiedKFold, train_test_split

from models.problem import Problem


@dataclass(frozen=True)
class Ballot:
    neighbours: np.ndarray  # (k,) row numbers, nearest first
    distances: np.ndarray  # (k,)
    votes: np.ndarray  # (k, classes): the running count after each neighbour
    winner: int


@dataclass(frozen=True)
class Guesses:
    classes: np.ndarray


@dataclass(frozen=True)
class HoldOut:
    train: np.ndarray  # row numbers
    test: np.ndarray
    predicted: np.ndarray  # for each test row
    confusion: np.ndarray  # (true class, predicted class)
    accuracy: float
    precision: np.ndarray  # for each class; NaN if it was never predicted
    recall: np.ndarray  # for each class; NaN if the test set has none


@dataclass(frozen=True)
class Validation:
    fold: np.ndarray  # (n,) the fold in which each row is held out
    right: np.ndarray  # (n, ks) was it classified correctly with k = 1, 2, 3…?
    scores: np.ndarray  # (folds, ks)
    mean: np.ndarray  # (ks,)


@dataclass(frozen=True)
class Scaled:
    min_max: np.ndarray
    z: np.ndarray  # with σ, which divides by n, as StandardScaler does
    z_sample: np.ndarray  # with s, which divides by n − 1, as pandas does


def measure(places: np.ndarray, X: np.ndarray, metric: str) -> np.ndarray:
    """(places, n) distances. Any scaling is learnt from the training rows X alone."""
    if metric in ("standardised", "mahalanobis"):
        spread = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
        places, X = places / spread, X / spread
    if metric == "mahalanobis":
        # Turn to the cloud's own axes, and make it equally wide along each one that has any width.
        variances, axes = np.linalg.eigh(np.cov(X.T, bias=True))
        stretch = axes[:, variances > 1e-9] / np.sqrt(variances[variances > 1e-9])
        places, X = places @ stretch, X @ stretch
    return cdist(places, X, "cityblock" if metric == "manhattan" else "euclidean")


def nearest(distances: np.ndarray, k: int) -> np.ndarray:
    """(places, k) row numbers, nearest first."""
    if k > distances.shape[1]:
        raise Problem(
            "k is {k}, but there are only {n} training rows to ask. Lower k or add rows.",
            k=k,
            n=distances.shape[1],
        )
    # Sorting every row is slow, so pick out the k nearest and sort only those.
    edge = np.partition(distances, k - 1, axis=1)[:, k - 1 : k]
    chosen = distances <= edge
    crowded = np.flatnonzero(chosen.sum(axis=1) > k)  # a tie for the last seats
    tied = distances[crowded] == edge[crowded]
    seats = k - (chosen[crowded] & ~tied).sum(axis=1, keepdims=True)
    chosen[crowded] &= ~tied | (tied.cumsum(axis=1) <= seats)
    rows = np.flatnonzero(chosen).reshape(-1, k) % distances.shape[1]
    order = np.take_along_axis(distances, rows, axis=1).argsort(axis=1, kind="stable")
    return np.take_along_axis(rows, order, axis=1)


def count_votes(labels: np.ndarray, classes: int) -> np.ndarray:
    """From neighbours' classes (..., k) to (..., k, classes): the count for every k at once."""
    ballots = np.eye(classes, dtype=int)[labels]  # a 1 under each neighbour's class
    return ballots.cumsum(axis=-2)  # ✎ a running total along the neighbours


def vote(X: np.ndarray, y: np.ndarray, point: np.ndarray, k: int, metric: str) -> Ballot:
    distances = measure(point[None], X, metric)
    neighbours = nearest(distances, k)[0]  # ✎ the k nearest rows
    votes = count_votes(y[neighbours], y.max() + 1)
    winner = votes[-1].argmax()  # ✎ the class with most votes
    return Ballot(neighbours, distances[0, neighbours], votes, int(winner))


def classify(X: np.ndarray, y: np.ndarray, places: np.ndarray, k: int, metric: str) -> Guesses:
    labels = y[nearest(measure(places, X, metric), k)]  # (places, k)
    return Guesses(count_votes(labels, y.max() + 1)[:, -1].argmax(axis=1))


def hold_out(
    X: np.ndarray, y: np.ndarray, k: int, metric: str, test_size: float, seed: int
) -> HoldOut:
    train, test = train_test_split(np.arange(len(X)), test_size=test_size, random_state=seed)
    predicted = classify(X[train], y[train], X[test], k, metric).classes
    confusion = np.zeros((y.max() + 1, y.max() + 1), int)
    np.add.at(confusion, (y[test], predicted), 1)
    right = confusion.diagonal()
    with np.errstate(invalid="ignore"):
        precision = right / confusion.sum(axis=0)  # ✎ out of those predicted as the class
        recall = right / confusion.sum(axis=1)  # ✎ out of those truly in the class
    return HoldOut(train, test, predicted, confusion, right.sum() / len(test), precision, recall)


def cross_validate(
    X: np.ndarray, y: np.ndarray, folds: int, highest: int, metric: str
) -> Validation:
    """Every k up to `highest`, or up to the size of the smallest training part if that is less."""
    if np.bincount(y).min() < folds:
        raise Problem("Cross-validation needs at least {folds} rows of every class.", folds=folds)
    parts = list(StratifiedKFold(folds).split(X, y))
    highest = min(highest, *(len(train) for train, _ in parts))
    fold, right = np.zeros(len(X), int), np.zeros((len(X), highest), bool)
    for number, (train, held) in enumerate(parts):
        # One search serves every k: the 5 nearest are the first 5 of the 30 nearest.
        labels = y[train][nearest(measure(X[held], X[train], metric), highest)]
        predicted = count_votes(labels, y.max() + 1).argmax(axis=2)  # (held, highest)
        fold[held], right[held] = number, predicted == y[held, None]
    scores = np.array([right[held].mean(axis=0) for _, held in parts])
    mean = scores.mean(axis=0)  # ✎ each k's average over the folds
    return Validation(fold, right, scores, mean)


def best_of(scores: np.ndarray) -> np.ndarray:
    """True for the highest score and for all that tie with it."""
    return scores > scores.max() - 1e-9


def scale(X: np.ndarray) -> Scaled:
    low, high, mean = X.min(axis=0), X.max(axis=0), X.mean(axis=0)
    min_max = (X - low) / (high - low)  # ✎ the smallest becomes 0 and the largest 1
    z = (X - mean) / X.std(axis=0)  # ✎ standard deviations away from the mean
    return Scaled(min_max, z, (X - mean) / X.std(axis=0, ddof=1))
