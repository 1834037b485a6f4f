"""EX_11_3: an encoder reads English, and a decoder writes Chinese a character at a time."""

import numpy as np
import streamlit as st

from classroom import frame
from classroom.drawings import seq2seq as drawings
from classroom.language import _
from classroom.shell import as_text
from models import store
from models.neural.seq2seq.chrf import overlap
from models.neural.seq2seq.decoding import MAX_STEPS, Translation, translate
from models.neural.seq2seq.examples import EXAMPLES
from models.neural.seq2seq.text import END, SPECIAL, words_in
from models.neural.seq2seq.translator import BANDS, NETWORKS, TRANSLATOR, Sample
from models.neural.seq2seq.typed import checked_chinese, checked_english

TYPED = "seq2seq/typed"  # the student's sentence and its translation stay in their session
SAMPLES_SHOWN = 5
TITLES = {
    "attention": _("With attention"),
    "plain": _("Without attention"),
    "nearest": _("Nearest sentence"),
}


def sentence(lesson: frame.Lesson, *, with_answer: bool = False) -> tuple[list[str], str]:
    """The English tokens and their translation. Editing an example makes it the student's own."""
    pairs, titles = dict(EXAMPLES), {id: english for id, (english, _chinese) in EXAMPLES.items()}
    if TYPED in st.session_state:
        pairs["own"], titles["own"] = st.session_state[TYPED], _("Your own sentence")
    chosen = lesson.choice("example", _("Example sentence"), titles, resets=["slip"])
    english, chinese = pairs[chosen]
    lesson.private = chosen == "own"

    def keep() -> None:
        new = st.session_state["seq2seq/english"]
        # A translation of the sentence before is no use for a new one.
        answer = st.session_state.get("seq2seq/chinese", "")
        st.session_state[TYPED] = (new, answer if new == english or answer != chinese else "")
        lesson.set("example", "own")
        lesson.set("slip", None)

    if lesson.tab == "try":
        boxes = {"english": (_("Type a short English sentence"), english)}
        if with_answer:
            boxes["chinese"] = (_("Its right translation"), chinese)
        for place, (name, (label, text)) in zip(
            st.columns(len(boxes), gap="xsmall"), boxes.items(), strict=True
        ):
            st.session_state[f"seq2seq/{name}"] = text
            place.text_input(label, key=f"seq2seq/{name}", max_chars=200, on_change=keep)
    return checked_english(english), chinese


def run(lesson: frame.Lesson, tokens: list[str], network: str, given: str = "") -> Translation:
    return lesson.run(
        translate, tokens=tokens, given=given, **store.get(TRANSLATOR).arguments(network)
    )


def remarks(lesson: frame.Lesson, tokens: list[str], *results: Translation) -> None:
    """Why a translation may have gone wrong, and where the translator comes from."""
    translator = store.get(TRANSLATOR)
    longest = translator.card.recipe["longest"]
    if results[0].unknown:
        lesson.teach(
            _(
                "Not among the {count:,} words that it knows: {words}. It reads every unknown "
                "word as the same blank, so it can only guess.",
                count=len(translator.english) - len(SPECIAL),
                words=", ".join(dict.fromkeys(results[0].unknown)),
            )
        )
    if words_in(tokens) > longest:
        lesson.teach(_("It never trained on a sentence of over {count} words.", count=longest))
    if not all(result.finished for result in results):
        lesson.teach(
            _(
                "The decoder never wrote ■, so it was stopped after {count} steps. Reading its "
                "own output can trap it in a loop.",
                count=MAX_STEPS,
            )
        )
    if any("□" in result.text for result in results):
        lesson.teach(_("□ stands for any character too rare to be in its Chinese vocabulary."))
    st.caption(
        _(
            "Translated live by small stored networks, which often make mistakes. They learnt "
            "from {count:,} sentence pairs by [Tatoeba](https://tatoeba.org)'s contributors "
            "(CC BY 2.0 FR), and never saw the examples here.",
            count=translator.card.scores["training"]["pairs"],
        )
    )


