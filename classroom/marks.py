"""What a chart is made of, in the data's own units. assets/web/chart-draw.js draws it.

`colour` is an index into the palette (which also picks the point's shape), one index for each item,
or "ink", "muted" or "faint". `name` puts a mark in the legend. `since` gives, for each item, the
frame of the playback in which it appears. Rows of three coordinates make a chart that turns.
"""

import base64
from collections.abc import Sequence
from typing import Any, Literal

import contourpy
import numpy as np
from numpy.typing import ArrayLike

Mark = dict[str, Any]
Bounds = tuple[float, float, float, float]  # left, right, bottom, top
Colour = int | str | ArrayLike

GREY = -1  # in an array of colours: an item that belongs to no group
MAX_DRAWN = 2000  # points; more would only hide one another


def points(
    xy: ArrayLike,
    colour: Colour = 0,
    style: Literal["solid", "hollow", "ring", "star", "cross"] = "solid",
    size: float | ArrayLike | None = None,
    name: str = "",
    since: ArrayLike | None = None,
) -> Mark:
    """`size` is a radius in pixels; by default it shrinks as the crowd grows."""
    xy = np.atleast_2d(xy)
    shown = (
        slice(None) if len(xy) <= MAX_DRAWN else np.linspace(0, len(xy) - 1, MAX_DRAWN, dtype=int)
    )
    each: dict[str, Any] = {"colour": colour, "size": size, "since": since}
    each = {
        key: np.asarray(value)[shown] if np.ndim(value) else value for key, value in each.items()
    }
    return _mark("points", xy[shown], style=style, name=name, **each)


def line(
    xy: ArrayLike,
    colour: Colour = 0,
    *,
    dashed: bool = False,
    width: float = 2.5,
    name: str = "",
    since: ArrayLike | None = None,
) -> Mark:
    """A row of NaN lifts the pen."""
    return _mark("line", xy, colour=colour, dashed=dashed, width=width, name=name, since=since)


def curve(x: ArrayLike, y: ArrayLike, colour: Colour = 0, **style: Any) -> Mark:
    return line(np.column_stack([x, y]), colour, **style)


def segments(starts: ArrayLike, ends: ArrayLike, colour: Colour = "muted", **style: Any) -> Mark:
    """Takes `width` (one, or one for each), `dashed`, `arrow`, `name` and `since`."""
    pairs = np.stack(np.broadcast_arrays(np.atleast_2d(starts), np.atleast_2d(ends)), axis=1)
    return _mark("segments", pairs.reshape(-1, pairs.shape[2]), colour=colour, **style)


def boxes(corners: ArrayLike, opposites: ArrayLike, colour: Colour = 0, **style: Any) -> Mark:
    """Takes `opacity` (of the fill), `name` and `since`."""
    return segments(corners, opposites, colour, **style) | {"kind": "boxes"}


def bars(heights: ArrayLike, colour: Colour = 0, x: ArrayLike | None = None, **style: Any) -> Mark:
    """At 0, 1, 2… unless `x` is given. Name them with the chart's `x_ticks`."""
    heights = np.asarray(heights, float)
    x = np.arange(len(heights)) if x is None else np.asarray(x)
    half = style.pop("width", 0.7) / 2
    corners = np.column_stack([x - half, np.zeros(len(heights))])
    return boxes(corners, np.column_stack([x + half, heights]), colour, opacity=0.85, **style)


def labels(xy: ArrayLike, texts: Sequence[str], colour: Colour = "ink", **style: Any) -> Mark:
    """Takes `lift` (pixels above the point), `boxed`, `size` and `since`. Texts may have lines."""
    return _mark("labels", np.atleast_2d(xy), texts=list(texts), colour=colour, **style)


def bounds_of(xy: ArrayLike, margin: float = 0.07) -> Bounds:
    low, high = np.nanmin(xy, axis=0)[:2], np.nanmax(xy, axis=0)[:2]
    room = np.where(high > low, margin * (high - low), 1)
    return (low[0] - room[0], high[0] + room[0], low[1] - room[1], high[1] + room[1])


def grid(bounds: Bounds, side: int = 80) -> np.ndarray:
    """(side × side, 2) places to evaluate a model at, for `regions`, `heat` and `contours`."""
    x, y = np.meshgrid(np.linspace(*bounds[:2], side), np.linspace(*bounds[2:], side))
    return np.column_stack([x.ravel(), y.ravel()])


def regions(classes: ArrayLike, bounds: Bounds) -> Mark:
    """The class at each place of `grid(bounds)`, as a tinted background."""
    return _raster(_square(classes) + 1, bounds, "classes")


