"""The Code tab: the source that just ran, to read and to take away."""

from functools import partial

import streamlit as st

from classroom import export, outline
from classroom.language import _


def show(slug: str, calls: list[export.Call]) -> None:
    st.session_state["calls"] = calls  # the tests run the notebooks against these results
    if not calls:
        st.info(_("This topic runs no code."))
        return
    st.markdown(
        _(
            "This is the lesson's own code, with its current settings. The downloads include the "
            "data. In Google Colab, choose File → Upload notebook."
        )
    )
    heading = f"# {_(outline.LESSONS[slug].title)}\n\n"
    complete = heading + _("Run the cells from top to bottom.")
    to_fill = heading + _(
        "Replace each `____` with code, then compare your numbers with the page's."
    )
    downloads = [
        (_("Notebook"), f"{slug}.ipynb", partial(export.notebook, calls, complete)),
        (
            _("Notebook with blanks"),
            f"{slug}-blanks.ipynb",
            partial(export.notebook, calls, to_fill, blanks=True),
        ),
        (_("Python script"), f"{slug.replace('-', '_')}_lesson.py", partial(export.script, calls)),
    ]
    with st.container(horizontal=True):
        for label, name, write in downloads:
            st.download_button(
                label,
                write,
                name,
                "application/octet-stream",
                on_click="ignore",
                icon=":material/download:",
            )
    st.code(export.script(calls, with_data=False))
