"""House prices: the notes' California districts, the slides' houses, and a generated town."""

import numpy as np
import pandas as pd

from models.data import catalogue
from models.data.sources import Source, course_file
from models.problem import N_

CALIFORNIA_FILE, HOUSES_FILE = "california_housing/cal_housing.data", "housing/Housing.csv"
VALUE, PRICE = N_("value ($100,000)"), N_("price (millions)")

CALIFORNIA_FEATURES = (
    N_("median income"),
    N_("house age"),
    N_("rooms"),
    N_("bedrooms"),
    N_("population"),
    N_("household size"),
    N_("latitude"),
    N_("longitude"),
)
HOUSE_FEATURES = {
    "area": N_("floor area"),
    "bedrooms": "bedrooms",
    "bathrooms": N_("bathrooms"),
    "stories": N_("storeys"),
    "mainroad": N_("main road"),
    "guestroom": N_("guest room"),
    "basement": N_("basement"),
    "hotwaterheating": N_("water heater"),
    "airconditioning": N_("air conditioning"),
    "parking": N_("parking"),
    "prefarea": N_("sought-after area"),
}
TOWN_FEATURES = (
    "floor area",
    "bedrooms",
    "bathrooms",
    "house age",
    N_("km to the MRT"),
    "parking",
    N_("door number"),
)


def _california() -> pd.DataFrame:
    """The eight features that scikit-learn derives from the file's nine columns."""
    raw = pd.read_csv(catalogue.fetch(CALIFORNIA_FILE), header=None).to_numpy().T
    longitude, latitude, age, rooms, bedrooms, people, homes, income, value = raw
    per_home = rooms / homes, bedrooms / homes
    columns = [income, age, *per_home, people, people / homes, latitude, longitude, value / 100_000]
    return pd.DataFrame(dict(zip([*CALIFORNIA_FEATURES, VALUE], columns, strict=True)))


def _houses() -> pd.DataFrame:
    raw = course_file(HOUSES_FILE)
    columns = {
        name: raw[old] if pd.api.types.is_numeric_dtype(raw[old]) else raw[old] == "yes"
        for old, name in HOUSE_FEATURES.items()
    }
    return pd.DataFrame(columns | {PRICE: raw["price"] / 1e6}).astype(float)


def _town(count: int = 400) -> pd.DataFrame:
    """The door number plays no part in the price, and bedrooms only echo the area."""
    random = np.random.default_rng(0)
    area = random.uniform(40, 180, count).round()
    bedrooms = (area / 38 + random.normal(0, 0.6, count)).round().clip(1)
    bathrooms = (bedrooms / 2 + random.normal(0.3, 0.5, count)).round().clip(1)
    age, distance = random.integers(0, 45, count), random.uniform(0.1, 4, count).round(1)
    parking, door = random.integers(0, 2, count), random.integers(1, 300, count)
    price = 9 + 0.11 * area + 0.8 * bathrooms - 0.12 * age - 1.3 * distance + 1.5 * parking
    price = (price + random.normal(0, 1.6, count)).round(2)
    columns = [area, bedrooms, bathrooms, age, distance, parking, door, price]
    return pd.DataFrame(dict(zip([*TOWN_FEATURES, PRICE], columns, strict=True))).astype(float)


CALIFORNIA = Source(
    "california", N_("California districts"), _california, CALIFORNIA_FEATURES, VALUE,
    CALIFORNIA_FILE,
)  # fmt: skip
HOUSES = Source(
    "houses", N_("The slides' houses"), _houses, tuple(HOUSE_FEATURES.values()), PRICE, HOUSES_FILE
)
TOWN = Source("town", N_("Flats in a town (generated)"), _town, TOWN_FEATURES, PRICE)
