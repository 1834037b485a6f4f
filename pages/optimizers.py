"""Race five optimisers, work through one step of each, and rerun lecture 4's AdaGrad demo."""

from typing import Any

import numpy as np
import streamlit as st

from classroom import frame, marks
from classroom.charts import Chart, Frame, Handles
from classroom.drawings import gradient_descent as lines
from classroom.drawings import optimizers as draw
from classroom.language import _
from classroom.prose import number
from models.classical.gradient_descent import descend_line, largest_safe_rate
from models.classical.linear_regression import least_squares
from models.data.optimizers_sets import GENERATED, TEN
from models.neural import optimizers as model
from models.problem import N_

RATES = [0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 1, 3]
SHARES = [0, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99]
SURFACES = {
    "ravine": (N_("Ravine"), [-3.5, 2.0]),
    "bowl": (N_("Bowl"), [-3.0, 2.0]),
    "saddle": (N_("Saddle"), [-3.5, 0.1]),
    "minima": (N_("Local minima"), [-3.3, 2.6]),
}
SYMBOLS = {
    "sgd": r"\Delta w = -\eta\,g",
    "momentum": r"m \leftarrow \beta m - \eta\,g \qquad \Delta w = m",
    "adagrad": r"s \leftarrow s + g^2 \qquad \Delta w = -\eta\,g / \sqrt{s}",
    "rmsprop": r"s \leftarrow \rho s + (1 - \rho) g^2 \quad \Delta w = -\eta\,g / \sqrt{s}",
    "adam": r"\Delta w = -\eta\,\hat m / \sqrt{\hat s}",
}
LECTURE_START, LECTURE_MAP = np.array([-120.0, -4.0]), (-200.0, -100.0, -5.0, 5.0)


def course(lesson: frame.Lesson) -> tuple[Handles, dict[str, Any]]:
    """The start, and the settings that every optimiser shares."""
    titles = {id: _(title) for id, (title, _start) in SURFACES.items()}
    surface = lesson.choice("surface", _("Surface"), titles, resets=["from"])
    handle = lesson.handles("from", [SURFACES[surface][1]])
    # Rounded, so that a finger can land exactly on the saddle's ridge.
    handle.xy[:] = handle.xy.clip(draw.BOUNDS[::2], draw.BOUNDS[1::2]).round(1)
    return handle, {
        "surface": surface,
        "start": handle.xy[0],
        "beta": lesson.steps(
            "beta", _("Share of m kept, β (momentum, Adam)"), SHARES, 0.9, more=True
        ),
        "rho": lesson.steps("rho", _("Share of s kept, ρ (RMSProp)"), SHARES, 0.9, more=True),
        "noise": lesson.steps("noise", _("Mini-batch noise"), [0, 0.1, 0.3, 1, 3], 0, more=True),
    }


def race(lesson: frame.Lesson) -> None:
    handle, shared = course(lesson)
    tuned = lesson.toggle("tuned", _("Give each its best rate"))
    rate = lesson.steps("rate", _("Learning rate"), RATES, 0.1, disabled=tuned)
    solid = lesson.toggle("solid", _("Show the surface in 3-D"))
    shared["steps"] = lesson.slider("steps", _("Steps to take"), 10, 200, 150, step=10, more=True)
    runs = {
        id: lesson.run(model.descend_at_best_rate, optimizer=id, rates=RATES, **shared)
        if tuned
        else lesson.run(model.descend, optimizer=id, rate=rate, **shared)
        for id in model.RULES
    }

    if lesson.tab == "try":
        charts, frames = draw.race(shared["surface"], runs, handle, solid)
        about = _("Five optimisers on one surface, and their losses")
        lesson.show(*charts, about=about, frames=frames, height=250)
        lesson.figures({_(draw.NAMES[id]): result(run, tuned) for id, run in runs.items()})
        lesson.teach(commentary(shared["surface"], runs))
    elif lesson.tab == "understand":
        results = {id: result(run, tuned) for id, run in runs.items()}
        lesson.understand(finish=model.FINISH, **results)


def result(run: model.Run, tuned: bool) -> str:
    words = {
        "finished": _("finished at step {step}", step=run.finished_at),
        "diverged": _("flew off"),
        "stuck": _("stuck"),
        "moving": _("not there yet"),
    }[run.ending]
    return words + f" (η = {run.rate:g})" * tuned


def commentary(surface: str, runs: dict[str, model.Run]) -> str:
    def ended(ending: str) -> str:
        return " / ".join(_(draw.NAMES[id]) for id, run in runs.items() if run.ending == ending)

    if names := ended("diverged"):
        return _(
            "Flew off: {names}. Their steps grow with the slope, so one overshoot makes the next "
            "worse. Dividing by √s keeps a step short on any slope.",
            names=names,
        )
    if names := ended("stuck"):
        if surface == "saddle":
            return _(
                "Stuck on the saddle: {names}. On the ridge there is almost no sideways slope to "
                "follow. Start further from it, or add mini-batch noise.",
                names=names,
            )
        if surface == "minima":
            return _(
                "Stuck on level ground: {names}. Only speed, noise or a long step gets out of a "
                "local minimum, and none of them is sure to.",
                names=names,
            )
    if runs["adagrad"].ending == "moving" and ended("finished") and runs["adagrad"].rate <= 0.2:
        return _(
            "AdaGrad lags because its steps only ever shrink. But is one rate fair to all five? "
            "Give each its best rate."
        )
    if not ended("finished"):
        return _("Nobody finished. Short steps crawl, and long or noisy ones never settle.")
    return _("No optimiser wins everywhere. Try another start, or another surface.")


