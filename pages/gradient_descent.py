"""EX_01_3, EX_01_4: roll down a curve, then down the error of a line, in several ways."""

import numpy as np
import streamlit as st

from classroom import frame, marks
from classroom.charts import Chart, Frame
from classroom.drawings import gradient_descent as draw
from classroom.language import _
from classroom.own_data import Data
from classroom.prose import matrix, number
from models.classical import gradient_descent as model
from models.classical.linear_regression import least_squares, to_own_units
from models.data import sources

CURVE_RATES = [0.00001, 0.0001, 0.0003, 0.001, 0.002, 0.004, 0.005, 0.007, 0.01]
STANDARD_RATES = [0.0001, 0.001, 0.01, 0.03, 0.1, 0.3, 0.5, 0.9, 1, 1.1]
STEPS = [1, 10, 100, 1000, 10_000, 100_000, 300_000]
STARTS = {
    "5": ("(5, 5)", np.array([5.0, 5.0])),
    "500": ("(500, 500)", np.array([500.0, 500.0])),
    "0": ("(0, 0)", np.zeros(2)),
    "rand": ("seed(50), rand(2)", np.random.RandomState(50).rand(2)),
    "randn": ("seed(50), randn(2)", np.random.RandomState(50).randn(2)),
}


def curve(lesson: frame.Lesson) -> None:
    rate = lesson.steps("curve-rate", _("Learning rate"), CURVE_RATES, 0.0001)
    steps = lesson.slider("curve-steps", _("Steps to take"), 1, 200, 100)
    show_slope = lesson.toggle("slope", _("Show the slope, f′(x)"), True)
    handle = lesson.handles("from", [[-10.0, 0.0]], colour=1)
    start = round(float(np.clip(handle.xy[0, 0], -10, 10)), 1)
    handle.xy[0] = start, model.f(start)
    walk = lesson.run(model.descend_curve, start=start, learning_rate=rate, steps=steps)
    shallow, hilltop, deep = level = model.level_places()

    if lesson.tab == "try":
        x = np.linspace(-11, 11, 150)
        path = np.column_stack([walk.x, model.f(walk.x)])
        valleys = np.column_stack([level, model.f(level)])[::2]
        layers = [
            marks.curve(x, model.f(x), name="f(x) = x⁴ − 70x² − 80x + 90"),
            *[marks.curve(x, model.f_prime(x), 3, dashed=True, width=1.5, name="f′(x)")]
            * show_slope,
            marks.labels(valleys, [_("local minimum"), _("global minimum")], lift=-20),
            *draw.trail(path, 1, range(len(path)), ""),
        ]
        frames = []
        for step, (at, height) in enumerate(path):
            slope = model.f_prime(at)
            tangent = marks.line([[at - 1, height - slope], [at + 1, height + slope]], "ink")
            words = _("Step {step:,}:", step=step)
            words += f" x = {at:.6f}, f(x) = {height:.3f}, f′(x) = {slope:.2f}"
            frames.append(Frame(words, [[tangent, marks.points([at, height], 1, size=8)]]))
        title = _("Drag the ring to choose the start")
        chart = Chart(layers, "x", title=title, bounds=(-11, 11, -2700, 4600), handles=handle)
        lesson.show(
            chart, about=_("Steps down a curve with two valleys"), frames=frames, height=300
        )
        lesson.teach(how_it_ended(walk, hilltop))
    elif lesson.tab == "understand":
        lesson.understand(
            start=start, slope=model.f_prime(start), rate=rate, next=walk.x[1],
            shallow=f"{shallow:.6f}", deep=f"{deep:.6f}", hilltop=f"{hilltop:.6f}",
            shallow_height=f"{model.f(shallow):.3f}", deep_height=f"{model.f(deep):.3f}",
        )  # fmt: skip


def how_it_ended(walk: model.Walk, hilltop: float) -> str:
    before, end = model.f_prime(walk.x[-2:])
    if walk.diverged:
        return _("It diverged: each step overshot onto a steeper slope, so the next was longer.")
    if abs(end) > 1 and (before * end < 0 or abs(end) > 1.2 * abs(before)):
        return _("It has not settled: steps this long keep bouncing across the valley.")
    if abs(end) > 1:
        return _("The ground still slopes, so it has not arrived. Try more steps, or longer ones.")
    if walk.x[-1] < hilltop + 0.1:
        return _("The ground is level, so it stops. It cannot see the deeper valley on the right.")
    return _("It found the global minimum, but only because of where its steps happened to land.")


def table(lesson: frame.Lesson, max_rows: int = 200_000) -> tuple[Data, np.ndarray, np.ndarray]:
    choices = [sources.OIL, sources.DIABETES]
    data = lesson.table("regression", choices, 1, max_rows, resets=["rate", "beta", "origin"])
    return data, data.X[:, 0], data.y


