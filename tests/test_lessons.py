"""What every lesson owes, checked on every topic of every lesson. Select one with -k SLUG."""

import base64
import random
import re
import subprocess
import sys

import numpy as np
import pytest

from benchmarks.driving import LESSONS, change, changes, open_lesson, views_of
from demos.gateway import DEMOS
from models import paths

VIEWS = [(slug, view) for slug in LESSONS for view in views_of(slug)]
every_view = pytest.mark.parametrize(("slug", "view"), VIEWS)
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def words_on(page):
    elements = [*page.markdown, *page.caption, *page.info, *page.warning, *page.latex, *page.html]
    return " ".join(str(element.value) for element in elements)


def assert_sound(page, *, complete=False):
    """`complete`: there is a result, not just a message."""
    assert [error.message for error in page.exception] == [], page.exception[0].stack_trace
    charts = " ".join(chart.proto.json for chart in page.get("bidi_component"))
    shown = words_on(page) + re.sub(r'"pool": \[.*?\]', "", charts)
    assert not re.search(r"\b(nan|NaN|inf|Infinity)\b|\{\{ |np\.float", shown), page.query_params
    if complete:
        assert [warning.value for warning in page.warning] == []


def drawn(rows):
    packed = (np.reshape(rows, (-1, 3)) * (20, 20, 1)).astype(np.uint8).tobytes()
    return {"data": "draw", "points": base64.urlsafe_b64encode(packed).decode()}


def takes_tables(slug, view):
    return any(box.key == f"{slug}/data" for box in open_lesson(slug, view=view).selectbox)


@every_view
def test_it_opens_on_a_result_in_both_languages_with_no_downloads(slug, view, monkeypatch):
    monkeypatch.delenv("AI_LAB_DATA", raising=False)
    for lang in ("en", "zh-TW"):
        for tab in ("try", "understand", "code"):
            page = open_lesson(slug, view=view, tab=tab, lang=lang)
            assert_sound(page, complete=True)
            assert tab != "understand" or len(words_on(page)) > 200


@pytest.mark.parametrize("slug", [*LESSONS, *DEMOS])
def test_the_exercise_tab_covers_the_courses_numbers(slug):
    from classroom import outline

    for lang in ("en", "zh-TW"):
        assert_sound(open_lesson(slug, tab="understand", lang=lang), complete=True)
        page = open_lesson(slug, tab="exercise", lang=lang)
        assert_sound(page, complete=True)
        assert all(number in words_on(page) for number in outline.LESSONS[slug].exercise_numbers)


@every_view
def test_every_control_at_its_extremes_in_random_combinations(slug, view):
    page = open_lesson(slug, view=view)
    moves = list(changes(page))
    random.Random(0).shuffle(moves)
    for key, value in moves[:25]:
        change(page, key, value)
        assert_sound(page)
    link = {name: value for name, value in page.query_params.items() if name != "lang"}
    for tab in ("understand", "code"):
        assert_sound(open_lesson(slug, **link | {"tab": tab}))


@every_view
def test_a_damaged_link_falls_back_to_the_defaults(slug, view):
    page = open_lesson(slug, view=view)
    controls = [*page.slider, *page.select_slider, *page.selectbox, *page.multiselect, *page.toggle]
    names = {control.key.partition("/")[2] for control in controls if control.key}
    for junk in ("nan", "-1e999", "<b>$x$"):
        damaged = open_lesson(slug, **dict.fromkeys(names | {"tab", "points"}, junk), view=view)
        assert words_on(damaged) == words_on(page)


@every_view
def test_own_data_gives_a_result_or_names_the_cause(slug, view):
    if not takes_tables(slug, view):
        assert_sound(open_lesson(slug, view=view, data="upload"), complete=True)
        return
    rng = np.random.default_rng(0)
    rows = [(*rng.normal(3 + 3 * (i % 2), 1, 3).round(2), i % 2) for i in range(60)]

    def table(rows, header="身高 $a$,b,<i>c,y"):
        return "\n".join([header, *(",".join(map(str, row)) for row in rows)])

    for tab in ("try", "understand"):
        assert_sound(open_lesson(slug, table(rows), view=view, tab=tab), complete=True)
    awkward = [
        rows[:2],
        rows[:5],
        [(a, b, c, 1) for a, b, c, _ in rows],  # one class
        [(7, b, c, y) for _, b, c, y in rows],  # a constant column
        [(a, 2 * a, a, y) for a, _, _, y in rows],  # columns that repeat one another
        [(a * 1e9, b * 1e-6, c, y) for a, b, c, y in rows],
        [(y, y, y, y) for *_, y in rows],  # only two different points
        [*rows, (1, 2, 3, 2)],  # a class of one
        [(a, b, "xyz"[i % 3], "貓狗"[y]) for i, (a, b, _, y) in enumerate(rows)],
    ]
    for odd in awkward:
        assert_sound(open_lesson(slug, table(odd), view=view))
    for points in ([], [(1, 1, 0), (1, 1, 1)], [(1, 2, 0), (5, 7, 2), (8, 3, 2)]):
        assert_sound(open_lesson(slug, view=view, **drawn(points)))


def test_no_lesson_imports_tensorflow_or_pytorch():
    script = (
        "import sys; from benchmarks.driving import *; "
        "[open_lesson(slug, view=view) for slug in LESSONS for view in views_of(slug)]; "
        "print('sklearn' in sys.modules, {'tensorflow', 'keras', 'torch'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", script], cwd=paths.APP, capture_output=True)
    assert run.stdout.strip() == b"True set()"


def test_a_rerun_from_an_address_that_lags_keeps_the_new_setting():
    page = open_lesson("kmeans")
    change(page, "kmeans/k", 4)
    del page.query_params["k"]
    assert page.run().get_by_key("kmeans/k").value == 4
