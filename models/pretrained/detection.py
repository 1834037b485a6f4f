"""DETR makes 100 guesses about a photo, each a box and a name. A threshold picks among them."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.special import softmax

from models.pretrained import hub
from models.runtime import Network

SHORTER_SIDE, LONGER_SIDE = 800, 1333  # the size that the model was tested at
PATCH = 32  # pixels to each cell of the ResNet's last feature map


@dataclass(frozen=True)
class Guesses:
    names: list[str]  # each guess's likeliest object, in English
    scores: np.ndarray  # (100,): the probability of that object
    nothing: np.ndarray  # (100,): the probability of "no object"
    boxes: np.ndarray  # (100, 4): left, top, right, bottom, as shares of the photo
    attention: np.ndarray  # (100, rows, columns): where each guess looked; each sums to 1

    def above(self, threshold: float) -> np.ndarray:
        return np.flatnonzero(self.scores > threshold)

    @property
    def surest_first(self) -> np.ndarray:
        return np.argsort(-self.scores, kind="stable")


def resized(photo: Image.Image) -> Image.Image:
    scale = min(SHORTER_SIDE / min(photo.size), LONGER_SIDE / max(photo.size))
    width, height = (max(PATCH, int(scale * side + 1e-6)) for side in photo.size)
    return photo.resize((width, height), Image.Resampling.BILINEAR)


class Detector:
    def __init__(self, folder: Path) -> None:
        self.network = Network(folder / "model.xml")
        self.names = json.loads((folder / "config.json").read_text("utf-8"))["id2label"]

    def guess(self, pixels: np.ndarray) -> Guesses:
        """`pixels` is (rows, columns, 3), of any size."""
        large = np.asarray(resized(Image.fromarray(pixels)), np.float32)
        logits, boxes, attention = self.network(large[None])
        probabilities = softmax(logits, axis=1)  # (100, 92): the last is "no object"
        objects = probabilities[:, :-1]
        centres, sizes = boxes[:, :2], boxes[:, 2:]
        return Guesses(
            [self.names[str(index)] for index in objects.argmax(axis=1)],
            objects.max(axis=1),
            probabilities[:, -1],
            np.hstack([centres - sizes / 2, centres + sizes / 2]).clip(0, 1),
            attention.reshape(len(boxes), -(-len(large) // PATCH), -1),
        )


DETECTOR = hub.DETR.entry(Detector)
