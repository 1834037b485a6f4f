"""Texts to train on, cut into tokens once. Each order then takes its own vocabulary from them."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain

import numpy as np
import pandas as pd

from models.data import reviews
from models.data.reviews import Reviews
from models.neural.recurrent.text import FIRST_ID, TOKEN, forms, pad
from models.neural.sentiment.text import PADDING, UNKNOWN, characters
from models.problem import N_, Note, Problem

WAIMAI_FILE = "waimai_10k/waimai_10k.csv"
TITLES = {
    "waimai": N_("waimai_10k delivery reviews"),
    "taiwan": N_("Model-written, model-labelled Taiwanese reviews"),
}
MOODS = [N_("negative"), N_("positive")]

MAX_LENGTH, MAX_TOKENS, MAX_ALPHABET = 100, 5000, 2000
MIN_ROWS, MAX_ROWS, MIN_EACH, MAX_CLASSES = 20, 12_000, 5, 10
MIN_CHARACTERS = 200


def commonest(
    seen: np.ndarray, tokens: Sequence[str], fewest: int, most: int
) -> tuple[list[str], np.ndarray]:
    """A vocabulary, and each token's id in it. `seen` counts `tokens` from 1, as 0 is padding."""
    counts = np.bincount(seen.ravel(), minlength=len(tokens) + 1)[1:]
    kept = np.argsort(-counts, kind="stable")[: min(most, np.sum(counts >= fewest))]
    ids = np.full(len(tokens) + 1, UNKNOWN, np.int16)
    ids[0], ids[kept + 1] = PADDING, FIRST_ID + np.arange(len(kept))
    return [tokens[index] for index in kept], ids


def evenly_mixed(labels: np.ndarray) -> np.ndarray:
    """A shuffle in which every stretch of rows has the classes in the same shares as the whole."""
    order = np.random.default_rng(0).permutation(len(labels))
    groups = pd.Series(labels[order]).groupby(labels[order])
    return order[np.argsort((groups.cumcount() + 0.5) / groups.transform("size"), kind="stable")]


class Labelled:
    """`rows` texts for training and validation, and then the test texts."""

    def __init__(
        self, title: str, learn: Reviews, test: Reviews, classes: list[str], private: bool = False
    ) -> None:
        self.title, self.classes, self.private = title, classes, private
        self.rows, both = len(learn.texts), learn + test
        order = [*evenly_mixed(np.array(learn.labels)), *range(self.rows, len(both.texts))]
        self.labels = np.array(both.labels, np.int8)[order]
        cut = [TOKEN.findall(forms(both.texts[i][:1000])[1])[:MAX_LENGTH] for i in order]
        numbers, tokens = pd.factorize(np.array(list(chain.from_iterable(cut)), object))
        self.tokens = tokens.tolist()
        self.numbers = np.zeros((len(cut), MAX_LENGTH), np.int32)
        self.numbers[np.arange(MAX_LENGTH) < np.c_[list(map(len, cut))]] = numbers + 1
        self.encoded = lru_cache(16)(self._encoded)

    def _encoded(
        self, rows: int, training: int, length: int, pad_end: bool
    ) -> tuple[list[str], np.ndarray, np.ndarray]:
        """The vocabulary of the first `training` texts; then ids for `rows` texts, and the test's.

        A token seen only once stays unknown, so the network learns what to do with UNKNOWN.
        """
        numbers = self.numbers[:, :length]
        vocabulary, ids = commonest(numbers[:training], self.tokens, 2, MAX_TOKENS)
        if not vocabulary:
            raise Problem("No character or word appears twice, so there is nothing to learn from.")
        x, test_x = (pad(ids[part], pad_end) for part in (numbers[:rows], numbers[self.rows :]))
        return vocabulary, x, test_x


@cache
def labelled(name: str) -> Labelled:
    if name == "waimai":
        training, validation, test = reviews.waimai()
    else:
        training = reviews.taiwanese_training()
        validation, test = reviews.taiwanese("validation"), reviews.taiwanese("test")
    return Labelled(TITLES[name], training + validation, test, MOODS)


