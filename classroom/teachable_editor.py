"""Making classes and filling them with pictures. All of it stays in the student's session."""

import base64
from collections.abc import Callable
from functools import partial
from itertools import count, filterfalse
from typing import Any

import streamlit as st

from classroom import arrivals, gallery, photos, web
from classroom.frame import Lesson
from classroom.language import _, explain
from classroom.shell import as_text
from models.data import folders
from models.pretrained import teachable, teachable_file
from models.pretrained.imagenet import Recogniser
from models.pretrained.teachable import Group, Picture, Work
from models.problem import Note, Problem

WORK, HISTORY = "teachable/work", "teachable/history"
EXAMPLE_CLASSES, EXAMPLE_PICTURES = ("cat", "coffee", "rocket"), 10
UNDO_STEPS = 10
CAMERA = """<div class="box"><video autoplay playsinline muted hidden></video>
<button class="shutter" hidden></button><button class="power"></button>
<button class="flip" hidden></button><p></p></div>"""

_examples: dict[str, tuple[Picture, ...]] = {}


def current(lesson: Lesson, recogniser: Recogniser) -> Work:
    """The example, until the student changes something."""
    if work := st.session_state.get(WORK):
        lesson.private = True
        return work
    for seed, name in enumerate(EXAMPLE_CLASSES):
        if name not in _examples:
            pieces = teachable.variations(photos.example(name), EXAMPLE_PICTURES, seed)
            _examples[name] = tuple(teachable.look(recogniser, piece) for piece in pieces)
    return tuple(Group(_(photos.EXAMPLES[name]), _examples[name]) for name in EXAMPLE_CLASSES)


def is_example() -> bool:
    return not st.session_state.get(WORK)


def keep(work: Work | None) -> None:
    state = st.session_state
    state[HISTORY] = [*state.get(HISTORY, []), state.get(WORK)][-UNDO_STEPS:]
    state[WORK] = work


def start_afresh(lesson: Lesson) -> None:
    keep(tuple(Group(_("Class {number}", number=number)) for number in (1, 2)))
    lesson.set("view", "classes")
    lesson.set("class", None)


def camera(place: Any, key: str, shutter: str, *, live: bool) -> list[bytes]:
    """The pictures just taken. A `live` camera sends each at once, not when the finger lifts."""
    words = {
        "on": _("Turn on the camera"),
        "off": _("Turn it off"),
        "flip": _("Other camera"),
        "shutter": shutter,
        "refused": _("The camera did not open. Allow it in the browser, or choose a photo."),
        "insecure": _("A live camera needs HTTPS. On a phone, the upload button has the camera."),
    }
    component = st.components.v2.component(
        "camera", html=CAMERA, css=web.read("teachable.css"), js=web.read("teachable-camera.js")
    )

    def taken() -> None:
        shots = st.session_state[key].shots or []
        st.session_state.setdefault(f"{key}/shots", []).extend(map(base64.b64decode, shots))

    with place:
        component(key=key, data={"words": words, "live": live}, on_shots_change=taken)
    return st.session_state.get(f"{key}/shots", [])


def edit(lesson: Lesson, recogniser: Recogniser, work: Work) -> None:
    titles = {
        str(index): as_text(f"{group.name} ({len(group.pictures)})")
        for index, group in enumerate(work)
    }
    options = {"widget": "pills", "label_visibility": "collapsed", "place": st.container()}
    index = int(lesson.choice("class", _("Class"), titles, None, wrap=True, **options))
    _names(lesson, work, index)

    # A picker of its own for each class, or a slow upload would land in the next one chosen.
    key, read = f"teachable/add/{index}", partial(_read, lesson, recogniser, work, index)
    left, right = st.columns(2, gap="xsmall")
    if shots := camera(right, "camera-add", _("Tap or hold to add pictures"), live=False):
        arrivals.take(right, key, shots, read)
        shots.clear()
        st.rerun()
    label = _("Add photos, a zip with a folder for each class, or saved work")
    limits = {"accept_multiple_files": True, "max_upload_size": folders.MAX_ZIP_MEGABYTES}
    arrivals.picker(left, key, label, read, **limits)
    _pictures(work, index)


