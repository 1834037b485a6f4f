"""The front door: something to try, a search box, and the course as a map."""

import streamlit as st

from classroom import embed, outline, shell
from classroom.language import _


def link(lesson: outline.Lesson, *, numbers: bool = False) -> None:
    label = " ".join([_(lesson.title), *(f"`{n}`" for n in lesson.exercise_numbers if numbers)])
    if lesson.ready:
        st.page_link(lesson.page, label=label, icon=":material/play_circle:")
    else:
        st.caption(_("{lesson} (not in the app yet)", lesson=label))


shell.heading(
    _("AI Lab"),
    _("**Can a computer read your handwriting?** Try to fool it, then find out how it learnt."),
)
embed.demo("digits", _("Read my handwriting"))

st.header(_("The course"), anchor=False)
query = st.text_input(
    _("Search by topic or exercise number"),
    placeholder=_("For example: neural network, or EX_08_6"),
    icon=":material/search:",
    max_chars=80,
    live=True,
)
if query:
    found = outline.search(query)
    for lesson in found:
        link(lesson, numbers=True)
    if not found:
        st.info(_("Nothing matches. Try another word, or look through the map below."))

with st.grid(4, min_column_width=220):
    for number, chapter in enumerate(outline.CHAPTERS, start=1):
        with st.card(f"{number} · {_(chapter.title)}", icon=f":material/{chapter.icon}:"):
            with st.container(gap=None):
                for lesson in chapter.lessons:
                    if lesson.ready:
                        link(lesson)
            if missing := [_(lesson.title) for lesson in chapter.lessons if not lesson.ready]:
                st.caption(_("Not in the app yet: {lessons}", lessons=_(", ").join(missing)))
