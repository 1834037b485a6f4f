"""Where the heads of a real model look, and what BERT makes of a hidden word."""

from dataclasses import dataclass

import numpy as np

from models.data.text import Span, checked, language_of
from models.pretrained.attention import tokens
from models.pretrained.attention.mechanism import attend, softmax
from models.pretrained.text_model import MaskedEncoder, TextModel
from models.pretrained.understanding import BLANK, Scores, ranked
from models.pretrained.writing import GPT, is_unfit
from models.problem import Problem

MAX_TOKENS = 24  # more would not be legible on a phone
HEADS = 12  # in every layer of all three models
GUESSES = 5


@dataclass(frozen=True)
class Map:
    text: str  # as much as was read
    tokens: list[str]
    spans: list[Span]  # of each token in the text
    weights: np.ndarray  # (layers, heads, tokens, tokens)


def language(text: str) -> str:
    if (found := language_of(checked(text))) == "other":
        raise Problem("No English or Chinese words were found in this text.")
    return found


def look(model: MaskedEncoder | GPT, text: str) -> Map:
    text = _cut(model, text)
    encoding = model.tokenizer.encode(text)
    if isinstance(model, GPT):
        names = tokens.names(tokens.spell(model.tokenizer, encoding.ids))
        both = model.queries_and_keys(encoding.ids)
    else:
        names, both = encoding.tokens, model.queries_and_keys(encoding)
    # Each head has its own slice of every vector: (layers, heads, tokens, width).
    Q, K = both.reshape(*both.shape[:3], HEADS, -1).swapaxes(2, 3)
    no_values = K[..., :0]
    weights = attend(Q, K, no_values, causal=isinstance(model, GPT)).weights
    return Map(text, names, encoding.offsets, weights)


def _cut(model: TextModel, text: str) -> str:
    """Before the character in which the first token too many begins."""
    offsets = model.tokenizer.encode(text, add_special_tokens=False).offsets
    return text[: offsets[MAX_TOKENS][0]] if len(offsets) > MAX_TOKENS else text


def words(found: Map) -> list[Span]:
    """BERT's tokens, without its own markers, and with each ## piece joined to its word."""
    spans: list[Span] = []
    for token, (start, stop) in zip(found.tokens[1:-1], found.spans[1:-1], strict=True):
        spans.append((spans.pop()[0] if token.startswith("##") else start, stop))
    return spans


def habits(weights: np.ndarray) -> dict[str, np.ndarray]:
    """The average share, (layers, heads), that goes to each kind of place."""
    offsets = {"previous": -1, "itself": 0, "next": 1}
    shares = {name: weights.diagonal(at, 2, 3).sum(axis=2) for name, at in offsets.items()}
    shares["ends"] = weights[..., sorted({0, weights.shape[3] - 1})].sum(axis=(2, 3))
    return {name: share / weights.shape[2] for name, share in shares.items()}


def with_blank(before: str, after: str) -> str:
    return f"{BLANK.sub(' ', before)}[MASK]{BLANK.sub(' ', after)}"


def guess_hidden(model: MaskedEncoder, text: str) -> Scores:
    encoding = model.tokenizer.encode(text)
    blank = np.array([encoding.tokens.index("[MASK]")], np.int64)
    chances = softmax(model.logits([encoding], blank)[0, 0, 0])  # (vocabulary,)
    likely = {
        model.tokenizer.id_to_token(index): chances[index]
        for index in np.argpartition(-chances, 4 * GUESSES)[: 4 * GUESSES]
    }
    fit = [word for word in likely if word != "[UNK]" and not is_unfit(word)]
    return dict(list(ranked(fit, np.array([likely[word] for word in fit])).items())[:GUESSES])
