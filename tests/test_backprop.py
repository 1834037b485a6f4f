import math

import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.metrics import log_loss

from benchmarks.driving import open_lesson
from models.neural import backprop as model
from models.neural import backprop_parts as parts
from models.worksheets import backprop_count, backprop_entropy, backprop_pass, backprop_softmax
from models.worksheets.sheet import SEATS

ACTIVATIONS = ["sigmoid", "tanh", "relu", "leaky", "linear"]


def result(**address):
    (call,) = open_lesson("backprop", tab="code", **address).session_state["calls"]
    return call.result


def figures(page):
    return " ".join(element.value for element in page.html)


def test_the_classic_pass():
    done = result()
    assert done.forward.a[1:].ravel() == pytest.approx(
        [0.593270, 0.596884, 0.751365, 0.772928], abs=1e-6
    )
    assert done.forward.loss == pytest.approx(0.298371, abs=1e-6)
    assert done.after[[4, 0]] == pytest.approx([0.358916, 0.149781], abs=1e-6)
    page = open_lesson("backprop")
    shown = page.get("bidi_component")[0].proto.json + str(page.table[0].value)
    for figure in ("0.59327", "0.596884", "0.751365", "0.772928", "0.358916", "0.149781"):
        assert figure in shown
    assert "0.298371" in figures(page) and "12 / 12" in figures(page)


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_every_gradient_is_tensorflows(activation):
    import tensorflow as tf

    f = {
        "sigmoid": tf.sigmoid,
        "tanh": tf.tanh,
        "relu": tf.nn.relu,
        "leaky": lambda z: tf.nn.leaky_relu(z, 0.01),
        "linear": tf.identity,
    }[activation]
    for seed in range(10):
        start, x, y = np.split(np.random.default_rng(seed).normal(size=16), [12, 14])
        p = tf.Variable(start)
        for _ in range(3):
            with tf.GradientTape() as tape:
                hidden = f(tf.linalg.matvec(tf.reshape(p[:4], (2, 2)), x) + p[8:10])
                output = f(tf.linalg.matvec(tf.reshape(p[4:8], (2, 2)), hidden) + p[10:])
                loss = tf.nn.l2_loss(output - y)
            gradient = tape.gradient(loss, p)
            p.assign_sub(0.05 * gradient)
        done = model.one_pass(start, x, y, activation, 0.05, updates=2)
        assert done.forward.loss == pytest.approx(float(loss), abs=1e-6)
        assert done.gradient == pytest.approx(gradient.numpy(), abs=1e-6)
        assert done.nudged == pytest.approx(gradient.numpy(), abs=1e-6)
        assert done.after == pytest.approx(p.numpy(), abs=1e-6)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_extreme_numbers_stay_finite(activation):
    for seed in range(3):
        start, x, y = np.split(np.random.default_rng(seed).choice([-10.0, 10.0], 16), [12, 14])
        done = model.one_pass(start, x, y, activation, 10, updates=100)
        assert np.isfinite([*done.after, *done.nudged, done.loss_after]).all()


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ({"f": "linear", "rate": 10, "updates": 1000}, "The loss rose"),
        ({"f": "relu", "example": "0_0_1_1", "weights": "1_1_1_1_1_1_1_1_0_0_1_2"}, "corner"),
        ({"f": "relu", "example": "-9_-9_0_1"}, "flat here"),
    ],
)
def test_a_failure_is_explained(address, words):
    assert words in open_lesson("backprop", **address).info[0].value


def test_typed_numbers_reach_the_network_and_the_link():
    page = open_lesson("backprop")
    page.number_input(key="backprop/example/0").set_value(0).run()
    page.number_input(key="backprop/weights/4").set_value(-2.5).run()
    link = {name: page.query_params[name] for name in ("example", "weights")}
    done = result(**link)
    assert done.before[4] == -2.5 and not done.gradient[[0, 2]].any()
    assert result(example="1e50_0_0_0", weights="junk").forward.a[0, 0] == 10


def test_the_sigmoids_slope_is_at_most_a_quarter_and_vanishes():
    assert model.activate("sigmoid", np.linspace(-9, 9, 181))[1].max() == 0.25
    assert parts.respond("sigmoid", 0, 10).left[-1] == 0.25**10
    assert parts.respond("relu", 1, 10).left[-1] == 1


def test_only_an_activation_bends():
    x = np.linspace(-3, 3, 181)
    y = np.sin(2 * x)
    straight = np.polyval(np.polyfit(x, y, 1), x)
    assert parts.bend("linear", 30, x, y).output == pytest.approx(straight)
    assert all(parts.bend(f, 30, x, y).mse < 0.001 for f in ACTIVATIONS[:-1])


def test_the_courses_parameter_count():
    count = result(view="parameters")
    assert [*(count.weights + count.biases), count.total] == [50_240, 4_160, 650, 55_050]


@pytest.mark.parametrize(
    "address", [{}, {"depth": 0, "sizes": "5_1"}, {"depth": 4, "sizes": "3_9_9_9_1_2"}]
)
def test_both_keras_listings_run_and_give_the_pages_count(address, capsys):
    page = open_lesson("backprop", view="parameters", **address)
    assert figures(page).count("×") == address.get("depth", 2) + 1
    networks = []
    for listing in page.code:
        exec(listing.value, names := {})
        networks.append(names["model"])
        total = f"{names['model'].count_params():,}"
        assert f"Parameters in all <b>{total}</b>" in figures(page)
        assert f"Total params: {total}" in capsys.readouterr().out
    sequential, functional = networks
    functional.set_weights(sequential.get_weights())
    x = np.random.default_rng(0).normal(size=(3, sequential.input_shape[1]))
    assert functional(x).numpy() == pytest.approx(sequential(x).numpy())


