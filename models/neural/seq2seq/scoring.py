"""Measure translations against people's, beside a translator that only looks sentences up."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import pairwise_distances_argmin

from models.neural.seq2seq.chrf import bare, overlap
from models.neural.seq2seq.corpus import Sentence
from models.neural.seq2seq.decoding import translate
from models.neural.seq2seq.text import words_in
from models.neural.seq2seq.translator import BANDS, NETWORKS, Sample, Translator


def band_of(sentence: Sentence) -> str:
    return next(band for band, most in BANDS.items() if words_in(sentence.tokens) <= most)


def nearest(training: Sequence[Sentence], held: Sequence[Sentence]) -> list[str]:
    """The translation of the training sentence that shares the most telling words."""
    counter = TfidfVectorizer(analyzer=lambda sentence: sentence.tokens)
    known = counter.fit_transform(training)
    places = pairwise_distances_argmin(counter.transform(held), known, metric="cosine")
    return [training[place].translations[0] for place in places]


def translated(
    translator: Translator, training: Sequence[Sentence], held: Sequence[Sentence]
) -> list[Sample]:
    outputs = {"nearest": nearest(training, held)}
    for name in NETWORKS:
        # Widened once here, and not again for every sentence.
        wide = {key: array.astype(np.float32) for key, array in translator.weights[name].items()}
        arguments = translator.arguments(name) | wide
        outputs[name] = [translate(sentence.tokens, **arguments).text for sentence in held]
    samples = []
    for row, sentence in enumerate(held):
        ours = {name: texts[row] for name, texts in outputs.items()}
        marks = {
            name: round(max(overlap(text, theirs).chrf for theirs in sentence.translations), 4)
            for name, text in ours.items()
        }
        band = band_of(sentence)
        samples.append(
            Sample(sentence.english, sentence.translations, sentence.credits, band, ours, marks)
        )
    return samples


def summarised(samples: Sequence[Sample]) -> dict[str, float]:
    """Means over sentences. Where people gave several translations, the closest one counts."""
    scores: dict[str, float] = {"examples": len(samples)}
    for name in samples[0].outputs:
        marks = [sample.chrf[name] for sample in samples]
        exact = [bare(s.outputs[name]) in map(bare, s.translations) for s in samples]
        scores[f"{name} chrf"] = round(float(np.mean(marks)), 4)
        scores[f"{name} chrf error"] = round(float(np.std(marks) / len(marks) ** 0.5), 4)
        scores[f"{name} exact"] = round(float(np.mean(exact)), 4)
    return scores
