"""One step of a recurrent cell in NumPy, with weights laid out as Keras stores them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import expit as sigmoid

Activation = Callable[[np.ndarray], np.ndarray]


def simple_step(
    x: np.ndarray,  # (..., inputs)
    h: np.ndarray,  # (..., units)
    kernel: np.ndarray,  # (inputs, units)
    recurrent_kernel: np.ndarray,  # (units, units)
    bias: np.ndarray,  # (units,)
    activation: Activation = np.tanh,
) -> np.ndarray:
    return activation(x @ kernel + h @ recurrent_kernel + bias)  # ✎ from the input and old state


@dataclass(frozen=True)
class LstmStep:
    """Every array has the shape (..., units)."""

    input: np.ndarray  # near 1 lets the candidate in
    forget: np.ndarray  # near 1 keeps the old memory, despite its name
    candidate: np.ndarray
    output: np.ndarray  # near 1 lets the memory out
    c: np.ndarray  # the new memory
    h: np.ndarray  # the new state


def lstm_step(
    x: np.ndarray,  # (..., inputs)
    h: np.ndarray,  # (..., units)
    c: np.ndarray,  # (..., units)
    kernel: np.ndarray,  # (inputs, 4 * units): input, forget, candidate and output, side by side
    recurrent_kernel: np.ndarray,  # (units, 4 * units)
    bias: np.ndarray,  # (4 * units,)
    activation: Activation = np.tanh,
) -> LstmStep:
    z = np.split(x @ kernel + h @ recurrent_kernel + bias, 4, axis=-1)
    write, forget, candidate, output = sigmoid(z[0]), sigmoid(z[1]), activation(z[2]), sigmoid(z[3])
    c = forget * c + write * candidate  # ✎ what is kept, plus what is let in
    return LstmStep(write, forget, candidate, output, c, output * activation(c))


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
    activation: Activation = np.tanh,
) -> GruStep:
    """Keras's default GRU, which applies the reset gate after the matrix product."""
    x_update, x_reset, x_candidate = np.split(x @ kernel + bias[0], 3, axis=-1)
    h_update, h_reset, h_candidate = np.split(h @ recurrent_kernel + bias[1], 3, axis=-1)
    update = sigmoid(x_update + h_update)
    reset = sigmoid(x_reset + h_reset)
    candidate = activation(x_candidate + reset * h_candidate)
    return GruStep(update, reset, candidate, update * h + (1 - update) * candidate)


def last_state(kind: str, sequence: np.ndarray, weights: list[np.ndarray]) -> np.ndarray:
    """What a Keras layer of this class gives: (batch, steps, inputs) → (batch, units)."""
    kernel, recurrent_kernel, bias = weights
    h = c = np.zeros((len(sequence), len(recurrent_kernel)), kernel.dtype)
    for x in sequence.swapaxes(0, 1):
        if kind == "LSTM":
            step = lstm_step(x, h, c, kernel, recurrent_kernel, bias)
            h, c = step.h, step.c
        elif kind == "GRU":
            h = gru_step(x, h, kernel, recurrent_kernel, bias).h
        else:
            h = simple_step(x, h, kernel, recurrent_kernel, bias)
    return h
