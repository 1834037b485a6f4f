import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score

from benchmarks.driving import open_lesson
from models.classical import overfitting as model
from models.data.overfitting_sets import POKEMON
from models.data.wave_sets import WAVE

x, y = WAVE.table.frame.to_numpy().T


def test_pokemon_are_underfitted_by_a_line_and_overfitted_by_high_degrees(course_data):
    before, after = POKEMON.table.frame.to_numpy(float).T
    pool, test = model.split(len(after), 1)
    sweep = model.sweep_degree(before, after, pool[:15], test)
    assert len(after) == 75
    assert (np.diff(sweep.training_error) <= 1e-9).all()
    assert sweep.test_error[2] < 0.6 * sweep.test_error[1] < sweep.test_error[6]
    assert model.validate(before, after, pool, test, 5, True).degree == 2
    for kind in ("l1", "l2"):
        cured = model.sweep_strength(before, after, pool[:15], test, 9, kind, [0, 0.01])
        assert cured.test_error[1] < cured.test_error[0] / 20


@pytest.mark.parametrize(("degree", "verdict"), [(0, "Under"), (3, "About right"), (9, "Over")])
def test_the_page_diagnoses_the_fit(degree, verdict):
    assert open_lesson("overfitting", data="wave", degree=degree).info[0].value.startswith(verdict)


@pytest.mark.parametrize("degree", range(10))
def test_it_agrees_with_numpy_in_any_units(degree):
    far = 1e6 + 1e3 * x
    theirs = np.polynomial.Polynomial.fit(far, y, degree)
    assert model.predict(model.fit(far, y, degree), far) == pytest.approx(theirs(far))


@pytest.mark.parametrize("strength", [0.001, 0.01, 0.1])
@pytest.mark.parametrize(("penalty", "power"), [("l1", 1), ("l2", 2)])
def test_no_nudge_improves_the_loss_that_the_lesson_states(penalty, power, strength):
    unit = y / y.std()
    fit = model.fit(x, unit, 7, penalty, strength)

    def loss(weights):
        mse = model.error(model.Polynomial(fit.middle, fit.reach, weights), x, unit) ** 2
        return mse + strength * np.sum(np.abs(weights[1:]) ** power)

    nudges = 1e-3 * np.vstack([np.eye(8), -np.eye(8)])
    assert min(loss(fit.weights + nudge) for nudge in nudges) > loss(fit.weights)
    assert (fit.weights == 0).any() == (penalty == "l1")


def test_bias_and_variance_add_up_to_the_error_and_trade_off():
    found = model.resample(x, y, 20, 40, 6)
    errors = [model.error(model.fit(x[rows], y[rows], 4), x, y) ** 2 for rows in found.samples]
    assert found.bias_squared[4] + found.variance[4] == pytest.approx(np.mean(errors))
    assert found.bias_squared[6] < found.bias_squared[1]
    assert found.variance[6] > found.variance[1]


def test_cross_validation_matches_scikit_learn_and_ignores_the_test_rows():
    train, test = model.split(len(y), 0)
    found = model.validate(x, y, train, test, 4, True)
    theirs = cross_val_score(
        LinearRegression(), np.vander(x[train], 4), y[train], cv=4,
        scoring="neg_root_mean_squared_error",
    )  # fmt: skip
    assert found.errors[:, 3] == pytest.approx(-theirs)
    spoiled = y.copy()
    spoiled[test] = 0
    assert model.validate(x, spoiled, train, test, 4, True).errors == pytest.approx(found.errors)
    assert model.validate(x, y, train, test, 4, False).mean_error == pytest.approx(found.errors[0])


def test_more_rows_close_the_gap():
    curve = model.learning_curve(x, y, 5)
    assert curve.training_error[0] == pytest.approx(0, abs=1e-9)
    assert curve.validation_error[-1] < 1.3 * curve.training_error[-1] < curve.validation_error[0]
