"""The maths lesson against NumPy and finite differences, and its matrix editor."""

import numpy as np
import pytest
from test_lessons import assert_sound, words_on

from benchmarks.driving import open_lesson
from models.classical import maths
from models.classical.maths_text import read_matrix, write_matrix
from models.problem import Problem


@pytest.mark.parametrize("seed", range(20))
def test_matrices_agree_with_numpy_and_survive_being_typed(seed):
    rng = np.random.default_rng(seed)
    rows, shared, columns = rng.integers(1, 5, 3)
    A, B = rng.uniform(-999, 999, (rows, shared)).round(3), rng.normal(size=(shared, columns))
    assert np.allclose(maths.multiply(A, B).matrix, A @ B)
    assert np.array_equal(maths.transpose(A).matrix, A.T)
    assert np.array_equal(read_matrix(write_matrix(A)), A)


def test_two_vectors():
    pair = maths.compare(np.array([2.0, 0]), np.array([3.0, 3]))
    assert (pair.dot, pair.degrees, *pair.shadow) == pytest.approx((6, 45, 3, 0))
    assert maths.compare(np.zeros(2), np.ones(2)).degrees is None


@pytest.mark.parametrize("curve", maths.CURVES)
def test_derivatives_agree_with_finite_differences(curve):
    trace, f = maths.tangents(curve, 5), maths.CURVES[curve][0]
    assert np.allclose(trace.slope, (f(trace.x + 1e-5) - f(trace.x - 1e-5)) / 2e-5, atol=1e-5)
    assert np.allclose(trace.slope[trace.flat], 0)
    found = maths.chords(curve, 0.5, np.array([1e-7]))
    assert found.slope[0] == pytest.approx(found.derivative, rel=1e-5)


def test_the_courses_quartic_and_sigmoid():
    trace = maths.tangents("quartic", 10)
    assert trace.x[trace.flat] == pytest.approx([-5.606488, -0.576915, 6.183402], abs=1e-6)
    assert trace.height[trace.flat[::2]] == pytest.approx([-673.755, -1619.210], abs=1e-3)
    assert maths.tangents("sigmoid", 8).slope.max() == 0.25


@pytest.mark.parametrize("surface", maths.SURFACES)
def test_the_gradient_is_the_slopes_of_the_two_slices(surface):
    for x, y in np.random.default_rng(0).uniform(-3, 3, (10, 2)):
        cut = maths.slices(surface, x, y, np.array([x - 1e-5, x + 1e-5, y - 1e-5, y + 1e-5]))
        slopes = [np.diff(cut.along_x)[0] / 2e-5, np.diff(cut.along_y)[2] / 2e-5]
        assert cut.gradient == pytest.approx(slopes, abs=1e-6)


@pytest.mark.parametrize("text", ["1 -2\r\n\n.5 4\n", "[[1, -2], [0.5, 4]]", "１，−２；１/２　４"])
def test_ways_to_type_a_matrix(text):
    assert read_matrix(text).tolist() == [[1, -2], [0.5, 4]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("1 2\n3", "row 2 has length 1"),
        ("1 2 3 4 5", "4 columns"),
        *[(f"1 {cell}", f"“{cell}” is not a number") for cell in ("x", "nan", "1/0", "5000")],
    ],
)
def test_a_slip_is_named(text, cause):
    with pytest.raises(Problem, match=cause):
        read_matrix(text)


def test_an_edit_travels_in_the_link_and_wrong_shapes_name_the_cause():
    page = open_lesson("math", view="multiply", lang="en")
    page.text_area("math/A").set_value("1 -2.5\n3 4").run()
    shared = open_lesson("math", **page.query_params)
    assert read_matrix(shared.text_area("math/A").value).tolist() == [[1, -2.5], [3, 4]]
    assert "2×2 times 3×2" in shared.warning[0].value
    assert_sound(shared.toggle("math/Bt").set_value(True).run(), complete=True)


def test_a_slip_keeps_the_typing_and_the_last_good_matrix():
    page = open_lesson("math", view="multiply", lang="en")
    page.text_area("math/A").set_value("1 2\n3").run()
    assert "row 2 has length 1" in page.error[0].value
    assert page.text_area("math/A").value == "1 2\n3"
    assert_sound(page, complete=True)


def test_a_damaged_matrix_in_a_link_falls_back():
    options = {"view": "multiply", "tab": "understand"}
    damaged = open_lesson("math", A="1_2~x", B="nan", **options)
    assert words_on(damaged) == words_on(open_lesson("math", **options))
