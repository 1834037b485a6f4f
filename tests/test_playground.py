"""The playground's training against autodiff, scikit-learn and Keras, and what its page claims."""

import base64
import json
import re
from itertools import islice
from urllib.parse import parse_qsl

import numpy as np
import pytest
from sklearn.metrics import accuracy_score, log_loss, mean_squared_error
from sklearn.neural_network import MLPClassifier

from benchmarks.driving import open_lesson
from models import paths
from models.data.playground_sets import KINDS
from models.neural.playground import training
from models.neural.playground.diagnosis import blind_loss, diagnose
from models.neural.playground.keras_listing import listing
from models.neural.playground.network import (
    ACTIVATIONS,
    ENDINGS,
    first_parameters,
    matrices,
    weights_only,
)
from models.neural.playground.training import FEATURES, descend, outputs_at, split
from models.problem import Problem

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def points(kind="circle", noise=0.0):
    task = "classification" if kind in KINDS["classification"] else "regression"
    X, y = KINDS[task][kind][1](np.random.default_rng(0), noise)
    return X, y, 2 * (task == "classification")


def train(kind="circle", noise=0.0, **settings):
    return training.train(*points(kind, noise), **settings)


class InOrder:
    """Stands for a random generator: it never shuffles, and notes what it drew for dropout."""

    permutation = staticmethod(np.arange)

    def random(self, shape, dtype):
        self.drawn = np.random.default_rng(1).random(shape, dtype)
        return self.drawn


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize(
    ("hidden", "l1", "l2", "dropout"),
    [([], 0, 0, 0), ([5, 1, 3], 0.01, 0, 0), ([4, 2], 0, 0.1, 0), ([3, 8, 2], 0.01, 0.1, 0.25)],
)
def test_a_step_follows_autodiff(activation, ending, hidden, l1, l2, dropout):
    import tensorflow as tf

    rng, rate, order = np.random.default_rng(0), 0.01, InOrder()
    sizes = [3, *hidden, 3 if ending == "softmax" else 1]
    inputs, labels = rng.normal(size=(7, 3)), rng.integers(0, 3, 7)
    targets = np.eye(3)[labels] if ending == "softmax" else labels[:, None] % 2.0
    start = first_parameters(sizes, rng)
    start += rng.uniform(0.05, 0.1, len(start)) * np.where(start < 0, -1, 1)  # clear of the kinks
    ours = start.copy()
    next(descend(ours, sizes, activation, ending, inputs, targets, rate, 7, l1, l2, dropout, order))

    bend = {"tanh": tf.tanh, "relu": tf.nn.relu, "sigmoid": tf.sigmoid, "linear": tf.identity}
    layers = [tf.Variable(matrix) for matrix in matrices(start, sizes)]
    with tf.GradientTape() as tape:
        a, penalty = tf.constant(inputs), 0
        for index, layer in enumerate(layers):
            weights = layer[:, :-1]
            z = a @ tf.transpose(weights) + layer[:, -1]
            a = bend[activation](z)
            if dropout and index < len(hidden):
                a *= (dropout <= order.drawn[0, index, : hidden[index]].T) / (1 - dropout)
            penalty += tf.reduce_sum(l1 * tf.abs(weights) + l2 * weights**2)
        loss = {
            "sigmoid": tf.nn.sigmoid_cross_entropy_with_logits,
            "softmax": tf.nn.softmax_cross_entropy_with_logits,
            "linear": lambda y, z: (z - y) ** 2 / 2,
        }[ending](targets, z)
        total = tf.reduce_mean(loss) + penalty
    gradient = np.concatenate([part.numpy().ravel() for part in tape.gradient(total, layers)])
    np.testing.assert_allclose((start - ours) / rate, gradient, atol=1e-10)


def test_epochs_with_a_short_last_batch_match_scikit_learn():
    X, y, sizes = points()[0][:47], points()[1][:47], [2, 4, 2, 1]
    ours = first_parameters(sizes, np.random.default_rng(0))
    options = {"alpha": 0, "momentum": 0, "shuffle": False, "learning_rate_init": 0.03}
    mlp = MLPClassifier([4, 2], "tanh", solver="sgd", batch_size=10, **options)
    mlp.partial_fit(X, y, classes=[0, 1])
    for matrix, weights, biases in zip(
        matrices(ours, sizes), mlp.coefs_, mlp.intercepts_, strict=True
    ):
        weights[:], biases[:] = matrix[:, :-1].T, matrix[:, -1]
    steps = descend(ours, sizes, "tanh", "sigmoid", X, y, 0.03, 10, 0, 0, 0, InOrder())
    for _ in islice(steps, 20):
        mlp.partial_fit(X, y)
    for matrix, weights in zip(matrices(ours, sizes), mlp.coefs_, strict=True):
        np.testing.assert_allclose(matrix[:, :-1].T, weights, atol=1e-10)


