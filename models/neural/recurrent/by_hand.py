"""Recurrent cells with a single unit, whose every number can be checked on paper."""

from dataclasses import dataclass

import numpy as np

from models.neural.cells import Activation, gru_step, lstm_step, simple_step

BENDS: dict[str, Activation] = {
    "none": lambda z: z,
    "tanh": np.tanh,
    "relu": lambda z: np.maximum(z, 0),
}
COMMANDS = ("add", "ignore", "show", "replace")
OPEN, SHUT = 1, -1

# What each command does to a gate. A trained cell finds such weights by itself.
#              add   ignore show  replace
LSTM_INPUT =  [OPEN, SHUT, SHUT, OPEN]  # fmt: skip
LSTM_FORGET = [OPEN, OPEN, OPEN, SHUT]  # fmt: skip
LSTM_OUTPUT = [SHUT, SHUT, OPEN, SHUT]  # fmt: skip
GRU_UPDATE =  [SHUT, OPEN, OPEN, SHUT]  # fmt: skip
GRU_RESET =   [OPEN, OPEN, OPEN, SHUT]  # fmt: skip


@dataclass(frozen=True)
class States:
    h: np.ndarray  # (steps + 1,), from the 0 that it starts with


def hidden_states(inputs: list[float], w: float, u: float, b: float, activation: str) -> States:
    weights = np.array([[w]]), np.array([[u]]), np.array([b])
    h = [np.zeros(1)]
    for x in inputs:
        h.append(simple_step(np.array([x]), h[-1], *weights, BENDS[activation]))
    return States(np.concatenate(h))


@dataclass(frozen=True)
class Gates:
    values: dict[str, np.ndarray]  # each gate and state by name: (steps,)


def gate_values(
    cell: str, numbers: list[int], commands: list[str], strength: float, activation: str
) -> Gates:
    """Each input is a number followed by a one-hot command. The commands work the gates."""
    inputs = np.column_stack([numbers, np.eye(4)[[COMMANDS.index(name) for name in commands]]])
    number = np.array([1.0, 0, 0, 0, 0])  # the candidate's weights: just the number

    def gate(settings: list[int]) -> np.ndarray:
        return strength * np.array([0, *settings])

    h = c = np.zeros(1)
    steps = []
    for x in inputs:
        if cell == "lstm":
            kernel = np.c_[gate(LSTM_INPUT), gate(LSTM_FORGET), number, gate(LSTM_OUTPUT)]
            step = lstm_step(x, h, c, kernel, np.zeros((1, 4)), np.zeros(4), BENDS[activation])
            steps.append(vars(step))
            c = step.c
        else:
            kernel, own = np.c_[gate(GRU_UPDATE), gate(GRU_RESET), number], np.array([[0, 0, 1]])
            steps.append(vars(gru_step(x, h, kernel, own, np.zeros((2, 3)), BENDS[activation])))
        h = steps[-1]["h"]
    return Gates({name: np.concatenate([step[name] for step in steps]) for name in steps[0]})
