"""How much of the gradient reaches each layer of a deep network that has not yet trained."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.special import expit, softmax

ACTIVATIONS = {  # each function, and its slope in terms of its own output
    "sigmoid": (expit, lambda a: a * (1 - a)),
    "tanh": (np.tanh, lambda a: 1 - a**2),
    "relu": (lambda z: np.maximum(z, 0), lambda a: a > 0),
}


@dataclass(frozen=True)
class Gradients:
    sizes: np.ndarray  # (depth + 1,) the mean |∂loss/∂w| of each layer, from the input on


def first_weights(widths: list[int], spread: float) -> list[np.ndarray]:
    """With a `spread` of 1, as large as Keras makes them."""
    rng = np.random.default_rng(0)
    shapes = pairwise(widths)
    return [spread * (6 / sum(shape)) ** 0.5 * rng.uniform(-1, 1, shape) for shape in shapes]


def gradient_sizes(
    pictures: np.ndarray, labels: np.ndarray, depth: int, activation: str, spread: float
) -> Gradients:
    bend, slope = ACTIVATIONS[activation]
    weights = first_weights([784, *[64] * depth, 10], spread)
    outputs = [pictures.reshape(len(pictures), -1) / 255]
    for W in weights[:-1]:
        outputs.append(bend(outputs[-1] @ W))
    delta = softmax(outputs[-1] @ weights[-1], axis=1) - np.eye(10)[labels]  # (n, 10)
    sizes = []
    for W, a in zip(weights[::-1], outputs[::-1], strict=True):
        sizes.append(np.abs(a.T @ delta).mean() / len(labels))
        delta = delta @ W.T * slope(a)  # ✎ back through the weights, times the slope
    return Gradients(np.array(sizes[::-1]))
