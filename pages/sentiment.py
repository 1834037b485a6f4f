"""EX_11_2: recurrent networks judge a food review."""

import numpy as np

from classroom import demo_lesson, frame
from classroom.export import Call
from classroom.language import _


def understand(lesson: frame.Lesson) -> None:
    lesson.understand(width=demo_lesson.card_of("sentiment").recipe["embedding_width"])
    data_sets = {
        "waimai-test": _("Real delivery reviews"),
        "taiwan-test": _("Model-written Taiwanese reviews"),
    }
    networks = {
        "bilstm": "BiLSTM",
        "lstm": "LSTM",
        "gru": "GRU",
        "rnn": "SimpleRNN",
        "tfidf": "TF-IDF",
    }
    demo_lesson.scores("sentiment", data_sets, networks)


def calls() -> list[Call]:
    folder, recipe = demo_lesson.folder_of("sentiment"), demo_lesson.card_of("sentiment").recipe
    arguments = {
        "review": "餐點很好吃，但是有點貴。",
        "width": recipe["embedding_width"],
        "units": recipe["units"],
        "known": np.array([ord(c) for c in (folder / "vocabulary.txt").read_text("utf-8")]),
        "saved_weights": np.fromfile(folder / "bilstm.keras", np.uint8),
    }
    return [Call("models.neural.sentiment.standalone:judge_review", arguments)]


demo_lesson.show(
    "sentiment",
    _("Can a network tell praise from a complaint, one character at a time?"),
    understand,
    calls,
)
