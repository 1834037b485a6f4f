"""A lesson whose experiment is a Gradio demo."""

import pkgutil
from collections.abc import Callable, Mapping
from pathlib import Path

import streamlit as st

from classroom import code_tab, embed, frame, outline, prose
from classroom.export import Call
from classroom.language import _
from models import store
from models.neural.card import Card
from models.progress import ignore

# By name, so that the page can appear before the runtime has been imported.
ENTRIES = {
    "digits": "models.neural.digits.reader:DIGITS",
    "sentiment": "models.neural.sentiment.reader:REVIEWS",
}


def show(
    slug: str,
    question: str,
    understand: Callable[[frame.Lesson], None],
    calls: Callable[[], list[Call]],
) -> None:
    lesson = frame.Lesson(slug)
    with frame.opened(lesson, question) as tabs:
        with tabs["try"]:  # always there, so that a drawing survives a look at another tab
            embed.demo(slug, _(outline.LESSONS[slug].title))
        with tabs[lesson.tab]:
            if lesson.tab == "understand":
                understand(lesson)
            elif lesson.tab == "exercise":
                st.markdown(prose.section(slug, "exercise"))
            elif lesson.tab == "code":
                st.caption(_("The demo runs a converted, faster copy of the same model."))
                code_tab.show(slug, calls())


def folder_of(name: str) -> Path:
    """Where the weights in use are."""
    return store.prepare(pkgutil.resolve_name(ENTRIES[name]), ignore)


def card_of(name: str) -> Card:
    return Card.read(folder_of(name))


def scores(name: str, data_sets: Mapping[str, str], networks: Mapping[str, str]) -> None:
    measured = card_of(name).scores
    rows = [[_("Accuracy on"), *networks.values()], ["---"] * (len(networks) + 1)]
    for key, title in data_sets.items():
        if key in measured:
            accuracies = (f"{measured[key][network]:.1%}" for network in networks)
            rows.append([f"{title} ({measured[key]['examples']:,})", *accuracies])
    st.markdown("\n".join(f"| {' | '.join(row)} |" for row in rows))
    st.caption(
        _(
            "Stored scores, on examples never used in training. "
            "`ai-lab train {name}` rebuilds them.",
            name=name,
        )
    )
