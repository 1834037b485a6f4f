"""EX_08_2: count a dense network's parameters, layer by layer."""

import numpy as np
import pandas as pd

from models.neural.backprop_parts import count_parameters
from models.problem import N_, Note
from models.worksheets.sheet import Choice, Number, Step, Worksheet

LAYERS = (N_("Inputs"), N_("First hidden"), N_("Second hidden"), N_("Outputs"))
STYLES = ("Sequential", "Functional", N_("The same in both"))


def numbers(seat: int) -> list[int]:
    """Every seat has its own first two sizes."""
    rng = np.random.default_rng(seat)
    tens, units = divmod(seat, 10)
    return [10 * (tens + 2), 11 + units, int(rng.integers(5, 11)), int(rng.integers(2, 5))]


def worksheet(seat: int) -> Worksheet:
    sizes = numbers(seat)
    count = count_parameters(sizes)
    each = (count.weights + count.biases).tolist()
    wider = count_parameters([sizes[0], sizes[1] + 1, *sizes[2:]])
    steps = [
        Step(
            Note("How many weights and biases does the first hidden layer have?"),
            Note("Each of its neurons has one weight for every input, and one bias."),
            [
                Number(N_("All its weights"), (int(count.weights[0]),)),
                Number(N_("All its biases"), (int(count.biases[0]),)),
            ],
        ),
        Step(
            Note("How many parameters, weights and biases together, has each later layer?"),
            Note("Neurons in the layer before × neurons in this layer + neurons in this layer."),
            [Number(name, (total,)) for name, total in zip(LAYERS[2:], each[1:], strict=True)],
        ),
        Step(
            Note("What total would model.summary() print? Which style of Keras code gives more?"),
            Note("Add up the three layers. The two styles are two ways to write one network."),
            [
                Number(N_("Parameters in all"), (count.total,)),
                Choice(N_("More parameters"), STYLES, STYLES[2:]),
            ],
        ),
        Step(
            Note("Add one neuron to the first hidden layer. How many parameters does that add?"),
            Note("Count the weights that come in, its bias, and the weights that go out."),
            [Number(N_("Parameters added"), (wider.total - count.total,))],
        ),
    ]
    table = pd.DataFrame({N_("Size of the layer"): sizes}, index=list(LAYERS))
    return Worksheet(
        Note("In this network, every neuron is linked to the whole layer before it."), table, steps
    )
