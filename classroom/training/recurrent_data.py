"""Choose the text that a recurrent network trains on: built in, or the student's own."""

import streamlit as st

from classroom.frame import Lesson
from classroom.language import _, explain
from classroom.own_data import Picker
from classroom.shell import as_text
from models.data.sources import Source, course_file
from models.data.tables.table import Table
from models.neural.recurrent import corpus
from models.neural.recurrent.corpus import Labelled, Lines
from models.problem import N_, Problem

MAX_PASTED = 60_000
WAIMAI = Source(
    "waimai",
    corpus.TITLES["waimai"],
    lambda: course_file(corpus.WAIMAI_FILE),
    ("review",),
    "label",
    corpus.WAIMAI_FILE,
)


def usual_reviews() -> Labelled:
    return corpus.labelled("waimai" if WAIMAI.available else "taiwan")


class TextPicker(Picker):
    """The lessons' data controls, for a column of texts and a column of labels."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson, "classification", (1, 1))
        self.lesson, self.resets = lesson, ["text"]

    def texts(self) -> Labelled | None:
        """None if the student has chosen their own table, and there is none in this session."""
        titles = {id: _(title) for id, title in corpus.TITLES.items()}
        titles["upload"] = _("Upload or paste a table")
        if not WAIMAI.available:
            del titles["waimai"]
        chosen = self.lesson.choice("data", _("Data"), titles)
        if chosen != "upload":
            if not WAIMAI.available:
                self.offer_download(WAIMAI)
            return corpus.labelled(chosen)
        self.lesson.private = True
        if self.lesson.place:
            self.lesson.place.caption(_("One text in each row, and its label: 2 to 10 classes."))
        self.notice = st.empty()  # where it says that there is no table
        with self.notice:
            upload = self.upload()
        return self._own(upload[1]) if upload else None

    def _own(self, table: Table) -> Labelled:
        """Links hold column numbers, never names."""
        frame = table.frame
        if frame.shape[1] < 2:
            raise Problem("The table needs two columns: one of texts and one of labels.")
        titles = {str(index): name for index, name in enumerate(frame)}
        sample = frame.head(1000)
        kinds = {id: sample[name].nunique() for id, name in titles.items()}
        wordiest = max(titles, key=lambda id: (not table.is_numeric(titles[id]), kinds[id]))
        text = self.lesson.choice("text", _("Text column"), titles, wordiest, resets=["y"])
        others = {id: name for id, name in titles.items() if id != text}
        plainest = min(reversed(others), key=lambda id: (kinds[id] < 2, kinds[id]))
        label = self.lesson.choice("y", _("Label column"), others, plainest)

        held = st.session_state.get("rnn/labelled")
        if not held or held[0] is not table or held[1] != (text, label):
            made = corpus.own_labelled(frame[titles[text]], frame[titles[label]])
            held = st.session_state["rnn/labelled"] = (table, (text, label), *made)
        notes = list(map(explain, [*table.notes, *held[3]]))
        if table.is_numeric(titles[text]):
            notes.append(_("The text column holds only numbers. Is it the right one?"))
        if notes and self.lesson.place:
            self.lesson.place.caption(as_text(" ".join(notes)))
        return held[2]


def lines(lesson: Lesson) -> Lines | None:
    """None if the student has chosen their own text, and there is none in this session."""
    titles = {"reviews": _("Built-in reviews"), "own": _("Paste your own text")}
    if lesson.choice("source", _("Learn from"), titles) == "reviews":
        return corpus.review_lines()
    lesson.private = True
    label = _("Paste text, then tap outside the box")
    pasted = typed(lesson, "pasted", label, "", "text_area", MAX_PASTED)
    if not pasted:
        st.info(_("Paste a story, lyrics or a list of names. Each line is learnt separately."))
        return None
    held = st.session_state.get("rnn/lines")
    if not held or held[0] != pasted:
        own = Lines(N_("Your pasted text"), pasted.splitlines(), private=True)
        held = st.session_state["rnn/lines"] = (pasted, own)
    return held[1]


def typed(lesson: Lesson, name: str, label: str, default: str, widget: str, limit: int) -> str:
    """Text that lasts across tabs, and stays out of the link. A single line goes by the charts."""
    kept, key = f"rnn/typed/{name}", f"rnn-{name}"
    text = st.session_state.get(kept, default)
    lesson.private |= text != default
    if lesson.place:
        st.session_state[key] = text
        getattr(st if widget == "text_input" else lesson.place, widget)(
            label,
            key=key,
            max_chars=limit,
            on_change=lambda: st.session_state.update({kept: st.session_state[key]}),
        )
    return text
