"""The hand-written ensembles against scikit-learn's."""

import numpy as np
import pytest
from sklearn import datasets, ensemble
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from test_lessons import words_on

from benchmarks.driving import open_lesson
from models.classical import ensembles
from models.problem import Problem

PLACES = np.random.default_rng(0).uniform(-1.5, 2.5, (300, 2))


def moons(seed):
    return datasets.make_moons(240, noise=0.3, random_state=seed)


@pytest.mark.parametrize("seed", range(4))
def test_bagging_counts_its_votes_and_beats_its_average_tree(seed):
    X, y = moons(seed)
    bag = ensembles.bagging(X, y, X, 41, seed=seed)
    assert np.array_equal(bag.together[-1], bag.each.mean(axis=0) > 0.5)
    assert (bag.drawn.sum(axis=1) == len(bag.train)).all()
    assert (bag.drawn == 0).mean() == pytest.approx(1 / np.e, abs=0.02)
    assert bag.accuracy[-1, 1] > bag.alone.mean()
    theirs = ensemble.BaggingClassifier(n_estimators=41, oob_score=True, random_state=0)
    theirs.fit(X[bag.train], y[bag.train])
    assert (theirs.predict(X) == bag.together[-1]).mean() > 0.95
    assert bag.out_of_bag == pytest.approx(theirs.oob_score_, abs=0.04)


def test_a_forest_varies_its_trees_and_ranks_features_as_the_library_does():
    X, y = datasets.load_wine(return_X_y=True)
    bag, forest = (ensembles.bagging(X, y, X[:0], 150, features=few) for few in (None, 3))
    assert len(set(forest.first_feature)) > len(set(bag.first_feature))
    theirs = ensemble.RandomForestClassifier(150, random_state=0)
    theirs.fit(X[forest.train], y[forest.train])
    assert forest.importance == pytest.approx(theirs.feature_importances_, abs=0.06)


@pytest.mark.parametrize("seed", range(5))
def test_adaboost_agrees_with_the_library_and_leaves_each_learner_at_one_half(seed):
    X, y = moons(seed)
    boost = ensembles.adaboost(X, y, PLACES, 15)
    theirs = ensemble.AdaBoostClassifier(n_estimators=15, random_state=0)
    theirs.fit(X[boost.train], y[boost.train])
    assert boost.error == pytest.approx(theirs.estimator_errors_)
    assert 2 * boost.say == pytest.approx(theirs.estimator_weights_)
    assert np.array_equal(boost.together, list(theirs.staged_predict(PLACES)))
    assert (boost.weights[1:] * boost.wrong).sum(axis=1) == pytest.approx(0.5)


def test_the_margin_widens_after_every_training_point_is_right():
    X, y = datasets.make_circles(200, noise=0.08, factor=0.4, random_state=0)
    boost = ensembles.adaboost(X, y, PLACES, 60)
    assert boost.margin[-1] > boost.margin[boost.accuracy[:, 0].argmax()] > 0


def test_adaboost_stops_at_a_perfect_learner_and_refuses_a_coin():
    y = np.arange(12) % 2
    boost = ensembles.adaboost(np.column_stack([y, y]), y, PLACES, 10)
    assert boost.accuracy.tolist() == [[1, 1]]
    with pytest.raises(Problem, match="coin"):
        ensembles.adaboost(np.zeros((12, 2)), y, PLACES, 10)


@pytest.mark.parametrize(("rate", "depth"), [(0.1, 1), (0.3, 2), (1, 3)])
def test_gradient_boosting_agrees_with_the_library(rate, depth):
    rng = np.random.default_rng(depth)
    x, places = rng.uniform(0, 10, 90), np.linspace(0, 10, 50)
    y = np.sin(x) + rng.normal(0, 0.3, 90)
    fit = ensembles.gradient_boosting(x, y, places, 12, rate, depth)
    theirs = ensemble.GradientBoostingRegressor(
        n_estimators=12, learning_rate=rate, max_depth=depth
    )
    theirs.fit(x[fit.train, None], y[fit.train])
    assert np.allclose(fit.together[1:], list(theirs.staged_predict(places[:, None])))
    assert fit.mse[1:, 0] == pytest.approx(theirs.train_score_)


@pytest.mark.parametrize("classes", [2, 3])
def test_stacking_agrees_with_the_library(classes):
    X, y = datasets.make_blobs(150, centers=classes, center_box=(-2, 3), random_state=1)
    stack = ensembles.stacking(X, y, PLACES, 5, 3)
    scaler = StandardScaler().fit(X[stack.train])
    tree = DecisionTreeClassifier(max_depth=3, random_state=0)
    members = [("a", LogisticRegression()), ("b", KNeighborsClassifier(5)), ("c", tree)]
    theirs = ensemble.StackingClassifier(members)
    theirs.fit(scaler.transform(X[stack.train]), y[stack.train])
    assert np.array_equal(stack.classes[3], theirs.predict(scaler.transform(PLACES)))


def test_a_leak_makes_the_judge_trust_the_tree_that_memorises():
    fair, leaky = (ensembles.stacking(*moons(0), PLACES, 15, None, fair) for fair in (True, False))
    assert (fair.trust.argmax(), leaky.trust.argmax()) == (1, 2)


def test_the_page_names_overfitting_and_a_class_that_is_too_small():
    page = open_lesson("ensembles", view="gradient-boosting", rate=1, levels=5, lang="en")
    assert "fitting noise" in words_on(page)
    page = open_lesson("ensembles", "a,b,y\n1,2,0\n2,3,0\n3,1,0\n4,5,1", lang="en")
    assert "The smallest has 1" in page.warning[0].value
