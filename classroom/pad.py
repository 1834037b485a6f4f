"""The demos' drawing pad, for a lesson. The drawing stays in this visitor's session."""

import base64
from typing import Any

import numpy as np
import streamlit as st
from markupsafe import Markup

from classroom import language, web
from classroom.language import _
from models.data.images import read_image
from models.neural.digits.frame import frame_like_mnist
from models.neural.digits.ink import find_ink

COMPONENT = """export default function ({ parentElement, data, setTriggerValue }) {
  const element = parentElement.querySelector(".pad");
  element.send = setTriggerValue;
  if (element.started) return;
  element.started = true;
  const trigger = (_, { picture, finished }) =>
    finished && element.send("ink", { picture, strokes });
  %s
  strokes = data.strokes; // another tab or topic takes the pad away, but not the drawing
  draw();
}"""


def html(hint: str = "") -> str:
    words = {"hint": hint or _("Draw a digit here"), "undo": _("Undo"), "clear": _("Clear")}
    return str(Markup(web.read("pad.html")).format(**words))


def digit(place: Any) -> np.ndarray | None:
    """The last drawing framed like MNIST, (28, 28) from 0 to 1. No `place`, no pad on the page."""

    def drawn() -> None:
        if ink := st.session_state["pad"].ink:
            inks = find_ink(read_image(base64.b64decode(ink["picture"].partition(",")[2])))
            st.session_state["drawing/strokes"] = ink["strokes"]
            st.session_state["drawing"] = next(map(frame_like_mnist, inks), None)

    if place is not None:
        css = web.read("pad.css") + web.read("pad-lesson.css")
        name = f"pad-{language.current.get()}"  # all visitors share one definition for each name
        pad = st.components.v2.component(
            name, html=html(), css=css, js=COMPONENT % web.read("pad.js")
        )
        with place:
            strokes = st.session_state.get("drawing/strokes", [])
            pad(key="pad", data={"strokes": strokes}, on_ink_change=drawn)
    return st.session_state.get("drawing")
