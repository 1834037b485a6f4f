"""The networks that students build: the course's figures, Keras's own answers, stored runs."""

import random
import subprocess
import sys
from dataclasses import replace

import keras
import numpy as np
import pytest
import tensorflow as tf

from classroom import cli
from classroom.training import inspection, report
from models.data import pictures
from models.neural import fitting, replay
from models.neural.cnn import presets as cnn_presets
from models.neural.cnn.plan import ConvPlan, stages
from models.neural.cnn.plan import order as cnn_order
from models.neural.cnn.training import conv_net
from models.neural.dense import presets
from models.neural.dense.fizz_buzz import fizz_buzz
from models.neural.dense.gradients import first_weights, gradient_sizes
from models.neural.dense.plan import DensePlan, parameters, same_size
from models.neural.dense.training import dense_net
from models.neural.recurrent.plan import TextPlan
from models.neural.recurrent.training import text_net
from models.problem import Problem
from models.training import runs
from models.training.orders import QUICK_SECONDS, quick

X, Y = (part[:250] for part in pictures.built_in())
TRAINING, VALIDATION = (X[:200], Y[:200]), (X[200:], Y[200:])


def stored(module, name):
    return runs.find(module.STORED[name].order.key)


def test_the_courses_parameter_counts():
    assert parameters(presets.PRESETS["notes"][1]) == 118_282
    assert parameters(presets.LECTURE_15) == 1_498_585
    counts = [part.parameters for part in stages(ConvPlan(), (28, 28, 1))]
    assert counts == [320, 18_496, 73_856, 295_168, 2_570]
    for kernel, total in ((3, 620_362), (5, 785_738)):
        assert sum(p.parameters for p in stages(ConvPlan(kernel=kernel), (32, 32, 3))) == total
    assert np.bincount(fizz_buzz(np.arange(1, 101))[1]).tolist() == [53, 27, 14, 6]
    with pytest.raises(Problem, match="too small to pool"):
        stages(ConvPlan(blocks=4, pool=3), (28, 28, 1))


def assert_replayed(model, folder):
    rng = np.random.default_rng(0)
    model.set_weights([w + rng.uniform(0, 0.02, w.shape) for w in model.get_weights()])
    model.save(folder / "model.keras")
    x = rng.uniform(0, 255, (3, *model.input_shape[1:])).astype(np.float32)
    ours = replay.outputs(replay.read_layers((folder / "model.keras").read_bytes()), x)[-1]
    np.testing.assert_allclose(ours, model(x), atol=2e-3)


@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu", "leaky", "prelu", "maxout"])
def test_dense_counts_and_answers_match_keras(activation, tmp_path):
    odd = len(activation) % 2 == 1
    plan = DensePlan(depth=3, width=10, activation=activation, batch_norm=odd, dropout=0.5 * odd)
    model = dense_net(plan, (28, 28, 1), 10)
    assert parameters(plan) == model.count_params()
    assert_replayed(model, tmp_path)


@pytest.mark.parametrize("seed", range(8))
def test_cnn_counts_and_answers_match_keras(seed, tmp_path):
    pick = random.Random(seed).choice
    plan = ConvPlan(
        blocks=pick([1, 2, 3]),
        filters=4,
        kernel=pick([3, 5]),
        pool=pick([2, 3]),
        pooling=pick(["max", "average"]),
        second=["none", "plain", "residual"][seed % 3],
        dense=pick([0, 16]),
        dropout=pick([0, 0.25]),
        batch_norm=seed % 2 == 1,
    )
    shape = pick([(28, 28, 1), (32, 32, 3)])
    model = conv_net(plan, shape)
    assert sum(part.parameters for part in stages(plan, shape)) == model.count_params()
    assert_replayed(model, tmp_path)


@pytest.mark.parametrize(("loss", "optimizer"), [("mse", "sgd"), ("cross-entropy", "adam")])
def test_the_loop_gives_the_weights_that_keras_fit_gives(loss, optimizer):
    plan = DensePlan(width=8, epochs=1, batch_size=64, loss=loss, optimizer=optimizer)
    ours, theirs = dense_net(plan, (28, 28, 1), 10), dense_net(plan, (28, 28, 1), 10)
    theirs.set_weights(ours.get_weights())
    curves = fitting.fit(ours, TRAINING, VALIDATION, plan, fitting.Watch())
    order, one_hot = np.random.default_rng(0).permutation(200), np.eye(10)
    name = "mse" if loss == "mse" else "categorical_crossentropy"
    theirs.compile(type(keras.optimizers.get(optimizer))(0.001), name, metrics=["accuracy"])
    theirs.fit(X[order], one_hot[Y[order]], batch_size=64, shuffle=False, verbose=0)
    for mine, other in zip(ours.get_weights(), theirs.get_weights(), strict=True):
        np.testing.assert_allclose(mine, other, atol=1e-5)
    scores = theirs.evaluate(VALIDATION[0], one_hot[VALIDATION[1]], verbose=0)
    assert curves.validation[0][1:] == pytest.approx(scores, abs=1e-4)


def test_stop_takes_effect_before_the_next_batch():
    watch, batches = fitting.Watch(), tf.Variable(0)

    def stop_in_the_fifth(x, training):
        watch.stop.assign(batches.assign_add(1) >= 5)
        return x

    plan = DensePlan(width=8, epochs=200, batch_size=1)  # 200 batches between two points
    with pytest.raises(fitting.Stopped):
        fitting.fit(
            dense_net(plan, (28, 28, 1), 10), TRAINING, VALIDATION, plan, watch, stop_in_the_fifth
        )
    assert int(batches) == 5


