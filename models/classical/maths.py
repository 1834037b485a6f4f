"""Vectors, matrices and slopes: the maths that the rest of the course stands on."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from models.problem import Problem

# Each curve f(x), then its derivative f′(x).
CURVES: dict[str, tuple[Callable, Callable]] = {
    "square": (lambda x: x**2, lambda x: 2 * x),
    "cubic": (lambda x: x**3 - 3 * x, lambda x: 3 * x**2 - 3),
    "quartic": (lambda x: x**4 - 70 * x**2 - 80 * x + 90, lambda x: 4 * x**3 - 140 * x - 80),
    "sine": (np.sin, np.cos),
    "sigmoid": (expit, lambda x: expit(x) * (1 - expit(x))),
}

# Each surface f(x, y), then its partial derivatives ∂f/∂x and ∂f/∂y.
SURFACES = {
    "bowl": (lambda x, y: x**2 + 2 * y**2, lambda x, y: 2 * x, lambda x, y: 4 * y),
    "valley": (lambda x, y: x**2 + x * y + y**2, lambda x, y: 2 * x + y, lambda x, y: x + 2 * y),
    "saddle": (lambda x, y: x**2 - y**2, lambda x, y: 2 * x, lambda x, y: -2 * y),
    "hills": (
        lambda x, y: 3 * np.sin(x) * np.cos(y),
        lambda x, y: 3 * np.cos(x) * np.cos(y),
        lambda x, y: -3 * np.sin(x) * np.sin(y),
    ),
}


@dataclass(frozen=True)
class Pair:
    total: np.ndarray
    dot: float
    lengths: np.ndarray  # of a, and of b
    degrees: float | None  # between them; a vector of length zero points nowhere
    shadow: np.ndarray  # the part of b that lies along a


@dataclass(frozen=True)
class Transposed:
    matrix: np.ndarray


@dataclass(frozen=True)
class Product:
    terms: np.ndarray  # (rows of A, columns of B, shared length): what each cell adds up
    matrix: np.ndarray  # (rows of A, columns of B)


@dataclass(frozen=True)
class Tangents:
    x: np.ndarray
    height: np.ndarray
    slope: np.ndarray
    flat: np.ndarray  # the positions in x at which the slope is zero


@dataclass(frozen=True)
class Chords:
    height: float  # f(x)
    rise: np.ndarray  # f(x + h) − f(x), for each step h
    slope: np.ndarray
    derivative: float  # what those slopes close in on


@dataclass(frozen=True)
class Slices:
    height: float
    gradient: np.ndarray  # (∂f/∂x, ∂f/∂y)
    along_x: np.ndarray  # the heights with y held still
    along_y: np.ndarray  # the heights with x held still


def compare(a: np.ndarray, b: np.ndarray) -> Pair:
    dot = (a * b).sum()  # ✎ multiply matching entries, then add
    lengths = np.linalg.norm([a, b], axis=1)
    if not lengths.all():
        return Pair(a + b, dot, lengths, None, np.zeros(len(a)))
    cosine = dot / lengths.prod()  # ✎ the dot product over both lengths
    degrees = np.degrees(np.arccos(np.clip(cosine, -1, 1)))
    return Pair(a + b, dot, lengths, degrees, a * dot / lengths[0] ** 2)


def transpose(A: np.ndarray) -> Transposed:
    """NumPy's short way is A.T."""
    rows, columns = A.shape
    swapped = np.zeros((columns, rows))
    for i, j in np.ndindex(rows, columns):
        swapped[j, i] = A[i, j]  # ✎ row i, column j goes to row j, column i
    return Transposed(swapped)


def multiply(A: np.ndarray, B: np.ndarray) -> Product:
    """NumPy's short way is A @ B."""
    if A.shape[1] != B.shape[0]:
        raise Problem(
            "These shapes do not fit: {a} times {b}. Each row on the left has length {columns}, "
            "but each column on the right has length {rows}, so their numbers cannot pair up.",
            a="{}×{}".format(*A.shape),
            b="{}×{}".format(*B.shape),
            columns=A.shape[1],
            rows=B.shape[0],
        )
    terms = np.zeros((A.shape[0], B.shape[1], A.shape[1]))
    for i, j in np.ndindex(terms.shape[:2]):
        terms[i, j] = A[i, :] * B[:, j]  # ✎ row i of A times column j of B, pair by pair
    return Product(terms, terms.sum(axis=2))


def tangents(curve: str, reach: float, count: int = 161) -> Tangents:
    f, derivative = CURVES[curve]
    x = np.linspace(-reach, reach, count)  # ✎ evenly spaced places from −reach to reach
    flat = np.flatnonzero(np.diff(derivative(x) >= 0))
    for index in flat:  # the slope changes sign within this step: stop exactly where it does
        level = brentq(derivative, x[index], x[index + 1])
        nearer = index + int(x[index + 1] - level < level - x[index])
        x[nearer], flat[flat == index] = level, nearer
    return Tangents(x, f(x), derivative(x), flat)


def chords(curve: str, x: float, h: np.ndarray) -> Chords:
    f, derivative = CURVES[curve]
    rise = f(x + h) - f(x)  # ✎ how much f changes over a step of h
    slope = rise / h  # ✎ rise over run
    return Chords(float(f(x)), rise, slope, float(derivative(x)))


def slices(surface: str, x: float, y: float, across: np.ndarray) -> Slices:
    f, by_x, by_y = SURFACES[surface]
    along_x = f(across, y)  # ✎ x runs across while y is held still
    along_y = f(x, across)  # ✎ and the other way round
    return Slices(float(f(x, y)), np.array([by_x(x, y), by_y(x, y)]), along_x, along_y)
