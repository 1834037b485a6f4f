"""Food reviews with their labels: 1 is positive, 0 is negative."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import pandas as pd
from sklearn.model_selection import train_test_split

from models import paths
from models.data import catalogue


@dataclass(frozen=True)
class Reviews:
    texts: list[str]
    labels: list[int]

    def __add__(self, other: "Reviews") -> "Reviews":
        return Reviews(self.texts + other.texts, self.labels + other.labels)

    def split(self, share: float) -> tuple["Reviews", "Reviews"]:
        """Shuffled and stratified, because waimai_10k is sorted by label."""
        texts, held_texts, labels, held_labels = train_test_split(
            self.texts, self.labels, test_size=share, stratify=self.labels, random_state=0
        )
        return Reviews(texts, labels), Reviews(held_texts, held_labels)


def waimai() -> tuple[Reviews, Reviews, Reviews]:
    """Training, validation and test reviews. The test set is a fifth of the whole."""
    rest, test = _read(catalogue.fetch("waimai_10k/waimai_10k.csv")).split(0.2)
    return *rest.split(0.125), test


def taiwanese(part: Literal["validation", "test"]) -> Reviews:
    """Model-written, model-labelled reviews in everyday Taiwanese wording."""
    return _read(paths.ASSETS / "sentiment" / f"taiwan-{part}.csv")


def taiwanese_training() -> Reviews:
    """More of the same kind. None shares 40% of its character pairs with a held-out one."""
    files = sorted((paths.ASSETS / "sentiment").glob("training-*.csv"))
    return sum(map(_read, files), Reviews([], []))


def _read(path: Path) -> Reviews:
    table = pd.read_csv(path, keep_default_na=False)
    return Reviews(table["review"].tolist(), table["label"].tolist())
