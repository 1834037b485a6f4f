"""The frame that every lesson uses. docs/writing-a-lesson.md shows how a page fills it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
import streamlit as st
from markupsafe import Markup

from classroom import charts, code_tab, marks, outline, prose, results, sharing, shell
from classroom.export import Call
from classroom.language import _, explain
from classroom.settings import Settings
from classroom.shell import as_text
from models.problem import N_, Problem

if TYPE_CHECKING:  # these bring pandas and scikit-learn, which the demo pages do without
    from classroom.own_data import Data, Picker
    from models.data.dataset import Task
    from models.data.sources import Source
    from models.worksheets.sheet import Worksheet

Result = TypeVar("Result")
Sheet = Callable[[int], "Worksheet"]

TABS = {
    "try": N_("Try"),
    "understand": N_("Understand"),
    "exercise": N_("Exercise"),
    "code": N_("Code"),
}


class Lesson(Settings):
    """A page's controls, data and record of what it computed. `tab` is the open tab's id."""

    def __init__(self, slug: str) -> None:
        super().__init__(slug)
        self.tab = self.stored["tab"] if self.stored.get("tab") in TABS else "try"
        self.view = ""
        self.calls: list[Call] = []
        self.data: Data | None = None
        self.picker: Picker | None = None
        self.private = False  # set it when the student's own text or picture is in play
        self.editor_shown = False
        self.chart_keys: set[str] = set()

    def table(
        self,
        task: "Task",
        sources: Sequence["Source"],
        features: int | tuple[int, int],
        max_rows: int,
        resets: Sequence[str] = (),
    ) -> "Data":
        """`sources` starts with the course's set. `resets` names settings in the data's units."""
        from classroom.own_data import Picker

        self.picker = Picker(
            self, task, (features, features) if isinstance(features, int) else features
        )
        self.data = self.picker.pick(sources, max_rows, resets)
        return self.data

    def run(self, function: Callable[..., Result], /, **arguments: Any) -> Result:
        """Call a function from models/, and note the call for the Code tab.

        The result may be shared with other visitors, so never change it.
        """
        name = f"{function.__module__}:{function.__name__}"
        own_table = self.data is not None and self.data.source in ("upload", "draw")
        private = self.private or own_table
        result = results.remembered(name, function, arguments, private=private)
        self.calls.append(Call(name, arguments, result))
        return result

    def handles(self, name: str, default: Any, **options: Any) -> charts.Handles:
        """Draggable points that are a setting. `default` is (handles, 2)."""
        xy = np.reshape(self.numbers(name, np.ravel(default).astype(float).tolist()), (-1, 2))
        return charts.Handles(
            xy, lambda moved: self.set_numbers(name, moved.ravel().tolist()), **options
        )

    def show(self, *shown: charts.Chart, **options: Any) -> None:
        self.editor_shown |= any(chart.editor for chart in shown)
        self.chart_keys.add(options.get("key", "chart"))
        charts.show(*shown, **options)

    def figures(self, values: Mapping[str, str]) -> None:
        """The headline numbers, in a row."""
        pair = Markup("<span>{} <b>{}</b></span>")
        st.html(
            Markup('<p class="figures">{}</p>').format(
                Markup().join(pair.format(*item) for item in values.items())
            )
        )

    def teach(self, sentence: str) -> None:
        """Say why something interesting, or something bad, just happened."""
        st.info(as_text(sentence), icon=":material/lightbulb:")

    def understand(self, **values: object) -> None:
        """This view's text with the current numbers, and its derivation folded away."""
        st.markdown(prose.section(self.slug, self.view or "understand", **values))
        if prose.has(self.slug, derivation := f"{self.view} derivation".strip()):
            with st.expander(_("Where does this come from?")):
                st.markdown(prose.section(self.slug, derivation, **values))


def show(
    slug: str,
    question: str,
    views: Mapping[str, tuple[str, Callable[[Lesson], None]]],
    worksheet: Sheet | Mapping[str, tuple[str, Sheet]] | None = None,
) -> None:
    """`views` maps a stable id to a title and a function, which runs for every tab but Exercise.

    Several worksheets come in a mapping of the same kind, each with a section `exercise ID`.
    """
    lesson = Lesson(slug)
    with opened(lesson, question) as tabs, tabs[lesson.tab]:
        if lesson.tab == "exercise":
            st.markdown(prose.section(slug, "exercise"))
            if worksheet:
                _show_worksheet(lesson, worksheet)
            return
        titles = {id: title for id, (title, _draw) in views.items()}
        place = st.container() if len(views) > 1 else None
        lesson.view = lesson.choice(
            "view",
            _("Topic"),
            titles,
            widget="pills",
            resets=["x"],  # topics differ in their data and in how many features they take
            place=place,
            label_visibility="collapsed",
            wrap=False,
        )
        _run_view(lesson, views[lesson.view][1])


