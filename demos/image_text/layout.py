"""The demo's controls and events."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import gradio as gr
from markupsafe import Markup

from classroom import pad, web
from classroom.language import _
from demos import parts, views
from demos.image_text import answers, words
from demos.image_text.shelf import Shelf
from models.data.images import read_image
from models.pretrained import hub
from models.pretrained.image_text import album, encoders, game
from models.problem import N_


@dataclass(frozen=True)
class Task:
    title: str
    answer: Callable[[encoders.Matcher, answers.Form], Markup]
    controls: str


TASKS = {
    "labels": Task(N_("Your own labels"), answers.own_labels, "picker labels buttons"),
    "captions": Task(N_("Match captions"), answers.captions, "picker captions buttons"),
    "words": Task(N_("Search by words"), answers.search_by_words, "picker query buttons"),
    "photo": Task(N_("Search by photo"), answers.search_by_photo, "picker"),
    "attack": Task(N_("Fool it with a note"), answers.attack, "picker note width labels buttons"),
    "game": Task(N_("Drawing game"), answers.game_rules, "board"),
}
FIRST = "labels"
QUEUED: dict[str, Any] = {
    **parts.QUIET,
    "concurrency_limit": 4,
    "concurrency_id": "image-text",
    "trigger_mode": "always_last",
}


def build() -> gr.Blocks:
    with parts.frame(_("Pictures and words")) as demo:
        titles = [(_(task.title), name) for name, task in TASKS.items()]
        task = gr.Radio(titles, value=FIRST, label=_("Task"), container=False, elem_classes="tasks")
        shelf = gr.Textbox(str(Shelf()), visible=False)
        examples = words.examples()
        with gr.Row(elem_classes="image-text"):
            with gr.Column(scale=2, min_width=280):
                buttons = (
                    views.example_button(name, album.photo(name), _(title))
                    for name, title in album.TITLES.items()
                )
                picker = parts.photo_picker(views.join(buttons))
                trouble = gr.HTML(visible=False, js_on_load=None, elem_classes="result")
                controls: dict[str, Any] = {"picker": picker, **text_controls(examples)}
                with gr.Row(elem_classes="chips") as controls["buttons"]:
                    go = gr.Button(_("Run"), variant="primary", size="md", min_width=96, scale=0)
                    another = gr.Button(_("Another example"), size="md", min_width=0, scale=0)
                controls["board"] = board()
            with gr.Column(scale=3, min_width=280):
                result = parts.panel()
        for name, control in controls.items():
            control.visible = name in TASKS[FIRST].controls.split()

        boxes = [controls[name] for name in examples]
        show: dict[str, Any] = QUEUED | {
            "fn": parts.newest_only(parts.shown(answer)),
            "inputs": [task, *boxes, controls["width"], shelf],
            "outputs": result,
        }
        gr.on([demo.load, go.click, controls["width"].change, *(b.submit for b in boxes)], **show)

        def lay_out(name: str) -> list[Any]:
            shown = TASKS[name].controls.split()
            return [gr.update(visible=key in shown) for key in [*controls, "trouble"]]

        def next_example(name: str, *texts: str) -> list[str]:
            typed = dict(zip(examples, texts, strict=True))
            box = next((key for key in TASKS[name].controls.split() if key in typed), "labels")
            known = examples[box]
            following = known.index(typed[box]) + 1 if typed[box] in known else 0
            return list((typed | {box: known[following % len(known)]}).values())

        add = parts.shown(lambda kept, event: Shelf.read(kept).after(event))

        def choose(kept: str, event: gr.EventData) -> tuple[str, Any]:
            outcome = add(kept, event)  # the new shelf, or a notice of what went wrong
            if outcome.startswith("{"):
                return outcome, gr.update(visible=False)
            return kept, gr.update(value=outcome, visible=True)

        task.change(lay_out, task, [*controls.values(), trouble], **parts.LIVE).then(**show)
        another.click(next_example, [task, *boxes], boxes, **parts.LIVE).then(**show)
        picker.upload(choose, shelf, [shelf, trouble], **QUEUED).then(**show)
        controls["board"].input(parts.shown(guess), outputs=result, **parts.LIVE)
    return demo


def text_controls(examples: dict[str, list[str]]) -> dict[str, Any]:
    def box(name: str, label: str, lines: int = 1) -> gr.Textbox:
        return gr.Textbox(examples[name][0], label=label, lines=lines, max_lines=lines + 3)

    return {
        "note": box("note", _("Write on the note")),
        "width": gr.Slider(10, 90, 50, step=5, label=_("The note's width (%)"), buttons=[]),
        "labels": box("labels", _("Your labels, with commas between them")),
        "captions": box("captions", _("Captions, one on each line"), 4),
        "query": box("query", _("What are you looking for?")),
    }


def board() -> gr.HTML:
    settings = {
        "words": [[word, _(word)] for word in game.WORDS],
        "rounds": game.ROUNDS,
        "seconds": game.SECONDS,
        "draw": _("Draw: {word}"),
        "won": _("It knew: {word}!"),
        "lost": _("Not this time: {word}"),
        "score": _("Score: {won} of {rounds}"),
    }
    html = Markup(web.read("game.html")).format(
        settings=json.dumps(settings, ensure_ascii=False),
        ready=_("Ready to draw?"),
        start=_("Start the game"),
        skip=_("Skip this word"),
        pad=Markup(pad.html(_("Draw here"))),
    )
    script = web.read("game.js").replace("/* pad.js */", web.read("pad.js"))
    return gr.HTML(str(html), js_on_load=script, apply_default_css=False)


def answer(task: str, *inputs: Any) -> Iterator[Markup]:
    *fields, shelf = inputs
    form = replace(answers.Form(*fields), shelf=Shelf.read(shelf))
    models = {hub.PICTURES: encoders.PICTURES, hub.CAPTIONS: encoders.CAPTIONS}
    for model, entry in models.items():
        yield from parts.waiting_for(entry, model.repository)
    about = views.join(views.model_facts(model) for model in models)
    yield TASKS[task].answer(encoders.matcher(), form) + about


def guess(event: gr.EventData) -> Markup:
    found = game.guess(encoders.matcher(), read_image(parts.sent_picture(event)))
    return answers.guesses(found, str(getattr(event, "word", "")), str(getattr(event, "turn", "")))
