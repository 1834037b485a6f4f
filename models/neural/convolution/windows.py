"""A window slides over a picture: convolution weighs what it sees, and pooling summarises it."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from models.problem import Problem


@dataclass(frozen=True)
class Convolved:
    patches: np.ndarray  # (rows, columns, size, size): what the window sees at each place
    products: np.ndarray  # (rows, columns, size, size)
    sums: np.ndarray  # (rows, columns)
    feature_map: np.ndarray  # (rows, columns): the sums, after ReLU if that was asked for


@dataclass(frozen=True)
class Pooled:
    patches: np.ndarray  # (rows, columns, size, size)
    feature_map: np.ndarray  # (rows, columns)


@dataclass(frozen=True)
class Coverage:
    places: int  # along one side
    looks: np.ndarray  # (side, side): how many windows cover each pixel of the picture


def output_side(side: int, size: int, stride: int, padding: int) -> int:
    """How many places a window has along one side. `padding` is added at both ends."""
    if side + 2 * padding < size:
        raise Problem(
            "A {size} × {size} window does not fit a {side} × {side} picture. "
            "Use a smaller window, or add padding.",
            size=size,
            side=side,
        )
    return (side + 2 * padding - size) // stride + 1  # ✎ the steps that fit, and the first place


def windows(picture: np.ndarray, size: int, stride: int) -> np.ndarray:
    """(rows, columns, size, size). A window that would hang over the edge is left out."""
    return sliding_window_view(picture, (size, size))[::stride, ::stride]


def convolve(
    picture: np.ndarray, kernel: np.ndarray, stride: int, padding: int, relu: bool
) -> Convolved:
    """As in Keras, the kernel is not flipped first: mathematicians call this cross-correlation."""
    patches = windows(np.pad(picture, padding), len(kernel), stride)
    products = patches * kernel  # ✎ each pixel times the weight that lies on it
    sums = products.sum(axis=(2, 3))  # ✎ add up within each window
    return Convolved(patches, products, sums, np.maximum(sums, 0) if relu else sums)


def pool(feature_map: np.ndarray, size: int, average: bool) -> Pooled:
    patches = windows(feature_map, size, stride=size)  # ✎ windows that do not overlap
    return Pooled(patches, patches.mean(axis=(2, 3)) if average else patches.max(axis=(2, 3)))


def coverage(side: int, size: int, stride: int, padding: int) -> Coverage:
    places = output_side(side, size, stride, padding)
    starts = stride * np.arange(places)[:, None] - padding  # (places, 1)
    pixels = np.arange(side)
    along_a_side = ((starts <= pixels) & (pixels < starts + size)).sum(axis=0)
    return Coverage(places, np.outer(along_a_side, along_a_side))


def change_after_a_shift(feature_map: np.ndarray, size: int, average: bool) -> float:
    """How far the pooled map differs once its input moves a pixel right: 0 not at all, 1 wholly."""
    shifted = np.pad(feature_map, [(0, 0), (1, 0)], mode="edge")[:, :-1]
    before, after = (pool(each, size, average).feature_map for each in (feature_map, shifted))
    total = np.abs(before).sum() + np.abs(after).sum()
    return float(np.abs(after - before).sum() / total) if total else 0.0