@pytest.mark.parametrize(("classes", "dropout"), [(0, 0), (2, 0), (3, 0), (2, 0.2)])
def test_the_keras_listing_is_the_same_network_and_takes_the_same_step(classes, dropout):
    X, y = points("hills")[0][:40], np.arange(40) % max(classes, 2)
    settings = {"learning_rate": 0.01, "batch_size": 30, "epochs": 1, "l1": 0, "l2": 0.1}
    trace = training.train(X, y, classes, activation="relu", dropout=dropout, **settings)
    build, fit = listing(trace, dropout=dropout, **settings).split("\n\ninputs, ")
    scope = {"result": trace}
    exec(build, scope)

    def as_keras(flat):
        return [part for m in matrices(flat, trace.sizes) for part in (m[:, :-1].T, m[:, -1])]

    model = scope["model"]
    model.set_weights(as_keras(trace.parameters[0]))
    np.testing.assert_allclose(model(X), next(outputs_at(trace, X))[-1].T, atol=1e-5)
    if dropout:
        assert [layer.rate for layer in model.layers[1::2]] == [dropout] * 2
        return
    model.run_eagerly = True
    exec(f"inputs, {fit}", scope)
    for theirs, ours in zip(model.get_weights(), as_keras(trace.parameters[1]), strict=True):
        np.testing.assert_allclose(theirs, ours, atol=1e-5)


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_scores_are_scikit_learns_in_the_datas_own_units(classes):
    X, heights, _ = points("plane")
    X, y = (
        X * [1e6, 1e-3] + 50,
        np.digitize(heights, [0, 0.4][: classes - 1]) if classes else 90 * heights,
    )
    trace = training.train(X, y, classes, epochs=5, rescale=True)
    np.testing.assert_allclose(trace.x_scale[0], X[trace.is_training].mean(axis=0))
    for column, part in enumerate([trace.is_training, ~trace.is_training]):
        output = list(outputs_at(trace, X[part]))[-1][-1].T
        if classes:
            loss, guess = (
                log_loss(y[part], output),
                output.argmax(1) if classes > 2 else output > 0.5,
            )
            assert trace.accuracy[-1, column] == accuracy_score(y[part], guess)
        else:
            loss = mean_squared_error(y[part], trace.y_scale[0] + trace.y_scale[1] * output) / 2
        assert trace.loss[-1, column] == pytest.approx(loss)


def test_the_default_run_learns_the_circle_in_about_fifty_frames_denser_at_the_start():
    trace = train()
    assert trace.is_training.sum() == 250 and 45 <= len(trace.epochs) <= 55
    assert list(trace.epochs[:4]) == [0, 1, 2, 4] and trace.epochs[-1] == 500
    assert trace.accuracy[-1, 1] > 0.98 and blind_loss(trace) == pytest.approx(np.log(2))
    assert diagnose(trace, 0.03, 0, 0) is None


def test_the_split_keeps_every_class_in_training_and_something_to_test():
    groups = np.array([0] * 20 + [1] * 2 + [2])
    for share, expected in ((0.1, [2, 1, 1]), (0.9, [18, 1, 1])):
        assert list(np.bincount(groups[split(groups, share)])) == expected
    with pytest.raises(Problem, match="none is left"):
        split(np.array([0, 1]), 0.5)


def test_l1_makes_weights_exactly_zero_and_l2_does_not():
    l1, l2 = (train(features=list(FEATURES), epochs=100, **{kind: 0.03}) for kind in ("l1", "l2"))
    assert (weights_only(l1.parameters[-1], l1.sizes) == 0).mean() > 0.3
    assert weights_only(l2.parameters[-1], l2.sizes).all()


