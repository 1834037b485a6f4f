"""EX_08_5: a forward pass, a backward pass and an update, in a network of 2, 2 and 2 neurons.

Its twelve parameters are one array: w₁ to w₈, and then b₁ to b₄.
"""

from dataclasses import dataclass

import numpy as np

LEAK = 0.01
NUDGE = 1e-6
RUNAWAY = 1e4  # a weight this large is not coming back


@dataclass(frozen=True)
class Forward:
    z: np.ndarray  # (2 layers, 2 neurons) weighted sums
    a: np.ndarray  # (3, 2) the inputs, and then what each layer gives out
    slope: np.ndarray  # (2, 2) of the activation, at z
    loss: float


@dataclass(frozen=True)
class Pass:
    updates: int  # how many were made before this one
    before: np.ndarray  # (12,)
    forward: Forward
    delta: np.ndarray  # (2, 2) the slope of the loss against each z
    gradient: np.ndarray  # (12,)
    nudged: np.ndarray  # (12,) the same slopes, measured without any calculus
    after: np.ndarray  # (12,)
    loss_after: float


def sigmoid(z: np.ndarray) -> np.ndarray:
    with np.errstate(over="ignore"):  # 1 / ∞ is 0, which is right
        return 1 / (1 + np.exp(-z))  # ✎ one over one plus e to the minus z


def activate(activation: str, z: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The function's value and its slope. At ReLU's corner the slope is 0, as in TensorFlow."""
    if activation == "sigmoid":
        a = sigmoid(z)
        return a, a * (1 - a)
    if activation == "tanh":
        a = np.tanh(z)
        return a, 1 - a**2
    slope = np.where(z > 0, 1.0, {"relu": 0.0, "leaky": LEAK, "linear": 1.0}[activation])
    return slope * z, slope


def unpack(parameters: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Weights as (layer, to, from), and biases as (layer, neuron)."""
    return parameters[:8].reshape(2, 2, 2), parameters[8:].reshape(2, 2)


def forward(parameters: np.ndarray, x: np.ndarray, y: np.ndarray, activation: str) -> Forward:
    W, b = unpack(parameters)
    z_hidden = W[0] @ x + b[0]  # ✎ (2, 2) @ (2,), plus the biases
    hidden, slope_hidden = activate(activation, z_hidden)
    z_output = W[1] @ hidden + b[1]
    output, slope_output = activate(activation, z_output)
    loss = ((output - y) ** 2).sum() / 2  # ✎ half the sum of the squared errors
    z, slope = np.array([z_hidden, z_output]), np.array([slope_hidden, slope_output])
    return Forward(z, np.array([x, hidden, output]), slope, float(loss))


def backward(parameters: np.ndarray, seen: Forward, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each neuron's δ, and each parameter's gradient."""
    W, _ = unpack(parameters)
    delta_output = (seen.a[2] - y) * seen.slope[1]  # ✎ the error, times the activation's slope
    delta_hidden = (W[1].T @ delta_output) * seen.slope[0]  # ✎ back along the same weights
    delta = np.array([delta_hidden, delta_output])
    # A weight's gradient is the δ at its end times the value at its start. A bias's is just δ.
    of_weights = delta[:, :, None] * seen.a[:2, None, :]  # (layer, to, from)
    return delta, np.concatenate([of_weights.ravel(), delta.ravel()])


def nudge_each(parameters: np.ndarray, x: np.ndarray, y: np.ndarray, activation: str) -> np.ndarray:
    """Move one parameter a hair each way, and see how much the loss changes."""
    rises = [
        forward(parameters + nudge, x, y, activation).loss
        - forward(parameters - nudge, x, y, activation).loss
        for nudge in NUDGE * np.eye(len(parameters))
    ]
    return np.array(rises) / (2 * NUDGE)


def one_pass(
    parameters: np.ndarray,
    x: np.ndarray,
    y: np.ndarray,
    activation: str,
    learning_rate: float,
    updates: int = 0,
) -> Pass:
    """The pass that follows `updates` earlier ones, or the one in which the weights run away."""
    for done in range(updates + 1):
        seen = forward(parameters, x, y, activation)
        delta, gradient = backward(parameters, seen, y)
        after = parameters - learning_rate * gradient  # ✎ step against the gradient
        if done == updates or np.abs(after).max() > RUNAWAY:
            break
        parameters = after
    nudged = nudge_each(parameters, x, y, activation)
    loss_after = forward(after, x, y, activation).loss
    return Pass(done, parameters, seen, delta, gradient, nudged, after, loss_after)
