"""The converted models against Transformers' own, and on answers that anyone knows."""

from collections.abc import Iterator

import numpy as np
import pytest

from demos.pipeline_forms import FORMS, YUSHAN, YUSHAN_CHINESE
from models import store
from models.data.text import language_of, sentences
from models.pretrained import hub, tasks
from models.pretrained.download import download
from models.problem import Problem
from models.progress import ignore

FILLER = "The road goes on through the quiet fields and over a small hill. " * 70  # 980 tokens


def ask(task, *texts, options=()):
    route = tasks.route(task, *texts)
    answer = route.run(store.get(route.entry), *texts, *options)
    return list(answer)[-1] if isinstance(answer, Iterator) else answer


def reference(task, model, **options):
    import transformers

    return transformers.pipeline(task, str(download(model, ignore)), **options)


def assert_same_scores(ours, theirs):
    assert next(iter(ours)) == next(iter(theirs))
    assert all(ours[name] == pytest.approx(theirs[name], abs=0.04) for name in ours.keys() & theirs)


def test_sentiment():
    pipeline = reference("text-classification", hub.SENTIMENT, top_k=None)
    for text in ("A slow start, but worth it.", "Not what I hoped for."):
        theirs = {row["label"].lower(): row["score"] for row in pipeline([text])[0]}
        assert_same_scores(ask("sentiment-analysis", text), theirs)
    assert next(iter(ask("sentiment-analysis", "這家的便當超難吃"))) == "negative"


@pytest.mark.parametrize(
    ("model", "text", "word"),
    [
        (hub.MASKED_ENGLISH, "Paris is the [MASK] of France.", "capital"),
        (hub.MASKED_CHINESE, "我每天早上都去學[MASK]上課。", "校"),
    ],
)
def test_fill_mask(model, text, word):
    theirs = {row["token_str"]: row["score"] for row in reference("fill-mask", model)(text)}
    for blank in ("[MASK]", "___", "［mask］"):
        (ours,) = ask("fill-mask", text.replace("[MASK]", blank))
        assert next(iter(ours)) == word
        assert_same_scores(ours, theirs)


def test_a_blank_at_the_end_gets_a_word():
    assert all(
        next(iter(ask("fill-mask", text)[0])).isalpha() for text in ("我喜歡喝___", "I drink ___")
    )


def test_entities():
    text = "Tsai Ming-liang told Reuters in Kaohsiung that Apple and Google are American."
    theirs = reference("ner", hub.ENTITIES, aggregation_strategy="first")(text)
    ours = [(mark.span, mark.kind) for mark in ask("ner", text)]
    assert ours == [((row["start"], row["end"]), row["entity_group"]) for row in theirs]


def test_zero_shot():
    text, labels = "The senate passed the budget today.", ["sport", "politics", "food"]
    theirs = reference("zero-shot-classification", hub.ENTAILMENT)(text, labels)
    ours = ask("zero-shot-classification", text, ", ".join(labels))
    assert_same_scores(ours, dict(zip(theirs["labels"], theirs["scores"], strict=True)))
    for chinese in ((text, "運動、政治、美食"), ("立法院今天通過預算案", "運動，政治，美食")):
        assert next(iter(ask("zero-shot-classification", *chinese))) == "政治"


def test_features():
    from sentence_transformers import SentenceTransformer

    texts = ["I like rainy days.", "我喜歡下雨天，因為可以待在家裡。"]
    theirs = SentenceTransformer(str(download(hub.SENTENCES, ignore)), device="cpu")
    expected = theirs.encode(texts, normalize_embeddings=True)
    assert np.allclose(ask("feature-extraction", *texts).vectors, expected, atol=0.01)


def test_question_answering():
    answer = ask("question-answering", YUSHAN, "How high is the main peak?")
    assert YUSHAN[slice(*answer.span)] == "3,952 metres"


def test_most_chinese_questions_find_their_sentence():
    questions = {
        "台灣最高的山是哪一座？": 0,
        "玉山有多高？": 1,
        "冬天會下雪嗎？": 1,
        "國家公園哪一年成立？": 2,
        "登頂要花幾天？": 3,
        "為什麼要抽籤？": 4,
        "那裡有什麼動物？": 5,
        "山上有哪些動物？": 5,
    }
    spans = sentences(YUSHAN_CHINESE)
    found = [spans.index(ask("question-answering", YUSHAN_CHINESE, q).span) for q in questions]
    assert np.equal(found, list(questions.values())).sum() >= 6


