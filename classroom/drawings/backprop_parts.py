"""Charts of activations, output layers and cross-entropy."""

import numpy as np

from classroom import marks
from classroom.charts import Chart, Handles
from classroom.language import _
from classroom.prose import number, signed
from models.neural.backprop import activate
from models.neural.backprop_parts import Outputs, Response

REACH = 6  # z and the scores stay within this of 0
TOP_LOSS = 5
CLASSES = {0.0: "A", 1.0: "B", 2.0: "C"}


def heights(activation: str) -> tuple[float, float]:
    usual = {"sigmoid": (-0.15, 1.15), "tanh": (-1.2, 1.2), "linear": (-REACH - 0.5, REACH + 0.5)}
    return usual.get(activation, (-1, REACH + 0.5))


def response(activation: str, at: Response, handle: Handles) -> list[Chart]:
    z = np.union1d(np.linspace(-REACH, REACH, 121).round(1), [1e-9])  # both sides of the corner
    value, slope = activate(activation, z)
    reach = np.array([-1.5, 1.5])
    curves = [
        marks.curve(z, value, name="f(z)"),
        marks.curve(z, slope, 1, dashed=True, name=_("its slope, f′(z)")),
        marks.curve(handle.xy[0, 0] + reach, at.value + at.slope * reach, "ink", width=1.2),
    ]
    bounds = (-REACH - 0.3, REACH + 0.3, *heights(activation))
    layers = np.arange(1, len(at.left) + 1)
    return [
        Chart(curves, "z", title=_("Drag the ring"), bounds=bounds, handles=handle),
        Chart(
            [marks.bars(np.append(1, at.left), 1)],
            _("layers passed, going back"),
            title=_("How much of a gradient is left"),
            bounds=(-0.6, len(layers) + 0.6, 0, 1.05),
            x_ticks={layer: str(layer) for layer in (0, *layers)},
        ),
    ]


def outputs(scores: np.ndarray, shift: int, found: Outputs, handle: Handles) -> list[Chart]:
    layers = []
    for name, values, colour, side in (
        ("softmax", found.softmax, 0, -0.22),
        ("sigmoid", found.sigmoids, 1, 0.22),
    ):
        at = np.arange(len(values)) + side
        texts = [f"{value:.4f}" for value in values]
        layers += [
            marks.bars(values, colour, at, width=0.4, name=name),
            marks.labels(np.column_stack([at, values]), texts, lift=9, size=11),
        ]
    places = handle.xy + np.array([0.35, 0])
    added = f"\n{signed(shift)}" if shift else ""
    given = [
        marks.bars(scores, "muted", width=0.25),
        marks.labels(places, [number(score) + added for score in scores]),
    ]
    return [
        Chart(
            given,
            title=_("Drag the scores"),
            bounds=(-0.5, 2.5, -REACH - 0.8, REACH + 0.8),
            x_ticks=CLASSES,
            handles=handle,
        ),
        Chart(layers, bounds=(-0.5, 2.5, 0, 1.12), x_ticks=CLASSES),
    ]


def penalty(handle: Handles) -> Chart:
    p = np.geomspace(0.005, 1, 100)
    layers = [
        marks.curve(p, -np.log(p), name="−ln p"),
        marks.curve(p, (1 - p) ** 2, "muted", dashed=True, width=1.5, name="(1 − p)²"),
        marks.labels(handle.xy, [f"#{row + 1}" for row in range(len(handle.xy))], lift=24),
    ]
    return Chart(
        layers,
        _("p, the probability given to the true class"),
        _("loss"),
        title=_("Drag an example"),
        bounds=(-0.04, 1.04, -0.4, TOP_LOSS + 0.9),
        handles=handle,
    )
