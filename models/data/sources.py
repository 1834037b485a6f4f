"""The built-in tables that several lessons share. A set that one lesson uses lives beside it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from sklearn import datasets

from models.data import catalogue
from models.data.tables import read_table
from models.data.tables.table import Table
from models.problem import N_


@dataclass(frozen=True)
class Source:
    id: str  # as it appears in a link
    title: str
    load: Callable[[], pd.DataFrame]  # column and class names marked with N_ are translated
    features: tuple[str, ...]  # the course's choice
    target: str | None
    file: str | None = None  # in the catalogue, for a course set that may not be shipped

    @property
    def available(self) -> bool:
        return self.file is None or catalogue.on_disk(self.file) is not None

    @cached_property
    def table(self) -> Table:
        return Table(self.load())


def course_file(name: str) -> pd.DataFrame:
    return read_table(catalogue.fetch(name).read_bytes()).frame


def generated(id: str, title: str, make: Callable[[], tuple[np.ndarray, np.ndarray]]) -> Source:
    """A 2-D set with classes A, B, C and so on, from one of scikit-learn's generators."""

    def load() -> pd.DataFrame:
        X, y = make()
        return pd.DataFrame(
            {"x₁": X[:, 0], "x₂": X[:, 1], N_("class"): np.array(list("ABCDEFGHIJ"))[y]}
        )

    return Source(id, title, load, ("x₁", "x₂"), "class")


def _oil() -> pd.DataFrame:
    return pd.DataFrame(
        {
            N_("oil price"): [24.3, 19.5, 18.8, 20.1, 22.2, 29.8, 26.3, 28.3, 31.9, 26.9],
            N_("MRT trip length"): [7.9, 7.7, 7.6, 7.7, 7.7, 8.2, 7.8, 7.9, 8.1, 8.1],
        }
    )


IRIS_FEATURES = (N_("sepal length"), N_("sepal width"), N_("petal length"), N_("petal width"))


def _iris() -> pd.DataFrame:
    X, y = datasets.load_iris(return_X_y=True)
    species = np.array([N_("setosa"), N_("versicolor"), N_("virginica")])[y]
    return pd.DataFrame(X, columns=IRIS_FEATURES).assign(**{N_("species"): species})


def _diabetes() -> pd.DataFrame:
    data = datasets.load_diabetes(as_frame=True, scaled=False).frame
    names = {
        "age": N_("age"),
        "bmi": "BMI",
        "bp": N_("blood pressure"),
        "s6": N_("blood sugar"),
        "target": N_("disease progress"),
    }
    return data[list(names)].rename(columns=names)


OIL = Source("oil", N_("Oil price and MRT trips"), _oil, ("oil price",), "MRT trip length")
DIABETES = Source("diabetes", N_("Diabetes patients"), _diabetes, ("BMI",), "disease progress")
IRIS = Source("iris", N_("Iris flowers"), _iris, IRIS_FEATURES, "species")
IRIS_PETALS = Source("petals", N_("Iris petals"), _iris, IRIS_FEATURES[2:], "species")
IRIS_SEPALS = Source("sepals", N_("Iris sepals"), _iris, IRIS_FEATURES[:2], "species")
BLOBS = generated(
    "blobs",
    N_("Five blobs (generated)"),
    lambda: datasets.make_blobs(1500, centers=5, cluster_std=2, random_state=170),
)
MOONS = generated(
    "moons",
    N_("Two moons (generated)"),
    lambda: datasets.make_moons(200, noise=0.05, random_state=0),
)
NOISY_MOONS = generated(
    "noisy-moons",
    N_("Noisy moons (generated)"),
    lambda: datasets.make_moons(200, noise=0.3, random_state=0),
)
CIRCLES = generated(
    "circles",
    N_("A ring around a disc (generated)"),
    lambda: datasets.make_circles(200, noise=0.08, factor=0.4, random_state=0),
)
