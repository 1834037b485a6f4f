"""The shape after each layer of EX_10_1's network, and the parameters that it has to learn."""

from dataclasses import dataclass

from models.neural.convolution.windows import output_side
from models.problem import Problem


@dataclass(frozen=True)
class Row:
    kind: str  # Keras's class name
    shape: tuple[int, ...]  # of the output, for one picture
    weights_each: int = 0  # of one filter or one neuron, without its bias
    parameters: int = 0


@dataclass(frozen=True)
class Summary:
    rows: list[Row]
    total: int


def summarise(
    side: int, channels: int, filters: list[int], size: int, same: bool, pool: int, units: int
) -> Summary:
    """`size` is odd, and `same` pads so that a convolution keeps the side. `pool` 1 is none."""
    rows = [Row("Input", (side, side, channels))]
    for count in filters:
        if not same and side - size + 1 < pool:
            raise Problem(
                "After the first block only {side} × {side} is left, too little for the second. "
                "Turn padding on, or use smaller filters or less pooling.",
                side=side,
            )
        side = output_side(side, size, stride=1, padding=size // 2 if same else 0)
        weights = size * size * channels  # ✎ a filter reaches through every channel
        rows.append(Row("Conv2D", (side, side, count), weights, (weights + 1) * count))
        channels = count  # each filter's map is a channel for the next layer
        if pool > 1:
            side = output_side(side, pool, stride=pool, padding=0)
            rows.append(Row("MaxPooling2D", (side, side, channels)))
    inputs = side * side * channels  # ✎ every number of every map
    rows.append(Row("Flatten", (inputs,)))
    for neurons in (units, 10):
        parameters = (inputs + 1) * neurons  # ✎ a weight for each input, and a bias
        rows.append(Row("Dense", (neurons,), inputs, parameters))
        inputs = neurons
    return Summary(rows, sum(row.parameters for row in rows))
