"""Build and train dense networks in Keras."""

import keras
import numpy as np
from keras import layers

from models.neural.dense.plan import DensePlan
from models.neural.experiment import examine, train_each, with_channels
from models.neural.fitting import Examples, Watch, predictor
from models.neural.plan import Run

NOISE = 1.0  # standard deviations, where a pixel runs from 0 to 1


def hidden_layer(plan: DensePlan) -> list[keras.Layer]:
    sums = [layers.Dense(plan.width * (2 if plan.activation == "maxout" else 1))]
    if plan.batch_norm:
        sums.append(layers.BatchNormalization(momentum=0.9))
    match plan.activation:
        case "maxout":  # each neuron has two weighted sums, and passes on the larger
            bend = [layers.Reshape((2, plan.width)), layers.GlobalMaxPooling1D()]
        case "leaky":
            bend = [layers.LeakyReLU(0.01)]
        case "prelu":
            bend = [layers.PReLU()]
        case name:
            bend = [layers.Activation(name)]
    return sums + bend + ([layers.Dropout(plan.dropout)] if plan.dropout else [])


def dense_net(plan: DensePlan, shape: tuple[int, ...], classes: int) -> keras.Model:
    model = keras.Sequential([keras.Input(shape), layers.Flatten()])
    if plan.scale:
        model.add(layers.Rescaling(1 / 255))
    for _ in range(plan.depth):
        for layer in hidden_layer(plan):
            model.add(layer, rebuild=False)
    model.add(layers.Dense(classes, activation="softmax"))
    return model


def train_dense(
    data: tuple[Examples, Examples], plans: list[DensePlan], watch: Watch | None = None
) -> Run:
    watch = watch or Watch()
    training, test = map(with_channels, data)
    curves, model = train_each(
        lambda plan: dense_net(plan, (28, 28, 1), 10), training, plans, watch
    )
    x, y = test[0][:2000], test[1][:2000]
    noisy = x + 255 * NOISE * np.random.default_rng(0).standard_normal(x.shape, np.float32)
    noisy_accuracy = float(np.mean(predictor(model, watch)(noisy).argmax(axis=1) == y))
    return examine(curves, model, test, watch, noisy=noisy_accuracy)
