"""The pipeline tasks in which an encoder reads a text and points at an answer."""

import re
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from scipy.special import softmax

from models.data.text import Span, language_of
from models.pretrained.text_model import Encoder
from models.problem import Problem

MAX_TOKENS = 500  # BERT has 512 positions, and special tokens take a few
MAX_QUESTION_TOKENS = 100
MAX_ANSWER_TOKENS = 15
MAX_LABELS, MAX_LABEL_CHARACTERS = 20, 60
MAX_BLANKS = 8
BLANK = re.compile(r"[\[［【]\s*mask\s*[\]］】]|<mask>|[_＿]{2,}|＿", re.IGNORECASE)

Scores = dict[str, float]  # best first


@dataclass(frozen=True)
class Mark:
    span: Span
    score: float
    kind: str = ""


def ranked(names: list[str], scores: np.ndarray) -> Scores:
    return {names[index]: float(scores[index]) for index in np.argsort(-scores, kind="stable")}


def classify(model: Encoder, text: str) -> Scores:
    """A long text gets the average of its pieces, weighted by their length."""
    pieces = [text[start:stop] for start, stop in model.pieces(text, MAX_TOKENS)]
    logits = [model.logits([model.tokenizer.encode(piece)])[0, 0] for piece in pieces]
    scores = np.average(softmax(logits, axis=1), axis=0, weights=list(map(len, pieces)))
    return ranked([label.lower() for label in model.labels], scores)


def fill_blanks(model: Encoder, text: str) -> list[Scores]:
    """The five likeliest tokens for each blank."""
    text, count = BLANK.subn("[MASK]", text)
    if not 1 <= count <= MAX_BLANKS:
        raise Problem("Mark 1 to {limit} blanks, each with [MASK] or ___.", limit=MAX_BLANKS)
    if text.endswith("[MASK]"):  # or the likeliest filling is the missing full stop
        text += "。" if language_of(text.replace("[MASK]", "")) == "zh" else "."
    unknown, guesses = model.tokenizer.token_to_id("[UNK]"), []
    for start, stop in model.pieces(text, MAX_TOKENS):
        encoding = model.tokenizer.encode(text[start:stop])
        blanks = np.flatnonzero(np.equal(encoding.ids, model.tokenizer.token_to_id("[MASK]")))
        if blanks.size:
            for scores in softmax(model.logits([encoding], blanks)[0, 0], axis=1):  # (vocabulary,)
                scores[unknown] = 0
                best = np.argpartition(-scores, 5)[:5]
                guesses.append(ranked([model.tokenizer.id_to_token(i) for i in best], scores[best]))
    return guesses


def find_entities(model: Encoder, text: str) -> list[Mark]:
    """A word takes its first token's tag: B- begins a name, I- continues it, O is no name."""
    marks: list[Mark] = []
    for offset, stop in model.pieces(text, MAX_TOKENS):
        encoding = model.tokenizer.encode(text[offset:stop])
        scores = softmax(model.logits([encoding])[0, 0], axis=1)  # (tokens, tags)
        open_kind = ""
        for word, positions in groupby(range(1, len(encoding) - 1), encoding.token_to_word):
            first = next(positions)
            prefix, _, kind = model.labels[scores[first].argmax()].partition("-")
            start, end = (offset + index for index in encoding.word_to_chars(word))
            if kind and prefix == "I" and kind == open_kind:
                start = marks.pop().span[0]
            if kind:
                marks.append(Mark((start, end), float(scores[first].max()), kind))
            open_kind = kind
    return marks


def find_answer(model: Encoder, passage: str, question: str) -> Mark:
    """The stretch of the passage with the highest P(starts here) × P(ends here)."""
    question_length = len(model.tokenizer.encode(question))
    if question_length > MAX_QUESTION_TOKENS:
        raise Problem("The question is too long. Ask it in one sentence.")
    marks = []
    for offset, stop in model.pieces(passage, MAX_TOKENS - question_length):
        encoding = model.tokenizer.encode(question, passage[offset:stop])
        inside = slice(question_length, len(encoding) - 1)
        starts, ends = (softmax(logits[0])[inside] for logits in model.logits([encoding]))
        pairs = np.tril(np.triu(np.outer(starts, ends)), MAX_ANSWER_TOKENS - 1)
        first, last = np.add(np.unravel_index(pairs.argmax(), pairs.shape), question_length)
        start = encoding.word_to_chars(encoding.word_ids[first], 1)[0]
        end = encoding.word_to_chars(encoding.word_ids[last], 1)[1]
        marks.append(Mark((offset + start, offset + end), float(pairs.max())))
    return max(marks, key=lambda mark: mark.score)


def split_labels(text: str) -> list[str]:
    parts = (part.strip() for part in re.split(r"[,，、;；\n]", text))
    labels = list(dict.fromkeys(filter(None, parts)))
    if not 2 <= len(labels) <= MAX_LABELS or max(map(len, labels)) > MAX_LABEL_CHARACTERS:
        raise Problem("Give 2 to {limit} short labels, separated by commas.", limit=MAX_LABELS)
    return labels


def choose_label(model: Encoder, text: str, labels: str) -> Scores:
    """Zero-shot: how strongly does the text imply "This example is LABEL."?"""
    names = split_labels(labels)
    claims = [f"This example is {name}." for name in names]
    room = MAX_TOKENS - max(len(model.tokenizer.encode(claim)) for claim in claims)
    pieces = [text[start:stop] for start, stop in model.pieces(text, room)]
    entailment = model.labels.index("entailment")
    logits = [
        model.logits(
            [model.tokenizer.encode(piece, claim) for claim in claims],
            pick=lambda logits: logits[0, :, entailment],
        )
        for piece in pieces
    ]
    return ranked(
        names, np.average(softmax(logits, axis=1), axis=0, weights=list(map(len, pieces)))
    )
