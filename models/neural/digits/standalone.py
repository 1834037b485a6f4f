"""The digit CNN in plain Keras, for the lesson's notebook."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from models.neural.digits.frame import frame_like_mnist
from models.neural.digits.networks import cnn


@dataclass(frozen=True)
class Guess:
    digit: int
    probabilities: np.ndarray  # (10,)


def read_digit(ink: np.ndarray, filters: int, saved_weights: np.ndarray) -> Guess:
    """`ink` is a cropped digit, from 0 (paper) to 1. `saved_weights` is a .keras file's bytes."""
    model = cnn(filters)
    with tempfile.TemporaryDirectory() as folder:
        saved_weights.tofile(Path(folder, "cnn.keras"))
        model.load_weights(Path(folder, "cnn.keras"))
    picture = frame_like_mnist(ink.astype(np.float32))
    probabilities = model.predict(picture.reshape(1, 28, 28, 1))[0]  # ✎ a batch of one picture
    return Guess(int(probabilities.argmax()), probabilities)
