"""Run a saved Keras network in NumPy, and keep what every layer gave.

A network that a student has just trained must answer at once, in a web process that has no
TensorFlow. Converting it would take longer than training it did. Only our own files come here.
"""

import io
import json
import zipfile
from dataclasses import dataclass
from typing import Any

import h5py
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import expit, softmax

from models.neural.cells import last_state

ACTIVATIONS = {
    "linear": lambda z: z,
    "relu": lambda z: np.maximum(z, 0),
    "sigmoid": expit,
    "tanh": np.tanh,
    "softmax": lambda z: softmax(z, axis=-1),
}


@dataclass(frozen=True)
class Layer:
    kind: str  # Keras's class name
    config: dict[str, Any]
    weights: list[np.ndarray]  # in Keras's order, those of inner layers included
    inputs: list[int]  # which outputs it takes: 0 is the batch, 1 the first layer's, and so on


def read_layers(saved: bytes) -> list[Layer]:
    """The layers of a .keras file, without its input layer."""
    archive = zipfile.ZipFile(io.BytesIO(saved))
    listed = json.loads(archive.read("config.json"))["config"]["layers"]
    names = [layer["config"]["name"] for layer in listed]
    with h5py.File(io.BytesIO(archive.read("model.weights.h5"))) as file:
        weights = {
            group["vars"].attrs["name"]: _weights(group) for group in file["layers"].values()
        }
    layers = []
    for index, layer in enumerate(listed[1:]):
        inputs = [index]
        if nodes := layer.get("inbound_nodes"):
            tensors = np.ravel(nodes[0]["args"][0])
            inputs = [names.index(tensor["config"]["keras_history"][0]) for tensor in tensors]
        config = layer["config"]
        layers.append(Layer(layer["class_name"], config, weights[config["name"]], inputs))
    return layers


def outputs(layers: list[Layer], batch: np.ndarray) -> list[np.ndarray]:
    """One array for each layer. The last is the network's answer."""
    found = [batch]
    for layer in layers:
        found.append(_apply(layer, *(found[index] for index in layer.inputs)))
    return found[1:]


def _weights(group: h5py.Group) -> list[np.ndarray]:
    own = [group["vars"][str(index)][()] for index in range(len(group["vars"]))]
    inner = sorted(set(group) - {"vars"}, reverse=True)  # forward before backward
    return own + [weight for name in inner for weight in _weights(group[name])]


def _apply(layer: Layer, x: np.ndarray, *others: np.ndarray) -> np.ndarray:
    config, weights = layer.config, layer.weights
    match layer.kind:
        case "Dense":
            return ACTIVATIONS[config["activation"]](x @ weights[0] + sum(weights[1:]))
        case "Conv2D":
            size, stride = config["kernel_size"][0], config["strides"][0]
            if config["padding"] == "same":
                extra = (-(-x.shape[1] // stride) - 1) * stride + size - x.shape[1]
                edges = (extra // 2, extra - extra // 2)
                x = np.pad(x, [(0, 0), edges, edges, (0, 0)])
            z = np.tensordot(_windows(x, size, stride), weights[0], ((4, 5, 3), (0, 1, 2)))
            return ACTIVATIONS[config["activation"]](z + sum(weights[1:]))
        case "MaxPooling2D" | "AveragePooling2D":
            windows = _windows(x, config["pool_size"][0], config["strides"][0])
            return (np.max if layer.kind == "MaxPooling2D" else np.mean)(windows, axis=(4, 5))
        case "BatchNormalization":
            scale, shift, mean, variance = weights
            return (x - mean) / np.sqrt(variance + config["epsilon"]) * scale + shift
        case "Activation":
            return ACTIVATIONS[config["activation"]](x)
        case "ReLU" | "LeakyReLU" | "PReLU":
            return np.where(x > 0, x, x * (weights[0] if weights else config["negative_slope"]))
        case "Rescaling":
            return x * np.float32(config["scale"]) + np.float32(config["offset"])
        case "Flatten" | "Reshape":
            return x.reshape(len(x), *config.get("target_shape", [-1]))
        case "GlobalMaxPooling1D" | "GlobalMaxPooling2D":
            return x.max(axis=tuple(range(1, x.ndim - 1)))
        case "Embedding":
            return weights[0][x]
        case "SimpleRNN" | "LSTM" | "GRU" if not config["return_sequences"]:
            return last_state(layer.kind, x, weights)
        case "Bidirectional" if not config["layer"]["config"]["return_sequences"]:
            kind = config["layer"]["class_name"]
            forward = last_state(kind, x, weights[:3])
            return np.hstack([forward, last_state(kind, x[:, ::-1], weights[3:])])
        case "Add":
            return x + others[0]
        case "Dropout":
            return x
    raise NotImplementedError(layer.kind)


def _windows(x: np.ndarray, size: int, stride: int) -> np.ndarray:
    """(batch, rows, columns, channels, size, size)"""
    return sliding_window_view(x, (size, size), axis=(1, 2))[:, ::stride, ::stride]
