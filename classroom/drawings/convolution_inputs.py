"""What a student gives the convolution lesson: a picture, a drawing and a filter's weights."""

from functools import cache

import numpy as np
import streamlit as st

from classroom import demo_lesson, pad, photos
from classroom.frame import Lesson
from classroom.language import _
from models.data import convolution_sets as sets

MAX_WEIGHT = 9


@cache
def saved_network() -> np.ndarray:
    return np.fromfile(demo_lesson.folder_of("digits") / "cnn.keras", np.uint8)


def digit(lesson: Lesson, *, drawable: bool = True) -> np.ndarray:
    """The student's drawing, or a built-in digit while the pad is empty."""
    if drawable and (ink := pad.digit(lesson.place)) is not None:
        lesson.private = True
        return sets.from_ink(ink)
    label = _("Or pick a digit") if drawable else _("Which digit")
    return sets.digit(lesson.slider("digit", label, 0, 9, 5, more=not drawable, resets=["place"]))


def picture(lesson: Lesson, digit_side: int) -> np.ndarray:
    titles = {"digit": _("A digit"), "draw": _("Draw a digit")}
    titles |= {name: _(title) for name, title in photos.EXAMPLES.items()}
    titles["upload"] = _("Your photo")
    source = lesson.choice("picture", _("Picture"), titles, resets=["place", "pixels"])
    if source in ("digit", "draw"):
        chosen, sides, side = digit(lesson, drawable=source == "draw"), [7, 14, 28], digit_side
    else:
        own = photos.own(lesson) if source == "upload" else None
        chosen = sets.grey_square(own or photos.example("cat" if source == "upload" else source))
        sides, side = [14, 28, 56, sets.PHOTO_SIDE], sets.PHOTO_SIDE
    return sets.resized(chosen, lesson.steps("pixels", _("Pixels across"), sides, side, more=True))


def kernel(lesson: Lesson, *, editable: bool) -> np.ndarray:
    """A preset. Changing any weight makes it the student's own, which is kept among the presets."""
    titles = {name: _(title) for name, (title, _weights) in sets.FILTERS.items()}
    name = lesson.choice("filter", _("Filter"), titles | {"own": _("Your own weights")})
    if name == "own":
        given = lesson.numbers("weights", np.ravel(sets.FILTERS["copy"][1]).tolist())
        weights = np.round(given).clip(-MAX_WEIGHT, MAX_WEIGHT).astype(int)
    else:
        weights = np.ravel(sets.FILTERS[name][1])
    keys = [f"{lesson.slug}/weight/{index}" for index in range(9)]

    def edited() -> None:
        lesson.set("filter", "own")
        lesson.set_numbers("weights", [st.session_state[key] for key in keys])

    if lesson.place and editable:
        cells = lesson.place.grid(3, min_column_width=50, gap="xxsmall")
        for index, key in enumerate(keys):
            st.session_state[key] = int(weights[index])
            label = _(
                "Weight in row {row}, column {column}", row=index // 3 + 1, column=index % 3 + 1
            )
            cells.number_input(
                label,
                -MAX_WEIGHT,
                MAX_WEIGHT,
                key=key,
                on_change=edited,
                label_visibility="collapsed",
            )
    return weights.reshape(3, 3)
