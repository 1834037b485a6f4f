"""Find the ink in a drawing, a scan or a photo, whichever way round its colours are."""

from collections.abc import Iterator

import numpy as np
from PIL import Image
from scipy import ndimage

WORKING_SIDE = 640
SCAN_SIDE = 64  # a picture this small is a digit that someone has already cut out
FAINTEST_INK = 0.07  # as a share of the way from black to white


def find_ink(image: Image.Image) -> Iterator[np.ndarray]:
    """The digit alone, cropped, from 0 (paper) to 1 (ink). A blank picture yields nothing.

    A photo yields more tries: a sheet on a desk looks like a light mark, and a bold digit that
    fills the frame looks like a shadow.
    """
    grey = image.convert("L")
    grey.thumbnail((WORKING_SIDE, WORKING_SIDE), Image.Resampling.BOX)
    pixels = np.asarray(grey, np.float32) / 255  # (height, width)
    plain = min(grey.size) <= SCAN_SIDE or _has_plain_paper(grey)
    for separate in (
        [_ink_on_plain_paper] if plain else [_ink_on_sheet, _ink_in_photo, _ink_on_plain_paper]
    ):
        ink = separate(pixels)
        if ink.max() >= FAINTEST_INK:
            yield _largest_mark(crop(ink / ink.max()))
        elif separate is _ink_in_photo:
            return


def crop(ink: np.ndarray) -> np.ndarray:
    rows, columns = (np.flatnonzero(ink.max(axis) > 0.25 * ink.max()) for axis in (1, 0))
    return ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def _has_plain_paper(grey: Image.Image) -> bool:
    """Drawings and clean scans: much of the picture is exactly the lightest or darkest shade."""
    counts = np.trim_zeros(np.array(grey.histogram()))
    return max(counts[:6].sum(), counts[-6:].sum()) > 0.25 * counts.sum()


def _ink_on_plain_paper(pixels: np.ndarray) -> np.ndarray:
    if pixels.min() == pixels.max():
        return np.zeros_like(pixels)
    light = pixels > (pixels.min() + pixels.max()) / 2
    border = np.concatenate([light[0], light[-1], light[:, 0], light[:, -1]])
    corners = light[[0, 0, -1, -1], [0, -1, 0, -1]]
    # A bold, tightly cropped digit can fill any one of these, but seldom most of all three.
    paper_is_light = light.mean() + border.mean() + corners.mean() > 1.5
    ink = 1 - pixels if paper_is_light else pixels
    paper = ink[light == paper_is_light][::3]  # off-white paper has a level and a grain
    exact = np.mean(paper <= ink.min() + 0.01) > 0.4
    return np.maximum(ink - (ink.min() if exact else np.quantile(paper, 0.7)), 0)


def _ink_in_photo(pixels: np.ndarray) -> np.ndarray:
    pixels = ndimage.gaussian_filter(pixels, 0.8)  # sensor noise
    step = max(pixels.shape) // 48
    coarse = pixels[::step, ::step]
    paper = ndimage.median_filter(coarse, 21, mode="nearest")
    paper = paper.repeat(step, 0).repeat(step, 1)[: pixels.shape[0], : pixels.shape[1]]
    # Ink is thinner than `reach`; shadows and the desk around the paper are not.
    reach = max(pixels.shape) // 4
    padded = np.pad(pixels, reach, mode="edge")
    inside = (slice(reach, -reach), slice(reach, -reach))
    dark_marks = ndimage.grey_closing(padded, reach)[inside] - pixels
    light_marks = pixels - ndimage.grey_opening(padded, reach)[inside]
    # The holes in an 8 are marks too, but they have the colour of the paper.
    darkness = np.minimum(dark_marks, np.maximum(paper - pixels, 0))
    lightness = np.minimum(light_marks, np.maximum(pixels - paper, 0))
    ink = light_marks
    if (darkness**2).sum() > (lightness**2).sum():  # the same ink stands out less in a shadow
        ink = dark_marks / np.clip((pixels + dark_marks) / max(pixels.mean(), 0.01), 0.6, 1.5)
    ink = _without_ruled_lines(_without_ruled_lines(ink).T).T
    grain = 2 * np.quantile(ink[::4, ::4], 0.4)
    return np.maximum(ink - max(grain, 0.25 * ink.max()), 0)


def _ink_on_sheet(pixels: np.ndarray) -> np.ndarray:
    """If a sheet lies on a darker desk, paint over the desk. Otherwise there is no ink."""
    areas, _ = ndimage.label(ndimage.uniform_filter(pixels, 5) > pixels.mean())
    largest = np.bincount(areas.ravel(), minlength=2)[1:].argmax() + 1
    light = areas == largest
    sheet = ndimage.binary_fill_holes(light)
    rim = np.concatenate([sheet[0], sheet[-1], sheet[:, 0], sheet[:, -1]])
    solid = light.sum() > 0.85 * sheet.sum()  # unlike a chalk 0
    sheet = ndimage.minimum_filter(sheet, len(pixels) // 20)
    if sheet.mean() < 0.2 or rim.mean() > 0.25 or not solid:
        return np.zeros_like(pixels)
    nearest = ndimage.distance_transform_edt(~sheet, return_distances=False, return_indices=True)
    return (
        _ink_in_photo(np.where(sheet, pixels, ndimage.uniform_filter(pixels, 9)[*nearest])) * sheet
    )


def _without_ruled_lines(ink: np.ndarray) -> np.ndarray:
    """Take away whatever runs right across the page, allowing it a slight tilt."""
    widened = ndimage.maximum_filter1d(ink[:, ::4], max(3, len(ink) // 16), axis=0)
    return np.maximum(ink - np.quantile(widened, 0.08, axis=1, keepdims=True), 0)


def _largest_mark(ink: np.ndarray) -> np.ndarray:
    """Drop specks and far-off smudges, but keep loose strokes such as the cap of a 5."""
    gap = 1 + 2 * (max(ink.shape) // 40)
    marks, count = ndimage.label(ndimage.maximum_filter(ink > 0.15, gap), np.ones((3, 3)))
    if count == 1:
        return ink
    weights = np.bincount(marks.ravel(), ink.ravel())[1:]
    boxes = np.array([[(s.start, s.stop) for s in box] for box in ndimage.find_objects(marks)])
    main = boxes[weights.argmax()]  # (axis, start and stop)
    distance = np.maximum(boxes[..., 0] - main[:, 1], main[:, 0] - boxes[..., 1]).max(axis=1)
    size = np.ptp(main, axis=1).max()
    keep = (distance < 0.08 * size) | ((distance < 0.7 * size) & (weights > 0.12 * weights.max()))
    ink = ink * np.append(False, keep)[marks]
    return crop(ink / ink.max())
