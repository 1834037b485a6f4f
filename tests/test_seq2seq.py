import re
from collections import Counter

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.driving import change, open_lesson
from classroom import cli, results
from models import store
from models.neural.card import Card
from models.neural.seq2seq import corpus, scoring
from models.neural.seq2seq.chrf import overlap
from models.neural.seq2seq.decoding import MAX_STEPS, translate
from models.neural.seq2seq.examples import EXAMPLES
from models.neural.seq2seq.text import END, SPECIAL, START, english_tokens, numbered
from models.neural.seq2seq.translator import BANDS, NETWORKS, TRANSLATOR, Recipe
from models.neural.seq2seq.typed import checked_chinese, checked_english
from models.problem import Problem


@pytest.fixture(scope="module")
def translator():
    return store.get(TRANSLATOR)


@pytest.fixture(scope="module")
def parts(course_data):
    return corpus.split(Recipe().longest)


def run(translator, english, network="attention", **options):
    return translate(english_tokens(english), **translator.arguments(network) | options)


@pytest.mark.parametrize(
    ("typed", "tokens"),
    [
        ("I’m Tom's friend!", "i 'm tom 's friend !"),
        ("ＤＯＮ'Ｔ go", "don't go ."),
        ("where is room 12", "where is room 1 2 ?"),
        ('"Café," he said.', "café , he said ."),
    ],
)
def test_tokens(typed, tokens):
    assert english_tokens(typed) == tokens.split()


@pytest.mark.parametrize("network", NETWORKS)
def test_numpy_decoding_agrees_with_keras(translator, network):
    import keras

    from models.neural.seq2seq.networks import WEIGHTS, translator_net

    sizes = (len(translator.english), len(translator.chinese), Recipe().width)
    model = translator_net(*sizes, attention=network == "attention")
    for layer, names in WEIGHTS.items():
        model.get_layer(layer).set_weights([translator.weights[network][name] for name in names])
    assert model.count_params() == translator.card.parameters["attention"]
    for english, given in [("Hi.", ""), ("Pikachu went to school.", ""), ("I ran.", "他龘了。■")]:
        ours = run(translator, english, network, given=given)
        ids = numbered(english_tokens(english), translator.english)
        inputs = [ids[None], numbered(ours.fed, translator.chinese)[None]]
        chances = np.array(keras.ops.softmax(model(inputs)))[0]
        assert [best[0] for best in ours.candidates] == list(translator.chinese[chances.argmax(1)])
        assert ours.chances == pytest.approx(-np.sort(-chances)[:, :5], abs=1e-4)
        loss = keras.losses.sparse_categorical_crossentropy(
            numbered(ours.written, translator.chinese), chances
        )
        assert ours.loss == pytest.approx(np.mean(loss), abs=1e-3)


def test_attention_finds_words_that_change_places(translator):
    english = "I bought a book yesterday."
    result = run(translator, english)
    looked_at = np.array(english_tokens(english))[result.attention.argmax(axis=1)]
    assert result.text.index("昨") < result.text.index("書")
    assert [looked_at[result.text.index(mark)] for mark in "昨書"] == ["yesterday", "book"]
    assert result.attention.sum(axis=1) == pytest.approx(1)


def test_unknown_words_are_named_and_all_read_alike(translator):
    one, other = (run(translator, f"I like {word}.") for word in ("Pikachu", "Snorlax"))
    assert (one.unknown, other.unknown) == (["pikachu"], ["snorlax"])
    np.testing.assert_array_equal(one.chances, other.chances)


def test_teacher_forcing_feeds_the_answer_whatever_the_guess(translator):
    forced = run(translator, "I like dogs.", given="他討厭貓。■")
    assert forced.fed == [SPECIAL[START], *"他討厭貓。"]
    assert (forced.candidates[0][0], forced.guessed[0]) == ("我", False)


def test_a_planted_mistake_is_read_back(translator):
    free = run(translator, "I like dogs.")
    slipped = run(translator, "I like dogs.", given=free.with_slip(2))
    assert slipped.written[0] == free.written[0]
    assert slipped.fed[2] == slipped.written[1] != free.written[1]
    assert [step for step, own in enumerate(slipped.guessed) if not own] == [1]


