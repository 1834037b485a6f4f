"""A lesson's photo: an example, or the student's own, which stays in their session."""

from collections.abc import Sequence
from functools import cache

import streamlit as st
from PIL import Image

from classroom.frame import Lesson
from classroom.language import _, explain
from classroom.shell import as_text
from models import paths
from models.data.images import MAX_MEGABYTES, read_image
from models.problem import N_, Problem

EXAMPLES = {
    "cat": N_("A cat"),
    "coffee": N_("A cup of coffee"),
    "astronaut": N_("An astronaut"),
    "rocket": N_("A rocket"),
}


@cache
def example(name: str) -> Image.Image:
    return read_image((paths.ASSETS / "photos" / f"{name}.jpg").read_bytes())


def choose(
    lesson: Lesson,
    examples: Sequence[str] = tuple(EXAMPLES),
    name: str = "photo",
    label: str = "",
    resets: Sequence[str] = (),
) -> Image.Image:
    titles = {id: _(EXAMPLES[id]) for id in examples} | {"upload": _("Your photo")}
    chosen = lesson.choice(name, label or _("Picture"), titles, resets=resets)
    return example(chosen) if chosen != "upload" else own(lesson, name) or example(examples[0])


def own(lesson: Lesson, name: str = "photo") -> Image.Image | None:
    """Lessons that use the same `name` share the photo. A phone's picker has the camera."""
    state, key = st.session_state, f"photos/{name}"

    def read() -> None:
        try:
            if file := state[f"{key}/file"]:
                state[key] = read_image(file.getvalue())
        except Problem as problem:  # the last good photo stays
            state[f"{key}/problem"] = problem

    if lesson.place:
        label = _("Take or choose a photo")
        options = {"on_change": read, "max_upload_size": MAX_MEGABYTES}
        lesson.place.file_uploader(label, key=f"{key}/file", **options)  # type: ignore[call-overload]
        if problem := state.pop(f"{key}/problem", None):
            lesson.place.error(as_text(explain(problem)))
    if key not in state:
        st.caption(_("No photo of yours yet, so this shows a built-in one."))
        return None
    lesson.private = True
    return state[key]
