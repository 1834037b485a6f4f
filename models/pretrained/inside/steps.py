"""The experiments themselves. They are given the network as a function, so any library will do.

Pictures are (rows, columns, 3), from 0 to 255.
"""

from collections.abc import Callable, Iterator

import numpy as np
from PIL import Image
from scipy import fft

Step = tuple[float, np.ndarray]  # a score, and a picture or a gradient
Slope = Callable[[np.ndarray], Step]  # picture → its score, and the gradient at each pixel

STYLE_LAYERS, CONTENT_LAYER = (0, 1, 2), 2
OCTAVES = (0.5, 0.75, 1)  # a dream starts on a small copy, which makes its largest shapes
SURE = 0.9
GREY = 128


def resized(picture: np.ndarray, side: int) -> np.ndarray:
    image = Image.fromarray(picture.round().astype(np.uint8))
    return np.asarray(image.resize((side, side), Image.Resampling.BICUBIC))


def smoothed(gradient: np.ndarray, blur: float) -> np.ndarray:
    """Left alone, a gradient paints coloured static. Favour broad strokes, and brightness."""
    side = len(gradient)
    frequency = np.hypot(fft.fftfreq(side)[:, None], fft.rfftfreq(side))
    gain = (1 / (1 + blur * frequency)).astype(np.float32)
    mixed = np.moveaxis(gradient, 2, 0)  # (3, side, side)
    mixed = mixed + mixed.mean(axis=0)
    return np.moveaxis(fft.irfft2(fft.rfft2(mixed) * gain, (side, side)), 0, 2)


def climb(
    slope: Slope, start: np.ndarray, steps: int, rate: float, blur: float, shake: int
) -> Iterator[Step]:
    """Gradient ascent on the pixels. Gives the score before each step and the picture after it."""
    random = np.random.default_rng(0)
    picture, velocity = start.astype(np.float32), np.zeros(start.shape, np.float32)
    for step in range(steps):
        # Shaking it leaves only the patterns that work wherever they fall on the network's grid.
        shift = random.integers(-shake, shake + 1, 2)
        score, gradient = slope(np.roll(picture, shift, (0, 1)))
        uphill = smoothed(np.roll(gradient, -shift, (0, 1)), blur)
        velocity = 0.7 * velocity + 0.3 * uphill / (uphill.std() + 1e-20)
        stride = rate * (1 - 0.8 * step / steps)
        picture = np.clip(picture + stride * velocity, 0, 255)  # ✎ go uphill, within 0 to 255
        yield score, picture


def excite(slope: Slope, side: int, steps: int = 40) -> Iterator[Step]:
    """Activation maximisation, from nearly plain grey."""
    start = np.random.default_rng(0).normal(GREY, 2, (side, side, 3))
    return climb(slope, start, steps, rate=12, blur=side, shake=side // 16)


def dream(
    slope_at: Callable[[int], Slope], photo: np.ndarray, steps: int, rate: float
) -> Iterator[Step]:
    """`slope_at` gives the network for pictures of a given side."""
    added = np.zeros(photo.shape)
    for share, part in zip(OCTAVES, np.array_split(range(steps), len(OCTAVES)), strict=True):
        side = round(share * len(photo))
        plain = resized(photo, side)
        start = np.clip(plain + 2.0 * resized(added / 2 + 127.5, side) - 255, 0, 255)
        for score, picture in climb(slope_at(side), start, len(part), rate, blur=20, shake=8):
            added = picture - plain
            yield score, picture


def restyle(slope: Slope, photo: np.ndarray, steps: int) -> Iterator[Step]:
    return climb(slope, photo, steps, rate=10, blur=60, shake=0)


def fool(slope: Slope, photo: np.ndarray, limit: int, steps: int = 30) -> Iterator[Step]:
    """The score is the log of the wanted class's probability. Gives each picture with its own.

    Steps are whole levels of brightness, so saving the picture rounds nothing away.
    """
    noise, velocity = np.zeros(photo.shape, np.int16), np.zeros(photo.shape, np.float32)
    for _step in range(steps + 1):
        picture = np.clip(photo + noise, 0, 255).astype(np.uint8)
        score, gradient = slope(picture)
        yield score, picture
        if np.exp(score) >= SURE:
            return
        velocity = 0.5 * velocity + gradient / (np.abs(gradient).mean() + 1e-20)
        nudge = np.sign(velocity).astype(np.int16)  # ✎ each value goes up or down by one
        noise = np.clip(noise + nudge, -limit, limit)  # ✎ keep the noise within the limit


def square(centre: tuple[float, float], size: int, side: int) -> tuple[slice, slice]:
    """The rows and columns round (x, y), as far as the picture goes."""
    left, top = (round(float(np.clip(place, 0, side)) - size / 2) for place in centre)
    return slice(max(top, 0), top + size), slice(max(left, 0), left + size)


def covered(photo: np.ndarray, centre: tuple[float, float], size: int) -> np.ndarray:
    picture = photo.copy()
    picture[square(centre, size, len(photo))] = GREY  # ✎ paint the square grey
    return picture


def occlusion(
    probability: Callable[[np.ndarray], float], photo: np.ndarray, size: int, cells: int = 7
) -> np.ndarray:
    """(cells, cells): how much of the probability is lost with the square on each place."""
    centres = (np.arange(cells) + 0.5) * len(photo) / cells
    hidden = [[probability(covered(photo, (x, y), size)) for x in centres] for y in centres]
    return probability(photo) - np.array(hidden)  # ✎ the probability before, less that after
