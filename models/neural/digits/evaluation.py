"""Score the digit reader on whole pictures, by the same route that a student's drawing takes."""

from collections.abc import Iterable, Iterator

import numpy as np
from PIL import Image, ImageOps

from models.data import catalogue, handwriting
from models.data.pictures import read_idx
from models.neural.digits.augment import draw_strokes
from models.neural.digits.reader import NETWORKS, DigitReader

TRAINING_WRITERS = range(1, 20)
VALIDATION_WRITERS = range(20, 23)
TEST_WRITERS = range(23, 31)
MNIST_VALIDATION = slice(55_000, None)

Examples = Iterable[tuple[Image.Image, int]]


def validation_sets() -> dict[str, Examples]:
    pictures, labels = read_idx("mnist", "train")
    return {
        "mnist-validation": _scans(pictures[MNIST_VALIDATION], labels[MNIST_VALIDATION]),
        "pen-validation": pad_drawings(VALIDATION_WRITERS),
    }


def held_out_sets() -> dict[str, Examples]:
    sets: dict[str, Examples] = {
        "mnist-test": _scans(*read_idx("mnist", "t10k")),
        "pen-test": pad_drawings(TEST_WRITERS),
    }
    if usps := catalogue.provided("usps/zip.test.gz"):  # it has no address to download from
        sets["usps"] = _scans(*handwriting.usps(usps))
    return sets


def pad_drawings(writers: range, seed: int = 0) -> Iterator[tuple[Image.Image, int]]:
    """Each digit on a 400-pixel pad, at a random size (40–320), place and pen width (1.5–20%)."""
    rng = np.random.default_rng(seed)
    for digit in handwriting.pendigits():
        if digit.writer in writers:
            size = rng.uniform(40, 320)
            pen = max(1, size * rng.uniform(0.015, 0.2))
            image = draw_strokes(digit.strokes, size, pen, 400, (rng.random(), rng.random()))
            yield ImageOps.invert(image), digit.label


def score(reader: DigitReader, examples: Examples) -> dict[str, float]:
    readings = [(reader.read(image), label) for image, label in examples]
    accuracy = {
        name: float(np.mean([bool(r and getattr(r, name).argmax() == y) for r, y in readings]))
        for name in NETWORKS
    }
    return {"examples": len(readings), **accuracy}


def _scans(pictures: np.ndarray, labels: np.ndarray) -> Iterator[tuple[Image.Image, int]]:
    """Every other picture is turned dark on light, so that both ways round are scored."""
    for index, (picture, label) in enumerate(zip(pictures, labels, strict=True)):
        yield Image.fromarray(255 - picture if index % 2 else picture), int(label)
