"""Train a network for each plan, choose on validation data, and test only the chosen one."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import keras
import numpy as np

from models.neural.fitting import Examples, Watch, fit, predictor
from models.neural.plan import Curves, Plan, Run


def train_each(
    build: Callable[[Any], keras.Model],
    examples: Examples,
    plans: Sequence[Plan],
    watch: Watch,
    augment: Callable[[Any], keras.Layer | None] = lambda plan: None,
) -> tuple[list[Curves], keras.Model]:
    """Every plan's curves and the best network. Validation takes the last rows, as Keras does."""
    x, y = examples[0], examples[1].ravel()
    curves: list[Curves] = []
    for plan in plans:
        keras.utils.set_random_seed(plan.seed)
        model = build(plan)
        rows = min(plan.rows, len(y))
        cut = rows - round(rows * plan.validation)
        training, validation = (x[:cut], y[:cut]), (x[cut:rows], y[cut:rows])
        curves.append(fit(model, training, validation, plan, watch, augment(plan)))
        if winner(curves) == len(curves) - 1:
            best = model
    return curves, best


def winner(curves: list[Curves]) -> int:
    return int(np.argmax([-1 if each.diverged else each.score for each in curves]))


def examine(
    curves: list[Curves], model: keras.Model, test: Examples, watch: Watch, **extras: Any
) -> Run:
    truth, predicted = test[1].ravel(), predictor(model, watch)(test[0]).argmax(axis=1)
    accuracy = float(np.mean(predicted == truth))  # ✎ the share of right answers
    with tempfile.TemporaryDirectory() as folder:
        model.save(Path(folder, "model.keras"))
        saved = Path(folder, "model.keras").read_bytes()
    return Run(curves, winner(curves), truth.tolist(), predicted.tolist(), accuracy, extras, saved)


def with_channels(pictures: Examples) -> Examples:
    """Grey pictures come as (n, rows, columns); the networks take one more axis."""
    x, y = pictures
    return x.reshape(*x.shape[:3], -1), y.ravel()
