"""Train, wait, watch and stop; and which finished run a topic shows."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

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

ORIGINS = {
    "stored": N_("Stored run, rebuilt by “ai-lab train {lesson}”."),
    "cached": N_("Trained on this server, and kept in its cache."),
    "unsaved": N_("Trained just now, but not kept."),
    "private": N_("Trained on your own data. Only you can see it, and it is not kept."),
}


@dataclass(frozen=True)
class Shown:
    record: Record
    current: bool  # it was trained with the settings as they stand


def train(
    lesson: Lesson,
    make: Callable[[Any], Order],
    plan: Any,
    stored: Order,
    topic: str = "",
    name: Namer | None = None,
) -> Shown | None:
    """The run to show, or None while the student watches a training.

    `make` turns the plan into an order, and `stored` is what shows before anything is trained.
    With `topic`, this looks at another topic's run and offers no training of its own.
    `name` labels each plan of an order that has several.
    """
    BOARD.start()
    student, page = identify(), f"{lesson.slug}/{topic or lesson.view}"
    orders = {"full": make(plan), "quick": quick(make, plan)}
    if lesson.stored.get("size") == "quick":
        orders = dict(reversed(orders.items()))
    job = BOARD.job_of(student)
    busy = job is not None and not job.ended.is_set()
    mine = job if job and job.page == page else None
    if not topic:
        wanted = next(iter(orders.values()))
        lesson.calls.append(Call(wanted.function, wanted.arguments))
    if lesson.tab == "try":
        if job and busy:
            live = mine is not None and not topic
            _progress(lesson, student, language.current.get(), name, live=live)
            if live:
                return None
        elif not topic:
            _buttons(lesson, student, page, orders)
        if problem := st.session_state.pop("training/problem", None) or (mine and mine.problem):
            st.warning(as_text(explain(problem)))

    last = f"training/{page}"
    if mine and mine.record and st.session_state.get("training/collected") is not mine:
        st.session_state.update({"training/collected": mine, last: mine.record})
    known = [record for record in [st.session_state.get(last)] if record]
    for order in orders.values():
        found = next((record for record in known if record.key == order.key), None)
        if found := found or (None if order.private else runs.find(order.key)):
            st.session_state[last] = found
            return Shown(found, current=True)
    if not (earlier := known[0] if known else runs.find(stored.key)):
        raise Problem("The stored run is missing or damaged. Press Train to make a new one.")
    return Shown(earlier, current=False)


def say_what_it_is(lesson: Lesson, shown: Shown) -> None:
    record, plan = shown.record, shown.record.plans[0]
    size = _(
        "{data}: {rows:,} examples, {epochs} epochs; tested on {tested:,} others.",
        data=_(record.data_title),
        rows=plan["rows"],
        epochs=plan["epochs"],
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


def _buttons(lesson: Lesson, student: str, page: str, orders: dict[str, Order]) -> None:
    def submit(size: str) -> None:
        try:
            BOARD.submit(student, orders[size], page)
        except Problem as problem:
            st.session_state["training/problem"] = problem
        else:
            lesson.set("size", "quick" if size == "quick" else None)

    labels = {"quick": _("Train: quick"), "full": _("Train: full size")}
    if orders["quick"].key == orders["full"].key:
        labels = {"full": _("Train")}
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
def _progress(lesson: Lesson, student: str, code: str, name: Namer | None, *, live: bool) -> None:
    language.current.set(code)  # a fragment reruns without the page around it
    job = BOARD.job_of(student)
    if job is None or job.ended.is_set():
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            _("Stop"), key="stop", icon=":material/stop:", on_click=BOARD.stop, args=[student]
        )
        st.progress(min(job.share_done, 1.0), _state(job))
    if live:
        names = [name(vars(plan)) for plan in job.order.plans] if name else None
        curves.draw(lesson, job.curves, job.order.plans[0].epochs, names)
    else:
        slug, view = job.page.split("/")
        st.page_link(
            outline.LESSONS[slug].page,
            label=_("Watch your training: {lesson}", lesson=_(outline.LESSONS[slug].title)),
            query_params=None if slug != lesson.slug else {**lesson.stored, "view": view},
        )


def _state(job: Job) -> str:
    if not job.address:
        if not BOARD.workers:
            return _("Waiting for a training computer to start…")
        return _("You are number {place} in the queue.", place=BOARD.place(job))
    taken, done = time.monotonic() - job.started, job.share_done
    if done >= 1:
        return _("Testing and saving…")
    total = taken / done if done > 0.15 else BOARD.pace * job.order.seconds
    return _("Training: {left} to go", left=duration(total * (1 - done)))
