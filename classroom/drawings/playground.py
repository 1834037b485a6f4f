"""The playground's three charts: the network's answer, its losses, and the network itself."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from classroom import marks
from classroom.charts import Buttons, Chart
from classroom.language import _
from classroom.marks import Mark
from classroom.own_data import Data
from classroom.prose import number, signed
from models.neural.playground.diagnosis import blind_loss
from models.neural.playground.network import matrices, weights_only
from models.neural.playground.training import Trace, network_inputs, outputs_at

INPUTS = {
    "x1": "x₁",
    "x2": "x₂",
    "x1x1": "x₁²",
    "x2x2": "x₂²",
    "x1x2": "x₁x₂",
    "sin1": "sin x₁",
    "sin2": "sin x₂",
}
SQUARE = (-6.0, 6.0, -6.0, 6.0)
TRAINING, TEST = 2, 3  # colours; 0 and 1 mean negative and positive
TINT = 0.6  # keeps the background paler than the points

Neuron = tuple[int, int]  # hidden layer and position, from 0
Drawing = tuple[Chart, list[list[Mark]]]  # and the marks that each frame adds to it


def input_names(data: Data) -> dict[str, str]:
    flat = data.X.shape[1] == 1
    return {id: name for id, name in INPUTS.items() if not (flat and "2" in id)}


@dataclass(frozen=True)
class Scene:
    data: Data
    trace: Trace
    generated: bool
    neuron: Neuron | None  # shown large, in place of the network's answer

    @property
    def bounds(self) -> marks.Bounds:
        flat = self.data.X.shape[1] == 1
        if self.generated and not flat:
            return SQUARE
        return self.data.bounds if flat or self.data.editor else marks.bounds_of(self.data.X)

    def grid(self, side: int) -> np.ndarray:
        return marks.grid(self.bounds, side)[:, : self.data.X.shape[1]]

    def shade(self, outputs: np.ndarray, layer: int) -> np.ndarray:
        """A layer's (neurons, places) on a scale from −1 to 1."""
        if layer < len(self.trace.sizes) - 2:
            return outputs / np.abs(outputs).max(axis=1, keepdims=True).clip(1)
        if self.trace.ending == "linear":
            targets = self.trace.targets
            return (outputs - targets.mean()) / np.abs(targets - targets.mean()).max()
        return 2 * outputs - 1 if self.trace.ending == "sigmoid" else outputs


def answer(scene: Scene, show_test: bool, sharp: bool) -> Drawing:
    data, trace, bounds = scene.data, scene.trace, scene.bounds
    layer, position = scene.neuron or (len(trace.sizes) - 2, 0)
    title = neuron_name(scene.neuron)
    flat = data.X.shape[1] == 1
    xy, colours, sizes = data.xy if flat else data.X, data.y, np.full(len(data.y), 2.0)
    options: dict[str, object] = {}
    if len(data.y) <= 200:
        sizes += 1.2
    if flat:
        colours = np.zeros(len(xy))
    elif not data.classes:
        heights = scene.shade(trace.targets.T, len(trace.sizes))[0]
        colours, sizes = heights > 0, (1.2 + 2.6 * np.abs(heights)).round(1)
        options = {"y_label": data.features[1], "groups": [_("low"), _("high")]}
    training, test = trace.is_training, ~trace.is_training
    layers = [marks.points(xy[training], colours[training], size=sizes[training])]
    if show_test:
        layers.append(marks.points(xy[test], colours[test], "hollow", sizes[test], _("test")))
    if bounds == SQUARE:  # without axes, a phone has room for a larger picture
        arrows = [f"{data.features[0]} →", f"↑ {data.features[1]}"]
        layers.append(marks.labels([(5.1, -5.5), (-5, 5.4)], arrows, size=11))
        options |= {"axes": False, "equal": True}
    chart = data.chart(layers, title=title, bounds=bounds, **options)

    if flat and not scene.neuron:
        x = np.linspace(*bounds[:2], 100)
        centre, spread = trace.y_scale
        curves = (centre + spread * outputs[-1][0] for outputs in outputs_at(trace, x[:, None]))
        return chart, [[marks.curve(x, y, 1)] for y in curves]
    by_class = not scene.neuron and trace.ending == "softmax"
    frames = []
    for outputs in outputs_at(trace, scene.grid(64 if sharp or by_class else 40)):
        if by_class:
            frames.append([marks.regions(outputs[-1].argmax(axis=0), bounds)])
        else:
            values = scene.shade(outputs[layer], layer)[position]
            frames.append([marks.shades(TINT * (np.sign(values) if sharp else values), bounds)])
    return chart, frames


