"""The four recurrent networks: ids (batch, characters) → [negative, positive]."""

import keras
import numpy as np
from keras import layers


def recurrent_net(name: str, embeddings: np.ndarray, units: int) -> keras.Model:
    """`embeddings` is (vocabulary, width): the vector that each character starts with."""
    if name == "bilstm":
        # Two readers, one from each end; pooling keeps the strongest thing that either noticed.
        both_ways = layers.Bidirectional(layers.LSTM(units, return_sequences=True))
        reader = [both_ways, layers.GlobalMaxPooling1D()]
    else:
        reader = [{"rnn": layers.SimpleRNN, "lstm": layers.LSTM, "gru": layers.GRU}[name](units)]
    model = keras.Sequential(
        [
            keras.Input((None,), dtype="int32"),
            layers.Embedding(*embeddings.shape),  # (batch, characters, width)
            layers.SpatialDropout1D(0.15),
            *reader,  # (batch, units), or twice that both ways
            layers.Dropout(0.2),
            layers.Dense(2, activation="softmax"),
        ],
        name=name,
    )
    model.layers[0].set_weights([embeddings])
    return model
