"""A finished run: its curves and scores, pinned runs beside it, and its files."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from classroom import export
from classroom.frame import Lesson
from classroom.language import _
from classroom.shell import as_text
from classroom.training import curves, panel
from classroom.training.controls import Control
from models.neural.plan import Curves
from models.training import runs
from models.training.runs import Record

MAX_PINS = 5


def show(
    lesson: Lesson,
    shown: panel.Shown,
    controls: Mapping[str, Control],
    example: export.Call | None = None,
    beside: Mapping[str, Curves] | None = None,
    figures: Mapping[str, str] | None = None,
) -> None:
    """`example` is the call that the downloaded script makes, given `model_file`."""
    record, run = shown.record, shown.record.run
    epochs, pins = record.plans[0]["epochs"], Pins(lesson, record.function)
    others = {
        f"#{number}": pinned.run.curves[0]
        for number, pinned in enumerate(pins.records, start=1)
        if pinned.key != record.key
    }
    panel.say_what_it_is(lesson, shown)
    curves.draw(lesson, run.curves, epochs, others={**(beside or {}), **others})
    lesson.figures({**curves.headline(run), **(figures or {})})
    if sentence := curves.diagnosis(run, epochs):
        lesson.teach(sentence)
    with st.container(horizontal=True, gap="xsmall"):
        pins.buttons(record)
        if run.model:
            downloads(lesson.slug, record, example)
    if pins.records:
        _compare(pins.records, record, controls)


def downloads(slug: str, record: Record, example: export.Call | None) -> None:
    offer = partial(st.download_button, mime="application/octet-stream", on_click="ignore")
    name = f"{slug}.keras"
    offer(_("Model (.keras)"), lambda: record.run.model, name, icon=":material/download:")
    if example:
        code = partial(script, name, example)
        offer(_("Code to use it"), code, f"use_{slug}.py", icon=":material/download:")


def script(model_file: str, example: export.Call) -> str:
    arguments = {"model_file": model_file, **example.arguments}
    return export.script([export.Call(example.function, arguments)])


def prediction_call(inputs: np.ndarray) -> export.Call:
    return export.Call("models.neural.saved:predict", {"inputs": inputs})


@dataclass
class Pins:
    """Pins travel in the link. Those on a student's own data stay in the session."""

    lesson: Lesson
    function: str

    def __post_init__(self) -> None:
        self.keys = [key for key in self.lesson.stored.get("pins", "").split(".") if key][:30]
        self.held: dict[str, Record] = st.session_state.setdefault("training/pins", {})
        found = [*filter(None, map(runs.find, dict.fromkeys(self.keys))), *self.held.values()]
        self.records = [record for record in found if record.function == self.function]

    def buttons(self, record: Record) -> None:
        pinned = any(other.key == record.key for other in self.records)
        st.button(
            _("Unpin") if pinned else _("Pin to compare"),
            key="pin",
            icon=":material/keep_off:" if pinned else ":material/keep:",
            disabled=not pinned and len(self.records) >= MAX_PINS,
            on_click=self._remove if pinned else self._add,
            args=[record],
        )
        if self.records:
            st.button(_("Clear pins"), on_click=self._remove, args=self.records)

    def _add(self, record: Record) -> None:
        if record.origin in ("private", "unsaved"):
            self.held[record.key] = record
        else:
            self.lesson.set("pins", ".".join([*self.keys, record.key]))

    def _remove(self, *records: Record) -> None:
        gone = {record.key for record in records}
        for key in gone:
            self.held.pop(key, None)
        self.lesson.set("pins", ".".join(key for key in self.keys if key not in gone) or None)


def _compare(pinned: list[Record], current: Record, controls: Mapping[str, Control]) -> None:
    """A column for each run, and a row for each score and each setting on which they differ."""
    columns = {f"#{number}": record for number, record in enumerate(pinned, start=1)}
    if all(record.key != current.key for record in pinned):
        columns[_("this run")] = current
    settings = pd.DataFrame(
        {
            name: {_("Data"): _(record.data_title), _("Examples"): f"{record.plans[0]['rows']:,}"}
            | {_(c.label): c.describe(record.plans[0][field]) for field, c in controls.items()}
            for name, record in columns.items()
        }
    )
    scores = pd.DataFrame({name: curves.headline(record.run) for name, record in columns.items()})
    table = pd.concat([scores, settings[settings.nunique(axis=1) > 1]]).fillna("–")
    st.table(table.map(as_text).rename(columns=as_text))
