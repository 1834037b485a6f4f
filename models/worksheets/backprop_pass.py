"""EX_08_5: one pass by hand. ReLU and whole numbers keep the arithmetic exact."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from models.neural.backprop import forward, one_pass, unpack
from models.problem import N_, Note
from models.worksheets.sheet import Number, Step, Worksheet

RATE = 0.02


def numbers(seat: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Parameters, inputs and targets. One hidden neuron is off, and none is on ReLU's corner."""
    rng = np.random.default_rng(seat)
    while True:
        parameters = rng.choice([-2.0, -1.0, 1.0, 2.0], 12)
        x = rng.choice([1.0, 2.0, 3.0], 2, replace=False)
        seen = forward(parameters, x, np.zeros(2), "relu")
        hidden, output = seen.z
        if hidden.prod() < 0 and hidden.max() > 1 and output.min() > 0 and output.max() < 8:
            y = output + rng.choice([-2, -1, 1, 2], 2)
            done = one_pass(parameters, x, y, "relu", RATE)
            if y.min() >= 0 and done.delta[0].any() and done.loss_after < done.forward.loss:
                return parameters, x, y


def cells(labels: str, values: Sequence[float] | np.ndarray) -> list[Number]:
    return [Number(name, (value + 0,)) for name, value in zip(labels.split(), values, strict=True)]


def worksheet(seat: int) -> Worksheet:
    parameters, x, y = numbers(seat)
    done = one_pass(parameters, x, y, "relu", RATE)
    seen = done.forward
    product = Note("Multiply the δ at the weight's end by the value at its start.")
    steps = [
        Step(
            Note("Forward: find each hidden neuron's weighted sum z, and its output."),
            Note("For h₁, z = w₁x₁ + w₂x₂ + b₁. ReLU keeps a positive z, and turns the rest to 0."),
            cells("z(h₁) z(h₂) h₁ h₂", [*seen.z[0], *seen.a[1]]),
        ),
        Step(
            Note("Forward: find the two outputs, and the loss."),
            Note("ŷ₁ = ReLU(w₅h₁ + w₆h₂ + b₃), and L = ½ [(ŷ₁ − y₁)² + (ŷ₂ − y₂)²]."),
            cells("ŷ₁ ŷ₂ L", [*seen.a[2], seen.loss]),
        ),
        Step(
            Note("Backward: find each output neuron's δ."),
            Note("δ = (ŷ − y) × the slope of ReLU, which is 1 where z is positive."),
            cells("δ(ŷ₁) δ(ŷ₂)", done.delta[1]),
        ),
        Step(
            Note("Backward: find the gradients of the output layer's weights."),
            product,
            cells("∂L/∂w₅ ∂L/∂w₆ ∂L/∂w₇ ∂L/∂w₈", done.gradient[4:8]),
        ),
        Step(
            Note("Backward: find each hidden neuron's δ."),
            Note(
                "δ(h₁) = (w₅ δ(ŷ₁) + w₇ δ(ŷ₂)) × the slope of ReLU, which is 0 where z is negative."
            ),
            cells("δ(h₁) δ(h₂)", done.delta[0]),
        ),
        Step(
            Note("Backward: find the gradients of the hidden layer's weights."),
            product,
            cells("∂L/∂w₁ ∂L/∂w₂ ∂L/∂w₃ ∂L/∂w₄", done.gradient[:4]),
        ),
        Step(
            Note("Update these parameters, with a learning rate of {rate}.", rate=RATE),
            Note("New value = old value − rate × gradient. A bias's gradient is its neuron's δ."),
            cells("w₁ w₃ w₅ w₆ b₃", done.after[[0, 2, 4, 5, 10]]),
        ),
    ]
    W, b = unpack(parameters)
    table = pd.DataFrame(
        np.column_stack([W.reshape(4, 2), b.ravel()]),
        index=["h₁ (w₁ w₂ b₁)", "h₂ (w₃ w₄ b₂)", "ŷ₁ (w₅ w₆ b₃)", "ŷ₂ (w₇ w₈ b₄)"],
        columns=[N_("First w"), N_("Second w"), "b"],
    )
    introduction = Note(
        "The inputs are x₁ = {x1:g} and x₂ = {x2:g}, and the targets are y₁ = {y1:g} and "
        "y₂ = {y2:g}. Every neuron uses ReLU, with the weights and bias in its row.",
        x1=x[0], x2=x[1], y1=y[0], y2=y[1],
    )  # fmt: skip
    return Worksheet(introduction, table, steps)
