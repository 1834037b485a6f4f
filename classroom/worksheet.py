"""A worksheet on the page: one step at a time, a hint first, and then the answer."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from classroom.language import _, explain
from models.worksheets.sheet import SEATS, Choice, Number, Step, Worksheet, parse_number


def show(slug: str, make: Callable[[int], Worksheet]) -> None:
    with st.container(border=True):
        st.subheader(_("Worksheet"), anchor=False)
        seat = st.number_input(
            _("Your seat number"),
            SEATS[0],
            SEATS[-1],
            key="seat",
            width=200,
            persist_state="session",
        )
        sheet = make(seat)
        st.markdown(explain(sheet.introduction))
        table = sheet.table.map(lambda cell: _(cell) if isinstance(cell, str) else f"{cell:g}")
        st.table(table.rename(columns=_, index=lambda name: _(str(name))), width="content")
        st.caption(
            _("Give at least two decimals. Fractions such as 2/3 and roots such as √5 are fine.")
        )
        for number, step in enumerate(sheet.steps, start=1):
            st.markdown(f"**{number} / {len(sheet.steps)}** · {explain(step.task)}")
            if not _is_done(step, f"worksheet/{slug}/{seat}/{number}"):
                return
        st.success(_("Worksheet finished."), icon=":material/celebration:")


def _is_done(step: Step, key: str) -> bool:
    marks = []
    with st.grid(6, min_column_width=84, gap="xsmall"):
        for index, cell in enumerate(step.cells):
            marks.append(_ask(cell, f"{key}/{index}"))
    if all(marks):
        return True

    help_given = st.session_state.get(key, 0)
    if help_given:
        st.info(explain(step.hint), icon=":material/lightbulb:")
    if help_given > 1:
        st.markdown(" · ".join(f"{_(cell.label)} = **{_(cell.answer)}**" for cell in step.cells))
        return True
    with st.container(horizontal=True):
        st.button(_("Check"), key=f"{key}/check", type="primary")  # leaving a box is what checks it
        st.button(
            _("Show the answer") if help_given else _("Hint"),
            key=f"{key}/help",
            on_click=lambda: st.session_state.update({key: help_given + 1}),
        )
    return False


def _ask(cell: Number | Choice, key: str) -> bool:
    typed = st.session_state.get(key) or ""
    right = bool(typed) and cell.is_right(typed)
    mark = ":green[✓]" if right else ":red[✗]" if typed else ""
    if typed and isinstance(cell, Number) and parse_number(typed) is None:
        mark = ":red[" + _("not a number") + "]"
    label = f"{_(cell.label)} {mark}"
    if isinstance(cell, Number):
        st.text_input(label, key=key, max_chars=40, autocomplete="off", persist_state="session")
    else:
        options: dict[str, Any] = {"format_func": _, "placeholder": "?", "filter_mode": None}
        st.selectbox(label, cell.options, None, key=key, persist_state="session", **options)
    return right
