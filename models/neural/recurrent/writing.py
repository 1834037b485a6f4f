"""Write a character at a time: predict the next one, draw one by chance, and feed it back."""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from models.neural.cells import last_state
from models.neural.recurrent.text import FIRST_ID, windows
from models.neural.sentiment.text import UNKNOWN

CANDIDATES = 6
WEIGHTS = ("embeddings", "kernel", "recurrent_kernel", "bias", "dense_kernel", "dense_bias")


@dataclass(frozen=True)
class Writing:
    text: str  # what it added to the opening
    candidates: list[str]  # for each character: the likeliest few, then the chosen if not there
    chances: list[np.ndarray]  # of those candidates


def write(
    opening: str,
    count: int,
    temperature: float,
    seed: int,
    alphabet: str,
    window: int,
    embeddings: np.ndarray,  # (tokens, embedding)
    kernel: np.ndarray,  # the GRU's three arrays
    recurrent_kernel: np.ndarray,
    bias: np.ndarray,
    dense_kernel: np.ndarray,  # (units, tokens)
    dense_bias: np.ndarray,
) -> Writing:
    """A temperature of 0 always takes the likeliest character."""
    rng = np.random.default_rng(seed)
    gru = [array.astype(float) for array in (kernel, recurrent_kernel, bias)]
    dense_kernel = dense_kernel.astype(float)
    ids = [FIRST_ID + alphabet.index(c) if c in alphabet else UNKNOWN for c in opening]
    text, candidates, chances = "", [], []
    for _ in range(count):
        recent = windows(np.array(ids[-window:], int), window, alphabet)[-1:]  # (1, window)
        h = last_state("GRU", embeddings[recent], gru)[0]
        scores = (h @ dense_kernel + dense_bias)[FIRST_ID:]  # never padding or UNKNOWN
        p = softmax(scores / max(temperature, 1e-9))  # ✎ divide by the temperature, then softmax
        chosen = int(rng.choice(len(p), p=p))
        shown = list(dict.fromkeys([*np.argsort(-scores)[:CANDIDATES], chosen]))
        ids.append(FIRST_ID + chosen)
        text += alphabet[chosen]
        candidates.append("".join(alphabet[index] for index in shown))
        chances.append(p[shown])
    return Writing(text, candidates, chances)
