"""The two digit networks. Both take (batch, 28, 28, 1) and give ten probabilities."""

import keras
from keras import layers


def dense_net(units: int) -> keras.Model:
    """EX_08_6's shape: every pixel is wired to every neuron."""
    return keras.Sequential(
        [
            keras.Input((28, 28, 1)),
            layers.Flatten(),  # (784,)
            layers.Dense(units, activation="relu"),
            layers.Dense(units, activation="relu"),
            layers.Dense(10, activation="softmax"),
        ],
        name="dense",
    )


def cnn(filters: int) -> keras.Model:
    """EX_10_2's three pooled blocks, with two convolutions in each of the last two."""

    def convolution(count: int, size: int = 3) -> list[keras.Layer]:
        return [
            layers.Conv2D(count, size, padding="same", use_bias=False),
            layers.BatchNormalization(momentum=0.9),
            layers.ReLU(),
        ]

    return keras.Sequential(
        [
            keras.Input((28, 28, 1)),
            *convolution(filters, 5),
            layers.MaxPooling2D(),  # (14, 14, filters)
            *convolution(2 * filters),
            *convolution(2 * filters),
            layers.MaxPooling2D(),  # (7, 7, 2 × filters)
            *convolution(4 * filters),
            *convolution(4 * filters),
            layers.MaxPooling2D(),  # (3, 3, 4 × filters)
            layers.Flatten(),
            layers.Dropout(0.25),
            layers.Dense(10, activation="softmax"),
        ],
        name="cnn",
    )
