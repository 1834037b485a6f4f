"""DBSCAN: a cluster spreads from one crowded point to the next, and what it misses is noise."""

from collections import deque
from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import StandardScaler

from models.classical.kmeans import agreement

NOISE = -1


@dataclass(frozen=True)
class Trace:
    places: np.ndarray  # (n, features): where distances were measured
    labels: np.ndarray  # (n,) a cluster, or NOISE
    neighbours: np.ndarray  # (n,) how many points lie within eps, counting the point itself
    core: np.ndarray  # (n,) True or False
    visits: np.ndarray  # (steps,) the point that each step looked at
    joined: np.ndarray  # (n,) the step at which each point got its final label


@dataclass(frozen=True)
class Reach:
    eps: np.ndarray  # (n,) the smallest eps that makes each point a core point


def within(places: np.ndarray, centres: np.ndarray, eps: float) -> np.ndarray:
    """For each centre, the points in its circle. The hair added keeps those right on the edge."""
    return KDTree(places).query_ball_point(centres, eps * (1 + 1e-9))


def dbscan(X: np.ndarray, eps: float, min_samples: int, standardise: bool) -> Trace:
    places = StandardScaler().fit_transform(X) if standardise else X
    circles = within(places, places, eps)
    neighbours = np.array([len(circle) for circle in circles])
    core = neighbours >= min_samples  # ✎ which points have enough neighbours?
    labels, joined = np.full(len(X), NOISE), np.zeros(len(X), int)
    visits: list[int] = []
    for start in range(len(X)):
        if labels[start] != NOISE:
            continue
        joined[start] = len(visits)
        if core[start]:
            labels[start] = labels.max() + 1  # ✎ the number of a new cluster
        waiting = deque([start])
        while waiting:
            point = waiting.popleft()
            if core[point]:  # only a core point passes its cluster on
                circle = np.array(circles[point])
                free = circle[labels[circle] == NOISE]  # ✎ neighbours with no cluster yet
                labels[free], joined[free] = labels[point], len(visits)
                waiting.extend(free)
            visits.append(point)
    return Trace(places, labels, neighbours, core, np.array(visits), joined)


def reach(places: np.ndarray, min_samples: int) -> Reach:
    """Each point's nearest point is itself, just as it counts itself as a neighbour."""
    distances, _ = KDTree(places).query(places, [min_samples])  # (n, 1)
    return Reach(distances[:, 0])


def score(truth: np.ndarray, labels: np.ndarray) -> tuple[float, float]:
    """The share of points that are with their true group, which noise never is, and the ARI."""
    kept = labels != NOISE
    # Counting from 1 changes no match, and keeps the table of counts from shrinking to one cell.
    matched = agreement(truth[kept], labels[kept] + 1).matched if kept.any() else 0
    return matched / len(truth), adjusted_rand_score(truth, labels)
