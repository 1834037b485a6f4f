"""Use a trained text network in plain Keras. The page hands this code out with the model."""

from dataclasses import dataclass
from typing import Any

import keras

from models.neural.recurrent.text import read_sentence
from models.neural.recurrent.writing import WEIGHTS, Writing, write
from models.neural.saved import predict


@dataclass(frozen=True)
class Verdict:
    answer: str
    probabilities: dict[str, float]


def classify(
    model_file: str, sentence: str, classes: list[str], length: int, pad_end: bool, vocabulary: str
) -> Verdict:
    found = predict(model_file, read_sentence(sentence, vocabulary, length, pad_end).padded[None])
    probabilities = dict(zip(classes, found.probabilities[0].tolist(), strict=True))
    return Verdict(classes[found.classes[0]], probabilities)


def write_with(model_file: str, **settings: Any) -> Writing:
    weights = keras.saving.load_model(model_file).get_weights()
    return write(**settings, **dict(zip(WEIGHTS, weights, strict=True)))
