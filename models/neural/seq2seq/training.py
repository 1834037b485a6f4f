"""Train the shipped translators: `ai-lab train seq2seq`."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby
from pathlib import Path

import keras
import numpy as np
import tensorflow as tf

from models.neural.card import Card
from models.neural.seq2seq import corpus, scoring
from models.neural.seq2seq.corpus import Sentence
from models.neural.seq2seq.networks import translator_net, weights_of
from models.neural.seq2seq.text import END, START, numbered, vocabulary
from models.neural.seq2seq.translator import BANDS, NETWORKS, TRANSLATOR, Recipe, Translator

Pair = tuple[np.ndarray, np.ndarray]  # English ids, and Chinese ids from START to END
Batch = tuple[tuple[np.ndarray, np.ndarray], np.ndarray]

ENTRY = TRANSLATOR
FULL = Recipe()
QUICK = Recipe(width=24, epochs=3, batch_size=32, learning_rate=0.03, longest=4, sentences=1500)

PADDING = -1  # as a target, which the loss leaves out
SAMPLES_PER_BAND = 40
DATA = [
    "cmn.txt (tatoeba.org, by way of manythings.org/anki; CC BY 2.0 FR), converted to Taiwan's "
    "characters with OpenCC: split by English sentence with seed 0 into 90% to train, "
    "4% to validate and 6% to test",
    "samples.json: held-out sentences drawn at random, with their Tatoeba numbers and authors",
]
METHOD = (
    "A two-way GRU reads English words and a GRU writes Chinese characters, with dot-product "
    "attention or with the encoder's last states in its place. Teacher forcing, AdamW with a "
    "warm-up and a cosine decay, and the epoch that best predicts the next validation character. "
    "Scores are from greedy decoding with the stored float16 weights, without punctuation, against "
    "the closest reference: exact matches, and the mean chrF (1-3-grams, beta 2) with its "
    "standard error. nearest is the baseline, the translation of the nearest training sentence "
    "by TF-IDF."
)


def train(folder: Path, recipe: Recipe) -> None:
    training, validation, test = (part[: recipe.sentences] for part in corpus.split(recipe.longest))
    english = vocabulary((s.tokens for s in training), recipe.at_least)
    chinese = vocabulary((text for s in training for text in s.translations), recipe.at_least)
    for language, known in {"english": english, "chinese": chinese}.items():
        (folder / f"{language}.txt").write_text("\n".join(known) + "\n", "utf-8")

    pairs, held_pairs = (paired(part, english, chinese) for part in (training, validation))
    parameters, forced = {}, {}
    for name in NETWORKS:
        keras.utils.set_random_seed(recipe.seed)
        shape = (len(english), len(chinese), recipe.width)
        model = translator_net(*shape, attention=name == "attention", dropout=recipe.dropout)
        forced[f"{name} next character"] = round(fit(model, pairs, held_pairs, recipe), 4)
        halved = {key: array.astype(np.float16) for key, array in weights_of(model).items()}
        np.savez_compressed(folder / f"{name}.npz", allow_pickle=False, **halved)
        parameters[name] = model.count_params()

    translator = Translator(folder)
    samples = scoring.translated(translator, training, validation)
    scores: dict[str, dict[str, float]] = {
        "training": {"examples": len(training), "pairs": len(pairs)},
        "validation": scoring.summarised(samples) | forced,
    }
    shown = []
    if recipe == FULL:
        samples = scoring.translated(translator, training, test)
        scores["test"] = scoring.summarised(samples)
        for band in BANDS:
            alike = [sample for sample in samples if sample.band == band]
            scores[f"test {band}"] = scoring.summarised(alike)
            shown += alike[:SAMPLES_PER_BAND]  # the split has already shuffled them
    lines = ",\n".join(json.dumps(asdict(sample), ensure_ascii=False) for sample in shown)
    (folder / "samples.json").write_text(f"[\n{lines}\n]\n", "utf-8")
    Card(DATA, METHOD, asdict(recipe), parameters, scores).write(folder)


def paired(sentences: Sequence[Sentence], english: np.ndarray, chinese: np.ndarray) -> list[Pair]:
    return [
        (numbered(sentence.tokens, english), np.r_[START, numbered(list(text), chinese), END])
        for sentence in sentences
        for text in sentence.translations
    ]


def fit(model: keras.Model, pairs: list[Pair], held: list[Pair], recipe: Recipe) -> float:
    """Leaves the model at its best epoch, and returns that epoch's validation accuracy."""
    rng = np.random.default_rng(recipe.seed)
    batches = [b for _ in range(recipe.epochs) for b in batched(pairs, recipe.batch_size, rng)]
    checks = batched(held, recipe.batch_size, rng)
    warm = len(batches) // 15
    rate = keras.optimizers.schedules.CosineDecay(
        0.0, len(batches) - warm, warmup_target=recipe.learning_rate, warmup_steps=warm
    )
    model.compile(
        keras.optimizers.AdamW(rate, recipe.weight_decay, beta_2=0.98, global_clipnorm=1),
        keras.losses.SparseCategoricalCrossentropy(from_logits=True, ignore_class=PADDING),
        metrics=[next_character],
    )
    best = keras.callbacks.EarlyStopping(
        "val_next_character", mode="max", patience=recipe.epochs, restore_best_weights=True
    )
    history = model.fit(
        _dataset(batches),
        epochs=recipe.epochs,
        steps_per_epoch=len(batches) // recipe.epochs,
        validation_data=_dataset(checks),
        callbacks=[best],
        shuffle=False,
        verbose=2,
    )
    return float(max(history.history["val_next_character"]))


def next_character(targets: tf.Tensor, scores: tf.Tensor) -> tf.Tensor:
    """Whether each likeliest character is the right one, leaving out the padding."""
    targets = tf.cast(targets, tf.int64)
    return tf.cast(tf.equal(tf.argmax(scores, -1), targets)[targets != PADDING], tf.float32)


def batched(pairs: list[Pair], size: int, rng: np.random.Generator) -> list[Batch]:
    """One epoch. A batch's English is all one length, and its Chinese nearly so."""
    ordered = sorted(pairs, key=lambda pair: (len(pair[0]), len(pair[1]) + 3 * rng.random()))
    batches = []
    for _, group in groupby(ordered, key=lambda pair: len(pair[0])):
        english, chinese = zip(*group, strict=True)
        if len(english) < size // 8:  # so few would only jolt the weights
            continue
        for rows in np.array_split(np.arange(len(english)), max(1, round(len(english) / size))):
            ids = keras.utils.pad_sequences(
                [chinese[row] for row in rows], padding="post", value=PADDING
            )
            # Teacher forcing: the input is the right answer, one step late.
            inputs = (np.array([english[row] for row in rows], np.int32), ids[:, :-1].clip(0))
            batches.append((inputs, ids[:, 1:]))
    return [batches[index] for index in rng.permutation(len(batches))]


def _dataset(batches: list[Batch]) -> tf.data.Dataset:
    """Held as tensors: from_generator retunes the memory allocator, which slows every step."""

    def flattened(arrays: Sequence[np.ndarray]) -> tf.data.Dataset:
        values = np.concatenate([array.ravel() for array in arrays])
        rows = tf.RaggedTensor.from_row_lengths(values, [array.size for array in arrays])
        shapes = [array.shape for array in arrays]
        return tf.data.Dataset.from_tensor_slices((rows, shapes)).map(tf.reshape)

    inputs, targets = zip(*batches, strict=True)
    english, so_far = map(flattened, zip(*inputs, strict=True))
    return tf.data.Dataset.zip((english, so_far), flattened(targets))
