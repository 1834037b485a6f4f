"""The playground's six kinds of data. They fill a square from −6 to 6, and `noise` is 0 to 0.5."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pandas as pd

from models.data.sources import Source, generated
from models.problem import N_

POINTS = 500
Points = tuple[np.ndarray, np.ndarray]
Maker = Callable[[np.random.Generator, float], Points]

_CLASSES = np.arange(POINTS) % 2


def _polar(radius: np.ndarray, angle: np.ndarray) -> np.ndarray:
    return radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])


def _shaken(X: np.ndarray, rng: np.random.Generator, reach: float) -> np.ndarray:
    return X + reach * rng.uniform(-1, 1, X.shape)


def _circle(rng: np.random.Generator, noise: float) -> Points:
    radius = np.where(_CLASSES, rng.uniform(0, 2.5, POINTS), rng.uniform(3.5, 5, POINTS))
    return _shaken(_polar(radius, rng.uniform(0, 2 * np.pi, POINTS)), rng, 4 * noise), _CLASSES


def _xor(rng: np.random.Generator, noise: float) -> Points:
    X = rng.uniform(0.3, 5.3, (POINTS, 2)) * rng.choice([-1, 1], (POINTS, 2))
    return X, (_shaken(X, rng, 5 * noise).prod(axis=1) > 0).astype(int)


def _clouds(rng: np.random.Generator, noise: float) -> Points:
    return rng.normal(4 * _CLASSES[:, None] - 2, 0.7 + 2.6 * noise, (POINTS, 2)), _CLASSES


def _spiral(rng: np.random.Generator, noise: float) -> Points:
    along = np.linspace(0, 1, POINTS)
    return _shaken(_polar(5 * along, np.pi * (3.5 * along + _CLASSES)), rng, noise), _CLASSES


def _plane(rng: np.random.Generator, noise: float) -> Points:
    X = rng.uniform(-6, 6, (POINTS, 2))
    return X, _shaken(X, rng, 6 * noise).sum(axis=1) / 10


def _hills(rng: np.random.Generator, noise: float) -> Points:
    """Three hills and three hollows, in a chequered pattern."""
    X = rng.uniform(-6, 6, (POINTS, 2))
    centres = np.array([(across, up) for up in (2.5, -2.5) for across in (-4, 0, 4)])
    squared = ((_shaken(X, rng, 3 * noise)[:, None] - centres) ** 2).sum(axis=2)
    return X, np.exp(-squared / 2.5) @ [1, -1, 1, -1, 1, -1]


KINDS: dict[str, dict[str, tuple[str, Maker]]] = {
    "classification": {
        "circle": (N_("Circle (generated)"), _circle),
        "xor": (N_("Four quarters, XOR (generated)"), _xor),
        "clouds": (N_("Two clouds (generated)"), _clouds),
        "spiral": (N_("Spiral (generated)"), _spiral),
    },
    "regression": {
        "hills": (N_("Hills and hollows (generated)"), _hills),
        "plane": (N_("A tilted plane (generated)"), _plane),
    },
}


@lru_cache(32)
def sources(task: str, noise: float, seed: int) -> list[Source]:
    def source(id: str, title: str, make: Maker) -> Source:
        def points() -> Points:
            X, y = make(np.random.default_rng(seed), noise)
            return X.round(3), y.round(3)

        def table() -> pd.DataFrame:
            return pd.DataFrame(np.column_stack(points()), columns=["x₁", "x₂", "y"])

        if task == "classification":
            return generated(id, title, points)
        return Source(id, title, table, ("x₁", "x₂"), "y")

    return [source(id, *kind) for id, kind in KINDS[task].items()]
