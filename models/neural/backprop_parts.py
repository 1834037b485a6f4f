"""What a dense network is made of: activations, layers, outputs and a loss (EX_08_2 to EX_08_4)."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from models.neural.backprop import activate, sigmoid

FLOOR = 1e-7  # ln 0 does not exist, so Keras treats any smaller probability as this


@dataclass(frozen=True)
class Response:
    value: float
    slope: float
    left: np.ndarray  # (layers,) the share of a gradient that survives 1, 2, 3… such neurons


@dataclass(frozen=True)
class Bent:
    pieces: np.ndarray  # (points, neurons) what each neuron adds to the output
    output: np.ndarray  # (points,)
    mse: float


@dataclass(frozen=True)
class Count:
    weights: np.ndarray  # (layers,)
    biases: np.ndarray  # (layers,)
    total: int


@dataclass(frozen=True)
class Outputs:
    powers: np.ndarray  # (classes,) e to the power of each score
    softmax: np.ndarray  # (classes,)
    sigmoids: np.ndarray  # (classes,)


@dataclass(frozen=True)
class Entropy:
    terms: np.ndarray  # (examples,)
    loss: float


def respond(activation: str, z: float, layers: int) -> Response:
    """A chain of neurons that are all at the same z, joined by weights of 1."""
    value, slope = activate(activation, np.array(z))
    left = slope ** np.arange(1, layers + 1)  # ✎ each layer multiplies by the slope again
    return Response(float(value), float(slope), left)


def bend(activation: str, neurons: int, x: np.ndarray, y: np.ndarray) -> Bent:
    """One hidden layer with its bends spread evenly. Least squares sets the output's weights."""
    gap = np.ptp(x) / neurons
    starts_at_a_corner = activation in ("relu", "leaky")  # an S-curve sits mid-gap instead
    bends = x.min() + gap * (np.arange(neurons) + (0 if starts_at_a_corner else 0.5))
    hidden, _ = activate(activation, 2 * (x[:, None] - bends) / gap)  # (points, neurons)
    with_bias = np.column_stack([hidden, np.ones(len(x))])
    weights = np.linalg.lstsq(with_bias, y, rcond=1e-10)[0]
    output = with_bias @ weights
    return Bent(hidden * weights[:-1], output, float(np.mean((output - y) ** 2)))


def count_parameters(sizes: list[int]) -> Count:
    """`sizes` starts with the number of inputs."""
    weights = np.array([before * after for before, after in pairwise(sizes)])  # ✎ all to all
    biases = np.array(sizes[1:])  # ✎ one for each neuron, and none for the inputs
    return Count(weights, biases, int(weights.sum() + biases.sum()))


def keras_listings(sizes: list[int]) -> tuple[str, str]:
    """The same network in Keras's Sequential and Functional styles."""
    last = "softmax" if sizes[-1] > 1 else "sigmoid"  # the softmax of one score is always 1
    hidden = [f'Dense({size}, "relu")' for size in sizes[1:-1]]
    first, output = f"Input(shape=({sizes[0]},))", f'Dense({sizes[-1]}, "{last}")'
    sequential = [
        "from keras import Input, Sequential",
        "from keras.layers import Dense",
        "",
        "model = Sequential()",
        *(f"model.add({layer})" for layer in (first, *hidden, output)),
        "model.summary()",
    ]
    names = ["x", *(f"h{number}" for number in range(1, len(hidden) + 1)), "y"]
    links = zip(pairwise(names), [*hidden, output], strict=True)
    functional = [
        "from keras import Input, Model",
        "from keras.layers import Dense",
        "",
        f"x = {first}",
        *(f"{name} = {layer}({source})" for (source, name), layer in links),
        "model = Model(inputs=x, outputs=y)",
        "model.summary()",
    ]
    return "\n".join(sequential), "\n".join(functional)


def to_probabilities(scores: np.ndarray) -> Outputs:
    powers = np.exp(scores)  # libraries first subtract the top score, so that nothing overflows
    softmax = powers / powers.sum()  # ✎ each one's share of the total
    return Outputs(powers, softmax, sigmoid(scores))


def categorical_cross_entropy(y: np.ndarray, p: np.ndarray) -> Entropy:
    """Both are (examples, classes), and `y` is one-hot."""
    logs = np.log(np.maximum(p, FLOOR))
    terms = (y * -logs).sum(axis=1)  # ✎ only the true class's −ln p survives in each row
    return Entropy(terms, float(terms.mean()))


def binary_cross_entropy(y: np.ndarray, p: np.ndarray) -> Entropy:
    """`p` is the probability of class 1, which leaves 1 − p for class 0."""
    return categorical_cross_entropy(np.column_stack([1 - y, y]), np.column_stack([1 - p, p]))
