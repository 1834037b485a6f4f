"""From points to a trained network, with its weights and losses along the way."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from models.neural.playground.network import Network, first_parameters, matrices
from models.problem import Problem

FRAMES = 52
EXPLODED = 1e6  # no useful weight is this large

# Each takes (2, points). With one column of data, its two rows are the same.
FEATURES: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "x1": lambda x: x[0],
    "x2": lambda x: x[1],
    "x1x1": lambda x: x[0] ** 2,
    "x2x2": lambda x: x[1] ** 2,
    "x1x2": lambda x: x[0] * x[1],
    "sin1": lambda x: np.sin(x[0]),
    "sin2": lambda x: np.sin(x[1]),
}


@dataclass(frozen=True)
class Trace:
    epochs: np.ndarray  # (frames,)
    loss: np.ndarray  # (frames, 2): training and test, with no penalty and no dropout
    accuracy: np.ndarray  # (frames, 2); zeros in regression
    diverged: bool  # then the frames stop early
    parameters: np.ndarray  # (frames, weights and biases)
    sizes: list[int]
    features: list[str]
    activation: str
    ending: str
    is_training: np.ndarray  # (points,)
    inputs: np.ndarray  # (points, inputs), as the network gets them
    targets: np.ndarray  # (points, outputs), likewise
    x_scale: np.ndarray  # (2, columns): what was subtracted from X, and what it was divided by
    y_scale: np.ndarray  # (2,)


def train(
    X: np.ndarray,
    y: np.ndarray,
    classes: int,  # 0 for regression
    features: Sequence[str] = ("x1", "x2"),
    hidden: Sequence[int] = (4, 2),
    activation: str = "tanh",
    learning_rate: float = 0.03,
    batch_size: int = 10,
    epochs: int = 500,
    l1: float = 0.0,
    l2: float = 0.0,
    dropout: float = 0.0,
    training_share: float = 0.5,
    rescale: bool = False,
    seed: int = 0,
) -> Trace:
    if not features:
        raise Problem("The network has no inputs. Choose at least one.")
    is_training = split(y if classes else np.zeros(len(y)), training_share)
    x_scale, y_scale = np.array([[0.0], [1.0]]), np.array([0.0, 1.0])
    if rescale:  # to about −5…5, where the learning rates and sin x make sense
        x_scale = mean_and_spread(X[is_training]) / [[1], [2.5]]
        y_scale = y_scale if classes else mean_and_spread(y[is_training])
    inputs = network_inputs(X, features, x_scale)
    ending = {0: "linear", 2: "sigmoid"}.get(classes, "softmax")
    targets = np.eye(classes)[y] if classes > 2 else (y[:, None] - y_scale[0]) / y_scale[1]

    rng = np.random.default_rng(seed)
    sizes = [len(features), *hidden, targets.shape[1]]
    parameters = first_parameters(sizes, rng)
    steps = descend(
        parameters, sizes, activation, ending, inputs[is_training], targets[is_training],
        learning_rate, batch_size, l1, l2, dropout, rng,
    )  # fmt: skip
    # Most happens early, so that is where most frames are.
    wanted = set(np.ceil(np.linspace(0, 1, FRAMES) ** 2 * epochs))
    frames, diverged = {0: parameters.copy()}, False
    with np.errstate(over="ignore", invalid="ignore"):
        for epoch, _ in zip(range(1, epochs + 1), steps, strict=False):
            if diverged := not np.abs(parameters).max() < EXPLODED:
                break
            if epoch in wanted:
                frames[epoch] = parameters.copy()

    history = np.array(list(frames.values()))
    moments = replay(history, sizes, activation, ending, inputs)
    predicted = np.array([outputs[-1] for outputs in moments])  # (frames, outputs, points)
    losses, right = judge(predicted, targets.T, ending)
    loss, accuracy = (
        np.column_stack([values[:, part].mean(axis=1) for part in (is_training, ~is_training)])
        for values in (losses * y_scale[1] ** 2, right)
    )
    return Trace(
        np.array(list(frames)), loss, accuracy, diverged, history, sizes, list(features),
        activation, ending, is_training, inputs, targets, x_scale, y_scale,
    )  # fmt: skip


def descend(
    parameters: np.ndarray,
    sizes: Sequence[int],
    activation: str,
    ending: str,
    inputs: np.ndarray,
    targets: np.ndarray,
    learning_rate: float,
    batch_size: int,
    l1: float,
    l2: float,
    dropout: float,
    rng: np.random.Generator,
) -> Iterator[None]:
    """Mini-batch gradient descent. It changes `parameters` in place and pauses after each epoch."""
    is_weight = np.ones_like(parameters)
    for matrix in matrices(is_weight, sizes):
        matrix[:, -1] = 0  # biases are not penalised
    decay, pull = 1 - 2 * learning_rate * l2 * is_weight, learning_rate * l1 * is_weight

    # The batches are windows on `rows`, so shuffling `rows` refills them. The last may be short.
    table = np.column_stack([inputs, targets])
    rows, networks, batches = table.copy(), {}, []
    for batch in np.split(rows, range(batch_size, len(rows), batch_size)):
        n = len(batch)
        if n not in networks:
            networks[n] = Network(parameters, sizes, activation, ending, n, dropout > 0)
        x, target = np.split(batch.T, [sizes[0]])
        batches.append((networks[n], x, target, np.array(learning_rate / n)))

    while True:
        rows[:] = table[rng.permutation(len(table))]
        if dropout:  # the neurons that stay are made louder, so the average signal is unchanged
            shape = (len(batches), *batches[0][0].keep.shape)
            masks = iter((rng.random(shape, np.float32) >= dropout) / (1 - dropout))
        for network, x, target, rate in batches:
            if dropout:
                network.keep[...] = next(masks)[..., : x.shape[1]]
            network.forward(x)
            step = network.backward(target)
            step *= rate
            if l2:
                parameters *= decay  # ✎ L2: every weight shrinks by the same share
            parameters -= step  # ✎ go downhill
            if l1:  # every weight shrinks by the same amount, but stops at 0
                parameters -= np.maximum(np.minimum(parameters, pull), -pull)
        parameters[np.abs(parameters) < 1e-30] = 0  # processors are slow with tinier numbers
        yield


def split(groups: np.ndarray, training_share: float) -> np.ndarray:
    """Which points are for training: that share of each class, and at least one of each."""
    rng, is_training = np.random.default_rng(0), np.zeros(len(groups), bool)
    for group in np.unique(groups):
        members = rng.permutation(np.flatnonzero(groups == group))
        count = min(round(training_share * len(members)), len(members) - 1)
        is_training[members[: max(1, count)]] = True
    if is_training.all():
        raise Problem("Every point is needed for training, so none is left to test on. Add more.")
    return is_training


def mean_and_spread(values: np.ndarray) -> np.ndarray:
    varies = np.ptp(values, axis=0) > 0
    return np.array([values.mean(axis=0), np.where(varies, values.std(axis=0), 1)])


def network_inputs(X: np.ndarray, features: Sequence[str], x_scale: np.ndarray) -> np.ndarray:
    x = ((X - x_scale[0]) / x_scale[1]).T[[0, -1]]
    return np.column_stack([FEATURES[name](x) for name in features])


def replay(
    history: np.ndarray, sizes: Sequence[int], activation: str, ending: str, inputs: np.ndarray
) -> Iterator[list[np.ndarray]]:
    """Frame by frame, what each layer gives: (neurons, points)."""
    parameters = history[0].copy()
    network = Network(parameters, sizes, activation, ending, len(inputs))
    for saved in history:
        parameters[:] = saved
        network.forward(inputs.T)
        yield [layer.output.copy() for layer in network.layers]


def outputs_at(trace: Trace, X: np.ndarray) -> Iterator[list[np.ndarray]]:
    """`replay` at places given in the data's own units."""
    inputs = network_inputs(X, trace.features, trace.x_scale)
    return replay(trace.parameters, trace.sizes, trace.activation, trace.ending, inputs)


def judge(predicted: np.ndarray, targets: np.ndarray, ending: str) -> tuple[np.ndarray, np.ndarray]:
    """Each point's loss, and whether its class is right. Both arrays end in (outputs, points)."""
    if ending == "linear":
        losses = 0.5 * ((predicted - targets) ** 2).sum(axis=-2)
        return losses, np.zeros(losses.shape)
    if ending == "sigmoid":  # the one output is the second class's probability
        predicted, targets = (np.concatenate([1 - p, p], axis=-2) for p in (predicted, targets))
    true_class = (predicted * targets).sum(axis=-2).clip(1e-15)  # the probability given to it
    losses = -np.log(true_class)  # ✎ cross-entropy
    return losses, predicted.argmax(axis=-2) == targets.argmax(axis=-2)
