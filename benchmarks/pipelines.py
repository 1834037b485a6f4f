"""Each task beside Transformers at its defaults: speed, and how often the top answers agree.

The inputs are random Tatoeba sentences. Transformers 5 has no pipeline for question answering,
summaries or translation, so their baseline is the model called directly.
"""

import random
import statistics
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
import transformers
from sentence_transformers import SentenceTransformer

from benchmarks.timing import compare, timed
from models import store
from models.data import catalogue
from models.pretrained import hub, tasks
from models.pretrained.download import download
from models.progress import ignore

COUNT = int(sys.argv[1]) if len(sys.argv) > 1 else 200
LABELS = ["family", "travel", "food", "school", "work"]
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
torch.set_grad_enabled(False)
rng = random.Random(0)
PAIRS = [
    line.split("\t")[:2] for line in catalogue.fetch("cmn/cmn.txt").read_text("utf-8").splitlines()
]
PAIRS = [pair for pair in PAIRS if len(pair[0].split()) >= 6]


def english(sentences: int) -> str:
    return " ".join(rng.choice(PAIRS)[0] for _ in range(sentences))


def masked(words: list[str], space: str) -> str:
    words[rng.randrange(len(words) - 1)] = "[MASK]"
    return space.join(words)


def question_about(passage_sentences: int) -> tuple[str, str]:
    """Turns "Tom sold his car." into "Who sold his car?", and hides it among other sentences."""
    fact = rng.choice(
        [text for text, _ in PAIRS if text.split()[0] in ("Tom", "Mary", "He", "She")]
    )
    passage = f"{english(passage_sentences // 2)} {fact} {english(passage_sentences // 2)}"
    return passage, f"Who {fact.split(' ', 1)[1][:-1]}?"


def pipeline(task: str, model: hub.HubModel, **options: Any) -> Any:
    return transformers.pipeline(task, str(download(model, ignore)), **options)


def direct(kind: Any, model: hub.HubModel) -> tuple[Any, Any]:
    snapshot = download(model, ignore)
    return transformers.AutoTokenizer.from_pretrained(snapshot), kind.from_pretrained(snapshot)


def race(
    name: str,
    cases: Sequence[tuple[str, ...]],
    theirs: Callable[..., Any],
    top: Callable[[Any], Any],
    options: tuple[Any, ...] = (),
) -> None:
    """`top` puts our result in the form that `theirs` returns."""
    task = name.split()[0]

    def ours(*texts: str) -> Any:
        route = tasks.route(task, *texts)
        result = route.run(store.get(route.entry), *texts, *options)
        return top(["", *result][-1] if isinstance(result, Iterator) else result)

    ours(*cases[0]), theirs(*cases[0])
    slow, fast = ([timed(run, *case) for case in cases] for run in (theirs, ours))
    same = statistics.mean(a == b for (_, a), (_, b) in zip(slow, fast, strict=True))
    medians = (statistics.median(ms for ms, _ in runs) for runs in (slow, fast))
    compare(name, next(medians), next(medians), f"same on {same:.1%} of {len(cases)}")


def first(scores: dict[str, float]) -> str:
    return next(iter(scores))


def encoders(sentences: int, count: int) -> None:
    size = f"({sentences} sentences)"
    texts = [(english(sentences),) for _ in range(count)]
    classify = pipeline("text-classification", hub.SENTIMENT)
    race(f"sentiment-analysis {size}", texts, lambda t: classify(t)[0]["label"].lower(), first)

    chinese = ["".join(rng.choice(PAIRS)[1] for _ in range(sentences)) for _ in range(count)]
    for code, model, blanks in [
        ("en", hub.MASKED_ENGLISH, [(masked(text.split(), " "),) for (text,) in texts]),
        ("zh", hub.MASKED_CHINESE, [(masked(list(text), ""),) for text in chinese]),
    ]:
        fill = pipeline("fill-mask", model)
        best = lambda t, fill=fill: fill(t)[0]["token"]  # noqa: E731
        token = lambda g, fill=fill: fill.tokenizer.convert_tokens_to_ids(first(g[0]))  # noqa: E731
        race(f"fill-mask {code} {size}", blanks, best, token)

    tag = pipeline("ner", hub.ENTITIES, aggregation_strategy="first")
    race(
        f"ner {size}",
        texts,
        lambda t: [((e["start"], e["end"]), e["entity_group"]) for e in tag(t)],
        lambda marks: [(mark.span, mark.kind) for mark in marks],
    )

    choose = pipeline("zero-shot-classification", hub.ENTAILMENT)
    labelled = [(text, ", ".join(LABELS)) for (text,) in texts]
    race(
        f"zero-shot-classification {size}",
        labelled,
        lambda t, _: choose(t, LABELS)["labels"][0],
        first,
    )

    tokenizer, reader = direct(transformers.AutoModelForQuestionAnswering, hub.ANSWERS)

    def answer_start(passage: str, question: str) -> int:
        tokens = tokenizer(question, passage, return_tensors="pt")
        output = reader(input_ids=tokens.input_ids)
        inside = torch.tensor([part == 1 for part in tokens.sequence_ids()])
        starts, ends = (logits[0].softmax(0) * inside for logits in output.to_tuple())
        start = int(starts.outer(ends).triu().tril(14).amax(1).argmax())
        return tokens.word_to_chars(tokens.token_to_word(start), sequence_index=1).start

    questions = [question_about(sentences) for _ in range(count)]
    race(f"question-answering {size}", questions, answer_start, lambda mark: mark.span[0])

    embed = SentenceTransformer(str(download(hub.SENTENCES, ignore)), device="cpu")
    race(
        f"feature-extraction {size}",
        [(text, english(1)) for (text,) in texts],
        lambda *pair: Near(
            float(embed.encode(list(pair), normalize_embeddings=True).prod(0).sum())
        ),
        lambda comparison: comparison.cosine,
    )


class Near(float):
    """Two cosines are the same answer when they are within 0.01."""

    def __eq__(self, other: Any) -> bool:
        return abs(self - other) < 0.01


def writers(count: int) -> None:
    generate = pipeline("text-generation", hub.GPT, do_sample=False, max_new_tokens=50)
    openings = [(" ".join(english(1).split()[:-2]),) for _ in range(count)]
    continued = lambda t: generate(t, return_full_text=False)[0]["generated_text"]  # noqa: E731
    race(
        "text-generation (greedy, 50 tokens)",
        openings,
        lambda t: squeezed(continued(t)),
        squeezed,
        (0,),
    )

    tokenizer, t5 = direct(transformers.AutoModelForSeq2SeqLM, hub.T5)

    def write(prompt: str, **options: Any) -> str:
        ids = t5.generate(**tokenizer(prompt, return_tensors="pt"), max_new_tokens=80, **options)
        return squeezed(tokenizer.decode(ids[0], skip_special_tokens=True))

    single = [(text,) for text, _ in rng.sample(PAIRS, 2 * count) if text.count(".") == 1][:count]
    race(
        "translation",
        single,
        lambda t: write(f"translate English to German: {t}"),
        squeezed,
        ("de",),
    )
    passages = [(english(15),) for _ in range(count)]
    race(
        "summarization",
        passages,
        lambda t: write(f"summarize: {t}", no_repeat_ngram_size=3),
        squeezed,
    )


def squeezed(text: str) -> str:
    """The two sides space punctuation differently, and the app hides a last half character."""
    return text.replace(" ", "").rstrip("\ufffd")


encoders(sentences=2, count=COUNT)
encoders(sentences=10, count=COUNT // 4)
writers(COUNT // 4)
