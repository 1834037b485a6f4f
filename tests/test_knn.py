import math
from collections import Counter

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import load_iris
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from benchmarks.driving import open_lesson
from models.classical import knn as model
from models.classical import knn_search
from models.problem import Problem
from models.worksheets.knn import worksheet
from models.worksheets.sheet import SEATS

X, y = load_iris(return_X_y=True)


def cloud(seed):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(90, 3)) @ rng.normal(size=(3, 3)), rng.permutation(np.arange(90) % 3)


@pytest.mark.parametrize("seed", range(5))
def test_distances_and_votes_agree_with_the_libraries(seed):
    points, labels = cloud(seed)
    train, places, labels, k = points[:60], points[60:], labels[:60], 2 + seed
    for ours, theirs, options in [
        ("euclidean", "euclidean", {}),
        ("manhattan", "cityblock", {}),
        ("standardised", "seuclidean", {"V": train.var(axis=0)}),
        ("mahalanobis", "mahalanobis", {"VI": np.linalg.inv(np.cov(train.T, bias=True))}),
    ]:
        distances = cdist(places, train, theirs, **options)
        assert np.allclose(model.measure(places, train, ours), distances)
        library = KNeighborsClassifier(k, metric=theirs, metric_params=options).fit(train, labels)
        guesses = model.classify(train, labels, places, k, ours).classes
        assert (guesses == library.predict(places)).all()
        assert model.vote(train, labels, places[0], k, ours).winner == guesses[0]


def test_the_earlier_row_and_the_first_class_win_ties():
    distances = np.random.default_rng(0).integers(0, 4, (50, 12)).astype(float)
    for k in range(1, 13):
        assert (model.nearest(distances, k) == distances.argsort(kind="stable")[:, :k]).all()
    line = np.array([[1.0, 0], [2, 0]])
    assert model.vote(line, np.array([1, 0]), np.zeros(2), 2, "euclidean").winner == 0


def test_too_few_rows_name_the_cause():
    with pytest.raises(Problem, match="k is 151, but there are only 150"):
        model.vote(X, y, X[0], 151, "euclidean")
    with pytest.raises(Problem, match="at least 2 rows of every class"):
        model.cross_validate(X[:51], y[:51], 2, 5, "euclidean")


def test_the_courses_hold_out():
    found = model.hold_out(X, y, 5, "euclidean", 0.2, 50)
    assert found.confusion.tolist() == [[9, 0, 0], [0, 9, 3], [0, 0, 9]]
    assert (found.precision.tolist(), found.recall.tolist()) == ([1, 1, 0.75], [1, 0.75, 1])
    scores = np.array([model.hold_out(X, y, 5, "euclidean", 0.2, s).accuracy for s in range(100)])
    figures = [*scores[[50, 0, 42]], scores.min(), scores.max(), scores.mean()]
    assert figures == pytest.approx([0.9, 0.9667, 1, 0.8667, 1, 0.9593], abs=1e-4)


def test_the_courses_cross_validation():
    found = model.cross_validate(X, y, 10, 150, "euclidean")
    folds = [1, 0.9333, 1, 1, 0.8667, 0.9333, 0.9333, 1, 1, 1]
    assert found.scores[:, 4] == pytest.approx(folds, abs=1e-4)
    assert (np.flatnonzero(model.best_of(found.mean[:30])) + 1).tolist() == [13, 18, 20]
    means = [0.9667, 0.98, 0.9267, 0.66, 0.3333]
    assert found.mean[[4, 12, 49, 99, 134]] == pytest.approx(means, abs=1e-4)
    assert len(found.mean) == 135


@pytest.mark.parametrize("k", [136, 150])
def test_the_page_explains_a_k_that_the_notes_score_as_nan(k):
    page = open_lesson("knn", view="choose-k", k=k, lang="en")
    assert "only 135 rows" in page.info[0].value


