"""Marking, for every worksheet and seat. Each lesson's own tests solve its sheet independently."""

import importlib
import math
import pkgutil
from fractions import Fraction

import pytest

import models.worksheets
from benchmarks.driving import open_lesson
from models.worksheets.sheet import SEATS, Number, parse_number

SHEETS = [m.name for m in pkgutil.iter_modules(models.worksheets.__path__) if m.name != "sheet"]
FULL_WIDTH = str.maketrans("0123456789.-/", "０１２３４５６７８９．－／")


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *[
            (text, 0.5)
            for text in (".5", " ０．５ ", "0,5", "0。5", "50%", "1 / 2", "½", "2分之1", "x = 0.5")
        ],
        *[
            (text, -1.5)
            for text in ("−1.5", "- 3/2", "-1 1/2", "-1½", "3/-2", "負1又1/2", "(-1.5)")
        ],
        *[(text, math.sqrt(20)) for text in ("√20", "2√5", "sqrt(20)", "2*根號5")],
        ("1,234.5", 1234.5),
        ("0,125", 0.125),
        ("1e-3", 0.001),
    ],
)
def test_ways_to_write_a_number(typed, value):
    assert parse_number(typed) == pytest.approx(value)


@pytest.mark.parametrize(
    "typed", ["", "abc", "1/0", "1..2", "nan", "2**3", "√-1", "__import__('os')"]
)
def test_what_is_not_a_number(typed):
    assert parse_number(typed) is None


@pytest.mark.parametrize("name", SHEETS)
def test_right_answers_pass_and_wrong_ones_fail_at_every_seat(name):
    make = importlib.import_module(f"models.worksheets.{name}").worksheet
    assert len({make(seat).table.to_csv() for seat in SEATS}) > 0.9 * len(SEATS)
    for seat in SEATS:
        for cell in (cell for step in make(seat).steps for cell in step.cells):
            assert cell.is_right(cell.answer)
            if isinstance(cell, Number):
                exact = cell.accepted[0]
                cut_off = math.trunc(round(exact * 100, 6)) / 100
                for typed in (
                    f"{exact:.2f}",
                    f"{exact:.6f}",
                    str(cut_off),
                    str(Fraction(exact).limit_denominator(999)),
                ):
                    assert cell.is_right(typed) and cell.is_right(typed.translate(FULL_WIDTH))
                assert not cell.is_right(str(exact + 0.5))
            else:
                assert set(cell.accepted) < set(cell.options)


def test_steps_open_one_at_a_time_and_the_hint_comes_before_the_answer():
    from models.worksheets.linear_regression import numbers

    def press(label):
        next(button for button in page.button if button.label == label).click().run()

    page = open_lesson("linear-regression", tab="exercise")
    page.number_input(key="seat").set_value(17).run()
    x, y = numbers(17)
    page.text_input[0].set_value(f"{x.sum():g}/5")
    page.text_input[1].set_value("999").run()
    assert [box.label[-3:] for box in page.text_input] == ["[✓]", "[✗]"]
    assert "Show the answer" not in [button.label for button in page.button]
    press("Hint")
    assert (page.info[0].value, len(page.text_input)) == ("Add up a row and divide by 5.", 2)
    press("Show the answer")
    assert any(f"ȳ = **{y.mean():g}**" in text.value for text in page.markdown)
    assert len(page.text_input) == 7
