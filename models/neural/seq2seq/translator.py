"""The two shipped networks, their vocabularies and their stored results."""

import json
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from models.neural.card import Card
from models.store import Entry

NETWORKS = ("attention", "plain")
BANDS = {"1–4": 4, "5–6": 6, "7–8": 8, "9–12": 12}  # sentence lengths, and the most words in each


@dataclass(frozen=True)
class Recipe:
    width: int = 128  # of a token's vector and of each encoder; the decoder has twice that
    epochs: int = 24
    batch_size: int = 96
    learning_rate: float = 0.012
    dropout: float = 0.25
    weight_decay: float = 0.07
    longest: int = 12  # words in a sentence
    at_least: int = 3  # times that a token must occur to enter the vocabulary
    sentences: int | None = None  # how many of each part; None is all
    seed: int = 0


@dataclass(frozen=True)
class Sample:
    """A held-out sentence, and what each translator made of it."""

    english: str
    translations: list[str]
    credits: list[str]
    band: str
    outputs: dict[str, str]
    chrf: dict[str, float]


class Translator:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.english, self.chinese = (
            np.array((folder / f"{language}.txt").read_text("utf-8").split())
            for language in ("english", "chinese")
        )
        self.weights = {name: dict(np.load(folder / f"{name}.npz")) for name in NETWORKS}

    def arguments(self, network: str) -> dict[str, Any]:
        """What `decoding.translate` needs besides the sentence."""
        known = {"english": self.english, "chinese": self.chinese}
        return {**known, "attention": network == "attention", **self.weights[network]}

    @cached_property
    def card(self) -> Card:
        return Card.read(self.folder)

    @cached_property
    def samples(self) -> list[Sample]:
        stored = json.loads((self.folder / "samples.json").read_text("utf-8"))
        return [Sample(**sample) for sample in stored]


TRANSLATOR = Entry("seq2seq", asdict(Recipe()), Translator)
