"""Linear regression with many features, scored on rows that it never saw (EX_01_5, EX_01_6)."""

from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score
from sklearn.model_selection import train_test_split
from sklearn.utils import shuffle

from models.classical.gradient_descent import descend_in_batches, standardised
from models.classical.linear_regression import to_own_units
from models.problem import Problem

FEWEST_ROWS = 10


@dataclass(frozen=True)
class Fit:
    intercept: float
    weights: np.ndarray  # (features,) in the data's own units
    effects: np.ndarray  # (features,) the change in the prediction for one standard deviation
    truth: np.ndarray  # (held-out rows,)
    predicted: np.ndarray  # (held-out rows,)
    mse: float  # on the held-out rows, as is r2
    r2: float


@dataclass(frozen=True)
class Trial:
    validation_mse: float
    test: Fit


@dataclass(frozen=True)
class Correlations:
    r: np.ndarray  # (features + 1, features + 1) with the target last


@dataclass(frozen=True)
class Elimination:
    weights: np.ndarray  # (rounds, features), 0 for a feature that has gone
    dropped: list[int]  # in order
    fit: Fit  # on the features that are left


@dataclass(frozen=True)
class Stochastic:
    beta: np.ndarray  # (steps + 1, 2) intercept and slope, in the data's own units
    mse: np.ndarray  # (steps + 1,) on the training rows
    r2: float  # of the last line, on the test rows
    diverged: bool
    exact: Fit


def split(rows: int, like_slides: bool, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Row numbers for training and testing. The notes test on a fifth; the slides, on 30 rows."""
    if rows < FEWEST_ROWS:
        raise Problem(
            "Some rows are set aside for testing, so at least {count} rows or points are needed.",
            count=FEWEST_ROWS,
        )
    if like_slides:
        order = shuffle(np.arange(rows), random_state=seed)
        return order[:-30], order[-30:]
    train, test = train_test_split(np.arange(rows), test_size=0.2, random_state=seed)
    return train, test


def spread(X: np.ndarray) -> np.ndarray:
    """Each column's standard deviation, or 1 if it is constant."""
    return np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)


def fit_and_score(X: np.ndarray, y: np.ndarray, train: np.ndarray, held_out: np.ndarray) -> Fit:
    X_train, truth = X[train], y[held_out]
    scale = spread(X_train)  # so that a column of tiny numbers is not lost in rounding
    regression = LinearRegression().fit(X_train / scale, y[train])
    intercept, weights = float(regression.intercept_), regression.coef_ / scale
    predicted = intercept + X[held_out] @ weights  # ✎ the intercept, plus features times weights
    mse = np.mean((truth - predicted) ** 2)  # ✎ the mean squared error
    r2 = r2_score(truth, predicted)
    return Fit(intercept, weights, regression.coef_, truth, predicted, float(mse), r2)


def regress(X: np.ndarray, y: np.ndarray, like_slides: bool, seed: int) -> Fit:
    return fit_and_score(X, y, *split(len(y), like_slides, seed))


def try_features(
    X: np.ndarray, y: np.ndarray, columns: list[int], like_slides: bool, seed: int
) -> Trial:
    """The validation rows come out of the training rows, so the test rows stay unseen."""
    if not columns:
        raise Problem("Put at least one feature in the model.")
    chosen = X[:, columns]  # ✎ every row, but only these columns
    train, test = split(len(y), like_slides, seed)
    validation, rest = np.split(train, [len(train) // 4])
    return Trial(
        fit_and_score(chosen, y, rest, validation).mse, fit_and_score(chosen, y, train, test)
    )


def luck(first: Fit, second: Fit) -> float:
    """How far apart two test MSEs can be by the choice of test rows: two standard errors."""
    gaps = (first.truth - first.predicted) ** 2 - (second.truth - second.predicted) ** 2
    return float(2 * gaps.std(ddof=1) / np.sqrt(len(gaps)))


def correlations(X: np.ndarray, y: np.ndarray) -> Correlations:
    table = np.column_stack([X, y])
    z = (table - table.mean(axis=0)) / table.std(axis=0)  # ✎ standardise every column
    return Correlations(z.T @ z / len(z))  # r is the mean product of two standardised columns


def eliminate(
    X: np.ndarray, y: np.ndarray, keep: int, scale_all: bool, like_slides: bool, seed: int
) -> Elimination:
    """Recursive feature elimination: fit, drop the feature with the smallest weight, repeat."""
    train, test = split(len(y), like_slides, seed)
    yes_or_no = ((X == 0) | (X == 1)).all(axis=0)
    scaled = X[train] / np.where(yes_or_no & (not scale_all), 1, spread(X[train]))
    left, dropped = list(range(X.shape[1])), []
    weights = np.zeros((len(left) - keep + 1, len(left)))
    for now in weights:
        now[left] = LinearRegression().fit(scaled[:, left], y[train]).coef_
        if len(left) > keep:
            weakest = np.abs(now[left]).argmin()  # ✎ where is the weight nearest to 0?
            dropped.append(left.pop(weakest))
    return Elimination(weights, dropped, fit_and_score(X[:, left], y, train, test))


def stochastic_line(
    x: np.ndarray, y: np.ndarray, learning_rate: float, epochs: int, like_slides: bool, seed: int
) -> Stochastic:
    train, test = split(len(y), like_slides, seed)
    if np.ptp(x[train]) == 0:
        raise Problem("This feature has the same value in every training row.")
    z = standardised(x[train])
    descent = descend_in_batches(z, y[train], np.zeros(2), learning_rate, 1, epochs)
    beta = descent.beta @ to_own_units(x[train])
    r2 = r2_score(y[test], beta[-1, 0] + beta[-1, 1] * x[test])
    exact = fit_and_score(x[:, None], y, train, test)
    return Stochastic(beta, descent.mse, r2, descent.diverged, exact)
