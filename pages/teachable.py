"""Teach ResNet50 your own classes from a few pictures, test it, and take it away."""

import math
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import streamlit as st
from PIL import Image

from classroom import arrivals, charts, frame, gallery, marks, photos, pretrained, teachable_export
from classroom import teachable_editor as editor
from classroom.export import Call
from classroom.language import _, explain
from classroom.shell import as_text
from models.data.folders import MAX_CLASSES
from models.data.images import MAX_MEGABYTES, read_image
from models.neural.softmax_head import Head, probabilities, train_head
from models.pretrained import hub, teachable, teachable_file
from models.pretrained.imagenet import RESNET50, centre_crop
from models.pretrained.teachable import Table
from models.problem import Problem

PHOTO = "teachable/tested"
MISTAKES_SHOWN = 12

download = partial(
    st.download_button, mime="application/zip", on_click="ignore", icon=":material/download:"
)


class Taught(NamedTuple):
    table: Table
    head: Head
    answers: np.ndarray  # the class given to each picture

    @property
    def names(self) -> list[str]:
        return [group.name for group in self.table.groups]


def read_settings(lesson: frame.Lesson) -> dict[str, float]:
    rates = [0.00001, 0.0001, 0.001, 0.01, 0.1, 1]
    return {
        "epochs": lesson.steps("epochs", _("Epochs"), [1, 2, 5, 10, 20, 50, 100], 50),
        "batch": lesson.steps("batch", _("Batch size"), [4, 8, 16, 32, 64, 128], 16),
        "rate": lesson.steps("rate", _("Learning rate"), rates, 0.001),
    }


def teach(lesson: frame.Lesson, work: teachable.Work, settings: dict[str, float]) -> Taught:
    table = teachable.table(pretrained.model(RESNET50), work)
    head = lesson.run(
        train_head,
        X=table.X,
        y=table.y,
        held_out=table.held_out,
        classes=len(table.groups),
        epochs=settings["epochs"],
        batch_size=settings["batch"],
        learning_rate=settings["rate"],
    )
    return Taught(table, head, probabilities(table.X, head.weights, head.bias).argmax(axis=1))


def show_held_out(lesson: frame.Lesson, taught: Taught) -> None:
    table, right = taught.table, taught.answers == taught.table.y
    each = (right[table.held_out & (table.y == number)] for number in range(len(table.groups)))
    lesson.figures({_("Right on held-out pictures"): f"{right[table.held_out].mean():.0%}"})
    scores = (f"{hits.mean():.0%} ({hits.sum()}/{len(hits)})" for hits in each)
    lesson.figures(dict(zip(taught.names, scores, strict=True)))
    if len(wrong := np.flatnonzero(table.held_out & ~right)[:MISTAKES_SHOWN]):
        gallery.show(
            [np.asarray(table.pictures[row].thumbnail) for row in wrong],
            [_("Taken for {name}", name=taught.names[taught.answers[row]]) for row in wrong],
            size=72,
        )


def say_what_it_is() -> None:
    if editor.is_example():
        st.caption(_("An example: each class is ten pieces cut from one built-in photo."))
    else:
        st.caption(_("Your pictures stay private and are not kept. Save your work before you go."))


def photo_to_test(lesson: frame.Lesson, place: Any) -> Image.Image:
    """As the network sees it, 224 × 224. The camera and the picker go in `place`, if given."""
    state = st.session_state

    def read(files: list[bytes], *_progress: object) -> None:
        state[PHOTO] = centre_crop(read_image(files[-1]))

    if place:
        shutter = _("Tap or hold to test")
        if shots := editor.camera(place, "camera-test", shutter, live=True):
            arrivals.take(place, PHOTO, shots, read)
            shots.clear()
        label = _("Take or choose a photo")
        arrivals.picker(place, PHOTO, label, read, max_upload_size=MAX_MEGABYTES)
    if PHOTO in state:
        lesson.private = True
        if lesson.place:
            back = partial(state.pop, PHOTO, None)
            lesson.place.button(_("Use a built-in photo"), type="tertiary", on_click=back)
        return state[PHOTO]
    titles = {id: _(title) for id, title in photos.EXAMPLES.items()}
    return centre_crop(photos.example(lesson.choice("photo", _("Picture"), titles)))


def answer_chart(pixels: np.ndarray, names: list[str], p: np.ndarray) -> charts.Chart:
    """The photo, and beside it a bar for each of the likeliest classes."""
    top = np.argsort(-p)[:4]
    heights = 0.88 - 0.25 * np.arange(len(top))
    starts = np.column_stack([np.full(len(top), 1.08), heights - 0.12])
    texts = [f"{names[i][:15]}{'…' * (len(names[i]) > 15)} {p[i]:.1%}" for i in top]
    return charts.Chart(
        [
            marks.picture(pixels, (0, 1, 0, 1)),
            marks.boxes(starts, starts + np.array([1, 0.09]), "faint", opacity=0.3),
            marks.boxes(starts, starts + np.outer(p[top], [1, 0]) + [0, 0.09], top, opacity=0.9),
            marks.labels(starts + np.array([0.5, 0.16]), texts, size=13),
        ],
        bounds=(0, 2.1, 0, 1),
        equal=True,
        axes=False,
    )


