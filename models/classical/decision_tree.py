"""Decision trees: score every question by Gini impurity, ask the best, and repeat on each side."""

from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from models.problem import Problem


@dataclass(frozen=True)
class Candidates:
    """Every question "is this feature ≤ this threshold?" that would divide the rows."""

    feature: np.ndarray  # (questions,)
    threshold: np.ndarray  # (questions,)
    yes: np.ndarray  # (questions, classes): how many rows of each class answer yes
    no: np.ndarray
    weighted: np.ndarray  # (questions,) the Gini impurity that is left
    before: float


@dataclass(frozen=True)
class Tree:
    """One entry for each node. Node 0 is the root."""

    children: np.ndarray  # (nodes, 2): where yes and no lead, or −1 at a leaf
    feature: np.ndarray
    threshold: np.ndarray
    depth: np.ndarray
    impurity: np.ndarray  # Gini, or the mean squared error in regression
    counts: np.ndarray  # (nodes, classes) training rows; one column in regression
    answer: np.ndarray  # the commonest class, or the mean in regression


@dataclass(frozen=True)
class Trial:
    tree: Tree
    train: np.ndarray  # row numbers
    test: np.ndarray
    predicted: np.ndarray  # for every row
    train_score: float  # accuracy, or the mean squared error in regression
    test_score: float


@dataclass(frozen=True)
class ByDepth:
    """Accuracy at depth 1, 2, 3…"""

    train: np.ndarray
    validation: np.ndarray


def gini(counts: np.ndarray) -> np.ndarray:
    shares = counts / counts.sum(axis=-1, keepdims=True)
    return 1 - (shares**2).sum(axis=-1)  # ✎ one minus the sum of the squared shares


def weighted_gini(yes: np.ndarray, no: np.ndarray) -> np.ndarray:
    n_yes, n_no = yes.sum(axis=-1), no.sum(axis=-1)
    return (n_yes * gini(yes) + n_no * gini(no)) / (n_yes + n_no)  # ✎ each side, by its size


def candidates(X: np.ndarray, y: np.ndarray) -> Candidates:
    total, found = np.bincount(y), []
    for feature, column in enumerate(X.T):
        order = column.argsort()
        values = column[order]
        so_far = np.eye(len(total), dtype=int)[y[order]].cumsum(axis=0)  # (n, classes)
        gaps = np.flatnonzero(np.diff(values))  # a cut can only fall between different values
        found.append(
            (np.full(len(gaps), feature), (values[gaps] + values[gaps + 1]) / 2, so_far[gaps])
        )
    features, thresholds, yes = map(np.concatenate, zip(*found, strict=True))
    no = total - yes
    return Candidates(features, thresholds, yes, no, weighted_gini(yes, no), float(gini(total)))


def grow(X: np.ndarray, y: np.ndarray, max_depth: int, regression: bool = False) -> Tree:
    """scikit-learn's tree, as plain arrays. Its seed chooses between equally good questions."""
    if np.abs(X).max() > 1e30:
        raise Problem("These numbers are too large for a tree. Use bigger units.")
    kind = DecisionTreeRegressor if regression else DecisionTreeClassifier
    fitted = kind(max_depth=max_depth, random_state=0).fit(X, y)  # ✎ make a tree, and fit it
    nodes = fitted.tree_
    values, counts = nodes.value[:, 0], nodes.n_node_samples[:, None]
    if regression:
        answer = values[:, 0]
    else:
        answer = fitted.classes_[values.argmax(axis=1)]
        shares = values @ np.eye(y.max() + 1)[fitted.classes_]  # a column for absent classes too
        counts = (shares * counts).round().astype(int)
    children = np.column_stack([nodes.children_left, nodes.children_right])
    depth = nodes.compute_node_depths() - 1
    return Tree(children, nodes.feature, nodes.threshold, depth, nodes.impurity, counts, answer)


def routes(tree: Tree, X: np.ndarray) -> np.ndarray:
    """(depth + 1, n): the node that each row is at after 0, 1, 2… questions."""
    X = X.astype(np.float32)  # the precision that scikit-learn grew the tree with
    steps = [np.zeros(len(X), int)]
    for _ in range(tree.depth.max()):
        at = steps[-1]
        yes = X[np.arange(len(X)), tree.feature[at].clip(0)] <= tree.threshold[at]
        onward = np.where(yes, tree.children[at, 0], tree.children[at, 1])  # ✎ left or right
        steps.append(np.where(onward < 0, at, onward))  # a row that has reached a leaf stays
    return np.array(steps)


def trial(
    X: np.ndarray, y: np.ndarray, max_depth: int, test_size: float, seed: int, regression: bool
) -> Trial:
    train, test = train_test_split(np.arange(len(X)), test_size=test_size, random_state=seed)
    tree = grow(X[train], y[train], max_depth, regression)
    predicted = tree.answer[routes(tree, X)[-1]]
    scores = (predicted - y) ** 2 if regression else predicted == y
    return Trial(tree, train, test, predicted, scores[train].mean(), scores[test].mean())


def by_depth(X: np.ndarray, y: np.ndarray, deepest: int, test_size: float, seed: int) -> ByDepth:
    trials = [trial(X, y, depth, test_size, seed, False) for depth in range(1, deepest + 1)]
    return ByDepth(*np.array([(t.train_score, t.test_score) for t in trials]).T)


def cells(tree: Tree, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """(nodes, 2, features): the lowest and highest corner of the box that each node rules."""
    boxes = np.tile([low, high], (len(tree.depth), 1, 1))
    for node in np.flatnonzero(tree.children[:, 0] > 0):  # parents come before their children
        yes, no = tree.children[node]
        boxes[yes] = boxes[no] = boxes[node]
        boxes[yes, 1, tree.feature[node]] = boxes[no, 0, tree.feature[node]] = tree.threshold[node]
    return boxes


def most_useful(tree: Tree, features: int) -> np.ndarray:
    """The two features whose questions remove most impurity, in the table's order."""
    asking = tree.children[:, 0] > 0
    mess = tree.impurity * tree.counts.sum(axis=1)
    removed = mess[asking] - mess[tree.children[asking]].sum(axis=1)
    return np.sort(
        (-np.bincount(tree.feature[asking], removed, features)).argsort(kind="stable")[:2]
    )
