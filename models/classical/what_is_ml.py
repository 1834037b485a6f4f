"""A whole machine-learning project, small enough to read in one go."""

from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from models.problem import Problem


@dataclass(frozen=True)
class Project:
    train: np.ndarray  # row numbers
    valid: np.ndarray
    test: np.ndarray
    answers: np.ndarray  # (depths, rows): what the tree of depth 1, 2, 3… says of every row
    regions: np.ndarray  # (depths, places)
    accuracy: np.ndarray  # (depths, 2): training, validation
    feature: int  # the first question is "feature ≤ threshold?"; negative if nothing can be asked
    threshold: float
    best_depth: int
    test_accuracy: float
    prediction: int  # for the new example


def project(
    X: np.ndarray, y: np.ndarray, places: np.ndarray, new: np.ndarray, deepest: int = 8
) -> Project:
    # Prepare: 60% to learn from, 20% to compare models on, and 20% locked away for the end.
    if np.bincount(y).min() < 5:
        raise Problem("Splitting the data three ways takes at least 5 examples of every class.")
    rest, test = train_test_split(np.arange(len(y)), test_size=0.2, stratify=y, random_state=0)
    train, valid = train_test_split(rest, test_size=0.25, stratify=y[rest], random_state=0)

    trees, accuracy = [], []
    for depth in range(1, deepest + 1):
        # Choose a model, train it, and evaluate it.
        tree = DecisionTreeClassifier(max_depth=depth, random_state=0)
        trained = tree.fit(X[train], y[train])  # ✎ learn from the training rows only
        score = trained.score(X[valid], y[valid])  # ✎ its accuracy on the validation rows
        trees.append(trained)
        accuracy.append([trained.score(X[train], y[train]), score])

    # Tune: the best on the validation rows. A tie goes to the simplest.
    best = int(np.argmax(np.array(accuracy)[:, 1]))
    # Predict, after one look at the test rows.
    prediction = trees[best].predict([new])[0]  # ✎ ask the best tree about the new example
    return Project(
        train,
        valid,
        test,
        np.array([tree.predict(X) for tree in trees]),
        np.array([tree.predict(places) for tree in trees]),
        np.array(accuracy),
        int(trees[0].tree_.feature[0]),
        trees[0].tree_.threshold[0],
        best + 1,
        trees[best].score(X[test], y[test]),
        int(prediction),
    )
