"""The random id under which a browser's job waits. It is never in an address."""

import secrets

import streamlit as st

from classroom import web


def identify() -> str:
    """BROWSER/TAB. The next student at a shared computer has the same browser, but a new tab."""

    def remembered() -> None:
        if kept := st.session_state["student-id"].kept:
            st.session_state["student"] = str(kept)[:65]

    student = st.session_state.setdefault(
        "student", f"{secrets.token_hex(16)}/{secrets.token_hex(16)}"
    )
    component = st.components.v2.component("student", js=web.read("student.js"))
    component(data=student, key="student-id", on_kept_change=remembered, height=0)
    return student