def own_labelled(texts: pd.Series, labels: pd.Series) -> tuple[Labelled, list[Note]]:
    """From two columns of a student's table, with notes on what was left out."""
    table = pd.DataFrame({"text": _as_text(texts), "label": _as_text(labels)})
    filled = table[(table != "").all(axis=1)]
    if filled.empty:
        raise Problem("No row has both a text and a label. Check the two columns.")
    table = filled.drop_duplicates()  # or the test would ask about texts that were trained on
    notes = []
    if empty := len(texts) - len(filled):
        notes.append(Note("Rows left out for an empty text or label: {count:,}.", count=empty))
    if repeats := len(filled) - len(table):
        notes.append(Note("Repeated rows left out: {count:,}.", count=repeats))
    counts = Counter(table["label"].tolist())
    _check_classes(counts)
    classes = sorted(counts)
    numbers = pd.Categorical(table["label"], classes).codes
    kept = np.arange(len(table))
    if len(table) > MAX_ROWS:
        firsts = table.groupby("label").cumcount().to_numpy() < MIN_EACH  # no class may vanish
        mixed = evenly_mixed(numbers)
        kept = mixed[np.argsort(~firsts[mixed], kind="stable")[:MAX_ROWS]]
        notes.append(Note("Training uses a sample of {count:,} rows.", count=MAX_ROWS))
    learn, test = Reviews(table["text"].iloc[kept].tolist(), numbers[kept].tolist()).split(0.2)
    return Labelled(N_("Your labelled texts"), learn, test, classes, private=True), notes


def _as_text(column: pd.Series) -> np.ndarray:
    text = column.astype(str).str.strip()
    if pd.api.types.is_numeric_dtype(column):
        text = text.str.removesuffix(".0")
    return text.where(column.notna(), "").to_numpy(object)


def _check_classes(counts: Counter[str]) -> None:
    if len(counts) == 1:
        raise Problem("Every text has the same label. Add texts of at least one other class.")
    if len(counts) > MAX_CLASSES:
        raise Problem(
            "The label column has {count:,} different values, and the limit is {limit}. "
            "Is it the right column?",
            count=len(counts),
            limit=MAX_CLASSES,
        )
    if counts.total() < MIN_ROWS:
        raise Problem(
            "Training needs at least {fewest} different labelled texts, and there are {count}.",
            fewest=MIN_ROWS,
            count=counts.total(),
        )
    name, count = counts.most_common()[-1]
    if count < MIN_EACH:
        raise Problem(
            "Each class needs at least {fewest} texts, and “{name}” has {count}.",
            fewest=MIN_EACH,
            name=name[:40],
            count=count,
        )


class Lines:
    """Text to imitate, as shuffled lines: `rows` characters to learn from, then a tenth to test."""

    def __init__(self, title: str, lines: Sequence[str], private: bool = False) -> None:
        self.title, self.private = title, private
        lines = list(filter(None, map(characters, lines)))
        order = np.random.default_rng(0).permutation(len(lines))
        text = "".join(f"{lines[index]}\n" for index in order)
        if len(text) < MIN_CHARACTERS:
            raise Problem(
                "Paste at least {fewest} characters for it to learn from. This text has {count}.",
                fewest=MIN_CHARACTERS,
                count=len(text),
            )
        numbers, alphabet = pd.factorize(np.array(list(text), object))
        self.numbers, self.alphabet = numbers + 1, alphabet.tolist()
        self.rows = len(numbers) * 9 // 10

    def encoded(self, rows: int, training: int) -> tuple[str, np.ndarray, np.ndarray]:
        """The first `training` characters' alphabet; then `rows` ids, and the test's."""
        alphabet, ids = commonest(self.numbers[:training], self.alphabet, 1, MAX_ALPHABET)
        return "".join(alphabet), ids[self.numbers[:rows]], ids[self.numbers[self.rows :]]


@cache
def review_lines() -> Lines:
    return Lines(N_("Model-written Taiwanese reviews"), reviews.taiwanese_training().texts)
