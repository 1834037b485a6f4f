"""Build and train recurrent networks in Keras."""

import keras
import numpy as np
from keras import layers

from models.neural.experiment import examine, train_each
from models.neural.fitting import Watch
from models.neural.plan import Run
from models.neural.recurrent.plan import TextPlan
from models.neural.recurrent.quick_lstm import quicken
from models.neural.recurrent.text import FIRST_ID, windows


def text_net(plan: TextPlan, tokens: int, classes: int) -> keras.Model:
    kind = {"rnn": layers.SimpleRNN, "gru": layers.GRU}.get(plan.cell, layers.LSTM)
    reader = kind(plan.units)  # ✎ a recurrent layer with the plan's number of units
    if plan.cell == "bilstm":
        reader = layers.Bidirectional(reader)

    def dropout() -> list[keras.Layer]:
        return [layers.Dropout(plan.dropout)] if plan.dropout else []

    model = keras.Sequential(
        [
            keras.Input((plan.length,), dtype="int32"),
            layers.Embedding(tokens, plan.embedding),  # (batch, length, embedding)
            *dropout(),
            reader,  # the last state
            *dropout(),
            layers.Dense(classes, activation="softmax"),
        ]
    )
    if kind is layers.LSTM:
        quicken(reader)
    return model


def train_classifier(
    x: np.ndarray,  # (texts, length): ids
    y: np.ndarray,  # (texts,): class numbers
    test_x: np.ndarray,
    test_y: np.ndarray,
    vocabulary: str,
    classes: list[str],
    plans: list[TextPlan],
    watch: Watch | None = None,
) -> Run:
    watch, tokens = watch or Watch(), FIRST_ID + len(vocabulary.split())
    curves, model = train_each(
        lambda plan: text_net(plan, tokens, len(classes)), (x, y), plans, watch
    )
    return examine(curves, model, (test_x, test_y), watch, vocabulary=vocabulary, classes=classes)


def train_writer(
    ids: np.ndarray,  # (characters,)
    test_ids: np.ndarray,
    alphabet: str,
    plans: list[TextPlan],
    watch: Watch | None = None,
) -> Run:
    """Writing is classifying too: the class is the character that comes next."""
    watch, tokens = watch or Watch(), FIRST_ID + len(alphabet)
    examples, test = ((windows(y, plans[0].length, alphabet)[:-1], y) for y in (ids, test_ids))
    curves, model = train_each(lambda plan: text_net(plan, tokens, tokens), examples, plans, watch)
    return examine(curves, model, test, watch, alphabet=alphabet)