@pytest.mark.parametrize(
    ("cause", "settings"),
    [
        ("diverged", {"kind": "plane", "activation": "linear", "learning_rate": 1}),
        ("jumpy", {"learning_rate": 10}),
        ("dead", {"activation": "relu", "learning_rate": 3}),
        (
            "saturated",
            {
                "kind": "xor",
                "features": ["x1x1", "x2x2"],
                "hidden": [2],
                "learning_rate": 3,
                "batch_size": 30,
            },
        ),
        ("penalised", {"l1": 0.1}),
        ("slow", {"learning_rate": 0.00001}),
        ("linear", {"kind": "xor", "hidden": [8, 8], "activation": "linear"}),
        ("dropped", {"dropout": 0.5}),
        ("stuck", {"hidden": [1]}),
        (None, {"noise": 0.4, "hidden": [8, 8], "features": list(FEATURES), "l1": 0.01}),
    ],
)
def test_a_failure_is_explained_by_its_cause(cause, settings):
    trace = train(**settings)
    asked = {"learning_rate": 0.03, "l1": 0, "dropout": 0} | settings
    found = diagnose(trace, asked["learning_rate"], asked["l1"], asked["dropout"])
    assert (found and found[0]) == cause
    assert np.isfinite(trace.loss).all()


def test_the_exercises_targets_can_be_reached_but_not_from_where_they_start():
    def loss(*data, **settings):
        return train(*data, **settings).loss[-1, 1]

    small = [loss("xor", hidden=[3], activation="relu", seed=seed) for seed in range(5)]
    large = [loss("xor", hidden=[8], activation="relu", seed=seed) for seed in range(5)]
    assert (
        max(min(small), *large) < 0.1 < min(max(small), loss("xor", hidden=[2], activation="relu"))
    )
    assert loss("xor", hidden=[], features=["x1x2"]) < 0.1
    best = loss("spiral", 0.5, hidden=[8, 8], features=list(FEATURES), l2=0.003)
    assert best < 0.15 < loss("spiral", 0.5)


def test_the_exercises_links_open_what_they_describe():
    english, chinese = (
        re.findall(
            rf"\(playground\?lang={code}&(.+?)\)",
            (paths.ASSETS / "lessons" / code / "playground.md").read_text("utf-8"),
        )
        for code in ("en", "zh-TW")
    )
    assert english == chinese
    words = ["only add up", "levelled off", "", "", "Overfitting", "vanished", "diverged"]
    for link, expected in zip(english, words, strict=True):
        settings = dict(parse_qsl(link))
        page = open_lesson("playground", **settings)
        assert {
            name: str(page.get_by_key(f"playground/{name}").value) for name in settings
        } == settings
        assert expected in " ".join(info.value for info in page.info)


def test_each_link_is_drawn_between_the_neurons_that_its_weight_joins():
    link = {"inputs": "sin1.x2", "n1": 3, "epochs": 10}
    trace = open_lesson("playground", tab="code", **link).session_state["calls"][0].result
    sent = json.loads(open_lesson("playground", **link).get("bidi_component")[0].proto.json)
    places, links = sent["charts"][2]["buttons"], sent["frames"][-1]["marks"][2][0]
    ends = np.frombuffer(base64.b64decode(sent["pool"][links["xy"]])).reshape(-1, 4).tolist()
    first, second, _ = matrices(trace.parameters[-1], trace.sizes)
    for start, end, weight in [
        ("input sin1", "neuron 1-3", first[2, 1]),
        ("neuron 1-3", "neuron 2-1", second[0, 2]),
    ]:
        width = links["width"][ends.index(places[start] + places[end])]
        assert width == pytest.approx(1.3 * abs(weight), abs=0.1)


def test_a_phone_builds_the_network_by_tapping_and_steps_back_offline(visit, expect):
    page = visit("/playground?lang=en", phone=True)
    caption, diagram = page.locator("figcaption"), page.locator("canvas.plot").nth(2)
    expect(caption).to_contain_text("Epoch 500")

    def tap(*place):
        diagram.evaluate("(plot) => plot.scrollIntoView({block: 'center'})")
        x, y = diagram.evaluate("(plot, xy) => plot.view.toScreen(xy)", place)
        diagram.tap(position={"x": x, "y": y})

    tap(0.42, 1.07)  # + above the first layer
    expect(page.locator(".figures")).to_contain_text("Weights and biases 30")
    tap(0.17, 0.5)  # the fourth input
    expect(page.locator(".figures")).to_contain_text("Weights and biases 35")
    tap(0.42, 0.5)
    expect(caption).to_contain_text(re.compile(r"tanh\(.*x₂²"))
    page.context.set_offline(True)
    page.get_by_role("button", name="Step back").tap()
    expect(caption).to_contain_text("Epoch 481")
