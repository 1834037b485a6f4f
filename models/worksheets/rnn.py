"""EX_11_1: a hidden state in both orders, an LSTM step, and parameter counts."""

import numpy as np
import pandas as pd

from models.neural.recurrent.by_hand import hidden_states
from models.neural.recurrent.sizes import count_parameters
from models.problem import N_, Note
from models.worksheets.sheet import Number, Step, Worksheet


def numbers(seat: int) -> dict[str, float]:
    """Order always matters, and ReLU cuts off at least one sum."""
    rng = np.random.default_rng(seat)
    while True:
        x = rng.choice([-2.0, -1.0, 1.0, 2.0, 3.0, 4.0], 3, replace=False).tolist()
        w, u, b = (float(rng.choice(options)) for options in ([1, 2, 3], [0.5, 2], [-1, 1]))
        ahead, back = (hidden_states(each, w, u, b, "relu").h[1:] for each in (x, x[::-1]))
        if ahead[-1] != back[-1] and ahead[-1] > 0 and np.count_nonzero([ahead, back]) in (4, 5):
            break
    i, f, o = rng.choice([0.2, 0.5, 0.8, 1.0], 3, replace=False)
    c, g = rng.choice([2, 3, 4, 5, 6], 2, replace=False)
    sizes = {"V": 100 * rng.integers(2, 10), "D": rng.integers(3, 9), "H": rng.integers(2, 7)}
    given = {"x₁": x[0], "x₂": x[1], "x₃": x[2], "w": w, "u": u, "b": b}
    lstm = {"c": c, "g": g, "i": i, "f": f, "o": o}
    return {name: float(value) for name, value in (given | lstm | sizes).items()}


def worksheet(seat: int) -> Worksheet:
    n = numbers(seat)
    x = [n["x₁"], n["x₂"], n["x₃"]]

    def states(inputs: list[float]) -> list[Number]:
        h = hidden_states(inputs, n["w"], n["u"], n["b"], "relu").h[1:]
        return [Number(f"h{step}", (value,)) for step, value in zip("₁₂₃", h, strict=True)]

    memory = n["f"] * n["c"] + n["i"] * n["g"]
    tokens, embedding, units = (int(n[name]) for name in "VDH")
    rnn, lstm = (count_parameters(cell, tokens, embedding, units, 2) for cell in ("rnn", "lstm"))
    steps = [
        Step(
            Note("Read x₁, x₂, x₃ in that order. Find the hidden state after each."),
            Note("h₁ = ReLU(w × x₁ + u × 0 + b). Then use h₁ in place of the 0 to find h₂."),
            states(x),
        ),
        Step(
            Note("Start again from 0, and read them backwards: x₃, x₂, x₁."),
            Note("The weights stay the same. ReLU turns a negative sum into 0."),
            states(x[::-1]),
        ),
        Step(
            Note(
                "An LSTM's memory holds c = {c:g}, and the candidate is g = {g:g}. Its input, "
                "forget and output gates are i = {i:g}, f = {f:g} and o = {o:g}. Leaving out "
                "tanh, find the new memory c′ and the output h.",
                **{name: n[name] for name in "cgifo"},
            ),
            Note("c′ = f × c + i × g, and h = o × c′."),
            [Number("c′", (round(memory, 9),)), Number("h", (round(n["o"] * memory, 9),))],
        ),
        Step(
            Note(
                "Count the parameters in each layer of Embedding({V:g}, {D:g}) → "
                "SimpleRNN({H:g}) → Dense(2).",
                **{name: n[name] for name in "VDH"},
            ),
            Note(
                "Each token has a vector. Each recurrent unit has a weight for every number in "
                "that vector, a weight for every unit, and a bias."
            ),
            [
                Number("Embedding", (rnn.embedding,)),
                Number("SimpleRNN", (rnn.recurrent,)),
                Number("Dense", (rnn.dense,)),
            ],
        ),
        Step(
            Note("Swap the SimpleRNN for an LSTM with as many units, and count again."),
            Note("Three gates and a candidate: each has as many parameters as the SimpleRNN."),
            [Number("LSTM", (lstm.recurrent,)), Number(N_("Parameters in all"), (lstm.total,))],
        ),
    ]
    table = pd.DataFrame([{name: n[name] for name in ("x₁", "x₂", "x₃", "w", "u", "b")}], ["RNN"])
    introduction = Note(
        "An RNN with one unit starts at h = 0. At each step, the new h is ReLU(w × x + u × h + b)."
    )
    return Worksheet(introduction, table, steps)
