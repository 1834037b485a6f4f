"""Chinese for a model that reads only English: look each word up, or refuse. Never guess."""

from collections.abc import Mapping
from functools import cache

import regex

from models import paths
from models.pretrained.imagenet import chinese_names
from models.problem import Problem

_FOREIGN = regex.compile(r"[\p{L}--\p{Latin}]+", regex.V1)
LONGEST_ENTRY = 16  # characters
# English needs no word for these.
SILENT = ["的", *(f"一{measure}" for measure in "個隻張杯朵座位台輛棵條本顆碗")]

MODIFIERS = "紅橘黃綠藍紫黑白灰棕大小老新和與在"


@cache
def dictionary() -> dict[str, str]:
    """ImageNet's 1,000 names, and everyday words, which come first."""
    english = (paths.ASSETS / "imagenet" / "names-en.txt").read_text("utf-8").splitlines()
    words = dict(zip(chinese_names(), english, strict=True))
    for line in (paths.ASSETS / "image-text" / "words.txt").read_text("utf-8").splitlines():
        meaning, _, spellings = line.partition(": ")
        words |= dict.fromkeys(spellings.split(), meaning)
    return words | dict.fromkeys(SILENT, "")


def to_english(text: str, phrases: Mapping[str, str]) -> str:
    """`phrases` adds to the dictionary. Text in Latin letters comes back as it is."""
    if not _FOREIGN.search(text):
        return text
    known = dictionary() | dict(phrases)
    if known.get(text):
        return known[text]

    def look_up(run: regex.Match[str]) -> str:
        rest, words, after_lone = run[0], [], False
        while rest:  # the longest entry first, so that 熱狗 is not a dog that feels hot
            starts = (rest[:length] for length in range(LONGEST_ENTRY, 0, -1))
            start = next((start for start in starts if start in known), None)
            # Lone characters side by side are often one word: 火雞 is no “fire chicken”.
            lone = bool(start and len(start) == 1 and known[start])
            if start is None or (lone and after_lone and start not in MODIFIERS):
                raise _not_english(text)
            words.append(known[start])
            rest, after_lone = rest[len(start) :], lone and start not in MODIFIERS
        return f" {' '.join(words)} "

    english = " ".join(_FOREIGN.sub(look_up, text).split())
    if not regex.search(r"\w", english):
        raise _not_english(text)
    return english


def _not_english(text: str) -> Problem:
    shortened = text if len(text) <= 30 else text[:30] + "…"
    return Problem(
        "“{text}” has to be in English here, and the app's small Chinese dictionary does not "
        "cover it. Try a common noun, or write it in English.",
        text=shortened,
    )
