"""The straight line with the least squared error (EX_01_1, EX_01_2)."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Line:
    b0: float  # the intercept
    b1: float  # the slope
    mse: float


@dataclass(frozen=True)
class LeastSquares(Line):
    x_mean: float
    y_mean: float
    Sxy: float
    Sxx: float
    r: float  # the correlation coefficient


@dataclass(frozen=True)
class NormalEquation:
    XtX: np.ndarray  # (2, 2)
    Xty: np.ndarray  # (2,)
    beta: np.ndarray  # (2,) intercept, slope


def score_line(x: np.ndarray, y: np.ndarray, b0: float, b1: float) -> Line:
    y_hat = b0 + b1 * x  # ✎ the line's predictions
    mse = np.mean((y - y_hat) ** 2)  # ✎ the mean of the squared residuals
    return Line(b0, b1, float(mse))


def least_squares(x: np.ndarray, y: np.ndarray) -> LeastSquares:
    dx, dy = x - x.mean(), y - y.mean()
    Sxy = np.sum(dx * dy)  # ✎ multiply the deviations, and add up
    Sxx = np.sum(dx**2)
    b1 = Sxy / Sxx  # ✎ the slope
    b0 = y.mean() - b1 * x.mean()  # ✎ the line goes through the two means
    r = Sxy / np.sqrt(Sxx) / np.sqrt(np.sum(dy**2))
    return LeastSquares(b0, b1, score_line(x, y, b0, b1).mse, x.mean(), y.mean(), Sxy, Sxx, r)


def with_ones(x: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones(len(x)), x])  # (n, 2): the 1s carry the intercept


def to_own_units(x: np.ndarray) -> np.ndarray:
    """(2, 2): `beta @` this turns a line on standardised x into the same line on x."""
    return np.array([[1, 0], [-x.mean() / x.std(), 1 / x.std()]])


def normal_equation(x: np.ndarray, y: np.ndarray) -> NormalEquation:
    X = with_ones(x)
    XtX = X.T @ X  # ✎ (2, n) @ (n, 2)
    Xty = X.T @ y  # ✎ (2, n) @ (n,)
    # The same as solving XtX @ beta = Xty, but in units that keep rounding errors small.
    Z = X @ to_own_units(x).T
    beta = np.linalg.solve(Z.T @ Z, Z.T @ y) @ to_own_units(x)
    return NormalEquation(XtX, Xty, beta)


def line_errors(x: np.ndarray, y: np.ndarray, beta: np.ndarray) -> np.ndarray:
    """The MSE of each line in `beta`, (lines, 2), without a pass over the data for each."""
    b0, b1 = beta.T
    best_slope = np.mean((x - x.mean()) * (y - y.mean())) / x.var()
    lowest = np.var(y - best_slope * x)
    return lowest + (b0 + b1 * x.mean() - y.mean()) ** 2 + x.var() * (b1 - best_slope) ** 2
