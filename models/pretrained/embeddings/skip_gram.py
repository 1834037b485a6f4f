"""Skip-gram: learn a vector for each word by predicting the words around it."""

from dataclasses import dataclass

import numpy as np
from scipy.special import log_softmax

from models.problem import Problem

STEPS, KEEP_EVERY = 120, 3
RATE = 0.04


@dataclass(frozen=True)
class Training:
    steps: np.ndarray  # (moments,)
    losses: np.ndarray  # (moments,)
    vectors: np.ndarray  # (moments, words, dimensions)
    pairs: int


def count_pairs(ids: np.ndarray, sentence: np.ndarray, window: int) -> np.ndarray:
    """(words, words): how often each word has each other one within `window` places of it."""
    counts = np.zeros((ids.max() + 1, ids.max() + 1))
    for gap in range(1, window + 1):
        together = sentence[gap:] == sentence[:-gap]
        np.add.at(counts, (ids[:-gap][together], ids[gap:][together]), 1)
    return counts + counts.T


def loss_and_gradients(
    vectors: np.ndarray, contexts: np.ndarray, shares: np.ndarray
) -> tuple[float, np.ndarray, np.ndarray]:
    """The mean cross-entropy over all pairs. `shares` is the counts divided by their sum."""
    scores = vectors @ contexts.T  # ✎ every word's dot product with every context
    log_chances = log_softmax(scores, axis=1)  # (words, words)
    errors = shares.sum(axis=1, keepdims=True) * np.exp(log_chances) - shares  # expected − seen
    return float(-(shares * log_chances).sum()), errors @ contexts, errors.T @ vectors


def train(
    ids: np.ndarray, sentence: np.ndarray, window: int, dimensions: int, seed: int
) -> Training:
    """Adam, on all the pairs at once. It lets rare words learn as fast as common ones."""
    counts = count_pairs(ids, sentence, window)
    if not counts.any():
        raise Problem("No sentence has two words, so there are no neighbours to learn from.")
    shares = counts / counts.sum()
    weights = np.random.default_rng(seed).normal(0, 0.1, (2, len(counts), dimensions))
    mean, square = np.zeros((2, *weights.shape))  # running averages of the gradient
    losses, history = [], []
    for step in range(STEPS + 1):
        loss, *gradients = loss_and_gradients(weights[0], weights[1], shares)
        if step % KEEP_EVERY == 0:
            losses.append(loss)
            history.append(weights[0])
        mean = 0.9 * mean + 0.1 * np.array(gradients)
        square = 0.99 * square + 0.01 * np.square(gradients)
        size = np.sqrt(square / (1 - 0.99 ** (step + 1))) + 1e-8
        weights = weights - RATE * mean / (1 - 0.9 ** (step + 1)) / size
    steps = KEEP_EVERY * np.arange(len(losses))
    return Training(steps, np.array(losses), np.array(history), int(counts.sum()))
