"""One step of a recurrent cell in NumPy, with weights laid out as Keras stores them."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit as sigmoid


@dataclass(frozen=True)
class GruStep:
    """Every array has the shape (..., units)."""

    update: np.ndarray  # near 1 keeps the old state; near 0 takes the candidate
    reset: np.ndarray  # near 0 makes the candidate ignore the old state
    candidate: np.ndarray
    h: np.ndarray  # the new state


def gru_step(
    x: np.ndarray,  # (..., inputs)
    h: np.ndarray,  # (..., units)
    kernel: np.ndarray,  # (inputs, 3 * units): update, reset and candidate, side by side
    recurrent_kernel: np.ndarray,  # (units, 3 * units)
    bias: np.ndarray,  # (2, 3 * units): a row for the input and a row for the state
) -> GruStep:
    """Keras's default GRU, which applies the reset gate after the matrix product."""
    x_update, x_reset, x_candidate = np.split(x @ kernel + bias[0], 3, axis=-1)
    h_update, h_reset, h_candidate = np.split(h @ recurrent_kernel + bias[1], 3, axis=-1)
    update = sigmoid(x_update + h_update)
    reset = sigmoid(x_reset + h_reset)
    candidate = np.tanh(x_candidate + reset * h_candidate)
    return GruStep(update, reset, candidate, update * h + (1 - update) * candidate)
