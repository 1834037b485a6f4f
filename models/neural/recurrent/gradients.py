"""Why a gradient fades or explodes on its way back through time, and what clipping does."""

from dataclasses import dataclass

import numpy as np

from models.neural.recurrent.by_hand import hidden_states

POWER, RATE, UPDATES = 20, 0.002, 30
LOST = 3  # a weight this far out never comes back


@dataclass(frozen=True)
class Fading:
    """log₁₀ of what a gradient is multiplied by, after going back 0, 1, 2… steps."""

    linear: np.ndarray
    tanh: np.ndarray
    lstm: np.ndarray  # along the memory alone


def random_inputs(steps: int) -> list[float]:
    return np.random.default_rng(0).normal(0, 0.3, steps).tolist()


def fading(u: float, forget: float, steps: int) -> Fading:
    h = hidden_states(random_inputs(steps), w=1.0, u=u, b=0.0, activation="tanh").h
    slopes = 1 - h[:0:-1] ** 2  # ✎ the slope of tanh at each state, the latest first
    factors = [np.full(steps, u), u * slopes, np.full(steps, forget)]
    # Adding logarithms multiplies the factors, without running out of digits.
    return Fading(*(np.r_[0, np.log10(each).cumsum()] for each in factors))


def cliff_loss(u: np.ndarray) -> np.ndarray:
    """A state of 1 is multiplied by u at each of POWER steps, and should still be 1 at the end."""
    return (u**POWER - 1) ** 2 / 2


@dataclass(frozen=True)
class Descent:
    u: np.ndarray  # (updates + 1,). It ends early if the weight is lost.
    gradient: np.ndarray  # (updates,), before clipping
    loss: np.ndarray  # (updates + 1,)


def descend(start: float, limit: float | None) -> Descent:
    path, gradients = [start], list[float]()
    while len(gradients) < UPDATES and abs(u := path[-1]) < LOST:
        gradient = (u**POWER - 1) * POWER * u ** (POWER - 1)
        gradients.append(gradient)
        if limit:
            gradient = min(max(gradient, -limit), limit)  # ✎ keep it between −limit and limit
        path.append(u - RATE * gradient)  # ✎ a step against the gradient
    return Descent(np.array(path), np.array(gradients), cliff_loss(np.clip(path, -LOST, LOST)))
