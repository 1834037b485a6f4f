"""The attention lesson's two topics in which a model writes."""

from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from classroom import pretrained
from classroom.drawings import attention as drawings
from classroom.drawings.attention_inputs import MAX_CHARACTERS, sentence
from classroom.export import Call
from classroom.frame import Lesson
from classroom.language import _
from classroom.shell import as_text
from models.data.text import language_of
from models.pretrained import hub, tasks
from models.pretrained.attention import chat, stepping, tokens
from models.pretrained.attention.sampling import reshape_odds
from models.pretrained.writing import GPT

GPT_ENTRY = tasks.ROUTES["text-generation"]["en"].entry
OPENINGS = {
    "school": "After school, I like to play",
    "france": "The capital of France is",
    "counting": "One, two, three, four,",
    "chinese": "我喜歡貓",
}
QUESTIONS = {
    "france": "What is the capital of France?",
    "times": "What is 17 times 23?",
    "chinese": "台灣最高的山是哪一座？",
}
WRITTEN, HISTORY = "attention/written", "attention/history"


def standalone(function: str, model: hub.HubModel, found: dict, **arguments: object) -> Call:
    """For the Code tab: the same question through Transformers, and what the page `found`."""
    arguments = {"name": model.repository, "revision": model.revision, **arguments}
    tolerance = 1e-3 if model.kind != "masked" else 0.08  # BERT may run in bf16
    return Call(f"models.pretrained.attention.standalone:{function}", arguments, found, tolerance)


def warn_if_not_english(lesson: Lesson, text: str) -> None:
    if language_of(text) == "zh":
        lesson.teach(
            _(
                "This GPT learnt from English, so its Chinese is nonsense. It reads most Chinese "
                "characters in pieces: “貓 1/3” is the first of three tokens that make 貓."
            )
        )


def writing(lesson: Lesson) -> None:
    _id, text = sentence(lesson, "opening", _("Type an opening"), OPENINGS)
    settings = {
        "temperature": lesson.slider("temperature", _("Temperature"), 0.0, 2.0, 0.8, step=0.1),
        "top_k": lesson.steps(
            "top-k",
            _("Top-k: keep this many"),
            [1, 2, 3, 5, 8, 20, 40, 100, 0],
            40,
            format_func=lambda k: str(k) if k else "∞",
        ),
        "top_p": lesson.slider("top-p", _("Top-p: keep this share"), 0.05, 1.0, 1.0, step=0.05),
    }
    model = pretrained.model(GPT_ENTRY)
    if st.session_state.get(WRITTEN, ("", []))[0] != text:
        st.session_state[WRITTEN] = (text, [])
    written: list[int] = st.session_state[WRITTEN][1]
    lesson.private |= bool(written)
    ids = stepping.opening(model, text) + written
    coming = pretrained.ask(lesson, GPT_ENTRY, stepping.next_token, ids=ids)
    odds = lesson.run(reshape_odds, logits=coming.logits, **settings)
    found = {"chances": odds.final[: stepping.CANDIDATES]}
    lesson.calls.append(
        standalone("next_token_odds", hub.GPT, found, ids=ids, banned=model.banned, **settings)
    )
    kept = np.count_nonzero(odds.final)
    if lesson.tab == "understand":
        lesson.understand(
            vocabulary=f"{len(odds.ids):,}",
            token=as_text(coming.names[0]),
            plain=drawings.percent(odds.plain[0]),
            final=drawings.percent(odds.final[0]),
            kept=f"{kept:,}",
            **settings,
        )
    if lesson.tab != "try":
        return

    room = stepping.MAX_NEW_TOKENS - len(written)
    ended = model.config["eos_token_id"] in written
    done = ended or not room

    def pick(rank: str | None) -> None:
        if rank and not done:
            written.append(coming.ids[int(rank)])

    def roll(count: int) -> None:
        rng = np.random.default_rng()
        written.extend(stepping.draw(model, ids, min(count, room), rng, **settings))

    def undo() -> None:
        del written[-1:]

    if written:
        added = tokens.text_of(tokens.spell(model.tokenizer, written)).replace("\n", "↵")
        lesson.figures({text: added})
    with st.container(horizontal=True, gap="xsmall"):
        st.button(_("Draw 1"), type="primary", on_click=partial(roll, 1), disabled=done)
        st.button(_("Draw 10"), on_click=partial(roll, 10), disabled=done)
        st.button(_("Undo"), on_click=undo, disabled=not written)
        st.button(_("Clear"), on_click=written.clear, disabled=not written)
    if ended:
        lesson.teach(_("■ is the token that ends a text. Undo it, or clear and start again."))
    elif done:
        lesson.teach(_("The limit here is {count} new tokens.", count=stepping.MAX_NEW_TOKENS))
    else:
        chart = drawings.candidates(coming.names, odds.plain, odds.final, pick)
        lesson.show(chart, about=_("The likeliest next tokens"), height=270)
        key = f"attention/pick/{len(written)}"
        st.pills(
            _("Or choose the next token yourself, here or in the chart"),
            [str(rank) for rank in range(len(coming.ids))],
            format_func=lambda rank: as_text(coming.names[int(rank)]),
            key=key,
            on_change=lambda: pick(st.session_state[key]),
        )
        lesson.figures({_("Tokens still in the draw"): f"{kept:,} / {len(odds.ids):,}"})
    warn_if_not_english(lesson, text)
    st.caption(
        _(
            "Live from distilgpt2, which writes likely English, not facts. ␣ is a space, ◌ is an "
            "unfinished character, and ? marks the likeliest way to finish one."
        )
    )