def heat(values: ArrayLike, bounds: Bounds, *, signed: bool = False, cells: bool = False) -> Mark:
    """Shades values on `grid(bounds)`. `signed` gives colour 0 below zero and colour 1 above.

    With `cells`, `values` is a matrix whose cells fill the bounds, first row at the bottom.
    """
    values = np.nan_to_num(np.asarray(values, float) if cells else _square(values))
    low, high = (
        (-np.abs(values).max(), np.abs(values).max()) if signed else (values.min(), values.max())
    )
    levels = (
        255 * (values - low) / (high - low) if high > low else np.full(values.shape, 127 * signed)
    )
    return _raster(levels, bounds, "signed" if signed else "heat") | {"cells": cells}


def shades(values: ArrayLike, bounds: Bounds) -> Mark:
    """Like a signed `heat`, but on a fixed scale from −1 to 1, so that frames can be compared."""
    return _raster(_signed_levels(_square(values)), bounds, "signed")


def tiles(xy: ArrayLike, values: ArrayLike, room: tuple[float, float], **style: Any) -> Mark:
    """A framed square of `shades` at each point, as large as fits in `room` (across, up).

    `values` has a row for each, on a `grid`. Takes `opacity`, and the frame's `width`.
    """
    levels = _signed_levels(np.vstack([_square(row) for row in np.asarray(values)]))
    pictures = {"levels": _packed(levels, "u1"), "columns": levels.shape[1], "scale": "signed"}
    return _mark("tiles", np.atleast_2d(xy), room=list(room), **pictures, **style)


def picture(pixels: np.ndarray, bounds: Bounds) -> Mark:
    """Bytes, (rows, columns) or (rows, columns, 3), with the first row on top."""
    scale = "rgb" if pixels.ndim == 3 else "grey"
    return _raster(pixels[::-1], bounds, scale) | {"cells": True}


def contours(
    values: ArrayLike, bounds: Bounds, levels: ArrayLike, colour: Colour = "muted", **style: Any
) -> Mark:
    z = _square(values)
    tracer = contourpy.contour_generator(
        np.linspace(*bounds[:2], len(z)), np.linspace(*bounds[2:], len(z)), z
    )
    lift = np.full((1, 2), np.nan)
    pieces: list[Any] = [
        part
        for level in np.atleast_1d(levels)
        for path in tracer.lines(level)
        for part in (path, lift)
    ]
    return line(np.vstack([lift, *pieces]), colour, **{"width": 1, **style})


def wireframe(heights: ArrayLike, bounds: Bounds, colour: Colour = "muted", **style: Any) -> Mark:
    """A 3-D surface through the heights on `grid(bounds, side)`; a side of about 15 reads well."""
    z = _square(heights)
    mesh = np.dstack([grid(bounds, len(z)).reshape(*z.shape, 2), z])
    strands = np.concatenate([mesh, mesh.transpose(1, 0, 2)])
    lifted = np.concatenate([strands, np.full((len(strands), 1, 3), np.nan)], axis=1)
    return line(lifted.reshape(-1, 3), colour, **{"width": 1, **style})


def _square(values: ArrayLike) -> np.ndarray:
    side = round(np.size(values) ** 0.5)
    return np.asarray(values, float).reshape(side, side)


def _signed_levels(values: np.ndarray) -> np.ndarray:
    return 127.5 * (1 + values.clip(-1, 1))


def _raster(levels: np.ndarray, bounds: Bounds, scale: str) -> Mark:
    corners = [[bounds[0], bounds[2]], [bounds[1], bounds[3]]]
    return _mark(
        "raster", corners, levels=_packed(levels, "u1"), columns=levels.shape[1], scale=scale
    )


def _mark(kind: str, xy: ArrayLike, **options: Any) -> Mark:
    xy = np.asarray(xy, float)
    if np.ndim(options.get("colour", 0)):
        options["colours"] = _packed(options.pop("colour"), "i1")
    plain = {
        key: np.asarray(v).tolist() if isinstance(v, np.ndarray | np.generic | range | list) else v
        for key, v in options.items()
        if v is not None
    }
    return {"kind": kind, "xy": _packed(xy, "<f8"), "dimensions": xy.shape[1], **plain}


def _packed(values: np.ndarray, dtype: str) -> str:
    """Far quicker than JSON numbers, and NaN survives."""
    return base64.b64encode(np.ascontiguousarray(values, dtype).tobytes()).decode()
