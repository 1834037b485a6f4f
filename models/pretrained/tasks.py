"""The nine pipeline tasks, and which model and method takes each language."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from models.data.text import language_of
from models.neural.sentiment.reader import REVIEWS, ReviewReader
from models.pretrained import hub, meaning, understanding, writing
from models.pretrained.text_model import Encoder, MaskedEncoder
from models.problem import Problem
from models.store import Entry


@dataclass(frozen=True)
class Route:
    model: hub.HubModel | None  # None is the project's own review network
    entry: Entry[Any]
    run: Callable[..., Any]  # takes the loaded model, then the task's inputs


def _hub(model: hub.HubModel, run: Callable[..., Any]) -> Route:
    special = {"gpt": writing.GPT, "t5": writing.T5, "masked": MaskedEncoder}
    load: Any = special.get(model.kind, Encoder)
    return Route(model, model.entry(load), run)


ROUTES: dict[str, dict[str, Route]] = {
    "sentiment-analysis": {
        "en": _hub(hub.SENTIMENT, understanding.classify),
        "zh": Route(None, REVIEWS, ReviewReader.scores),
    },
    "fill-mask": {
        "en": _hub(hub.MASKED_ENGLISH, understanding.fill_blanks),
        "zh": _hub(hub.MASKED_CHINESE, understanding.fill_blanks),
    },
    "ner": {"en": _hub(hub.ENTITIES, understanding.find_entities)},
    "question-answering": {
        "en": _hub(hub.ANSWERS, understanding.find_answer),
        "zh": _hub(hub.SENTENCES, meaning.closest_sentence),
    },
    "zero-shot-classification": {
        "en": _hub(hub.ENTAILMENT, understanding.choose_label),
        "zh": _hub(hub.SENTENCES, meaning.closest_label),
    },
    "feature-extraction": dict.fromkeys(
        ("en", "zh", "other"), _hub(hub.SENTENCES, meaning.compare)
    ),
    "summarization": {
        "en": _hub(hub.T5, writing.summarise),
        "zh": _hub(hub.SENTENCES, meaning.key_sentences),
    },
    "translation": {"en": _hub(hub.T5, writing.translate)},
    "text-generation": {"en": _hub(hub.GPT, writing.continue_text)},
}


def route(task: str, *texts: str) -> Route:
    """If any of the texts is Chinese, the model must read Chinese."""
    languages = [language_of(understanding.BLANK.sub(" ", text)) for text in texts]
    language = "zh" if "zh" in languages else languages[0]
    if language in ROUTES[task]:
        return ROUTES[task][language]
    if language == "zh":
        raise Problem(
            "The model for this task reads only English, and would give nonsense for Chinese. "
            "Try English here, or Chinese in fill-mask, question answering or zero-shot."
        )
    raise Problem("No English or Chinese words were found in this text.")
