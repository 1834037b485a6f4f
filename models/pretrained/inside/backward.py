"""Backpropagation to the pixels, written as more operations in ResNet50's own graph.

OpenVINO only runs forwards. With the backward pass as part of the network it gives gradients too,
in bf16 and without PyTorch. Each network here returns a score and its gradient, (1, side, side, 3).
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import openvino.opset15 as ops

from models.pretrained.inside.steps import CONTENT_LAYER, STYLE_LAYERS
from models.pretrained.resnet_graph import Graph, weights_of
from models.runtime import Network


def towards_class(path: Path, **options: bool) -> Network:
    """Given a one-hot class: the log of its probability. All the probabilities come third."""
    graph, wanted = Graph(path), ops.parameter([1, 1000], np.float32)
    product = graph.all("MatMul")[0]
    logs = ops.log_softmax(ops.unsqueeze(graph.logits, 0), 1)
    probabilities = ops.exp(logs)
    gradient = _back(graph, [(product, ops.subtract(wanted, probabilities))])
    score = _total(ops.multiply(logs, wanted))
    return graph.network([score, gradient, probabilities], [wanted], **options)


def towards_filter(path: Path, layer: int, side: int, **options: bool) -> Network:
    """Given a one-hot filter: its mean before the ReLU, which has a slope even while it is off."""
    graph = Graph(path, side)
    maps = graph.layers[layer].get_node().input_value(0)
    _, filters, rows, columns = maps.shape
    wanted = ops.parameter([1, filters, 1, 1], np.float32)
    slope = ops.broadcast(_times(wanted, 1 / (rows * columns)), list(maps.shape))
    outputs = [_total(ops.multiply(maps, slope)), _back(graph, [(maps, slope)])]
    return graph.network(outputs, [wanted], **options)


def towards_dream(path: Path, layer: int, side: int, **options: bool) -> Network:
    """The mean square of everything in a layer."""
    graph = Graph(path, side)
    maps = graph.layers[layer]
    slope = _times(maps, 2 / np.prod(maps.shape))
    return graph.network([_mean_square(maps), _back(graph, [(maps, slope)])], [], **options)


def towards_style(
    path: Path, photo: np.ndarray, style: np.ndarray, weight: float, **options: bool
) -> Network:
    """Minus the loss: how far the content is from `photo`, and the Gram matrices from `style`."""
    graph = Graph(path, len(photo))
    content, styled = graph.layers[CONTENT_LAYER], [graph.layers[i] for i in STYLE_LAYERS]
    describe = graph.network([content, *(_gram(maps) for maps in styled)], [], **options)
    layout = describe(photo[None].astype(np.float32))[0]
    grams = describe(style[None].astype(np.float32))[1:]

    # Each error is measured against the size of its target, so that no layer drowns the others.
    error, scale = ops.subtract(content, ops.constant(layout)), -1 / np.sum(layout**2)
    score = _times(_total(ops.multiply(error, error)), scale)
    slopes = [(content, _times(error, 2 * scale))]
    for maps, gram in zip(styled, grams, strict=True):
        error, scale = ops.subtract(_gram(maps), ops.constant(gram)), -weight / np.sum(gram**2)
        score = ops.add(score, _times(_total(ops.multiply(error, error)), scale))
        flat = _flat(maps)
        slope = ops.matmul(_times(error, 4 * scale / flat.shape[1]), flat, False, False)
        slopes.append((maps, ops.reshape(slope, list(maps.shape), False)))
    return graph.network([score, _back(graph, slopes)], [], **options)


def _back(graph: Graph, slopes: list[tuple[Any, Any]]) -> Any:
    """`slopes` pairs places in the network with the score's slope there. The chain rule follows."""
    arrived: dict[str, Any] = {}

    def send(place: Any, slope: Any) -> None:
        name = place.get_node().get_name()
        arrived[name] = ops.add(arrived[name], slope) if name in arrived else slope

    for place, slope in slopes:
        send(place, slope)
    for node in reversed(graph.operations):
        kind = node.get_type_name()
        if (slope := arrived.get(node.get_name())) is None or kind in ("Parameter", *WEIGHTS):
            continue
        send(node.input_value(0), RULES[kind](node, slope))
        if kind == "Add" and node.input_value(1).get_node().get_type_name() not in WEIGHTS:
            send(node.input_value(1), slope)  # the shortcut
    return arrived[graph.pixels.get_name()]