def rule(lesson: frame.Lesson) -> None:
    titles = {id: _(name) for id, name in draw.NAMES.items()}
    # Above the working, so that a phone shows the controls and their effect together.
    top = st.grid(2, min_column_width=120) if lesson.tab == "try" else None
    id = lesson.choice("optimizer", _("Optimiser"), titles, "momentum", place=top)
    t = lesson.slider("t", _("Step"), 1, 60, 2, place=top)
    handle, shared = course(lesson)
    rate = lesson.steps("rate", _("Learning rate"), RATES, 0.1)
    run = lesson.run(model.descend, optimizer=id, rate=rate, steps=t, **shared)
    t = len(run.g)  # fewer, if it flew off
    worked = [draw.formulas(id, run, t, k, shared["beta"], shared["rho"]) for k in (0, 1)]

    if lesson.tab == "try":
        chart = draw.surface_map(shared["surface"], draw.one_step(id, run, t), handle)
        lesson.show(chart, about=_("One step, beside the downhill direction"), height=200)
        st.latex(SYMBOLS[id])
        with st.grid(2, min_column_width=320):
            for working in worked:
                st.latex(working)
        if run.ending == "diverged":
            lesson.teach(_("It flew off at step {step}. Try a smaller rate.", step=t))
    elif lesson.tab == "understand":
        lesson.understand(name=titles[id], t=t, worked=worked[1])


def lecture(lesson: frame.Lesson) -> None:
    data = lesson.table("regression", [TEN, GENERATED], 1, 200_000, resets=["plain", "line"])
    x, y = data.xy.T
    n = len(y)  # the lecture descends the sum of the squared errors, which is n times their mean
    limit = largest_safe_rate(x) / n
    unit = 10 ** np.floor(np.log10(0.999 * limit))
    rates = [float(f"{unit * times:g}") for times in (0.01, 0.1, 0.5, 1, 2, 5, 10)]
    plain_rate = lesson.steps(
        "plain", _("Rate for plain descent"), rates, rates[1], format_func=number
    )
    rate = lesson.steps("adagrad", _("Rate for AdaGrad"), [0.01, 0.1, 0.3, 1, 3, 10, 100], 1)
    steps = lesson.steps("long", _("Steps to take"), [10, 100, 1000, 10_000, 100_000], 100_000)
    built_in = data.source in (TEN.id, GENERATED.id)
    preset = LECTURE_START if built_in else np.zeros(2)
    bounds = LECTURE_MAP if built_in else lines.map_bounds(x, y, preset)
    handle = lesson.handles("line", [preset])
    handle.xy[:] = handle.xy.clip(bounds[::2], bounds[1::2])
    shared = {"x": x, "y": y, "start": handle.xy[0], "steps": steps}
    plain = lesson.run(descend_line, learning_rate=n * plain_rate, **shared)
    adaptive = lesson.run(model.adagrad_line, rate=rate, **shared)

    if lesson.tab == "try":
        runners: list[tuple[str, int, Any]] = [
            (_("Plain descent"), draw.COLOURS["sgd"], plain),
            ("AdaGrad", 6, adaptive),
        ]
        layers = lines.error_map(x, y, bounds)
        for name, colour, fit in runners:
            layers += lines.trail(fit.beta, colour, range(len(fit.beta)), name)
        frames = []
        for moment, step in enumerate(adaptive.updates):
            now = [(*runner, min(moment, len(runner[2].mse) - 1)) for runner in runners]
            errors = " | ".join(f"{name} MSE = {number(f.mse[at])}" for name, _c, f, at in now)
            dots = [marks.points(f.beta[at], colour, size=7) for _n, colour, f, at in now]
            fitted = [lines.across(data, f.beta[at], colour) for _n, colour, f, at in now]
            frames.append(Frame(_("Step {step:,}:", step=step) + f" {errors}", [dots, fitted]))
        lesson.show(
            Chart(layers, _("intercept b₀"), _("slope b₁"), bounds=bounds, handles=handle),
            data.chart(lines.data_and_exact(data)),
            about=_("The path on the map of the error, and the line at each step"),
            frames=frames,
            height=250,
        )
        found = {name: fit.beta[-1] for name, _colour, fit in runners}
        found[_("Exact answer")] = lines.exact(x, y)
        lesson.figures({f"{name}:": lines.equation(beta, 6) for name, beta in found.items()})
        if plain_rate > limit:
            words = _("Plain descent diverges: the slope b₁ cannot bear a rate above {limit}.")
            lesson.teach(words.format(limit=number(limit, 3)))
        elif plain.mse[-1] - least_squares(x, y).mse > 1e-4 * y.var():
            lesson.teach(
                _(
                    "Plain descent has one rate for both numbers. What is safe for the slope b₁ "
                    "is too slow for the intercept b₀. AdaGrad gives each its own."
                )
            )
    elif lesson.tab == "understand":
        for_b, for_w = (number(own, 3) for own in adaptive.own_rates)
        times = number(adaptive.own_rates[0] / adaptive.own_rates[1], 3)
        lesson.understand(limit=number(limit, 3), for_b=for_b, for_w=for_w, times=times, n=n)


frame.show(
    "optimizers",
    _("Five ways to walk downhill. Which reaches the bottom first, and does it always?"),
    {
        "race": (_("The race"), race),
        "rule": (_("One step, in numbers"), rule),
        "adagrad": (_("A rate for each weight"), lecture),
    },
)
