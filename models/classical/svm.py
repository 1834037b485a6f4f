"""Support vector machines: the widest street between two classes, and what grows from that idea.

Here y is 0 or 1, and a positive score f(x) means class 1.
"""

import warnings
from dataclasses import dataclass

import numpy as np
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import auc, confusion_matrix, roc_curve
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR, OneClassSVM

from models.problem import Problem

MAX_STEPS = 20_000  # of the solver, which can run for hours on features in the thousands


@dataclass(frozen=True)
class Street:
    w: np.ndarray  # (features,): f(x) = w·x + b, in the data's own units
    b: float
    support: np.ndarray  # row numbers of the support vectors
    hinge: np.ndarray  # (n,) each point's loss
    accuracy: float
    converged: bool


@dataclass(frozen=True)
class Losses:
    mistake: np.ndarray
    hinge: np.ndarray
    cross_entropy: np.ndarray
    squared: np.ndarray
    sigmoid_squared: np.ndarray


@dataclass(frozen=True)
class Fit:
    at_rows: np.ndarray  # (n,) the score, or the prediction, for each row
    at_places: np.ndarray  # (places,)
    support: np.ndarray  # row numbers of the support vectors
    converged: bool


@dataclass(frozen=True)
class Lifted:
    z: np.ndarray  # (n,) each point's height
    street: Street  # among (x₁, x₂, z)
    at_places: np.ndarray  # (places,) its scores, back on the floor


@dataclass(frozen=True)
class Verdicts:
    confusion: np.ndarray  # (2, 2): rows are the truth, columns the answer
    recall: float
    false_alarm_rate: float
    roc: np.ndarray  # (thresholds, 2): false-alarm rate and recall
    auc: float


def every_third(y: np.ndarray) -> np.ndarray:
    """Which rows to hold out. Unlike a shuffle, this stays put while a student adds points."""
    held_out = np.zeros(len(y), bool)
    for label in np.unique(y):
        held_out[np.flatnonzero(y == label)[2::3]] = True
    return held_out


def solve(machine: SVC | SVR | OneClassSVM, X: np.ndarray, y: np.ndarray | None = None) -> bool:
    """Fit in a bounded time, and say whether the solver finished."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        try:
            machine.set_params(max_iter=MAX_STEPS).fit(X, y)
        except ValueError as error:  # the solver overflowed
            raise Problem(
                "These numbers are too extreme for the solver. Standardise the features, "
                "or lower γ."
            ) from error
    return machine.fit_status_ == 0


def losses(margin: np.ndarray) -> Losses:
    """`margin` is the score with its sign set so that positive means right."""
    hinge = np.maximum(0, 1 - margin)  # ✎ 1 − margin, but never below 0
    return Losses(
        mistake=(margin <= 0).astype(float),
        hinge=hinge,
        cross_entropy=np.logaddexp(0, -margin) / np.log(2),  # in bits, so it too is 1 at 0
        squared=(1 - margin) ** 2,
        sigmoid_squared=(1 - expit(margin)) ** 2,
    )


def widest_street(X: np.ndarray, y: np.ndarray, C: float, standardise: bool) -> Street:
    scaler = StandardScaler(with_std=standardise).fit(X)  # centring alone changes no answer
    machine = SVC(C=C, kernel="linear")  # ✎ a linear support vector classifier
    converged = solve(machine, scaler.transform(X), y)
    w = machine.coef_[0] / (scaler.scale_ if standardise else 1)
    b = machine.intercept_[0] - w @ scaler.mean_
    scores = X @ w + b  # ✎ f(x) for every row
    hinge = losses((2 * y - 1) * scores).hinge
    return Street(w, b, machine.support_, hinge, np.mean((scores > 0) == y), converged)


def classify(
    X: np.ndarray,
    y: np.ndarray,
    held_out: np.ndarray,
    places: np.ndarray,
    kernel: str,
    C: float,
    gamma: float,
    degree: int,
) -> Fit:
    training = np.flatnonzero(~held_out)
    scale = StandardScaler().fit(X[training]).transform
    # Without coef0, the polynomial kernel would have only its highest power.
    coef0 = 1 if kernel == "poly" else 0
    machine = SVC(C=C, kernel=kernel, gamma=gamma, degree=degree, coef0=coef0)  # ✎ the classifier
    converged = solve(machine, scale(X[training]), y[training])
    at_rows, at_places = (machine.decision_function(scale(rows)) for rows in (X, places))
    return Fit(at_rows, at_places, training[machine.support_], converged)


def lift(X: np.ndarray, y: np.ndarray, places: np.ndarray, height: str, C: float) -> Lifted:
    scale = StandardScaler().fit(X).transform

    def lifted(rows: np.ndarray) -> np.ndarray:
        u, v = scale(rows).T
        bowl = u**2 + v**2  # ✎ the squared distance from the middle
        return np.column_stack([rows, {"bowl": bowl, "saddle": u * v, "valley": u**2}[height]])

    street = widest_street(lifted(X), y, C, standardise=True)
    return Lifted(lifted(X)[:, 2], street, lifted(places) @ street.w + street.b)


def judge(scores: np.ndarray, y: np.ndarray, threshold: float) -> Verdicts:
    if len(np.unique(y)) < 2:
        raise Problem("Each class needs at least three points, so that one can be held out.")
    answers = scores > threshold  # ✎ say yes above the threshold
    confusion = confusion_matrix(y, answers, labels=[0, 1])
    false_alarm_rate, recall = confusion[:, 1] / confusion.sum(axis=1)
    roc = np.column_stack(roc_curve(y, scores)[:2])
    return Verdicts(confusion, recall, false_alarm_rate, roc, auc(*roc.T))


def regress(
    x: np.ndarray,
    y: np.ndarray,
    places: np.ndarray,
    kernel: str,
    C: float,
    gamma: float,
    epsilon: float,
) -> Fit:
    """Both axes are standardised, so `epsilon` counts standard deviations of y."""
    scale = StandardScaler().fit(x[:, None]).transform
    machine = SVR(kernel=kernel, C=C, gamma=gamma, epsilon=epsilon)  # ✎ errors within ε are free
    converged = solve(machine, scale(x[:, None]), (y - y.mean()) / y.std())
    at_rows, at_places = (
        y.mean() + y.std() * machine.predict(scale(values[:, None])) for values in (x, places)
    )
    return Fit(at_rows, at_places, machine.support_, converged)


def fence(X: np.ndarray, places: np.ndarray, nu: float, gamma: float) -> Fit:
    """A negative score is outside the fence."""
    scale = StandardScaler().fit(X).transform
    machine = OneClassSVM(nu=nu, gamma=gamma)  # ✎ it takes no labels
    converged = solve(machine, scale(X))
    # Points on the fence score 0 give or take the solver's tolerance: count them as inside.
    at_rows, at_places = (
        machine.decision_function(scale(rows)) + machine.tol for rows in (X, places)
    )
    return Fit(at_rows, at_places, machine.support_, converged)
