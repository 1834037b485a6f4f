"""The training loop. It does what `model.fit` does, without a return to Python for each batch."""

import math
import os
from collections.abc import Callable
from itertools import pairwise

import keras
import numpy as np
import tensorflow as tf

from models.neural.plan import Curves, Plan

Examples = tuple[np.ndarray, np.ndarray]  # inputs, and class numbers

POINTS = 100  # on a training curve, roughly
PATIENCE = 3  # epochs without a better validation loss before early stopping acts


class Stopped(Exception):
    """Someone set `Watch.stop`."""


class Watch:
    """Lets another thread see the curves grow, and stop the training."""

    def __init__(self, *, quiet: bool = False) -> None:
        self.quiet = quiet
        self.curves: list[Curves] = []
        self.stop = tf.Variable(False)

    def check(self) -> None:
        if self.stop:
            raise Stopped


def has_bfloat16() -> bool:
    """Some processors multiply 16-bit numbers much faster. The weights keep all their 32 bits."""
    features = np._core._multiarray_umath.__cpu_features__  # type: ignore[attr-defined]
    return bool(features.get("AVX512BF16")) and os.environ.get("AI_LAB_FLOAT32") != "1"


def losses(kind: str, y: tf.Tensor, p: tf.Tensor) -> tf.Tensor:
    """For each example. y: (batch,) class numbers; p: (batch, classes) probabilities."""
    wanted = tf.one_hot(tf.cast(y, tf.int32), p.shape[-1])
    if kind == "mse":
        return tf.reduce_mean((p - wanted) ** 2, axis=-1)  # ✎ the mean squared difference
    return keras.losses.categorical_crossentropy(wanted, p)


class FusedAdam(keras.optimizers.Adam):
    """Adam's update as one pass over each weight, where Keras makes about ten."""

    def update_step(self, gradient: tf.Tensor, variable: keras.Variable, rate: tf.Tensor) -> None:
        index, step = self._get_variable_index(variable), tf.cast(self.iterations + 1, tf.float32)
        tf.raw_ops.ResourceApplyAdam(
            var=variable.handle,
            m=self._momentums[index].handle,
            v=self._velocities[index].handle,
            beta1_power=self.beta_1**step,
            beta2_power=self.beta_2**step,
            lr=rate,
            beta1=self.beta_1,
            beta2=self.beta_2,
            epsilon=self.epsilon,
            grad=gradient,
        )


def make_optimizer(plan: Plan, steps: int) -> keras.Optimizer:
    rate = plan.learning_rate
    if plan.one_cycle:
        climb = max(1, steps // 5)
        rate = keras.optimizers.schedules.CosineDecay(
            rate / 20, max(1, steps - climb), warmup_target=rate, warmup_steps=climb
        )
    if plan.optimizer == "momentum":
        return keras.optimizers.SGD(rate, momentum=0.9)
    others = {"sgd": keras.optimizers.SGD, "adagrad": keras.optimizers.Adagrad, "adam": FusedAdam}
    return others.get(plan.optimizer, keras.optimizers.RMSprop)(rate)


def predictor(model: keras.Model, watch: Watch) -> Callable[[np.ndarray], np.ndarray]:
    """Inputs → probabilities (n, classes)."""
    shape, dtype = model.input_shape, model.inputs[0].dtype
    forward = tf.function(lambda x: model(x), [tf.TensorSpec(shape, dtype)], autograph=False)

    def predict(x: np.ndarray) -> np.ndarray:
        answers = []
        for start in range(0, len(x), 250):
            watch.check()
            answers.append(forward(x[start : start + 250].astype(dtype)))
        return np.concatenate(answers)

    return predict


def fit(
    model: keras.Model,
    training: Examples,
    validation: Examples,
    plan: Plan,
    watch: Watch,
    augment: keras.Layer | None = None,
) -> Curves:
    curves = Curves(parameters=model.count_params())
    watch.curves.append(curves)
    x, y = (tf.constant(part) for part in training)
    starts = np.arange(0, len(y), plan.batch_size)
    optimizer = make_optimizer(plan, plan.epochs * len(starts))
    weights = model.trainable_variables
    optimizer.build(weights)

    @tf.autograph.experimental.do_not_convert
    def learn(batch: tf.Tensor) -> tf.Tensor:
        """One update. Gives the batch's summed loss and its number of right answers."""
        inputs, labels = tf.cast(tf.gather(x, batch), model.inputs[0].dtype), tf.gather(y, batch)
        with tf.GradientTape() as tape:
            p = model(augment(inputs, training=True) if augment else inputs, training=True)
            each = losses(plan.loss, labels, p)
            loss = tf.reduce_mean(each)
        gradients = tape.gradient(loss, weights)  # ✎ how the loss changes with each weight
        optimizer.apply([tf.convert_to_tensor(gradient) for gradient in gradients], weights)
        right = tf.argmax(p, axis=-1) == tf.cast(labels, tf.int64)
        return tf.reduce_sum([each, tf.cast(right, tf.float32)], axis=1)

    @tf.function(input_signature=[tf.TensorSpec([None], tf.int64)], autograph=False)
    def learn_from(rows: tf.Tensor) -> tf.Tensor:
        """Batch after batch inside TensorFlow, looking at `watch.stop` before each."""
        return tf.while_loop(
            lambda at, _: (at < tf.size(rows)) & ~watch.stop,
            lambda at, sums: (at + plan.batch_size, sums + learn(rows[at : at + plan.batch_size])),
            (0, tf.zeros(2)),
        )[1]

    predict, shuffler = predictor(model, watch), np.random.default_rng(plan.seed)
    cuts = [*starts[:: math.ceil(len(starts) * plan.epochs / POINTS)], len(y)]
    best_weights = None
    for epoch in range(plan.epochs):
        order = shuffler.permutation(len(y))
        first_batch = starts[
            1 : 1 if epoch else 2
        ]  # a point of its own, so the curve starts at once
        for start, end in pairwise(sorted({*cuts, *first_batch})):
            loss, accuracy = (learn_from(order[start:end]).numpy() / (end - start)).tolist()
            watch.check()
            if not math.isfinite(loss):
                curves.diverged = True
                return curves
            curves.training.append([epoch + float(end) / len(y), loss, accuracy])
        if not watch.quiet and epoch % math.ceil(plan.epochs / 20) == 0:
            print(f"epoch {epoch + 1}: training loss {loss:.4f}, accuracy {accuracy:.4f}")
        if len(validation[1]):
            p = predict(validation[0])
            loss = float(np.mean(losses(plan.loss, validation[1], tf.constant(p))))
            if not math.isfinite(loss):
                curves.diverged = True
                return curves
            accuracy = float(np.mean(p.argmax(axis=1) == validation[1]))
            curves.validation.append([epoch + 1, loss, accuracy])
            if plan.early_stopping:
                curves.kept = int(np.argmin([row[1] for row in curves.validation]))
                if curves.kept == epoch:
                    best_weights = model.get_weights()
                elif epoch - curves.kept >= PATIENCE:
                    break
    if best_weights:
        model.set_weights(best_weights)
    return curves
