"""The sets of the support vector machine lesson."""

import numpy as np
import pandas as pd

from models.data.sources import Source, course_file, generated
from models.problem import N_

FILE = "ex6data1/ex6data1.mat"  # the notes call it ex4data.mat


def _course() -> pd.DataFrame:
    return course_file(FILE).set_axis(["x₁", "x₂", N_("class")], axis=1)


def _outlier() -> tuple[np.ndarray, np.ndarray]:
    """Two groups on either side of a diagonal gap, and last a B far out on A's side."""
    rng = np.random.default_rng(0)
    y = np.repeat([0, 1], [30, 20])
    along = rng.uniform(-1.2, 1.2, len(y))
    across = (2 * y - 1) * rng.uniform(0.25, 1.2, len(y))
    X = np.column_stack([across + along, across - along]) / np.sqrt(2) + (2.3, 3.2)
    return np.vstack([X, (0.1, 4.7)]).round(2), np.append(y, 1)


def _xor() -> tuple[np.ndarray, np.ndarray]:
    corners = np.tile([[0, 0], [0, 1], [1, 0], [1, 1]], (25, 1))
    noise = np.random.default_rng(0).normal(0, 0.06, corners.shape)
    return corners + noise, corners[:, 0] ^ corners[:, 1]


COURSE = Source("ex4data", N_("The course's ex4data"), _course, ("x₁", "x₂"), "class", FILE)
OUTLIER = generated("outlier", N_("One outlier (generated)"), _outlier)
XOR = generated("xor", N_("XOR corners (generated)"), _xor)
