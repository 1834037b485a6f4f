"""Pretrained models in a lesson: waiting for one, and asking it each thing only once."""

from collections.abc import Callable
from concurrent.futures import wait
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

import streamlit as st

from classroom import results
from classroom.language import _
from models import store
from models.progress import Progress
from models.store import Entry, Model

if TYPE_CHECKING:
    from classroom.frame import Lesson

Result = TypeVar("Result")


def describe(name: str, state: Progress) -> str:
    if state.stage == "downloading":
        return _(
            "Downloading {name}: {done:.0f} of {total:.0f} MB. This happens only once.",
            name=name,
            done=state.done_bytes / 1e6,
            total=state.total_bytes / 1e6,
        )
    if state.stage == "loading":
        return _("Loading {name}…", name=name)
    return _("Making {name} fast on this computer. This happens only once.", name=name)


def model(entry: Entry[Model]) -> Model:
    """The store's one copy, with a progress bar while it downloads or loads."""
    request, bar = store.request(entry), st.empty()
    while wait([request.future], timeout=0.4).not_done:
        state = request.progress
        name = entry.name.rpartition("--")[2]
        bar.progress(state.done_bytes / max(1, state.total_bytes), describe(name, state))
    bar.empty()
    return request.future.result()


def ask(
    lesson: "Lesson", entry: Entry[Any], function: Callable[..., Result], /, **arguments: Any
) -> Result:
    """`function(model, **arguments)`, remembered, so that a display control never reruns it."""
    name = f"{entry.name}/{function.__module__}:{function.__qualname__}"
    bound = partial(function, model(entry))
    return results.remembered(name, bound, arguments, private=lesson.private)
