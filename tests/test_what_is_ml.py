"""The first lesson's stories, its two games and its project."""

import numpy as np
import pytest
from sklearn.datasets import load_iris
from test_lessons import assert_sound, words_on

from benchmarks.driving import open_lesson
from classroom.drawings.what_is_ml import HISTORY, KINDS
from models.classical.what_is_ml import project
from models.data.what_is_ml_sets import CLAIMS, LEARNING, PROBLEMS, TASK, TRUTH

X, y = load_iris(return_X_y=True)


def opened(**address):
    return open_lesson("what-is-ml", **{"lang": "en", **address})


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
@pytest.mark.parametrize(
    ("view", "count"), [("history", len(HISTORY)), ("kinds", len(KINDS)), ("project", 7)]
)
def test_stepping_to_the_end_shows_something_new_each_time(view, count, lang):
    page = opened(view=view, lang=lang)
    assert page.button("back").disabled
    seen = {words_on(page)}
    while not page.button("next").disabled:
        assert_sound(page.button("next").click().run(), complete=True)
        seen.add(words_on(page))
    assert len(seen) == count


@pytest.mark.parametrize(
    ("view", "cards", "questions"),
    [("sort", PROBLEMS, {"task": TASK, "learning": LEARNING}), ("myths", CLAIMS, {"truth": TRUTH})],
)
def test_every_answer_right_or_wrong_gets_its_reason(view, cards, questions):
    page = opened(view=view)
    for card in cards:
        for (name, question), (right, reason) in zip(questions.items(), card.answers, strict=True):
            for id in sorted(question.options, key=right.__eq__):
                page.button(f"{name}/{id}").click().run()
                verdict = (page.success if id == right else page.error)[-1].value
                assert reason in verdict and question.options[id][1] in verdict
        if card is not cards[-1]:
            page.button("next").click().run()
    assert "All done" in words_on(page)
    assert page.get("progress")[0].proto.text.endswith("right first time: 0")


def test_the_score_travels_in_the_link_and_survives_damage():
    page = opened(view="sort").button("task/classification").click().run()
    shared = opened(**page.query_params | {"learning": "9" * 10, "learning-now": "x"})
    assert shared.get("progress")[0].proto.text == "Answered 1 of 20; right first time: 1"


def test_one_question_finds_two_species_and_tuning_finds_the_third():
    done = project(X[:, 2:], y, X[:1, 2:], np.array([1.4, 0.2]))
    assert sorted([*done.train, *done.valid, *done.test]) == list(range(150))
    assert done.accuracy[0] == pytest.approx([2 / 3, 2 / 3])
    assert done.test_accuracy == (done.answers[done.best_depth - 1] == y)[done.test].mean() > 0.9
    assert done.prediction == 0


def test_the_test_rows_play_no_part_in_any_choice():
    done = project(X[:, :2], y, X[:, :2], X[0, :2])
    spoiled = X[:, :2].copy()
    spoiled[done.test] = 0
    again = project(spoiled, y, X[:, :2], X[0, :2])
    assert np.array_equal(again.regions, done.regions)
    assert again.best_depth == done.best_depth < len(done.accuracy)
    assert again.test_accuracy < done.test_accuracy