@contextmanager
def opened(lesson: Lesson, question: str) -> Iterator[dict[str, Any]]:
    """The title, the tabs and the links to the neighbouring lessons."""
    with shell.heading(_(outline.LESSONS[lesson.slug].title), question):
        sharing.button(lesson)
    ids = {_(title): id for id, title in TABS.items()}
    key = f"tabs/{lesson.slug}/{st.session_state['language']}"

    def remember() -> None:
        chosen = ids[st.session_state[key]]
        lesson.set("tab", None if chosen == "try" else chosen)

    st.session_state[key] = _(TABS[lesson.tab])
    yield dict(zip(TABS, st.tabs(list(ids), key=key, on_change=remember), strict=True))
    _neighbours(lesson.slug)
    lesson.write_address()


def _show_worksheet(lesson: Lesson, given: Sheet | Mapping[str, tuple[str, Sheet]]) -> None:
    from classroom import worksheet

    if not isinstance(given, Mapping):
        return worksheet.show(lesson.slug, given)
    titles = {id: title for id, (title, _make) in given.items()}
    options = {"widget": "pills", "label_visibility": "collapsed", "place": st.container()}
    chosen = lesson.choice("sheet", _("Worksheet"), titles, None, **options)
    st.markdown(prose.section(lesson.slug, f"exercise {chosen}"))
    worksheet.show(f"{lesson.slug}/{chosen}", given[chosen][1])


def _run_view(lesson: Lesson, draw: Callable[[Lesson], None]) -> None:
    main = st.container()
    if lesson.tab == "try":
        left, side = main.columns([11, 4], gap="medium")
        main = left.container(gap="xsmall")
        lesson.place, folded = side.container(gap="xsmall"), side.container()
        lesson.folded_place = cache(partial(folded.expander, _("More settings"), key="more"))
        side.button(
            _("Course settings"),
            icon=":material/restart_alt:",
            type="tertiary",
            on_click=lesson.reset,
        )
    with main:
        trouble = None
        try:
            draw(lesson)
        except Problem as problem:
            trouble = problem
        if (
            lesson.tab == "try"
            and lesson.picker
            and lesson.picker.editor
            and not lesson.editor_shown
        ):
            # Under the usual key it becomes the page's own chart without losing a quick tap.
            _bare_editor(
                lesson.picker.editor, "editor" if "chart" in lesson.chart_keys else "chart"
            )
        if trouble:
            st.warning(as_text(explain(trouble)))
        elif lesson.tab == "code":
            code_tab.show(lesson.slug, lesson.calls)
        if data := lesson.data:
            size = _(
                "Computed live on: {title} ({rows:,} rows).", title=data.title, rows=len(data.X)
            )
            drawn = [_("Charts draw {count:,} of them.", count=marks.MAX_DRAWN)] * (
                len(data.X) > marks.MAX_DRAWN
            )
            st.caption(as_text(" ".join([size, *map(explain, data.notes), *drawn])))


def _bare_editor(editor: charts.Editor, key: str) -> None:
    """Drawing goes on when there is no result yet, or the view has no chart of the points."""
    from classroom.own_data import BOARD

    places, colours = [row[:2] for row in editor.rows], [int(row[2]) for row in editor.rows]
    drawn = [marks.points(places, colours)] if places else []
    chart = charts.Chart(drawn, bounds=BOARD, editor=editor)
    charts.show(chart, about=_("Your points"), key=key)


def _neighbours(slug: str) -> None:
    ready = [lesson for lesson in outline.LESSONS.values() if lesson.ready]
    index = ready.index(outline.LESSONS[slug])
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        for lesson in ready[max(0, index - 1) : index]:
            st.page_link(lesson.page, label=_(lesson.title), icon=":material/arrow_back:")
        for lesson in ready[index + 1 : index + 2]:
            st.page_link(
                lesson.page,
                label=_(lesson.title),
                icon=":material/arrow_forward:",
                icon_position="right",
            )