def losses(trace: Trace, epochs: int) -> Drawing:
    """The epochs are spread as the frames are, so the quick start is not squeezed to nothing."""
    x, end = np.sqrt(trace.epochs), np.sqrt(epochs)
    ceiling = max(2 * blind_loss(trace), 1.3 * trace.loss[-1].max())  # a wild start runs off
    top = 1.08 * min(trace.loss.max(), ceiling) or 1
    layers = [
        marks.curve(x, loss, colour, name=name, width=2, dashed=colour == TEST, since=range(len(x)))
        for loss, colour, name in zip(
            trace.loss.T, (TRAINING, TEST), (_("training"), _("test")), strict=True
        )
    ]
    ticks = {np.sqrt(epoch): str(epoch) for epoch in (0, epochs // 5, epochs)}
    bounds = (0, 1.04 * end, -0.04 * top, top)
    chart = Chart(layers, title=_("Loss by epoch"), bounds=bounds, x_ticks=ticks)
    ends = zip(x, trace.loss, strict=True)
    return chart, [
        [marks.points([(at, loss[0]), (at, loss[1])], [TRAINING, TEST], size=3)]
        for at, loss in ends
    ]


def network(scene: Scene, pressed: Callable[[str], None]) -> Drawing:
    """Its buttons are "input ID", "neuron LAYER-POSITION", "more LAYER" and "fewer LAYER"."""
    trace, names = scene.trace, input_names(scene.data)
    counts = [len(names), *trace.sizes[1:]]
    across = np.linspace(0.17, 0.93, len(counts))
    gaps = [1 / max(count, 4) for count in counts]
    columns = [
        np.column_stack([np.full(count, x), 0.5 + gap * ((count - 1) / 2 - np.arange(count))])
        for x, count, gap in zip(across, counts, gaps, strict=True)
    ]
    rooms = [(min(0.13, 0.66 * (across[1] - across[0])), 0.86 * gap) for gap in gaps]

    places = {f"input {id}": xy for id, xy in zip(names, columns[0], strict=True)}
    layers = []
    used = np.isin(list(names), trace.features)
    for colour, chosen in (("ink", used), ("muted", ~used)):
        texts = np.array(list(names.values()))[chosen].tolist()
        layers.append(marks.labels(columns[0][chosen] - (0.115, 0), texts, colour, size=12))
    for layer, column in enumerate(columns[1:], start=1):
        places |= {f"neuron {layer}-{i}": xy for i, xy in enumerate(column, start=1)}
    for layer, x in enumerate(across[1:-1], start=1):
        places |= {f"more {layer}": np.array([x, 1.07]), f"fewer {layer}": np.array([x, -0.07])}
        layers.append(marks.labels([(x, 1.07), (x, -0.07)], [" + ", " − "], "muted", boxed=True))
    title = _("Tap an input, a neuron, + or −")
    bounds = (0, 1, -0.135, 1.135)
    chart = Chart(layers, title=title, bounds=bounds, axes=False, buttons=Buttons(places, pressed))

    grid = scene.grid(16 if sum(trace.sizes) <= 24 else 11)
    values = network_inputs(grid, list(names), trace.x_scale).T
    inputs = marks.tiles(
        columns[0], scene.shade(values, -1), rooms[0], opacity=np.where(used, 1, 0.3)
    )
    linked = [columns[0][[list(names).index(id) for id in trace.features]], *columns[1:]]
    starts = np.vstack([np.tile(left, (len(right), 1)) for left, right in pairwise(linked)])
    ends = np.vstack([np.repeat(right, len(left), axis=0) for left, right in pairwise(linked)])
    thickness = 1.3 if len(starts) < 60 else 0.7
    outlines = [np.ones(size) for size in trace.sizes[1:]]
    if scene.neuron:
        outlines[scene.neuron[0]][scene.neuron[1]] = 4

    outlets = np.arange(counts[-1])  # with an output for each class, each wears its class's symbol
    symbols = [marks.points(columns[-1], outlets, size=4)] if trace.ending == "softmax" else []

    frames = []
    for flat, outputs in zip(trace.parameters, outputs_at(trace, grid), strict=True):
        weights = weights_only(flat, trace.sizes)
        widths = np.ceil(10 * thickness * np.abs(weights).clip(max=4).round(3)) / 10
        pictures = [
            marks.tiles(columns[i + 1], scene.shade(output, i), rooms[i + 1], width=outlines[i])
            for i, output in enumerate(outputs)
        ]
        links = marks.segments(starts, ends, weights > 0, width=widths)
        frames.append([links, inputs, *pictures, *symbols])
    return chart, frames


def neuron_name(neuron: Neuron | None) -> str:
    if neuron is None:
        return _("The output")
    return _("Layer {layer}, neuron {position}", layer=neuron[0] + 1, position=neuron[1] + 1)


def formula(trace: Trace, neuron: Neuron, frame: int = -1) -> str:
    """Such as "tanh(0.52·x₁ − 1.2·x₂ + 0.3)". a₁, a₂… are the neurons of the layer before."""
    layer, position = neuron
    *weights, bias = matrices(trace.parameters[frame], trace.sizes)[layer][position].round(2)
    names = [INPUTS[id] for id in trace.features] if layer == 0 else [f"a{i}" for i in "₁₂₃₄₅₆₇₈"]
    terms = [f"{signed(weight)}·{name}" for weight, name in zip(weights, names, strict=False)]
    function = trace.activation if layer < len(trace.sizes) - 2 else trace.ending
    function = {"relu": "ReLU", "linear": ""}.get(function, function)
    return f"{function}({' '.join([*terms, signed(bias)]).removeprefix('+ ')})"


def loss_text(loss: float) -> str:
    return f"{loss:.3f}" if 0.01 <= loss < 1000 else number(loss, 2)


def captions(scene: Scene) -> list[str]:
    trace, found = scene.trace, []
    for frame, (epoch, (training, test)) in enumerate(zip(trace.epochs, trace.loss, strict=True)):
        caption = _(
            "Epoch {epoch}: training loss {training}, test loss {test}",
            epoch=epoch,
            training=loss_text(training),
            test=loss_text(test),
        )
        found.append(
            f"{caption} · {formula(trace, scene.neuron, frame)}" if scene.neuron else caption
        )
    return found
