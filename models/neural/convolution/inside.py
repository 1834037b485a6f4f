"""Every feature map of a trained CNN, for one picture."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from models.neural.replay import Layer, outputs, read_layers


@dataclass(frozen=True)
class Stage:
    """A convolution with its batch normalisation and ReLU, or a pooling."""

    filters: np.ndarray | None  # (size, size, channels in, maps); a pooling has none
    before: np.ndarray  # (rows, columns, maps): a convolution's sums, or a pooling's input
    maps: np.ndarray  # (rows, columns, maps)
    # Along a side, cell i depends on `field` pixels of the picture, from `first + step × i` on.
    field: int
    first: int
    step: int


@dataclass(frozen=True)
class Inside:
    stages: list[Stage]
    probabilities: np.ndarray  # (10,)


@lru_cache(maxsize=1)
def layers_of(saved: bytes) -> list[Layer]:
    return read_layers(saved)


def look_inside(picture: np.ndarray, saved: np.ndarray) -> Inside:
    """`picture` is (28, 28), from 0 to 255. `saved` is a .keras file's bytes."""
    layers = layers_of(saved.tobytes())
    batch = picture.reshape(1, 28, 28, 1).astype(np.float32) / 255  # ✎ one picture, from 0 to 1
    found = [output[0] for output in outputs(layers, batch)]
    stages, field, first, step = [], 1, 0, 1
    for index, layer in enumerate(layers):
        if layer.kind == "Conv2D":  # padded to keep the side, and followed by two more layers
            size = layer.config["kernel_size"][0]
            field, first = field + (size - 1) * step, first - size // 2 * step
            sums, _normalised, maps = found[index : index + 3]
            stages.append(Stage(layer.weights[0], sums, maps, field, first, step))
        elif layer.kind == "MaxPooling2D":
            size = layer.config["pool_size"][0]
            field, step = field + (size - 1) * step, step * size
            stages.append(Stage(None, found[index - 1], found[index], field, first, step))
    return Inside(stages, found[-1])
