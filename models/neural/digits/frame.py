"""Make any digit look like the ones in MNIST. A network only knows pictures like its examples."""

import numpy as np
from PIL import Image
from scipy import ndimage

SIDE = 28
BOX = 20  # MNIST's digits fit a 20 × 20 box, centred by mass
ZOOM = 3  # work this much larger, so that strokes can grow by less than a pixel
THINNEST_STROKE = 1.9  # in pixels of the finished picture


def frame_like_mnist(ink: np.ndarray) -> np.ndarray:
    """Cropped ink of any size and pen width → (28, 28), from 0 to 1."""
    bold = _thicken(_fit(ink, BOX * ZOOM))
    digit = _fit(bold, BOX)  # (≤20, ≤20)
    height, width = digit.shape
    centre_y = digit.sum(axis=1) @ np.arange(height) / digit.sum()
    centre_x = digit.sum(axis=0) @ np.arange(width) / digit.sum()
    top = min(max(round(SIDE / 2 - centre_y), 0), SIDE - height)
    left = min(max(round(SIDE / 2 - centre_x), 0), SIDE - width)
    picture = np.zeros((SIDE, SIDE), np.float32)
    picture[top : top + height, left : left + width] = digit
    return picture


def _fit(ink: np.ndarray, side: int) -> np.ndarray:
    """Scale the longer side to `side`, keeping the shape, and bring the ink to full strength."""
    height, width = (max(1, round(length * side / max(ink.shape))) for length in ink.shape)
    resized = np.asarray(Image.fromarray(ink).resize((width, height), Image.Resampling.HAMMING))
    return np.minimum(resized / (0.8 * resized.max()), 1)


def _thicken(ink: np.ndarray) -> np.ndarray:
    padded = np.zeros(np.add(ink.shape, 2), np.float32)
    padded[1:-1, 1:-1] = ink
    outline = np.abs(np.diff(padded, axis=0)).sum() + np.abs(np.diff(padded, axis=1)).sum()
    stroke = 2.5 * ink.sum() / outline  # a long stroke's area is its width × half its outline
    missing = round(THINNEST_STROKE * ZOOM - stroke)
    if missing <= 0:
        return ink
    return ndimage.maximum_filter(np.pad(ink, missing // 2 + 1), missing + 1)
