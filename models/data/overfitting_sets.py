"""Small sets with a bend in them, on which a polynomial can go wrong."""

import numpy as np
import pandas as pd

from models.data.sources import Source, course_file
from models.problem import N_

POKEMON_FILE = "pokemon/pokemon_go_openintro.csv"
BEFORE, AFTER = N_("CP before evolving"), N_("CP after evolving")


def _pokemon() -> pd.DataFrame:
    raw = course_file(POKEMON_FILE)
    return pd.DataFrame({BEFORE: raw["cp"], AFTER: raw["cp_new"]})


def _wave() -> pd.DataFrame:
    random = np.random.default_rng(0)
    x = random.uniform(0, 10, 90)
    return pd.DataFrame({"x": x, "y": 5 + 3 * np.sin(0.65 * x) + random.normal(0, 0.7, 90)}).round(
        2
    )


POKEMON = Source("pokemon", N_("Pokémon evolutions"), _pokemon, (BEFORE,), AFTER, POKEMON_FILE)
WAVE = Source("wave", N_("A noisy wave (generated)"), _wave, ("x",), "y")
