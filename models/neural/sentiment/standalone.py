"""The review BiLSTM in plain Keras, for the lesson's notebook."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from models.neural.sentiment.networks import recurrent_net
from models.neural.sentiment.text import Vocabulary


@dataclass(frozen=True)
class Verdict:
    ids: list[int]
    positive: float


def judge_review(
    review: str, width: int, units: int, known: np.ndarray, saved_weights: np.ndarray
) -> Verdict:
    """`known` is the vocabulary's code points, and `saved_weights` a .keras file's bytes."""
    vocabulary = Vocabulary("".join(map(chr, known)))
    model = recurrent_net("bilstm", np.zeros((len(vocabulary), width)), units)
    with tempfile.TemporaryDirectory() as folder:
        saved_weights.tofile(Path(folder, "bilstm.keras"))
        model.load_weights(Path(folder, "bilstm.keras"))
    ids = vocabulary.encode(review)  # ✎ characters → ids
    return Verdict(ids, float(model.predict(np.array([ids]))[0, 1]))