def raw_rate(lesson: frame.Lesson, x: np.ndarray, label: str) -> tuple[float, float]:
    """The chosen rate and the largest safe one. The choices straddle it, in any units."""
    limit = model.largest_safe_rate(x)
    unit = 10 ** np.floor(np.log10(0.999 * limit))
    rates = [float(f"{unit * times:g}") for times in (0.01, 0.1, 0.5, 1, 1.5, 1.6, 2, 5, 10)]
    return lesson.steps("rate", label, rates, rates[3]), limit


def chosen_start(lesson: frame.Lesson, default: str, **options: object) -> np.ndarray:
    titles = {id: title for id, (title, _beta) in STARTS.items()}
    chosen = lesson.choice(
        "start", _("Start (b₀, b₁)"), titles, default, resets=["beta"], **options
    )
    return STARTS[chosen][1]


def judge(lesson: frame.Lesson, descent: model.Descent, data: Data, rate: float) -> None:
    x, y = data.xy.T
    limit = model.largest_safe_rate(x)
    if rate > limit:
        words = _(
            "It diverges. Above a learning rate of {limit}, every step jumps across the valley "
            "and lands higher than it began.",
            limit=number(limit, 4),
        )
    elif descent.mse[-1] - least_squares(x, y).mse > 0.001 * y.var():
        words = _(
            "Not there yet: it drops into the valley at once, then crawls along the floor. It "
            "needs more steps or feature scaling, because a rate above {limit} diverges.",
            limit=number(limit, 4),
        )
    else:
        words = _("Small steps alone have found almost the same line as the formula.")
    lesson.teach(words)


def line(lesson: frame.Lesson) -> None:
    data, x, y = table(lesson)
    rate, limit = raw_rate(lesson, x, _("Learning rate"))
    steps = lesson.steps("steps", _("Steps to take"), STEPS, 100_000)
    preset = chosen_start(lesson, "5" if data.source == "oil" else "0")
    bounds = draw.map_bounds(x, y, preset)
    handle = lesson.handles("beta", [preset], colour=1)
    handle.xy[:] = handle.xy.clip(bounds[::2], bounds[1::2])
    descent = lesson.run(
        model.descend_line, x=x, y=y, start=handle.xy[0], learning_rate=rate, steps=steps
    )

    if lesson.tab == "try":
        moments = range(len(descent.beta))
        layers = draw.error_map(x, y, bounds) + draw.trail(descent.beta, 1, moments, "")
        frames = [
            Frame(
                draw.caption(descent, moment),
                [[marks.points(beta, 1, size=7)], [draw.across(data, beta, 1, name=_("Descent"))]],
            )
            for moment, beta in enumerate(descent.beta)
        ]
        title = _("MSE map: drag the start")
        lesson.show(
            Chart(layers, _("intercept b₀"), _("slope b₁"), "", title, bounds, handles=handle),
            data.chart(draw.data_and_exact(data)),
            about=_("The path on the map of the error, and the line at each step"),
            frames=frames,
            height=270,
        )
        lesson.figures({_("Exact answer"): draw.equation(draw.exact(x, y))})
        judge(lesson, descent, data, rate)
    elif lesson.tab == "understand":
        step = model.vector_step(x, y, handle.xy[0], rate)
        lesson.understand(
            b0=handle.xy[0, 0], b1=handle.xy[0, 1], g0=step.gradient[0], g1=step.gradient[1],
            next0=step.beta[0], next1=step.beta[1], rate=rate, limit=number(limit, 4),
        )  # fmt: skip


def scaling(lesson: frame.Lesson) -> None:
    data, x, y = table(lesson)
    rate, limit = raw_rate(lesson, x, _("Learning rate, x as it is"))
    z_rate = lesson.steps("z-rate", _("Learning rate, x standardised"), STANDARD_RATES, 0.1)
    steps = lesson.steps("race", _("Steps to take"), STEPS[:5], 100)
    start = chosen_start(lesson, "0", more=True)
    z, back = model.standardised(x), to_own_units(x)
    z_start = np.array([start[0] + start[1] * x.mean(), start[1] * x.std()])  # the same line
    raw = lesson.run(model.descend_line, x=x, y=y, start=start, learning_rate=rate, steps=steps)
    scaled = lesson.run(
        model.descend_line, x=z, y=y, start=z_start, learning_rate=z_rate, steps=steps
    )

    if lesson.tab == "try":
        names = _("x as it is"), _("x standardised")
        charts = [
            draw.mapped(x, y, raw, draw.map_bounds(x, y, start), names[0]),
            draw.mapped(z, y, scaled, draw.round_bounds(z, y, z_start), names[1], equal=True),
        ]
        frames = []
        for moment, step in enumerate(np.union1d(raw.updates, scaled.updates)):
            now = [(d, min(moment, len(d.mse) - 1)) for d in (raw, scaled)]
            errors = " | ".join(f"MSE = {number(d.mse[at], 4)}" for d, at in now)
            dots = [[marks.points(d.beta[at], 1, size=7)] for d, at in now]
            frames.append(Frame(_("Step {step:,}:", step=step) + f" {errors}", dots))
        about = _("The same descent before and after standardising")
        lesson.show(*charts, about=about, frames=frames, height=260)
        found = (raw.beta[-1], scaled.beta[-1] @ back, draw.exact(x, y))
        titles = (*names, _("Exact answer"))
        lesson.figures({f"{t}:": draw.equation(b, 6) for t, b in zip(titles, found, strict=True)})
        if z_rate >= 1:
            lesson.teach(_("Even a round bowl has a limit: from a rate of 1 up, it never settles."))
        elif rate > limit:
            judge(lesson, raw, data, rate)
    elif lesson.tab == "understand":
        lesson.understand(mean=x.mean(), sd=x.std(), limit=number(limit, 4))


