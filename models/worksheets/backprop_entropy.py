"""EX_08_4: binary and categorical cross-entropy, term by term."""

import numpy as np
import pandas as pd

from models.neural.backprop_parts import Entropy, binary_cross_entropy, categorical_cross_entropy
from models.problem import N_, Note
from models.worksheets.sheet import Choice, Number, Step, Worksheet

CLASSES = "ABC"
EXAMPLES = ("#1", "#2", "#3")


def numbers(seat: int) -> tuple[np.ndarray, np.ndarray]:
    """Three true classes, each once, and (3, 3) predictions in tenths, none of them 0."""
    rng = np.random.default_rng(seat)
    truth = rng.permutation(3)
    likely = (1 + 2 * np.eye(3)[truth]) / 5
    return truth, (1 + rng.multinomial(7, likely)) / 10


def cells(found: Entropy) -> list[Number]:
    terms = [Number(name, (term,)) for name, term in zip(EXAMPLES, found.terms, strict=True)]
    return [*terms, Number(N_("Mean loss"), (found.loss,), 0.02)]  # a mean of rounded terms


def worksheet(seat: int) -> Worksheet:
    truth, p = numbers(seat)
    right, is_a = p[range(3), truth], (truth == 0).astype(int)
    categorical = categorical_cross_entropy(np.eye(3)[truth], p)
    worst = tuple(name for name, given in zip(EXAMPLES, right, strict=True) if given == right.min())
    steps = [
        Step(
            Note("What probability did the network give to each example's true class?"),
            Note("In each row, read the column of the true class."),
            [Number(f"p ({name})", (given,)) for name, given in zip(EXAMPLES, right, strict=True)],
        ),
        Step(
            Note("Categorical cross-entropy: find each example's loss, and their mean."),
            Note("Each loss is −ln p. Use the ln key, not log."),
            cells(categorical),
        ),
        Step(
            Note(
                "Now ask only “is it A?”, so y is 1 for class A and 0 otherwise, and ŷ is "
                "column A. Find each binary cross-entropy, and their mean."
            ),
            Note("When y is 1 the loss is −ln ŷ. When y is 0 it is −ln(1 − ŷ)."),
            cells(binary_cross_entropy(is_a, p[:, 0])),
        ),
    ]
    if len(worst) < len(EXAMPLES):
        steps.insert(
            2,
            Step(
                Note("Which example has the most to teach the network?"),
                Note("The one with the largest loss."),
                [Choice(N_("Worst example"), EXAMPLES, worst)],
            ),
        )
    table = pd.DataFrame(p, index=list(EXAMPLES), columns=list(CLASSES))
    table[N_("True class")] = [CLASSES[label] for label in truth]
    return Worksheet(Note("A network gave these probabilities to three examples."), table, steps)
