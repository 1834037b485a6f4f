"""EX_08_3: turn three scores into softmax and sigmoid outputs, and add each up."""

from itertools import permutations

import numpy as np
import pandas as pd

from models.neural.backprop_parts import to_probabilities
from models.problem import N_, Note
from models.worksheets.sheet import Choice, Number, Step, Worksheet

CLASSES = "ABC"
FUNCTIONS = ("softmax", "sigmoid")
SCORES = np.random.default_rng(0).permutation(
    list(permutations([-1, -0.5, 0, 0.5, 1, 1.5, 2, 3], 3))
)


def numbers(seat: int) -> np.ndarray:
    """Sigmoids that add up to well over 1, so that the difference from softmax is plain."""
    return SCORES[SCORES.sum(axis=1) > 0][seat]


def worksheet(seat: int) -> Worksheet:
    scores = numbers(seat)
    found = to_probabilities(scores)

    def cells(label: str, values: np.ndarray, tolerance: float) -> list[Number]:
        pairs = zip(CLASSES, values, strict=True)
        return [Number(label.format(name), (value,), tolerance) for name, value in pairs]

    # The tolerances allow for working that was cut to two decimals at every stage.
    steps = [
        Step(
            Note("Raise e to the power of each score, and add the three up."),
            Note("Use a calculator's eˣ key. e is about 2.71828, and e⁰ = 1."),
            [*cells("eᶻ ({})", found.powers, 0.01), Number("Σ", (found.powers.sum(),), 0.03)],
        ),
        Step(
            Note("Work out the three softmax outputs, and their sum."),
            Note("Divide each power by the sum of all three."),
            [*cells("softmax ({})", found.softmax, 0.015), Number("Σ", (1,), 0.07)],
        ),
        Step(
            Note("Now work out each score's sigmoid, and their sum."),
            Note("The sigmoid is 1 / (1 + e⁻ᶻ), which is the same as eᶻ / (eᶻ + 1)."),
            [
                *cells("sigmoid ({})", found.sigmoids, 0.02),
                Number("Σ", (found.sigmoids.sum(),), 0.05),
            ],
        ),
        Step(
            Note(
                "A photo may show a cat, a dog, both or neither. Which function fits the outputs?"
            ),
            Note("Softmax makes the classes share a total of 1. Can two of them both be near 1?"),
            [Choice(N_("Output layer"), FUNCTIONS, FUNCTIONS[1:])],
        ),
    ]
    table = pd.DataFrame([scores], index=["z"], columns=list(CLASSES))
    return Worksheet(
        Note("A network's last layer gives these scores to three classes."), table, steps
    )
