import math
import statistics
from itertools import combinations

import numpy as np
import pytest
from scipy.cluster import hierarchy
from sklearn.cluster import AgglomerativeClustering, BisectingKMeans
from sklearn.metrics import adjusted_rand_score

from benchmarks.driving import open_lesson
from classroom.drawings.hierarchical import dendrogram
from models.classical import hierarchical as model
from models.data.hierarchical_sets import four_blobs
from models.worksheets.hierarchical import numbers, worksheet
from models.worksheets.sheet import SEATS


@pytest.mark.parametrize("linkage", model.LINKAGES)
@pytest.mark.parametrize("seed", range(5))
def test_merges_and_cuts_agree_with_the_libraries(linkage, seed):
    X = np.random.default_rng(seed).normal(size=(20, 2))
    tree, theirs = model.merge_one_by_one(X, linkage), hierarchy.linkage(X, linkage)
    assert np.array_equal(tree.pairs, theirs[:, :2])
    assert np.allclose(tree.heights, theirs[:, 2])
    for k in (1, 2, 7, 20):
        expected = AgglomerativeClustering(k, linkage=linkage).fit_predict(X)
        assert adjusted_rand_score(expected, model.cut(tree.pairs, tree.leaf, k).labels) == 1
    height = tree.heights.mean()
    flat = hierarchy.fcluster(theirs, height, "distance")
    assert model.clusters_at(tree.heights, height) == flat.max()
    assert dendrogram(tree, 20).tips == hierarchy.leaves_list(theirs).tolist()
    sizes = model.node_sizes(tree.pairs, tree.leaf)
    assert [len(tips := dendrogram(tree, 6).tips), sum(sizes[tip] for tip in tips)] == [6, 20]


def test_ward_measures_the_increase_in_the_sum_of_squares():
    X = np.random.default_rng(0).normal(size=(9, 2))
    whole, *parts = map(model.sum_of_squares, (X, X[:3], X[3:]))
    assert model.ward_increase(X[:3], X[3:]) == pytest.approx(whole - sum(parts))


@pytest.mark.parametrize(
    ("linkage", "sizes"),
    [
        ("ward", [382, 375, 373, 370]),
        ("complete", [592, 462, 246, 200]),
        ("average", [746, 377, 376, 1]),
        ("single", [1497, 1, 1, 1]),
    ],
)
def test_the_courses_four_blobs(linkage, sizes):
    tree = model.agglomerate(four_blobs()[0], linkage)
    assert sorted(model.cut(tree.pairs, tree.leaf, 4).sizes, reverse=True) == sizes


def test_the_page_opens_on_wards_figures_and_explains_a_giant_cluster():
    page = open_lesson("hierarchical", view="cut", lang="en")
    shown = " ".join(html.value for html in page.html)
    assert all(figure in shown for figure in ("382 / 375 / 373 / 370", "0.8859", "0.5304"))
    assert not page.info
    page.selectbox(key="hierarchical/linkage").set_value("single").run()
    assert "one giant cluster" in page.info[0].value


def test_the_true_groups_do_not_depend_on_the_spread():
    assert np.array_equal(four_blobs(1)[1], four_blobs(10)[1])


@pytest.mark.parametrize("k", [2, 3, 4])
def test_dividing_agrees_with_bisecting_k_means(k):
    X = four_blobs(1)[0]
    tree = model.divide(X, 4)
    theirs = BisectingKMeans(k, n_init=3, random_state=0).fit_predict(X)
    assert adjusted_rand_score(theirs, model.cut(tree.pairs, tree.leaf, k).labels) == 1
    assert (np.diff(tree.heights) > 0).all()
    assert tree.heights[-1] == pytest.approx(len(X) * X.var(axis=0).sum())


def by_hand(places, first, second, linkage, rounded):
    distances = [rounded(math.dist(places[a], places[b])) for a in first for b in second]
    if linkage != "ward":
        rule = {"single": min, "complete": max, "average": statistics.mean}[linkage]
        return rounded(rule(distances))
    means = [
        [rounded(value) for value in np.mean([places[name] for name in cluster], axis=0)]
        for cluster in (first, second)
    ]
    m, n = len(first), len(second)
    return rounded(math.dist(*means) ** 2 * m * n / (m + n))


@pytest.mark.parametrize(
    "rounded", [lambda v: round(v, 2), lambda v: math.floor(round(v * 100, 6)) / 100]
)
def test_a_student_who_rounds_or_cuts_off_every_step_is_right(rounded):
    for seat in SEATS:
        places, sheet = dict(zip("ABCD", numbers(seat), strict=True)), worksheet(seat)
        typed, heights = [], {}
        for linkage in ("single", "complete", "average", "ward"):
            clusters, heights[linkage] = list("ABCD"), []
            while len(clusters) > 1:
                pairs = list(combinations(clusters, 2))
                gaps = [by_hand(places, *pair, linkage, rounded) for pair in pairs]
                best = pairs[np.argmin(gaps)]
                if len(clusters) == 2:
                    typed += gaps
                elif len(clusters) == 3:
                    typed += [*gaps[: 3 if linkage == "ward" else 2], " + ".join(best)]
                elif linkage == "single":
                    typed += [*gaps, " + ".join(best)]
                heights[linkage].append(min(gaps))
                clusters = ["".join(sorted("".join(best))), *(c for c in clusters if c not in best)]
        line = sheet.steps[-1].task.values["height"]
        typed += [4 - sum(h < line for h in heights[name]) for name in ("single", "complete")]
        cells = [cell for step in sheet.steps for cell in step.cells]
        wrong = [
            c.label for c, value in zip(cells, typed, strict=True) if not c.is_right(str(value))
        ]
        assert wrong == [], seat
