"""Rebuild a review network from OpenVINO's own recurrent operations.

OpenVINO cannot convert TensorFlow's loops, and its fused operations are quicker than a loop anyway.
"""

import keras
import numpy as np
import openvino as ov
from keras import layers
from openvino import opset13 as ops


def recurrent_graph(model: keras.Model) -> ov.Model:
    ids = ops.parameter([1, -1], np.int32)
    length = ops.gather(ops.shape_of(ids, "i32"), [1], 0)
    x = ids
    for layer in model.layers:
        if isinstance(layer, layers.Embedding):
            x = ops.gather(ops.constant(layer.get_weights()[0]), x, 0)
        elif isinstance(layer, layers.Bidirectional):
            halves = (layer.forward_layer, layer.backward_layer)
            x = ops.concat([_sequence(half, x, length) for half in halves], 2)
        elif isinstance(layer, layers.RNN):
            x = _sequence(layer, x, length)
        elif isinstance(layer, layers.GlobalMaxPooling1D):
            x = ops.reduce_max(x, [1])
        elif isinstance(layer, layers.Dense):
            kernel, bias = layer.get_weights()
            x = ops.softmax(ops.add(ops.matmul(x, kernel, False, False), bias), 1)
        elif not isinstance(layer, layers.Dropout):
            raise TypeError(f"cannot export {layer}")
    return ov.Model([x], [ids])


def _sequence(layer: layers.RNN, x: ov.Node, length: ov.Node) -> ov.Node:
    kernel, recurrent, bias = layer.get_weights()
    units, direction = layer.units, "reverse" if layer.go_backwards else "forward"
    zeros = np.zeros((1, 1, units), np.float32)
    W, R = kernel.T[None], recurrent.T[None]  # (1, gates × units, inputs)
    if isinstance(layer, layers.LSTM):
        # Keras orders the gates input, forget, cell, output; OpenVINO puts forget first.
        order = np.r_[units : 2 * units, :units, 2 * units : 4 * units]
        weights = (W[:, order], R[:, order], bias[None, order])
        node = ops.lstm_sequence(x, zeros, zeros, length, *weights, units, direction)
    elif isinstance(layer, layers.GRU):
        # Two biases for each gate; only the candidate's cannot be added together.
        merged = np.concatenate([bias.sum(0)[: 2 * units], *bias[:, 2 * units :]])[None]
        node = ops.gru_sequence(
            x, zeros, length, W, R, merged, units, direction, linear_before_reset=True
        )
    else:
        node = ops.rnn_sequence(x, zeros, length, W, R, bias[None], units, direction)
    return ops.squeeze(node.output(0 if layer.return_sequences else 1), [1])
