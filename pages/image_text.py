"""EX_12_2: pictures and captions as vectors in one space."""

import numpy as np

from classroom import demo_lesson, frame
from classroom.export import Call
from classroom.language import _
from models import paths
from models.pretrained.hub import CAPTIONS, PICTURES


def understand(lesson: frame.Lesson) -> None:
    language = _(
        "The text encoder in use reads many languages, so Chinese goes to it as you typed it."
    )
    if "zh" not in CAPTIONS.languages:
        language = _(
            "The text encoder in use reads only English. The app looks Chinese words up in a small "
            "dictionary, shows you the English after an arrow, and refuses what it cannot find."
        )
    lesson.understand(model=PICTURES.repository, language=language)


def calls() -> list[Call]:
    photo = np.fromfile(paths.ASSETS / "photos" / "cat.jpg", np.uint8)
    given = {"jpeg": photo, "captions": ["cat", "coffee", "rocket", "astronaut", "flower", "tower"]}
    if PICTURES is CAPTIONS:
        function, models = "with_siglip", {"revision": PICTURES.revision}
    else:
        function = "with_clip"
        models = {"text_model": CAPTIONS.repository, "text_revision": CAPTIONS.revision}
    arguments = {"model": PICTURES.repository} | models | given
    return [Call(f"models.pretrained.image_text.standalone:{function}", arguments)]


demo_lesson.show(
    "image-text",
    _("Can a model recognise something that you have only described in words?"),
    understand,
    calls,
)
