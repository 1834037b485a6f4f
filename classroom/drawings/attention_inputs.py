"""The attention lesson's text box. What a student types stays in their session."""

from collections.abc import Mapping, Sequence

import streamlit as st

from classroom.frame import Lesson
from classroom.language import _
from models.data.text import checked

MAX_CHARACTERS = 200


def sentence(
    lesson: Lesson, name: str, label: str, examples: Mapping[str, str], resets: Sequence[str] = ()
) -> tuple[str, str]:
    """The example's id and its text. Editing an example makes it the student's own."""
    state, own, box = st.session_state, f"attention/{name}/own", f"attention/{name}/box"
    titles = dict(examples) | ({"own": _("Your own sentence")} if own in state else {})
    chosen = lesson.choice(name, _("Example sentence"), titles, resets=resets)
    lesson.private = chosen == "own"
    text = state[own] if lesson.private else examples[chosen]

    def keep() -> None:
        state[own] = state[box]
        lesson.set(name, "own")
        for setting in resets:
            lesson.set(setting, None)

    if lesson.tab == "try":
        state[box] = text
        st.text_input(label, key=box, max_chars=MAX_CHARACTERS, on_change=keep, autocomplete="off")
    return chosen, checked(text)
