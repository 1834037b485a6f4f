"""Train the shipped review networks: `ai-lab train sentiment`."""

from dataclasses import asdict
from pathlib import Path

import keras
import numpy as np
import tensorflow as tf

from models.data import reviews
from models.data.reviews import Reviews
from models.neural.card import Card
from models.neural.export import export
from models.neural.export_recurrent import recurrent_graph
from models.neural.sentiment import teacher
from models.neural.sentiment.curriculum import Curriculum, prepare
from models.neural.sentiment.networks import recurrent_net
from models.neural.sentiment.reader import NETWORKS, REVIEWS, Recipe, ReviewReader
from models.neural.sentiment.text import PADDING, UNKNOWN

ENTRY = REVIEWS
FULL = Recipe()
QUICK = Recipe(
    units=16,
    epochs=2,
    teacher_epochs=0,
    reviews=1500,
    excerpts=0,
    spliced=500,
    reworded=0,
    batch_size=32,
    composed=1000,
)

DATA = [
    "waimai_10k (SophonPlus/ChineseNlpCorpus): stratified with seed 0 into 70% to train, "
    "10% to validate and 20% to test",
    "assets/sentiment/training-*.csv, and reviews composed from phrases-*.txt there "
    "(model-written, model-labelled): to train",
    "assets/sentiment/taiwan-*.csv (model-written, model-labelled): to validate and to test",
]
METHOD = (
    "Pretrained embeddings and distillation. The embeddings start from bert-base-chinese's "
    "(Apache-2.0), shrunk by PCA. That model, fine-tuned on the training reviews, and a TF-IDF "
    "classifier give soft labels to those reviews, to excerpts, splices and reworded copies. "
    "Adam with a cosine schedule. "
    "Scores are accuracies through the app's own runtime; tfidf is the baseline, "
    "character 1-3-grams with logistic regression on waimai's training reviews."
)


def train(folder: Path, recipe: Recipe) -> None:
    training, validation, test = reviews.waimai()
    training = Reviews(training.texts[: recipe.reviews], training.labels[: recipe.reviews])
    curriculum = prepare(training, recipe)
    (folder / "vocabulary.txt").write_text(curriculum.vocabulary.known, "utf-8")
    parameters = {}
    for name in NETWORKS:
        model = fit(name, curriculum, recipe)
        export(model, folder, recurrent_graph)
        parameters[name] = model.count_params()

    sets = {"waimai-validation": validation, "taiwan-validation": reviews.taiwanese("validation")}
    if recipe == FULL:
        sets |= {"waimai-test": test, "taiwan-test": reviews.taiwanese("test")}
    reader, baseline = ReviewReader(folder), teacher.tfidf_classifier(training)
    scores = {
        name: {**score(reader, held), "tfidf": baseline.score(held.texts, held.labels)}
        for name, held in sets.items()
    }
    Card(DATA, METHOD, asdict(recipe), parameters, scores).write(folder)


def fit(name: str, curriculum: Curriculum, recipe: Recipe) -> keras.Model:
    keras.utils.set_random_seed(recipe.seed)
    rng = np.random.default_rng(recipe.seed)
    encoded = [curriculum.vocabulary.encode(text)[:200] for text in curriculum.texts]
    batches = [
        batch
        for _ in range(recipe.epochs)
        for batch in _batches(encoded, curriculum.positive, recipe.batch_size, rng)
    ]
    signature = (tf.TensorSpec((None, None), tf.int32), tf.TensorSpec((None, 2), tf.float32))
    data = tf.data.Dataset.from_generator(lambda: batches, output_signature=signature)

    model = recurrent_net(name, curriculum.embeddings, recipe.units)
    schedule = keras.optimizers.schedules.CosineDecay(recipe.learning_rate, len(batches))
    model.compile(keras.optimizers.Adam(schedule, clipnorm=1), "categorical_crossentropy")
    steps = len(batches) // recipe.epochs
    model.fit(
        data.prefetch(8), epochs=recipe.epochs, steps_per_epoch=steps, shuffle=False, verbose=2
    )
    return model


def score(reader: ReviewReader, held: Reviews) -> dict[str, float]:
    encoded = [reader.vocabulary.encode(text) for text in held.texts]
    accuracy = {
        name: float(
            np.mean(np.equal([reader.positive(i, name) > 0.5 for i in encoded], held.labels))
        )
        for name in NETWORKS
    }
    return {"examples": len(encoded), **accuracy}


def _batches(
    encoded: list[list[int]], positive: np.ndarray, size: int, rng: np.random.Generator
) -> list[tuple[np.ndarray, np.ndarray]]:
    """One epoch. Reviews of like length share a batch, and the little padding goes in front."""
    order = np.argsort(np.array([len(ids) for ids in encoded]) + rng.random(len(encoded)))
    groups = np.array_split(order, len(order) // size)
    batches = []
    for rows in (groups[index] for index in rng.permutation(len(groups))):
        ids = keras.utils.pad_sequences([encoded[row] for row in rows], value=PADDING)
        ids[rng.random(ids.shape) < 0.04] = UNKNOWN  # so that no verdict hangs on one character
        batches.append((ids, np.column_stack([1 - positive[rows], positive[rows]])))
    return batches
