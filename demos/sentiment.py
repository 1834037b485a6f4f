"""Type a food review, and watch a recurrent network make up its mind."""

import gradio as gr
import numpy as np
from markupsafe import Markup

from classroom.language import _
from demos import parts, views
from models import store
from models.neural.sentiment.reader import DEFAULT, NETWORKS, REVIEWS, Reading
from models.neural.sentiment.text import UNKNOWN

EXAMPLES = [
    "等很久又很貴，不過雞排真的超好吃！",
    "餐點很好吃，但是有點貴。",
    "珍奶一點都不甜膩，會再回購",
    "本來很期待，結果湯全灑出來了",
]
SHOWN_CHARACTERS = 120


def build() -> gr.Blocks:
    judge = parts.shown(show)
    with parts.frame(_("Happy or unhappy customer?")) as demo:
        with gr.Row():
            with gr.Column(scale=2, min_width=280):
                review = gr.Textbox(
                    EXAMPLES[0], label=_("A food review, in Chinese"), lines=2, max_lines=8
                )
                with gr.Row(elem_classes="chips"):
                    for text in EXAMPLES:
                        button = gr.Button(text, size="sm", min_width=0, scale=0)
                        button.click(None, button, review, js="(text) => text")
            with gr.Column(scale=3, min_width=280):
                result = parts.panel()
        choices = [(title, name) for name, title in NETWORKS.items()]
        network = gr.Radio(choices, value=DEFAULT, label=_("Network"))
        changes = [review.change, network.change, demo.load]
        gr.on(changes, judge, [review, network], result, **parts.LIVE)
        parts.offer_predict(gr.Textbox(visible=False), predict)
    return demo


def predict(text: str) -> dict[str, float]:
    return store.get(REVIEWS).scores(text)


def show(text: str, network: str) -> Markup:
    reader = store.get(REVIEWS)
    reading = reader.read(text, network)
    confidence = views.percent(max(reading.positive, 1 - reading.positive))
    comment = _("{percent} sure", percent=confidence)
    if reading.doubtful:
        comment = _("Not sure: only {percent}", percent=confidence)
    unknown = reading.ids.count(UNKNOWN)
    others = [(title, reader.positive(reading.ids, name)) for name, title in NETWORKS.items()]
    return views.join(
        [
            views.verdict(
                _("😋 Positive") if reading.positive > 0.5 else _("😞 Negative"), comment
            ),
            curve(reading),
            tokens(reading),
            views.caption(_("Each character, its id, and the chance of “positive” so far.")),
            views.notice(_("Characters that it does not know, marked ?: {count}", count=unknown))
            if unknown
            else "",
            views.caption(_("The chance of “positive” from each network:")),
            views.box("compact", views.bars(others)),
        ]
    )


def curve(reading: Reading) -> Markup:
    steps = zip([0, *reading.stops], [0.5, *reading.trace], strict=True)
    points = " ".join(
        f"{100 * stop / len(reading.ids):.1f},{100 * (1 - p):.1f}" for stop, p in steps
    )
    return Markup(
        '<div class="curve" role="img" aria-label="{}"><span>{}</span><span>{}</span>'
        '<svg viewBox="0 -4 100 108" preserveAspectRatio="none">'
        '<path d="M0 50H100"/><polyline points="{}"/></svg></div>'
    ).format(_("The verdict as the review is read"), _("Positive"), _("Negative"), points)


def tokens(reading: Reading) -> Markup:
    """A long review shows its beginning and its end."""
    count, measured = len(reading.ids), dict(zip(reading.stops, reading.trace, strict=True))
    half = SHOWN_CHARACTERS // 2
    shown = range(count) if count <= 2 * half else np.r_[:half, count - half : count].tolist()
    template = Markup('<li class="{}" style="--lean:{:.2f}"><b>{}</b><span>{}</span><i>{}</i></li>')
    cells = []
    for index in shown:
        p = measured.get(index + 1, 0.5)
        known = reading.ids[index] != UNKNOWN
        cells.append(
            template.format(
                ("up" if p > 0.5 else "down") + ("" if known else " unknown"),
                abs(2 * p - 1),
                reading.characters[index],
                reading.ids[index] if known else "?",
                f"{min(p, 0.99):.0%}" if index + 1 in measured else "",
            )
        )
    if count > len(cells):
        gap = _("{count} more, all read", count=count - len(cells))
        cells.insert(half, Markup('<li class="gap">… {} …</li>').format(gap))
    return Markup('<ol class="tokens" lang="zh-TW">{}</ol>').format(views.join(cells))
