import numpy as np
import pytest
from sklearn.cluster import DBSCAN

from benchmarks.driving import open_lesson
from models.classical import dbscan as model
from models.classical.kmeans import sweep_k
from models.data import sources
from models.data.dataset import prepare
from models.data.dbscan_sets import FACE, UNEVEN


def load(source):
    return prepare(source.table, "clustering", list(source.features), source.target, 10_000)


@pytest.mark.parametrize("seed", range(20))
def test_it_agrees_with_scikit_learn_and_grows_only_from_core_points(seed):
    rng = np.random.default_rng(seed)
    X, eps, needed = rng.normal(size=(120, 2)), rng.uniform(0.1, 0.6), int(rng.integers(1, 9))
    trace, theirs = model.dbscan(X, eps, needed, False), DBSCAN(eps, min_samples=needed).fit(X)
    assert np.array_equal(trace.labels, theirs.labels_)
    assert np.array_equal(np.flatnonzero(trace.core), theirs.core_sample_indices_)
    assert np.array_equal(model.reach(X, needed).eps <= eps, trace.core)

    clustered = trace.labels != model.NOISE
    sponsors = trace.visits[trace.joined[clustered]]
    assert set(trace.visits) == set(range(len(X)))
    assert trace.core[sponsors].all()
    assert (np.linalg.norm(X[sponsors] - X[clustered], axis=1) <= eps).all()


def test_a_point_counts_itself_and_those_on_its_circle():
    trace = model.dbscan(np.array([[0.6, 0], [0.7, 0], [0.8, 0], [2, 0]]), 0.1, 3, False)
    assert trace.core.tolist() == [False, True, False, False]
    assert trace.labels.tolist() == [0, 0, 0, model.NOISE]


@pytest.mark.parametrize(
    ("eps", "standardise", "sizes"),
    [(0.3, True, [100, 100]), (0.5, True, [100, 100]), (0.7, True, [200]), (0.5, False, [200])],
)
def test_the_moons_have_no_noise_at_the_courses_radii(eps, standardise, sizes):
    labels = model.dbscan(load(sources.MOONS).X, eps, 5, standardise).labels
    assert np.bincount(labels + 1).tolist() == [0, *sizes]


def test_smaller_radii_show_border_points_and_then_noise():
    X = load(sources.MOONS).X
    assert model.dbscan(X, 0.3, 5, True).core.sum() == 197
    labels = model.dbscan(X, 0.2, 5, True).labels
    assert (labels.max() + 1, (labels == model.NOISE).sum()) == (7, 6)


def test_k_means_fails_on_the_moons_and_noise_never_matches():
    data = load(sources.MOONS)
    found = sweep_k(data.X, 2, 2).labels[0]
    assert model.score(data.y, found) == pytest.approx((0.755, 0.2564), abs=1e-4)
    assert model.score(data.y, model.dbscan(data.X, 0.5, 5, True).labels) == (1, 1)
    assert model.score(data.y, np.full(200, model.NOISE)) == (0, 0)


def test_the_face_has_four_parts_and_no_radius_suits_the_uneven_groups():
    assert model.dbscan(load(FACE).X, 0.25, 5, True).labels.max() + 1 == 4
    data = load(UNEVEN)
    for eps in np.arange(1, 21) / 20:
        assert model.score(data.y, model.dbscan(data.X, eps, 5, True).labels)[0] < 0.75


@pytest.mark.parametrize(
    ("eps", "sentences"),
    [(0.01, ["Everything is noise"]), (0.5, []), (0.7, ["One giant cluster"])],
)
def test_the_page_says_why_it_failed(eps, sentences):
    page = open_lesson("dbscan", view="versus", eps=eps, lang="en")
    assert [info.value.replace("\\", "").partition(":")[0] for info in page.info] == sentences
    assert any("75.5% match, ARI 0.2564" in html.value for html in page.html)
