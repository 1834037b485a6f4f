"""Walk downhill in small steps: on a curve, and on the error of a line (EX_01_3, EX_01_4)."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

import numpy as np

from models.classical.linear_regression import line_errors, with_ones

Numbers = TypeVar("Numbers", float, np.ndarray)

RUNAWAY = 1e6  # an error that has grown this many times over is not coming back


@dataclass(frozen=True)
class Walk:
    x: np.ndarray  # (steps + 1,) starting with the start
    diverged: bool


@dataclass(frozen=True)
class Descent:
    updates: np.ndarray  # (moments,) how many steps had been taken
    beta: np.ndarray  # (moments, 2) intercept, slope
    mse: np.ndarray  # (moments,)
    diverged: bool


@dataclass(frozen=True)
class Step:
    X: np.ndarray  # (n, 2)
    gradient: np.ndarray  # (2,)
    beta: np.ndarray  # (2,) after the step


def f(x: Numbers) -> Numbers:
    return x**4 - 70 * x**2 - 80 * x + 90


def f_prime(x: Numbers) -> Numbers:
    return 4 * x**3 - 140 * x - 80  # ✎ the slope of f


def level_places() -> np.ndarray:
    """Where the slope is 0: the shallow valley, the hilltop and the deep valley."""
    return np.sort(np.roots([4, 0, -140, -80]).real)


def descend_curve(start: float, learning_rate: float, steps: int) -> Walk:
    x, path = start, [start]
    for _ in range(steps):
        x = x - learning_rate * f_prime(x)  # ✎ step against the slope
        path.append(x)
        if f(x) > RUNAWAY:
            return Walk(np.array(path), diverged=True)
    return Walk(np.array(path), diverged=False)


def until_runaway(x: np.ndarray, y: np.ndarray, updates: np.ndarray, beta: np.ndarray) -> Descent:
    """Score the path, and cut it where it has clearly flown off."""
    with np.errstate(over="ignore", invalid="ignore"):
        mse = line_errors(x, y, beta)
    lost = mse > RUNAWAY * (mse[0] + y.var())
    end = lost.argmax() + 1 if lost.any() else len(mse)
    return Descent(updates[:end], beta[:end], mse[:end], bool(lost.any()))


def descend_line(
    x: np.ndarray, y: np.ndarray, start: np.ndarray, learning_rate: float, steps: int
) -> Descent:
    """Every step is taken. The early ones, which move most, are recorded most often."""
    # The gradient needs the data only through four means, so work them out once, not every step.
    mean_x, mean_y, mean_xx, mean_xy = (float(np.mean(v)) for v in (x, y, x * x, x * y))
    moments = np.unique([0, *np.geomspace(1, steps, 100).round().astype(int)])
    b0, b1 = start.tolist()
    path = [(b0, b1)]
    for done, until in pairwise(moments):
        for _ in range(until - done):
            gradient_0 = 2.0 * (b0 + b1 * mean_x - mean_y)  # 2 × the mean of (ŷ − y)
            gradient_1 = 2.0 * (b0 * mean_x + b1 * mean_xx - mean_xy)  # 2 × the mean of (ŷ − y)x
            b0 = b0 - learning_rate * gradient_0  # ✎ step against the gradient
            b1 = b1 - learning_rate * gradient_1  # ✎ and the same for the slope
        path.append((b0, b1))
    return until_runaway(x, y, moments, np.array(path))


def gradient(X: np.ndarray, y: np.ndarray, beta: np.ndarray) -> np.ndarray:
    y_hat = X @ beta  # ✎ (n, 2) @ (2,): every prediction at once
    return 2 / len(y) * (X.T @ (y_hat - y))  # ✎ (2, n) @ (n,), times 2/n


def vector_step(x: np.ndarray, y: np.ndarray, beta: np.ndarray, learning_rate: float) -> Step:
    X = with_ones(x)
    uphill = gradient(X, y, beta)
    return Step(X, uphill, beta - learning_rate * uphill)


def descend_in_batches(
    x: np.ndarray,
    y: np.ndarray,
    start: np.ndarray,
    learning_rate: float,
    batch_size: int,
    epochs: int,
) -> Descent:
    """A batch of 1 is stochastic descent; a batch of all the rows is plain descent."""
    X, random, path = with_ones(x), np.random.default_rng(0), [start]
    with np.errstate(over="ignore", invalid="ignore"):  # until_runaway cuts those steps off
        for _ in range(epochs):
            order = random.permutation(len(y))
            X_mixed, y_mixed = X[order], y[order]
            for first in range(0, len(y), batch_size):
                batch = slice(first, first + batch_size)
                uphill = gradient(X_mixed[batch], y_mixed[batch], path[-1])
                path.append(path[-1] - learning_rate * uphill)
    return until_runaway(x, y, np.arange(len(path)), np.array(path))


def largest_safe_rate(x: np.ndarray) -> float:
    """Above this, a step across the bowl's steepest direction lands higher than it began."""
    X = with_ones(x)
    return float(1 / np.linalg.eigvalsh(X.T @ X / len(x))[-1])


def standardised(x: np.ndarray) -> np.ndarray:
    return (x - x.mean()) / x.std()
