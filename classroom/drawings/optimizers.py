"""The four surfaces, and the optimisers' paths over them."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from classroom import marks
from classroom.charts import Chart, Frame, Handles
from classroom.drawings.gradient_descent import trail
from classroom.language import _
from classroom.marks import Mark
from models.neural.optimizers import BETA_2, FINISH, Run, terrain
from models.problem import N_

BOUNDS = (-4.0, 4.0, -3.0, 3.0)
NAMES = {
    "sgd": "SGD",
    "momentum": N_("Momentum"),
    "adagrad": "AdaGrad",
    "rmsprop": "RMSProp",
    "adam": "Adam",
}
COLOURS = {"sgd": 1, "momentum": 6, "adagrad": 4, "rmsprop": 8, "adam": 2}
LOWEST, HIGHEST = -4, 2.3  # powers of ten on the chart of the loss


@cache
def ground(surface: str) -> tuple[Mark, ...]:
    """Shaded by the root of the loss, or the floor of the ravine would look level."""
    depth = np.sqrt(terrain(surface, *marks.grid(BOUNDS, 60).T)[0])
    levels = np.linspace(0, depth.max(), 13)[1:-1]
    bottoms = [[0, 2], [0, -2]] if surface == "saddle" else [0, 0]
    return (
        marks.heat(depth, BOUNDS),
        marks.contours(depth, BOUNDS, levels, width=0.5),
        marks.points(bottoms, "ink", "cross", 5),
    )


def surface_map(surface: str, layers: list[Mark], handle: Handles) -> Chart:
    title = _("Tap to choose the start")
    return Chart([*ground(surface), *layers], "w₁", "w₂", "", title, BOUNDS, handles=handle)


def race(
    surface: str, runs: Mapping[str, Run], handle: Handles, solid: bool
) -> tuple[list[Chart], list[Frame]]:
    """The map, beside the loss at each step or the surface in 3-D."""
    steps = max(len(run.loss) for run in runs.values()) - 1
    on_map, beside = [], []
    for id, run in runs.items():
        since = np.arange(len(run.loss))
        on_map.append(marks.line(run.path, COLOURS[id], width=2, name=_(NAMES[id]), since=since))
        if solid:
            inside = (np.abs(run.path) <= BOUNDS[1::2]).all(axis=1, keepdims=True)
            xy = np.where(inside, np.column_stack([run.path, run.loss]), np.nan)
        else:
            xy = np.column_stack([since, np.log10(np.maximum(run.loss, 10.0 ** (LOWEST - 1)))])
        beside.append(marks.line(xy, COLOURS[id], width=2, since=since))

    if solid:
        mesh = marks.wireframe(terrain(surface, *marks.grid(BOUNDS, 25).T)[0], BOUNDS, width=0.5)
        second = Chart([mesh, *beside], "w₁", "w₂", _("loss"))
    else:
        finish = [[0, np.log10(FINISH)], [steps, np.log10(FINISH)]]
        second = Chart(
            [marks.line(finish, "muted", dashed=True, width=1.5, name=_("Finish line")), *beside],
            _("Step"),
            _("loss"),
            bounds=(0, steps, LOWEST, HIGHEST),
            y_ticks={power: f"{10.0**power:g}" for power in range(LOWEST, 3)},
        )

    frames, colours = [], [COLOURS[id] for id in runs]
    finishers = sorted((r.finished_at, id) for id, r in runs.items() if r.ending == "finished")
    for step in range(steps + 1):
        now = {id: min(step, len(run.loss) - 1) for id, run in runs.items()}
        losses = {id: runs[id].loss[at] for id, at in now.items()}
        leader = min(losses, key=losses.__getitem__)
        if home := [_(NAMES[id]) for at, id in finishers if at <= step]:
            words = _("finished, in order: {names}", names=" / ".join(home))
        elif step:
            name = _(NAMES[leader])
            words = _("{name} is lowest, at {loss:.4f}", name=name, loss=losses[leader])
        else:
            words = _("all start at a loss of {loss:.4f}", loss=losses[leader])
        heads = marks.points([runs[id].path[at] for id, at in now.items()], colours, size=6)
        frames.append(Frame(_("Step {step:,}:", step=step) + f" {words}", [[heads]]))
    return [surface_map(surface, on_map, handle), second], frames


def one_step(id: str, run: Run, t: int) -> list[Mark]:
    """The path so far, with the way that the ground slopes and the way that step t goes."""
    here, there = run.path[t - 1], run.path[t]
    # The arrows differ in length, so that both show when they agree.
    ways: list[tuple[np.ndarray, float, int | str, str]] = [
        (-run.g[t - 1], 1.6, "ink", _("Straight downhill")),
        (there - here, 1.0, COLOURS[id], _("The way it moves")),
    ]
    arrows = [
        marks.segments(
            here, here + length * way / np.hypot(*way), colour, arrow=True, width=2.5, name=name
        )
        for way, length, colour, name in ways
        if way.any()
    ]
    return [*trail(run.path[:t], COLOURS[id], np.zeros(t, int), ""), *arrows]


def formulas(id: str, run: Run, t: int, weight: int, beta: float, rho: float) -> str:
    """Step t of one weight, in LaTeX, with the numbers filled in."""
    values = {
        "g": run.g[t - 1], "old_m": run.m[t - 1], "m": run.m[t], "old_s": run.s[t - 1],
        "s": run.s[t], "old_w": run.path[t - 1], "w": run.path[t],
        "move": run.path[t] - run.path[t - 1],
    }  # fmt: skip
    g, old_m, m, old_s, s, old_w, w, move = (_short(value[weight]) for value in values.values())
    rate, square = f"{run.rate:g}", rf"{_factor(g)}^2"
    divided = rf"\Delta w &= -{rate} \times \frac{{{g}}}{{\sqrt{{{s}}}}} = {move}"
    rows = {
        "sgd": [rf"\Delta w &= -{rate} \times {_factor(g)} = {move}"],
        "momentum": [
            rf"m &= {beta:g} \times {_factor(old_m)} - {rate} \times {_factor(g)}",
            rf"\Delta w &= m = {move}",
        ],
        "adagrad": [rf"s &= {old_s} + {square} = {s}", divided],
        "rmsprop": [*_averaged("s", rho, old_s, square, s), divided],
        "adam": [
            *_averaged("m", beta, old_m, _factor(g), m),
            *_averaged("s", BETA_2, old_s, square, s),
            rf"\Delta w &= -{rate} \times \frac{{{m} / (1 - {beta:g}^{{{t}}})}}"
            rf"{{\sqrt{{{s} / (1 - {BETA_2}^{{{t}}})}}}}",
            rf"&= {move}",
        ],
    }[id]
    rows = [rf"g &= {g}", *rows, rf"w_{weight + 1} &= {old_w} + {_factor(move)} = {w}"]
    return r"\small\begin{aligned}" + r" \\ ".join(rows) + r"\end{aligned}"


def _averaged(name: str, kept: float, old: str, new: str, result: str) -> list[str]:
    """On two lines, to fit a phone."""
    return [
        rf"{name} &= {kept:g} \times {_factor(old)}",
        rf"&\quad + {1 - kept:g} \times {new} = {result}",
    ]


def _short(value: float) -> str:
    mantissa, _e, power = f"{value + 0.0:.4g}".partition("e")
    return rf"{mantissa}{{\cdot}}10^{{{int(power)}}}" if power else mantissa


def _factor(text: str) -> str:
    return f"({text})" if "-" in text or "^" in text else text
