"""An LSTM with its backward pass written out, which trains about twice as fast as Keras's own.

Only the product with the previous state has to wait for its turn. Everything else is done for all
time steps in one large multiplication.
"""

import sys
from collections.abc import Callable

import keras
import tensorflow as tf

from models.neural.fitting import has_bfloat16

Tensors = tuple[tf.Tensor, ...]
XLA = sys.platform == "linux"  # it fuses a step's small operations; elsewhere it is untested


def product(a: tf.Tensor, b: tf.Tensor, **transposed: bool) -> tf.Tensor:
    dtype = tf.bfloat16 if has_bfloat16() else tf.float32
    return tf.cast(tf.matmul(tf.cast(a, dtype), tf.cast(b, dtype), **transposed), tf.float32)


def forward_step(state: Tensors, from_input: tf.Tensor, U: tf.Tensor) -> Tensors:
    """The new h and c, and the slopes that the backward pass will need."""
    h, c = state[:2]  # (batch, units)
    i, f, g, o = tf.split(from_input + h @ U, 4, axis=-1)
    i, f, g, o = tf.sigmoid(i), tf.sigmoid(f), tf.tanh(g), tf.sigmoid(o)
    new_c = f * c + i * g
    squashed = tf.tanh(new_c)
    gate_slopes = [g * i * (1 - i), c * f * (1 - f), i * (1 - g * g), squashed * o * (1 - o)]
    return o * squashed, new_c, tf.concat(gate_slopes, -1), o * (1 - squashed * squashed), f


def backward_step(state: Tensors, slopes: Tensors, U_transposed: tf.Tensor) -> Tensors:
    """The gradients of the previous h and c, and of this step's weighted sums."""
    (dh, dc, _), (gate_slopes, c_slope, f) = state, slopes
    dc += dh * c_slope
    dz = gate_slopes * tf.concat([dc, dc, dc, dh], -1)
    return dz @ U_transposed, dc * f, dz


@tf.function(jit_compile=XLA, autograph=False)
def forward(z: tf.Tensor, U: tf.Tensor) -> Tensors:
    zero = tf.zeros_like(z[0, :, : U.shape[0]])
    return tf.scan(
        lambda state, now: forward_step(state, now, U), z, (zero, zero, z[0], zero, zero)
    )


@tf.function(jit_compile=XLA, autograph=False)
def backward(dh: tf.Tensor, slopes: Tensors, U: tf.Tensor) -> tf.Tensor:
    U_transposed, last = tf.transpose(U), (dh, tf.zeros_like(dh), slopes[0][0])
    return tf.scan(lambda s, now: backward_step(s, now, U_transposed), slopes, last, reverse=True)[
        2
    ]


@tf.custom_gradient
def last_state(
    x: tf.Tensor,  # (steps, batch, inputs)
    W: tf.Tensor,  # (inputs, 4 × units)
    U: tf.Tensor,  # (units, 4 × units)
    b: tf.Tensor,  # (4 × units,)
) -> tuple[tf.Tensor, Callable[[tf.Tensor], Tensors]]:
    def flat(values: tf.Tensor) -> tf.Tensor:
        return tf.reshape(values, (-1, values.shape[-1]))

    z = tf.reshape(tf.nn.bias_add(product(flat(x), W), b), (x.shape[0], -1, b.shape[0]))
    h, _, *slopes = forward(tf.stop_gradient(z), tf.stop_gradient(U))  # no automatic gradient

    def gradients(dh: tf.Tensor) -> Tensors:
        dz = flat(backward(dh, tuple(slopes), U))
        previous_h = tf.concat([tf.zeros_like(h[:1]), h[:-1]], 0)
        dx = tf.reshape(product(dz, W, transpose_b=True), tf.shape(x))
        dW, dU = (product(flat(given), dz, transpose_a=True) for given in (x, previous_h))
        return dx, dW, dU, tf.reduce_sum(dz, axis=0)

    return h[-1], gradients


def quicken(layer: keras.Layer) -> None:
    """For an LSTM, alone or in Bidirectional. It predicts and is saved as the ordinary layer."""
    both = isinstance(layer, keras.layers.Bidirectional)
    readers = [layer.forward_layer, layer.backward_layer] if both else [layer]

    def call(sequences: tf.Tensor, training: bool = False, **_: object) -> tf.Tensor:
        if not training:
            return type(layer).call(layer, sequences)
        x = tf.transpose(sequences, (1, 0, 2))
        states = [
            last_state(x[::-1] if reader.go_backwards else x, *(w + 0 for w in reader.weights))
            for reader in readers
        ]
        return tf.concat(states, axis=-1)

    layer.call = call
