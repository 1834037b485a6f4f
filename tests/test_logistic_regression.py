import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.mixture import GaussianMixture
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.driving import open_lesson
from models.classical import logistic_regression as model
from models.classical.svm import every_third
from models.data import logistic_regression_sets as sets
from models.data import sources
from models.data.dataset import prepare
from models.data.svm_sets import XOR


def load(source):
    data = prepare(source.table, "classification", list(source.features), source.target, 1000)
    return data.X, data.y


def overlapping(seed, classes):
    rng = np.random.default_rng(seed)
    y = rng.integers(classes, size=150)
    return (rng.normal(size=(150, 3)) + y[:, None]) @ np.triu(np.ones((3, 3))) * (1, 30, 0.1), y


def test_the_lectures_pokemon(course_data):
    (X, y), later = load(sets.POKEMON), sets.later_pokemon()
    assert (np.bincount(y[~later]).tolist(), later.sum()) == ([61, 79], 70)
    bells = model.gaussian(X, y, X, later, "own")
    assert bells.means[1] == pytest.approx(X[~later & (y == 1)].mean(axis=0))
    assert np.mean((bells.answers == y)[later]) < 0.6
    table = open_lesson("logistic-regression").table[0].value
    assert list(table) == ["Training accuracy (140)", "Test accuracy (70)"]


def test_with_six_stats_sharing_the_covariance_helps(course_data):
    (X, y), later = load(sets.POKEMON_SIX), sets.later_pokemon()
    fits = [model.gaussian(X, y, X, later, shape) for shape in ("own", "shared")]
    own, shared, direct = (
        np.mean((fit.answers == y)[later]) for fit in [*fits, model.logistic(X, y, X, later)]
    )
    assert 0.6 < own < shared <= direct


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("shape", "theirs"),
    [("shared", LinearDiscriminantAnalysis(solver="lsqr")), ("naive", GaussianNB())],
)
def test_bells_agree_with_scikit_learn(seed, shape, theirs):
    X, y = overlapping(seed, 2 + seed % 2)
    held_out = every_third(y)
    expected = theirs.fit(X[~held_out], y[~held_out]).predict_proba(X)
    ours = model.gaussian(X, y, X, held_out, shape)
    assert ours.probabilities == pytest.approx(expected, abs=1e-3)


def test_own_bells_are_the_maximum_likelihood_ones():
    X, y = overlapping(0, 3)
    ours = model.gaussian(X, y, X, np.zeros(len(y), bool), "own")
    theirs = [GaussianMixture(reg_covar=0).fit(X[y == label]) for label in range(3)]
    assert np.allclose(ours.covariances, [bell.covariances_[0] for bell in theirs])
    joint = np.exp([bell.score_samples(X) for bell in theirs]).T * np.bincount(y)
    assert ours.probabilities == pytest.approx(joint / joint.sum(axis=1)[:, None], abs=1e-3)


@pytest.mark.parametrize("classes", [2, 4])
def test_logistic_weights_are_in_the_datas_own_units(classes):
    X, y = overlapping(0, classes)
    theirs = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-8)).fit(X, y)
    ours = model.logistic(X, y, X, C=1)
    assert ours.probabilities == pytest.approx(theirs.predict_proba(X), abs=5e-3)


def test_points_that_are_too_right_mislead_only_the_line():
    x, y = sets.study_hours()
    near = model.line_and_curve(x, y)
    far = model.line_and_curve(np.append(x, [30] * 15), np.append(y, [1] * 15))
    assert far.curve == pytest.approx(near.curve, rel=0.05)
    assert far.right[1] == near.right[1] + 15
    assert far.right[0] < near.right[0] + 15 - 2


@pytest.mark.parametrize("loss", ["cross-entropy", "squared"])
def test_a_step_follows_the_slope_of_the_surface(loss):
    x, y = sets.study_hours()
    for start in np.random.default_rng(0).normal(0, 2, (5, 2)):
        places = start + 1e-6 * np.array([[0, 0], [1, 0], [0, 1]])
        descent = model.descend(x, y, start, 1, 1, loss, places)
        slope = (descent.surface[1:] - descent.surface[0]) / 1e-6
        assert start - descent.path[1] == pytest.approx(slope, abs=1e-5)


def test_squared_error_stalls_where_cross_entropy_does_not():
    start = np.array([-7.0, 4])
    entropy, squared = (
        model.descend(*sets.study_hours(), start, 1, 60, loss, start[None]).accuracies[-1]
        for loss in ("cross-entropy", "squared")
    )
    assert squared < 0.6 < 0.9 < entropy


def test_plain_xor_leaves_logistic_regression_guessing():
    X, y = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
    assert model.logistic(X, y, X).probabilities == pytest.approx(0.5)
    for transform in ("distances", "product"):
        assert (model.transformed(X, y, X, transform).fit.answers == y).all()


def test_squares_untangle_the_ring():
    X, y = load(sources.CIRCLES)
    assert (model.transformed(X, y, X, "squares").fit.answers == y).all()


@pytest.mark.parametrize("seed", range(5))
def test_the_stacks_gradients_match_finite_differences(seed):
    rng = np.random.default_rng(seed)
    U, y, weights = rng.normal(size=(20, 3)), np.arange(20) % 2, rng.normal(size=9)

    def loss(flat):
        return log_loss(y, expit(expit(U @ flat[:6].reshape(3, 2)) @ flat[6:8] + flat[8]))

    slopes = model.stack_gradients(U, y, weights[:6].reshape(3, 2), weights[6:])
    assert np.append(*slopes) == pytest.approx(approx_fprime(weights, loss), abs=1e-5)


def test_the_stack_learns_xor_from_one_start_and_sticks_from_another():
    X, y = load(XOR)
    learned, stuck = (model.stack(X, y, X, 1, seed) for seed in (0, 2))
    assert ((learned.scores[-1] > 0) == y).all()
    assert stuck.accuracies[-1] < 0.8
