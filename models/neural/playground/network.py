"""The forward and backward pass of a dense network.

On arrays this small, calling NumPy costs more than the arithmetic. So every array is made once and
filled through `out=`, all weights share one flat array, and a bias is the weight of an extra input
that is always 1. Each column of an array is one point, and each row one neuron.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.special import expit

ZERO, ONE = np.array(0.0), np.array(1.0)  # NumPy would convert a plain number on every call


def tanh_slope(a: np.ndarray, out: np.ndarray) -> None:
    np.subtract(ONE, a * a, out=out)


def sigmoid_slope(a: np.ndarray, out: np.ndarray) -> None:
    np.subtract(a, a * a, out=out)


def linear_slope(a: np.ndarray, out: np.ndarray) -> None:
    out.fill(1)


def softmax(z: np.ndarray, out: np.ndarray) -> None:
    powers = np.exp(z - z.max(axis=0))  # the shift cancels out, and prevents overflow
    np.divide(powers, powers.sum(axis=0), out=out)


# Each function f(z), and its slope worked out from its output a = f(z).
ACTIVATIONS: dict[str, tuple[Callable[..., Any], Callable[..., Any]]] = {
    "tanh": (np.tanh, tanh_slope),
    "relu": (partial(np.maximum, ZERO), np.sign),
    "sigmoid": (expit, sigmoid_slope),
    "linear": (np.positive, linear_slope),
}
# For two classes, for more classes, and for regression.
ENDINGS: dict[str, Callable[..., Any]] = {
    "sigmoid": expit,
    "softmax": softmax,
    "linear": np.positive,
}


def matrices(flat: np.ndarray, sizes: Sequence[int]) -> list[np.ndarray]:
    """Each layer's part of `flat`, not a copy: (neurons, inputs + 1), with the biases last."""
    ends = np.cumsum([(inputs + 1) * neurons for inputs, neurons in pairwise(sizes)])
    parts = np.split(flat, ends[:-1])
    return [part.reshape(neurons, -1) for part, neurons in zip(parts, sizes[1:], strict=True)]


def weights_only(flat: np.ndarray, sizes: Sequence[int]) -> np.ndarray:
    return np.concatenate([matrix[:, :-1].ravel() for matrix in matrices(flat, sizes)])


def first_parameters(sizes: Sequence[int], rng: np.random.Generator) -> np.ndarray:
    """Random weights, so that neurons learn different things, in Keras's range (Glorot's)."""
    layers = []
    for inputs, neurons in pairwise(sizes):
        weights = rng.uniform(-1, 1, (neurons, inputs)) * np.sqrt(6 / (inputs + neurons))
        layers.append(np.column_stack([weights, np.zeros(neurons)]).ravel())
    return np.concatenate(layers)


@dataclass(slots=True)
class Layer:
    activate: Callable[..., Any]
    weights: np.ndarray  # (neurons, inputs + 1)
    gradient: np.ndarray  # likewise
    inputs: np.ndarray  # (inputs + 1, points): what the layer before passed on, then a row of 1s
    input_error: np.ndarray  # likewise: the `error` of the layer before, then a spare row
    output: np.ndarray  # (neurons, points), like all that follow
    keep: np.ndarray  # dropout's factor: 0 for a dropped neuron
    passed: np.ndarray  # the output after dropout
    slope: np.ndarray
    error: np.ndarray  # how the loss changes with each neuron's weighted sum


class Network:
    """Works on `points` points at a time. `sizes` counts the inputs, then each layer's neurons."""

    def __init__(
        self,
        parameters: np.ndarray,
        sizes: Sequence[int],
        activation: str,
        ending: str,
        points: int,
        dropout: bool = False,
    ) -> None:
        activate, self.find_slopes = ACTIVATIONS[activation]
        self.gradient, self.dropout = np.zeros_like(parameters), dropout
        # The layers lie in shared blocks, so that one call can serve them all.
        outputs, keep, passed, slopes, errors = np.ones((5, len(sizes), max(sizes) + 1, points))
        passed = passed if dropout else outputs
        weights, gradients = matrices(parameters, sizes), matrices(self.gradient, sizes)
        self.layers = [
            Layer(
                activate,
                weights[i],
                gradients[i],
                *(block[i, : inputs + 1] for block in (passed, errors)),
                *(block[i + 1, :neurons] for block in (outputs, keep, passed, slopes, errors)),
            )
            for i, (inputs, neurons) in enumerate(pairwise(sizes))
        ]
        *self.hidden, self.last = self.layers
        self.last.activate = ENDINGS[ending]
        self.inputs = passed[0, : sizes[0]]
        self.outputs, self.keep, self.slopes = outputs[1:-1], keep[1:-1], slopes[1:-1]  # hidden

    def forward(self, inputs: np.ndarray) -> np.ndarray:
        """(inputs, points) → (outputs, points). The next call overwrites the answer."""
        self.inputs[...] = inputs
        for layer in self.layers:
            z = layer.weights.dot(layer.inputs, out=layer.output)  # ✎ weights times inputs
            layer.activate(z, out=z)
            if self.dropout:
                np.multiply(layer.output, layer.keep, out=layer.passed)
        return self.last.output

    def backward(self, targets: np.ndarray) -> np.ndarray:
        """The gradient of the loss, summed over the points that last went forward."""
        self.find_slopes(self.outputs, out=self.slopes)
        if self.dropout:
            self.slopes *= self.keep
        # Each ending has a loss that suits it, and for all three the error is the same difference.
        layer = self.last
        error = np.subtract(layer.output, targets, out=layer.error)  # ✎ prediction minus target
        for before in reversed(self.hidden):
            error.dot(layer.inputs.T, out=layer.gradient)
            layer.weights.T.dot(error, out=layer.input_error)  # the blame goes back along the links
            layer, error = before, before.error
            error *= layer.slope  # ✎ the chain rule, through the activation
        error.dot(layer.inputs.T, out=layer.gradient)
        return self.gradient
