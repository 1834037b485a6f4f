"""Shapes that several lessons draw."""

import numpy as np
from numpy.typing import ArrayLike

from classroom import marks

_ANGLES = np.linspace(0, 2 * np.pi, 73)
CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])  # of radius 1, and closed


def straight(x: ArrayLike, b0: float, b1: float, colour: int | str, **style: object) -> marks.Mark:
    """The line b0 + b1·x, from the lowest x to the highest."""
    ends = np.array([np.min(x), np.max(x)])
    return marks.curve(ends, b0 + b1 * ends, colour, **style)