def chatting(lesson: Lesson) -> None:
    # Each is a question and its reply, which is None until it has been written.
    history: list[tuple[str, chat.Reply | None]] = st.session_state.setdefault(HISTORY, [])
    with lesson.hidden(bool(history)):
        example = QUESTIONS[lesson.choice("question", _("Example question"), QUESTIONS)]
    lesson.private, trying = bool(history), lesson.tab == "try"
    *earlier, (question, answer) = history or [(example, None)]
    if trying:
        st.info(
            _(
                "This model is tiny, often wrong and weak in Chinese. It is no source of advice: "
                "for anything that matters, ask a teacher or another adult you trust."
            )
        )
        for asked, replied in earlier:
            _bubble(asked).text(replied.text if replied else "")
    place = _bubble(question) if trying else None
    model = pretrained.model(chat.ENTRY)
    exchanges = [(asked, replied.text) for asked, replied in earlier if replied]
    messages = chat.conversation(model, exchanges, question)

    def stream(model: GPT, messages: list[chat.Message]) -> chat.Reply:
        for reply in chat.reply(model, messages):
            if place:
                place.text(reply.text + " ▌")
        return reply

    answer = answer or pretrained.ask(lesson, chat.ENTRY, stream, messages=messages)
    if history:
        history[-1] = (question, answer)
    script = chat.script(messages)
    options = {"limit": chat.MAX_REPLY_TOKENS, "penalty": chat.REPETITION_PENALTY}
    found = {"script": script, "text": answer.text}
    lesson.calls.append(
        standalone("chat_reply", hub.CHAT, found, messages=messages, banned=model.banned, **options)
    )
    if lesson.tab == "understand":
        lesson.understand(tokens=len(model.tokenizer.encode(script)))
        st.code(script, language=None, wrap_lines=True)
    if place:
        place.text(answer.text + ("" if answer.ending == "finished" else "…"))
        _chat_box(lesson, history)
        _chat_remarks(lesson, question, answer, forgot=len(messages) < 2 * len(exchanges) + 2)


def _bubble(question: str) -> DeltaGenerator:
    """Shows a question, and gives the place for its reply."""
    st.chat_message("user").text(question)
    return st.chat_message("assistant").empty()


def _chat_box(lesson: Lesson, history: list[tuple[str, chat.Reply | None]]) -> None:
    def send() -> None:
        question = (st.session_state["attention/message"] or "").strip()
        if chat.DISTRESS.search(question):
            st.session_state["attention/distress"] = True
        elif question and len(history) < chat.MAX_TURNS:
            history.append((question[:MAX_CHARACTERS], None))

    if st.session_state.pop("attention/distress", False):
        st.warning(
            _(
                "This small model cannot help with that, so it was not asked. If you or someone "
                "else is hurting or unsafe, please tell an adult you trust today. In Taiwan, call "
                "1925 to talk to someone, 113 about violence or abuse, or 110 in an emergency."
            )
        )
    full = len(history) >= chat.MAX_TURNS
    st.chat_input(
        _("This chat is full") if full else _("Ask it something"),
        key="attention/message",
        max_chars=MAX_CHARACTERS,
        disabled=full,
        on_submit=send,
    )
    if history:
        st.button(_("New chat"), icon=":material/delete:", on_click=history.clear)


def _chat_remarks(lesson: Lesson, question: str, answer: chat.Reply, *, forgot: bool) -> None:
    if answer.ending == "blocked":
        lesson.teach(_("The reply was stopped before a word that is unfit for class."))
    if language_of(question) == "zh":
        lesson.teach(_("It learnt almost only from English, so its Chinese is mostly nonsense."))
    if forgot:
        lesson.teach(
            _(
                "The chat passed {count} tokens, so the model no longer sees its oldest messages.",
                count=chat.MAX_CONTEXT_TOKENS,
            )
        )
    st.caption(
        _(
            "Live from SmolLM2-135M-Instruct. A chat has at most {turns} questions, and a reply "
            "is cut after {tokens} tokens. It is not saved: reloading the page clears it.",
            turns=chat.MAX_TURNS,
            tokens=chat.MAX_REPLY_TOKENS,
        )
    )
