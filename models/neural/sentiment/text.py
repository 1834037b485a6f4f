"""Characters → ids. Traditional and Simplified forms of a character share one id."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from opencc import OpenCC

PADDING, UNKNOWN = 0, 1

_to_simplified = OpenCC("t2s").convert
_SAME_WORD = str.maketrans(
    "著妳牠祂臺", "着你它他台"
)  # Taiwan's spellings that OpenCC leaves alone


@lru_cache(maxsize=20_000)
def fold(character: str) -> str:
    """The one form that the model knows: waimai_10k is in Simplified Chinese."""
    plain = unicodedata.normalize("NFKC", character).lower()
    return _to_simplified(plain).translate(_SAME_WORD)[:1]


def characters(text: str) -> str:
    """What is read: line breaks and spaces become one space, and invisible marks go."""
    spaced = " ".join(text.split())
    return "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs", "Mn"))


def folded(text: str) -> str:
    return "".join(map(fold, characters(text)))


class Vocabulary:
    def __init__(self, known: str) -> None:
        self.known = known
        self._ids = {character: index for index, character in enumerate(known, start=2)}

    @classmethod
    def from_texts(cls, texts: Iterable[str]) -> "Vocabulary":
        """Characters seen once stay unknown, so the model learns what to do with UNKNOWN."""
        counts = Counter("".join(map(folded, texts)))
        return cls("".join(character for character, count in counts.most_common() if count > 1))

    def __len__(self) -> int:
        return len(self.known) + 2

    def encode(self, text: str) -> list[int]:
        return [self._ids.get(character, UNKNOWN) for character in folded(text)]
