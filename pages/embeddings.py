"""EX_12_2 and lecture 23: train word vectors, do sums with them, then compare whole sentences."""

import numpy as np
import streamlit as st

from classroom import frame
from classroom.drawings import embeddings as draw
from classroom.drawings import embeddings_inputs as inputs
from classroom.export import Call
from classroom.language import _
from classroom.shell import as_text
from models.data.text import checked
from models.pretrained.embeddings import corpus, examples, geometry
from models.pretrained.embeddings.sentences import Reading, bag_of_words, lines_of
from models.pretrained.hub import SENTENCES
from models.problem import Problem

MAX_COMPARED, MAX_SEARCHED = 8, 200  # sentences
WEAK_MATCH = 0.25  # a cosine


def describe(text: corpus.Corpus, generated: bool) -> None:
    size = {"tokens": len(text.ids), "words": len(text.words)}
    if generated:
        st.caption(
            _(
                "Trained live on a generated text of {tokens:,} words ({words} different), "
                "made from patterns so that analogies can work.",
                **size,
            )
        )
        with st.expander(_("Read the generated text")):
            st.text("\n".join(map(text.line, range(text.sentence[-1] + 1))))
    else:
        st.caption(
            _(
                "Trained live on your text: {tokens:,} words ({words} different). Rarer words left "
                "out: {rare}. Chinese is read a character at a time, unless you put spaces between "
                "its words. Good vectors need millions of words, so expect rough ones.",
                rare=text.left_out,
                **size,
            )
        )


def word_titles(text: corpus.Corpus) -> dict[str, str]:
    return {str(id): word for id, word in enumerate(text.words)}


def switch(lesson: frame.Lesson, name: str, label: str, titles: dict[str, str]) -> str:
    """A topic's main choice, above its charts so that a phone shows both."""
    place = st.container() if lesson.tab == "try" else None
    options = {"widget": "segmented_control", "label_visibility": "collapsed"}
    return lesson.choice(name, label, titles, None, place=place, **options)


def one_hot(lesson: frame.Lesson) -> None:
    kinds = {"learned": _("Learned vectors"), "one-hot": _("One-hot codes")}
    kind = switch(lesson, "kind", _("Write words as"), kinds)
    text, training, generated = inputs.trained(lesson, more=True)
    usual = ["0", "1", "8", "10", "16", "17"] if generated else list("01234")
    chosen = lesson.several("words", _("Words to compare"), word_titles(text), usual)
    if len(chosen) < 2:
        raise Problem("Choose at least two words to compare.")
    if len(chosen) > MAX_COMPARED:
        st.caption(_("Only the first {count} words are shown.", count=MAX_COMPARED))
    ids = [int(id) for id in chosen[:MAX_COMPARED]]
    names = [text.words[id] for id in ids]
    learned = training.vectors[-1][ids]
    vectors = learned if kind == "learned" else np.eye(len(text.words))[ids]
    cosines = lesson.run(geometry.likeness, vectors=vectors).cosines

    if lesson.tab == "try":
        tables = draw.vector_table(vectors, names), draw.cosine_table(cosines, names, names)
        lesson.show(*tables, about=_("Each word's numbers, and how alike they are"), height=260)
        lesson.teach(
            _("Words that are used alike have learned alike numbers. Now switch to one-hot codes.")
            if kind == "learned"
            else _("Each word has a 1 in a place of its own, so no two words are alike at all.")
        )
        describe(text, generated)
    elif lesson.tab == "understand":
        lesson.understand(
            words=len(text.words),
            dimensions=learned.shape[1],
            first=as_text(names[0]),
            second=as_text(names[1]),
            cosine=f"{geometry.likeness(learned).cosines[0, 1]:.2f}",
        )


