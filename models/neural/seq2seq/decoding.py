"""Translate a character at a time in NumPy, keeping every step."""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from models.neural.cells import gru_step
from models.neural.seq2seq.text import END, SPECIAL, START, UNKNOWN, numbered

MAX_STEPS = 30
CANDIDATES = 5


@dataclass(frozen=True)
class Translation:
    text: str
    finished: bool  # it wrote the end mark before running out of steps
    unknown: list[str]  # words that it read as □
    fed: list[str]  # the character that went in at each step
    candidates: list[list[str]]  # (steps, CANDIDATES), the likeliest first
    chances: np.ndarray  # (steps, CANDIDATES)
    written: list[str]  # the character that each step added to the text
    written_chances: np.ndarray  # (steps,)
    attention: np.ndarray  # (steps, words); no columns without attention

    @property
    def guessed(self) -> list[bool]:
        """Whether each written character was also its own first choice."""
        return [
            best[0] == written != SPECIAL[UNKNOWN]
            for best, written in zip(self.candidates, self.written, strict=True)
        ]

    @property
    def loss(self) -> float:
        return float(-np.log(self.written_chances).mean())

    def with_slip(self, step: int) -> str:
        """The text up to this step (from 1), ending in its least likely candidate instead.

        The runner-up would often be just another way to say the same thing.
        """
        other = next(mark for mark in self.candidates[step - 1][::-1] if mark not in SPECIAL)
        return self.text[: step - 1] + other


def cell(weights: dict[str, np.ndarray], name: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return weights[f"{name}_kernel"], weights[f"{name}_recurrent"], weights[f"{name}_bias"]


def read(x: np.ndarray, weights: dict[str, np.ndarray], reader: str) -> np.ndarray:
    """A GRU's state after each row of x: (words, width)."""
    states = [np.zeros_like(x[0])]
    for vector in x:
        states.append(gru_step(vector, states[-1], *cell(weights, reader)).h)
    return np.array(states[1:])


def encode(ids: np.ndarray, weights: dict[str, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """A note on each word, (words, 2 * width), and a summary of them all, (2 * width,)."""
    x = weights["word_vectors"][ids]  # (words, width)
    forward, backward = read(x, weights, "forward"), read(x[::-1], weights, "backward")[::-1]
    # Adding x keeps each note about its own word, which makes the word easier to look up.
    return np.hstack([forward + x, backward + x]), np.hstack([forward[-1], backward[0]])


def attend(h: np.ndarray, notes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each word's share of the attention, and the notes blended in those shares."""
    scores = notes @ h / 4  # dividing keeps softmax from settling on one word too early
    shares = softmax(scores)  # ✎ turn the scores into shares that add up to 1
    context = shares @ notes  # ✎ the notes, weighted by their shares
    return shares, context


def translate(
    tokens: list[str],
    english: np.ndarray,  # the vocabularies
    chinese: np.ndarray,
    attention: bool,
    given: str = "",
    **weights: np.ndarray,
) -> Translation:
    """Writes the likeliest character at each step, once it has copied those that are `given`.

    Giving a whole translation and its end mark is teacher forcing.
    """
    weights = {name: np.asarray(array, np.float32) for name, array in weights.items()}
    ids, forced = numbered(tokens, english), numbered(list(given), chinese)
    notes, summary = encode(ids, weights)

    h, path, looks = summary, [START], []
    steps: list[np.ndarray] = []
    while path[-1] != END and len(steps) < max(MAX_STEPS, len(forced)):
        h = gru_step(weights["character_vectors"][path[-1]], h, *cell(weights, "decoder")).h
        shares, context = attend(h, notes) if attention else (np.empty(0), summary)
        mixed = np.tanh(np.hstack([h, context]) @ weights["mix_kernel"] + weights["mix_bias"])
        chances = softmax(weights["character_vectors"] @ mixed)  # (characters,)
        likeliest = np.argmax(chances)  # ✎ the number of the character with the highest chance
        path.append(int(forced[len(steps)] if len(steps) < len(forced) else likeliest))
        steps.append(chances)
        looks.append(shares)

    table = np.array(steps, float)  # (steps, characters)
    best = np.argsort(-table, axis=1)[:, :CANDIDATES]
    return Translation(
        text="".join(chinese[[index for index in path[1:] if index != END]]),
        finished=path[-1] == END,
        unknown=[token for token, index in zip(tokens, ids, strict=True) if index == UNKNOWN],
        fed=chinese[path[:-1]].tolist(),
        candidates=chinese[best].tolist(),
        chances=np.take_along_axis(table, best, axis=1),
        written=chinese[path[1:]].tolist(),
        written_chances=table[np.arange(len(table)), path[1:]],
        attention=np.array(looks, float),
    )
