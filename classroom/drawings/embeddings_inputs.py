"""The embeddings lesson's texts: an example, or the student's own, which stays in their session."""

from collections.abc import Mapping

import streamlit as st

from classroom import frame, language, pretrained
from classroom.language import _
from models.data.text import checked
from models.pretrained.embeddings import corpus, sentences, skip_gram
from models.pretrained.meaning import MAX_TOKENS

WORD_SETTINGS = ["word", "start", "minus", "plus", "words"]  # places in one text's vocabulary


def trained(lesson: frame.Lesson, *, more: bool) -> tuple[corpus.Corpus, skip_gram.Training, bool]:
    """The text, a skip-gram's training on it, and whether the text is a generated one."""
    titles = {
        "en": _("Generated English"),
        "zh": _("Generated Chinese"),
        "own": _("A text that you paste"),
    }
    usual = "zh" if language.current.get() == "zh-TW" else "en"
    chosen = lesson.choice("text", _("Text to learn from"), titles, usual, resets=WORD_SETTINGS)
    lesson.set("text", chosen)  # so that a link gives the same words in the other language
    own = pasted(lesson) if chosen == "own" else ""
    window = lesson.slider("window", _("Window: words on each side"), 1, 5, 3, more=more)
    sizes = [2, 4, 8, 16, 32]
    dimensions = lesson.steps("dimensions", _("Numbers for each word"), sizes, 16, more=more)
    seed = lesson.slider("seed", _("Random start number"), 0, 20, 0, more=True)
    if own:
        lesson.private = True
        text = corpus.from_text(checked(own))
    else:
        text = corpus.generated(usual if chosen == "own" else chosen)
    settings = {"window": window, "dimensions": dimensions, "seed": seed}
    return (
        text,
        lesson.run(skip_gram.train, ids=text.ids, sentence=text.sentence, **settings),
        not own,
    )


def pasted(lesson: frame.Lesson) -> str:
    state, key = st.session_state, "embeddings/own/text"

    def keep() -> None:
        state[key] = state[f"{key}/box"]
        for name in WORD_SETTINGS:
            lesson.set(name, None)

    text = state.get(key, "")
    if lesson.place:
        state[f"{key}/box"] = text
        label = _("Paste a few paragraphs, then tap outside")
        lesson.place.text_area(label, key=f"{key}/box", on_change=keep)
    if not text.strip():
        st.caption(_("No text of yours yet, so this shows a generated one."))
    return text.strip()


def editable(
    lesson: frame.Lesson,
    name: str,
    label: str,
    examples: Mapping[str, tuple[str, str]],
    *,
    single: bool = False,
) -> str:
    """`examples` maps ids to a title and a text. Editing one makes it the student's own."""
    state, key = st.session_state, f"embeddings/own/{name}"
    if key in state:
        examples = {**examples, "own": (_("What you typed"), state[key])}
    chosen = lesson.choice(name, label, {id: title for id, (title, _text) in examples.items()})
    lesson.private |= chosen == "own"

    def keep() -> None:
        state[key] = state[f"{key}/box"]
        lesson.set(name, "own")

    if lesson.place:
        state[f"{key}/box"] = examples[chosen][1]
        if single:
            st.text_input(_("Ask in Chinese or English"), key=f"{key}/box", on_change=keep)
        else:
            label = _("One on each line. Edit, then tap outside")
            lesson.place.text_area(label, key=f"{key}/box", on_change=keep, height=200)
    return examples[chosen][1]


def read(lesson: frame.Lesson, texts: list[str], limit: int) -> sentences.Reading:
    if len(texts) > limit:
        st.caption(_("Only the first {count} lines are used.", count=limit))
    reading = pretrained.ask(lesson, sentences.ENCODER, sentences.read, texts=texts[:limit])
    if reading.cut:
        st.caption(
            _("A line was too long, so it was cut to {count} tokens or fewer.", count=MAX_TOKENS)
        )
    return reading
