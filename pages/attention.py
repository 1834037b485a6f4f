"""Attention: by hand, inside BERT and GPT, and as a model writes and chats."""

import numpy as np
import streamlit as st

from classroom import frame, pretrained, prose
from classroom.charts import Handles
from classroom.drawings import attention as drawings
from classroom.drawings.attention_inputs import sentence
from classroom.drawings.attention_writing import chatting, standalone, warn_if_not_english, writing
from classroom.language import _
from classroom.shell import as_text
from models.pretrained import tasks
from models.pretrained.attention import maps, stepping
from models.pretrained.attention.mechanism import attend, encode_positions, softmax
from models.pretrained.attention.tokens import SPACE
from models.problem import Problem
from models.worksheets.attention import worksheet

BERT, GPT = tasks.ROUTES["fill-mask"], tasks.ROUTES["text-generation"]["en"]
NUMBERS: dict[str, list[list[float]]] = {  # a row for each of the three tokens
    "Q": [[0, 2], [1.5, 0.5], [-1, -1]],
    "K": [[1.5, -2], [-1.5, 2], [1, 2.5]],
    "V": [[-2, 2], [0, -2], [2.5, 1.5]],
}
SENTENCES = {
    "dog": "The dog barked because it was hungry.",
    "bank": "We sat on the bank of the river and fished.",
    "cat": "小貓喝了牛奶，因為牠很渴。",
}
# A layer, a head and a token that show something in BERT, and the word to hide.
STARTS = {"dog": (5, 2, 5, 1), "bank": (5, 2, 5, 4), "cat": (2, 3, 10, 2), "own": (5, 2, 1, 1)}
POSITIONS = 40


def by_hand(lesson: frame.Lesson) -> None:
    names = _("cat|drinks|milk").split("|")
    titles = dict(zip("012", names, strict=True))
    asking = int(lesson.choice("asking", _("Whose query?"), titles, "1", widget="pills"))
    causal = lesson.toggle("mask", _("Hide later tokens, as GPT does"))
    editing = lesson.choice("edit", _("Numbers to edit"), {m: m for m in NUMBERS}, widget="pills")
    labels = [f"{name} {axis}" for name in names for axis in "xy"]
    Q, K, V = (
        lesson.typed(
            matrix,
            dict(zip(labels, np.ravel(rows).tolist(), strict=True)),
            lesson.place if matrix == editing else None,
            (-drawings.REACH, drawings.REACH),
        ).reshape(3, 2)
        for matrix, rows in NUMBERS.items()
    )
    found = lesson.run(attend, Q=Q, K=K, V=V, causal=causal)
    weights, output = found.weights[asking], found.output[asking]

    def moved(xy: np.ndarray) -> None:
        queries = Q.copy()
        queries[asking] = xy[0].round(1)
        lesson.set_numbers("Q", queries.ravel().tolist())

    if lesson.tab == "try":
        about = _("A query, three keys and three values")
        lesson.show(drawings.working(names, found, asking), about=about, height=110, key="working")
        query = Handles(Q[[asking]].copy(), moved)
        lesson.show(*drawings.planes(names, query, K, V, weights), about=about, height=250)
        terms = (f"{w:.2f} × ({x:g}, {y:g})" for w, (x, y) in zip(weights, V, strict=True))
        lesson.figures({f"★ = {' + '.join(terms)} =": "({:.2f}, {:.2f})".format(*output)})
        if causal and asking == 0:
            lesson.teach(_("Behind the mask, the first token can see only itself."))
    elif lesson.tab == "understand":
        shown = {"Q": Q, "K": K, "V": V, **vars(found)}
        lesson.understand(**{name: prose.matrix(m.round(2) + 0) for name, m in shown.items()})


def read(lesson: frame.Lesson) -> tuple[tuple[int, ...], str, tasks.Route]:
    """The example's starting places, the text, and the BERT that reads its language."""
    label, resets = _("Type a sentence in English or Chinese"), ["layer", "head", "token", "hide"]
    example, text = sentence(lesson, "example", label, SENTENCES, resets)
    return STARTS[example], text, BERT[maps.language(text)]


