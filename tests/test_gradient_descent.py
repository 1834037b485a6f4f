import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error

from benchmarks.driving import open_lesson
from models.classical import gradient_descent as model
from models.classical.linear_regression import line_errors, to_own_units
from models.data.sources import OIL

x, y = OIL.table.frame.to_numpy().T


def random_problem(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(rng.uniform(-3, 3), rng.uniform(0.5, 2), 23)
    return x, rng.normal(size=23) + 2 * x, rng.normal(size=2)


def test_the_courses_walk_down_the_quartic():
    walk = model.descend_curve(-10.0, 0.0001, 100).x
    assert walk[:4] == pytest.approx([-10, -9.732, -9.4916, -9.2744], abs=1e-4)
    assert walk[-2:] == pytest.approx([-5.784284, -5.779852], abs=1e-6)
    assert model.f(walk[-1]) == pytest.approx(-670.073, abs=1e-3)
    assert model.descend_curve(10.0, 0.0001, 100).x[-1] == pytest.approx(6.259318, abs=1e-6)
    assert model.level_places() == pytest.approx([-5.606488, -0.576915, 6.183402], abs=1e-6)
    assert model.f(model.level_places()[::2]) == pytest.approx([-673.755, -1619.210], abs=1e-3)


@pytest.mark.parametrize(
    ("rate", "end"), [(0.001, -5.606488), (0.004, 6.183402), (0.005, 6.183402)]
)
def test_the_rate_decides_the_valley(rate, end):
    assert model.descend_curve(-10.0, rate, 100).x[-1] == pytest.approx(end, abs=1e-5)


@pytest.mark.parametrize(
    ("start", "steps", "end"),
    [
        ([5.0, 5.0], 100_000, (6.870286, 0.040288)),
        ([500.0, 500.0], 100_000, (8.166634, -0.010421)),
        ([500.0, 500.0], 300_000, (6.875937, 0.040067)),
        (np.random.RandomState(50).rand(2), 100_000, (6.858515, 0.040749)),
        (np.random.RandomState(50).randn(2), 100_000, (6.852942, 0.040967)),
    ],
)
def test_the_courses_oil_lines(start, steps, end):
    descent = model.descend_line(x, y, np.array(start), 0.001, steps)
    assert descent.updates[-1] == steps
    assert descent.beta[-1] == pytest.approx(end, abs=1e-6)


def test_it_diverges_just_above_the_limit():
    limit = model.largest_safe_rate(x)
    assert limit == pytest.approx(0.001574, abs=1e-6)
    below, above = (model.descend_line(x, y, np.zeros(2), limit * t, 100_000) for t in (0.99, 1.01))
    assert (below.diverged, above.diverged) == (False, True)
    assert np.isfinite(above.mse).all()


@pytest.mark.parametrize("seed", range(10))
def test_errors_and_gradients_match_independent_ones(seed):
    x, y, beta = random_problem(seed)

    def mse(beta):
        return mean_squared_error(y, beta[0] + beta[1] * x)

    assert line_errors(x, y, beta) == pytest.approx(mse(beta))
    step = model.vector_step(x, y, beta, 0.01)
    assert step.gradient == pytest.approx(approx_fprime(beta, mse), abs=1e-4)
    assert model.descend_line(x, y, beta, 0.01, 1).beta[-1] == pytest.approx(step.beta)
    whole = model.descend_in_batches(x, y, beta, 0.01, len(y), 15)
    assert whole.beta[-1] == pytest.approx(model.descend_line(x, y, beta, 0.01, 15).beta[-1])


@pytest.mark.parametrize("seed", range(5))
def test_after_standardising_every_batch_size_reaches_scikit_learns_line(seed):
    x, y, start = random_problem(seed)
    theirs = LinearRegression().fit(x[:, None], y)
    expected, z = [theirs.intercept_, theirs.coef_[0]], model.standardised(x)
    one_step = model.descend_line(z, y, start, 0.5, 1)
    assert one_step.beta[-1] @ to_own_units(x) == pytest.approx(expected)
    for size, updates in ((1, 23), (5, 5)):
        descent = model.descend_in_batches(z, y, start, 0.002 * size, size, 100)
        assert descent.updates[-1] == 100 * updates
        assert descent.beta[-1] @ to_own_units(x) == pytest.approx(expected, abs=0.1)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({}, "x = -5.779852, f(x) = -670.073"),
        ({"curve-rate": 0.001}, "deeper valley"),
        ({"curve-rate": 0.004}, "found the global minimum"),
        ({"curve-rate": 0.01}, "It diverged"),
        ({"view": "line"}, "6.870286"),
        ({"view": "line", "start": 500}, "-0.010421"),
        ({"view": "line", "rate": 0.0016}, "It diverges"),
        ({"view": "vectors"}, "6.858515"),
    ],
)
def test_the_page_shows_the_courses_results(link, words):
    page = open_lesson("gradient-descent", **link)
    charts = [chart.proto.json for chart in page.get("bidi_component")]
    assert words in " ".join([*charts, *(part.value for part in [*page.info, *page.text])])
