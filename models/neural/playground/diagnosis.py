"""Why a training went wrong, judged from its trace."""

import numpy as np

from models.neural.playground.network import weights_only
from models.neural.playground.training import Trace, judge, replay
from models.problem import N_, Note

GOOD_LOSS, POOR_LOSS = 0.45, 0.7  # as shares of `blind_loss`
GOOD_ACCURACY = 0.9

EXPLANATIONS = {
    "diverged": N_(
        "Training diverged and was stopped: each step overshot by more than the one before, until "
        "a weight passed a million. The pictures end before that. Lower the learning rate."
    ),
    "jumpy": N_(
        "The training loss jumps about instead of settling: the steps are so long that they "
        "overshoot. Lower the learning rate, or use larger batches."
    ),
    "overfitted": N_(
        "Overfitting: the test loss was lowest at epoch {epoch}, and rose while the network went "
        "on learning its training points by heart. Try regularisation, dropout, fewer neurons or "
        "fewer epochs."
    ),
    "penalised": N_(
        "Regularisation is holding the weights down so hard that the network cannot fit the data. "
        "Lower its rate."
    ),
    "dead": N_(
        "ReLU neurons have died in layer {layer}: {dead} of {neurons} give 0 for every training "
        "point, so no gradient passes through them. Try a lower learning rate, more neurons or "
        "another random start."
    ),
    "saturated": N_(
        "Training has stalled: the neurons sit on the flat ends of their activation function, "
        "where the slope is nearly 0. Long steps or large inputs push them there, so lower the "
        "learning rate."
    ),
    "vanished": N_(
        "The gradient has vanished. A sigmoid's slope is at most 0.25, and each layer multiplies "
        "by it again, so almost nothing reaches the first layer. Try tanh, ReLU or fewer layers."
    ),
    "slow": N_(
        "The epochs ran out before the network had finished learning. A higher learning rate or "
        "smaller batches would get further in the same number of epochs."
    ),
    "linear": N_(
        "This network can only add up its inputs with weights: without a bend between them, any "
        "number of layers acts as one. Use hidden layers with tanh or ReLU, or give it an input "
        "that has the data's shape."
    ),
    "dropped": N_(
        "Dropout silences so much of this small network that the rest cannot fit the data. Lower "
        "it, or add neurons."
    ),
    "stuck": N_(
        "The loss has levelled off while still high. Try more neurons, other inputs or another "
        "random start. If the data is noisy, some loss will remain whatever you do."
    ),
}


def diagnose(
    trace: Trace, learning_rate: float, penalty: float, dropout: float
) -> tuple[str, Note] | None:
    """The likeliest cause and its explanation, or None if training went well."""

    def found(cause: str, **values: object) -> tuple[str, Note]:
        return cause, Note(EXPLANATIONS[cause], **values)

    if trace.diverged:
        return found("diverged")
    training, test = (trace.loss / blind_loss(trace)).T
    late = training[len(training) * 2 // 3 :]
    if np.diff(late).clip(0).mean() > 0.04 or (late.min() > 1.2 and learning_rate >= 0.3):
        return found("jumpy")
    best = test.argmin()
    if test[-1] > 1.2 * test[best] + 0.05 and training[-1] < min(training[best], test[-1]):
        return found("overfitted", epoch=trace.epochs[best])
    if training[-1] < GOOD_LOSS or trace.accuracy[-1, 0] >= GOOD_ACCURACY:
        return None

    inputs = trace.inputs[trace.is_training]
    *hidden, _ = next(
        replay(trace.parameters[-1:], trace.sizes, trace.activation, trace.ending, inputs)
    )
    first, last = (weights_only(flat, trace.sizes) for flat in trace.parameters[[0, -1]])
    falling = late[0] - late[-1] > 0.02 * late[0] and np.diff(late).max() < 0.01
    if (not hidden or trace.activation == "linear") and not falling:
        return found("linear")
    if penalty and not falling and np.abs(last).mean() < 0.5 * np.abs(first).mean():
        # Some training loss is the price of regularisation, and no fault.
        return found("penalised") if training[-1] > POOR_LOSS else None
    for layer, outputs in enumerate(hidden, start=1):
        dead = int((outputs.max(axis=1) == 0).sum())
        if trace.activation == "relu" and 2 * dead >= len(outputs):
            return found("dead", layer=layer, dead=dead, neurons=len(outputs))
        swing = {"tanh": outputs, "sigmoid": 2 * outputs - 1}.get(trace.activation, 0 * outputs)
        if learning_rate >= 0.3 and (np.abs(swing) > 0.99).mean() > 0.9:
            return found("saturated")
    if trace.activation == "sigmoid" and len(hidden) >= 3 and training[-1] > 0.9:
        return found("vanished")
    if falling or learning_rate < 0.001:
        return found("slow")
    if hidden and dropout >= 0.3:
        return found("dropped") if training[-1] > POOR_LOSS else None
    return found("stuck")


def blind_loss(trace: Trace) -> float:
    """The training loss of always giving the average answer."""
    targets = trace.targets[trace.is_training].T
    average = np.broadcast_to(targets.mean(axis=1, keepdims=True), targets.shape)
    loss = judge(average, targets, trace.ending)[0].mean() or 1  # 0 if all targets are equal
    return float(loss * trace.y_scale[1] ** 2)