def look(lesson: frame.Lesson, route: tasks.Route, text: str) -> maps.Map:
    assert route.model
    found = pretrained.ask(lesson, route.entry, maps.look, text=text)
    weights = {"weights": found.weights}
    lesson.calls.append(standalone("attention_weights", route.model, weights, text=found.text))
    return found


def remarks(lesson: frame.Lesson, text: str, *seen: tuple[tasks.Route, maps.Map]) -> None:
    if any(found.text != text for _route, found in seen):
        lesson.teach(_("The picture stops after {count} tokens.", count=maps.MAX_TOKENS))
    if any("[UNK]" in found.tokens for _route, found in seen):
        lesson.teach(_("[UNK] stands for anything that is not in this BERT's vocabulary."))
    if any(route is GPT for route, _found in seen):
        warn_if_not_english(lesson, text)
    names = [route.entry.name.rpartition("--")[2] for route, _found in seen]
    st.caption(_("Attention computed live by {models}.", models=", ".join(names)))


def heads(lesson: frame.Lesson) -> None:
    (layer, head, token, _word), text, bert = read(lesson)
    family = lesson.choice(
        "family",
        _("Kind of Transformer"),
        {"bert": "BERT", "gpt": "GPT"},
        widget="pills",
        resets=["token"],
    )
    route = GPT if family == "gpt" else bert
    found = look(lesson, route, text)
    layers, count = len(found.weights), len(found.tokens)
    layer = lesson.slider("layer", _("Layer"), 1, layers, layer)
    head = lesson.slider("head", _("Attention head"), 1, maps.HEADS, head)
    titles = {str(index): f"{index + 1} · {name}" for index, name in enumerate(found.tokens)}
    asking = int(lesson.choice("token", _("Whose query?"), titles, str(min(token, count - 1))))
    weights = found.weights[layer - 1, head - 1]
    most = weights[asking].argmax()

    if lesson.tab == "try":
        title = _("Each row shares out 100%")
        lesson.show(
            drawings.threads(found.tokens, weights, asking, lambda row: lesson.set("token", row)),
            drawings.grid(found.tokens, weights, asking, title, causal=route is GPT),
            about=_("One head's attention between the tokens"),
            height=300,
        )
        tour(lesson, found)
        remarks(lesson, text, (route, found))
    elif lesson.tab == "understand":
        lesson.understand(
            layers=layers,
            heads=maps.HEADS,
            maps=layers * maps.HEADS,
            layer=layer,
            head=head,
            token=as_text(found.tokens[asking]),
            most=as_text(found.tokens[most]),
            share=f"{weights[asking, most]:.0%}",
        )


def tour(lesson: frame.Lesson, found: maps.Map) -> None:
    """Buttons that go to the head with the strongest habit of each kind."""
    titles = {
        "previous": _("the token before"),
        "next": _("the token after"),
        "itself": _("the token itself"),
        "ends": _("the first or last token"),
    }

    def go(shares: np.ndarray) -> None:
        layer, head = divmod(int(shares.argmax()), maps.HEADS)
        lesson.set("layer", str(layer + 1))
        lesson.set("head", str(head + 1))

    habits = maps.habits(found.weights)
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        st.markdown(_("Find the head that looks most at"), width="content")
        for name, title in titles.items():
            st.button(title, on_click=go, args=[habits[name]], disabled=not habits[name].any())


