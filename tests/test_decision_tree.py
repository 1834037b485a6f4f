import json
import math
from itertools import pairwise

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from benchmarks.driving import open_lesson
from classroom.drawings.decision_tree import LEVELS, WIDTH, Diagram
from models.classical import decision_tree as model
from models.data.decision_tree_sets import SHOPPERS
from models.data.sources import IRIS_FEATURES
from models.problem import Problem
from models.worksheets.decision_tree import numbers, worksheet
from models.worksheets.sheet import SEATS

X, y = load_iris(return_X_y=True)


def cloud(seed):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(120, 3)).round(1), rng.integers(0, 3, 120)


def test_the_worked_example():
    found = model.candidates(SHOPPERS[:, :3], SHOPPERS[:, 3])
    best = found.weighted.argmin()
    assert (found.before, found.weighted[best]) == pytest.approx((0.4592, 0.3673), abs=1e-4)
    assert (found.yes[best].tolist(), found.no[best].tolist()) == ([4, 3], [1, 6])


def test_the_courses_iris_tree():
    trials = [model.trial(X, y, depth, 0.2, 50, False) for depth in (1, 2, 12)]
    assert [t.test_score for t in trials] == pytest.approx([0.6, 0.9667, 0.9667], abs=1e-4)
    tree = trials[-1].tree
    assert (tree.feature[0], tree.threshold[0], tree.impurity[0]) == pytest.approx(
        (3, 0.8, 0.66625)
    )
    assert tree.counts[0].tolist() == [41, 38, 41]
    assert (tree.depth.max(), (tree.children[:, 0] < 0).sum()) == (5, 8)
    assert model.most_useful(tree, 4).tolist() == [2, 3]


def test_no_tree_seed_changes_the_courses_accuracy():
    ours = model.trial(X, y, 12, 0.2, 50, False)
    for seed in range(50):
        tree = DecisionTreeClassifier(random_state=seed).fit(X[ours.train], y[ours.train])
        assert tree.score(X[ours.test], y[ours.test]) == ours.test_score == 29 / 30


@pytest.mark.parametrize("seed", range(8))
def test_the_best_candidate_is_as_good_as_scikit_learns_root(seed):
    points, labels = cloud(seed)
    found, stump = model.candidates(points, labels), model.grow(points, labels, 1)
    theirs = np.average(stump.impurity[1:], weights=stump.counts[1:].sum(axis=1))
    assert (found.before, found.weighted.min()) == pytest.approx((stump.impurity[0], theirs))
    for feature, threshold, yes in zip(found.feature, found.threshold, found.yes, strict=True):
        assert (np.bincount(labels[points[:, feature] <= threshold], minlength=3) == yes).all()


@pytest.mark.parametrize("regression", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_routes_and_boxes_agree_with_scikit_learn(seed, regression):
    (points, labels), places = cloud(seed), np.random.default_rng(9).normal(size=(200, 3))
    labels = 2 * labels  # classes 1 and 3 are absent
    kind = DecisionTreeRegressor if regression else DecisionTreeClassifier
    theirs = kind(max_depth=6, random_state=0).fit(points, labels)
    tree = model.grow(points, labels, 6, regression)
    leaves = model.routes(tree, places)[-1]
    assert np.allclose(tree.answer[leaves], theirs.predict(places))
    boxes = model.cells(tree, np.full(3, -9.0), np.full(3, 9.0))[leaves]
    assert ((boxes[:, 0] < places) & (places <= boxes[:, 1])).all()


def test_numbers_beyond_a_trees_range_name_the_cause():
    with pytest.raises(Problem, match="too large"):
        model.grow(X * 1e40, y, 2)


@pytest.mark.parametrize("names", [["x", "y", "z"], ["一個很長很長的欄位名稱", "b" * 40, "c"]])
def test_any_tree_fits_a_phone_with_no_overlaps(names):
    diagram = Diagram(model.grow(*cloud(0), 12), names, "ABC")
    for top in diagram.splits:
        shown = diagram.window(top, diagram.splits)
        assert top in shown
        spans = sorted(
            (
                level,
                x - diagram.label(n, n in shown)[1] / 2,
                x + diagram.label(n, n in shown)[1] / 2,
            )
            for n, (x, level) in diagram.layout(top, shown).items()
        )
        assert all(level > -LEVELS and -0.01 < a < b < WIDTH + 0.01 for level, a, b in spans)
        assert all(a[2] < b[1] + 0.01 for a, b in pairwise(spans) if a[0] == b[0])


def test_the_whole_iris_tree_fits_a_phone():
    diagram = Diagram(model.trial(X, y, 12, 0.2, 50, False).tree, IRIS_FEATURES, "ABC")
    assert diagram.window(0, diagram.splits) == diagram.splits


@pytest.mark.parametrize(
    ("view", "figures"),
    [
        ("grow", ["0.9667", "0.66625", "[41, 38, 41]", "petal width ≤ 0.8"]),
        ("shoppers", ["0.4592", "0.3673"]),
    ],
)
def test_the_page_opens_on_the_courses_figures(view, figures):
    page = open_lesson("decision-tree", view=view, lang="en")
    shown = [json.loads(chart.proto.json) for chart in page.get("bidi_component")]
    words = str(shown) + " ".join(text.value for text in page.html)
    assert [figure for figure in figures if figure not in words] == []


def solve(people, features, cut):
    """Each side's Gini and each feature's weighted Gini, cutting every number short."""
    sides, weighted = [], {}
    for feature in features:
        values = sorted(
            set(people[feature]), key=["young", "low", "no", "older", "high", "yes"].index
        )
        groups = [people[people[feature] == value].buys for value in values]
        ginis = [cut(1 - (g == "yes").mean() ** 2 - (g == "no").mean() ** 2) for g in groups]
        sides += ginis
        weighted[feature] = cut(
            sum(len(g) * v for g, v in zip(groups, ginis, strict=True)) / len(people)
        )
    return sides, weighted, min(weighted, key=weighted.get)


def test_a_student_who_rounds_is_right_and_scikit_learn_agrees():
    for seat in SEATS:
        sheet, codes = worksheet(seat), numbers(seat)
        people, features = sheet.table, list(sheet.table)[:3]
        cells = [cell for step in sheet.steps for cell in step.cells]
        for cut in (lambda v: round(v, 2), lambda v: math.floor(v * 100 + 1e-9) / 100):
            share = (people.buys == "yes").mean()
            sides, first, root = solve(people, features, cut)
            (rest,) = (group for _, group in people.groupby(root) if group.buys.nunique() == 2)
            _, second, branch = solve(rest, [name for name in features if name != root], cut)
            typed = [cut(2 * share * (1 - share)), *sides, *first.values(), root]
            typed += [*second.values(), branch]
            assert all(cell.is_right(str(v)) for cell, v in zip(cells, typed, strict=True)), seat
        tree = model.grow(codes[:, :3], codes[:, 3], 2)
        assert [features[f] for f in tree.feature if f >= 0] == [root, branch]