def batches(lesson: frame.Lesson) -> None:
    _data, x, y = table(lesson, max_rows=500)
    z, n = model.standardised(x), len(y)
    rate = lesson.steps("batch-rate", _("Learning rate"), STANDARD_RATES, 0.1)
    size = lesson.slider("size", _("Rows in a mini-batch"), 2, min(n, 64), 3 if n < 50 else 32)
    epochs = lesson.slider("epochs", _("Epochs (passes over the data)"), 1, 20, 6)
    corner = draw.exact(z, y) + y.std() * np.array([-2, 2])
    bounds = draw.round_bounds(z, y, corner)
    handle = lesson.handles("origin", [corner])
    handle.xy[:] = handle.xy.clip(bounds[::2], bounds[1::2])
    shared = {"x": z, "y": y, "start": handle.xy[0], "learning_rate": rate, "epochs": epochs}
    runners = [
        (name, rows, lesson.run(model.descend_in_batches, batch_size=rows, **shared))
        for name, rows in ((_("Stochastic"), 1), (_("Mini-batch"), size), (_("Batch"), n))
    ]

    if lesson.tab == "try":
        charts, frames = draw.race(z, y, runners, epochs, bounds, handle)
        about = _("Three kinds of descent on one map, and their errors")
        lesson.show(*charts, about=about, frames=frames, height=270)
        lesson.figures(
            {name: f"MSE {number(descent.mse[-1], 4)}" for name, _rows, descent in runners}
            | {_("Exact answer"): f"MSE {number(least_squares(z, y).mse, 4)}"}
        )
        if lost := [name for name, _rows, d in runners if d.mse[-1] > 2 * (d.mse[0] + y.var())]:
            lesson.teach(
                _(
                    "Flew off: {names}. The steps are too long. A few rows can be much steeper "
                    "than the average, so small batches need a smaller rate.",
                    names=" / ".join(lost),
                )
            )
    elif lesson.tab == "understand":
        lesson.understand(n=n, size=size, updates=-(-n // size))


def vectors(lesson: frame.Lesson) -> None:
    data, x, y = table(lesson)
    rate, _limit = raw_rate(lesson, x, _("Learning rate"))
    steps = lesson.steps("steps", _("Steps to take"), STEPS, 100_000)
    start = chosen_start(lesson, "rand")
    step = lesson.run(model.vector_step, x=x, y=y, beta=start, learning_rate=rate)
    descent = lesson.run(model.descend_line, x=x, y=y, start=start, learning_rate=rate, steps=steps)

    if lesson.tab == "try":
        layers = draw.data_and_exact(data)
        layers.append(draw.across(data, descent.beta[-1], 1, name=_("Descent")))
        about = _("The line that descent found, and the exact one")
        lesson.show(data.chart(layers), about=about, height=200)
        st.text(draw.caption(descent, -1))
        st.caption(_("The first step, in vectors:"))
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            for part in (
                rf"\underbrace{{{matrix(start, 4)}}}_{{\beta}}",
                rf"-\;{number(rate)} \underbrace{{{matrix(step.gradient, 4)}}}"
                r"_{\frac{2}{n} X^\top (X\beta - y)}",
                rf"= {matrix(step.beta, 4)}",
            ):
                st.latex(part, width="content")
        judge(lesson, descent, data, rate)
    elif lesson.tab == "understand":
        X = matrix(step.X[:3]).replace(r"\end", r"\\ \vdots & \vdots \end")
        lesson.understand(X=X, beta=matrix(start), gradient=matrix(step.gradient), n=len(y))


frame.show(
    "gradient-descent",
    _("Can you find the bottom of a valley in fog, feeling only the slope under your feet?"),
    {
        "curve": (_("Down a curve"), curve),
        "line": (_("Fit a line"), line),
        "scaling": (_("Scale the feature"), scaling),
        "batches": (_("Batch or stochastic"), batches),
        "vectors": (_("In vectors"), vectors),
    },
)
