"""Tatoeba's English–Chinese sentences (CC BY 2.0 FR), as collected by manythings.org."""

from dataclasses import dataclass, field

import numpy as np
from opencc import OpenCC

from models.data import catalogue
from models.neural.seq2seq.text import chinese_tokens, english_tokens, words_in

# OpenCC's own Taiwanese word list is for computing: it would turn every 打開 into 開啟.
WORDING = {"Tom": "湯姆", "Mary": "瑪麗", "出租車": "計程車", "意大利": "義大利"}


@dataclass(frozen=True)
class Sentence:
    english: str
    tokens: list[str]
    translations: list[str] = field(default_factory=list)
    credits: list[str] = field(default_factory=list)  # Tatoeba's numbers and authors, for each


def split(longest: int) -> tuple[list[Sentence], list[Sentence], list[Sentence]]:
    """Training, validation and test sentences of at most `longest` words: 90%, 4% and 6%."""
    sentences = [sentence for sentence in _read() if words_in(sentence.tokens) <= longest]
    shuffled = [sentences[index] for index in np.random.default_rng(0).permutation(len(sentences))]
    first, second = (round(share * len(shuffled)) for share in (0.9, 0.94))
    return shuffled[:first], shuffled[first:second], shuffled[second:]


def _read() -> list[Sentence]:
    """Lines with the same English words become one sentence, so a split cannot part them."""
    to_taiwan = OpenCC("s2tw").convert
    found: dict[tuple[str, ...], Sentence] = {}
    for line in catalogue.fetch("cmn/cmn.txt").read_text("utf-8").splitlines():
        english, chinese, credit = line.split("\t")
        tokens = english_tokens(english)
        words = tuple(token for token in tokens if token not in ",.?!")
        sentence = found.setdefault(words, Sentence(english, tokens))
        chinese = "".join(chinese_tokens(to_taiwan(chinese)))
        for other, ours in WORDING.items():
            chinese = chinese.replace(other, ours)
        # "You know?" is not a translation of "You know."
        if tokens.count("?") == sentence.tokens.count("?") and chinese not in sentence.translations:
            sentence.translations.append(chinese)
            sentence.credits.append(credit.partition("Attribution: ")[2])
    return list(found.values())
