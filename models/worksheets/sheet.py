"""What a worksheet is, and how an answer is marked."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from models.problem import Note

SEATS = range(1, 100)


@dataclass(frozen=True)
class Number:
    """Right if near any of `accepted`: the exact value, then what rounded working would give."""

    label: str  # a symbol, or text marked with N_
    accepted: tuple[float, ...]
    tolerance: float = 0.01  # two decimals, rounded or cut off

    def is_right(self, typed: str) -> bool:
        value = parse_number(typed)
        if value is None:
            return False
        if all(float(answer).is_integer() for answer in self.accepted):
            return any(abs(value - answer) < self.tolerance / 2 for answer in self.accepted)
        return any(abs(value - answer) < self.tolerance for answer in self.accepted)

    @property
    def answer(self) -> str:
        return f"{round(self.accepted[0], 4) + 0:.10g}"


@dataclass(frozen=True)
class Choice:
    """`accepted` holds every option that ties for right."""

    label: str
    options: tuple[str, ...]
    accepted: tuple[str, ...]

    def is_right(self, typed: str) -> bool:
        return typed in self.accepted

    @property
    def answer(self) -> str:
        return self.accepted[0]


@dataclass(frozen=True)
class Step:
    task: Note
    hint: Note
    cells: Sequence[Number | Choice]


@dataclass(frozen=True)
class Worksheet:
    introduction: Note
    table: pd.DataFrame
    steps: list[Step]


def roundings(value: float) -> tuple[float, ...]:
    """What a student may carry into the next step: exact, or rounded either way to 2–4 decimals."""
    near = (
        cut(value * 10**places) / 10**places
        for places in (2, 3, 4)
        for cut in (math.floor, math.ceil)
    )
    return (value, *near)


_DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_TERM = rf"(?:{_DECIMAL})?\*?√\(?{_DECIMAL}\)?|{_DECIMAL}"
_ANSWER = re.compile(rf"([-+]?)(?:(\d+)[ 又])?({_TERM})(?:/([-+]?)({_TERM}))?(%?)")


def parse_number(typed: str) -> float | None:
    """0.5, ０．５, 0,5, 50%, 1/2, ½, 1 1/2, 2分之1, 2√5 and sqrt(20) are all numbers."""
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", typed[:60])  # or 1½ would become 11/2
    text = (
        unicodedata.normalize("NFKC", text).lower().translate(str.maketrans("−–—⁄÷。×", "---//.*"))
    )
    text = (
        re.sub(r"^.*[=≈]|^約|\s+(?!\d+/)|(?<!\d)\s+", "", text)
        .replace("sqrt", "√")
        .replace("根號", "√")
    )
    text = re.sub(r"(\d+)分之(\d+)", r"\2/\1", text).replace("負", "-")
    if re.fullmatch(r"\(.*\)", text):
        text = text[1:-1]
    thousands = re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text)
    match = _ANSWER.fullmatch(text.replace(",", "" if thousands else "."))
    if not match:
        return None
    sign, whole, top, bottom_sign, bottom, percent = match.groups()
    divisor = _term(bottom or "1") * (-1 if bottom_sign == "-" else 1) * (100 if percent else 1)
    if not divisor:
        return None
    return (int(whole or 0) + _term(top) / divisor) * (-1 if sign == "-" else 1)


def _term(text: str) -> float:
    factor, _, root = text.partition("√")
    return float(factor.rstrip("*") or 1) * math.sqrt(float(root.strip("()") or 1))
