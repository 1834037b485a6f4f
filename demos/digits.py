"""Draw or photograph a digit, and see two networks read it."""

import gradio as gr
import numpy as np
from markupsafe import Markup
from PIL import Image

from classroom import pad, web
from classroom.language import _
from demos import parts, views
from models import store
from models.data.images import read_image
from models.neural.digits.reader import DIGITS, Reading


def build() -> gr.Blocks:
    with parts.frame(_("Read my handwriting")) as demo:
        with gr.Row(elem_classes="digits"):
            with gr.Column(scale=2, min_width=260):
                canvas = gr.HTML(pad.html(), js_on_load=web.read("pad.js"), apply_default_css=False)
            with gr.Column(scale=3, min_width=260):
                result = parts.panel(show(None))
        picker = parts.photo_picker()
        canvas.input(parts.shown(read_event), outputs=result, **parts.LIVE)
        picker.upload(parts.shown(read_event), outputs=result, concurrency_limit=2, **parts.QUIET)
        parts.offer_predict(gr.File(type="binary", visible=False), predict)
    return demo


def read(picture: bytes | None) -> Reading | None:
    return store.get(DIGITS).read(read_image(picture or b""))


def read_event(event: gr.EventData) -> Markup:
    return show(read(parts.sent_picture(event)))


def predict(picture: bytes | None) -> dict[str, float] | None:
    reading = read(picture)
    return {str(digit): float(p) for digit, p in enumerate(reading.cnn)} if reading else None


def show(reading: Reading | None) -> Markup:
    if reading is None:
        picture, cnn, dense = np.zeros((28, 28)), np.zeros(10), np.zeros(10)
        answer, comment = "", _("Nothing to read yet. Draw one digit from 0 to 9.")
    else:
        picture, cnn, dense = reading.picture, reading.cnn, reading.dense
        second, best = cnn.argsort()[-2:]
        answer, comment = str(best), _("{percent} sure", percent=views.percent(cnn[best]))
        if reading.doubtful:
            answer = f"{best}?"
            comment = _("Not sure. It may be {second}, or not a digit at all.", second=second)
    seen = Image.fromarray((picture * 255).astype(np.uint8))
    return views.box(
        "reading", views.figure(seen, _("What it saw, 28×28")), views.verdict(answer, comment)
    ) + views.box("pair", columns("CNN", cnn), columns(_("Dense network"), dense))


def columns(name: str, probabilities: np.ndarray) -> Markup:
    best = probabilities.argmax()
    summary = f"{best} · {views.percent(probabilities[best])}" if probabilities.any() else "–"
    column = Markup('<li style="--share:{:.3f}"><i></i>{}</li>')
    return Markup('<section><h3>{} <b>{}</b></h3><ol class="columns">{}</ol></section>').format(
        name, summary, views.join(column.format(p, digit) for digit, p in enumerate(probabilities))
    )
