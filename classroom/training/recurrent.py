"""The recurrent lesson's trained topics: a classifier, a sentence for it, and a writer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from classroom import charts
from classroom.drawings import rnn as drawings
from classroom.export import Call
from classroom.frame import Lesson
from classroom.language import _
from classroom.shell import as_text
from classroom.training import controls, panel, recurrent_data, report
from classroom.training.controls import DROPOUT, TRAINING, Control
from classroom.training.inspection import layers_of
from models.neural import replay
from models.neural.recurrent.corpus import review_lines
from models.neural.recurrent.plan import (
    COURSE,
    WRITER,
    classifier_for,
    classifier_order,
    writer_for,
    writer_order,
)
from models.neural.recurrent.text import pad, read_sentence
from models.neural.recurrent.writing import WEIGHTS, write
from models.neural.sentiment.text import PADDING, UNKNOWN
from models.problem import N_, Problem
from models.training import runs
from models.training.orders import Order
from models.training.runs import Record

SENTENCE, OPENING = "餐點很好吃，但是有點貴。", "雞排"
CELL_NAMES = {"rnn": "RNN", "lstm": "LSTM", "gru": "GRU", "bilstm": "BiLSTM"}
CONTROLS = {
    "cell": Control(N_("Recurrent layer"), CELL_NAMES),
    "epochs": TRAINING["epochs"],
    "length": Control(N_("Tokens that it reads"), [5, 10, 20, 30, 50, 100]),
    "embedding": Control(N_("Embedding size"), [5, 16, 32, 64, 128]),
    "units": Control(N_("Recurrent units"), [4, 16, 32, 64, 128]),
    "pad_end": Control(N_("Pad at the end, as in the notes")),
    "dropout": DROPOUT,
} | {
    name: TRAINING[name]
    for name in ("optimizer", "learning_rate", "batch_size", "early_stopping", "seed")
}
WRITER_CONTROLS = {name: CONTROLS[name] for name in ("epochs", "units", "learning_rate")} | {
    "length": Control(N_("Characters that it looks back"), [1, 2, 3, 5, 10, 20])
}


def _private(order: Callable[[Any], Order]) -> Callable[[Any], Order]:
    """After a refresh the student's text has gone, but their run must not give way to ours."""
    return lambda plan: replace(order(plan), private=True)


def classifier(lesson: Lesson, topic: str = "") -> tuple[panel.Shown | None, Order]:
    """The run to show, and the order of the stored run that has a model."""
    picker = recurrent_data.TextPicker(lesson)
    with lesson.hidden(bool(topic)):
        texts = picker.texts()
        plan = controls.read(lesson, classifier_for(texts) if texts else COURSE, CONTROLS, shown=3)
    built_in = texts if texts and not texts.private else recurrent_data.usual_reviews()
    stored, make = classifier_order(built_in, COURSE), partial(classifier_order, texts or built_in)
    if texts:
        return panel.train(lesson, make, plan, stored, topic), stored
    shown = panel.train(lesson, _private(make), plan, stored, "train")
    if shown and shown.record.origin == "private":
        picker.notice.caption(_("This is your network. Give the table again to train another."))
    return shown and replace(shown, current=True), stored


def class_names(record: Record) -> list[str]:
    names = record.run.extras["classes"]
    return names if record.origin == "private" else list(map(_, names))


def reading(record: Record) -> dict[str, Any]:
    """What turns a sentence into this network's input."""
    shape = {name: record.plans[0][name] for name in ("length", "pad_end")}
    return shape | {"vocabulary": record.run.extras["vocabulary"]}


def script_call(record: Record, sentence: str) -> Call:
    given = {"sentence": sentence, "classes": record.run.extras["classes"], **reading(record)}
    return Call("models.neural.recurrent.saved:classify", given)


def train(lesson: Lesson) -> None:
    if not (shown := classifier(lesson)[0]):
        return
    record = shown.record
    shares = np.bincount(record.run.truth) / len(record.run.truth)
    commonest, baseline = class_names(record)[shares.argmax()], f"{shares.max():.1%}"
    if lesson.tab == "try":
        figures = {_("Always answering “{name}”", name=commonest): baseline}
        report.show(lesson, shown, CONTROLS, script_call(record, SENTENCE), figures=figures)
    elif lesson.tab == "understand":
        plan = record.plans[0]
        lesson.understand(
            **{name: plan[name] for name in ("length", "embedding", "units")},
            cell=CELL_NAMES[plan["cell"]],
            tokens=f"{len(reading(record)['vocabulary'].split()):,}",
            commonest=as_text(commonest),
            baseline=baseline,
            accuracy=f"{record.run.accuracy:.1%}",
            tested=f"{len(record.run.truth):,}",
        )


