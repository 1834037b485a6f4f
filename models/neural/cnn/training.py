"""Build and train convolutional networks in Keras."""

import keras
import numpy as np
from keras import layers
from scipy import ndimage

from models.neural.cnn.plan import ConvPlan
from models.neural.experiment import examine, train_each, with_channels
from models.neural.fitting import Examples, Watch, has_bfloat16, predictor
from models.neural.plan import Run

ANGLES = range(0, 181, 15)


def conv_net(plan: ConvPlan, shape: tuple[int, ...], dtype: str = "float32") -> keras.Model:
    def convolve(x: keras.KerasTensor, filters: int, *, pool: bool) -> keras.KerasTensor:
        norm = plan.batch_norm
        x = layers.Conv2D(
            filters,
            plan.kernel,
            padding="same",
            activation=None if norm else "relu",
            use_bias=not norm,
            dtype=dtype,
        )(x)
        if pool:
            pooling = layers.MaxPooling2D if plan.pooling == "max" else layers.AveragePooling2D
            x = pooling(plan.pool, dtype=dtype)(x)
        if norm:  # after pooling, where there are far fewer numbers to normalise
            x = layers.ReLU(dtype=dtype)(layers.BatchNormalization(momentum=0.8, dtype=dtype)(x))
        return x

    pixels = keras.Input(shape)  # (rows, columns, channels), from 0 to 255
    x = layers.Rescaling(1 / 255)(pixels)
    for block in range(plan.blocks):
        filters = plan.filters * 2**block  # ✎ twice as many in each block
        x = convolve(x, filters, pool=True)
        if plan.second == "plain":
            x = convolve(x, filters, pool=False)
        elif plan.second == "residual":
            x = layers.Add(dtype=dtype)([x, convolve(x, filters, pool=False)])
    x = layers.Flatten(dtype=dtype)(x)
    if plan.dropout:
        x = layers.Dropout(plan.dropout, dtype=dtype)(x)
    if plan.dense:
        x = layers.Dense(plan.dense, activation="relu", dtype=dtype)(x)
    return keras.Model(pixels, layers.Dense(10, activation="softmax")(x))


def augmentation(plan: ConvPlan) -> keras.Layer | None:
    """Changes each training picture a little, differently every time."""
    if plan.augment == "none":
        return None
    changes = [layers.RandomTranslation(0.07, 0.07, "nearest", interpolation="nearest")]
    if plan.augment == "flip":
        changes.append(layers.RandomFlip("horizontal"))
    if plan.augment == "turn":
        changes.append(layers.RandomRotation(0.25, "nearest", interpolation="nearest"))  # ±90°
    return keras.Sequential(changes)


def train_cnn(
    data: tuple[Examples, Examples], plans: list[ConvPlan], watch: Watch | None = None
) -> Run:
    watch = watch or Watch()
    training, test = map(with_channels, data)
    rows, shape = plans[0].rows, test[0].shape[1:]
    dtype = "mixed_bfloat16" if has_bfloat16() else "float32"
    curves, trained = train_each(
        lambda plan: conv_net(plan, shape, dtype), training, plans, watch, augmentation
    )
    model = conv_net(plans[0], shape)  # in 32 bits, so that every computer gives the same answers
    model.set_weights(trained.get_weights())

    predict, (x, y) = predictor(model, watch), (part[: min(200, rows // 10)] for part in test)
    turned = (ndimage.rotate(x, angle, (1, 2), reshape=False, order=1) for angle in ANGLES)
    scores = [float(np.mean(predict(pictures).argmax(axis=1) == y)) for pictures in turned]
    test = test[0][:rows], test[1][:rows]  # a brief training gets a brief test
    return examine(curves, model, test, watch, angles=list(ANGLES), turned=scores)
