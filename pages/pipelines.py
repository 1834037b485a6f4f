"""EX_12_1: nine tasks on pretrained Transformers."""

from classroom import demo_lesson, frame
from classroom.export import Call
from classroom.language import _
from models.pretrained import hub


def ask(task: str, model: hub.HubModel, text: str, **options: object) -> Call:
    arguments = {"task": task, "model": model.repository, "revision": model.revision, "text": text}
    return Call("models.pretrained.standalone:ask", arguments | options)


def calls() -> list[Call]:
    return [
        ask("sentiment-analysis", hub.SENTIMENT, "I could not stop smiling."),
        ask("fill-mask", hub.MASKED_ENGLISH, "The capital of Japan is [MASK]."),
        ask("ner", hub.ENTITIES, "Marie Curie was born in Warsaw.", aggregation_strategy="first"),
        ask(
            "zero-shot-classification",
            hub.ENTAILMENT,
            "Add a pinch of salt.",
            candidate_labels=["sports", "cooking"],
        ),
        ask("text-generation", hub.GPT, "Once upon a time,", do_sample=False, max_new_tokens=20),
    ]


demo_lesson.show(
    "pipelines",
    _("What can a model do with language after reading millions of pages?"),
    frame.Lesson.understand,
    calls,
)
