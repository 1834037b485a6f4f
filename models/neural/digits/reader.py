"""Read a digit with both shipped networks."""

from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage

from models.neural.digits.frame import frame_like_mnist
from models.neural.digits.ink import find_ink
from models.runtime import Network
from models.store import Entry

NETWORKS = ("cnn", "dense")
SURE_ABOVE = 0.8
CONVINCING = 0.97  # below this, another way of finding the ink gets a try


@dataclass(frozen=True)
class Recipe:
    dense_units: int = 128
    cnn_filters: int = 24
    epochs: int = 16
    batch_size: int = 128
    learning_rate: float = 0.003
    mnist_pictures: int = 55_000
    pen_digits: int = 15_000
    non_digits: int = 2_500
    seed: int = 0


@dataclass(frozen=True)
class Reading:
    picture: np.ndarray  # (28, 28), what the networks saw
    cnn: np.ndarray  # (10,) probabilities
    dense: np.ndarray  # (10,) probabilities

    @property
    def doubtful(self) -> bool:
        pieces = ndimage.find_objects(ndimage.label(self.picture > 0.3, np.ones((3, 3)))[0])
        several_digits = sum(rows.stop - rows.start >= 16 for rows, _ in pieces) > 1
        return bool(self.cnn.max() < SURE_ABOVE or several_digits)


class DigitReader:
    def __init__(self, folder: Path) -> None:
        self.cnn, self.dense = (Network(folder / f"{name}.xml", small=True) for name in NETWORKS)

    def read(self, image: Image.Image) -> Reading | None:
        """None when the picture is blank."""
        readings = map(self._read_ink, find_ink(image))
        first = next(readings, None)
        if first and first.cnn.max() < CONVINCING:
            return next((other for other in readings if other.cnn.max() >= CONVINCING), first)
        return first

    def _read_ink(self, ink: np.ndarray) -> Reading:
        picture = frame_like_mnist(ink)
        batch = picture.reshape(1, 28, 28, 1)
        return Reading(picture, cnn=self.cnn(batch)[0][0], dense=self.dense(batch)[0][0])


DIGITS = Entry("digits", asdict(Recipe()), DigitReader)
