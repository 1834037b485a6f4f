"""One set that suits DBSCAN, and one that defeats it."""

import numpy as np
import pandas as pd
from sklearn.datasets import make_blobs

from models.data.sources import Source, generated
from models.problem import N_


def _face() -> pd.DataFrame:
    rng = np.random.default_rng(0)

    def arc(radius: float, start: float, stop: float, count: int) -> np.ndarray:
        angles = np.radians(np.linspace(start, stop, count))
        return radius * np.column_stack([np.cos(angles), np.sin(angles)])

    eyes = np.repeat([[-1.5, 1.4], [1.5, 1.4]], 15, axis=0)
    face = np.vstack([arc(5, 0, 360, 170), arc(2.5, 210, 330, 35), eyes])
    strays = rng.uniform(-6.5, 6.5, (25, 2))
    X = np.vstack([face + rng.normal(0, 0.14, face.shape), strays])
    return pd.DataFrame(rng.permutation(X), columns=["x₁", "x₂"])


FACE = Source("face", N_("A face and strays (generated)"), _face, ("x₁", "x₂"), None)
UNEVEN = generated(
    "uneven",
    N_("Tight and loose (generated)"),
    lambda: make_blobs(
        [70, 70, 60],
        centers=[[0, 0], [0, 1.3], [7, 1]],
        cluster_std=[0.2, 0.2, 1.7],
        random_state=0,
    ),
)
