from collections import Counter

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances, silhouette_score

from models.classical import kmeans as model
from models.data import sources
from models.data.dataset import prepare
from models.problem import Problem
from models.worksheets.kmeans import numbers, worksheet
from models.worksheets.sheet import SEATS


def load(source):
    return prepare(source.table, "clustering", list(source.features), source.target, 10_000)


@pytest.mark.parametrize("seed", range(15))
def test_the_trace_ends_where_scikit_learn_does_and_never_rises(seed):
    rng = np.random.default_rng(seed)
    X, k = rng.normal(size=(80, 2)), int(rng.integers(1, 6))
    trace, theirs = model.kmeans(X, X[:k]), KMeans(k, init=X[:k], n_init=1, tol=0).fit(X)
    assert np.allclose(trace.centres[-1], theirs.cluster_centers_)
    assert trace.inertia[-1, 1] == pytest.approx(theirs.inertia_)
    assert (np.diff(trace.inertia.ravel()) < 1e-9).all()


def test_the_silhouette_prefers_three_of_the_five_blobs():
    data = load(sources.BLOBS)
    sweep = model.sweep_k(data.X, 2, 10)
    expected = [0.4831, 0.5250, 0.5105, 0.5134, 0.4530, 0.3916, 0.3539, 0.3421, 0.3231]
    assert sweep.silhouette == pytest.approx(expected, abs=1e-4)
    assert sweep.inertia[:5] == pytest.approx([43204.7, 24771.3, 15046.3, 10456.1, 9528.8], abs=0.1)
    assert model.agreement(data.y, sweep.labels[3]).ari == pytest.approx(0.8629, abs=1e-4)


@pytest.mark.parametrize(
    ("source", "sizes", "matched", "silhouette", "inertia"),
    [
        (sources.IRIS_PETALS, [48, 50, 52], 144, 0.6605, 31.371),
        (sources.IRIS_SEPALS, [47, 50, 53], 123, 0.4451, 37.051),
    ],
)
def test_iris(source, sizes, matched, silhouette, inertia):
    data = load(source)
    found = model.sweep_k(data.X, 3, 3)
    assert sorted(np.bincount(found.labels[0])) == sizes
    assert model.agreement(data.y, found.labels[0]).matched == matched
    assert (found.silhouette[0], found.inertia[0]) == pytest.approx((silhouette, inertia), abs=1e-3)


def test_with_the_notes_single_start_the_winner_depends_on_the_seed():
    X = load(sources.BLOBS).X
    distances = pairwise_distances(X)

    def silhouette(k, seed):
        labels = KMeans(k, random_state=seed).fit_predict(X)
        return silhouette_score(distances, labels, metric="precomputed")

    assert silhouette(5, 0) == pytest.approx(0.4376, abs=1e-4)
    winners = [max(range(2, 8), key=lambda k: silhouette(k, seed)) for seed in range(20)]
    assert Counter(winners) == {3: 14, 5: 5, 4: 1}


def test_the_silhouette_prefers_a_wrong_split_of_the_moons():
    data = load(sources.MOONS)
    scores = model.sweep_k(data.X, 2, 2).silhouette[0], silhouette_score(data.X, data.y)
    assert scores == pytest.approx((0.492, 0.326), abs=1e-3)


def test_k_above_n_names_the_cause():
    with pytest.raises(Problem, match="k is 3, but there are only 2 different points"):
        model.kmeans(np.array([[0.0, 0], [0, 0], [1, 1]]), np.zeros((3, 2)))


def test_a_student_who_rounds_the_centres_is_right():
    for seat in SEATS:
        X, steps = numbers(seat), worksheet(seat).steps
        centres = X[:2]
        for assign, update in (steps[1:3], steps[3:5]):
            near = np.array([min((0, 1), key=lambda c: np.hypot(*(p - centres[c]))) for p in X])
            centres = np.array([X[near == c].mean(axis=0).round(2) for c in (0, 1)])
            typed = [*(near + 1), *centres.ravel()]
            cells = [*assign.cells, *update.cells]
            assert all(cell.is_right(str(value)) for cell, value in zip(cells, typed, strict=True))