def test_softmax_and_sigmoid():
    found = result(view="softmax")
    assert found.softmax == pytest.approx([0.8789, 0.1189, 0.0022], abs=5e-5)
    assert found.sigmoids == pytest.approx([0.9526, 0.7311, 0.0474], abs=5e-5)
    assert "1.7311" in figures(open_lesson("backprop", view="softmax"))
    for scores in np.random.default_rng(0).uniform(-11, 11, (20, 3)):
        found = parts.to_probabilities(scores)
        assert found.softmax == pytest.approx(softmax(scores))
        assert found.sigmoids == pytest.approx(expit(scores))


@pytest.mark.parametrize(
    ("kind", "terms", "loss"),
    [
        ("binary", [0.356675, 0.223144, 0.510826], "0.363548"),
        ("categorical", [0.356675, 0.223144, 0.105361, 1.203973], "0.472288"),
    ],
)
def test_the_courses_cross_entropies(kind, terms, loss):
    assert result(view="cross-entropy", kind=kind).terms == pytest.approx(terms, abs=1e-6)
    assert loss in figures(open_lesson("backprop", view="cross-entropy", kind=kind))


def test_cross_entropy_is_the_libraries():
    import keras

    rng = np.random.default_rng(0)
    truth, p = rng.integers(0, 3, 30), rng.dirichlet([1, 1, 1], 30)
    ours = parts.categorical_cross_entropy(np.eye(3)[truth], p)
    assert ours.loss == pytest.approx(log_loss(truth, p))
    ours = parts.binary_cross_entropy(truth % 2, p[:, 0])
    assert ours.loss == pytest.approx(log_loss(truth % 2, p[:, 0]))
    y, sure = np.eye(2), np.array([[0.0, 1.0], [0.0, 1.0]])
    theirs = keras.losses.categorical_crossentropy(y, sure).numpy()
    assert parts.categorical_cross_entropy(y, sure).terms == pytest.approx(theirs, abs=1e-5)


def solve_count(sheet, _cut):
    n, a, b, c = sheet.table.iloc[:, 0]
    later = [a * b + b, b * c + c]
    return [n * a, a, *later, n * a + a + sum(later), "The same in both", n + 1 + b]


def solve_softmax(sheet, cut):
    scores = sheet.table.iloc[0]
    powers = [cut(math.exp(z)) for z in scores]
    shares = [cut(power / sum(powers)) for power in powers]
    sigmoids = [cut(1 / (1 + cut(math.exp(-z)))) for z in scores]
    return [*powers, sum(powers), *shares, sum(shares), *sigmoids, sum(sigmoids), "sigmoid"]


def solve_entropy(sheet, cut):
    rows = [row for _, row in sheet.table.iterrows()]
    right = [row[row["True class"]] for row in rows]
    losses = [cut(-math.log(p)) for p in right]
    binary = [cut(-math.log(r["A"] if r["True class"] == "A" else 1 - r["A"])) for r in rows]
    tied = [row.name for row, p in zip(rows, right, strict=True) if p == min(right)]
    worst = [tied[-1]] * (len(tied) < 3)
    return [*right, *losses, cut(sum(losses) / 3), *worst, *binary, cut(sum(binary) / 3)]


def solve_pass(sheet, _cut):
    x1, x2, y1, y2 = sheet.introduction.values.values()
    (w1, w2, b1), (w3, w4, b2), (w5, w6, b3), (w7, w8, b4) = sheet.table.to_numpy()
    z1, z2 = w1 * x1 + w2 * x2 + b1, w3 * x1 + w4 * x2 + b2
    h1, h2 = max(z1, 0), max(z2, 0)
    o1, o2 = max(w5 * h1 + w6 * h2 + b3, 0), max(w7 * h1 + w8 * h2 + b4, 0)
    d1, d2 = o1 - y1, o2 - y2
    e1, e2 = (w5 * d1 + w7 * d2) * (z1 > 0), (w6 * d1 + w8 * d2) * (z2 > 0)
    moves = [(w1, e1 * x1), (w3, e2 * x1), (w5, d1 * h1), (w6, d1 * h2), (b3, d1)]
    return [
        *(z1, z2, h1, h2, o1, o2, (d1**2 + d2**2) / 2),
        *(d1, d2, d1 * h1, d1 * h2, d2 * h1, d2 * h2),
        *(e1, e2, e1 * x1, e1 * x2, e2 * x1, e2 * x2),
        *(round(old - 0.02 * gradient, 2) for old, gradient in moves),
    ]


@pytest.mark.parametrize(
    ("module", "solve"),
    [
        (backprop_count, solve_count),
        (backprop_softmax, solve_softmax),
        (backprop_entropy, solve_entropy),
        (backprop_pass, solve_pass),
    ],
)
def test_a_student_who_rounds_is_marked_right_at_every_seat(module, solve):
    for seat in SEATS:
        sheet = module.worksheet(seat)
        cells = [cell for step in sheet.steps for cell in step.cells]
        for cut in (lambda v: round(v, 2), lambda v: round(v, 4), lambda v: int(v * 100) / 100):
            for cell, answer in zip(cells, solve(sheet, cut), strict=True):
                assert cell.is_right(str(answer)), (seat, cell, answer)


def test_each_worksheet_keeps_its_own_answers():
    page = open_lesson("backprop", tab="exercise")
    page.text_input[0].set_value("123").run()
    page.get_by_key("backprop/sheet").set_value("pass").run()
    assert [box.value for box in page.text_input] == [""] * 4
    page.get_by_key("backprop/sheet").set_value("count").run()
    assert page.text_input[0].value == "123"
    for sheet in ("softmax", "entropy", "pass"):
        assert not open_lesson("backprop", tab="exercise", sheet=sheet, lang="zh-TW").exception
