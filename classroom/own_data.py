"""Choose a lesson's data: a built-in set, an uploaded table, or points drawn on the chart."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import streamlit as st

from classroom import marks
from classroom.charts import Chart, Editor
from classroom.language import _, explain
from classroom.settings import Settings
from classroom.shell import as_text
from models.data import catalogue
from models.data.dataset import Dataset, Task, prepare, usable_features
from models.data.sources import Source
from models.data.tables import MAX_MEGABYTES, read_table
from models.data.tables.table import Table
from models.problem import Problem

BOARD: marks.Bounds = (0, 10, 0, 10)
MAX_POINTS = 200  # few enough for the link to fit in a QR code
STEPS_PER_UNIT = 20  # a drawn coordinate is one byte
MAX_FEATURES = 30
CLASSES = ["A", "B", "C"]


@dataclass(frozen=True)
class Data(Dataset):
    source: str = ""  # a built-in set's id, "upload" or "draw"
    title: str = ""
    task: Task = "regression"
    editor: Editor | None = None

    @property
    def xy(self) -> np.ndarray:
        """The first feature against the target in regression; otherwise the first two features."""
        return (
            np.column_stack([self.X[:, 0], self.y]) if self.task == "regression" else self.X[:, :2]
        )

    @property
    def bounds(self) -> marks.Bounds:
        return BOARD if self.editor else marks.bounds_of(self.xy)

    def chart(self, layers: Sequence[marks.Mark], **options: object) -> Chart:
        """A chart in the space of `xy`, on which drawn points can be edited."""
        second = self.target if self.task == "regression" else self.features[1]
        groups = self.classes if self.task == "classification" else ()
        chart = Chart(
            layers, self.features[0], second, bounds=self.bounds, groups=groups, editor=self.editor
        )
        return replace(chart, **options)  # type: ignore[arg-type]


class Picker:
    """The data controls. `editor` is set once drawing is chosen, even if `pick` then fails."""

    def __init__(self, settings: Settings, task: Task, features: tuple[int, int]) -> None:
        self.settings, self.task, self.fewest, self.most = settings, task, *features
        self.editor: Editor | None = None

    def pick(self, sources: Sequence[Source], max_rows: int, resets: Sequence[str]) -> Data:
        self.resets = list(resets)
        available = {source.id: source for source in sources if source.available}
        titles = {id: _(source.title) for id, source in available.items()}
        titles["upload"] = _("Upload or paste a table")
        if self.fewest <= (1 if self.task == "regression" else 2):
            titles["draw"] = _("Draw points")
        chosen = self.settings.choice("data", _("Data"), titles, resets=["x", "y", *resets])
        if not sources[0].available:
            self.offer_download(sources[0])

        if chosen == "draw":
            return self._drawn(max_rows)
        if chosen == "upload" and (upload := self.upload()):
            title, table = upload
            features, target = self._columns(table, None)
        else:
            source = available.get(chosen) or next(iter(available.values()))
            chosen, title, table = source.id, _(source.title), source.table
            features, target = self._columns(table, source)
        data = prepare(table, self.task, features, target, max_rows)
        if chosen != "upload":
            names = {
                name: [_(text) for text in getattr(data, name)] for name in ("features", "classes")
            }
            data = replace(data, target=_(data.target), **names)  # type: ignore[arg-type]
        return Data(**vars(data), source=chosen, title=title, task=self.task)

    def offer_download(self, source: Source) -> None:
        if (place := self.settings.place) is None or source.file not in catalogue.FILES:
            return
        if place.button(
            _("Get the course's data"), icon=":material/download:", help=_(source.title)
        ):
            try:
                with place, st.spinner(_("Downloading…")):
                    catalogue.fetch(source.file)
            except Problem as problem:
                place.warning(as_text(explain(problem)))
            else:
                for name in ("data", "x", "y", *self.resets):
                    self.settings.set(name, None)
                st.rerun()

    def upload(self) -> tuple[str, Table] | None:
        """The table stays in this visitor's session, so other tabs and lessons can use it."""

        def read(key: str) -> None:
            given = st.session_state[key]
            if not given:
                return
            try:
                pasted = isinstance(given, str)
                table = read_table(given if pasted else given.getvalue())
            except Problem as problem:  # the last good table stays
                st.session_state["upload/problem"] = problem
            else:
                st.session_state["upload"] = ("" if pasted else given.name, table)
                for name in ("x", "y", *self.resets):
                    self.settings.set(name, None)

        if place := self.settings.place:
            label = _("CSV, TSV, Excel or .mat")
            place.file_uploader(
                label, key="file", on_change=read, args=["file"], max_upload_size=MAX_MEGABYTES
            )
            place.text_area(
                _("Or paste cells, then tap outside the box"),
                key="pasted",
                height=68,
                on_change=read,
                args=["pasted"],
                persist_state="session",
            )
            if problem := st.session_state.pop("upload/problem", None):
                place.error(as_text(explain(problem)))
        if "upload" not in st.session_state:
            st.info(_("No table of yours yet, so this shows a built-in one."))
            return None
        name, table = st.session_state["upload"]
        return name or _("Pasted table"), table

    def _columns(self, table: Table, source: Source | None) -> tuple[list[str], str | None]:
        """Links hold column numbers, never names: a student's headings stay out of the address."""
        ids = {name: str(index) for index, name in enumerate(table.frame)}
        titles = {id: _(name) if source else name for name, id in ids.items()}
        options = {"more": source is not None, "resets": self.resets}
        target = source.target if source else None
        if source is None and self.task != "clustering":
            chosen = self.settings.choice(
                "y", _("Target"), titles, str(len(ids) - 1), resets=["x", *self.resets]
            )
            target = list(ids)[int(chosen)]

        usable = usable_features(table, one_column_each=self.fewest == self.most)
        usable = [name for name in usable if name != target]
        if len(usable) < self.fewest:
            raise Problem(
                "This lesson needs {count} feature columns of numbers besides any "
                "target, and the table has {found}.",
                count=self.fewest,
                found=len(usable),
            )
        default = [*(source.features if source else ()), *usable]
        count = max(self.fewest, min(self.most, len(source.features) if source else 0))
        default = [ids[name] for name in dict.fromkeys(default)][:count]
        offered = {ids[name]: titles[ids[name]] for name in usable}
        if len(usable) == self.fewest and source:
            picked = default
        elif self.most == 1:
            picked = [self.settings.choice("x", _("Feature"), offered, default[0], **options)]
        else:
            picked = self.settings.several("x", _("Features"), offered, default, **options)
        if not self.fewest <= len(picked) <= self.most:
            if self.fewest == self.most:
                raise Problem("Choose exactly {count} features.", count=self.most)
            raise Problem("Choose {fewest} to {most} features.", fewest=self.fewest, most=self.most)
        return [list(ids)[int(id)] for id in picked], target

    def _drawn(self, max_rows: int) -> Data:
        def changed(rows: list[list[float]]) -> None:
            scaled = np.reshape(rows, (-1, 3))[:MAX_POINTS] * (STEPS_PER_UNIT, STEPS_PER_UNIT, 1)
            packed = scaled.round().clip(0, 10 * STEPS_PER_UNIT).astype(np.uint8).tobytes()
            self.settings.set("points", base64.urlsafe_b64encode(packed).decode() or None)

        classes = CLASSES if self.task == "classification" else [""]
        try:
            packed = base64.urlsafe_b64decode(self.settings.stored.get("points", ""))
            rows = np.frombuffer(packed, np.uint8).reshape(-1, 3)[:MAX_POINTS]
        except ValueError:
            rows = np.zeros((0, 3), np.uint8)
        xy, labels = (rows[:, :2] / STEPS_PER_UNIT).clip(0, 10), rows[:, 2] % len(classes)
        self.editor = Editor(np.column_stack([xy, labels]).tolist(), classes, MAX_POINTS, changed)
        if len(rows) < 2:
            raise Problem("Tap the chart to add points. Drag a point to move it.")

        names = ["x", "y"] if self.task == "regression" else ["x₁", "x₂"]
        frame = pd.DataFrame(xy, columns=names).assign(**{_("class"): np.array(classes)[labels]})
        target = {"regression": "y", "classification": _("class"), "clustering": None}[self.task]
        data = prepare(
            Table(frame), self.task, [name for name in names if name != target], target, max_rows
        )
        return Data(
            **vars(data), source="draw", title=_("Your points"), task=self.task, editor=self.editor
        )