def sentence(lesson: Lesson) -> None:
    text = recurrent_data.typed(lesson, "sentence", _("Your sentence"), SENTENCE, "text_input", 200)
    shown, stored = classifier(lesson, "train")
    borrowed = shown is not None and not shown.record.run.model
    if borrowed:
        opening = runs.find(stored.key)
        shown = panel.Shown(opening, current=True) if opening else None
    if not shown:
        raise Problem("This stored run keeps only its curves. Train it to question the network.")
    record, names = shown.record, class_names(shown.record)
    lesson.private |= record.origin == "private"
    read = lesson.run(read_sentence, sentence=text, **reading(record))
    ids, pad_end = read.ids[: len(read.padded)], record.plans[0]["pad_end"]
    # Row n holds the first n + 1 tokens, so the last row is the whole sentence.
    row = np.pad(ids, (0, len(read.padded) - len(ids)))
    beginnings = np.where(np.tri(len(ids), len(row), dtype=bool), row, PADDING)
    p = replay.outputs(_sound_layers(record), pad(beginnings, pad_end))[-1]
    lesson.calls.append(
        Call(
            "models.neural.saved:unpack_and_predict",
            {"saved": np.frombuffer(record.run.model, np.uint8), "inputs": read.padded[None]},
            {"classes": p[-1:].argmax(axis=1), "probabilities": p[-1:]},
        )
    )
    unknown, cell = ids.count(UNKNOWN), CELL_NAMES[record.plans[0]["cell"]]
    if lesson.tab == "understand":
        lesson.understand(
            count=len(read.ids), unknown=unknown, length=len(row), padding=len(row) - len(ids)
        )
    if lesson.tab != "try":
        return
    st.html(drawings.token_strip(read, pad_end))
    answer = {_("The {cell} answers", cell=cell): names[p[-1].argmax()]}
    lesson.figures(
        answer | {f"P({name})": f"{v:.1%}" for name, v in zip(names, p[-1], strict=True)}
    )
    chart = drawings.opinion_chart(read.pieces[: len(ids)], p, names)
    lesson.show(chart, about=_("Its answer after each token"), height=220)
    if unknown:
        lesson.teach(
            _(
                "The highlighted tokens are not in its vocabulary. They all become id 1, so it "
                "cannot tell one from another."
            )
        )
    if len(read.ids) > len(ids):
        lesson.teach(_("It reads only the first {count} tokens of a text.", count=len(ids)))
    panel.say_what_it_is(lesson, shown)
    if borrowed:
        st.caption(_("Only the stored RNN comes with its weights. Train yours to question it."))
    if lesson.place:
        with lesson.place:
            st.caption(_("This is the network from “Train on reviews”. Change it there."))
            report.downloads(lesson.slug, record, script_call(record, text))


def writer(lesson: Lesson) -> None:
    temperatures = [0, 0.2, 0.5, 0.7, 1, 1.5, 2, 5]
    temperature = lesson.steps("temperature", _("Temperature"), temperatures, 0.7)
    seed = lesson.slider("dice", _("Roll of the dice"), 0, 30, 0)
    count = lesson.slider("characters", _("Characters to write"), 10, 120, 40, more=True)
    chosen = recurrent_data.lines(lesson)
    text = chosen or review_lines()
    plan = controls.read(lesson, writer_for(text), WRITER_CONTROLS, shown=0, prefix="w-")
    stored, make = writer_order(review_lines(), WRITER), partial(writer_order, text)
    if chosen:
        shown = panel.train(lesson, make, plan, stored)
    else:
        shown = panel.train(lesson, _private(make), plan, stored, "write")
    if shown is None:
        return
    record = shown.record
    alphabet, window = record.run.extras["alphabet"], record.plans[0]["length"]
    example = "" if record.origin == "private" else OPENING
    opening = recurrent_data.typed(lesson, "opening", _("Start with"), example, "text_input", 50)
    lesson.private |= record.origin == "private"
    settings = {"opening": opening, "count": count, "temperature": temperature, "seed": seed}
    settings |= {"window": window, "alphabet": alphabet}
    weights = (array for layer in _sound_layers(record) for array in layer.weights)
    writing = lesson.run(write, **settings, **dict(zip(WEIGHTS, weights, strict=True)))
    if lesson.tab == "understand":
        lesson.understand(
            window=window,
            alphabet=f"{len(alphabet):,}",
            accuracy=f"{record.run.accuracy:.1%}",
            temperature=f"{temperature:g}",
        )
    if lesson.tab != "try":
        return
    lesson.show(
        charts.Chart([], bounds=(-0.6, 6.6, -0.35, 1.2), axes=False),
        about=_("The likeliest next characters, and the one that was drawn"),
        frames=drawings.writing_frames(opening, writing),
        start=0,
        height=160,
        key="writing",
    )
    st.container(border=True).text(opening + writing.text)
    if strange := "".join(dict.fromkeys(c for c in opening if c not in alphabet)):
        lesson.teach(_("It has never seen these, so it cannot use them: {text}", text=strange))
    if temperature == 0:
        lesson.teach(_("At 0 it always takes the likeliest character, so it repeats itself."))
    elif temperature > 1:
        lesson.teach(_("Above 1 the chances even out, and unlikely characters get their turn."))
    script = Call("models.neural.recurrent.saved:write_with", settings)
    report.show(lesson, shown, WRITER_CONTROLS, script)


def _sound_layers(record: Record) -> list[replay.Layer]:
    if record.run.curves[record.run.best].diverged:
        raise Problem("This network diverged, so it has no answers. Train it at a lower rate.")
    return layers_of(record.run.model)
