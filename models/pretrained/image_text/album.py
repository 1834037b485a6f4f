"""The built-in photos, and searching them by meaning or by pixels."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from PIL import Image, ImageEnhance, ImageOps, ImageStat

from models import paths
from models.data.images import read_image
from models.problem import N_

PIXEL_SIDE = 32

TITLES = {
    "cat": N_("A cat"),
    "coffee": N_("A cup of coffee"),
    "rocket": N_("A rocket"),
    "astronaut": N_("An astronaut"),
    "flower": N_("A flower"),
    "china": N_("A tower by a lake"),
}
DETAILS = [
    ("astronaut", (110, 0, 330, 200), N_("A smiling woman")),
    ("astronaut", (320, 0, 480, 280), N_("A space shuttle")),
    ("china", (350, 130, 640, 380), N_("Boats on a lake")),
]


def path(name: str) -> Path:
    if name in ("flower", "china"):  # found without importing scikit-learn, which takes seconds
        package = Path(str(getattr(find_spec("sklearn"), "origin", ""))).parent
        return package / "datasets" / "images" / f"{name}.jpg"
    return paths.ASSETS / "photos" / f"{name}.jpg"


@cache
def photo(name: str) -> Image.Image:
    return read_image(path(name).read_bytes())


@cache
def built_in() -> list[tuple[str, Image.Image]]:
    """Titles and pictures. Dark copies keep the meaning and change the pixels; plain colours
    do the opposite."""
    pictures = [(title, photo(name)) for name, title in TITLES.items()]
    for name, title in TITLES.items():
        pictures.append((title, ImageEnhance.Brightness(ImageOps.mirror(photo(name))).enhance(0.4)))
    pictures += [(title, photo(name).crop(box)) for name, box, title in DETAILS]
    for name in ("cat", "coffee", "rocket"):
        average = tuple(map(round, ImageStat.Stat(photo(name)).mean))
        pictures.append((N_("A plain colour"), Image.new("RGB", (224, 224), average)))
    return pictures


def pixel_distances(query: Image.Image, pictures: Sequence[Image.Image]) -> np.ndarray:
    """The root mean square difference, from 0 to 255, between small copies."""
    size = (PIXEL_SIDE, PIXEL_SIDE)
    small = np.array([picture.resize(size) for picture in [query, *pictures]], float)
    return np.sqrt(((small[1:] - small[0]) ** 2).mean(axis=(1, 2, 3)))
