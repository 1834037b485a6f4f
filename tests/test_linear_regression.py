import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from benchmarks.driving import open_lesson
from models.classical import linear_regression as model
from models.data.sources import OIL
from models.worksheets.linear_regression import numbers, worksheet
from models.worksheets.sheet import SEATS

x, y = OIL.table.frame.to_numpy().T


def test_the_courses_figures():
    line = model.least_squares(x, y)
    assert (line.x_mean, line.y_mean, line.Sxy, line.Sxx) == pytest.approx(
        (24.81, 7.87, 7.513, 187.509)
    )
    assert (line.b0, line.b1, line.mse) == pytest.approx((6.875928, 0.040067, 0.007997), abs=1e-6)
    assert (line.r, line.r**2) == pytest.approx((0.8889, 0.7901), abs=1e-4)
    assert line.b0 + 30 * line.b1 == pytest.approx(8.078, abs=1e-3)


def test_the_page_opens_on_the_courses_prediction():
    page = open_lesson("linear-regression", view="least-squares")
    assert "ŷ(30) <b>8.078</b>" in " ".join(part.value for part in page.html)


@pytest.mark.parametrize("seed", range(20))
def test_all_three_ways_agree_with_scikit_learn_at_any_scale(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(10 ** rng.uniform(0, 6), 1, 30) * 10 ** rng.uniform(-6, 6)
    y = rng.normal(size=30) + x / x.std()
    theirs, line = LinearRegression().fit(x[:, None], y), model.least_squares(x, y)
    assert line.b1 == pytest.approx(theirs.coef_[0], rel=1e-6)
    assert model.normal_equation(x, y).beta[1] == pytest.approx(theirs.coef_[0], rel=1e-6)
    flat = model.line_errors(x, y, np.array([y[0], 0]))
    assert flat == pytest.approx(model.score_line(x, y, y[0], 0).mse, rel=1e-6)


def test_a_tiny_slope_keeps_its_digits():
    table = "油價,里程\n" + "\n".join(f'"{1000 * a:,.0f}",{b}' for a, b in zip(x, y, strict=True))
    page = open_lesson("linear-regression", table + "\n25,\n,7.8\n27,N/A")
    assert "里程 = 6.8759 + 0.000040067 × 油價" in " ".join(part.value for part in page.html)
    assert "Incomplete rows left out\\: 3" in page.caption[-1].value


@pytest.mark.parametrize("places", [2, 3, 9])
def test_a_student_who_rounds_at_every_step_is_right(places):
    for seat in SEATS:
        x, y = numbers(seat)
        b1 = round(np.polyfit(x, y, 1)[0], places)
        b0 = round(y.mean() - b1 * x.mean(), places)
        cells = [cell for step in worksheet(seat).steps[-2:] for cell in step.cells]
        assert all(map(lambda cell, v: cell.is_right(f"{v:.2f}"), cells, [b1, b0, b0 + 12 * b1]))
