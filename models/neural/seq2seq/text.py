"""Sentences to tokens, and tokens to numbers. English is read in words, Chinese in characters."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

# Every vocabulary begins with these three.
UNKNOWN, START, END = range(3)
SPECIAL = ["□", "▶", "■"]

TOKEN = re.compile(r"[a-z]+n't|'(?:s|m|re|ve|ll|d)\b|[^\W\d_]+|\d|[,.?!]")
QUESTION = re.compile(
    r"(who|what|when|where|which|why|how|am|is|are|was|were|do|does|did|can|could|will|would"
    r"|shall|should|may) "
)


def english_tokens(sentence: str) -> list[str]:
    """Every training sentence ends with a mark, so one that lacks it is given one."""
    sentence = unicodedata.normalize("NFKC", sentence).lower().replace("’", "'")
    tokens = TOKEN.findall(sentence)
    if tokens and tokens[-1] not in ".?!":
        tokens.append("?" if QUESTION.match(" ".join(tokens)) else ".")
    return tokens


def chinese_tokens(sentence: str) -> list[str]:
    full_width = sentence.translate(str.maketrans(",.?!:", "，。？！："))
    return [mark for mark in full_width if mark.isprintable() and not mark.isspace()]


def words_in(tokens: Sequence[str]) -> int:
    return sum(token[0].isalnum() for token in tokens)


def vocabulary(sentences: Iterable[Sequence[str]], at_least: int) -> np.ndarray:
    counts = Counter(token for sentence in sentences for token in sentence)
    return np.array(SPECIAL + [token for token, count in counts.most_common() if count >= at_least])


def numbered(tokens: Sequence[str], known: np.ndarray) -> np.ndarray:
    """Each token's place in the vocabulary. With no match, argmax gives 0, which is UNKNOWN."""
    return np.argmax(np.array(tokens, str)[:, None] == known, axis=1)
