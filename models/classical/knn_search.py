"""Finding the nearest point without measuring to all of them: k-d trees and ball trees."""

from dataclasses import dataclass

import numpy as np
from sklearn.neighbors import BallTree, KDTree

LEAF_SIZE = 10


@dataclass(frozen=True)
class Search:
    leaves: list[np.ndarray]  # the row numbers in each leaf
    opened: list[np.ndarray]  # the leaves that had to be measured, in order
    best: list[int]  # the nearest row so far, after each of those


@dataclass(frozen=True)
class Costs:
    """Distances measured in an average search, for each number of dimensions."""

    kd: np.ndarray
    ball: np.ndarray


def halves(X: np.ndarray, rows: np.ndarray) -> list[np.ndarray]:
    """Both trees are built this way: cut at the median of the most spread-out feature."""
    widest = np.ptp(X[rows], axis=0).argmax()
    return np.array_split(rows[X[rows, widest].argsort(kind="stable")], 2)


def leaves_under(X: np.ndarray, rows: np.ndarray) -> list[np.ndarray]:
    if len(rows) <= LEAF_SIZE:
        return [rows]
    return [leaf for half in halves(X, rows) for leaf in leaves_under(X, half)]


def ball_around(group: np.ndarray) -> tuple[np.ndarray, float]:
    centre = group.mean(axis=0)
    return centre, np.linalg.norm(group - centre, axis=1).max()


def gap(point: np.ndarray, group: np.ndarray, tree: str) -> float:
    """How far to the box or the ball around a group. Nothing inside can be nearer than this."""
    if tree == "kd":
        return float(np.linalg.norm(point - point.clip(group.min(axis=0), group.max(axis=0))))
    centre, radius = ball_around(group)
    return float(np.linalg.norm(point - centre) - radius)  # ✎ to the centre, less the radius


def search(X: np.ndarray, point: np.ndarray, tree: str) -> Search:
    """`tree` is "kd", "ball" or "brute" for none. A library would keep the halves for next time."""
    waiting, opened, best = [np.arange(len(X))], [], []
    record, holder = np.inf, 0
    while waiting:
        rows = waiting.pop()
        hopeless = gap(point, X[rows], tree) > record  # ✎ can this whole group be skipped?
        if hopeless:
            continue
        if tree != "brute" and len(rows) > LEAF_SIZE:  # the nearer half goes on top
            waiting += sorted(halves(X, rows), key=lambda half: -gap(point, X[half], tree))
            continue
        distances = np.linalg.norm(X[rows] - point, axis=1)
        if distances.min() < record:
            record, holder = distances.min(), int(rows[distances.argmin()])
        opened.append(rows)
        best.append(holder)
    return Search(leaves_under(X, np.arange(len(X))), opened, best)


def costs(n: int, dimensions: list[int], flat: bool, searches: int = 20) -> Costs:
    """Random points fill a cube or, if `flat`, lie on a tilted 2-D sheet inside the space."""
    rng, counts = np.random.default_rng(0), []
    for d in dimensions:
        points = rng.random((n + searches, 2 if flat else d))
        if flat:
            points = points @ np.linalg.qr(rng.normal(size=(d, 2)))[0].T
        for kind in (KDTree, BallTree):
            tree = kind(points[:n], leaf_size=LEAF_SIZE)
            tree.reset_n_calls()
            tree.query(points[n:], k=1)
            counts.append(tree.get_n_calls() / searches)
    return Costs(np.array(counts[::2]), np.array(counts[1::2]))