def steps(lesson: frame.Lesson) -> None:
    tokens, _answer = sentence(lesson)
    results = {name: run(lesson, tokens, name) for name in NETWORKS}
    ours, theirs = results.values()
    if lesson.tab == "try":
        lesson.figures({TITLES[name]: result.text for name, result in results.items()})
        chart, frames = drawings.race(tokens, results, TITLES)
        parted = [a != b for a, b in zip(ours.written, theirs.written, strict=False)]
        about = _("Each network's likeliest next characters")
        lesson.show(chart, about=about, frames=frames, start=int(np.argmax(parted)), height=270)
        remarks(lesson, tokens, ours, theirs)
    elif lesson.tab == "understand":
        translator = store.get(TRANSLATOR)
        lesson.understand(
            tokens=as_text(" | ".join(tokens)),
            text=as_text(ours.text),
            state=2 * translator.card.recipe["width"],
            characters=f"{len(translator.chinese):,}",
            product=r" \times ".join(f"{chance:.2f}" for chance in ours.written_chances),
            chance=f"{ours.written_chances.prod():.2g}",
            parameters=f"{translator.card.parameters['attention']:,}",
            pairs=f"{translator.card.scores['training']['pairs']:,}",
            longest=translator.card.recipe["longest"],
        )


def attention(lesson: frame.Lesson) -> None:
    tokens, _answer = sentence(lesson)
    result = run(lesson, tokens, "attention")
    if lesson.tab == "try":
        lesson.figures({TITLES["attention"]: result.text})
        chart, frames = drawings.attention_map(tokens, result)
        about = _("How much attention each English word gets for each Chinese character")
        lesson.show(chart, about=about, frames=frames, height=290)
        remarks(lesson, tokens, result)
    elif lesson.tab == "understand":
        step = int(result.attention[: max(1, len(result.text) - 1)].max(axis=1).argmax())
        shares = result.attention[step]
        scores = np.log(shares / shares.max())  # softmax sees only the gaps between scores
        rows = (
            f"| {as_text(token)} | {score:.2f} | {np.exp(score):.3f} | {share:.1%} |"
            for token, score, share in zip(tokens, scores, shares, strict=True)
        )
        lesson.understand(
            character=as_text(result.written[step]),
            rows="\n".join(rows),
            total=f"{np.exp(scores).sum():.3f}",
        )


def teacher_forcing(lesson: frame.Lesson) -> None:
    tokens, answer = sentence(lesson, with_answer=True)
    answer = checked_chinese(answer)
    titles = {name: TITLES[name] for name in NETWORKS}
    network = lesson.choice("network", _("Translator"), titles, resets=["slip"])
    forced = run(lesson, tokens, network, answer + SPECIAL[END])
    free = unspoilt = run(lesson, tokens, network)
    slip = lesson.slider("slip", _("Plant a mistake at step (0: none)"), 0, len(free.text), 0)
    if slip:
        free = run(lesson, tokens, network, unspoilt.with_slip(slip))
    right, count = sum(forced.guessed), len(forced.written)
    if lesson.tab == "try":
        lesson.figures(
            {_("Right guesses in training"): f"{right} / {count}", _("Its prediction"): free.text}
        )
        chart, frames = drawings.two_ways(forced, free, slip)
        about = _("The decoder's inputs and guesses, in training and in prediction")
        lesson.show(chart, about=about, frames=frames, height=290)
        if slip:
            lesson.teach(
                _(
                    "Left alone it writes {text} It cannot take a character back, so it has to "
                    "carry on from the planted one.",
                    text=unspoilt.text,
                )
            )
        if rare := [a for a, b in zip(answer, forced.written, strict=False) if a != b]:
            lesson.teach(
                _(
                    "Shown as □, because it knows only common Traditional characters: {text}",
                    text=" ".join(dict.fromkeys(rare)),
                )
            )
        remarks(lesson, tokens, free)
    elif lesson.tab == "understand":
        scores = store.get(TRANSLATOR).card.scores["validation"]
        lesson.understand(
            fed=as_text("".join(forced.fed)),
            answer=as_text("".join(forced.written)),
            steps=count,
            loss=f"{forced.loss:.3f}",
            next=f"{scores[f'{network} next character']:.0%}",
            exact=f"{scores[f'{network} exact']:.0%}",
        )


