"""Digits drawn and photographed by the tests themselves."""

import io

import numpy as np
import pillow_heif
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from models.neural.digits.augment import draw_strokes

pillow_heif.register_heif_opener()


def arc(x, y, width, height, start, stop):
    angles = np.radians(np.linspace(start, stop, 24))
    return np.column_stack([x + width * np.cos(angles), y + height * np.sin(angles)]).tolist()


# On a 100 × 100 grid, y down.
STROKES = {
    0: [arc(50, 50, 28, 44, -90, -450)],
    1: [[(53, 6), (48, 94)]],
    2: [[*arc(50, 29, 25, 22, 190, 400), (22, 92), (82, 92)]],
    3: [[*arc(46, 28, 25, 20, 200, 450), *arc(46, 71, 28, 23, 270, 520)]],
    4: [[(42, 6), (18, 62), (84, 62)], [(66, 20), (62, 95)]],
    5: [[(32, 8), (28, 48), *arc(47, 67, 28, 26, 230, 510)], [(38, 8), (78, 8)]],
    6: [[(64, 6), (40, 32), *arc(50, 72, 23, 22, 180, -180)]],
    7: [[(20, 10), (80, 10), (42, 94)]],
    8: [arc(50, 27, 20, 20, 90, 450), arc(50, 71, 25, 24, 270, 630)],
    9: [[*arc(48, 29, 23, 22, 0, -360), (64, 95)]],
}


def drawing(digit, size=200, pen=12, side=280, place=(0.5, 0.5)):
    strokes = [np.array(stroke, float) for stroke in STROKES[digit]]
    return ImageOps.invert(draw_strokes(strokes, size, pen, side, place))


def photograph(page, rng, ruled=False, desk=False):
    """Dim paper, uneven light, blur and sensor noise."""
    paper = Image.new("L", page.size, 255)
    draw = ImageDraw.Draw(paper)
    if ruled:
        for y in range(30, page.height, page.height // 7):
            draw.line([(0, y), (page.width, y + page.width // 70)], 165, 3)
    if desk:
        draw.polygon(
            [(0, 0), (page.width // 14, 0), (page.width // 25, page.height), (0, page.height)], 60
        )
    soft = np.asarray(page.filter(ImageFilter.GaussianBlur(1))) / 255
    light = np.linspace(rng.uniform(0.45, 0.9), rng.uniform(0.45, 0.9), page.width)
    pixels = np.asarray(paper) * (0.3 + 0.7 * soft) * light + rng.normal(0, 4, soft.shape)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def encoded(image, kind="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()
