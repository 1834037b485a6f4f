"""What goes into a training and what comes out. The web process imports this, so no Keras here."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Plan:
    """How to train. Each kind of network adds its own shape to this."""

    rows: int = 60_000  # the first so many examples, those for validation included
    validation: float = 0.2
    epochs: int = 5
    batch_size: int = 100
    loss: str = "cross-entropy"  # or "mse"
    optimizer: str = "adam"
    learning_rate: float = 0.001
    one_cycle: bool = False  # the rate climbs to `learning_rate`, then sinks to nothing
    early_stopping: bool = False
    seed: int = 0


@dataclass
class Curves:
    """Rows of (epoch, loss, accuracy). They grow while the network trains."""

    training: list[list[float]] = field(default_factory=list)  # averaged since the row before
    validation: list[list[float]] = field(default_factory=list)  # after each epoch
    parameters: int = 0
    diverged: bool = False
    kept: int = -1  # the row of `validation` whose weights the network ends with

    @property
    def score(self) -> float:
        return self.validation[self.kept][2] if self.validation else 0.0


@dataclass(frozen=True)
class Run:
    curves: list[Curves]  # one for each plan
    best: int  # by validation accuracy: only this network sees the test data, and is saved
    truth: list[int]
    predicted: list[int]
    accuracy: float  # on the test data
    extras: dict[str, Any]  # whatever else a lesson measures or needs; fit for JSON
    model: bytes = field(repr=False)  # a .keras file
