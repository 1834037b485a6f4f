"""Text → tokens → ids → a padded row. A token is a Chinese character, an English word or a mark."""

import re
from dataclasses import dataclass

import numpy as np

from models.neural.sentiment.text import PADDING, UNKNOWN, characters, fold
from models.problem import Problem

FIRST_ID = UNKNOWN + 1
TOKEN = re.compile(r"[a-z0-9à-ÿ]+(?:['’][a-z]+)?|\S")


@dataclass(frozen=True)
class Sentence:
    pieces: list[str]  # each token as it was typed
    ids: list[int]
    padded: np.ndarray  # (length,): what the network reads


def forms(text: str) -> tuple[str, str]:
    """As typed and as looked up, letter for letter. 點 and 点 share an id, and so do A and a."""
    if text.isascii():
        return text, text.lower()
    typed = characters(text)
    return typed, "".join(map(fold, typed))


def pad(ids: np.ndarray, at_end: bool) -> np.ndarray:
    """ids: (texts, length), with the padding at the end. Move it to the front unless `at_end`."""
    if at_end:
        return ids
    return np.take_along_axis(ids, np.argsort(ids != PADDING, axis=1, kind="stable"), axis=1)


def read_sentence(sentence: str, vocabulary: str, length: int, pad_end: bool) -> Sentence:
    """`vocabulary` holds the known tokens in order of id, with spaces between them."""
    typed, plain = forms(sentence)
    found = list(TOKEN.finditer(plain))
    if not found:
        raise Problem("Type some text first, or pick an example.")
    known = {token: id for id, token in enumerate(vocabulary.split(), start=FIRST_ID)}
    ids = [known.get(match[0], UNKNOWN) for match in found]  # ✎ each token's id, or UNKNOWN
    row = np.array([(ids + [PADDING] * length)[:length]])
    pieces = [typed[match.start() : match.end()] for match in found]
    return Sentence(pieces, ids, pad(row, pad_end)[0])


def windows(ids: np.ndarray, window: int, alphabet: str) -> np.ndarray:
    """(len(ids) + 1, window): what comes before each place, back to the start of its line."""
    line_break = FIRST_ID + alphabet.index("\n") if "\n" in alphabet else -1
    padded = np.concatenate([np.full(window, PADDING, ids.dtype), ids])
    before = np.lib.stride_tricks.sliding_window_view(padded, window)
    earlier_line = np.cumsum(before[:, ::-1] == line_break, axis=1)[:, ::-1] > 0
    return np.where(earlier_line, PADDING, before)
