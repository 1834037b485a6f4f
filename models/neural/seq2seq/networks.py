"""The Keras network: English ids and the Chinese so far → scores for each next character."""

import keras
import numpy as np
from keras import layers

# The order in which Keras lists the weights, under the names that decoding.py uses.
WEIGHTS = {
    "words": ["word_vectors"],
    "forward": ["forward_kernel", "forward_recurrent", "forward_bias"],
    "backward": ["backward_kernel", "backward_recurrent", "backward_bias"],
    "characters": ["character_vectors"],
    "decoder": ["decoder_kernel", "decoder_recurrent", "decoder_bias"],
    "mix": ["mix_kernel", "mix_bias"],
}


def translator_net(
    words: int, characters: int, width: int, *, attention: bool, dropout: float = 0
) -> keras.Model:
    """Dot-product attention has no weights, so the two networks are exactly the same size.

    A batch holds English sentences of one length, so there is no padding to mask.
    """
    english, so_far = (keras.Input((None,), dtype="int32") for _ in range(2))
    start = keras.initializers.RandomNormal(stddev=0.15)

    x = layers.Embedding(words, width, start, name="words")(english)  # (batch, words, width)
    x = layers.Dropout(dropout)(x)
    reader = {"units": width, "return_sequences": True, "return_state": True}
    forward, last = layers.GRU(**reader, name="forward")(x)
    backward, first = layers.GRU(**reader, go_backwards=True, name="backward")(x)
    summary = layers.Concatenate()([last, first])  # (batch, 2 * width)

    # One table both reads and scores characters, which saves a fifth of the weights.
    table = layers.ReversibleEmbedding(
        characters, width, embeddings_initializer=start, name="characters"
    )
    y = layers.Dropout(dropout)(table(so_far))
    h = layers.GRU(2 * width, return_sequences=True, name="decoder")(y, initial_state=summary)
    if attention:
        notes = layers.Concatenate()([forward + x, keras.ops.flip(backward, 1) + x])
        context = layers.Attention()([h / 4, notes])  # (batch, characters, 2 * width)
    else:
        context = keras.ops.zeros_like(h) + keras.ops.expand_dims(summary, 1)
    both = layers.Dropout(dropout)(layers.Concatenate()([h, context]))
    mixed = layers.Dense(width, activation="tanh", name="mix")(both)
    return keras.Model([english, so_far], table(mixed, reverse=True))


def weights_of(model: keras.Model) -> dict[str, np.ndarray]:
    return {
        name: array
        for layer, names in WEIGHTS.items()
        for name, array in zip(names, model.get_layer(layer).get_weights(), strict=True)
    }
