import numpy as np
import pytest
from opencc import OpenCC

from models import store
from models.data import reviews
from models.neural.card import Card
from models.neural.sentiment.reader import NETWORKS, REVIEWS
from models.neural.sentiment.text import UNKNOWN
from models.problem import Problem


@pytest.fixture(scope="module")
def reader():
    return store.get(REVIEWS)


@pytest.mark.parametrize(
    ("review", "positive"),
    [
        ("好吃", True),
        ("不好吃", False),
        ("送餐很快，味道不错", True),
        ("等了很久，但是真的很好吃", True),
        ("真的很好吃，但是裡面有蟑螂，不會再點", False),
    ],
)
def test_plain_cases(reader, review, positive):
    assert (reader.read(review).positive > 0.5) == positive


def test_both_scripts_give_the_same_ids(reader):
    simplify = OpenCC("tw2s").convert
    texts = reviews.taiwanese("validation").texts
    same = [reader.vocabulary.encode(t) == reader.vocabulary.encode(simplify(t)) for t in texts]
    assert np.mean(same) > 0.98


def test_width_case_and_invisible_marks_do_not_matter(reader):
    assert reader.read("\ufeffＣＰ值\u200b很高！\r\n").ids == reader.read("cp值很高!").ids


def test_unknown_characters_keep_their_place(reader):
    reading = reader.read("好吃龘好吃")
    assert [index == UNKNOWN for index in reading.ids] == [False, False, True, False, False]


def test_the_trace_is_the_verdict_on_each_beginning(reader):
    review = "看起來很好吃，結果難吃死了"
    expected = [reader.read(review[:stop]).positive for stop in range(1, len(review) + 1)]
    assert reader.read(review).trace == pytest.approx(expected)


def test_a_long_review_is_read_to_its_end(reader):
    opening = "今天中午跟同學一起點了便當和紅茶，" * 40
    happy, angry = (
        reader.read(opening + end) for end in ("超級好吃，大推！", "難吃死了，不會再點。")
    )
    assert happy.stops[-1] == len(happy.characters) > 680
    assert happy.positive > 0.5 > angry.positive


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "Type some text"),
        ("The food was great", "only reads Chinese"),
        ("とても美味しかったです", "only reads Chinese"),
        ("12345 !!!", "only reads Chinese"),
        ("龘靐齉爩", "never seen"),
        ("好" * 10_001, "limit is 10,000"),
    ],
    ids=range(6),
)
def test_what_it_cannot_read_gets_a_message(reader, text, cause):
    with pytest.raises(Problem, match=cause):
        reader.read(text)


@pytest.mark.parametrize("name", NETWORKS)
def test_the_runtime_agrees_with_the_shipped_keras_model(reader, name):
    import keras

    model = keras.saving.load_model(store.find(REVIEWS) / f"{name}.keras")
    for text in reviews.taiwanese("validation").texts[::40]:
        ids = reader.vocabulary.encode(text)
        expected = float(model(np.array([ids]))[0, 1])
        assert reader.positive(ids, name) == pytest.approx(expected, abs=5e-3)


def check_card(reader, name, held, target):
    from models.neural.sentiment.training import score

    measured, stored = score(reader, held), Card.read(store.find(REVIEWS)).scores[name]
    assert measured == pytest.approx({key: stored[key] for key in measured}, abs=0.0051)
    assert measured["bilstm"] >= target


def test_taiwanese_reviews(reader):
    check_card(reader, "taiwan-test", reviews.taiwanese("test"), 0.90)


def test_waimai(reader, course_data):
    training, validation, test = reviews.waimai()
    assert [len(part.texts) for part in (training, validation, test)] == [8390, 1199, 2398]
    assert np.mean(test.labels) == pytest.approx(0.334, abs=0.001)
    check_card(reader, "waimai-test", test, 0.908)
