"""Cut other networks out of the converted ResNet50, so that one file on disk serves them all."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import openvino as ov
import openvino.opset15 as ops

from models.runtime import Network

BLOCKS = (3, 4, 6, 3)  # bottleneck blocks in each stage; each has three ReLUs


class Graph:
    """The network's operations for square pictures of one size."""

    def __init__(self, path: Path, side: int = 224) -> None:
        whole = ov.Core().read_model(path)
        whole = ov.Model(whole.get_results()[:1], whole.get_parameters())  # the rest needs 7 × 7
        whole.reshape([1, side, side, 3])
        self.operations = whole.get_ordered_ops()
        self.pixels = whole.get_parameters()[0]  # (1, side, side, 3), from 0 to 255
        self.logits = whole.get_results()[0].input_value(0)  # (1000,)
        blocks = self.all("Relu")[3::3]
        stages = [blocks[sum(BLOCKS[: index + 1]) - 1] for index in range(len(BLOCKS))]
        self.layers = [*self.all("MaxPool"), *stages]  # each (1, filters, rows, columns)
        self.before_last_block = blocks[-2]

    def all(self, kind: str) -> list[Any]:
        return [node.output(0) for node in self.operations if node.get_type_name() == kind]

    def network(
        self, outputs: Sequence[Any], inputs: Sequence[Any] = (), **options: bool
    ) -> Network:
        """It takes the pixels and then `inputs`, and does only the work that `outputs` need."""
        results = [ops.result(output) for output in outputs]
        return Network(ov.Model(results, [self.pixels, *inputs]), **options)


def weights_of(convolution: Any) -> np.ndarray:
    """(filters, inputs, rows, columns), in the float16 that they are stored in."""
    return convolution.input_value(1).get_node().input_value(0).get_node().data
