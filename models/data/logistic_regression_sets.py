"""The sets of the logistic regression lesson."""

from functools import cache

import numpy as np
import pandas as pd

from models.data.sources import Source, course_file
from models.problem import N_

FILE = "pokemon/pokemon_data.csv"
STATS = (N_("Defense"), N_("Sp. Def"), "HP", N_("Attack"), N_("Sp. Atk"), N_("Speed"))
FIRST_TEST_NUMBER = 400


@cache
def _water_and_normal() -> pd.DataFrame:
    everyone = course_file(FILE)
    return everyone[everyone["Type 1"].isin([N_("Water"), N_("Normal")])]


def _pokemon() -> pd.DataFrame:
    return _water_and_normal()[[*STATS, "Type 1"]].rename(columns={"Type 1": "class"})


def later_pokemon() -> np.ndarray:
    """The lecture's test set: which rows come late in the Pokédex."""
    return _water_and_normal()["#"].to_numpy() >= FIRST_TEST_NUMBER


def _monsters() -> pd.DataFrame:
    rng = np.random.default_rng(0)
    normal = rng.multivariate_normal([55, 75], [[170, -60], [-60, 110]], 90)
    water = rng.multivariate_normal([85, 80], [[420, 330], [330, 480]], 120)
    monsters = pd.DataFrame(np.vstack([normal, water]).round(), columns=STATS[:2])
    return monsters.assign(**{"class": ["Normal"] * len(normal) + ["Water"] * len(water)})


def study_hours() -> tuple[np.ndarray, np.ndarray]:
    """Thirty made-up students: hours of revision, and 1 for a pass."""
    rng = np.random.default_rng(1)
    hours = np.linspace(0.5, 9.5, 30).round(1)
    return hours, (hours + rng.logistic(0, 0.7, len(hours)) > 5).astype(int)


POKEMON = Source("pokemon", N_("Pokémon, two stats"), _pokemon, STATS[:2], "class", FILE)
POKEMON_SIX = Source("pokemon-six", N_("Pokémon, six stats"), _pokemon, STATS, "class", FILE)
MONSTERS = Source("monsters", N_("Monsters (generated)"), _monsters, STATS[:2], "class")
