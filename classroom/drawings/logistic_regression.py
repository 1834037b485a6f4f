"""Pictures of bells, loss surfaces and transformed features."""

import numpy as np

from classroom import marks
from classroom.charts import Chart, Frame, Handles
from classroom.drawings.shapes import CIRCLE
from classroom.drawings.svm import Sides
from classroom.language import _
from classroom.marks import Bounds, Mark
from classroom.own_data import Data
from models.classical.logistic_regression import Bells, Descent, Stack

WEIGHTS: Bounds = (-10, 10, -10, 10)  # w across, b up
WEIGHTS_SIDE = 41
STACK_SIDE = 45


def slice_through(data: Data) -> np.ndarray:
    """`marks.grid` over the first two features, with any others held at their means."""
    grid = marks.grid(data.bounds, 70)
    return np.column_stack([grid, np.tile(data.X[:, 2:].mean(axis=0), (len(grid), 1))])


def territories(probabilities: np.ndarray, bounds: Bounds) -> list[Mark]:
    """Each class's region, outlined where it overtakes the best of the others."""
    runner_up, best = np.sort(probabilities, axis=1)[:, -2:].T
    layers = [marks.regions(probabilities.argmax(axis=1), bounds)]
    for own in probabilities.T[1:]:
        lead = own - np.where(own == best, runner_up, best)
        layers.append(marks.contours(lead, bounds, 0, "ink", width=2))
    return layers


def ellipses(bells: Bells) -> list[Mark]:
    """One and two standard deviations from each mean, in the first two features."""
    layers = []
    for colour, (mean, covariance) in enumerate(zip(bells.means, bells.covariances, strict=True)):
        (xx, xy), (_yx, yy) = covariance[:2, :2]
        lean = xy / np.sqrt(xx) if xx else 0
        outline = CIRCLE @ [[np.sqrt(xx), lean], [0, np.sqrt(max(0, yy - lean**2))]]
        layers += [marks.line(mean[:2] + r * outline, colour, width=2 / r) for r in (1, 2)]
    return [*layers, marks.points(bells.means[:, :2], np.arange(len(bells.means)), "star")]


def named_bars(values: np.ndarray, texts: list[str], names: list[str], title: str) -> Chart:
    places = np.arange(len(values))
    low, high = min(0, values.min()), max(1, values.max())
    layers = [
        marks.bars(values, places),
        marks.labels(np.column_stack([places, values.clip(0)]), texts, lift=9),
    ]
    bounds = (-0.6, len(values) - 0.4, low, high + 0.25 * (high - low))
    return Chart(layers, title=title, bounds=bounds, x_ticks=dict(enumerate(names)))


def landscape(descent: Descent, title: str, start: Handles | None) -> Chart:
    """A map on which the start can be dragged; without handles, a surface that turns."""
    steps = np.arange(len(descent.path))
    if start is None:
        coarse = descent.surface.reshape(WEIGHTS_SIDE, -1)[::2, ::2]
        path = marks.line(trail(descent, solid=True), 1, since=steps)
        return Chart([marks.wireframe(coarse, WEIGHTS), path], "w", "b", _("loss"), title)
    levels = np.linspace(descent.surface.min(), descent.surface.max(), 12)[1:-1]
    layers = [
        marks.heat(descent.surface, WEIGHTS),
        marks.contours(descent.surface, WEIGHTS, levels),
        marks.line(descent.path, 1, since=steps),
    ]
    return Chart(layers, "w", "b", title=title, bounds=WEIGHTS, handles=start)


def trail(descent: Descent, solid: bool) -> np.ndarray:
    return np.column_stack([descent.path, descent.losses]) if solid else descent.path


def race(entropy: Descent, squared: Descent, solid: bool) -> list[Frame]:
    trails = [trail(descent, solid) for descent in (entropy, squared)]
    return [
        Frame(
            _(
                "Step {step}: cross-entropy has {entropy:.0%} right, squared error {squared:.0%}.",
                step=step,
                entropy=entropy.accuracies[step],
                squared=squared.accuracies[step],
            ),
            [[marks.points(places[step], 1, "star")] for places in trails],
        )
        for step in range(len(entropy.path))
    ]


def straight_cut(sides: Sides, w: np.ndarray, b: float, bounds: Bounds) -> list[Mark]:
    return sides.background(marks.grid(bounds, STACK_SIDE) @ w + b, bounds)


def stacking(data: Data, sides: Sides, stack: Stack) -> tuple[list[Chart], list[Frame]]:
    square = (-0.08, 1.08, -0.08, 1.08)
    shown = slice(None, None, 1 + len(data.y) // 200)
    frames = [
        Frame(
            _(
                "Step {step}: cross-entropy {loss:.3f}, {accuracy:.0%} right.",
                step=step,
                loss=stack.losses[at],
                accuracy=stack.accuracies[at],
            ),
            [
                sides.background(stack.scores[at], data.bounds),
                [
                    *straight_cut(sides, stack.last_unit[at, :2], stack.last_unit[at, 2], square),
                    marks.points(stack.hidden[at, shown], data.y[shown]),
                ],
            ],
        )
        for at, step in enumerate(stack.steps)
    ]
    outside = data.chart([marks.points(data.X, data.y)], title=_("All three together"))
    inside = Chart([], _("unit 1"), _("unit 2"), title=_("What unit 3 sees"), bounds=square)
    return [outside, inside], frames
