"""Sentence vectors, and the tasks that they can do in Chinese by comparing meanings."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.special import softmax

from models.data.text import sentences
from models.pretrained.text_model import Encoder
from models.pretrained.understanding import Mark, Scores, ranked, split_labels

MAX_TOKENS = 126  # the length that the model was trained on
BATCH = 16
LABEL_SHARPNESS = 12  # cosines lie close together; this spreads them before the softmax


@dataclass(frozen=True)
class Comparison:
    vectors: np.ndarray  # (2, 384), each of length 1
    cosine: float


def embed(model: Encoder, texts: list[str]) -> np.ndarray:
    """One vector of length 1 for each text. A long text is the weighted sum of its pieces."""
    owners, encodings = [], []
    for index, text in enumerate(texts):
        for start, stop in model.pieces(text, MAX_TOKENS):
            owners.append(index)
            encodings.append(model.tokenizer.encode(text[start:stop]))
    vectors = np.zeros((len(texts), model.config["hidden_size"]), np.float32)
    for rows in _like_lengths([len(encoding) for encoding in encodings]):
        batch = [encodings[row] for row in rows]
        weighted = model.run(batch) * np.array([[len(encoding)] for encoding in batch])
        np.add.at(vectors, [owners[row] for row in rows], weighted)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _like_lengths(lengths: list[int]) -> list[list[int]]:
    """Batches of row numbers. Padding a short text to match a long one would double the work."""
    batches: list[list[int]] = []
    for row in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or len(batches[-1]) == BATCH or lengths[row] > lengths[batches[-1][0]] + 24:
            batches.append([])
        batches[-1].append(row)
    return batches


def compare(model: Encoder, text: str, other: str) -> Comparison:
    vectors = embed(model, [text, other])
    return Comparison(vectors, float(vectors[0] @ vectors[1]))


def closest_label(model: Encoder, text: str, labels: str) -> Scores:
    names = split_labels(labels)
    vectors = embed(model, [text, *names])
    return ranked(names, softmax(LABEL_SHARPNESS * vectors[1:] @ vectors[0]))


def closest_sentence(model: Encoder, passage: str, question: str) -> Mark:
    """Closest in meaning, with a bonus for the question's own words (pairs of characters)."""
    spans = sentences(passage)
    texts = [passage[start:stop] for start, stop in spans]
    vectors = embed(model, [question, *texts])
    pairs = set(pairwise(question))
    shared = np.array([len(pairs & set(pairwise(text))) / max(1, len(pairs)) for text in texts])
    scores = (2 * vectors[1:] @ vectors[0] + shared) / 3
    return Mark(spans[scores.argmax()], float(scores.max()))


def key_sentences(model: Encoder, text: str) -> list[Mark]:
    """The third of the sentences (five at most) that lie closest to the average meaning."""
    spans = sentences(text)
    vectors = embed(model, [text[start:stop] for start, stop in spans])
    centrality = vectors @ vectors.mean(axis=0)
    chosen = np.argsort(-centrality)[: np.clip(round(len(spans) / 3), 1, 5)]
    return [Mark(spans[index], float(centrality[index])) for index in sorted(chosen)]
