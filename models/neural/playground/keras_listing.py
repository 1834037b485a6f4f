"""The same network and training, written for Keras."""

from models.neural.playground.training import Trace

LOSSES = {
    "sigmoid": '"binary_crossentropy"',
    "softmax": '"categorical_crossentropy"',
    "linear": "keras.losses.MeanSquaredError(), loss_weights=0.5",
}


def listing(
    trace: Trace,
    learning_rate: float,
    batch_size: int,
    epochs: int,
    l1: float,
    l2: float,
    dropout: float,
) -> str:
    """It follows the exported notebook, whose `result` holds the prepared data."""
    penalty = f"penalty = keras.regularizers.L1L2(l1={l1:g}, l2={l2:g})\n" if l1 or l2 else ""

    def dense(neurons: int, activation: str) -> str:
        extra = ", kernel_regularizer=penalty" if penalty else ""
        return f'keras.layers.Dense({neurons}, activation="{activation}"{extra})'

    layers = [f"keras.Input(shape=({trace.sizes[0]},))"]
    for neurons in trace.sizes[1:-1]:
        layers.append(dense(neurons, trace.activation))
        if dropout:
            layers.append(f"keras.layers.Dropout({dropout:g})")
    layers.append(dense(trace.sizes[-1], trace.ending))
    stack = "".join(f"    {layer},\n" for layer in layers)
    return f"""import keras

{penalty}model = keras.Sequential([
{stack}])
model.compile(keras.optimizers.SGD({learning_rate:g}), loss={LOSSES[trace.ending]})

inputs, targets, training = result.inputs, result.targets, result.is_training
history = model.fit(
    inputs[training], targets[training], batch_size={batch_size}, epochs={epochs},
    validation_data=(inputs[~training], targets[~training]), verbose=2,
)
"""
