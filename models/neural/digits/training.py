"""Train the shipped digit networks: `ai-lab train digits`."""

from dataclasses import asdict
from itertools import islice
from pathlib import Path

import keras
import numpy as np

from models.data import handwriting
from models.data.pictures import read_idx
from models.neural.card import Card
from models.neural.digits import augment, evaluation, networks
from models.neural.digits.frame import frame_like_mnist
from models.neural.digits.reader import DIGITS, DigitReader, Recipe
from models.neural.export import export

ENTRY = DIGITS
FULL = Recipe()
QUICK = Recipe(cnn_filters=8, epochs=2, mnist_pictures=3000, pen_digits=1000, non_digits=100)

DATA = [
    "MNIST (LeCun, Cortes, Burges; CC BY-SA 3.0): the first 55,000 training pictures to train, "
    "the last 5,000 to validate, the 10,000 test pictures to test",
    "Pendigits (Alpaydin, Alimoglu; UCI): writers 1-19 to train, 20-22 to validate, 23-30 to test",
    "USPS (US Postal Service, LeCun et al.): to test only",
]
METHOD = (
    "Each epoch redraws every example with a new slant, width, pen and resolution. Generated "
    "scribbles, dots and blotches have a uniform target, which teaches doubt. AdamW with a cosine "
    "schedule. Scores are accuracies through the app's own ink finding, framing and runtime."
)


def train(folder: Path, recipe: Recipe) -> None:
    models = fit(recipe)
    for model in models:
        export(model, folder)
    reader = DigitReader(folder)
    sets = evaluation.validation_sets() | (evaluation.held_out_sets() if recipe == FULL else {})
    limit = None if recipe == FULL else 300
    scores = {name: evaluation.score(reader, islice(sets[name], limit)) for name in sets}
    parameters = {model.name: model.count_params() for model in models}
    Card(DATA, METHOD, asdict(recipe), parameters, scores).write(folder)


def fit(recipe: Recipe) -> list[keras.Model]:
    keras.utils.set_random_seed(recipe.seed)
    rng = np.random.default_rng(recipe.seed)
    pictures, labels = (part[: recipe.mnist_pictures] for part in read_idx("mnist", "train"))
    pen_digits = [d for d in handwriting.pendigits() if d.writer in evaluation.TRAINING_WRITERS]

    models = [networks.cnn(recipe.cnn_filters), networks.dense_net(recipe.dense_units)]
    examples = recipe.mnist_pictures + recipe.pen_digits + recipe.non_digits
    steps = recipe.epochs * examples // recipe.batch_size
    for model in models:
        schedule = keras.optimizers.schedules.CosineDecay(recipe.learning_rate, steps)
        optimizer = keras.optimizers.AdamW(schedule, weight_decay=0.02)
        model.compile(optimizer, "categorical_crossentropy", steps_per_execution=16)

    for epoch in range(recipe.epochs):
        drawn = [pen_digits[i] for i in rng.integers(len(pen_digits), size=recipe.pen_digits)]
        inks = [
            *(augment.vary_picture(picture, rng) for picture in pictures),
            *(augment.vary_strokes(digit.strokes, rng) for digit in drawn),
            *(augment.not_a_digit(pictures, rng) for _ in range(recipe.non_digits)),
        ]
        x = np.stack([frame_like_mnist(ink) for ink in inks])[..., None]  # (n, 28, 28, 1)
        one_hot = np.eye(10)[[*labels, *(digit.label for digit in drawn)]]
        y = np.vstack([one_hot, np.full((recipe.non_digits, 10), 0.1)])  # (n, 10)
        for model in models:
            model.fit(x, y, recipe.batch_size, initial_epoch=epoch, epochs=epoch + 1, verbose=2)
    return models
