"""What surrounds every page: its language, its title row and the navigation."""

import re

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from classroom import language, outline, web
from classroom.language import _
from models import paths


def run_page() -> None:
    remembered = st.session_state.get("language") or st.context.locale
    code = language.choose(st.query_params.get("lang"), remembered)
    st.session_state["language"] = code
    language.current.set(code)

    home = st.Page(paths.APP / "pages" / "home.py", title=_("Home"), default=True)
    sections = {"": [home]}
    for chapter in outline.CHAPTERS:
        if lessons := [lesson for lesson in chapter.lessons if lesson.ready]:
            sections[_(chapter.title)] = [
                st.Page(lesson.page, title=_(lesson.title), url_path=lesson.slug)
                for lesson in lessons
            ]
    page = st.navigation(sections, expanded=True)
    st.set_page_config(
        f"{page.title} · {_('AI Lab')}",
        page_icon=paths.ASSETS / "icon.svg",  # an emoji or icon name would be fetched from a CDN
        layout="wide",
        initial_sidebar_state=240,
    )
    if st.query_params.get("lang") != code:  # changing page empties the address's query
        st.query_params["lang"] = code
    if st.session_state.get("settings/page") != page.url_path:
        st.session_state["settings/page"] = None  # so that coming back finds the old settings
    page.run()


def heading(title: str, question: str) -> DeltaGenerator:
    """Returns the toolbar, which page.css lifts into the top bar."""
    st.html(f"<style>{web.read('page.css')}</style>")
    with st.container(gap=None):
        st.title(title, anchor=False)
        st.markdown(question)
        toolbar = st.container(key="toolbar", horizontal=True, width="content", wrap=False)
    other = next(code for code in language.LANGUAGES if code != language.current.get())

    def switch() -> None:
        st.query_params["lang"] = other

    toolbar.button(
        language.LANGUAGES[other], icon=":material/language:", type="tertiary", on_click=switch
    )
    return toolbar


def as_text(text: str) -> str:
    """Escape Markdown, so that what a student typed shows as it was typed."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)
