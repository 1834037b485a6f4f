"""The course's networks trained the ordinary way, with `fit` at Keras's defaults."""

import keras
import numpy as np
from keras import layers

from models.data import pictures
from models.training.orders import Order


def dense(order: Order) -> float:
    """EX_08_6. Like the others, it returns the test accuracy."""
    (x, y), (test_x, test_y) = pictures.load("mnist", 60_000)
    hidden = [layers.Dense(128, "sigmoid") for _ in range(2)]
    model = keras.Sequential([keras.Input((784,)), *hidden, layers.Dense(10, "softmax")])
    model.compile(keras.optimizers.SGD(0.1), "mse", metrics=["accuracy"])
    model.fit(x.reshape(-1, 784), np.eye(10)[y], batch_size=100, epochs=5, verbose=0)
    return model.evaluate(test_x.reshape(-1, 784), np.eye(10)[test_y], verbose=0)[1]


def cnn(order: Order) -> float:
    """EX_10_2, or EX_10_3 on CIFAR-10."""
    (x, y), (test_x, test_y) = pictures.load(*order.arguments["data"].arguments)
    model = keras.Sequential([keras.Input(x.shape[1:])])
    for filters in (32, 64, 128):
        model.add(layers.Conv2D(filters, 3, padding="same", activation="relu"))
        model.add(layers.MaxPooling2D())
    for layer in (layers.Flatten(), layers.Dense(256, "relu"), layers.Dense(10, "softmax")):
        model.add(layer)
    model.compile("adam", "categorical_crossentropy", metrics=["accuracy"])
    x, test_x = x.astype(np.float32) / 255, test_x.astype(np.float32) / 255
    model.fit(x, np.eye(10)[y], batch_size=64, epochs=10, validation_split=0.2, verbose=0)
    return model.evaluate(test_x, np.eye(10)[test_y], verbose=0)[1]


def bilstm(order: Order) -> float:
    """EX_11_2, on the app's ids and split."""
    given = order.arguments
    embedding = layers.Embedding(int(given["x"].max()) + 1, 128)
    reader = layers.Bidirectional(layers.LSTM(128))
    model = keras.Sequential([embedding, reader, layers.Dense(2, "softmax")])
    model.compile("adam", "sparse_categorical_crossentropy", metrics=["accuracy"])
    model.fit(given["x"], given["y"], epochs=5, validation_split=0.1, verbose=0)
    return model.evaluate(given["test_x"], given["test_y"], verbose=0)[1]
