"""Skip-gram against finite differences, analogies and searches with known answers."""

from collections import Counter

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA
from sklearn.metrics.pairwise import cosine_similarity

from benchmarks.driving import change, open_lesson
from models import store
from models.pretrained.embeddings import corpus, examples, geometry, sentences, skip_gram
from models.pretrained.tasks import ROUTES
from models.problem import Problem


@pytest.fixture(scope="module")
def model():
    return store.get(sentences.ENCODER)


def trained(text, window=3, dimensions=16, seed=0):
    return skip_gram.train(text.ids, text.sentence, window, dimensions, seed)


def typed(page, name, text):
    page.get_by_key(f"embeddings/own/{name}/box").set_value(text).run()
    assert not page.exception, page.exception[0].stack_trace
    return " ".join(item.value for item in [*page.warning, *page.caption, *page.info])


@pytest.mark.parametrize("seed", range(3))
def test_gradients_match_finite_differences(seed):
    rng = np.random.default_rng(seed)
    weights, shares = rng.normal(size=(2, 6, 3)), rng.dirichlet(np.ones(36)).reshape(6, 6)
    gradients = np.array(skip_gram.loss_and_gradients(*weights, shares)[1:])
    for place in np.ndindex(weights.shape):
        nudge = np.zeros_like(weights)
        nudge[place] = 1e-6
        up, down = (skip_gram.loss_and_gradients(*weights + n, shares)[0] for n in (nudge, -nudge))
        assert gradients[place] == pytest.approx((up - down) / 2e-6, abs=1e-7)


@pytest.mark.parametrize("window", [1, 2, 5])
def test_pairs_stay_inside_the_window_and_the_sentence(window):
    rng = np.random.default_rng(window)
    ids, sentence = rng.integers(0, 7, 60), np.sort(rng.integers(0, 9, 60))
    expected = Counter(
        (ids[i], ids[j])
        for i, j in np.ndindex(60, 60)
        if 0 < abs(i - j) <= window and sentence[i] == sentence[j]
    )
    counts = skip_gram.count_pairs(ids, sentence, window)
    assert {pair: count for pair, count in np.ndenumerate(counts) if count} == expected


@pytest.mark.parametrize("language", ["en", "zh"])
def test_analogies_are_learned_and_need_the_window(language):
    text, questions = corpus.generated(language), corpus.analogies()

    def score(vectors):
        return np.mean([geometry.analogy(vectors, *q[:3]).order[0] == q[3] for q in questions])

    for seed in range(3):
        training = trained(text, seed=seed)
        assert score(training.vectors[0]) < 0.2
        assert score(training.vectors[-1]) > 0.95
    assert training.losses[0] == pytest.approx(np.log(len(text.words)), abs=0.01)
    assert score(trained(text, window=1).vectors[-1]) < 0.9


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "king man woman queen"),
        ("en", "tokyo japan france paris"),
        ("zh", "國王 男人 女人 女王"),
        ("zh", "小貓 貓 狗 小狗"),
    ],
)
def test_the_famous_analogies(language, words):
    text = corpus.generated(language)
    *given, answer = map(text.words.index, words.split())
    assert geometry.analogy(trained(text).vectors[-1], *given).order[0] == answer


def test_cosines_and_the_map_match_scikit_learn():
    vectors = np.random.default_rng(0).normal(size=(9, 5))
    assert geometry.likeness(vectors).cosines == pytest.approx(cosine_similarity(vectors))
    xy, kept = geometry.flattened(vectors, vectors)
    pca = PCA(2).fit(vectors)
    assert pdist(xy) == pytest.approx(pdist(pca.transform(vectors)))
    assert kept == pytest.approx(pca.explained_variance_ratio_.sum())


def test_words_in_either_language():
    assert corpus.split("Don't GO. 我愛AI課") == [["don't", "go"], ["我", "愛", "ai", "課"]]
    assert corpus.split("我 喜歡 小貓") == [["我", "喜歡", "小貓"]]
    assert len(corpus.split("今天天氣很好 我們出去玩吧")[0]) == 12
    with pytest.raises(Problem, match="two words"):
        trained(corpus.from_text("a. b. c. d. e."))


def test_it_shares_the_demos_model(model):
    assert store.get(ROUTES["feature-extraction"]["zh"].entry) is model


def test_translations_find_each_other_with_no_word_in_common(model):
    lines = sentences.lines_of(examples.TRANSLATIONS)
    cosines = geometry.likeness(sentences.read(model, lines).vectors).cosines
    assert (cosines - np.eye(6)).argmax(axis=1).tolist() == [1, 0, 3, 2, 5, 4]
    assert not geometry.likeness(sentences.bag_of_words(lines)).cosines[::2, 1::2].any()


def test_word_order_hardly_changes_a_sentences_vector(model):
    first, second = sentences.read(model, sentences.lines_of(examples.TRAPS)[:2]).vectors
    assert first @ second > 0.9


def test_questions_find_their_notices_in_the_other_language(model):
    notices = sentences.read(model, sentences.lines_of(examples.NOTICES)).vectors
    questions, answers = zip(*examples.QUESTIONS.values(), strict=True)
    found = (sentences.read(model, list(questions)).vectors @ notices.T).argmax(axis=1)
    assert tuple(found[:-1]) == answers[:-1]
    assert found[-1] != answers[-1]  # the exercise asks about this miss


def test_no_display_control_runs_the_model_again(model, monkeypatch):
    pages = [open_lesson("embeddings", view=view) for view in ("similarity", "search")]
    monkeypatch.setattr(model, "network", None)
    for page in pages:
        assert change(page, "embeddings/by", "words")
        assert not page.exception


def test_a_link_gives_the_same_words_in_the_other_language():
    link = dict(open_lesson("embeddings", view="explore", lang="zh-TW").query_params)
    page = open_lesson("embeddings", **link | {"lang": "en", "tab": "understand"})
    assert "國王 − 男人 \\+ 女人” is “女王" in " ".join(text.value for text in page.markdown)


@pytest.mark.parametrize("view", ["one-hot", "train", "explore"])
def test_pasted_text_is_private_and_trains_or_names_the_cause(view):
    page = open_lesson("embeddings", view=view, text="own")
    assert "your text: 5 words" in typed(page, "text", "secret b c d e")
    assert "secret" not in str(page.query_params)
    assert page.session_state["results"]
    assert "left out: 100" in typed(page, "text", " ".join(map(str, range(300))))
    assert "at least 5" in typed(page, "text", "?! 🙂")
    assert "limit" in typed(page, "text", "word " * 3000)


def test_typed_sentences_are_private_and_cut_with_a_message():
    page = open_lesson("embeddings", view="similarity")
    assert "126 tokens" in typed(page, "sentences", "secret " * 200 + "\n$x$ <b>")
    assert "secret" not in str(page.query_params)
    assert len(page.session_state["results"]) == 1
    assert "first 8 lines" in typed(page, "sentences", "same\n" * 9)
    assert "two sentences" in typed(page, "sentences", "alone")
    change(page, "embeddings/by", "words")
    assert "Counting words" in typed(page, "sentences", "?\n!")


def test_searching_ones_own_sentences():
    page = open_lesson("embeddings", view="search")
    typed(page, "query", "a sweet fruit")
    assert [reading.texts for reading in page.session_state["results"].values()] == [
        ["a sweet fruit"]
    ]
    typed(page, "notices", "火車誤點了\n芒果很好吃")
    found = next(html.value for html in page.get("html") if "芒果" in html.value)
    assert "芒果" in found.partition("</p>")[0]
    assert "Type some text" in typed(page, "query", " ")
