"""A fitting display for each kind of pipeline result."""

from typing import Any

import numpy as np
from markupsafe import Markup
from PIL import Image, ImageOps

from classroom.language import _
from demos import views
from models.pretrained import meaning, understanding, writing
from models.pretrained.tasks import Route
from models.pretrained.understanding import Mark, Scores
from models.problem import N_

KINDS = {
    "PER": N_("person"),
    "ORG": N_("organisation"),
    "LOC": N_("place"),
    "MISC": N_("other name"),
}
MOODS = {"positive": N_("Positive"), "negative": N_("Negative")}
NOTES: dict[Any, str] = {
    understanding.find_answer: N_("It always points at something, even when the answer is absent."),
    meaning.closest_sentence: N_("In Chinese it finds the sentence closest to the question."),
    meaning.closest_label: N_(
        "In Chinese it picks the label closest in meaning. Scores are relative."
    ),
    meaning.key_sentences: N_("In Chinese it picks key sentences and writes no new ones."),
    writing.continue_text: N_("It writes what sounds likely. That can be false, biased or rude."),
    writing.translate: N_("This model translates English into German, French and Romanian only."),
}


def show(task: str, text: str, result: Any) -> Markup:
    if isinstance(result, str):
        opening = text if task == "text-generation" else ""
        return Markup('<p class="passage"><span class="given">{}</span>{}</p>').format(
            opening, result
        )
    if isinstance(result, meaning.Comparison):
        return comparison(result)
    if isinstance(result, Mark):
        score = _("score {score:.2f}", score=result.score)
        return views.verdict(text[slice(*result.span)], score) + highlighted(text, [result])
    if task == "fill-mask":
        return blanks(text, result)
    if isinstance(result, list):
        return highlighted(text, result) + ("" if result else views.notice(_("No names found.")))
    if task == "sentiment-analysis":
        result = {_(MOODS[mood]): score for mood, score in result.items()}
    return views.verdict(next(iter(result))) + views.bars(result.items())


def about(route: Route) -> Markup:
    if route.model is None:
        return views.caption(
            _("Model: this app's own BiLSTM · under 1 MB · MIT · reads Chinese food reviews only")
        )
    return views.caption(_(NOTES.get(route.run, ""))) + views.model_facts(route.model)


def highlighted(text: str, marks: list[Mark]) -> Markup:
    pieces, position = [], 0
    for mark in marks:
        start, stop = mark.span
        tag = Markup("<small>{}</small>").format(_(KINDS[mark.kind])) if mark.kind else ""
        marked = Markup('<mark class="{}">{}{}</mark>').format(mark.kind, text[start:stop], tag)
        pieces += [text[position:start], marked]
        position = stop
    return Markup('<p class="passage">{}</p>').format(views.join([*pieces, text[position:]]))


def blanks(text: str, guesses: list[Scores]) -> Markup:
    filled, *rest = understanding.BLANK.split(text)
    marks = []
    for scores, following in zip(guesses, rest, strict=True):
        word = next(iter(scores))
        marks.append(Mark((len(filled), len(filled) + len(word)), scores[word]))
        filled += word + following
    return highlighted(filled, marks) + views.join(views.bars(scores.items()) for scores in guesses)


def comparison(result: meaning.Comparison) -> Markup:
    strips = []
    for vector in result.vectors:
        levels = Image.fromarray(np.clip(128 + 1000 * vector[None], 0, 255).astype(np.uint8))
        strip = ImageOps.colorize(levels, black="#0072b2", mid="white", white="#d55e00")
        numbers = ", ".join(f"{value:.3f}" for value in vector[:4])
        label = _("{count} numbers: {numbers}, …", count=len(vector), numbers=numbers)
        strips.append(views.figure(strip, label))
    meaning_of_score = _("cosine similarity: 1 is the same meaning, 0 is unrelated")
    return views.verdict(f"{result.cosine:.2f}", meaning_of_score) + views.box("strips", *strips)
