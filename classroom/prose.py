"""Lesson text: assets/lessons/LANGUAGE/SLUG.md, in sections that start with <!-- name -->."""

import re
from functools import cache

import numpy as np

from classroom import language
from models import paths


@cache
def _sections(slug: str, code: str) -> dict[str, str]:
    text = (paths.ASSETS / "lessons" / code / f"{slug}.md").read_text("utf-8")
    parts = re.split(r"^<!-- (.+) -->$", text, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def section(slug: str, name: str, /, **values: object) -> str:
    """`{{ name }}` marks a value, since single braces belong to the formulas.

    Floats are shown with significant digits. Pass a student's text through `as_text` first.
    """
    text = _sections(slug, language.current.get())[name]
    shown = {name: number(v) if isinstance(v, float) else str(v) for name, v in values.items()}
    return re.sub(r"\{\{ (\w+) \}\}", lambda match: shown[match[1]], text)


def has(slug: str, name: str) -> bool:
    return name in _sections(slug, language.current.get())


def number(value: float, digits: int = 5) -> str:
    """Significant digits, without an exponent unless it is extreme: 0.000040067, not 0.00."""
    if value and not 1e-9 < abs(value) < 1e12:
        return f"{value:.{digits - 1}e}"
    digits = max(digits, len(f"{abs(value):.0f}"))  # never round a whole number's own digits
    return np.format_float_positional(value + 0.0, digits, unique=False, fractional=False, trim="-")


def signed(value: float, digits: int = 5) -> str:
    """For a later term of a sum: "+ 3" or "− 3"."""
    return f"{'−' if value < 0 else '+'} {number(abs(value), digits)}"


def matrix(values: np.ndarray, digits: int = 5) -> str:
    """LaTeX for a matrix, or for a vector as a column."""
    rows = (
        " & ".join(number(value, digits) for value in row)
        for row in values.reshape(len(values), -1)
    )
    return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"
