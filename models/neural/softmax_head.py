"""One softmax layer on fixed features: all that has to be learnt when the rest is borrowed."""

from dataclasses import dataclass

import numpy as np
from scipy.special import log_softmax, softmax


@dataclass(frozen=True)
class Head:
    weights: np.ndarray  # (features, classes)
    bias: np.ndarray  # (classes,)
    training: list[list[float]]  # (epoch, loss, accuracy) after each epoch
    held_out: list[list[float]]  # the same, on examples that it never learns from


def probabilities(features: np.ndarray, weights: np.ndarray, bias: np.ndarray) -> np.ndarray:
    return softmax(features @ weights + bias, axis=-1)  # ✎ scores, turned into probabilities


def loss_and_accuracy(scores: np.ndarray, y: np.ndarray) -> list[float]:
    loss = -log_softmax(scores, axis=1)[np.arange(len(y)), y].mean()
    return [float(loss), float(np.mean(scores.argmax(axis=1) == y))]


def train_head(
    X: np.ndarray,
    y: np.ndarray,
    held_out: np.ndarray,
    classes: int,
    epochs: int = 50,
    batch_size: int = 16,
    learning_rate: float = 0.001,
    seed: int = 0,
) -> Head:
    """X: (n, features); y: (n,) class numbers; held_out: (n,), true for the rows to keep back."""
    learning = np.flatnonzero(~held_out)
    X = X.astype(float)
    mean = X[learning].mean(axis=0)
    spread = (X[learning] - mean).std() or 1.0
    Z, wanted = (X - mean) / spread, np.eye(classes)[y]
    weights, bias = np.zeros((X.shape[1], classes)), np.zeros(classes)
    shuffler, training, checks = np.random.default_rng(seed), [], []
    for epoch in range(1, epochs + 1):
        order = shuffler.permutation(learning)
        for start in range(0, len(order), batch_size):
            batch = order[start : start + batch_size]
            error = probabilities(Z[batch], weights, bias) - wanted[batch]  # (batch, classes)
            weights -= learning_rate * Z[batch].T @ error / len(batch)  # ✎ a step downhill
            bias -= learning_rate * error.mean(axis=0)
        scores = Z @ weights + bias
        training.append([epoch, *loss_and_accuracy(scores[learning], y[learning])])
        if held_out.any():
            checks.append([epoch, *loss_and_accuracy(scores[held_out], y[held_out])])
    # The scaling goes into the weights, so that nobody who uses them can forget it.
    return Head(weights / spread, bias - mean @ weights / spread, training, checks)
