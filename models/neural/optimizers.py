"""Five ways to turn a gradient into a step, and four surfaces to race them on.

Every rule treats each weight on its own. It is given the weight's gradient g, its two memories
m and s, and the step number t. It returns the move and the new memories.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import sqrt
from typing import Any

import numpy as np

from models.classical.gradient_descent import RUNAWAY
from models.classical.linear_regression import line_errors

EPSILON = 1e-7  # so that a gradient of 0 is never divided by 0; placed as Keras places it
BETA_2 = 0.999  # the share of s that Adam keeps
FINISH = 0.05  # a loss below this has reached the bottom, which is at 0 on every surface


@dataclass(frozen=True)
class Tuning:
    rate: float
    beta: float = 0.9  # the share of m that momentum and Adam keep
    rho: float = 0.9  # the share of s that RMSProp keeps


@dataclass(frozen=True)
class Run:
    rate: float
    path: np.ndarray  # (steps + 1, 2) starting with the start
    loss: np.ndarray  # (steps + 1,)
    g: np.ndarray  # (steps, 2) the gradient that each step was given
    m: np.ndarray  # (steps + 1, 2) the memories, starting at 0
    s: np.ndarray  # (steps + 1, 2)
    ending: str  # finished, diverged, stuck or moving
    finished_at: int  # from this step on, the loss stayed below FINISH


@dataclass(frozen=True)
class Fit:
    updates: np.ndarray  # (moments,) how many steps had been taken
    beta: np.ndarray  # (moments, 2) intercept, slope
    mse: np.ndarray  # (moments,)
    own_rates: np.ndarray  # (2,) what the intercept's and the slope's rates have become


def sgd(g: float, m: float, s: float, t: int, tuning: Tuning) -> tuple[float, float, float]:
    move = -tuning.rate * g  # ✎ step against the gradient
    return move, m, s


def momentum(g: float, m: float, s: float, t: int, tuning: Tuning) -> tuple[float, float, float]:
    m = tuning.beta * m - tuning.rate * g  # ✎ most of the last move, plus a push downhill
    return m, m, s


def adagrad(g: float, m: float, s: float, t: int, tuning: Tuning) -> tuple[float, float, float]:
    s = s + g * g  # ✎ add up every squared gradient so far
    return -tuning.rate * g / sqrt(s + EPSILON), m, s


def rmsprop(g: float, m: float, s: float, t: int, tuning: Tuning) -> tuple[float, float, float]:
    s = tuning.rho * s + (1 - tuning.rho) * g * g  # ✎ an average of g² that forgets
    return -tuning.rate * g / sqrt(s + EPSILON), m, s


def adam(g: float, m: float, s: float, t: int, tuning: Tuning) -> tuple[float, float, float]:
    m = tuning.beta * m + (1 - tuning.beta) * g  # ✎ an average of g that forgets
    s = BETA_2 * s + (1 - BETA_2) * g * g
    # Both averages start at 0, so at first they are too small by a known share.
    direction = m / (1 - tuning.beta**t)
    size = (sqrt(s) + EPSILON) / sqrt(1 - BETA_2**t)
    return -tuning.rate * direction / size, m, s


RULES = {"sgd": sgd, "momentum": momentum, "adagrad": adagrad, "rmsprop": rmsprop, "adam": adam}


def terrain(surface: str, w1: Any, w2: Any) -> tuple[Any, Any, Any]:
    """The loss, and its slopes along w1 and w2, at one place or at arrays of places."""
    if surface == "bowl":
        return (w1**2 + w2**2) / 2, w1, w2
    if surface == "ravine":
        return 0.05 * w1**2 + 9 * w2**2, 0.1 * w1, 18 * w2
    if surface == "saddle":
        return w1**2 / 8 + (w2**2 - 4) ** 2 / 32, w1 / 4, w2 * (w2**2 - 4) / 8
    # Local minima: a bowl with ripples in it.
    loss = 0.2 * (w1**2 + w2**2) + 0.5 * (2 - np.cos(3 * w1) - np.cos(3 * w2))
    return loss, 0.4 * w1 + 1.5 * np.sin(3 * w1), 0.4 * w2 + 1.5 * np.sin(3 * w2)


def descend(
    optimizer: str,
    surface: str,
    start: np.ndarray,
    rate: float,
    steps: int,
    beta: float = 0.9,
    rho: float = 0.9,
    noise: float = 0.0,
) -> Run:
    """`noise` imitates mini-batches. Every optimiser meets the same random errors."""
    rule, tuning = RULES[optimizer], Tuning(rate, beta, rho)
    errors = (noise * np.random.default_rng(0).normal(size=(steps, 2))).tolist()
    w1, w2 = start.tolist()
    m1 = m2 = s1 = s2 = 0.0
    loss, g1, g2 = terrain(surface, w1, w2)
    rows = [(w1, w2, m1, m2, s1, s2, 0.0, 0.0, loss)]
    for t, (error1, error2) in enumerate(errors, start=1):
        felt = g1 + error1, g2 + error2
        move1, m1, s1 = rule(felt[0], m1, s1, t, tuning)
        move2, m2, s2 = rule(felt[1], m2, s2, t, tuning)
        w1, w2 = w1 + move1, w2 + move2
        loss, g1, g2 = terrain(surface, w1, w2)
        rows.append((w1, w2, m1, m2, s1, s2, *felt, loss))
        if loss > RUNAWAY:
            break
    path, m, s, g, last = np.split(np.array(rows), [2, 4, 6, 8], axis=1)
    losses = last.ravel()
    finished_at = int(np.flatnonzero(losses >= FINISH).max(initial=-1)) + 1
    ending = how_it_ended(surface, path, losses)
    return Run(rate, path, losses, g[1:], m, s, ending, finished_at)


def how_it_ended(surface: str, path: np.ndarray, losses: np.ndarray) -> str:
    if losses[-1] > RUNAWAY:
        return "diverged"
    if losses[-5:].max() < FINISH:  # and not merely passing through at the very end
        return "finished"
    # Judge the middle of its last places, since it may be trembling around one spot.
    height, *slopes = terrain(surface, *path[-10:].mean(axis=0))
    near_one_spot = np.ptp(path[-10:], axis=0).max() < 0.5
    return "stuck" if near_one_spot and height > 0.4 and np.hypot(*slopes) < 0.15 else "moving"


def descend_at_best_rate(rates: Sequence[float], **settings: Any) -> Run:
    """The rate that finishes first or, if none finishes, the one that ends lowest."""
    runs = [descend(rate=rate, **settings) for rate in rates]
    finishers = [run for run in runs if run.ending == "finished"]
    if finishers:
        return min(finishers, key=lambda run: run.finished_at)
    return min(runs, key=lambda run: run.loss[-1])


def adagrad_line(x: np.ndarray, y: np.ndarray, start: np.ndarray, rate: float, steps: int) -> Fit:
    """Lecture 4: fit y = b + w·x by AdaGrad, on the sum of the squared errors."""
    # The gradient needs the data only through these sums, so work them out once.
    n, sum_x, sum_y, sum_xx, sum_xy = (float(np.sum(v)) for v in (x**0, x, y, x * x, x * y))
    moments = np.unique([0, *np.geomspace(1, steps, 100).round().astype(int)])
    (b, w), s_b, s_w, tuning = start.tolist(), 0.0, 0.0, Tuning(rate)
    path = [(b, w)]
    for done, until in pairwise(moments):
        for t in range(done + 1, until + 1):
            move_b, _, s_b = adagrad(2.0 * (b * n + w * sum_x - sum_y), 0.0, s_b, t, tuning)
            move_w, _, s_w = adagrad(2.0 * (b * sum_x + w * sum_xx - sum_xy), 0.0, s_w, t, tuning)
            b, w = b + move_b, w + move_w
        path.append((b, w))
    beta = np.array(path)
    return Fit(moments, beta, line_errors(x, y, beta), rate / np.sqrt(np.add([s_b, s_w], EPSILON)))