def loss_chart(head: Head) -> charts.Chart:
    layers = []
    for colour, (name, rows) in enumerate(
        [(_("training"), head.training), (_("held out"), head.held_out)]
    ):
        untaught = [0, math.log(len(head.bias))]  # every class starts equally likely
        xy = np.vstack([untaught, np.array(rows)[:, :2]])
        layers.append(marks.line(xy, colour, dashed=bool(colour), name=name))
    return charts.Chart(layers, _("epoch"), _("loss"))


def advice(taught: Taught, photo: str) -> str | None:
    sizes = np.bincount(taught.table.y)
    (_epoch, loss, fit), (*_rest, score) = taught.head.training[-1], taught.head.held_out[-1]
    if loss > 0.35 * math.log(len(sizes)):
        return _(
            "The training loss is still high. Try more epochs or another learning rate, and look "
            "for pictures that are in the wrong class."
        )
    if photo == "astronaut" and editor.is_example():
        return _(
            "No class fits this photo, but the shares must add up to 100%. To let it say “none "
            "of these”, add a class of other things."
        )
    if sizes.max() >= 3 * sizes.min():
        return _("One class has far more pictures than another, so it will be chosen too often.")
    if fit - score > 0.2:
        return _("It knows its training pictures but not new ones. Add more varied pictures.")
    return None


def test(lesson: frame.Lesson) -> None:
    work = editor.current(lesson, pretrained.model(RESNET50))
    inputs = None
    if lesson.tab == "try":  # on a phone, the camera must be right under the answer
        left, right = st.columns(2, gap="small")
        answer, inputs = left.container(gap="xsmall"), left.container(gap="xsmall")
    pixels = np.asarray(photo_to_test(lesson, inputs))
    settings = read_settings(lesson)
    taught = teach(lesson, work, settings)
    weights, bias = taught.head.weights, taught.head.bias
    features = pretrained.ask(lesson, RESNET50, teachable.exact_features, crop=pixels)
    p = probabilities(features, weights, bias)
    source = {"model": hub.RESNET50.repository, "revision": hub.RESNET50.revision}
    given = source | {"pixels": pixels, "weights": weights, "bias": bias}
    function = "models.pretrained.teachable_standalone:classify"
    lesson.calls.append(Call(function, given, {"probabilities": p}, tolerance=1e-4))

    rows = int((~taught.table.held_out).sum())
    updates = math.ceil(rows / settings["batch"])
    if lesson.tab == "try":
        with answer:
            about = _("It says {name}, {share:.1%}.", name=taught.names[p.argmax()], share=p.max())
            lesson.show(answer_chart(pixels, taught.names, p), about=about, height=160)
            if editor.is_example():
                start = partial(editor.start_afresh, lesson)
                st.button(_("Teach it my own classes"), type="primary", on_click=start)
        with right.container(gap="xsmall"):
            lesson.show(loss_chart(taught.head), about=_("Learning curves"), height=190, key="loss")
            show_held_out(lesson, taught)
            bundle = partial(teachable_export.bundle, taught.names, taught.head)
            download(_("Model and code"), bundle, "my-model.zip")
        photo = "" if PHOTO in st.session_state else lesson.stored.get("photo", "")
        if sentence := advice(taught, photo):
            lesson.teach(sentence)
        st.caption(
            _(
                "Trained live on {rows} pictures: {updates} updates in each epoch.",
                rows=rows,
                updates=updates,
            )
        )
        say_what_it_is()
    elif lesson.tab == "understand":
        lesson.understand(
            classes=len(bias),
            parameters=f"{weights.size + bias.size:,}",
            rows=rows,
            batch=settings["batch"],
            updates=updates,
            epochs=settings["epochs"],
            total=f"{updates * settings['epochs']:,}",
            answer=as_text(taught.names[p.argmax()]),
            share=f"{p.max():.1%}",
        )


def classes(lesson: frame.Lesson) -> None:
    recogniser = pretrained.model(RESNET50)
    work = editor.current(lesson, recogniser)
    with lesson.hidden():
        settings = read_settings(lesson)
    if lesson.tab == "understand":
        return lesson.understand(classes=MAX_CLASSES, pictures=teachable.MAX_PICTURES)
    if not lesson.place:
        teach(lesson, work, settings)
        return
    editor.edit(lesson, recogniser, work)
    with lesson.place:
        try:
            taught = teach(lesson, work, settings)
        except Problem as problem:  # nothing is wrong: the student has only just begun
            st.info(as_text(explain(problem)))
        else:
            show_held_out(lesson, taught)
            if len(taught.names) < len(work):
                st.caption(_("Classes with fewer than two pictures are left out for now."))
            st.button(_("Test it"), type="primary", on_click=lesson.set, args=["view", None])
        download(_("Save my work"), partial(teachable_file.save, work, settings), "my-work.zip")
        st.button(_("Start with empty classes"), on_click=editor.start_afresh, args=[lesson])
        say_what_it_is()


frame.show(
    "teachable",
    _("Can a machine learn to tell your own things apart from a few photos?"),
    {"test": (_("Train and test"), test), "classes": (_("Classes and pictures"), classes)},
)
