"""From a language model's scores to the odds with which the next token is drawn."""

from dataclasses import dataclass

import numpy as np

from models.pretrained.attention.mechanism import softmax


@dataclass(frozen=True)
class Odds:
    ids: np.ndarray  # (vocabulary,), likeliest first; the other arrays follow this order
    plain: np.ndarray  # the model's own probabilities
    final: np.ndarray  # after temperature, top-k and top-p


def reshape_odds(logits: np.ndarray, temperature: float, top_k: int, top_p: float) -> Odds:
    """Temperature 0 always takes the likeliest token. Top-k 0 and top-p 1 cut nothing."""
    ids = np.argsort(-logits)
    scores = logits[ids].astype(float)
    if temperature == 0:
        temperature, top_k = 1, 1
    chances = softmax(scores / temperature)  # ✎ divide the scores by the temperature
    if top_k:
        chances[top_k:] = 0
        chances /= chances.sum()
    if top_p < 1:
        ahead = np.cumsum(chances) - chances  # ✎ the total chance of all likelier tokens
        chances[ahead >= top_p] = 0
    return Odds(ids, softmax(scores), chances / chances.sum())
