"""Train, wait, watch and stop; and which finished run a topic shows."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st
from cachetools import LRUCache

from classroom import language, outline
from classroom.export import Call
from classroom.frame import Lesson
from classroom.language import _, explain
from classroom.shell import as_text
from classroom.training import curves
from classroom.training.student import identify
from models.data import catalogue
from models.problem import N_, Problem
from models.training import runs
from models.training.board import BOARD
from models.training.job import Job
from models.training.orders import Order, quick
from models.training.runs import Record

Namer = Callable[[dict[str, Any]], str]

OWN_RUNS = 4  # kept in a session: private ones are nowhere else
ORIGINS = {
    "stored": N_("Stored run, rebuilt by “ai-lab train {lesson}”."),
    "cached": N_("Trained on this server, and kept in its cache."),
    "unsaved": N_("Trained just now, but not kept."),
    "private": N_(
        "Trained on your own data. It is not kept, and closing this tab hides it for good."
    ),
}


@dataclass(frozen=True)
class Shown:
    record: Record
    current: bool  # it was trained with the settings as they stand


@dataclass(frozen=True)
class Painter:
    """For a job that makes a picture. Its topic fills the Code tab itself."""

    label: str  # of the button
    back: str  # of the way back to the last picture
    draw: Callable[[Job], None]  # in place of the curves


def train(
    lesson: Lesson,
    make: Callable[[Any], Order],
    plan: Any,
    stored: Order,
    topic: str = "",
    name: Namer | None = None,
    *,
    shrink: bool = True,
    painter: Painter | None = None,
) -> Shown | None:
    """The run to show, or None while the student watches a training.

    `make` turns the plan into an order, and `stored` is what shows before anything is trained.
    With `topic`, this looks at another topic's run and offers no training of its own.
    `name` labels each plan of an order that has several. Without `shrink`, a training of
    half a minute or less has no quick size.
    """
    BOARD.start()
    student, page = identify(), f"{lesson.slug}/{topic or lesson.view}"
    job = BOARD.job_of(student)
    busy = job is not None and not job.ended.is_set()
    mine = job if job and job.page == page else None
    if job and busy and lesson.tab == "try":
        watchable = not job.order.private or student.endswith(f"/{job.tab}")
        live = mine is not None and not topic and watchable
        _progress(lesson, student, language.current.get(), name, painter, live=live)
        if live:
            return None

    orders = {"full": make(plan)}
    orders["quick"] = quick(make, plan) if shrink or orders["full"].seconds > 30 else orders["full"]
    if lesson.stored.get("size") == "quick":
        orders = dict(reversed(orders.items()))
    if not topic and not painter:
        wanted = next(iter(orders.values()))
        lesson.calls.append(Call(wanted.function, wanted.arguments))
    if lesson.tab == "try":
        if not busy and not topic:
            _buttons(lesson, student, page, orders, painter)
        if problem := st.session_state.pop("training/problem", None) or (mine and mine.problem):
            st.warning(as_text(explain(problem)))
    shown = _finished_run(job, page, list(orders.values()), stored)
    if mine and mine.record and mine.key != shown.record.key and lesson.tab == "try":
        back = painter.back if painter else _("Back to the network that you last trained")
        _link(mine, student, back)
    return shown


def _finished_run(job: Job | None, page: str, orders: list[Order], stored: Order) -> Shown:
    """A run of these settings; or else the last one that this topic showed, or the stored one."""
    state = st.session_state
    own = state.setdefault("training/own", LRUCache(OWN_RUNS))
    if job and job.record and state.get("training/collected") is not job:
        own[job.key] = state[f"training/{job.page}"] = job.record
        state["training/collected"] = job
    for order in orders:
        if found := own.get(order.key) or (None if order.private else runs.find(order.key)):
            state[f"training/{page}"] = found
            return Shown(found, current=True)
    if earlier := state.get(f"training/{page}") or runs.find(stored.key):
        return Shown(earlier, current=False)
    raise Problem("The stored run is missing or damaged. Press Train to make a new one.")


def _link(job: Job, student: str, label: str) -> None:
    """To the job's page, with the settings that this student trained it with."""
    slug, view = job.page.split("/")
    settings = job.students.get(student.partition("/")[0], {}) | {"view": view}
    lesson = outline.LESSONS[slug]
    if st.session_state["settings/page"] != slug:
        st.page_link(lesson.page, label=label, query_params=settings)
    else:
        stored = st.session_state[f"settings/{slug}"]
        settings |= {"pins": stored["pins"]} if "pins" in stored else {}

        def restore() -> None:
            stored.clear()
            stored.update(settings)

        st.button(label, type="tertiary", icon=":material/undo:", on_click=restore)


