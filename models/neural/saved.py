"""Use a trained network in plain Keras. The pages hand this code out with the model."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import keras
import numpy as np


@dataclass(frozen=True)
class Prediction:
    classes: np.ndarray  # (n,)
    probabilities: np.ndarray  # (n, classes)


def predict(model_file: str, inputs: np.ndarray) -> Prediction:
    """Pictures are (n, rows, columns, channels), from 0 to 255: the model scales them itself."""
    model = keras.saving.load_model(model_file)
    probabilities = model.predict(inputs.astype(model.inputs[0].dtype), verbose=0)
    classes = probabilities.argmax(axis=1)  # ✎ the likeliest class of each
    return Prediction(classes, probabilities)


def unpack_and_predict(saved: np.ndarray, inputs: np.ndarray) -> Prediction:
    """`saved` is a .keras file's bytes, so that a notebook needs no file beside it."""
    with tempfile.TemporaryDirectory() as folder:
        saved.tofile(Path(folder, "model.keras"))
        return predict(str(Path(folder, "model.keras")), inputs)
