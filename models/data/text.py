"""Check what a student typed, tell its language, and cut it into sentences."""

import re
from typing import Literal

import regex

from models.problem import Problem

MAX_CHARACTERS = 10_000

Span = tuple[int, int]  # start and stop, in characters

_SENTENCE_END = re.compile(
    r"""[。！？]+[」』）”]* | \n\s*\n
    | (?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)(?<!\bSt)(?<!\b[A-Za-z])(?<!\betc)(?<!\bvs)
      [.!?]+(?:(?=\s)|["”')]*(?=\s+[^a-z\s]|\s*$))
    | (?<=[\u4e00-\u9fff])(?:[!?]+|\n)""",
    re.VERBOSE,
)


def checked(text: str | None) -> str:
    """The text without its outer spaces, if there is some and not too much."""
    text = (text or "").strip()
    if not text:
        raise Problem("Type some text first, or pick an example.")
    if len(text) > MAX_CHARACTERS:
        raise Problem(
            "This text has {length:,} characters and the limit is {limit:,}. Try a part of it.",
            length=len(text),
            limit=MAX_CHARACTERS,
        )
    return text


def language_of(text: str) -> Literal["zh", "en", "other"]:
    """By script, so "en" stands for anything in Latin letters. A stray foreign name is ignored."""
    chinese = len(regex.findall(r"\p{Han}", text))
    latin_words = len(regex.findall(r"\p{Latin}+", text))
    other = len(regex.findall(r"[\p{L}--[\p{Han}\p{Latin}\p{Bopomofo}]]", text, regex.V1))
    if other > 0.3 * (chinese + latin_words) or not chinese + latin_words:
        return "other"
    return "zh" if chinese >= latin_words else "en"


def sentences(text: str) -> list[Span]:
    stops = [match.end() for match in _SENTENCE_END.finditer(text)]
    spans = []
    for start, stop in zip([0, *stops], [*stops, len(text)], strict=True):
        part = text[start:stop]
        if part.strip():
            spans.append((stop - len(part.lstrip()), start + len(part.rstrip())))
    return spans
