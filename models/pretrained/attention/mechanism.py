"""Attention itself, and the positions that it needs in order to know the order of words."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Attention:
    scores: np.ndarray  # (tokens, tokens): a row for each query, a column for each key
    scaled: np.ndarray
    weights: np.ndarray  # each row adds up to 1
    output: np.ndarray  # (tokens, width)


@dataclass(frozen=True)
class Positions:
    encoding: np.ndarray  # (positions, width)
    similarity: np.ndarray  # (positions, positions): the cosine of each pair
    outputs: np.ndarray  # (2, width): one word's output as the first of three, and as the last


def softmax(scores: np.ndarray) -> np.ndarray:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))  # the shift prevents overflow
    return powers / powers.sum(axis=-1, keepdims=True)  # ✎ make each row add up to 1


def attend(Q: np.ndarray, K: np.ndarray, V: np.ndarray, causal: bool = False) -> Attention:
    """Each is (tokens, width), after any axes for layers and heads. `causal` hides later tokens."""
    scores = Q @ K.swapaxes(-1, -2)  # ✎ every query · every key
    scaled = scores / Q.shape[-1] ** 0.5  # ✎ divide by the square root of the width
    visible = np.tri(Q.shape[-2], dtype=bool) if causal else True
    weights = softmax(np.where(visible, scaled, -np.inf))
    output = weights @ V  # ✎ blend the values
    return Attention(scores, scaled, weights, output)


def encode_positions(count: int, width: int, base: float, added: bool) -> Positions:
    """Pairs of sines and cosines, from quick to slow. `added` gives them to a toy sentence."""
    speeds = base ** -(np.arange(0, width, 2) / width)  # (width / 2,)
    angles = np.outer(np.arange(count), speeds)  # ✎ position × speed
    encoding = np.stack([np.sin(angles), np.cos(angles)], axis=2).reshape(count, width)
    similarity = encoding @ encoding.T / (width / 2)  # each pair has sin² + cos² = 1

    dog, bites, man = np.random.default_rng(0).normal(size=(3, width))  # made-up word vectors
    forwards, backwards = (
        np.array(sentence) + added * encoding[:3]
        for sentence in ([dog, bites, man], [man, bites, dog])
    )
    as_first = attend(forwards, forwards, forwards).output[0]
    as_last = attend(backwards, backwards, backwards).output[2]
    return Positions(encoding, similarity, np.array([as_first, as_last]))
