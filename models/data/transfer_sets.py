"""Photos in classes for the transfer lesson: a folder or zip of them, or generated shapes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from models.data.folders import Listing, decode, list_paths, list_zip, open_zip
from models.pretrained.imagenet import SIDE, centre_crop
from models.problem import N_, Note, Problem

MAX_PHOTOS = 600
MIN_PHOTOS = 10  # in each class
TEST_SHARE = 0.25  # where the folders do not say which photos are for testing
COURSE_FOLDERS = (N_("cats"), N_("dogs"))  # named here so that they are translated
SHAPES = {N_("triangle"): 3, N_("square"): 4, N_("circle"): 40}  # corners

# Made up for the lesson. A classifier has seen photos of the first three animals only.
ATTRIBUTES = (N_("hooves"), N_("stripes"), N_("hunts"), N_("black-white"))
ANIMALS = {
    N_("horse"): (1, 0, 0, 0),
    N_("tiger"): (0, 1, 1, 0),
    N_("panda"): (0, 0, 0, 1),
    N_("zebra"): (1, 1, 0, 1),
    N_("dairy cow"): (1, 0, 0, 1),
    N_("snow leopard"): (0, 0, 1, 1),
}


@dataclass(frozen=True)
class Album:
    """The photos to learn from come first, shuffled so that any stretch has every class."""

    classes: list[str]
    crops: np.ndarray  # (n, 224, 224, 3), bytes
    y: np.ndarray  # (n,)
    learning: int  # the rest are for the test


def generated_shapes(count: int, learning: int) -> Album:
    """Any colour, size, place and angle, among blotches and stray lines."""
    random = np.random.default_rng(0)
    y = np.arange(count) % len(SHAPES)

    def drawn(corners: int) -> np.ndarray:
        dark = random.random() < 0.5
        blotches = random.integers(0, 110, (4, 4, 3)) + (0 if dark else 145)
        picture = Image.fromarray(blotches.astype(np.uint8)).resize(
            (SIDE, SIDE), Image.Resampling.BILINEAR
        )
        pen = ImageDraw.Draw(picture)
        for _ in range(3):
            pen.line(random.uniform(0, SIDE, 4).tolist(), tuple(random.integers(0, 256, 3)), 2)
        radius = random.uniform(40, 80)
        x, y = random.uniform(radius, SIDE - radius, 2)
        colour = tuple(random.integers(0, 110, 3) + (145 if dark else 0))
        pen.regular_polygon((x, y, radius), corners, random.uniform(0, 360), colour)
        return np.asarray(picture)

    corners = list(SHAPES.values())
    return Album(list(SHAPES), np.array([drawn(corners[label]) for label in y]), y, learning)


def list_photos(path: Path, limit: int = MAX_PHOTOS) -> Listing:
    """A zip or a folder."""
    if path.is_file():
        return list_zip(open_zip(path.read_bytes()), limit)
    files = [file.relative_to(path).parts for file in path.rglob("*") if file.is_file()]
    return list_paths(files, lambda parts: partial(Path.read_bytes, Path(path, *parts)), limit)


def _dealt(rows: np.ndarray, y: np.ndarray) -> Iterator[int]:
    """Shuffled, with each class spread evenly from start to end."""
    rows = np.random.default_rng(0).permutation(rows)
    place = np.empty(len(rows))
    for label in set(y):
        mine = y[rows] == label
        place[mine] = (np.arange(mine.sum()) + 0.5) / max(1, mine.sum())
    yield from rows[np.argsort(place, kind="stable")]


def read_album(
    listing: Listing, notes: list[Note], report: Callable[[float], object] = lambda share: None
) -> Album:
    classes = listing.labels
    read = list(decode(listing.members, centre_crop, notes, report))
    y = np.array([classes.index(member.label) for member, _crop in read], int)
    if len(classes) < 2 or np.bincount(y, minlength=len(classes)).min() < MIN_PHOTOS:
        raise Problem(
            "This needs two or more classes, with at least {count} photos in each.",
            count=MIN_PHOTOS,
        )
    testing = np.array([member.for_testing for member, _crop in read])
    learnt, tested = (np.bincount(y[part], minlength=len(classes)) for part in (~testing, testing))
    if tested.min() > 0 and learnt.min() >= MIN_PHOTOS // 2:
        order = [*_dealt(np.flatnonzero(~testing), y), *_dealt(np.flatnonzero(testing), y)]
        learning = int((~testing).sum())
    else:
        order, learning = list(_dealt(np.arange(len(y)), y)), round(len(y) * (1 - TEST_SHARE))
    return Album(classes, np.array([read[row][1] for row in order]), y[order], learning)
