import numpy as np
import pytest
from scipy.optimize import approx_fprime

from benchmarks.driving import open_lesson
from models.classical.gradient_descent import descend_line
from models.data.optimizers_sets import GENERATED, TEN
from models.neural import optimizers as model

SURFACES = ["bowl", "ravine", "saddle", "minima"]
LECTURE_START = np.array([-120.0, -4.0])


def race(**address):
    calls = open_lesson("optimizers", tab="code", **address).session_state["calls"]
    return {call.arguments["optimizer"]: call.result for call in calls}


def ended(runs, ending):
    return {id for id, run in runs.items() if run.ending == ending}


@pytest.mark.parametrize("surface", SURFACES)
def test_each_surface_has_its_true_slopes_and_a_bottom_at_0(surface):
    for place in np.random.default_rng(0).uniform(-4, 4, (20, 2)):
        loss, *slopes = model.terrain(surface, *place)
        measured = approx_fprime(place, lambda w: model.terrain(surface, *w)[0])
        assert slopes == pytest.approx(measured, abs=1e-4) and loss > 0
    assert model.terrain(surface, 0, 2 * (surface == "saddle")) == (0, 0, 0)


@pytest.mark.parametrize("optimizer", model.RULES)
def test_each_path_is_the_one_that_keras_takes(optimizer):
    import keras

    rate, beta, rho, steps = 0.05, 0.8, 0.95, 40
    theirs = {
        "sgd": keras.optimizers.SGD(rate),
        "momentum": keras.optimizers.SGD(rate, momentum=beta),
        "adagrad": keras.optimizers.Adagrad(rate, initial_accumulator_value=0),
        "rmsprop": keras.optimizers.RMSprop(rate, rho=rho),
        "adam": keras.optimizers.Adam(rate, beta_1=beta),
    }[optimizer]
    starts = np.random.default_rng(1).uniform(-3, 3, (4, 2))
    starts[2, 1] = 1e-4  # beside the saddle's ridge, where it matters how ε is used
    weights, paths = keras.Variable(starts, dtype="float64"), [starts]
    for _ in range(steps):
        slopes = [model.terrain(s, *w)[1:] for s, w in zip(SURFACES, paths[-1], strict=True)]
        theirs.apply([keras.ops.convert_to_tensor(np.array(slopes), "float64")], [weights])
        paths.append(weights.numpy())
    for surface, path in zip(SURFACES, np.stack(paths, axis=1), strict=True):
        ours = model.descend(optimizer, surface, path[0], rate, steps, beta, rho)
        assert ours.path == pytest.approx(path, abs=1e-4)


def test_the_races_show_what_the_lesson_says():
    bowl, ravine, saddle, minima = (race(surface=surface) for surface in SURFACES)
    assert min(bowl, key=lambda id: bowl[id].finished_at) == "sgd"
    assert ravine["momentum"].finished_at < ravine["sgd"].finished_at
    assert (np.diff(np.sign(ravine["sgd"].path[:20, 1])) != 0).all()  # it zigzags
    assert saddle["adam"].path[10, 1] > 3 * saddle["sgd"].path[10, 1]
    assert ended(minima, "finished") == {"momentum"} and len(ended(minima, "stuck")) == 4
    assert "sgd" in ended(race(rate=0.2), "diverged") <= {"sgd", "momentum"}
    assert ended(race(tuned=1), "finished") == set(model.RULES)


def test_only_noise_leaves_the_saddles_ridge():
    ridge = {"surface": "saddle", "from": "-1_0.03"}
    assert ended(race(**ridge), "stuck") == set(model.RULES)
    assert "momentum" in ended(race(**ridge, noise=0.1), "finished")
    assert "Stuck on the saddle" in open_lesson("optimizers", **ridge).info[0].value


def test_a_start_on_the_bottom_has_finished_already():
    assert {(r.ending, r.finished_at) for r in race(**{"from": "0_0"}).values()} == {
        ("finished", 0)
    }


def test_the_working_shows_the_steps_own_numbers():
    page = open_lesson("optimizers", view="rule", optimizer="adagrad", surface="bowl", t=2)
    # From w = 2: s = 4 and w = 1.9, and then s = 4 + 1.9² and w = 1.9 − 0.19 / √7.61.
    assert "s &= 4 + 1.9^2 = 7.61" in page.latex[2].value
    assert "w_2 &= 1.9 + (-0.06887) = 1.831" in page.latex[2].value


def test_adagrad_on_a_line_equals_adagrad_row_by_row():
    x, y = GENERATED.table.frame.to_numpy(float).T
    beta, squares = LECTURE_START.copy(), np.zeros(2)
    for _ in range(300):
        miss = beta[0] + beta[1] * x - y
        gradient = 2 * np.array([miss.sum(), miss @ x])
        squares += gradient**2
        beta -= gradient / np.sqrt(squares)
    fit = model.adagrad_line(x, y, LECTURE_START, 1, 300)
    assert fit.beta[-1] == pytest.approx(beta)
    assert fit.own_rates == pytest.approx(squares**-0.5)


def test_lecture_4(course_data):
    x, y = TEN.table.frame.to_numpy(float).T
    assert np.polyfit(x, y, 1) == pytest.approx([2.67, -188.4], rel=1e-3)
    plain, adaptive = open_lesson("optimizers", view="adagrad", tab="code").session_state["calls"]
    assert plain.arguments["learning_rate"] == pytest.approx(10 * 1e-7)
    assert plain.result.beta[-1, 0] > -125
    assert adaptive.result.beta[-1] == pytest.approx([-188.4, 2.67], rel=1e-3)
    assert descend_line(x, y, LECTURE_START, 10 * 1e-6, 100_000).beta[-1, 0] > -155
    assert descend_line(x, y, LECTURE_START, 10 * 1e-5, 100_000).diverged
