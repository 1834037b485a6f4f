"""The first lesson: where AI came from, how machines learn, and one small project in full."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import streamlit as st

from classroom import frame, marks, outline, prose
from classroom.charts import Chart
from classroom.drawings import what_is_ml as draw
from classroom.language import _
from classroom.own_data import Data
from classroom.shell import as_text
from models.classical import what_is_ml as model
from models.data import sources
from models.data.what_is_ml_sets import CLAIMS, LEARNING, PROBLEMS, TASK, TRUTH, Card, Question

LESSONS_FOR = {  # a year, or a kind of learning: where the course takes it up
    "1958": "logistic-regression",
    "1969": "logistic-regression playground",
    "1980": "decision-tree",
    "1986": "backprop svm",
    "2006": "digits",
    "2012": "imagenet",
    "2017": "pipelines",
    "2022": "pipelines",
    "supervised": "linear-regression knn decision-tree svm digits sentiment",
    "unsupervised": "kmeans dbscan hierarchical",
    "transfer": "transfer imagenet",
    "structured": "seq2seq pipelines",
}


def turn_pages(lesson: frame.Lesson, name: str, ids: Sequence[str], current: str) -> None:
    at = ids.index(current)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            _("Go back"), icon=":material/chevron_left:", disabled=at == 0,
            on_click=lesson.set, args=[name, ids[at - 1]], key="back",
        )  # fmt: skip
        st.button(
            _("Go on"), icon=":material/chevron_right:", icon_position="right", type="primary",
            disabled=current == ids[-1], on_click=lesson.set, args=[name, ids[(at + 1) % len(ids)]],
            key="next",
        )  # fmt: skip
        st.text(f"{at + 1} / {len(ids)}")


def story(lesson: frame.Lesson, id: str, title: str, picture: Chart) -> None:
    words, sketch = st.columns([5, 6], vertical_alignment="top")
    with words:
        st.subheader(title, anchor=False)
        st.markdown(prose.section(lesson.slug, id))
    with sketch:
        lesson.show(picture, about=title, height=260)
    onward = [outline.LESSONS[slug] for slug in LESSONS_FOR.get(id, "").split()]
    with st.container(horizontal=True, gap="xsmall"):
        for other in onward:
            if other.ready:
                st.page_link(other.page, label=_(other.title), icon=":material/play_circle:")


def history(lesson: frame.Lesson) -> None:
    events = {
        "1950": _("Can a machine think?"),
        "1956": _("AI gets its name"),
        "1958": _("A machine that learns"),
        "1969": _("Winter is coming"),
        "1980": _("Thousands of rules"),
        "1986": _("Learning from mistakes"),
        "2006": _("Going deep"),
        "2012": _("Computers learn to see"),
        "2016": _("AlphaGo's surprise"),
        "2017": _("Paying attention"),
        "2022": _("AI for everyone"),
    }
    titles = {year: f"{year} · {title}" for year, title in events.items()}
    year = lesson.choice("year", _("Jump to a year"), titles)
    if lesson.tab == "try":
        turn_pages(lesson, "year", list(titles), year)
        story(lesson, year, titles[year], draw.moment(year))
    elif lesson.tab == "understand":
        lesson.understand()


def kinds(lesson: frame.Lesson) -> None:
    titles = {id: _(title) for id, (title, _meaning) in LEARNING.options.items()}
    titles |= {"transfer": _("Borrowing: transfer"), "structured": _("Structured answers")}
    kind = lesson.choice("kind", _("Kind of learning"), titles)
    if lesson.tab == "try":
        turn_pages(lesson, "kind", list(titles), kind)
        story(lesson, kind, titles[kind], draw.board(draw.KINDS[kind]()))
    elif lesson.tab == "understand":
        lesson.understand()


def picks(lesson: frame.Lesson, name: str, count: int, question: Question) -> str:
    """A digit for each card: the option picked, from 1, or 0 for none yet."""
    stored = lesson.stored.get(name, "")
    usable = re.fullmatch(f"[0-{len(question.options)}]{{{count}}}", stored)
    return stored if usable else "0" * count


def ask(
    lesson: frame.Lesson, name: str, question: Question, answers: Sequence, at: int
) -> list[bool]:
    """One question about card `at`. Returns whether each first try so far was right."""
    ids = list(question.options)
    first, latest = (picks(lesson, key, len(answers), question) for key in (name, f"{name}-now"))

    def pick(digit: str) -> None:
        lesson.set(f"{name}-now", latest[:at] + digit + latest[at + 1 :])
        if first[at] == "0":
            lesson.set(name, first[:at] + digit + first[at + 1 :])

    picked = None if latest[at] == "0" else ids[int(latest[at]) - 1]
    right, reason = answers[at]
    st.markdown(f"**{_(question.text)}**")
    with st.container(horizontal=True, gap="xsmall"):
        for digit, (id, (title, _meaning)) in enumerate(question.options.items(), start=1):
            icon = ":material/check:" if id == right else ":material/close:"
            st.button(
                _(title), key=f"{name}/{id}", icon=icon if id == picked else None,
                type="primary" if id == picked == right else "secondary",
                on_click=pick, args=[str(digit)],
            )  # fmt: skip
    if picked:
        words = {"meaning": _(question.options[picked][1]), "reason": _(reason)}
        if picked == right:
            st.success(_("Yes! {meaning} {reason}", **words))
        else:
            st.error(_("Not quite. {meaning} {reason}", **words))
    tried = zip(map(int, first), answers, strict=True)
    return [ids[digit - 1] == answer for digit, (answer, _reason) in tried if digit]


def game(
    lesson: frame.Lesson, name: str, cards: Sequence[Card], questions: Mapping[str, Question]
) -> None:
    numbers = [str(number) for number in range(1, len(cards) + 1)]
    chosen = lesson.choice(name, _("Jump to a card"), dict(zip(numbers, numbers, strict=True)))
    at, results = int(chosen) - 1, []
    if lesson.tab == "try":
        turn_pages(lesson, name, numbers, chosen)
        with st.container(border=True, gap="xsmall"):
            st.subheader(f":material/{cards[at].icon}: {_(cards[at].text)}", anchor=False)
            for index, (id, question) in enumerate(questions.items()):
                results += ask(lesson, id, question, [card.answers[index] for card in cards], at)
        total = len(cards) * len(questions)
        score = _(
            "Answered {done} of {total}; right first time: {right}",
            done=len(results),
            total=total,
            right=sum(results),
        )
        st.progress(len(results) / total, score)
        if len(results) == total:
            lesson.teach(
                _("All done! You learned from examples and feedback, just as a machine does.")
            )
    elif lesson.tab == "understand":
        lesson.understand()


def sorting(lesson: frame.Lesson) -> None:
    game(lesson, "card", PROBLEMS, {"task": TASK, "learning": LEARNING})


def myths(lesson: frame.Lesson) -> None:
    game(lesson, "claim", CLAIMS, {"truth": TRUTH})


def project(lesson: frame.Lesson) -> None:
    steps = {
        "gather": _("Gather data"),
        "prepare": _("Prepare it"),
        "choose": _("Choose a model"),
        "train": _("Train it"),
        "evaluate": _("Evaluate it"),
        "tune": _("Tune it"),
        "predict": _("Use it to predict"),
    }
    step = lesson.choice("step", _("Jump to a step"), steps)
    choices = [sources.IRIS_PETALS, sources.IRIS_SEPALS]
    data = lesson.table("classification", choices, features=2, max_rows=5000, resets=["new"])
    handles = lesson.handles("new", [data.X.mean(axis=0)])
    handles.xy[:] = handles.xy.clip(data.bounds[::2], data.bounds[1::2])
    places = marks.grid(data.bounds)
    done = lesson.run(model.project, X=data.X, y=data.y, places=places, new=handles.xy[0])
    depth = done.best_depth
    if step in ("train", "evaluate"):
        depth = lesson.slider("depth", _("Questions in a row (depth)"), 1, len(done.accuracy), 1)
    values = {
        "title": as_text(data.title),
        "rows": len(data.y), "classes": len(data.classes), "target": as_text(data.target),
        "train": len(done.train), "valid": len(done.valid), "test": len(done.test),
        "feature": as_text(data.features[max(done.feature, 0)]),
        "threshold": prose.number(done.threshold, 4),
        "depth": depth, "learned": f"{done.accuracy[depth - 1, 0]:.0%}",
        "checked": f"{done.accuracy[depth - 1, 1]:.0%}", "final": f"{done.test_accuracy:.0%}",
        "prediction": as_text(data.classes[done.prediction]),
    }  # fmt: skip

    if lesson.tab == "try":
        turn_pages(lesson, "step", list(steps), step)
        st.markdown(f"**{steps[step]}** · {prose.section(lesson.slug, step, **values).strip()}")
        if step == "tune":
            chart = draw.tuning(done)
        else:
            layers = draw.stage(step, data, done, depth)
            chart = data.chart(layers, handles=handles if step == "predict" else None)
        lesson.show(chart, about=steps[step], height=290)
        if step == "gather":
            first_rows(data, done.train[:3])
    elif lesson.tab == "understand":
        lesson.understand(**values)


def first_rows(data: Data, rows: np.ndarray) -> None:
    table = pd.DataFrame(data.X[rows], columns=data.features)
    table[data.target] = np.array(data.classes)[data.y[rows]]
    st.dataframe(table, hide_index=True)


frame.show(
    "what-is-ml",
    _("Nobody taught you a rule for recognising a cat. Can a computer learn from examples too?"),
    {
        "history": (_("The story so far"), history),
        "kinds": (_("Ways to learn"), kinds),
        "sort": (_("Sorting game"), sorting),
        "project": (_("Your first project"), project),
        "myths": (_("Myth or fact?"), myths),
    },
)
