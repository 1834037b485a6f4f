"""GPT-2 a token at a time, with the choice of each token left open."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from models.pretrained.attention import tokens
from models.pretrained.attention.sampling import reshape_odds
from models.pretrained.writing import GPT

CANDIDATES = 8
MAX_NEW_TOKENS = 60


@dataclass(frozen=True)
class Next:
    logits: np.ndarray  # (vocabulary,)
    ids: list[int]  # the likeliest few, best first
    names: list[str]


def opening(model: GPT, text: str) -> list[int]:
    ids = model.tokenizer.encode(text.rstrip()).ids  # a space belongs to the word after it
    # From a lone token GPT-2 guesses almost blindly, unless it is told that a text starts here.
    return ids if len(ids) > 1 else [model.config["bos_token_id"], *ids]


def next_token(model: GPT, ids: list[int]) -> Next:
    logits, past = model.step(ids, model.no_past)
    model.forbid(logits, ids)
    best, before = _likeliest(logits, CANDIDATES), tokens.spell(model.tokenizer, ids)
    return Next(logits, best, [_name(model, before, index, past) for index in best])


def _likeliest(logits: np.ndarray, count: int) -> list[int]:
    best = np.argpartition(-logits, count)[:count]
    return best[np.argsort(-logits[best])].tolist()


def _name(model: GPT, before: list[bytes], index: int, past: list[np.ndarray]) -> str:
    """A token that leaves a character unfinished is named after its likeliest ending."""
    pieces = [*before, *tokens.spell(model.tokenizer, [index])]
    doubt = "?" if tokens.unfinished(pieces) else ""
    for _ in range(3):  # a character has at most four bytes
        if not tokens.unfinished(pieces):
            break
        logits, past = model.step([index], past)
        index = int(logits.argmax())
        pieces += tokens.spell(model.tokenizer, [index])
    return tokens.names(pieces)[len(before)] + doubt


def draw(
    model: GPT, ids: list[int], count: int, rng: np.random.Generator, **settings: Any
) -> list[int]:
    """Up to `count` more tokens, by the odds that `settings` give. It ends with the text."""
    drawn: list[int] = []
    past = model.no_past
    while len(drawn) < count and model.config["eos_token_id"] not in drawn:
        logits, past = model.step(drawn[-1:] or ids, past)
        model.forbid(logits, ids + drawn)
        odds = reshape_odds(logits, **settings)
        drawn.append(int(rng.choice(odds.ids, p=odds.final)))
    return drawn
