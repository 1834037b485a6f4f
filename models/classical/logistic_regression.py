"""Classifiers that answer with a probability: Gaussian ones, and logistic regression."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, softmax
from scipy.stats import multivariate_normal
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

WEAK_PENALTY = 10_000  # as scikit-learn's C: it only keeps weights finite on separable data
BLUR = 1e-6  # added to each standardised variance, so that even one point makes a bell


@dataclass(frozen=True)
class Linear:
    W: np.ndarray  # (classes, features): the scores are X @ W.T + b, in the data's own units
    b: np.ndarray  # (classes,)
    answers: np.ndarray  # (n,) the likeliest class of each row
    scores: np.ndarray  # (places, classes)
    probabilities: np.ndarray  # (places, classes)


@dataclass(frozen=True)
class Bells:
    priors: np.ndarray  # (classes,)
    means: np.ndarray  # (classes, features), in the data's own units
    covariances: np.ndarray  # (classes, features, features)
    answers: np.ndarray  # (n,)
    probabilities: np.ndarray  # (places, classes)


@dataclass(frozen=True)
class LineAndCurve:
    line: np.ndarray  # slope and intercept, by least squares
    curve: np.ndarray  # w and b of σ(wx + b)
    right: np.ndarray  # how many each gets right, saying yes above 0.5


@dataclass(frozen=True)
class Descent:
    path: np.ndarray  # (steps + 1, 2): w and b
    losses: np.ndarray  # (steps + 1,)
    accuracies: np.ndarray  # (steps + 1,)
    surface: np.ndarray  # (places,) the loss at each (w, b)


@dataclass(frozen=True)
class Transformed:
    features: np.ndarray  # (n, 2) the new ones
    fit: Linear  # on the new features


@dataclass(frozen=True)
class Stack:
    steps: np.ndarray  # (moments,) the steps that were recorded
    hidden: np.ndarray  # (moments, n, 2): what the first two units make of each row
    last_unit: np.ndarray  # (moments, 3): its two weights and its bias
    scores: np.ndarray  # (moments, places)
    losses: np.ndarray  # (moments,)
    accuracies: np.ndarray  # (moments,)


def logistic(
    X: np.ndarray,
    y: np.ndarray,
    places: np.ndarray,
    held_out: np.ndarray | None = None,
    C: float = WEAK_PENALTY,
) -> Linear:
    """With more than two classes this is softmax regression."""
    training = slice(None) if held_out is None else ~held_out
    scaler = StandardScaler().fit(X[training])
    fit = LogisticRegression(C=C, solver="newton-cg")
    fit.fit(scaler.transform(X[training]), y[training])
    W = fit.coef_ / scaler.scale_
    b = fit.intercept_ - W @ scaler.mean_
    if len(W) == 1:  # two classes: the softmax of (0, z) is the sigmoid of z
        W, b = np.vstack([np.zeros_like(W), W]), np.append(0, b)
    scores = places @ W.T + b  # ✎ one weighted sum for each class
    probabilities = softmax(scores, axis=1)  # ✎ positive, and adding up to 1
    return Linear(W, b, (X @ W.T + b).argmax(axis=1), scores, probabilities)


def gaussian(
    X: np.ndarray, y: np.ndarray, places: np.ndarray, held_out: np.ndarray, shape: str
) -> Bells:
    """One bell for each class. Its `shape` is "own", "shared" or "naive"."""
    scaler = StandardScaler().fit(X[~held_out])
    U, labels, identity = scaler.transform(X[~held_out]), y[~held_out], np.eye(X.shape[1])
    groups = [U[labels == label] for label in np.unique(labels)]
    priors = np.array([len(group) / len(U) for group in groups])
    means = np.array([group.mean(axis=0) for group in groups])  # ✎ each class's mean
    covariances = np.array([np.cov(group.T, bias=True) for group in groups])  # ÷ n: the likeliest
    if shape == "shared":
        covariances[:] = np.average(covariances, axis=0, weights=priors)  # ✎ their weighted mean
    elif shape == "naive":
        covariances *= identity  # ✎ keep only the diagonal
    bells = list(map(multivariate_normal, means, covariances + BLUR * identity))

    def posterior(rows: np.ndarray) -> np.ndarray:
        """Bayes' rule, in logarithms because densities far from a bell round to zero."""
        log_densities = np.column_stack([bell.logpdf(scaler.transform(rows)) for bell in bells])
        return softmax(log_densities + np.log(priors), axis=1)

    return Bells(
        priors,
        scaler.inverse_transform(means),
        covariances * np.outer(scaler.scale_, scaler.scale_),
        posterior(X).argmax(axis=1),
        posterior(places),
    )


