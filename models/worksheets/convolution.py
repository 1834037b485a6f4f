"""EX_10_1: convolve and pool a small picture, then count a network's parameters."""

import numpy as np
import pandas as pd

from models.neural.convolution.shapes import summarise
from models.neural.convolution.windows import convolve, pool
from models.problem import N_, Note
from models.worksheets.sheet import Number, Step, Worksheet


def numbers(seat: int) -> tuple[np.ndarray, np.ndarray, int, int]:
    """Picture, filter, channels and filter count. ReLU matters, and no pooled value is 0."""
    rng = np.random.default_rng(seat)
    while True:
        picture = rng.choice([0, 0, 1, 2], (6, 6))
        kernel = rng.permutation([-1, -1, 0, 0, 0, 0, 1, 1, 1]).reshape(3, 3)
        top = convolve(picture, kernel, stride=1, padding=0, relu=False).sums[:2]
        if top.min() < 0 and pool(top, 2, average=False).feature_map.min() > 0:
            return picture, kernel, int(rng.choice([3, 4])), int(rng.integers(4, 13))


def worksheet(seat: int) -> Worksheet:
    picture, kernel, channels, count = numbers(seat)
    plain = convolve(picture, kernel, stride=1, padding=0, relu=True)
    strided = convolve(picture, kernel, stride=2, padding=1, relu=False).sums
    largest, mean = (pool(plain.feature_map, 2, kind).feature_map[0] for kind in (False, True))
    _input, convolution, pooling, flat, dense, _last = summarise(
        28, channels, [count], size=3, same=True, pool=2, units=10
    ).rows

    def cells(sums: np.ndarray, row: int) -> list[Number]:
        return [Number(f"({row + 1}, {at + 1})", (float(v),)) for at, v in enumerate(sums[row])]

    formula = Note("(side + 2 × padding − filter size) ÷ stride, rounded down, plus 1.")
    steps = [
        Step(
            Note("With stride 1 and no padding, how many cells wide is the feature map?"),
            formula,
            [Number(N_("Width of the map"), (len(plain.sums),))],
        ),
        Step(
            Note("Work out the map's first row. Cells are named (row, column)."),
            Note(
                "Lay the filter on rows 1–3 and columns 1–3, multiply the nine pairs and add "
                "them up. Then move one column to the right."
            ),
            cells(plain.sums, 0),
        ),
        Step(
            Note("Now the map's second row."),
            Note("The filter now lies on rows 2–4."),
            cells(plain.sums, 1),
        ),
        Step(
            Note("Apply ReLU to those two rows, then pool their left and right 2 × 2 blocks."),
            Note("ReLU turns negative numbers into 0. Those zeros still count in the average."),
            [
                Number(N_("Max, left"), (float(largest[0]),)),
                Number(N_("Max, right"), (float(largest[1]),)),
                Number(N_("Average, left"), (float(mean[0]),)),
                Number(N_("Average, right"), (float(mean[1]),)),
            ],
        ),
        Step(
            Note("Start again with padding 1 and stride 2. Find the width and first row, no ReLU."),
            Note("Write a ring of zeros round the picture, and move two columns at a time."),
            [Number(N_("Width of the map"), (len(strided),)), *cells(strided, 0)],
        ),
        Step(
            Note(
                "A network takes 28 × 28 × {channels} pictures. It has {count} filters of 3 × 3 "
                "with “same” padding, 2 × 2 pooling, Flatten, and a dense layer of 10 neurons. "
                "Count each layer's parameters, and the numbers that Flatten gives.",
                channels=channels,
                count=count,
            ),
            Note(
                "A filter has 3 × 3 weights for each channel, and one bias. Pooling halves the "
                "side. A dense neuron has a weight for each input, and one bias."
            ),
            [
                Number("Conv2D", (convolution.parameters,)),
                Number(N_("Pooling"), (pooling.parameters,)),
                Number(N_("Flatten's length"), (flat.shape[0],)),
                Number("Dense", (dense.parameters,)),
            ],
        ),
    ]
    names = list("123456")
    rows = r" \\ ".join(" & ".join(map(str, row)) for row in kernel)
    weights = rf"$\begin{{bmatrix}}{rows}\end{{bmatrix}}$"
    introduction = Note(
        "The table is a 6 × 6 picture. Your filter has no bias, and its weights are {weights}",
        weights=weights,
    )
    return Worksheet(introduction, pd.DataFrame(picture, names, names), steps)
