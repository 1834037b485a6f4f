"""Read a review with one of the four shipped networks."""

from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from models.data.text import checked, language_of
from models.neural.sentiment.text import UNKNOWN, Vocabulary, characters
from models.problem import Problem
from models.runtime import Network
from models.store import Entry

NETWORKS = {"bilstm": "BiLSTM", "lstm": "LSTM", "gru": "GRU", "rnn": "SimpleRNN"}
DEFAULT = "bilstm"
SURE_ABOVE = 0.7
TRACE_BUDGET = 3000  # characters reread for one trace: every step of a 54-character review


@dataclass(frozen=True)
class Recipe:
    embedding_width: int = 64
    units: int = 96
    epochs: int = 6
    batch_size: int = 128
    learning_rate: float = 0.006
    teacher_epochs: int = 2
    reviews: int | None = None  # how many of waimai's training reviews; None is all
    excerpts: int = 16_000
    spliced: int = 24_000
    reworded: int = 24_000
    composed: int = 8_000
    seed: int = 0


@dataclass(frozen=True)
class Reading:
    characters: str
    ids: list[int]
    stops: list[int]  # how many characters had been read at each step of the trace
    trace: list[float]  # P(positive) at each stop; the last stop is the whole review

    @property
    def positive(self) -> float:
        return self.trace[-1]

    @property
    def doubtful(self) -> bool:
        return max(self.positive, 1 - self.positive) < SURE_ABOVE


class ReviewReader:
    def __init__(self, folder: Path) -> None:
        self.vocabulary = Vocabulary((folder / "vocabulary.txt").read_text("utf-8"))
        self.networks = {name: Network(folder / f"{name}.xml", small=True) for name in NETWORKS}

    def positive(self, ids: list[int], network: str = DEFAULT) -> float:
        return float(self.networks[network](np.array([ids], np.int32))[0][0, 1])

    def scores(self, text: str) -> dict[str, float]:
        """Both probabilities from the default network, the likelier first."""
        positive = self.read(text, trace=False).positive
        scores = {"positive": positive, "negative": 1 - positive}
        return dict(sorted(scores.items(), key=lambda item: -item[1]))

    def read(self, text: str, network: str = DEFAULT, *, trace: bool = True) -> Reading:
        """The trace is the verdict on ever longer beginnings, which suits two-way readers too."""
        text = characters(checked(text))
        if language_of(text) != "zh":
            raise Problem("This model only reads Chinese. Type a review in Chinese.")
        ids = self.vocabulary.encode(text)
        if ids.count(UNKNOWN) > 0.6 * len(ids):
            raise Problem("The model has never seen most of these characters, so it cannot judge.")
        steps = min(len(ids), max(4, TRACE_BUDGET // len(ids))) if trace else 1
        stops = [len(ids) * step // steps for step in range(1, steps + 1)]
        return Reading(text, ids, stops, [self.positive(ids[:stop], network) for stop in stops])


REVIEWS = Entry("sentiment", asdict(Recipe()), ReviewReader)
