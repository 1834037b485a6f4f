"""Try nine tasks on pretrained Transformers from Hugging Face."""

import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import gradio as gr
from markupsafe import Markup

from classroom import language
from classroom.language import _
from demos import parts, pipeline_views, views
from demos.pipeline_forms import FORMS
from models import store
from models.data.text import checked
from models.pretrained import tasks
from models.problem import Problem

FIRST_TASK = next(iter(FORMS))
EXAMPLE_BUTTONS = 3
QUEUED: dict[str, Any] = {
    "concurrency_limit": 8,
    "concurrency_id": "models",
    "trigger_mode": "multiple",
}
SECONDS_BETWEEN_UPDATES = 0.08  # sending every token would cost more than writing it


def build() -> gr.Blocks:
    with parts.frame(_("Nine language tasks")) as demo:
        titles = [(_(form.title), name) for name, form in FORMS.items()]
        task = gr.Radio(
            titles, value=FIRST_TASK, label=_("Task"), container=False, elem_classes="tasks"
        )
        with gr.Row():
            with gr.Column(min_width=280):
                first = FORMS[FIRST_TASK]
                text = gr.Textbox(
                    first.examples[0][0], label=_(first.text_label), lines=2, max_lines=7
                )
                second = gr.Textbox("", visible=False)
                temperature = gr.Slider(
                    0,
                    2,
                    0.8,
                    step=0.1,
                    label=_("Temperature (0 is safest, 2 is wildest)"),
                    visible=False,
                )
                languages = [(_("German"), "de"), (_("French"), "fr"), (_("Romanian"), "ro")]
                target = gr.Radio(languages, value="de", label=_("Into"), visible=False)
                with gr.Row(elem_classes="chips"):
                    go = gr.Button(_("Run"), variant="primary", size="md", min_width=96, scale=0)
                    examples = [
                        gr.Button(
                            _("Example {number}", number=n + 1), size="md", min_width=0, scale=0
                        )
                        for n in range(EXAMPLE_BUTTONS)
                    ]
            with gr.Column(min_width=280):
                result = parts.panel()

        inputs = [task, text, second, temperature, target]
        answer, options = parts.newest_only(parts.shown(run)), QUEUED | parts.QUIET
        gr.on([go.click, text.submit, second.submit], answer, inputs, result, **options)
        for number, button in enumerate(examples):
            filled = button.click(partial(example, number), task, [text, second], **parts.LIVE)
            filled.then(answer, inputs, result, **options)
        gr.on(
            [task.change, demo.load],
            partial(lay_out, language.current.get()),
            [task, text, second],
            [text, second, temperature, target, *examples],
            **parts.LIVE,
        ).then(parts.newest_only(parts.shown(run_if_downloaded)), inputs, result, **options)
        gr.Button(visible=False).click(parts.shown(run), inputs, result, api_name="run", **QUEUED)
    return demo


def example(number: int, task: str) -> tuple[str, str]:
    examples = FORMS[task].examples
    text, second, *_rest = (*examples[number % len(examples)], "")
    return text, second


def lay_out(code: str, task: str, text: str, second: str) -> list[Any]:
    """Swap in the task's own example, but keep anything that the student wrote."""
    language.current.set(code)
    form = FORMS[task]
    ours = {"", *(part for other in FORMS.values() for row in other.examples for part in row)}
    text, second = (
        suggested if typed in ours else typed
        for typed, suggested in zip((text, second), example(0, task), strict=True)
    )
    return [
        gr.update(value=text, label=_(form.text_label)),
        gr.update(value=second, label=_(form.second_label), visible=bool(form.second_label)),
        gr.update(visible=task == "text-generation"),
        gr.update(visible=task == "translation"),
        *(gr.update(visible=number < len(form.examples)) for number in range(EXAMPLE_BUTTONS)),
    ]


def run_if_downloaded(task: str, text: str, second: str, *options: Any) -> Iterator[Markup]:
    """Browsing the tasks should not start downloads of hundreds of megabytes."""
    route = tasks.route(task, *texts(task, text, second))
    if store.is_on_disk(route.entry):
        yield from run(task, text, second, *options)
    else:
        hint = _("Press Run. The first time, the server downloads this model.")
        yield views.notice(hint) + pipeline_views.about(route)


def run(task: str, text: str, second: str, temperature: float, target: str) -> Iterator[Markup]:
    inputs = texts(task, text, second)
    route = tasks.route(task, *inputs)
    options: dict[str, list[Any]] = {"text-generation": [temperature], "translation": [target]}
    name = route.model.repository if route.model else "BiLSTM"
    model = yield from parts.waiting_for(route.entry, name)
    answer = route.run(model, *inputs, *options.get(task, []))
    for result in paced(answer) if isinstance(answer, Iterator) else [answer]:
        yield pipeline_views.show(task, inputs[0], result) + pipeline_views.about(route)


def texts(task: str, text: str, second: str) -> list[str]:
    label = FORMS[task].second_label
    if label and not (second or "").strip():
        raise Problem("Fill in “{box}” too.", box=_(label))
    return [checked(text), checked(second)] if label else [checked(text)]


def paced(stream: Iterator[str]) -> Iterator[str]:
    text, due = "", 0.0
    for text in stream:
        if time.monotonic() >= due:
            yield text
            due = time.monotonic() + SECONDS_BETWEEN_UPDATES
    yield text
