"""Files that are read once, as they arrive, and then dropped from the server's memory."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from classroom.language import _, explain
from classroom.shell import as_text
from models.problem import Note, Problem

Report = Callable[[float], object]
Reader = Callable[[list[bytes], list[Note], Report], None]


def picker(place: Any, key: str, label: str, read: Reader, **options: Any) -> None:
    """`read` takes the files, a list for its remarks, and a way to report its progress.

    No file types are named, so that a phone offers its camera too.
    """
    state = st.session_state
    turn = state.get(f"{key}/turn", 0)
    chosen = place.file_uploader(label, key=f"{key}/{turn}", **options)
    if files := chosen if isinstance(chosen, list) else [chosen] * (chosen is not None):
        take(place, key, [file.getvalue() for file in files], read)
        state[f"{key}/turn"] = turn + 1  # a new key is an empty picker
        context: Any = get_script_run_ctx()
        for file in files:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
        st.rerun()
    remarks: Sequence[Note | Problem] = state.pop(f"{key}/remarks", ())
    if remarks:
        say = place.error if isinstance(remarks[-1], Problem) else place.info
        say(as_text(" ".join(map(explain, remarks))))


def take(place: Any, key: str, files: list[bytes], read: Reader) -> None:
    """For files that came another way. The picker with this `key` shows the remarks."""
    bar, notes = place.empty(), list[Any]()
    try:
        read(files, notes, lambda share: bar.progress(share, _("Looking at the pictures…")))
    except Problem as problem:
        notes = [problem]
    st.session_state[f"{key}/remarks"] = notes
    bar.empty()