def say_what_it_is(lesson: Lesson, shown: Shown) -> None:
    record, plan = shown.record, shown.record.plans[0]
    size = _(
        "{data}: {rows:,} examples, {epochs} epochs; tested on {tested:,} others.",
        data=_(record.data_title),
        rows=plan["rows"],
        epochs=math.ceil(
            max([0, *(row[0] for each in record.run.curves for row in each.training)])
        ),
        tested=len(record.run.truth),
    )
    st.caption(as_text(f"{_(ORIGINS[record.origin], lesson=lesson.slug)} {size}"))
    if not shown.current:
        warning = _("These settings are not trained yet. This is an earlier run.")
        st.markdown(f":orange-background[{warning}]")


def duration(seconds: float) -> str:
    if seconds < 90:
        return _("about {seconds} s", seconds=max(1, round(seconds)))
    return _("about {minutes} min", minutes=round(seconds / 60))


def _buttons(
    lesson: Lesson, student: str, page: str, orders: dict[str, Order], painter: Painter | None
) -> None:
    def submit(size: str) -> None:
        lesson.set("size", "quick" if size == "quick" else None)
        try:
            BOARD.submit(student, orders[size], page, dict(lesson.stored))
        except Problem as problem:
            st.session_state["training/problem"] = problem

    labels = {"quick": _("Train: quick"), "full": _("Train: full size")}
    if orders["quick"].key == orders["full"].key:
        labels = {"full": painter.label if painter else _("Train")}
    row = st.container(horizontal=True, gap="xsmall")
    for index, (size, label) in enumerate(labels.items()):
        if missing := orders[size].missing_files:
            _offer_download(row, missing, orders[size].data_title)
            return
        row.button(
            f"{label} ({duration(BOARD.pace * orders[size].seconds)})",
            key=f"train-{size}",
            type="secondary" if index else "primary",
            icon=None if index else ":material/play_arrow:",
            on_click=submit,
            args=[size],
        )


def _offer_download(row: Any, files: list[str], title: str) -> None:
    if row.button(_("Get all of {data}", data=_(title)), icon=":material/download:"):
        try:
            with st.spinner(_("Downloading…")):
                for file in files:
                    catalogue.fetch(file)
        except Problem as problem:
            st.session_state["training/problem"] = problem
        st.rerun()


@st.fragment(run_every=0.5)
def _progress(
    lesson: Lesson,
    student: str,
    code: str,
    name: Namer | None,
    painter: Painter | None,
    *,
    live: bool,
) -> None:
    language.current.set(code)  # a fragment reruns without the page around it
    job = BOARD.job_of(student)
    if job is None or job.ended.is_set():
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            _("Stop"), key="stop", icon=":material/stop:", on_click=BOARD.stop, args=[student]
        )
        st.markdown(_state(job))
    st.progress(min(job.share_done, 1.0))
    if live and painter:
        painter.draw(job)
    elif live:
        names = [name(vars(plan)) for plan in job.order.plans] if name else None
        curves.draw(lesson, job.curves, job.order.plans[0].epochs, names)
    else:
        title = _(outline.LESSONS[job.page.split("/")[0]].title)
        _link(job, student, _("Watch your training: {lesson}", lesson=title))


def _state(job: Job) -> str:
    if not job.address:
        if not BOARD.workers:
            return _("Waiting for a training computer to start…")
        return _("You are number {place} in the queue.", place=BOARD.place(job))
    taken, done = time.monotonic() - job.started, job.share_done
    if done >= 1:
        return _("Testing and saving…")
    total = taken / done if done > 0.15 else BOARD.pace * job.order.seconds
    return _("Working: {left} to go", left=duration(total * (1 - done)))