def train(lesson: frame.Lesson) -> None:
    text, training, generated = inputs.trained(lesson, more=False)
    shown = np.arange(len(text.families))
    if generated:
        families = {"all": _("All subjects"), "0": _("People"), "1": _("Places"), "2": _("Pets")}
        family = lesson.choice("family", _("Words on the map"), families)
        shown = shown if family == "all" else shown[text.families == int(family)]

    if lesson.tab == "try":
        names = [text.words[id] for id in shown]
        charts, frames = draw.learning(training, shown, names, text.families[shown])
        about = _("Words moving on a map as their vectors are learned")
        lesson.show(*charts, about=about, frames=frames, height=290)
        figures = {_("Pairs of neighbours"): f"{training.pairs:,}"}
        if generated:
            questions, vectors = corpus.analogies(), training.vectors[-1]
            right = sum(geometry.analogy(vectors, *q[:3]).order[0] == q[3] for q in questions)
            figures[_("Analogies right after training")] = f"{right} / {len(questions)}"
        lesson.figures(figures)
        if generated and right < 0.9 * len(questions):
            lesson.teach(
                _(
                    "Many analogies fail. A narrow window cannot reach the words that tell "
                    "subjects apart, and too few numbers have no room for every difference."
                )
            )
        describe(text, generated)
    elif lesson.tab == "understand":
        lesson.understand(
            example=as_text(text.line(text.sentence[0])),
            pairs=f"{training.pairs:,}",
            words=len(text.words),
            first=f"{training.losses[0]:.2f}",
            last=f"{training.losses[-1]:.2f}",
        )


def explore(lesson: frame.Lesson) -> None:
    questions = {"analogy": _("An analogy"), "neighbours": _("Closest words")}
    question = switch(lesson, "ask", _("Look for"), questions)
    text, training, generated = inputs.trained(lesson, more=True)
    words, vectors, titles = text.words, training.vectors[-1], word_titles(text)
    if question == "analogy":
        row = st.container(horizontal=True, gap="xsmall") if lesson.tab == "try" else None
        terms = [
            ("start", _("First word"), "0"),
            ("minus", _("− take away"), "2"),
            ("plus", _("+ add"), "3"),
        ]
        given = [
            int(lesson.choice(*term[:2], titles, term[2], place=row, width=100)) for term in terms
        ]
        start, minus, plus = given
        ranking = lesson.run(geometry.analogy, vectors=vectors, start=start, minus=minus, plus=plus)
        asked = f"{words[start]} − {words[minus]} + {words[plus]}"
        title = f"{asked} ≈ {words[ranking.order[0]]}"
        picture = draw.parallelogram(vectors, words, given, ranking, title)
    else:
        word = int(lesson.choice("word", _("Word to start from"), titles))
        ranking = lesson.run(geometry.nearest, vectors=vectors, target=vectors[word], skip=[word])
        asked, shown = words[word], [word, *ranking.order[:11]]
        picture = draw.neighbourhood(
            geometry.unit(vectors), words, shown, lambda id: lesson.set("word", id)
        )
    best = words[ranking.order[0]]

    if lesson.tab == "try":
        about = _("Closest to {words}", words=asked)
        lesson.show(picture, draw.ranking_bars(ranking, words, about), about=about, height=270)
        describe(text, generated)
    elif lesson.tab == "understand":
        cosine = f"{ranking.cosines[0]:.2f}"
        lesson.understand(asked=as_text(asked), best=as_text(best), cosine=cosine)


def by_meaning(lesson: frame.Lesson) -> bool:
    ways = {"meaning": _("By meaning"), "words": _("By shared words")}
    return switch(lesson, "by", _("Judge a sentence by"), ways) == "meaning"


def note_call(lesson: frame.Lesson, queries: Reading, known: Reading) -> None:
    model = {"model": SENTENCES.repository, "revision": SENTENCES.revision}
    lesson.calls.append(
        Call(
            "models.pretrained.embeddings.standalone:compare",
            model | {"queries": queries.texts, "sentences": known.texts},
            {"cosines": queries.vectors @ known.vectors.T},
            tolerance=0.02,
        )
    )


