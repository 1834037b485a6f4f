"""Pictures for the lesson inside ResNet50."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import streamlit as st
from PIL import Image

from classroom import charts, gallery, marks
from classroom.language import _
from models.pretrained.imagenet import SIDE
from models.pretrained.inside.probes import Fooling

PHOTO = (0, SIDE, 0, SIDE)
ACROSS = 4  # maps in a row of the mosaic


def photo_chart(
    picture: np.ndarray, over: Sequence[marks.Mark] = (), **options: object
) -> charts.Chart:
    drawn = [marks.picture(picture, PHOTO), *over]
    return charts.Chart(drawn, bounds=PHOTO, equal=True, axes=False, **options)  # type: ignore[arg-type]


def lit(crop: np.ndarray, response: np.ndarray) -> np.ndarray:
    """The photo, dark except where the response is high."""
    light = Image.fromarray(gallery.stretched(response[..., None].astype(np.float32))[0])
    smooth = np.asarray(light.resize((SIDE, SIDE), Image.Resampling.BILINEAR))[..., None]
    return (crop * (0.25 + 0.45 * smooth) + 76 * smooth).astype(np.uint8)


def mosaic(
    maps: np.ndarray, filters: Sequence[int], chosen: int, pressed: Callable[[str], None]
) -> charts.Chart:
    """Each filter's map, from its own lowest value to its highest, as a button."""
    pictures = gallery.stretched(np.moveaxis(maps[list(filters)], 0, -1).astype(np.float32))
    drawn, places = [], {}
    for place, (index, picture) in enumerate(zip(filters, pictures, strict=True)):
        x, y = place % ACROSS, ACROSS - 1 - place // ACROSS
        drawn.append(
            marks.picture(gallery.as_bytes(picture), (x + 0.03, x + 0.97, y + 0.03, y + 0.97))
        )
        drawn.append(marks.labels([x + 0.24, y + 0.14], [str(index)], boxed=True, size=11))
        if index == chosen:
            drawn.append(marks.boxes([x, y], [x + 1, y + 1], 1, opacity=0, width=4))
        places[str(index)] = (x + 0.5, y + 0.5)
    return charts.Chart(
        drawn,
        title=_("The liveliest maps: tap one"),
        bounds=(0, ACROSS, 0, ACROSS),
        equal=True,
        axes=False,
        buttons=charts.Buttons(places, pressed),
    )


def losses(crop: np.ndarray, lost: np.ndarray) -> charts.Chart:
    """The photo, lit and numbered by the percentage points that covering each place costs."""
    cell = SIDE / len(lost)
    places = [((x + 0.5) * cell, SIDE - (y + 0.5) * cell) for y, x in np.ndindex(lost.shape)]
    points = (-100 * lost).round().astype(int).ravel()
    shown = [index for index in np.argsort(-np.abs(points))[:12] if points[index]]
    texts = [f"{points[index]:+d}".replace("-", "−") for index in shown]
    over = [marks.labels(np.array(places)[shown], texts, boxed=True, size=11)] if shown else []
    return photo_chart(lit(crop, lost.clip(0)), over, title=_("Change in percentage points"))


def progress_of(fooling: Fooling, original: str, wanted: str) -> charts.Chart:
    steps = np.arange(len(fooling.wanted))
    curves = [
        marks.curve(steps, 100 * np.array(fooling.original), 0, name=original, dashed=True),
        marks.curve(steps, 100 * np.array(fooling.wanted), 1, name=wanted),
    ]
    bounds = (0, max(1, steps[-1]), 0, 100)
    ticks = {step: str(step) for step in steps[:: 1 + len(steps) // 8]}
    return charts.Chart(curves, _("Step"), _("Probability (%)"), bounds=bounds, x_ticks=ticks)


def row(pictures: Mapping[str, np.ndarray | str], smallest: int = 95) -> None:
    """Captioned pictures that share the width. A string is a data URL."""
    grid = st.grid(len(pictures), min_column_width=smallest, gap="xsmall")
    for caption, picture in pictures.items():
        url = picture if isinstance(picture, str) else gallery.data_url(Image.fromarray(picture))
        grid.image(url, caption, width="stretch")
