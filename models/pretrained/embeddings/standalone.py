"""Sentence vectors through sentence-transformers itself, for the lesson's notebook."""

from dataclasses import dataclass

import numpy as np
from sentence_transformers import SentenceTransformer


@dataclass(frozen=True)
class Similarities:
    cosines: np.ndarray  # (queries, sentences)
    closest: list[str]  # to each query


def compare(model: str, revision: str, queries: list[str], sentences: list[str]) -> Similarities:
    encoder = SentenceTransformer(model, revision=revision)
    asked = encoder.encode(queries, normalize_embeddings=True)  # (queries, 384)
    known = encoder.encode(sentences, normalize_embeddings=True)  # ✎ the same for the sentences
    cosines = np.asarray(asked @ known.T)  # ✎ every dot product
    return Similarities(cosines, [sentences[index] for index in cosines.argmax(axis=1)])
