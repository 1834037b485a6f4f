"""Data augmentation: the same digit as another hand, pen or scanner would have made it."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter
from scipy import ndimage

from models.neural.digits.ink import crop


def draw_strokes(
    strokes: list[np.ndarray], size: float, pen: float, side: int, place: tuple[float, float]
) -> Image.Image:
    """White strokes, `size` pixels tall or wide, on a black square. `place` runs from 0 to 1."""
    points = np.concatenate(strokes)
    scale = size / max(np.ptp(points, axis=0).max(), 1e-6)
    room = side - np.ptp(points, axis=0) * scale - pen
    offset = room * place + pen / 2 - points.min(axis=0) * scale
    canvas = Image.new("L", (side, side))
    draw = ImageDraw.Draw(canvas)
    for stroke in strokes:
        path = [(x, y) for x, y in (stroke * scale + offset).tolist()]
        draw.line(path, 255, round(pen))
        for point in path:
            draw.circle(point, (pen - 1) / 2, 255)
    return canvas


def vary_strokes(strokes: list[np.ndarray], rng: np.random.Generator) -> np.ndarray:
    slant = _random_slant(rng)
    pen = np.exp(rng.uniform(np.log(1.2), np.log(17)))
    image = draw_strokes([s @ slant for s in strokes], 64, pen, 88, (0.5, 0.5))
    return _as_ink(_sometimes_coarse(image, rng))


def vary_picture(picture: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    if rng.random() < 0.15:
        return _as_ink(Image.fromarray(picture))
    matrix = _random_slant(rng) / 2
    shift = 14 - matrix @ (36, 36)
    affine = np.column_stack([matrix, shift]).ravel().tolist()
    image = Image.fromarray(picture).transform(
        (72, 72), Image.Transform.AFFINE, affine, Image.Resampling.BILINEAR
    )
    if rng.random() < 0.6:  # blur, then cut low for a bold pen or high for a fine one
        blurred = np.asarray(image.filter(ImageFilter.BoxBlur(1.5)), np.float32)
        level = rng.uniform(0.02, 0.5) * blurred.max()
        image = Image.fromarray(((blurred - level) * 6).clip(0, 255).astype(np.uint8))
    return _as_ink(_sometimes_coarse(image, rng))


def not_a_digit(pictures: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Something that the network should be unsure about."""
    kind = rng.integers(5)
    if kind == 0:  # two digits side by side
        pair = pictures[rng.integers(len(pictures), size=2), :, 4:24]
        return _as_ink(Image.fromarray(np.hstack(list(pair))))
    if kind == 1:  # blotches, as in a photo of something else
        clouds = ndimage.gaussian_filter(rng.normal(size=(40, 40)), rng.uniform(0.5, 4))
        return crop(
            (clouds - np.quantile(clouds, rng.uniform(0.1, 0.7))).clip(0).astype(np.float32)
        )
    if kind == 2:  # a dot or a dash
        dash = np.array([[0, 0], [1, rng.uniform(-0.25, 0.25)]])
        size = rng.choice([rng.uniform(0.1, 4), rng.uniform(4, 60)])
        return _as_ink(draw_strokes([dash], size, rng.uniform(6, 20), 88, (0.5, 0.5)))
    if kind == 3:  # a cross
        arms = np.array([[[-1, -1], [1, 1]], [[-1, 1], [1, -1]]]) + rng.normal(0, 0.1, (2, 2, 2))
        return vary_strokes(list(arms), rng)
    return vary_strokes([rng.random((rng.integers(9, 25), 2))], rng)  # a scribble


def _random_slant(rng: np.random.Generator) -> np.ndarray:
    angle, shear, stretch = rng.normal(0, (0.12, 0.14, 0.18))
    rotation = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    return rotation @ np.array([[np.exp(stretch), shear], [0, 1]])


def _sometimes_coarse(image: Image.Image, rng: np.random.Generator) -> Image.Image:
    return image.reduce(int(rng.integers(2, 5))) if rng.random() < 0.3 else image


def _as_ink(image: Image.Image) -> np.ndarray:
    return crop(np.asarray(image, np.float32) / 255)