def masks(lesson: frame.Lesson) -> None:
    (*_head, word), text, bert = read(lesson)
    whole = look(lesson, bert, text)
    spans = maps.words(whole)
    if not spans:
        raise Problem("No English or Chinese words were found in this text.")
    titles = {str(index): f"{index + 1} · {text[slice(*at)]}" for index, at in enumerate(spans)}
    start, stop = spans[
        int(lesson.choice("hide", _("Word to hide"), titles, str(min(word, len(spans) - 1))))
    ]
    forwards = look(lesson, GPT, text)
    blanked = maps.with_blank(text[:start], text[stop:])
    both_sides = pretrained.ask(lesson, bert.entry, maps.guess_hidden, text=blanked)
    model = pretrained.model(GPT.entry)
    ids = stepping.opening(model, text[:start])
    coming = pretrained.ask(lesson, GPT.entry, stepping.next_token, ids=ids)
    chances = softmax(coming.logits)[coming.ids]
    if bert.model and GPT.model:
        ours = {"chances": list(both_sides.values())}
        lesson.calls += [
            standalone("fill_blank", bert.model, ours, text=blanked, words=list(both_sides)),
            standalone(
                "next_token_odds", GPT.model, {"chances": chances}, ids=ids, banned=model.banned
            ),
        ]

    if lesson.tab == "try":
        guesses = {
            f"BERT: {blanked.replace('[MASK]', '___')} →": list(both_sides.items()),
            f"GPT: {text[:start]}___ →": list(zip(coming.names, chances, strict=True)),
        }
        for seen, best in guesses.items():
            listed = (
                f"{name.lstrip(SPACE) or name} ({drawings.percent(p)})" for name, p in best[:3]
            )
            lesson.figures({seen: " · ".join(listed)})
        charts = [
            drawings.grid(
                found.tokens,
                found.weights.mean(axis=(0, 1)),
                next((row for row, (_from, to) in enumerate(found.spans) if to > start), None),
                title,
                causal=found is forwards,
            )
            for title, found in (
                (_("BERT looks both ways"), whole),
                (_("GPT looks only back"), forwards),
            )
        ]
        about = _("Attention in the whole sentence, averaged over all heads")
        lesson.show(*charts, about=about, height=270)
        st.caption(about)
        remarks(lesson, text, (bert, whole), (GPT, forwards))
    elif lesson.tab == "understand":
        lesson.understand(
            word=as_text(text[start:stop]),
            bert=as_text(next(iter(both_sides))),
            gpt=as_text(coming.names[0]),
        )


def positions(lesson: frame.Lesson) -> None:
    position = lesson.slider("position", _("Position in the text"), 0, POSITIONS - 1, 10)
    width = lesson.steps("width", _("Numbers in each vector"), [2, 4, 8, 16, 32, 64], 32)
    base = lesson.steps("base", _("How slow the slow waves are"), [10, 100, 1000, 10000], 10000)
    added = lesson.toggle("added", _("Add positions to the words"), True)
    found = lesson.run(encode_positions, count=POSITIONS, width=width, base=base, added=added)
    gap = float(np.linalg.norm(found.outputs[0] - found.outputs[1]).round(2))

    def begun(vector: np.ndarray) -> str:
        return f"({', '.join(f'{value:.2f}' for value in vector[:4])}{', …' * (width > 4)})"

    if lesson.tab == "try":
        about = _("The position vectors, and how alike they are")
        lesson.show(*drawings.stripes(found, position), about=about, height=250)
        lesson.figures({_("Output for “dog” in “dog bites man”"): begun(found.outputs[0])})
        lesson.figures({_("Output for “dog” in “man bites dog”"): begun(found.outputs[1])})
        lesson.teach(
            _("The two differ, so the model can tell who bit whom. Now turn the positions off.")
            if added
            else _("The two are the same. Without positions, attention cannot tell who bit whom.")
        )
        st.caption(_("The three word vectors are random, and Q, K and V are those vectors."))
    elif lesson.tab == "understand":
        vector = begun(found.encoding[position])
        lesson.understand(position=position, width=width, base=base, vector=vector, gap=gap)


frame.show(
    "attention",
    _("How does a language model decide which words matter, and what to write next?"),
    {
        "by-hand": (_("Q, K and V"), by_hand),
        "heads": (_("Real attention"), heads),
        "masks": (_("BERT and GPT"), masks),
        "positions": (_("Word order"), positions),
        "writing": (_("The next token"), writing),
        "chat": (_("Chat"), chatting),
    },
    worksheet,
)
