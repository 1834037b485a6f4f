"""The ten Pokémon of lecture 4's regression demo, and a generated set of the same shape."""

import numpy as np
import pandas as pd

from models.data.overfitting_sets import AFTER, BEFORE, POKEMON, POKEMON_FILE
from models.data.sources import Source
from models.problem import N_

LECTURE_ROWS = [3, 11, 18, 26, 33, 41, 48, 56, 63, 71]


def _ten() -> pd.DataFrame:
    return POKEMON.table.frame.iloc[LECTURE_ROWS].reset_index(drop=True)


def _generated() -> pd.DataFrame:
    random = np.random.default_rng(0)
    before = np.linspace(80, 480, 10).round()
    after = 2.6 * before - 180 + random.normal(0, 30, 10)
    return pd.DataFrame({BEFORE: before, AFTER: after.round()})


TEN = Source("ten", N_("Lecture 4's ten Pokémon"), _ten, (BEFORE,), AFTER, POKEMON_FILE)
GENERATED = Source("generated", N_("Ten generated evolutions"), _generated, (BEFORE,), AFTER)
