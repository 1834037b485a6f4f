import numpy as np
import pytest
from sklearn.feature_selection import RFE
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler

from benchmarks.driving import open_lesson
from models.classical import housing as model
from models.data.housing_sets import CALIFORNIA, HOUSES, TOWN
from models.problem import Problem

NOTES, SLIDES = {"like_slides": False, "seed": 50}, {"like_slides": True, "seed": 0}


def arrays(source):
    table = source.table.frame.to_numpy()
    return table[:, :-1], table[:, -1]


def shown(**link):
    page = open_lesson("housing", **link)
    charts = [chart.proto.json for chart in page.get("bidi_component")]
    return " ".join([*charts, *(part.value for part in [*page.html, *page.info, *page.warning])])


def test_the_notes_figures(course_data):
    X, y = arrays(CALIFORNIA)
    full, fewer = (model.try_features(X, y, c, **NOTES) for c in ([*range(8)], [0, 1, 2, 3, 6, 7]))
    assert (full.test.mse, fewer.test.mse) == pytest.approx((0.51247, 0.51211), abs=1e-5)
    assert model.regress(X, y, **NOTES).mse == pytest.approx(full.test.mse)
    assert "0.5125" in shown(view="predict")
    won = shown(view="choose", use="0.1.2.3.6.7")
    assert "0.5121" in won
    assert "not proven better" in won


def test_the_answer_to_the_challenge_stays_hidden(course_data):
    assert "The challenge" in shown(view="choose")
    calls = open_lesson("housing", view="choose", tab="code").session_state["calls"]
    assert [call.arguments["columns"] for call in calls] == [[0, 1, 6], [*range(8)]]
    assert "latitude" not in shown(view="eliminate", data="california", keep=6)
    for tab in ("understand", "exercise"):
        page = open_lesson("housing", view="choose", tab=tab)
        assert "0.5121" not in " ".join(part.value for part in page.markdown)


def test_the_slides_figures(course_data):
    X, y = arrays(HOUSES)
    assert model.regress(X[:, :1], y, **SLIDES).r2 == pytest.approx(0.1499, abs=1e-4)
    assert model.eliminate(X, y, 5, False, **SLIDES).fit.r2 == pytest.approx(0.6698, abs=1e-4)
    assert "0.1499" in shown(view="plane")
    assert "0.6698" in shown(view="eliminate")


@pytest.mark.parametrize("seed", range(8))
def test_it_agrees_with_the_libraries(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(60, 6)) @ rng.normal(size=(6, 6))
    y = X @ rng.normal(size=6) + rng.normal(size=60)
    train, test = model.split(60, False, seed)
    assert model.correlations(X, y).r == pytest.approx(np.corrcoef(X.T, y))
    any_units = model.regress(X * 10.0 ** rng.integers(-8, 9, 6), y, False, seed)
    assert any_units.predicted == pytest.approx(
        LinearRegression().fit(X[train], y[train]).predict(X[test])
    )
    theirs = RFE(LinearRegression(), n_features_to_select=2)
    theirs.fit(StandardScaler().fit_transform(X[train]), y[train])
    ours = model.eliminate(X, y, 2, True, False, seed)
    assert ours.dropped == np.argsort(-theirs.ranking_)[:4].tolist()


def test_the_test_rows_never_shape_the_model():
    X, y = arrays(TOWN)
    spoiled = y.copy()
    spoiled[model.split(len(y), **NOTES)[1]] *= -9
    clean, dirty = (model.try_features(X, target, [0, 3], **NOTES) for target in (y, spoiled))
    assert clean.validation_mse == dirty.validation_mse
    assert clean.test.weights == pytest.approx(dirty.test.weights)


def test_sgd_ends_near_least_squares_in_the_datas_units():
    X, y = arrays(TOWN)
    found = model.stochastic_line(X[:, 0], y, 0.001, 10, **NOTES)
    exact = [found.exact.intercept, *found.exact.weights]
    assert found.beta[-1] == pytest.approx(exact, rel=0.03)


def test_too_little_to_work_with_names_the_cause():
    with pytest.raises(Problem, match="at least 10 rows"):
        model.split(9, **NOTES)
    assert "at least one feature" in shown(view="choose", use="")