def credit() -> None:
    st.caption(
        _(
            "Meanings are computed live by {name}, which reads Chinese and English. The built-in "
            "sentences were written by a language model.",
            name=SENTENCES.repository.partition("/")[2],
        )
    )


def similarity(lesson: frame.Lesson) -> None:
    meaning = by_meaning(lesson)
    sets = {
        "pairs": (_("Chinese and English pairs"), examples.TRANSLATIONS),
        "traps": (_("Word order and “not”"), examples.TRAPS),
    }
    lines = lines_of(inputs.editable(lesson, "sentences", _("Sentences to compare"), sets))
    if len(lines) < 2:
        raise Problem("Give at least two sentences, one on each line.")
    reading = inputs.read(lesson, lines, MAX_COMPARED)
    note_call(lesson, reading, reading)
    vectors = reading.vectors if meaning else geometry.unit(bag_of_words(reading.texts))
    cosines = geometry.likeness(vectors).cosines

    if lesson.tab == "try":
        numbers = [str(number + 1) for number in range(len(cosines))]
        names = [draw.short(f"{n} {text}") for n, text in zip(numbers, reading.texts, strict=True)]
        charts = draw.cosine_table(cosines, names, numbers), draw.flat_map(vectors, names, 0)
        lesson.show(*charts, about=_("How alike each pair of sentences is"), height=290)
        if not meaning:
            lesson.teach(
                _(
                    "Counting words cannot see that a translation means the same, "
                    "or that the same words in another order do not."
                )
            )
        credit()
    elif lesson.tab == "understand":
        first, second = reading.vectors[:2]
        lesson.understand(
            dimensions=len(first),
            first=as_text(reading.texts[0]),
            second=as_text(reading.texts[1]),
            cosine=f"{first @ second:.2f}",
            counted=f"{geometry.likeness(bag_of_words(reading.texts[:2])).cosines[0, 1]:.2f}",
        )


def search(lesson: frame.Lesson) -> None:
    meaning = by_meaning(lesson)
    questions = {id: (text, text) for id, (text, _answer) in examples.QUESTIONS.items()}
    question = inputs.editable(
        lesson, "query", _("Question to search with"), questions, single=True
    )
    own_question, lesson.private = lesson.private, False  # the built-in notices are read only once
    notices = {"school": (_("School notices"), examples.NOTICES)}
    lines = lines_of(inputs.editable(lesson, "notices", _("Sentences to search"), notices))
    known = inputs.read(lesson, lines, MAX_SEARCHED)
    lesson.private |= own_question
    query = inputs.read(lesson, [checked(question)], 1)
    note_call(lesson, query, known)
    vectors = np.vstack([query.vectors, known.vectors])
    vectors = vectors if meaning else bag_of_words(query.texts + known.texts)
    ranking = geometry.nearest(vectors[1:], vectors[0], [])

    if lesson.tab == "try":
        if found := draw.matches(ranking, known.texts):
            st.html(found)
        if not meaning and ranking.cosines[0] == 0:
            lesson.teach(
                _("No sentence shares a word with the question. Search by meaning instead.")
            )
        elif ranking.cosines[0] < WEAK_MATCH:
            lesson.teach(
                _("Even the best match is weak. Something always comes first, answer or not.")
            )
        credit()
    elif lesson.tab == "understand":
        cosines = known.vectors @ query.vectors[0]
        best = as_text(known.texts[cosines.argmax()])
        lesson.understand(count=len(cosines), best=best, cosine=f"{cosines.max():.2f}")


frame.show(
    "embeddings",
    _("How can a list of numbers hold the meaning of a word, or of a sentence?"),
    {
        "one-hot": (_("One-hot or learned"), one_hot),
        "train": (_("Train a skip-gram"), train),
        "explore": (_("Analogies and neighbours"), explore),
        "similarity": (_("Similar sentences"), similarity),
        "search": (_("Search by meaning"), search),
    },
)