def _change(edited: Callable[[], Work]) -> None:
    try:
        keep(edited())
    except Problem as problem:
        st.session_state["teachable/problem"] = problem


def _names(lesson: Lesson, work: Work, index: int) -> None:
    state, key = st.session_state, f"teachable/name/{index}"

    def rename() -> None:
        renamed = work[index]._replace(name=folders.tidy_name(state[key]))
        _change(lambda: teachable.with_group(work, index, renamed))

    # Typing a name and then pressing a button is one rerun, so the buttons look at the work again.
    def latest() -> Work:
        return state.get(WORK) or work

    def add() -> None:
        names = (_("Class {number}", number=number) for number in count(len(work) + 1))
        name = next(name for name in names if all(name != group.name for group in latest()))
        _change(lambda: teachable.with_group(latest(), len(work), Group(name)))
        lesson.set("class", str(len(work)))

    def remove() -> None:
        _change(lambda: teachable.with_group(latest(), index, None))
        lesson.set("class", None)

    def undo() -> None:
        state[WORK] = state[HISTORY].pop()

    state[key] = work[index].name
    left, right = st.columns(2, vertical_alignment="bottom", gap="xsmall")
    left.text_input(_("Name of this class"), max_chars=folders.MAX_NAME, key=key, on_change=rename)
    row = right.container(horizontal=True, gap="xsmall")
    full = len(work) >= folders.MAX_CLASSES
    row.button(_("New class"), key="add-class", on_click=add, disabled=full)
    row.button(_("Remove class"), key="remove-class", on_click=remove, disabled=len(work) < 2)
    row.button(_("Undo"), key="undo", on_click=undo, disabled=not state.get(HISTORY))
    if problem := state.pop("teachable/problem", None):
        st.error(as_text(explain(problem)))


def _read(
    lesson: Lesson,
    recogniser: Recogniser,
    work: Work,
    index: int,
    files: list[bytes],
    notes: list[Note],
    report: arrivals.Report,
) -> None:
    before, name = work, work[index].name
    archives = [folders.open_zip(file) for file in files if folders.is_zip(file)]
    for archive in filter(teachable_file.index_in, archives):
        work, settings = teachable_file.reopen(recogniser, archive, report)
        for setting, value in settings.items():
            lesson.set(setting, f"{value:g}")
        notes.append(Note("Your saved work is open. Undo brings back what was here before."))
    loose = [folders.Member(name, False, partial(bytes, f)) for f in files if not folders.is_zip(f)]
    if loose:
        work = teachable.with_pictures(recogniser, work, loose, notes, report)
    unnamed = {_("Class {number}", number=number + 1) for number in range(2 * folders.MAX_CLASSES)}
    for archive in filterfalse(teachable_file.index_in, archives):
        # A zip's own classes take the place of the example, and of empty ones with no name yet.
        kept = tuple(group for group in work if group.pictures or group.name not in unnamed)
        kept = () if is_example() and work is before else kept
        listing = folders.list_zip(archive, teachable.room_in(kept), otherwise=name)
        notes += listing.notes
        kept = work if listing.labels == [name] else kept
        work = teachable.with_pictures(recogniser, kept, listing.members, notes, report)
    if work != before:
        keep(work)


def _pictures(work: Work, index: int) -> None:
    group = work[index]

    def removed() -> None:
        gone = st.session_state["pictures"].removed
        left = tuple(picture for picture in group.pictures if str(id(picture)) != gone)
        if len(left) < len(group.pictures):
            keep(teachable.with_group(work, index, group._replace(pictures=left)))

    tiles = [
        {
            "id": str(id(picture)),  # not its place, which a quick second tap would get wrong
            "source": gallery.data_url(picture.thumbnail, "jpeg"),
            "held": number < group.held_out < len(group.pictures),
        }
        for number, picture in enumerate(group.pictures)
    ]
    component = st.components.v2.component(
        "pictures",
        html='<div class="box">\n</div>',
        css=web.read("teachable.css"),
        js=web.read("teachable-pictures.js"),
    )
    data = {"pictures": tiles, "remove": _("Delete picture")}
    component(key="pictures", data=data, on_removed_change=removed)
    if tiles:
        st.caption(_("Tap a picture to delete it. The dashed ones are held out for testing."))