def held_out(lesson: frame.Lesson) -> None:
    translator = store.get(TRANSLATOR)
    scores = translator.card.scores
    # Above the sentences, since a phone would put the side column after them all.
    top, row = (
        (st.container(), st.container(horizontal=True)) if lesson.tab == "try" else (None, None)
    )
    measures = {"chrf": _("chrF, out of 100"), "exact": _("Exact matches, %")}
    measure = lesson.choice("measure", _("Measure of quality"), measures, place=row)
    orders = {"random": _("At random"), "worst": _("Its worst"), "best": _("Its best")}
    order = lesson.choice("order", _("Sentences to read"), orders, place=row)
    bands = {str(most): band for band, most in BANDS.items()}
    band = bands[lesson.choice("length", _("Words in the English sentence"), bands, "6", place=row)]
    samples = [sample for sample in translator.samples if sample.band == band]
    if order != "random":
        samples.sort(key=lambda sample: sample.chrf["attention"], reverse=order == "best")

    output = samples[0].outputs["attention"]
    reference = max(samples[0].translations, key=lambda text: overlap(output, text).chrf)
    worked = lesson.run(overlap, output=output, reference=reference)
    if top:
        overall = {title: scores["test"][f"{name} {measure}"] for name, title in TITLES.items()}
        heights = {
            title: [scores[f"test {each}"][f"{name} {measure}"] for each in BANDS]
            for name, title in TITLES.items()
        }
        with top:
            lesson.figures({title: f"{100 * share:.1f}" for title, share in overall.items()})
            chart = drawings.by_length(heights, list(BANDS), measures[measure])
            lesson.show(chart, about=_("Test scores by sentence length"), height=230)
        st.caption(
            _(
                "Stored scores on {count:,} test sentences, never used for training or for "
                "choosing settings. “Nearest sentence” only copies the translation of the most "
                "similar training sentence. Below are {shown} of {kept} kept at random for this "
                "length, with their chrF; best and worst refer to the network with attention.",
                count=scores["test"]["examples"],
                shown=SAMPLES_SHOWN,
                kept=len(samples),
            )
        )
        read_samples(samples[:SAMPLES_SHOWN])
    elif lesson.tab == "understand":
        counts = zip(worked.shared, worked.in_output, worked.in_reference, strict=True)
        lesson.understand(
            output=as_text(output),
            reference=as_text(reference),
            rows="\n".join(f"| {n} | {a} | {b} | {c} |" for n, (a, b, c) in enumerate(counts, 1)),
            precision=f"{worked.precision:.3f}",
            recall=f"{worked.recall:.3f}",
            chrf=f"{100 * worked.chrf:.1f}",
            error=f"{200 * scores['test']['attention chrf error']:.1f}",
            **{
                part: f"{scores[part]['examples']:,}" for part in ("training", "validation", "test")
            },
        )


def read_samples(samples: list[Sample]) -> None:
    for sample in samples:
        rows = [
            f"| {as_text(sample.english)} | {as_text(' / '.join(sample.translations))} | chrF |",
            "|---|---|--:|",
            *(
                f"| {title} | {as_text(sample.outputs[name])} | {100 * sample.chrf[name]:.0f} |"
                for name, title in TITLES.items()
            ),
        ]
        st.markdown("\n".join(rows))
    credits = "; ".join(credit for sample in samples for credit in sample.credits)
    st.caption(
        _(
            "Sentences by [Tatoeba](https://tatoeba.org)'s contributors (CC BY 2.0 FR), converted "
            "to Traditional Chinese: {credits}",
            credits=as_text(credits.replace("tatoeba.org ", "")),
        )
    )


frame.show(
    "seq2seq",
    _("How does a network turn an English sentence into a Chinese one?"),
    {
        "steps": (_("A character at a time"), steps),
        "attention": (_("Attention map"), attention),
        "teacher-forcing": (_("Training and predicting"), teacher_forcing),
        "scores": (_("How good is it?"), held_out),
    },
)
