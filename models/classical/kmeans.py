"""K-means: assign points to their nearest centres, move the centres to the means, repeat."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.cluster import KMeans
from sklearn.metrics import (
    adjusted_rand_score,
    confusion_matrix,
    pairwise_distances,
    silhouette_score,
)

from models.problem import Problem


@dataclass(frozen=True)
class Trace:
    centres: np.ndarray  # (rounds + 1, k, features): the start, then after each update
    labels: np.ndarray  # (rounds, n): each round's assignment
    inertia: np.ndarray  # (rounds, 2): after assigning, and after updating
    converged: bool


@dataclass(frozen=True)
class Sweep:
    k: np.ndarray
    labels: np.ndarray  # (len(k), n)
    centres: list[np.ndarray]  # each (k, features)
    inertia: np.ndarray
    silhouette: np.ndarray


@dataclass(frozen=True)
class Agreement:
    renumbering: np.ndarray  # cluster c is most like true group renumbering[c]
    matched: int
    ari: float  # the adjusted Rand index: 1 is perfect, 0 is chance


def check_k(X: np.ndarray, k: int) -> None:
    different = len(np.unique(X, axis=0))
    if k > different:
        raise Problem(
            "k is {k}, but there are only {n} different points. Lower k or add points.",
            k=k,
            n=different,
        )


def kmeans(X: np.ndarray, start: np.ndarray, max_rounds: int = 40) -> Trace:
    check_k(X, len(start))
    centres, labels, inertia = [start], [], []
    for _ in range(max_rounds):
        offsets = X[:, None] - centres[-1]  # (n, k, features)
        squared = (offsets**2).sum(axis=2)  # ✎ squared distances, (n, k)
        nearest = squared.argmin(axis=1)  # ✎ assign: the nearest centre of each point
        moved = centres[-1].copy()
        for cluster in np.unique(nearest):  # a centre with no points stays where it is
            moved[cluster] = X[nearest == cluster].mean(axis=0)  # ✎ update: the mean of its points
        converged = np.array_equal(moved, centres[-1])
        centres.append(moved)
        labels.append(nearest)
        inertia.append([squared.min(axis=1).sum(), ((X - moved[nearest]) ** 2).sum()])
        if converged:
            break
    return Trace(np.array(centres), np.array(labels), np.array(inertia), converged)


def sweep_k(X: np.ndarray, lowest: int, highest: int) -> Sweep:
    """For each k, the best of ten starts. The silhouette needs more points than clusters."""
    check_k(X, lowest + 1)
    ks = np.arange(lowest, min(highest, len(np.unique(X, axis=0)) - 1) + 1)
    fits = [KMeans(k, n_init=10, random_state=0).fit(X) for k in ks]  # ✎ one fit for each k
    distances = pairwise_distances(X)  # (n, n), shared by every silhouette
    silhouette = [silhouette_score(distances, fit.labels_, metric="precomputed") for fit in fits]
    return Sweep(
        ks,
        np.array([fit.labels_ for fit in fits]),
        [fit.cluster_centers_ for fit in fits],
        np.array([fit.inertia_ for fit in fits]),
        np.array(silhouette),
    )


def agreement(truth: np.ndarray, labels: np.ndarray) -> Agreement:
    """Cluster numbers mean nothing, so pair clusters with true groups as well as possible first."""
    counts = confusion_matrix(labels, truth, labels=np.arange(max(labels.max(), truth.max()) + 1))
    clusters, groups = linear_sum_assignment(counts, maximize=True)
    return Agreement(
        groups, int(counts[clusters, groups].sum()), adjusted_rand_score(truth, labels)
    )
