"""What the demos share: their frame, their handlers' manners, and waiting for a model."""

import base64
import functools
import inspect
import logging
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import wait
from typing import Any

import gradio as gr
from markupsafe import Markup

from classroom import language, web
from classroom.language import _, explain
from demos import views
from models import store
from models.data.images import MAX_MEGABYTES
from models.problem import Problem
from models.store import Entry, Model

# For events that only the page calls.
QUIET: dict[str, Any] = {"show_progress": "hidden", "api_visibility": "undocumented"}
# For answers that take milliseconds: skip the queue, and drop all but the newest waiting input.
LIVE: dict[str, Any] = {**QUIET, "queue": False, "trigger_mode": "always_last"}

_newest: dict[str | None, object] = {}  # by page, while it is being answered


def frame(title: str) -> gr.Blocks:
    return gr.Blocks(title=title, analytics_enabled=False, fill_width=True, delete_cache=(30, 60))


def panel(value: str = "") -> gr.HTML:
    return gr.HTML(str(value), js_on_load=None, apply_default_css=False, elem_classes="result")


def shown(handler: Callable[..., Any]) -> Callable[..., Any]:
    """Run a handler in the language of the demo being built, and show its problems in the page."""
    code = language.current.get()

    def step(action: Callable[[], Any]) -> tuple[Any, bool]:
        language.current.set(code)  # every step of a generator may run on another thread
        try:
            return action(), True
        except Problem as problem:
            return views.notice(explain(problem), "problem"), False
        except Exception:
            logging.getLogger(__name__).exception("A demo failed")
            return views.notice(_("Something went wrong. Please try again."), "problem"), False

    @functools.wraps(handler)
    def once(*inputs: Any) -> str:
        return str(step(lambda: handler(*inputs))[0])

    @functools.wraps(handler)
    def streamed(*inputs: Any) -> Iterator[str]:
        pages, healthy = handler(*inputs), True
        while healthy:
            page, healthy = step(lambda: next(pages, None))
            if page is None:
                return
            yield str(page)

    return streamed if inspect.isgeneratorfunction(handler) else once


def newest_only(answer: Callable[..., Iterator[str]]) -> Callable[..., Iterator[str]]:
    """Stop writing when the same page asks again, or the old answer would cover the new one."""

    def until_outdated(request: gr.Request, *inputs: Any) -> Iterator[str]:
        ticket = _newest[request.session_hash] = object()
        try:
            for page in answer(*inputs):
                if _newest.get(request.session_hash) is not ticket:
                    yield gr.skip()  # type: ignore[misc]  # Gradio sends the last update twice
                    return
                yield page
        finally:
            if _newest.get(request.session_hash) is ticket:
                del _newest[request.session_hash]

    return until_outdated


def offer_predict(
    source: gr.components.Component, predict: Callable[[Any], dict[str, float] | None]
) -> None:
    """The public /predict of `gradio_client`: one input, and a Label out."""
    code = language.current.get()

    def answer(data: Any) -> dict[str, float] | None:
        language.current.set(code)
        try:
            return predict(data)
        except Problem as problem:
            raise gr.Error(explain(problem), print_exception=False) from None

    label = gr.Label(visible=False)
    gr.Button(visible=False).click(answer, source, label, api_name="predict", concurrency_limit=2)


def waiting_for(entry: Entry[Model], name: str) -> Generator[Markup, None, Model]:
    """Yield progress while the model downloads or loads, then return it."""
    request = store.request(entry)
    while wait([request.future], timeout=0.4).not_done:
        yield views.progress(name, request.progress)
    return request.future.result()


def photo_picker(examples: Markup = Markup()) -> gr.HTML:  # noqa: B008 (Markup is immutable)
    """Fires `upload` with {picture: data URL} or {example: name}. Nothing touches the disk."""
    too_large = _("This file is over {limit} MB. Choose a smaller picture.", limit=MAX_MEGABYTES)
    html = Markup(web.read("picker.html")).format(
        choose=_("Choose a photo"),
        camera=_("Use the camera"),
        snap=_("Take the photo"),
        cancel=_("Cancel"),
        no_camera=_("The camera did not open. Allow it in the browser, or choose a photo."),
        too_large=too_large,
        max_bytes=MAX_MEGABYTES * 2**20,
        examples=examples,
    )
    return gr.HTML(str(html), js_on_load=web.read("picker.js"), apply_default_css=False)


def sent_picture(event: gr.EventData) -> bytes:
    return decoded(getattr(event, "picture", None))


def decoded(data_url: Any) -> bytes:
    try:
        return base64.b64decode(data_url.partition(",")[2])
    except (AttributeError, ValueError) as error:
        raise Problem("The request could not be read. Reload the page.") from error
