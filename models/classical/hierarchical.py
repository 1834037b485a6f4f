"""Hierarchical clustering: build a family tree of clusters, and cut it wherever you like."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

from models.classical.kmeans import check_k

LINKAGES = ("single", "complete", "average", "ward")


@dataclass(frozen=True)
class Tree:
    """Nodes 0 to m − 1 are the leaves, and merge i makes node m + i."""

    pairs: np.ndarray  # (m − 1, 2): the two nodes of each merge, lowest merge first
    heights: np.ndarray  # (m − 1,)
    leaf: np.ndarray  # (n,): the leaf that holds each point


@dataclass(frozen=True)
class Cut:
    labels: np.ndarray  # (n,)
    of_node: np.ndarray  # (2m − 1,): each node's cluster, or −1 above the cut
    sizes: np.ndarray  # (k,)


@dataclass(frozen=True)
class Quality:
    silhouette: float | None


def sum_of_squares(points: np.ndarray) -> float:
    return float(((points - points.mean(axis=0)) ** 2).sum())


def ward_increase(first: np.ndarray, second: np.ndarray) -> float:
    """How much the sum of squares grows if the two clusters merge."""
    weight = len(first) * len(second) / (len(first) + len(second))
    return float(weight * ((first.mean(axis=0) - second.mean(axis=0)) ** 2).sum())


def gap(first: np.ndarray, second: np.ndarray, linkage: str) -> float:
    """The distance between two clusters, each (points, features)."""
    if linkage == "ward":
        return (2 * ward_increase(first, second)) ** 0.5  # for two lone points, their distance
    distances = cdist(first, second)  # from every point of one to every point of the other
    if linkage == "single":
        return distances.min()  # ✎ the nearest pair
    if linkage == "complete":
        return distances.max()  # ✎ the farthest pair
    return distances.mean()  # ✎ the average over all pairs


def merge_one_by_one(X: np.ndarray, linkage: str) -> Tree:
    clusters = {node: X[[node]] for node in range(len(X))}
    gaps = {(a, b): gap(clusters[a], clusters[b], linkage) for a, b in combinations(clusters, 2)}
    pairs, heights = [], []
    for node in range(len(X), 2 * len(X) - 1):
        a, b = min(gaps, key=lambda pair: gaps[pair])  # ✎ the two closest clusters
        pairs.append((a, b))
        heights.append(gaps[a, b])
        merged = np.vstack([clusters.pop(a), clusters.pop(b)])
        gaps = {pair: size for pair, size in gaps.items() if a not in pair and b not in pair}
        gaps |= {(other, node): gap(points, merged, linkage) for other, points in clusters.items()}
        clusters[node] = merged
    return Tree(np.array(pairs), np.array(heights), np.arange(len(X)))


def agglomerate(X: np.ndarray, linkage: str) -> Tree:
    """The same merges as merging one by one, but quick enough for thousands of points."""
    merges = hierarchy.linkage(X, linkage)  # ✎ rows of: node, node, height, size
    return Tree(merges[:, :2].astype(int), merges[:, 2], np.arange(len(X)))


def divide(X: np.ndarray, k: int) -> Tree:
    """From the top down: K-means splits the loosest cluster in two, until there are k."""
    check_k(X, k)
    labels, splits = np.zeros(len(X), int), []
    for new in range(1, k):
        looseness = [sum_of_squares(X[labels == label]) for label in range(new)]
        loosest = int(np.argmax(looseness))  # ✎ the cluster with the largest sum of squares
        rows = np.flatnonzero(labels == loosest)
        halves = KMeans(2, n_init=3, random_state=0).fit_predict(X[rows])  # ✎ split it in two
        labels[rows[halves == 1]] = new
        splits.append((loosest, new, looseness[loosest]))

    # Read backwards, the splits are merges.
    node_of, pairs = list(range(k)), []
    for node, (old, new, _) in enumerate(reversed(splits), start=k):
        pairs.append((node_of[old], node_of[new]))
        node_of[old] = node
    return Tree(np.array(pairs), np.array([height for *_, height in reversed(splits)]), labels)


def node_sizes(pairs: np.ndarray, leaf: np.ndarray) -> list[int]:
    sizes = np.bincount(leaf).tolist()
    for a, b in pairs.tolist():
        sizes.append(sizes[a] + sizes[b])
    return sizes


def cut(pairs: np.ndarray, leaf: np.ndarray, k: int) -> Cut:
    """Undo the last k − 1 merges. The larger half keeps its number, and so its colour."""
    leaves, sizes = len(pairs) + 1, node_sizes(pairs, leaf)
    of_node = [0] * len(sizes)
    for depth, (a, b) in enumerate(pairs[::-1].tolist(), start=1):
        parent = len(sizes) - depth
        of_node[a] = of_node[b] = of_node[parent]
        if depth < k:
            of_node[a if sizes[a] < sizes[b] else b], of_node[parent] = depth, -1
    labels = np.array(of_node[:leaves])[leaf]
    return Cut(labels, np.array(of_node), np.bincount(labels))


def clusters_at(heights: np.ndarray, height: float) -> int:
    """Every merge above the line is undone, and each one undone adds a cluster."""
    return 1 + int((heights > height).sum())


def judge(X: np.ndarray, labels: np.ndarray) -> Quality:
    """The silhouette needs at least two clusters, and fewer clusters than points."""
    defined = 1 <= labels.max() < len(X) - 1
    return Quality(float(silhouette_score(X, labels)) if defined else None)
