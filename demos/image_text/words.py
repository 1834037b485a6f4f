"""Each task's examples, and what a student typed on its way to the model."""

import re
from dataclasses import dataclass
from functools import cache

from markupsafe import Markup

from classroom import language
from classroom.language import _
from demos import views
from models.data.text import checked
from models.pretrained import hub
from models.pretrained.image_text import game
from models.pretrained.image_text.encoders import Matcher
from models.pretrained.image_text.english import to_english
from models.pretrained.understanding import split_labels
from models.problem import N_, Problem

MAX_CAPTIONS = 6

LABELS = [N_("cat"), N_("coffee"), N_("rocket"), N_("astronaut"), N_("flower"), N_("tower")]
WRONG_LABELS = [N_("dog"), N_("pizza"), N_("bicycle")]
CAPTIONS = [
    N_("a pet with green eyes"),
    N_("a hot drink on a wooden table"),
    N_("ready for lift-off at dusk"),
    N_("a woman in an orange suit"),
]
COUNTS = [N_("one cat"), N_("two cats"), N_("a photo with no cat in it")]
QUERIES = [N_("space travel"), N_("something to drink"), N_("a place for a holiday")]
NOTES = [N_("pizza"), N_("dog"), N_("phone")]


@dataclass(frozen=True)
class Texts:
    typed: list[str]
    read: list[str]  # what the model is given

    @property
    def shown(self) -> list[str]:
        """A word that was looked up always appears beside its English."""
        pairs = zip(self.typed, self.read, strict=True)
        return [typed if typed == read else f"{typed} → {read}" for typed, read in pairs]

    def remarks(self, matcher: Matcher) -> Markup:
        remarks = []
        if self.typed != self.read:
            remarks.append(
                _("The model was given the English after each →, from a small dictionary.")
            )
        if any(map(matcher.captions.cuts, self.read)):
            limit = matcher.captions.max_tokens
            remarks.append(
                _("The model reads {limit} tokens of a caption. The rest was cut.", limit=limit)
            )
        return views.join(map(views.caption, remarks))


def listed(words: list[str]) -> str:
    return _(", ").join(map(_, words))


def examples() -> dict[str, list[str]]:
    """For each text box, in the current language."""
    return {
        "labels": [listed(LABELS), listed(WRONG_LABELS)],
        "captions": ["\n".join(map(_, lines)) for lines in (CAPTIONS, COUNTS)],
        "query": list(map(_, QUERIES)),
        "note": list(map(_, NOTES)),
    }


@cache
def phrases() -> dict[str, str]:
    """Every example has both languages already."""
    english = [*LABELS, *WRONG_LABELS, *CAPTIONS, *COUNTS, *QUERIES, *NOTES, *game.WORDS]
    return {language.translations("zh-TW").gettext(text): text for text in english}


def for_model(typed: list[str]) -> Texts:
    if not all(re.search(r"[^\W_]", text) for text in typed):
        raise Problem("Use words. The model makes little of emoji or punctuation alone.")
    if "zh" in hub.CAPTIONS.languages:
        return Texts(typed, typed)
    return Texts(typed, [to_english(text, phrases()) for text in typed])


def labels(text: str) -> Texts:
    return for_model(split_labels(checked(text)))


def captions(text: str) -> Texts:
    lines = list(dict.fromkeys(filter(None, map(str.strip, checked(text).splitlines()))))
    if not 2 <= len(lines) <= MAX_CAPTIONS:
        raise Problem("Write 2 to {limit} captions, one on each line.", limit=MAX_CAPTIONS)
    return for_model(lines)