def _convolution(node: Any, slope: Any) -> Any:
    """Another convolution, with each filter turned round and its inputs and outputs swapped.

    With a stride of 2, even and odd places met different weights, so each gets its own filter.
    ConvolutionBackpropData should do the same, but it is slower and disagreed with autograd.
    """
    settings, stored = node.get_attributes(), weights_of(node)
    stride, padding, size = settings["strides"][0], settings["pads_begin"][0], stored.shape[2]
    before, after = padding // stride, -(-padding // stride)
    taps = np.arange(stride)[:, None] + padding - stride * np.arange(-before, after + 1)
    taps[(taps < 0) | (taps >= size)] = size  # which is a zero, added below
    turned = np.pad(stored, [(0, 0), (0, 0), (0, 1), (0, 1)])[:, :, taps][..., taps]
    turned = turned.transpose(2, 4, 1, 0, 3, 5).reshape(-1, len(stored), *[taps.shape[1]] * 2)
    kernel = ops.convert(ops.constant(np.ascontiguousarray(turned)), np.float32)
    slope = ops.convolution(slope, kernel, [1, 1], [before] * 2, [after] * 2, [1, 1])
    return slope if stride == 1 else ops.depth_to_space(slope, "blocks_first", stride)


def _max_pool(node: Any, slope: Any) -> Any:
    """Only each window's winner had any effect. OpenVINO can name the winners, but very slowly."""
    maps, slope = (
        ops.transpose(ops.squeeze(x, 0), [1, 2, 0]) for x in (node.input_value(0), slope)
    )
    pooled, back_down = _pool_rows(maps)
    _, back_across = _pool_rows(ops.transpose(pooled, [1, 0, 2]))
    slope = ops.transpose(back_across(ops.transpose(slope, [1, 0, 2])), [1, 0, 2])
    return ops.transpose(ops.unsqueeze(back_down(slope), 0), [0, 3, 1, 2])


def _pool_rows(maps: Any) -> tuple[Any, Callable[[Any], Any]]:
    """The largest of each even row and its two neighbours, and the way back for a slope."""
    rows, columns, filters = maps.shape
    pairs = ops.reshape(maps, [rows // 2, 2, columns, filters], False)
    even, below = (ops.gather(pairs, index, 1) for index in (0, 1))
    above = ops.pad(below, [1, 0, 0], [-1, 0, 0], "constant")
    largest = ops.maximum(ops.maximum(above, even), below)

    def back(slope: Any) -> Any:
        shares = []
        for row in (above, even):
            shares.append(ops.select(ops.equal(row, largest), slope, np.float32(0)))
            slope = ops.subtract(slope, shares[-1])  # in a tie, the first takes it all
        odd = ops.add(slope, ops.pad(shares[0], [-1, 0, 0], [1, 0, 0], "constant"))
        return ops.reshape(ops.concat([shares[1], odd], 1), [rows, columns, filters], False)

    return largest, back


def _mean(node: Any, slope: Any) -> Any:
    shape = list(node.input_value(0).shape)
    return ops.broadcast(_times(slope, 1 / (shape[2] * shape[3])), shape)


WEIGHTS = ("Constant", "Convert")
RULES: dict[str, Callable[[Any, Any], Any]] = {
    "Add": lambda node, slope: slope,
    "Convolution": _convolution,
    "Divide": lambda node, slope: ops.divide(slope, node.input_value(1)),
    "MatMul": lambda node, slope: ops.matmul(slope, node.input_value(1), False, False),
    "MaxPool": _max_pool,
    "ReduceMean": _mean,
    "Relu": lambda node, slope: ops.multiply(slope, ops.sign(node.output(0))),
    "Reshape": lambda node, slope: ops.reshape(slope, list(node.input_value(0).shape), False),
    "Transpose": lambda node, slope: ops.transpose(slope, [0, 2, 3, 1]),
}


def _times(values: Any, factor: Any) -> Any:
    return ops.multiply(values, np.float32(factor))


def _total(values: Any) -> Any:
    return ops.reduce_sum(values, list(range(len(values.shape))))


def _mean_square(maps: Any) -> Any:
    return ops.reduce_mean(ops.multiply(maps, maps), [0, 1, 2, 3])


def _flat(maps: Any) -> Any:
    return ops.reshape(maps, [maps.shape[1], -1], False)  # (filters, places)


def _gram(maps: Any) -> Any:
    flat = _flat(maps)
    return _times(ops.matmul(flat, flat, False, True), 1 / flat.shape[1])
