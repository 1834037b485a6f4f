"""Charts that the browser draws, plays back and lets a student touch."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import streamlit as st

from classroom import marks, web
from classroom.language import _
from classroom.marks import Bounds, Mark

PACKED = ("xy", "colours", "levels")


@dataclass(frozen=True)
class Handles:
    """Points that the student drags. A tap brings the nearest one."""

    xy: np.ndarray  # (handles, 2)
    moved: Callable[[np.ndarray], None]
    colour: int | str | Sequence[int] = "ink"
    vertical: bool = False  # they move up and down only
    residuals_of: np.ndarray | None = None  # draw the line through two handles, and these squares


@dataclass(frozen=True)
class Editor:
    """The student's own points: tap to add, drag to move, or erase."""

    rows: list[list[float]]  # x, y, class
    classes: list[str]
    limit: int
    changed: Callable[[list[list[float]]], None]


@dataclass(frozen=True)
class Buttons:
    """Named places that answer a tap. Marks draw them; offer a control too, for the keyboard."""

    places: Mapping[str, Sequence[float]]
    pressed: Callable[[str], None]


@dataclass(frozen=True)
class Chart:
    marks: Sequence[Mark]
    x_label: str = ""
    y_label: str = ""
    z_label: str = ""
    title: str = ""
    bounds: Bounds | None = None  # by default, whatever holds `marks`
    equal: bool = False  # one unit is as long across as up, so distances look true
    axes: bool = True
    x_ticks: Mapping[float, str] | None = None
    y_ticks: Mapping[float, str] | None = None
    groups: Sequence[str] = ()  # legend entries for colours 0, 1, 2…
    handles: Handles | None = None
    editor: Editor | None = None
    buttons: Buttons | None = None


@dataclass(frozen=True)
class Frame:
    """One moment of a playback: its caption, and extra marks for each chart in turn."""

    caption: str
    marks: Sequence[Sequence[Mark]] = field(default_factory=list)


def show(
    *charts: Chart,
    about: str,
    frames: Sequence[Frame] = (),
    start: int = -1,
    height: int = 340,
    key: str = "chart",
    pair: bool = False,
    trio: bool = False,
) -> None:
    """Side by side, or stacked on a phone. `about` describes them to a screen reader.

    `pair` keeps two small charts side by side on a phone too.
    `trio` fits a square chart, a small one and a wide one, in that order, on one screen.
    """

    def touched() -> None:
        event = st.session_state[key].touch
        if event and (chart := charts[event["chart"]]):
            if "handles" in event and chart.handles:
                chart.handles.moved(np.array(event["handles"], float))
            elif "rows" in event and chart.editor:
                chart.editor.changed(event["rows"])
            elif chart.buttons and event.get("button") in chart.buttons.places:
                chart.buttons.pressed(event["button"])

    words = {
        "play": _("Play"),
        "pause": _("Pause"),
        "back": _("Step back"),
        "forward": _("Step forward"),
        "step": _("Step"),
        "add": _("Add"),
        "erase": _("Erase"),
        "clear": _("Clear"),
        "undo": _("Undo"),
        "full": _("No room for more points"),
        "turn": _("Drag sideways to turn"),
    }
    component = st.components.v2.component(
        "chart",
        html="<figure>\n</figure>",
        css=web.read("chart.css"),
        js="\n".join(map(web.read, ("chart-draw.js", "chart-touch.js", "chart.js"))),
    )
    pool: dict[str, int] = {}  # frames repeat the same arrays, which need to travel only once

    def pooled(layers: Sequence[Mark]) -> list[Mark]:
        return [
            mark | {key: pool.setdefault(mark[key], len(pool)) for key in PACKED if key in mark}
            for mark in layers
        ]

    data = {
        "charts": [_described(chart) | {"marks": pooled(chart.marks)} for chart in charts],
        "frames": [{"caption": f.caption, "marks": list(map(pooled, f.marks))} for f in frames],
        "pool": list(pool),
        "start": start % len(frames) if frames else 0,
        "height": height,
        "pair": pair,
        "trio": trio,
        "about": about,
        "words": words,
    }
    component(data=data, key=key, on_touch_change=touched)


def matrix(
    values: np.ndarray,
    rows: Sequence[str],
    columns: Sequence[str],
    text: str = "{:g}",
    **options: Any,
) -> Chart:
    """A shaded table, such as a confusion or correlation matrix, with its first row on top."""
    bounds = (-0.5, len(columns) - 0.5, -0.5, len(rows) - 0.5)
    flipped = values[::-1]
    places = [(column, row) for row, column in np.ndindex(values.shape)]
    return Chart(
        [
            marks.heat(flipped, bounds, signed=bool((values < 0).any()), cells=True),
            marks.labels(places, [text.format(value) for value in flipped.ravel()], size=12),
        ],
        bounds=bounds,
        x_ticks=dict(enumerate(columns)),
        y_ticks=dict(enumerate(rows[::-1])),
        **options,
    )


def _described(chart: Chart) -> dict[str, Any]:
    described = dict(vars(chart))
    described["bounds"] = chart.bounds and list(map(float, chart.bounds))
    for axis in ("x_ticks", "y_ticks"):
        ticks = described[axis]
        described[axis] = None if ticks is None else [[float(at), t] for at, t in ticks.items()]
    if handles := chart.handles:
        squared = handles.residuals_of
        described["handles"] = {
            "xy": np.asarray(handles.xy, float).tolist(),
            "colour": np.asarray(handles.colour).tolist(),
            "vertical": handles.vertical,
            "residuals": None if squared is None else squared[:: 1 + len(squared) // 300].tolist(),
        }
    if buttons := chart.buttons:
        described["buttons"] = {name: list(map(float, xy)) for name, xy in buttons.places.items()}
    if editor := chart.editor:
        described["editor"] = {
            "rows": editor.rows,
            "classes": editor.classes,
            "limit": editor.limit,
        }
    return described
