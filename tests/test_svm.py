import time

import numpy as np
import pytest
from sklearn.metrics import hinge_loss, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from benchmarks.driving import open_lesson
from models.classical import svm as model
from models.data import sources, svm_sets
from models.data.dataset import prepare
from models.data.wave_sets import RISING_WAVE
from models.problem import Problem


def load(source, task="classification"):
    data = prepare(source.table, task, list(source.features), source.target, 1000)
    return data.X, data.y


def figures_on(page):
    return " ".join(element.proto.body for element in page.get("html"))


def assert_c_decides_the_outliers_fate(source):
    X, y = load(source)
    soft, hard = (model.widest_street(X, y, C, standardise=False) for C in (1, 25))
    assert (soft.accuracy, hard.accuracy) == pytest.approx((0.980392, 1), abs=1e-6)
    assert np.flatnonzero(soft.hinge > 1).tolist() == [len(X) - 1]  # the page drags the last row
    assert np.linalg.norm(hard.w) > 2 * np.linalg.norm(soft.w)


def test_the_courses_figures(course_data):
    assert_c_decides_the_outliers_fate(svm_sets.COURSE)


def test_the_look_alike_behaves_the_same():
    assert_c_decides_the_outliers_fate(svm_sets.OUTLIER)


def test_the_page_shows_the_courses_figures_built_in_or_uploaded(course_data):
    for upload in (None, (course_data / svm_sets.FILE).read_bytes()):
        assert "0.980392 (50/51)" in figures_on(open_lesson("svm", upload))
        assert "1 (51/51)" in figures_on(open_lesson("svm", upload, C=25))


def test_the_courses_hinge_losses():
    assert model.losses(np.array([0.4, 0.8, 1.5])).hinge == pytest.approx([0.6, 0.2, 0])


def test_hinge_and_cross_entropy_never_charge_less_than_a_mistake():
    losses = model.losses(np.linspace(-5, 5, 101))
    assert (np.minimum(losses.hinge, losses.cross_entropy) >= losses.mistake).all()


@pytest.mark.parametrize("seed", range(5))
def test_the_street_is_in_the_datas_own_units(seed):
    rng = np.random.default_rng(seed)
    y = np.arange(60) % 2
    X = (rng.normal(size=(60, 2)) + y[:, None]) * (5000, 0.01) + (1e6, -3)
    street = model.widest_street(X, y, 1, standardise=True)
    theirs = make_pipeline(StandardScaler(), SVC(kernel="linear")).fit(X, y).decision_function(X)
    assert X @ street.w + street.b == pytest.approx(theirs, abs=1e-6)
    assert street.hinge.mean() == pytest.approx(hinge_loss(y, theirs))


def test_unscaled_features_are_stopped_early_and_the_page_says_so():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(600, 2)) * (1e5, 30), np.arange(600) % 2
    start = time.process_time()
    assert not model.widest_street(X, y, 1000, standardise=False).converged
    assert time.process_time() - start < 1
    table = "a,b,y\n" + "\n".join(f"{a},{b},{c}" for (a, b), c in zip(X, y, strict=True))
    assert not open_lesson("svm", table).info  # such units are standardised unless asked not to
    assert "stopped" in open_lesson("svm", table, standardise=0).info[0].value


def test_numbers_that_overflow_the_solver_name_the_cause():
    X = np.random.default_rng(0).normal(size=(20, 2)) * 1e30
    with pytest.raises(Problem, match="Standardise"):
        model.widest_street(X, np.arange(20) % 2, 1, standardise=False)


def test_held_out_rows_do_not_shape_the_fit_and_a_large_gamma_overfits():
    X, y = load(sources.NOISY_MOONS)
    held_out = model.every_third(y)
    fit = model.classify(X, y, held_out, X[:3], "rbf", 1, 100, 3)
    right = (fit.at_rows > 0) == y
    assert right[~held_out].mean() > right[held_out].mean() + 0.1
    assert not held_out[fit.support].any()
    moved = model.classify(X + 9 * held_out[:, None], y, held_out, X[:3], "rbf", 1, 100, 3)
    assert moved.at_places == pytest.approx(fit.at_places)


@pytest.mark.parametrize(
    ("source", "good", "bad"),
    [(sources.CIRCLES, "bowl", "saddle"), (svm_sets.XOR, "saddle", "bowl")],
)
def test_only_the_right_lift_separates(source, good, bad):
    X, y = load(source)
    assert ((model.lift(X, y, X, good, 1).at_places > 0) == y).all()
    assert model.lift(X, y, X, bad, 1).street.accuracy < 0.8


def test_verdicts():
    scores, y = np.array([-2, -0.5, 0.3, -0.1, 0.6, 2]), np.array([0, 0, 0, 1, 1, 1])
    verdicts = model.judge(scores, y, -0.3)
    assert verdicts.confusion.tolist() == [[2, 1], [0, 3]]
    assert (verdicts.recall, verdicts.false_alarm_rate) == pytest.approx((1, 1 / 3))
    assert verdicts.auc == pytest.approx(roc_auc_score(y, scores))
    with pytest.raises(Problem, match="at least three"):
        model.judge(scores[:3], y[:3], 0)


def test_the_support_vectors_of_svr_are_the_points_not_inside_the_tube():
    X, y = load(RISING_WAVE, "regression")
    fit = model.regress(X[:, 0], 1000 * y, X[:, 0], "rbf", 1, 1, 0.35)
    errors = np.abs(fit.at_rows - 1000 * y) / (1000 * y.std())
    assert errors[fit.support].min() > 0.349
    assert np.delete(errors, fit.support).max() < 0.351


@pytest.mark.parametrize("nu", [0.05, 0.2, 0.5])
def test_nu_bounds_the_share_outside_the_fence(nu):
    X, _y = load(sources.MOONS)
    fit = model.fence(X, np.array([[9.0, 9.0]]), nu, 1)
    assert np.mean(fit.at_rows < 0) <= nu <= len(fit.support) / len(X)
    assert fit.at_places[0] < 0
