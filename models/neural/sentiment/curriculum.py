"""What the review networks learn from: texts, each with a probability of "positive" to imitate."""

import random
import re
from dataclasses import dataclass

import numpy as np

from models.data.reviews import Reviews, taiwanese_training
from models.neural.sentiment import teacher
from models.neural.sentiment.compose import compose
from models.neural.sentiment.reader import Recipe
from models.neural.sentiment.text import Vocabulary


@dataclass(frozen=True)
class Curriculum:
    vocabulary: Vocabulary
    embeddings: np.ndarray  # (vocabulary, width)
    texts: list[str]
    positive: np.ndarray  # (texts,) the probability to imitate


def prepare(waimai: Reviews, recipe: Recipe) -> Curriculum:
    rng = random.Random(recipe.seed)
    written, composed = taiwanese_training(), compose(recipe.composed, rng)
    labelled = waimai + written
    bert = teacher.Bert(recipe.seed)
    vocabulary = Vocabulary.from_texts(labelled.texts + composed.texts)
    embeddings = bert.embeddings(vocabulary, recipe.embedding_width)

    mainland = waimai.texts + [excerpt(waimai.texts, rng) for _ in range(recipe.excerpts)]
    tfidf = teacher.tfidf_classifier(waimai)
    taught = tfidf.predict_proba(mainland)[:, 1]
    texts = written.texts + composed.texts
    positive = 0.02 + 0.96 * np.array(written.labels + composed.labels)
    if recipe.teacher_epochs:
        rehearsal = labelled + compose(1000, rng)
        bert.fine_tune(rehearsal, recipe.teacher_epochs, np.random.default_rng(recipe.seed))
        taught = (taught + bert.positive(mainland)) / 2
        new = [excerpt(written.texts, rng) for _ in range(recipe.excerpts)]
        new += bert.reworded([rng.choice(written.texts) for _ in range(recipe.reworded)], rng)
        texts, positive = texts + new, np.concatenate([positive, bert.positive(new)])
    known = len(waimai.texts)
    taught[:known] = 0.3 * taught[:known] + 0.7 * np.array(waimai.labels)
    long = spliced(waimai.texts, recipe.spliced, random.Random(recipe.seed + 1))
    targets = np.concatenate([taught, positive, tfidf.predict_proba(long)[:, 1]])
    return Curriculum(vocabulary, embeddings, mainland + texts + long, targets)


def spliced(texts: list[str], count: int, rng: random.Random) -> list[str]:
    """The start of one review and the end of another: practice at weighing mixed evidence."""
    results = []
    for _ in range(count):
        first, second, cut = rng.choice(texts), rng.choice(texts), rng.random()
        results.append(first[: max(2, int(len(first) * cut))] + second[int(len(second) * cut) :])
    return results


def excerpt(texts: list[str], rng: random.Random) -> str:
    """A few clauses of one review, or of two: new text, for the teachers to label."""

    def clauses() -> list[str]:
        parts = re.findall(r"[^，。！,!]+", rng.choice(texts)) or ["。"]
        first = rng.randrange(len(parts))
        return parts[first : first + rng.randint(1, 3)]

    return "，".join(clauses() + (clauses() if rng.random() < 0.5 else []))[:60]
