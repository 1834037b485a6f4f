"""EX_08_6, EX_10_2: two networks read a handwritten digit."""

import numpy as np

from classroom import demo_lesson, frame
from classroom.export import Call
from classroom.language import _

SEVEN = np.array([[1, 1, 1, 1, 1], *np.eye(5)[[4, 4, 3, 3, 2, 2]]])


def understand(lesson: frame.Lesson) -> None:
    parameters = demo_lesson.card_of("digits").parameters
    lesson.understand(
        dense_parameters=f"{parameters['dense']:,}", cnn_parameters=f"{parameters['cnn']:,}"
    )
    data_sets = {
        "mnist-test": _("MNIST's test pictures"),
        "pen-test": _("Pen strokes of new writers"),
        "usps": _("Scanned US postcodes"),
    }
    demo_lesson.scores("digits", data_sets, {"cnn": "CNN", "dense": _("Dense network")})


def calls() -> list[Call]:
    arguments = {
        "ink": SEVEN,
        "filters": demo_lesson.card_of("digits").recipe["cnn_filters"],
        "saved_weights": np.fromfile(demo_lesson.folder_of("digits") / "cnn.keras", np.uint8),
    }
    return [Call("models.neural.digits.standalone:read_digit", arguments)]


demo_lesson.show(
    "digits", _("Can a computer read your handwriting? Draw a digit and see."), understand, calls
)
