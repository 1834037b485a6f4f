"""Pictures and filters to try convolution on. A picture is square and grey, from 0 to 255."""

from functools import cache

import numpy as np
from PIL import Image, ImageOps

from models.neural.digits.augment import draw_strokes
from models.neural.digits.frame import frame_like_mnist
from models.neural.digits.ink import crop
from models.problem import N_

PHOTO_SIDE = 112
FILTERS = {
    "vertical": (N_("Vertical edges"), [[-1, 0, 1], [-1, 0, 1], [-1, 0, 1]]),
    "horizontal": (N_("Horizontal edges"), [[-1, -1, -1], [0, 0, 0], [1, 1, 1]]),
    "diagonal": (N_("Diagonal lines"), [[-1, -1, 2], [-1, 2, -1], [2, -1, -1]]),
    "outline": (N_("Outline"), [[-1, -1, -1], [-1, 8, -1], [-1, -1, -1]]),
    "blur": (N_("Blur"), [[1, 1, 1], [1, 1, 1], [1, 1, 1]]),
    "sharpen": (N_("Sharpen"), [[0, -1, 0], [-1, 5, -1], [0, -1, 0]]),
    "copy": (N_("Copy the picture"), [[0, 0, 0], [0, 1, 0], [0, 0, 0]]),
}

# One pen stroke for each digit. Each pair of figures is a point's x and y, with y going down.
STROKES = [
    "30 11 03 06 18 39 58 66 63 51 30",
    "40 29",
    "02 11 30 51 53 36 09 69",
    "01 20 40 51 53 24 55 67 58 39 08",
    "66 06 40 49",
    "60 10 04 33 54 66 58 39 08",
    "50 22 05 08 29 58 66 44 24 06",
    "00 60 29",
    "30 11 12 56 58 39 18 16 52 51 30",
    "52 40 20 02 14 34 52 49",
]


@cache
def digit(number: int) -> np.ndarray:
    points = np.array([[int(x), int(y)] for x, y in map(tuple, STROKES[number].split())], float)
    drawn = draw_strokes([points], size=100, pen=14, side=140, place=(0.5, 0.5))
    return from_ink(frame_like_mnist(crop(np.asarray(drawn, np.float32) / 255)))


def from_ink(ink: np.ndarray) -> np.ndarray:
    return (255 * ink).round().astype(np.uint8)


def grey_square(photo: Image.Image) -> np.ndarray:
    return np.asarray(ImageOps.fit(photo.convert("L"), (PHOTO_SIDE, PHOTO_SIDE)))


def resized(picture: np.ndarray, side: int) -> np.ndarray:
    return np.asarray(Image.fromarray(picture).resize((side, side), Image.Resampling.BOX))
