"""Sentences as vectors: by the multilingual model, or by the words that they contain."""

from dataclasses import dataclass

import numpy as np

from models.data.text import checked
from models.pretrained import hub
from models.pretrained.embeddings.corpus import split
from models.pretrained.meaning import MAX_TOKENS, embed
from models.pretrained.text_model import Encoder

ENCODER = hub.SENTENCES.entry(Encoder)


@dataclass(frozen=True)
class Reading:
    texts: list[str]  # as the model read them
    vectors: np.ndarray  # (texts, 384), each of length 1
    cut: bool  # whether any was too long


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in checked(text).splitlines() if line.strip()]


def read(model: Encoder, texts: list[str]) -> Reading:
    kept = [text[: model.pieces(text, MAX_TOKENS)[0][1]] for text in texts]
    return Reading(kept, embed(model, kept), kept != texts)


def bag_of_words(texts: list[str]) -> np.ndarray:
    """(texts, different words): each text is the sum of its words' one-hot vectors."""
    bags = [[word for line in split(text) for word in line] for text in texts]
    column_of = {word: column for column, word in enumerate(sorted(set().union(*bags)))}
    counts = np.zeros((len(texts), max(2, len(column_of))))  # a map needs two dimensions
    for row, bag in zip(counts, bags, strict=True):
        np.add.at(row, [column_of[word] for word in bag], 1)
    return counts
