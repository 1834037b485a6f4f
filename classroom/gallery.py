"""Rows of small pictures that wrap to the screen's width."""

import base64
import io
from collections.abc import Sequence

import numpy as np
import streamlit as st
from markupsafe import Markup
from PIL import Image


def data_url(image: Image.Image, kind: str = "png") -> str:
    buffer = io.BytesIO()
    image.save(buffer, kind)
    return f"data:image/{kind};base64,{base64.b64encode(buffer.getvalue()).decode()}"


def show(pictures: Sequence[np.ndarray], captions: Sequence[str] = (), size: int = 56) -> None:
    """Each picture is (rows, columns) or has 1 or 3 channels; bytes, or floats from 0 to 1."""
    figure = Markup('<figure><img src="{0}" alt="{1}"><figcaption>{1}</figcaption></figure>')
    figures = (
        figure.format(data_url(Image.fromarray(as_bytes(picture))), caption)
        for picture, caption in zip(pictures, captions or [""] * len(pictures), strict=True)
    )
    box = Markup('<div class="gallery" style="--size:{}px">{}</div>')
    st.html(box.format(size, Markup().join(figures)))


def as_bytes(picture: np.ndarray) -> np.ndarray:
    if picture.shape[2:] == (1,):
        picture = picture[..., 0]
    return picture if picture.dtype == np.uint8 else (255 * picture.clip(0, 1)).astype(np.uint8)


def stretched(maps: np.ndarray) -> np.ndarray:
    """(rows, columns, …, count) → count pictures, each from its own lowest value to its highest."""
    axes = tuple(range(maps.ndim - 1))
    return np.moveaxis((maps - maps.min(axes)) / np.maximum(np.ptp(maps, axes), 1e-9), -1, 0)