def test_generation_at_temperature_zero_is_the_librarys_greedy_text():
    opening = "My favourite subject at school is"
    pipeline = reference("text-generation", hub.GPT)
    theirs = pipeline(opening, do_sample=False, max_new_tokens=50, return_full_text=False)
    assert ask("text-generation", opening, options=[0]) == theirs[0]["generated_text"]
    assert len({ask("text-generation", opening, options=[1.5, seed, 10]) for seed in range(3)}) == 3


def test_translation_and_summary_are_t5s_own():
    import transformers

    snapshot = download(hub.T5, ignore)
    tokenizer = transformers.AutoTokenizer.from_pretrained(snapshot)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(snapshot)

    def theirs(prompt, **options):
        ids = model.generate(**tokenizer(prompt, return_tensors="pt"), max_new_tokens=80, **options)
        return tokenizer.decode(ids[0], skip_special_tokens=True).strip()

    both = ["The house is small.", "We walk to school every morning."]
    expected = " ".join(theirs(f"translate English to German: {sentence}") for sentence in both)
    assert ask("translation", " ".join(both), options=["de"]) == expected
    assert expected.startswith("Das Haus ist klein.")
    summary = theirs(f"summarize: {YUSHAN}", no_repeat_ngram_size=3)
    assert ask("summarization", YUSHAN).replace(" ", "") == summary.replace(" ", "")


def test_a_chinese_summary_is_whole_sentences_of_the_text():
    spans = [mark.span for mark in ask("summarization", YUSHAN_CHINESE)]
    assert len(spans) == 2
    assert set(spans) < set(sentences(YUSHAN_CHINESE))


def test_text_longer_than_the_model_is_read_to_its_end():
    text = FILLER + "The bakery belongs to Albert Einstein."
    assert text[slice(*ask("ner", text)[-1].span)].endswith("Einstein")
    answer = ask("question-answering", text, "Who owns the bakery?")
    assert text[slice(*answer.span)].endswith("Einstein")
    assert len(ask("fill-mask", f"The [MASK] is blue. {FILLER} I drink [MASK].")) == 2
    assert ask("feature-extraction", "no full stop " * 700, "好" * 3000).cosine < 0.9


@pytest.mark.parametrize("task", ["ner", "translation", "text-generation"])
def test_chinese_never_goes_to_an_english_model(task):
    with pytest.raises(Problem, match="reads only English"):
        tasks.route(task, "王小明住在台北。")


def test_every_route_reads_its_language_and_every_task_has_a_form():
    assert FORMS.keys() == tasks.ROUTES.keys()
    assert len(FORMS) == 9
    for routes in tasks.ROUTES.values():
        assert all(code in route.model.languages for code, route in routes.items() if route.model)


@pytest.mark.parametrize(
    ("task", "texts", "cause"),
    [
        ("fill-mask", ["No blank here."], "Mark 1 to 8"),
        ("zero-shot-classification", ["Hello there.", "one, one"], "2 to 20"),
        ("question-answering", [YUSHAN, "why " * 200], "question is too long"),
        ("summarization", ["Too short."], "at least 25 words"),
        ("ner", ["Привет, мир"], "No English or Chinese"),
    ],
)
def test_bad_input_names_its_cause(task, texts, cause):
    with pytest.raises(Problem, match=cause):
        ask(task, *texts)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Uber Eats 的 CP 值很高", "zh"),
        ("I visited 台北 with my family last year", "en"),
        ("好ㄘ", "zh"),
        ("오늘 날씨가 좋다", "other"),
    ],
)
def test_language_of(text, expected):
    assert language_of(text) == expected


def test_sentences():
    assert len(sentences("hello. how are you? i like cats, e.g. tom.")) == 3
    text = 'Dr. Lee paid $3.50 for a\nbus ticket. "Really?" she asked. 他說：「好。」走吧'
    assert [text[start:stop] for start, stop in sentences(text)] == [
        "Dr. Lee paid $3.50 for a\nbus ticket.",
        '"Really?" she asked.',
        "他說：「好。」",
        "走吧",
    ]
