"""What the paintings start from. The styles are generated, so they belong to nobody."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageOps
from scipy.spatial import KDTree

from models import paths
from models.data.images import read_image

SIDE = 384  # it and its octaves must halve evenly five times


def squared(photo: Image.Image) -> np.ndarray:
    return np.asarray(ImageOps.fit(photo, (SIDE, SIDE)))


@cache
def load(name: str) -> np.ndarray:
    """A style, or an example photo."""
    if name in STYLES:
        return np.asarray(STYLES[name](np.random.default_rng(0)).resize((SIDE, SIDE)))
    return squared(read_image((paths.ASSETS / "photos" / f"{name}.jpg").read_bytes()))


def _swirls(random: np.random.Generator) -> Image.Image:
    """Short brush strokes that circle a few yellow stars."""
    image = Image.new("RGB", (2 * SIDE, 2 * SIDE), "#10204f")
    pen, stars = ImageDraw.Draw(image), random.uniform(0, 2 * SIDE, (9, 2)) @ [1, 1j]
    night, light = ["#0b1540", "#1d3f94", "#3f74c4", "#9cc4e4"], ["#f6d64a", "#fff3b0", "#d99a1c"]
    for place in random.uniform(0, 2 * SIDE, (6000, 2)) @ [1, 1j]:
        near = np.abs(place - stars).min() < random.normal(55, 20)
        path = [place]
        for _step in range(6):
            flow = np.sum(1j * (path[-1] - stars) / np.abs(path[-1] - stars) ** 3)
            path.append(path[-1] + 7 * flow / abs(flow))
        pen.line([(p.real, p.imag) for p in path], str(random.choice(light if near else night)), 6)
    return image


def _glass(random: np.random.Generator) -> Image.Image:
    """Each place takes the colour of its nearest seed, and lead runs where two are equally near."""
    colours = np.array(
        [[200, 40, 50], [245, 180, 40], [30, 110, 190], [40, 160, 120], [245, 235, 210]]
    )
    seeds = random.uniform(0, SIDE, (260, 2))
    distance, nearest = KDTree(seeds).query(np.indices((SIDE, SIDE)).T, 2)
    panes = colours[random.integers(len(colours), size=len(seeds))][nearest[..., 0]]
    lit = np.clip((distance[..., 1:] - distance[..., :1] - 1.5) / 2, 0.05, 1)
    return Image.fromarray((panes * lit).astype(np.uint8))


def _hatching(random: np.random.Generator) -> Image.Image:
    """Bundles of pen lines on paper."""
    image = Image.new("RGB", (2 * SIDE, 2 * SIDE), "#f4eedf")
    pen = ImageDraw.Draw(image)
    for place in random.uniform(0, 2 * SIDE, (230, 2)) @ [1, 1j]:
        along = np.exp(1j * random.normal(random.choice([-0.9, -0.9, 0.7]), 0.15))
        for line in range(7):
            start = place + 8j * line * along
            end = start + random.uniform(40, 80) * along
            pen.line([(start.real, start.imag), (end.real, end.imag)], "#1c1a22", 3)
    return image


STYLES = {"swirls": _swirls, "glass": _glass, "hatching": _hatching}
