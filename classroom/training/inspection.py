"""Questioning a trained picture classifier: its mistakes, any test picture, a drawing."""

from functools import lru_cache

import numpy as np
import streamlit as st
from sklearn.metrics import confusion_matrix

from classroom import charts, gallery, marks, pad
from classroom.export import Call
from classroom.frame import Lesson
from classroom.language import _
from classroom.training import panel, report
from models.data import catalogue, pictures
from models.neural import replay
from models.problem import Problem
from models.training.runs import Record

MISTAKES_SHOWN = 100

layers_of = lru_cache(maxsize=8)(replay.read_layers)


def data_of(record: Record) -> str:
    return next(name for name, known in pictures.SETS.items() if known.title == record.data_title)


def class_names(record: Record) -> list[str]:
    return [_(name) for name in pictures.SETS[data_of(record)].classes]


def held_out(record: Record) -> pictures.Pictures | None:
    """None until the set is on disk: a stored run may be of one that is not shipped."""
    name = data_of(record)
    return pictures.held_out(name) if all(map(catalogue.on_disk, pictures.files(name))) else None


def example(record: Record) -> Call | None:
    test = held_out(record)
    return report.prediction_call(test.x[:10]) if test else None


def chosen_picture(lesson: Lesson, record: Record, default: int) -> tuple[np.ndarray, int]:
    """A test picture and its class."""
    if (test := held_out(record)) is None:
        raise Problem("Get this data set under “Build and train” to see its pictures.")
    limits = (0, len(test.y) - 1)
    (index,) = lesson.typed("picture", {_("Test picture"): default}, lesson.place, limits, across=1)
    if lesson.place:
        other = [np.random.default_rng().integers(len(test.y))]
        lesson.place.button(_("Random"), on_click=lesson.set_numbers, args=["picture", other])
    return test.x[index], int(test.y[index])


def ask(lesson: Lesson, record: Record, picture: np.ndarray) -> list[np.ndarray]:
    """Every layer's output for one picture of bytes. The Code tab asks Keras the same."""
    if not record.run.model:
        raise Problem("This stored run keeps only its curves. Train it to question the network.")
    found = replay.outputs(layers_of(record.run.model), picture[None].astype(np.float32))
    if not np.isfinite(found[-1]).all():
        raise Problem("This network diverged, so it has no answers. Train it at a lower rate.")
    arguments = {"saved": np.frombuffer(record.run.model, np.uint8), "inputs": picture[None]}
    answer = {"classes": found[-1].argmax(axis=1), "probabilities": found[-1]}
    lesson.calls.append(Call("models.neural.saved:unpack_and_predict", arguments, answer))
    return [output[0] for output in found]


def picture_chart(picture: np.ndarray, title: str) -> charts.Chart:
    shown = marks.picture(gallery.as_bytes(picture), (0, 1, 0, 1))
    return charts.Chart([shown], title=title, bounds=(0, 1, 0, 1), equal=True, axes=False)


def answer_chart(record: Record, probabilities: np.ndarray) -> charts.Chart:
    names, best = class_names(record), int(probabilities.argmax())
    share = f"{min(probabilities[best], 0.999):.1%}"
    return charts.Chart(
        [marks.bars(probabilities, (np.arange(len(names)) == best).astype(int))],
        title=_("Its answer: {answer} ({share})", answer=names[best], share=share),
        bounds=(-0.6, len(names) - 0.4, 0, 1.02),
        x_ticks=dict(enumerate(names)),
    )


def mistakes(lesson: Lesson, shown: panel.Shown, default: int) -> None:
    record, names = shown.record, class_names(shown.record)
    truth, predicted = np.array(record.run.truth), np.array(record.run.predicted)
    table = confusion_matrix(truth, predicted, labels=range(len(names)))
    wrong = np.flatnonzero(truth != predicted)
    picture, label = chosen_picture(lesson, record, default)
    probabilities = ask(lesson, record, picture)[-1]
    if lesson.tab == "understand":
        row, column = divmod(int((table - np.diag(table.diagonal())).argmax()), len(names))
        lesson.understand(
            right=f"{table.trace():,}",
            total=f"{table.sum():,}",
            accuracy=record.run.accuracy,
            truth=names[row],
            answer=names[column],
            count=table[row, column],
        )
    if lesson.tab != "try":
        return
    panel.say_what_it_is(lesson, shown)
    lesson.show(
        picture_chart(picture, _("Really: {name}", name=names[label])),
        answer_chart(record, probabilities),
        about=_("A test picture and the network's answer"),
        height=170,
        pair=True,
    )
    axes = {"x_label": _("its answer"), "y_label": _("the truth")}
    lesson.show(
        charts.matrix(table, names, names, **axes), about=_("Confusion matrix"), key="table"
    )
    first = wrong[:MISTAKES_SHOWN]
    st.markdown(
        _(
            "The first {shown} of its {count:,} mistakes (truth → answer):",
            shown=len(first),
            count=len(wrong),
        )
    )
    captions = [f"{names[truth[i]]} → {names[predicted[i]]}\n#{i}" for i in first]
    gallery.show(list(pictures.held_out(data_of(record)).x[first]), captions, size=60)


def drawing(lesson: Lesson, shown: panel.Shown) -> None:
    record = shown.record
    if pictures.SETS[data_of(record)].shape != (28, 28, 1):
        raise Problem("This network reads colour photos. Train one on MNIST to draw for it.")
    left, right = st.columns([2, 5]) if lesson.tab == "try" else (None, None)
    digits = data_of(record) == "mnist"
    if left and not digits:
        left.caption(_("This network knows only clothes. Draw a shoe or a bag, and fill it in."))
    drawn, examples = pad.digit(left), held_out(record) or pictures.built_in("test")
    picture = examples.x[0] if drawn is None else gallery.as_bytes(drawn)[..., None]
    probabilities = ask(lesson, record, picture)[-1]
    if right:
        title = _("An example, until you draw") if drawn is None else _("What it saw, 28×28")
        with right:
            lesson.show(
                answer_chart(record, probabilities),
                picture_chart(picture, title),
                about=_("Your drawing and the network's answer"),
                height=200,
                pair=True,
            )
        panel.say_what_it_is(lesson, shown)
    elif lesson.tab == "understand":
        lesson.understand(accuracy=f"{record.run.accuracy:.1%}")
