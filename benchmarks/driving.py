"""Drive a lesson page without a browser. The tests use this too."""

import ast
from collections.abc import Iterator
from typing import Any

from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.runtime.scriptrunner import script_runner
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from classroom import outline
from classroom.settings import Settings
from demos.gateway import DEMOS
from models.data.tables import read_table

LESSONS = [slug for slug, lesson in outline.LESSONS.items() if lesson.ready and slug not in DEMOS]

SCRIPT = """
import time
import streamlit as st
from classroom import shell

start = time.perf_counter()
shell.run_page()
st.session_state["milliseconds"] = 1000 * (time.perf_counter() - start)
"""


CHOICES: dict[str, list[Any]] = {}  # AppTest knows only a choice's titles, so note its values
_draw = Settings._draw


def _spy(settings: Settings, widget: str, name: str, *arguments: Any, **options: Any) -> None:
    if widget in ("select_slider", "selectbox", "pills", "segmented_control"):
        CHOICES[f"{settings.slug}/{name}"] = list(arguments[4])
    _draw(settings, widget, name, *arguments, **options)


Settings._draw = _spy  # type: ignore[method-assign, assignment]
# Once another test has imported Keras, Streamlit spends a second tidying it after every run.
# The app's own process never imports it.
script_runner._clean_problem_modules = lambda: None


def views_of(slug: str) -> list[str]:
    """The keys of the dictionary that the page passes to `frame.show`."""
    call: Any = ast.parse(outline.LESSONS[slug].page.read_text("utf-8")).body[-1]
    return [key.value for key in call.value.args[2].keys]


def open_lesson(slug: str, upload: str | bytes | None = None, **address: object) -> AppTest:
    """`upload` stands for a table that the student has already given."""
    page = AppTest.from_string(SCRIPT, default_timeout=60)
    page._bidi_component_manager = BidiComponentManager()  # or it scans every installed package
    page._page_hash = calc_hash(slug)
    page.query_params.update({name: str(value) for name, value in address.items()})
    if upload is not None:
        page.session_state["upload"] = ("table.csv", read_table(upload))
        page.query_params["data"] = "upload"
    return page.run()


def changes(page: AppTest) -> Iterator[tuple[str, Any]]:
    """Each control's key with each of its extremes or choices, but not the topic or own data."""
    for slider in page.slider:
        kind: Any = type(slider.value)
        yield from ((str(slider.key), kind(end)) for end in (slider.min, slider.max))
    for toggle in page.toggle:
        yield str(toggle.key), not toggle.value
    for control in [*page.select_slider, *page.selectbox, *page.pills, *page.segmented_control]:
        key = str(control.key)
        if not key.endswith("/view"):
            yield from (
                (key, value) for value in CHOICES.get(key, []) if value not in ("upload", "draw")
            )


def change(page: AppTest, key: str, value: Any) -> bool:
    """False if an earlier change has hidden the control or taken that value away."""
    try:
        control: Any = page.get_by_key(key)
    except KeyError:
        return False
    if control.type == "slider":
        if not control.min <= value <= control.max:
            return False
    elif value not in CHOICES.get(key, [value]):
        return False
    control.set_value(value).run()
    return True
