"""EX_08_2 to EX_08_5: a forward and backward pass, and each part of the network that it uses."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np
import pandas as pd
import streamlit as st

from classroom import frame, marks
from classroom.charts import Chart
from classroom.drawings import backprop as draw
from classroom.drawings import backprop_parts as draw_parts
from classroom.language import _
from classroom.prose import number
from models.neural import backprop as model
from models.neural import backprop_parts as parts
from models.problem import N_
from models.worksheets import backprop_count, backprop_entropy, backprop_pass, backprop_softmax

ACTIVATIONS = {
    "sigmoid": "sigmoid",
    "tanh": "tanh",
    "relu": "ReLU",
    "leaky": "Leaky ReLU",
    "linear": N_("None (linear)"),
}
FORMULAS = {
    "sigmoid": (r"\frac{1}{1 + e^{-z}}", r"f(z)\,(1 - f(z))"),
    "tanh": (r"\frac{e^z - e^{-z}}{e^z + e^{-z}}", r"1 - f(z)^2"),
    "relu": (r"\max(0, z)", r"\begin{cases} 1 & z > 0 \\ 0 & z \le 0 \end{cases}"),
    "leaky": (r"\max(0.01 z, z)", r"\begin{cases} 1 & z > 0 \\ 0.01 & z \le 0 \end{cases}"),
    "linear": ("z", "1"),
}
EXAMPLE = {"x₁": 0.05, "x₂": 0.1, "y₁": 0.01, "y₂": 0.99}
START = [0.15, 0.2, 0.25, 0.3, 0.4, 0.45, 0.5, 0.55, 0.35, 0.35, 0.6, 0.6]
WEIGHTS = dict(zip(draw.PARAMETERS, START, strict=True))
RATES = [0.01, 0.02, 0.1, 0.5, 1, 3, 10]
BINARY = np.array([1, 0, 1]), np.array([0.7, 0.2, 0.6])
CATEGORICAL = (
    np.eye(3)[[0, 1, 0, 2]],
    np.array([[0.7, 0.1, 0.2], [0.1, 0.8, 0.1], [0.9, 0.1, 0], [0.4, 0.3, 0.3]]),
)
SHEETS = {
    "count": ("EX_08_2", backprop_count.worksheet),
    "softmax": ("EX_08_3", backprop_softmax.worksheet),
    "entropy": ("EX_08_4", backprop_entropy.worksheet),
    "pass": ("EX_08_5", backprop_pass.worksheet),
}


def activation(lesson: frame.Lesson, name: str = "f", default: str = "sigmoid") -> str:
    titles = {id: _(title) for id, title in ACTIVATIONS.items()}
    return lesson.choice(name, _("Activation function, f"), titles, default)


def table(columns: Mapping[str, list[str]]) -> None:
    st.table(pd.DataFrame(columns), hide_index=True, width="content", border="horizontal")


def one_pass(lesson: frame.Lesson) -> None:
    x, y = lesson.typed("example", EXAMPLE, lesson.place).reshape(2, 2)
    f = activation(lesson)
    rate = lesson.steps("rate", _("Learning rate"), RATES, 0.5)
    updates = lesson.steps("updates", _("Updates already made"), [0, 1, 2, 5, 20, 100, 1000], 0)
    start = lesson.typed("weights", WEIGHTS, lesson.folded_place())
    done = lesson.run(
        model.one_pass, parameters=start, x=x, y=y, activation=f, learning_rate=rate,
        updates=updates,
    )  # fmt: skip
    seen = done.forward

    if lesson.tab == "try":
        chart, frames = draw.network(done, y, rate)
        about = _("A network of two inputs, two hidden neurons and two outputs, with its numbers")
        lesson.show(chart, about=about, frames=frames, height=295)
        agree = np.isclose(done.gradient, done.nudged, rtol=1e-4, atol=1e-7 * (1 + seen.loss))
        lesson.figures(
            {
                _("Loss before the update"): draw.six(seen.loss),
                _("and after it"): draw.six(done.loss_after),
                _("Gradients that pass the check"): f"{agree.sum()} / {len(agree)}",
            }
        )
        if words := what_went_wrong(done, agree):
            lesson.teach(words)
        with st.expander(_("Check every gradient")):
            check(done, agree)
    elif lesson.tab == "understand":
        lesson.understand(
            h1=seen.a[1, 0], h2=seen.a[1, 1], out1=seen.a[2, 0], out2=seen.a[2, 1],
            loss=number(seen.loss, 6), error=number(seen.a[2, 0] - y[0], 4),
            slope=number(seen.slope[1, 0], 4), start=number(seen.a[1, 0], 4),
            delta=done.delta[1, 0], gradient=done.gradient[4], nudged=done.nudged[4],
            w5=done.before[4], rate=rate, new5=number(done.after[4], 6),
            new1=number(done.after[0], 6),
        )  # fmt: skip


def check(done: model.Pass, agree: np.ndarray) -> None:
    st.caption(_("The check: nudge each parameter, and measure how fast the loss changes."))
    nudged = np.where(agree & (done.gradient == 0), 0, done.nudged)  # not its rounding dust
    columns = {_("Backprop"): done.gradient, _("Nudged"): nudged, _("New value"): done.after}
    names = [name + ("✓" if ok else "✗") for name, ok in zip(draw.PARAMETERS, agree, strict=True)]
    table({"": names} | {title: list(map(draw.six, values)) for title, values in columns.items()})


def what_went_wrong(done: model.Pass, agree: np.ndarray) -> str:
    if done.loss_after > done.forward.loss + 1e-9:
        return _(
            "The loss rose. The gradient points the right way, but this step is too long. "
            "Try a smaller rate."
        )
    if not agree.all():
        return _("A neuron sits on ReLU's corner, where the slopes to the left and right differ.")
    if done.forward.loss > 0.001 and (done.forward.slope < 0.001).any():
        return _(
            "A neuron's activation is flat here, so almost no blame passes back through it, "
            "and the weights that feed it stop learning."
        )
    return ""


def activations(lesson: frame.Lesson) -> None:
    f = activation(lesson)
    layers = lesson.slider("layers", _("Layers to pass back through"), 1, 10, 5)
    handle = lesson.handles("z", [[1.0, 0.0]])
    z = round(float(np.clip(handle.xy[0, 0], -draw_parts.REACH, draw_parts.REACH)), 1)
    at = lesson.run(parts.respond, activation=f, z=z, layers=layers)
    handle.xy[0] = z, at.value

    if lesson.tab == "try":
        about = _("An activation, its slope, and what is left of a gradient after each layer")
        lesson.show(*draw_parts.response(f, at, handle), about=about, height=215)
        lesson.figures(
            {
                f"f({number(z)})": number(at.value, 4),
                f"f′({number(z)})": number(at.slope, 4),
                _("Left at the end"): number(at.left[-1], 3),
            }
        )
        if at.left[-1] < 0.01:
            lesson.teach(
                _(
                    "The gradient vanishes: every layer multiplies it by the slope, so the first "
                    "layers hardly learn. Which function, at which z, lets all of it through?"
                )
            )
    elif lesson.tab == "understand":
        lesson.understand(
            f=FORMULAS[f][0], f_prime=FORMULAS[f][1], z=z, value=at.value, slope=at.slope,
            layers=layers, left=number(at.left[-1], 3),
        )  # fmt: skip


def bend(lesson: frame.Lesson) -> None:
    f = activation(lesson, "bend", "relu")
    neurons = lesson.slider("neurons", _("Neurons in the hidden layer"), 1, 30, 6)
    apart = lesson.toggle("pieces", _("Show what each neuron adds"))
    x = np.linspace(-3, 3, 181)
    y = np.sin(2 * x) + 0.3 * x
    bent = lesson.run(parts.bend, activation=f, neurons=neurons, x=x, y=y)

    if lesson.tab == "try":
        layers = [marks.curve(x, piece, 2, width=1) for piece in bent.pieces.T] * apart
        layers += [
            marks.curve(x, y, "muted", dashed=True, name=_("Curve to copy")),
            marks.curve(x, bent.output, 1, width=3, name=_("The network's output")),
        ]
        chart = Chart(layers, "x", bounds=(-3, 3, -2.5, 2.5))
        lesson.show(chart, about=_("A network's copy of a curve"), height=300)
        lesson.figures({"MSE": f"{bent.mse:.4f}"})
        if f == "linear":
            lesson.teach(_("A sum of straight lines is a straight line, however many there are."))
    elif lesson.tab == "understand":
        lesson.understand(neurons=neurons, mse=f"{bent.mse:.4f}")


def parameters(lesson: frame.Lesson) -> None:
    depth = lesson.slider("depth", _("Hidden layers"), 0, 4, 2, resets=["sizes"])
    hidden = {_("Hidden {number}", number=layer + 1): 64 for layer in range(depth)}
    defaults = {_("Inputs"): 784, **hidden, _("Outputs"): 10}
    top = st.container() if lesson.tab == "try" else None  # on a phone, above the long listings
    sizes = lesson.typed("sizes", defaults, top, (1, 200_000), len(defaults)).tolist()
    count = lesson.run(parts.count_parameters, sizes=sizes)
    each = count.weights + count.biases
    sums = [f"({n}) {a:,} × {b:,} + {b:,}" for n, (a, b) in enumerate(pairwise(sizes), start=1)]

    if lesson.tab == "try":
        lesson.show(draw.sketch(sizes, each), about=_("The layers of the network"), height=170)
        lesson.figures(
            {f"{working} =": f"{total:,}" for working, total in zip(sums, each, strict=True)}
            | {_("Parameters in all"): f"{count.total:,}"}
        )
        with st.grid(2, min_column_width=320, gap="small"):
            styles = ("Sequential", "Functional")
            for style, listing in zip(styles, parts.keras_listings(sizes), strict=True):
                with st.container(gap=None):
                    st.markdown(f"**{style}**")
                    st.code(listing)
    elif lesson.tab == "understand":
        lesson.understand(
            inputs=sizes[0], first=sizes[1], count=int(each[0]), total=f"{count.total:,}",
            each=" + ".join(f"{total:,}" for total in each),
        )  # fmt: skip


def softmax(lesson: frame.Lesson) -> None:
    handle = lesson.handles("scores", [[0, 3], [1, 1], [2, -3]], vertical=True)
    scores = handle.xy[:, 1].clip(-draw_parts.REACH, draw_parts.REACH).round(1)
    handle.xy[:] = np.column_stack([range(3), scores])
    shift = lesson.slider("shift", _("Add this to every score"), -5, 5, 0)
    found = lesson.run(parts.to_probabilities, scores=scores + shift)

    if lesson.tab == "try":
        about = _("Three scores, and what softmax and sigmoid make of them")
        lesson.show(*draw_parts.outputs(scores, shift, found, handle), about=about, height=210)
        lesson.figures(
            {
                _("Softmax adds up to"): f"{found.softmax.sum():.4f}",
                _("The sigmoids add up to"): f"{found.sigmoids.sum():.4f}",
            }
        )
        if shift:
            lesson.teach(_("Softmax did not move: it sees only the gaps between the scores."))
        columns = {"eᶻ": found.powers, "softmax": found.softmax, "sigmoid": found.sigmoids}
        table(
            {"z": list(map(draw.short, scores + shift))}
            | {name: [f"{value:.4f}" for value in values] for name, values in columns.items()}
        )
    elif lesson.tab == "understand":
        lesson.understand(
            z=scores[0] + shift, powers=" + ".join(number(power, 4) for power in found.powers),
            power=number(found.powers[0], 4), share=f"{found.softmax[0]:.4f}",
            sigmoid=f"{found.sigmoids[0]:.4f}", total=f"{found.sigmoids.sum():.4f}",
        )  # fmt: skip


def cross_entropy(lesson: frame.Lesson) -> None:
    kinds = {"binary": _("Binary: yes or no"), "categorical": _("Categorical: three classes")}
    binary = lesson.choice("kind", _("Kind of answer"), kinds, resets=["p"]) == "binary"
    y, p = BINARY if binary else CATEGORICAL
    usual = np.where(y, p, 1 - p) if binary else (y * p).sum(axis=1)
    handle = lesson.handles("p", np.column_stack([usual, usual]), colour=1)
    right = handle.xy[:, 0].clip(0, 1).round(2)
    if binary:
        p = np.where(y, right, 1 - right).round(2)
        found = lesson.run(parts.binary_cross_entropy, y=y, p=p)
    else:  # the wrong classes share what is left, in the same proportions as before
        p = np.where(y, right[:, None], p * ((1 - right) / (1 - usual))[:, None]).round(3)
        found = lesson.run(parts.categorical_cross_entropy, y=y, p=p)
    handle.xy[:] = np.column_stack([right, found.terms.clip(0, draw_parts.TOP_LOSS)])

    if lesson.tab == "try":
        about = _("Each example's loss, against the probability that it gave the true class")
        lesson.show(draw_parts.penalty(handle), about=about, height=240)
        lesson.figures({_("Cross-entropy, the mean of the losses"): f"{found.loss:.6f}"})
        if right.min() == 0:
            lesson.teach(_("Certain and wrong: −ln 0 has no limit, so Keras uses 0.0000001 for 0."))
        rows = {"y": y, "ŷ": p}
        table(
            {"": [str(row + 1) for row in range(len(y))]}
            | {n: [", ".join(f"{v:g}" for v in np.ravel(r)) for r in rows[n]] for n in rows}
            | {"p": [f"{v:g}" for v in right], "−ln p": [f"{abs(v):.6f}" for v in found.terms]}
        )
    elif lesson.tab == "understand":
        terms = " + ".join(f"{abs(term):.3f}" for term in found.terms)
        lesson.understand(terms=terms, n=len(y), loss=f"{found.loss:.6f}")


frame.show(
    "backprop",
    _("When a network gets it wrong, how does it know which weights to blame?"),
    {
        "pass": (_("Forward and backward"), one_pass),
        "activations": (_("Activations"), activations),
        "bend": (_("Why bend?"), bend),
        "parameters": (_("Count parameters"), parameters),
        "softmax": (_("Softmax or sigmoid"), softmax),
        "cross-entropy": (_("Cross-entropy"), cross_entropy),
    },
    SHEETS,
)
