"""Polynomials that fit too little or too much, and the ways to tell and to cure it.

Errors are root mean squared errors (RMSE), which are in the target's own units.
"""

import warnings
from dataclasses import dataclass

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LassoLars, Ridge
from sklearn.model_selection import KFold

from models.problem import Problem

MAX_DEGREE = 9
FEWEST_ROWS = 9


@dataclass(frozen=True)
class Polynomial:
    middle: float  # of the training x, which is rescaled to −1…1 to keep its powers tame
    reach: float
    weights: np.ndarray  # (degree + 1,) starting with the constant


@dataclass(frozen=True)
class Sweep:
    """One fit for each value of a setting."""

    fits: list[Polynomial]
    training_error: np.ndarray
    test_error: np.ndarray


@dataclass(frozen=True)
class Resampling:
    samples: np.ndarray  # (resamples, size) row numbers
    bias_squared: np.ndarray  # (degrees,) from degree 0; it includes the data's own noise
    variance: np.ndarray  # (degrees,)


@dataclass(frozen=True)
class Validation:
    held_out: list[np.ndarray]  # row numbers, for each fold
    errors: np.ndarray  # (folds, degrees) from degree 0
    mean_error: np.ndarray  # (degrees,)
    degree: int  # the winner
    test_error: float


@dataclass(frozen=True)
class LearningCurve:
    sizes: np.ndarray
    training_error: np.ndarray  # (sizes,) the median over the shuffles
    validation_error: np.ndarray
    fits: list[Polynomial]  # (sizes,) on the first rows as they come


def split(rows: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Row numbers: two thirds to learn from, and a third for the test."""
    if rows < FEWEST_ROWS:
        raise Problem(
            "Some rows are set aside for testing, so at least {count} rows or points are needed.",
            count=FEWEST_ROWS,
        )
    order = np.random.default_rng(seed).permutation(rows)
    return order[rows // 3 :], order[: rows // 3]


def powers(x: np.ndarray, degree: int) -> np.ndarray:
    return np.vander(x, degree + 1, increasing=True)  # (n, degree + 1): 1, x, x², …


def fit(
    x: np.ndarray, y: np.ndarray, degree: int, penalty: str = "l2", strength: float = 0
) -> Polynomial:
    """The least MSE + strength × (Σw² or Σ|w|). The constant is not penalised."""
    low, high = float(x.min()), float(x.max())
    middle, reach = (low + high) / 2, (high - low) / 2 or 1
    X = powers((x - middle) / reach, degree)
    if strength == 0:
        return Polynomial(middle, reach, np.linalg.lstsq(X, y, rcond=None)[0])
    unit = y.std() or 1  # in standard units, a strength means the same for any target
    # scikit-learn's Ridge adds its penalty to n × MSE, and its Lasso to MSE / 2.
    regression = Ridge(len(y) * strength) if penalty == "l2" else LassoLars(strength / 2)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # high powers are nearly alike
        regression.fit(X[:, 1:], y / unit)
    return Polynomial(middle, reach, unit * np.append(regression.intercept_, regression.coef_))


def predict(polynomial: Polynomial, x: np.ndarray) -> np.ndarray:
    X = powers((x - polynomial.middle) / polynomial.reach, len(polynomial.weights) - 1)
    return X @ polynomial.weights  # ✎ each power times its weight, added up


def error(polynomial: Polynomial, x: np.ndarray, y: np.ndarray) -> float:
    squares = (y - predict(polynomial, x)) ** 2  # ✎ the squared residuals
    return float(np.sqrt(squares.mean()))


def scored(
    fits: list[Polynomial], x: np.ndarray, y: np.ndarray, train: np.ndarray, test: np.ndarray
) -> Sweep:
    errors = (np.array([error(each, x[rows], y[rows]) for each in fits]) for rows in (train, test))
    return Sweep(fits, *errors)


def sweep_degree(x: np.ndarray, y: np.ndarray, train: np.ndarray, test: np.ndarray) -> Sweep:
    fits = [fit(x[train], y[train], degree) for degree in range(MAX_DEGREE + 1)]
    return scored(fits, x, y, train, test)


def sweep_strength(
    x: np.ndarray,
    y: np.ndarray,
    train: np.ndarray,
    test: np.ndarray,
    degree: int,
    penalty: str,
    strengths: list[float],
) -> Sweep:
    fits = [fit(x[train], y[train], degree, penalty, strength) for strength in strengths]
    return scored(fits, x, y, train, test)


def resample(x: np.ndarray, y: np.ndarray, size: int, resamples: int, highest: int) -> Resampling:
    """The table plays the whole world, and each sample is what one collector brings home."""
    random = np.random.default_rng(0)
    # One row from each stretch of x, so that every sample covers the whole range.
    stretches = np.array_split(np.argsort(x, kind="stable"), size)
    samples = np.column_stack([random.choice(rows, resamples) for rows in stretches])
    bias_squared, variance = np.zeros((2, highest + 1))
    for degree in range(highest + 1):
        guesses = np.array([predict(fit(x[rows], y[rows], degree), x) for rows in samples])
        average = guesses.mean(axis=0)  # (n,) from (resamples, n)
        bias_squared[degree] = np.mean((average - y) ** 2)  # ✎ how far the average is from y
        variance[degree] = np.mean((guesses - average) ** 2)  # ✎ how far the fits are from it
    return Resampling(samples, bias_squared, variance)


def validate(
    x: np.ndarray, y: np.ndarray, train: np.ndarray, test: np.ndarray, folds: int, rotate: bool
) -> Validation:
    """Choose the degree without the test rows. Unless folds `rotate`, only the first is used."""
    rounds = [(train[rest], train[fold]) for rest, fold in KFold(folds).split(train)]
    rounds = rounds if rotate else rounds[:1]
    errors = np.array([sweep_degree(x, y, rest, fold).test_error for rest, fold in rounds])
    mean_error = errors.mean(axis=0)  # ✎ average over the folds
    # Among degrees that differ only by rounding, the simplest wins.
    degree = int(np.argmax(mean_error <= mean_error.min() + 1e-9 * y.std()))
    final = error(fit(x[train], y[train], degree), x[test], y[test])
    return Validation([fold for _, fold in rounds], errors, mean_error, degree, final)


def learning_curve(x: np.ndarray, y: np.ndarray, degree: int, shuffles: int = 15) -> LearningCurve:
    splits = [split(len(y), seed) for seed in range(shuffles)]
    sizes = np.unique(np.geomspace(3, len(splits[0][0]), 14).round().astype(int))
    training, validation, fits = [], [], []
    for size in sizes:
        sweeps = [
            scored([fit(x[pool[:size]], y[pool[:size]], degree)], x, y, pool[:size], held_out)
            for pool, held_out in splits
        ]
        # The median, because one wild fit would swamp a mean.
        training.append(np.median([sweep.training_error for sweep in sweeps]))
        validation.append(np.median([sweep.test_error for sweep in sweeps]))
        fits += sweeps[0].fits
    return LearningCurve(sizes, np.array(training), np.array(validation), fits)