def test_a_decoder_that_never_ends_is_stopped(translator):
    silent = np.zeros_like(translator.weights["attention"]["character_vectors"])
    result = run(translator, "Hi.", character_vectors=silent)
    assert (result.finished, len(result.written)) == (False, MAX_STEPS)


@pytest.mark.parametrize(
    ("check", "text", "cause"),
    [
        (checked_english, " ", "Type some text"),
        (checked_english, "我喜歡狗", "only reads English"),
        (checked_english, "?! 12", "only reads English"),
        (checked_english, "go " * 20, "limit is 20"),
        (checked_chinese, SPECIAL[END], "needs a right answer"),
        (checked_chinese, "好" * 25, "within 24"),
    ],
)
def test_what_it_cannot_read_gets_a_message(check, text, cause):
    with pytest.raises(Problem, match=cause):
        check(text)


def test_chrf_agrees_with_scikit_learns_character_counts():
    rng = np.random.default_rng(0)
    for _ in range(20):
        texts = ["我" + "".join(rng.choice(list("我你好嗎"), rng.integers(2, 9))) for _ in range(2)]
        shares = []
        for size in (1, 2, 3):
            counter = CountVectorizer(analyzer="char", ngram_range=(size, size))
            counts = counter.fit_transform(texts).toarray()
            shares.append(counts.min(axis=0).sum() / counts.sum(axis=1))
        precision, recall = np.mean(shares, axis=0)
        assert overlap(*texts).chrf == pytest.approx(1 / (0.2 / precision + 0.8 / recall))
    assert [overlap(text, "你好。").chrf for text in ("你好！", "再見。", "")] == [1, 0, 0]


def test_the_stored_samples_are_what_the_shipped_weights_write(translator):
    assert Counter(sample.band for sample in translator.samples) == dict.fromkeys(BANDS, 40)
    for sample in translator.samples[::8]:
        for network in NETWORKS:
            assert run(translator, sample.english, network).text == sample.outputs[network]
    assert sum(file.stat().st_size for file in translator.folder.iterdir()) < 5_000_000


def test_no_held_out_sentence_or_example_is_trained_on(parts):
    def words(english):
        return tuple(re.findall(r"[\w']+", english.lower()))

    training, validation, test = ({words(s.english) for s in part} for part in parts)
    assert not (training & validation or training & test or validation & test)
    assert not training & {words(english) for english, _ in EXAMPLES.values()}
    assert not set("们这说吗") & {
        mark for s in parts[0] for text in s.translations for mark in text
    }


def test_the_stored_scores_can_be_measured_again(translator, parts):
    training, _, test = parts
    stored = translator.card.scores
    assert sum(stored[f"test {band}"]["examples"] for band in BANDS) == len(test)
    shortest = [sentence for sentence in test if scoring.band_of(sentence) == "1–4"]
    measured = scoring.summarised(scoring.translated(translator, training, shortest))
    assert measured == pytest.approx(stored["test 1–4"], abs=0.005)
    chrf = [stored["test"][f"{name} chrf"] for name in ("nearest", "plain", "attention")]
    assert chrf == sorted(chrf)


def test_quick_training_learns_and_leaves_the_shipped_model_in_use(course_data):
    cli.main(["train", "seq2seq", "--quick"])
    scores = Card.read(store.cache() / "seq2seq-quick").scores
    # Always guessing the commonest token, the end mark, gets about 0.15.
    assert all(scores["validation"][f"{name} next character"] > 0.3 for name in NETWORKS)
    assert not any("test" in key for key in scores)
    assert store.find(TRANSLATOR) == store.SHIPPED / "seq2seq"


def test_a_typed_sentence_stays_private_and_follows_the_student_between_topics():
    page = open_lesson("seq2seq")
    results._shared.clear()
    page.text_input[0].set_value("I like Pikachu").run()
    assert "pikachu" in page.info[0].value
    assert "pikachu" not in str(page.query_params).lower()
    change(page, "seq2seq/view", "teacher-forcing")
    assert page.text_input[0].value == "I like Pikachu"
    assert "needs a right answer" in page.warning[0].value
    page.text_input[1].set_value("我喜欢皮卡丘。").run()
    assert (len(page.exception), len(page.warning), len(results._shared)) == (0, 0, 0)
    assert page.info[0].value.count("欢") == 1