def test_the_courses_grid_search():
    scores = model.cross_validate(X, y, 5, 15, "euclidean").mean[::2]
    expected = [0.96, 0.9667, 0.9733, 0.98, 0.9733, 0.98, 0.9733, 0.9667]
    assert scores == pytest.approx(expected, abs=1e-4)


def test_cross_validation_scales_by_each_training_part_and_searches_once_a_fold(monkeypatch):
    points, labels = cloud(0)
    searches, nearest = [], model.nearest
    monkeypatch.setattr(model, "nearest", lambda d, k: searches.append(k) or nearest(d, k))
    found = model.cross_validate(points, labels, 4, 20, "standardised")
    assert searches == [20] * 4
    for k in (1, 6, 20):
        theirs = make_pipeline(StandardScaler(), KNeighborsClassifier(k))
        assert np.allclose(found.scores[:, k - 1], cross_val_score(theirs, points, labels, cv=4))


def test_the_courses_scaling():
    found = model.scale(X)
    assert found.min_max[:5, 0] == pytest.approx([0.2222, 0.1667, 0.1111, 0.0833, 0.1944], abs=1e-4)
    assert (found.z[0, 1], found.z_sample[0, 1]) == pytest.approx((1.019004, 1.015602), abs=1e-6)
    assert (X[:, 0].min(), X[:, 0].max()) == (4.3, 7.9)
    assert np.allclose(found.min_max, MinMaxScaler().fit_transform(X))
    assert np.allclose(found.z, StandardScaler().fit_transform(X))


@pytest.mark.parametrize("tree", ["kd", "ball"])
def test_a_tree_finds_what_brute_force_does(tree):
    for seed in range(20):
        points = np.random.default_rng(seed).random((101, 2 + seed % 3))
        found = knn_search.search(points[1:], points[0], tree)
        brute = knn_search.search(points[1:], points[0], "brute")
        assert found.best[-1] == brute.best[-1] == cdist(points[:1], points[1:]).argmin()
        assert sorted(np.concatenate(found.leaves)) == list(range(100))
        assert len(found.opened) < len(found.leaves)


def test_both_trees_fail_in_many_dimensions_unless_the_data_is_flat():
    full, flat = (knn_search.costs(1000, [2, 20], flat) for flat in (False, True))
    assert max(full.kd[0], full.ball[0], flat.kd[1], flat.ball[1]) < 100
    assert min(full.kd[1], full.ball[1]) > 900


@pytest.mark.parametrize(
    ("view", "figures"),
    [
        ("test", ["0.9000"]),
        ("choose-k", ["0.9667", "0.9800", "13, 18, 20"]),
        ("grid", ["0.9800", "7, 11"]),
        ("scaling", ["0.2222", "3.057333", "0.434411", "0.435866", "1.019004", "1.015602"]),
    ],
)
def test_the_page_opens_on_the_courses_figures(view, figures):
    page = open_lesson("knn", view=view, tab="understand", lang="en")
    words = " ".join(text.value for text in page.markdown)
    assert [figure for figure in figures if figure not in words] == []


def test_a_student_who_rounds_the_distances_is_right():
    for seat in SEATS:
        sheet = worksheet(seat)
        px, py = sheet.introduction.values.values()
        rows = {name: column.tolist() for name, column in sheet.table.items()}
        straight = {n: round(math.hypot(a - px, b - py), 2) for n, (a, b, _) in rows.items()}
        blocks = {n: abs(a - px) + abs(b - py) for n, (a, b, _) in rows.items()}
        ranked = sorted(straight, key=straight.get)
        by_blocks = sorted("FEDCBA", key=blocks.get)  # ties broken the other way
        voters = [ranked[:1], ranked[:3], ranked[:5], by_blocks[:3]]
        winners = [Counter(rows[n][2] for n in names).most_common(1)[0][0] for names in voters]
        typed = [*straight.values(), *ranked[:5], *winners[:3], *blocks.values(), winners[3]]
        cells = [cell for step in sheet.steps for cell in step.cells]
        assert all(cell.is_right(str(value)) for cell, value in zip(cells, typed, strict=True))
