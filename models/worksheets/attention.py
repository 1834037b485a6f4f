"""One token's attention over three: scores, softmax, the blend of values, and then GPT's mask."""

import numpy as np
import pandas as pd

from models.pretrained.attention.mechanism import attend
from models.problem import N_, Note
from models.worksheets.sheet import Choice, Number, Step, Worksheet

TOKENS = ("A", "B", "C")
WIDTH = 4  # so that the square root is a whole number
ASKING = 1  # B has a token on each side


def numbers(seat: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Q, K and V, with scores that are small enough for mental arithmetic and not all equal."""
    rng = np.random.default_rng(seat)
    while True:
        Q, K = rng.integers(-1, 3, (2, len(TOKENS), WIDTH))
        scores = K @ Q[ASKING]
        if scores.min() >= 0 and scores.max() <= 5 and np.ptp(scores) > 0:
            return Q, K, rng.permutation(5)[: len(TOKENS), None]


def worksheet(seat: int) -> Worksheet:
    Q, K, V = numbers(seat)
    found, masked = attend(Q, K, V), attend(Q, K, V, causal=True)
    scores, powers = found.scores[ASKING], np.exp(found.scaled[ASKING])
    winners = tuple(name for name, s in zip(TOKENS, scores, strict=True) if s == scores.max())

    def cells(label: str, values: np.ndarray, tolerance: float = 0.01) -> list[Number]:
        pairs = zip(TOKENS, values, strict=True)
        return [Number(label.format(name), (float(value),), tolerance) for name, value in pairs]

    # The tolerances allow for working that was cut to two decimals at every stage.
    steps = [
        Step(
            Note("Score each key against B's query, and say which token matches best."),
            Note("Multiply q and k place by place, then add the four products."),
            [*cells("q·k ({})", scores), Choice(N_("Best match"), TOKENS, winners)],
        ),
        Step(
            Note("Divide each score by √4 to get s, then work out eˢ and the sum of the three."),
            Note("Use a calculator's eˣ key. e is about 2.71828, and e⁰ = 1."),
            [*cells("eˢ ({})", powers), Number("Σ", (powers.sum(),), 0.03)],
        ),
        Step(
            Note("Turn them into attention weights, w."),
            Note("Divide each power by the sum of all three."),
            cells("w ({})", found.weights[ASKING], 0.015),
        ),
        Step(
            Note("Blend the values to get B's output."),
            Note("Multiply each v by its weight, and add the three up."),
            [Number("Σ w·v", (found.output[ASKING, 0],), 0.1)],
        ),
        Step(
            Note("Now put on GPT's mask, so that B cannot see C. Find the weights and the output."),
            Note("C's weight is 0. Divide A's and B's powers by the sum of those two only."),
            [
                *cells("w ({})", masked.weights[ASKING], 0.015),
                Number("Σ w·v", (masked.output[ASKING, 0],), 0.1),
            ],
        ),
    ]

    def vector(row: np.ndarray) -> str:
        return f"({', '.join(map(str, row))})"

    columns = {"q": list(map(vector, Q)), "k": list(map(vector, K)), "v": V[:, 0]}
    return Worksheet(
        Note("Three tokens have these queries, keys and values. Work out B's attention."),
        pd.DataFrame(columns, index=list(TOKENS)),
        steps,
    )
