"""A small matrix as a student types it: a row on each line."""

import re
import unicodedata

import numpy as np

from models.problem import Problem
from models.worksheets.sheet import parse_number

MAX_SIDE, MAX_SIZE, DECIMALS = 4, 1000, 3


def read_matrix(text: str) -> np.ndarray:
    """Also takes semicolons between rows, and Python's [[1, 2], [3, 4]]."""
    lines = re.split(r"[\n;\]]", unicodedata.normalize("NFKC", text))
    rows = [cells for line in lines if (cells := re.findall(r"[^\s,、\[]+", line))]
    if not rows:
        raise Problem("The matrix is empty. Type numbers with spaces between, a row on each line.")
    for number, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            raise Problem(
                "Row 1 has length {first}, but row {row} has length {length}. "
                "Every row of a matrix must be equally long.",
                first=len(rows[0]),
                row=number,
                length=len(row),
            )
    if max(len(rows), len(rows[0])) > MAX_SIDE:
        raise Problem("There is room here for {side} rows and {side} columns.", side=MAX_SIDE)
    return np.array([[_entry(cell) for cell in row] for row in rows])


def _entry(cell: str) -> float:
    value = parse_number(cell)
    if value is None or not abs(value) <= MAX_SIZE:
        raise Problem("“{cell}” is not a number from −{size} to {size}.", cell=cell, size=MAX_SIZE)
    return round(value, DECIMALS) + 0.0


def write_matrix(matrix: np.ndarray, gap: str = " ", row_end: str = "\n") -> str:
    return row_end.join(gap.join(f"{value:g}" for value in row) for row in matrix)
