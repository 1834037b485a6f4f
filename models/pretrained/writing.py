"""The pipeline tasks that write, one token at a time. Each yields the text so far.

These run in float32: in bf16 a near tie soon goes the other way, and the rest of the text follows.
"""

import re
from bisect import bisect
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from scipy.special import softmax

from models.data.text import sentences
from models.pretrained.text_model import TextModel
from models.problem import Problem
from models.runtime import Network

NEW_TOKENS = 50
MAX_PROMPT_TOKENS = 900  # GPT-2 has 1,024 positions
MAX_SOURCE_TOKENS = 500
MAX_SUMMARY_TOKENS = 80
FEWEST_WORDS_TO_SUMMARISE = 25
TOP_K = 40
TARGETS = {"de": "German", "fr": "French", "ro": "Romanian"}
# GPT-2 learnt from the open web. This only stops the crudest words; it is no content filter.
CRUDE_STEMS = "fuck shit bitch cunt nigg fagg slut whore porn asshole masturb orgasm retard".split()
UNFIT_FOR_CLASS = re.compile(
    "|".join(CRUDE_STEMS)
    + r"|^Ġ(rape[ds]?|raping|dick|cock|pussy|penis|vagina|fag|cum|tits|sexy)$",
    re.IGNORECASE,
)

Choose = Callable[[np.ndarray, list[int]], int]  # logits and the ids so far → the next id


class Decoder(TextModel):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.decoder = Network(folder / "decoder.xml", exact=True)

    def step(
        self, ids: list[int], past: list[np.ndarray], source: tuple = ()
    ) -> tuple[np.ndarray, list[np.ndarray]]:
        """The next token's logits, and `past` with the keys and values of `ids` added."""
        logits, *rest = self.decoder(np.array([ids], np.int64), *past, *source)
        return logits, rest[: len(past)]

    def write(
        self, ids: list[int], past: list[np.ndarray], source: tuple, choose: Choose, limit: int
    ) -> Iterator[str]:
        """`past` keeps every layer's keys and values, so each step reads only the newest token."""
        written: list[int] = []
        for _ in range(limit):
            logits, past = self.step(ids, past, source)
            ids = [choose(logits, written)]
            if ids[0] == self.config["eos_token_id"]:
                break
            written += ids
            yield self.tokenizer.decode(written).rstrip("\ufffd")  # half of a character


class GPT(Decoder):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        vocabulary = self.tokenizer.get_vocab()
        self.banned = [
            index for token, index in vocabulary.items() if UNFIT_FOR_CLASS.search(token)
        ]
        self._spellings = sorted((token.lower(), index) for token, index in vocabulary.items())

    def forbid(self, logits: np.ndarray, ids: list[int]) -> None:
        """Rule out crude tokens, and those that would finish spelling a crude word after `ids`."""
        logits[self.banned] = -np.inf
        tail = self.tokenizer.decode(ids[-8:]).lower()
        for stem in CRUDE_STEMS:
            for rest in (stem[n:] for n in range(1, len(stem)) if tail.endswith(stem[:n])):
                low, high = (bisect(self._spellings, (rest + end,)) for end in ("", "\uffff"))
                logits[[index for _, index in self._spellings[low:high]]] = -np.inf

    @property
    def no_past(self) -> list[np.ndarray]:
        config = self.config
        if config["model_type"] == "gpt2":
            width = config["n_embd"] // config["n_head"]
            return _no_past(config["n_layer"], config["n_head"], width)
        width = config["hidden_size"] // config["num_attention_heads"]
        return _no_past(config["num_hidden_layers"], config["num_key_value_heads"], width)

    def queries_and_keys(self, ids: list[int]) -> np.ndarray:
        """GPT-2's, as (2, layers, tokens, heads × width)."""
        _logits, *past, queries = self.decoder(np.array([ids], np.int64), *self.no_past)
        keys = np.concatenate(past[::2]).swapaxes(1, 2)  # (layers, tokens, heads, width)
        return np.stack([queries, keys.reshape(queries.shape)])


class T5(Decoder):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.encoder = Network(folder / "encoder.xml", exact=True)

    def answer(self, order: str, text: str, choose: Choose, limit: int) -> Iterator[str]:
        source = self.encoder(np.array([self.tokenizer.encode(f"{order}: {text}").ids], np.int64))
        past = _no_past(self.config["num_layers"], self.config["num_heads"], self.config["d_kv"])
        return self.write([self.config["decoder_start_token_id"]], past, source, choose, limit)


def is_unfit(word: str) -> bool:
    return bool(UNFIT_FOR_CLASS.search(f"Ġ{word}"))  # Ġ is how GPT-2 spells a space


def continue_text(
    model: GPT, text: str, temperature: float, seed: int | None = None, limit: int = NEW_TOKENS
) -> Iterator[str]:
    """At temperature 0 the likeliest token always wins; higher ones flatten the odds."""
    ids = model.tokenizer.encode(text).ids
    if len(ids) > MAX_PROMPT_TOKENS:
        raise Problem("This opening is too long for the model. Keep it under 600 words.")
    rng = np.random.default_rng(seed)

    def choose(logits: np.ndarray, written: list[int]) -> int:
        model.forbid(logits, ids + written)
        if temperature <= 0:
            return int(logits.argmax())
        best = np.argpartition(-logits, TOP_K)[:TOP_K]
        return int(rng.choice(best, p=softmax(logits[best].astype(float) / temperature)))

    return model.write(ids, model.no_past, (), choose, limit)


def summarise(model: T5, text: str) -> Iterator[str]:
    if len(text.split()) < FEWEST_WORDS_TO_SUMMARISE:
        raise Problem("A summary needs at least {limit} words.", limit=FEWEST_WORDS_TO_SUMMARISE)
    return _in_turn(
        model.answer("summarize", text[start:stop], _likeliest_unrepeated, MAX_SUMMARY_TOKENS)
        for start, stop in model.pieces(text, MAX_SOURCE_TOKENS)
    )


def translate(model: T5, text: str, target: str) -> Iterator[str]:
    """A sentence at a time: given a paragraph, T5 leaves sentences out."""
    whole = [text[start:stop] for start, stop in sentences(text)]
    parts = [sentence[slice(*span)] for sentence in whole for span in model.pieces(sentence, 120)]
    order = f"translate English to {TARGETS[target]}"
    return _in_turn(model.answer(order, part, _likeliest, 20 + len(part)) for part in parts)


def _no_past(layers: int, heads: int, width: int) -> list[np.ndarray]:
    return [np.zeros((1, heads, 0, width), np.float32)] * (2 * layers)


def _likeliest(logits: np.ndarray, _written: list[int]) -> int:
    return int(logits.argmax())


def _likeliest_unrepeated(logits: np.ndarray, written: list[int]) -> int:
    """Never the same three tokens twice, or small models go round in circles."""
    for index in range(len(written) - 2):
        if written[index : index + 2] == written[-2:]:
            logits[written[index + 2]] = -np.inf
    return int(logits.argmax())


def _in_turn(streams: Iterator[Iterator[str]]) -> Iterator[str]:
    finished = latest = ""
    for stream in streams:
        for text in stream:
            latest = f"{finished} {text}".lstrip()
            yield latest
        finished = latest
