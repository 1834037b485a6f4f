"""Sets small enough to follow merge by merge, and the course's blobs at any spread."""

import numpy as np
import pandas as pd
from sklearn.datasets import make_blobs

from models.data.sources import Source, generated
from models.problem import N_


def four_blobs(spread: float = 2) -> tuple[np.ndarray, np.ndarray]:
    """The seed fixes each point's blob, so only the places depend on `spread`."""
    return make_blobs(1500, centers=4, cluster_std=spread, random_state=170)


def _by_hand(id: str, title: str, x: list[float], y: list[float]) -> Source:
    return Source(id, title, lambda: pd.DataFrame({"x₁": x, "x₂": y}), ("x₁", "x₂"), None)


FOUR_BLOBS = generated("blobs", N_("Four blobs (generated)"), four_blobs)
TEN_POINTS = _by_hand(
    "ten",
    N_("Ten made-up points"),
    [1.0, 2.0, 1.4, 4.2, 6.2, 7.5, 8.8, 6.4, 7.8, 2.2],
    [1.6, 1.0, 3.2, 3.0, 2.2, 1.2, 2.6, 7.0, 7.6, 7.4],
)
TWO_ROWS = _by_hand(
    "rows",
    N_("Two made-up rows"),
    [0.5, 1.6, 3.0, 4.2, 5.9, 7.2, 8.8, 0.8, 2.3, 3.3, 5.1, 6.4, 8.0, 9.1],
    [3.0, 3.2, 2.9, 3.1, 2.8, 3.1, 3.0, 5.9, 6.1, 5.8, 6.0, 6.2, 5.9, 6.2],
)