def test_early_stopping_keeps_the_best_epoch_and_divergence_leaves_no_nan():
    plan = DensePlan(epochs=50, batch_size=10, learning_rate=0.01, early_stopping=True)
    model, watch = dense_net(plan, (28, 28, 1), 10), fitting.Watch()
    curves = fitting.fit(model, TRAINING, VALIDATION, plan, watch)
    assert len(curves.validation) == curves.kept + 1 + fitting.PATIENCE
    loss = keras.losses.sparse_categorical_crossentropy(VALIDATION[1], model(VALIDATION[0]))
    assert float(np.mean(loss)) == pytest.approx(min(row[1] for row in curves.validation), abs=0.02)

    plan = DensePlan(depth=4, scale=False, optimizer="sgd", learning_rate=1e6, batch_size=10)
    curves = fitting.fit(dense_net(plan, (28, 28, 1), 10), TRAINING, VALIDATION, plan, watch)
    assert curves.diverged and np.isfinite(curves.training).all()


@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu"])
def test_gradient_sizes_match_autodiff(activation):
    weights = [tf.Variable(w) for w in first_weights([784, 64, 64, 64, 10], 2)]
    with tf.GradientTape() as tape:
        a = X.reshape(250, -1) / 255
        for w in weights[:-1]:
            a = getattr(tf.nn, activation)(a @ w)
        losses = tf.nn.sparse_softmax_cross_entropy_with_logits(Y.astype(int), a @ weights[-1])
        loss = tf.reduce_mean(losses)
    expected = [np.abs(gradient).mean() for gradient in tape.gradient(loss, weights)]
    np.testing.assert_allclose(gradient_sizes(X, Y, 3, activation, 2).sizes, expected)


def test_deep_and_wide_get_the_same_budget_and_quick_sizes_are_quick():
    sizes = [parameters(plan) for plan in same_size(presets.STUDY, presets.DEPTHS, 50_000)]
    assert sizes == pytest.approx([50_000] * 4, rel=0.02)
    heavy = ConvPlan(blocks=4, filters=32, kernel=5, second="plain", batch_size=1, epochs=50)
    for plan in (cnn_presets.NOTES, heavy):
        small = quick(lambda plan: cnn_order("mnist", plan), plan)
        assert small.seconds <= QUICK_SECONDS and small.files == []


@pytest.mark.parametrize("module", [presets, cnn_presets])
def test_every_stored_run_is_there_and_its_model_gives_its_answers(module):
    for name, (order, with_model) in module.STORED.items():
        record = stored(module, name)
        assert (record.origin, bool(record.run.model)) == ("stored", with_model)
        assert record.run.accuracy == np.mean(np.equal(record.run.truth, record.run.predicted))
        if with_model and order.data_title == "MNIST":
            x = pictures.built_in("test").x[:100].astype(np.float32)
            answers = replay.outputs(replay.read_layers(record.run.model), x)[-1].argmax(axis=1)
            assert answers.tolist() == record.run.predicted[:100]


def test_the_stored_runs_show_what_the_lessons_say():
    accuracy = {name: stored(presets, name).run.accuracy for name in presets.STORED}
    assert accuracy["answer"] >= 0.89 > accuracy["fashion"]
    assert accuracy["broken"] < 0.5 < 0.9 < accuracy["loss"]
    noisy = {name: stored(presets, name).run.extras["noisy"] for name in ("optimizer", "dropout")}
    assert noisy["optimizer"] < 0.5 < noisy["dropout"]
    cnn = {name: stored(cnn_presets, name).run for name in cnn_presets.STORED}
    assert cnn["fast"].accuracy >= 0.991
    assert cnn["fast-cifar"].accuracy >= cnn["cifar"].accuracy + 0.05
    assert cnn["notes"].extras["turned"][6] < 0.3  # at 90°


def test_the_downloaded_model_and_code_give_the_pages_answers(tmp_path):
    record = stored(cnn_presets, "fast")
    (tmp_path / "cnn.keras").write_bytes(record.run.model)
    script = report.script("cnn.keras", inspection.example(record))
    ran = subprocess.run(
        [sys.executable, "-I", "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert f"classes = {np.array(record.run.predicted[:10])}" in ran.stdout


def test_a_quick_trial_of_the_stored_runs_leaves_them_in_use(course_data, capsys):
    cli.main(["train", "dnn", "--quick"])
    assert "notes: test accuracy" in capsys.readouterr().out
    assert stored(presets, "notes").origin == "stored"


def test_a_key_follows_the_settings_the_data_and_the_seed():
    plan = cnn_presets.NOTES
    variants = [("mnist", plan), ("fashion_mnist", plan), ("mnist", replace(plan, seed=1))]
    assert len({cnn_order(*variant).key for variant in variants * 2}) == 3


@pytest.mark.parametrize("cell", ["lstm", "bilstm"])
def test_the_quick_lstm_has_the_outputs_and_gradients_of_kerass_own(cell, monkeypatch):
    monkeypatch.setenv("AI_LAB_FLOAT32", "1")
    model = text_net(TextPlan(cell=cell, length=7, embedding=5, units=6), tokens=20, classes=3)
    ids, found = np.random.default_rng(0).integers(20, size=(4, 7)), []
    for training in (True, False):
        with tf.GradientTape() as tape:
            p = model(ids, training=training)
            loss = tf.reduce_sum(p[:, 0])
        found.append([p, *map(tf.convert_to_tensor, tape.gradient(loss, model.trainable_weights))])
    for ours, theirs in zip(*found, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-6)
