"""The lecture's Pokémon: a small set with a bend in it, on which a polynomial can go wrong."""

import pandas as pd

from models.data.sources import Source, course_file
from models.problem import N_

POKEMON_FILE = "pokemon/pokemon_go_openintro.csv"
BEFORE, AFTER = N_("CP before evolving"), N_("CP after evolving")


def _pokemon() -> pd.DataFrame:
    raw = course_file(POKEMON_FILE)
    return pd.DataFrame({BEFORE: raw["cp"], AFTER: raw["cp_new"]})


POKEMON = Source("pokemon", N_("Pokémon evolutions"), _pokemon, (BEFORE,), AFTER, POKEMON_FILE)