def line_and_curve(x: np.ndarray, y: np.ndarray) -> LineAndCurve:
    line = np.polyfit(x, y, 1)  # ✎ least squares, as if 0 and 1 were amounts
    fit = logistic(x[:, None], y, x[:, None])
    right = [np.sum((np.polyval(line, x) > 0.5) == y), np.sum(fit.answers == y)]
    return LineAndCurve(line, np.array([fit.W[1, 0], fit.b[1]]), np.array(right))


def mean_loss(z: np.ndarray, y: np.ndarray, loss: str) -> np.ndarray:
    """Over the last axis of the scores z. `loss` is "cross-entropy" or "squared"."""
    if loss == "squared":
        return ((expit(z) - y) ** 2).mean(axis=-1)
    return np.logaddexp(0, (1 - 2 * y) * z).mean(axis=-1)  # −ln P(the true class), without overflow


def descend(
    x: np.ndarray,
    y: np.ndarray,
    start: np.ndarray,
    rate: float,
    steps: int,
    loss: str,
    places: np.ndarray,
) -> Descent:
    """Gradient descent on σ(wx + b), with x standardised."""
    X = np.column_stack([(x - x.mean()) / x.std(), np.ones(len(x))])  # (n, 2)
    path = [start]
    for _ in range(steps):
        p = expit(X @ path[-1])  # ✎ the sigmoid of each row's score
        push = p - y  # ✎ the slope of cross-entropy along the score
        if loss == "squared":
            push = push * 2 * p * (1 - p)  # nearly 0 when the model is sure, even wrongly
        path.append(path[-1] - rate * X.T @ push / len(y))
    scores = np.array(path) @ X.T  # (steps + 1, n)
    return Descent(
        np.array(path),
        mean_loss(scores, y, loss),
        ((scores > 0) == y).mean(axis=1),
        mean_loss(places @ X.T, y, loss),
    )


def transformed(X: np.ndarray, y: np.ndarray, places: np.ndarray, transform: str) -> Transformed:
    scale = StandardScaler().fit(X).transform

    def new_features(rows: np.ndarray) -> np.ndarray:
        u, v = scale(rows).T
        distances = np.hypot(u + 1, v + 1), np.hypot(u - 1, v - 1)  # ✎ to (−1, −1) and (1, 1)
        options = {"distances": distances, "product": (u, u * v), "squares": (u**2, v**2)}
        return np.column_stack(options[transform])

    return Transformed(new_features(X), logistic(new_features(X), y, new_features(places)))


def stack_gradients(
    U: np.ndarray, y: np.ndarray, first: np.ndarray, last: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Of the cross-entropy. U is (n, 3), ending in ones; `first` is (3, 2) and `last` is (3,)."""
    hidden = expit(U @ first)  # ✎ two logistic regressions side by side
    push = (expit(hidden @ last[:2] + last[2]) - y) / len(y)  # (n,)
    passed_back = push[:, None] * last[:2] * hidden * (1 - hidden)  # (n, 2)
    return U.T @ passed_back, np.append(push @ hidden, push.sum())


def stack(
    X: np.ndarray, y: np.ndarray, places: np.ndarray, rate: float, seed: int, steps: int = 400
) -> Stack:
    """Two units make new features for a third, and all three learn together."""
    scale = StandardScaler().fit(X).transform
    U, V = (np.column_stack([scale(rows), np.ones(len(rows))]) for rows in (X, places))
    rng = np.random.default_rng(seed)
    first, last = rng.normal(size=(3, 2)), rng.normal(size=3)
    moments = []
    for step in range(steps + 1):
        if step % 10 == 0:
            hidden = expit(U @ first)
            z = hidden @ last[:2] + last[2]
            scores = expit(V @ first) @ last[:2] + last[2]
            quality = mean_loss(z, y, "cross-entropy"), np.mean((z > 0) == y)
            moments.append((step, hidden, last, scores, *quality))
        first_slope, last_slope = stack_gradients(U, y, first, last)
        first, last = first - rate * first_slope, last - rate * last_slope
    return Stack(*map(np.array, zip(*moments, strict=True)))
