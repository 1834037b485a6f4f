"""Curves with noise, for the lessons on regression that bends."""

import numpy as np
import pandas as pd

from models.data.sources import Source
from models.problem import N_


def _wave() -> pd.DataFrame:
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, 90)
    y = 5 + 3 * np.sin(0.65 * x) + rng.normal(0, 0.7, len(x))
    return pd.DataFrame({"x": x, "y": y}).round(2)


def _rising_wave() -> pd.DataFrame:
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, 120)
    return pd.DataFrame({"x": x, "y": 3 + 2 * np.sin(x) + 0.3 * x + rng.normal(0, 0.6, len(x))})


WAVE = Source("wave", N_("A noisy wave (generated)"), _wave, ("x",), "y")
RISING_WAVE = Source("rising", N_("A rising wave (generated)"), _rising_wave, ("x",), "y")
