"""Vectors, matrices, derivatives and the gradient, each as something to move or edit."""

import numpy as np
import streamlit as st

from classroom import frame, marks
from classroom.charts import Chart
from classroom.drawings import maths as draw
from classroom.drawings.maths import fixed, short
from classroom.language import _, explain
from classroom.prose import matrix
from classroom.shell import as_text
from models.classical import maths as model
from models.classical.maths_text import read_matrix, write_matrix
from models.problem import Problem

EXAMPLES = {  # A, then B
    "small": ("1 2 3; 4 5 6", "1 0; 2 1; 0 3"),
    "drinks": ("2 1 0; 0 3 1; 1 1 2", "30; 55; 45"),
    "houses": ("1 20 2; 1 30 3; 1 45 4", "100; 40; 25"),
    "order": ("1 2; 3 4", "0 1; 1 0"),
    "misfit": ("1 2 3; 4 5 6", "1 2 0; 0 1 3"),
}
CURVES = {  # f(x), f′(x), and how far to each side of zero to look
    "cubic": ("x³ − 3x", "3x² − 3", 2.5),
    "square": ("x²", "2x", 4.0),
    "quartic": ("x⁴ − 70x² − 80x + 90", "4x³ − 140x − 80", 10.0),
    "sine": ("sin x", "cos x", 5.0),
    "sigmoid": ("1 / (1 + e⁻ˣ)", "f(x)(1 − f(x))", 8.0),
}
SURFACES = {  # f, ∂f/∂x, ∂f/∂y
    "bowl": ("x² + 2y²", "2x", "4y"),
    "valley": ("x² + xy + y²", "2x + y", "x + 2y"),
    "saddle": ("x² − y²", "2x", "−2y"),
    "hills": ("3 sin x cos y", "3 cos x cos y", "−3 sin x sin y"),
}
STEPS = np.array([1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.15, 0.1, 0.05, 0.02, 0.01, 0.001])


def vectors(lesson: frame.Lesson) -> None:
    handles = lesson.handles("tips", [[4.0, 1.0], [1.0, 3.0]], colour=[0, 1])
    whole = lesson.toggle("whole", _("Whole numbers only"), True)
    handles.xy[:] = handles.xy.clip(-5, 5).round(0 if whole else 1) + 0.0
    a, b = handles.xy
    pair = lesson.run(model.compare, a=a, b=b)
    adding = lesson.toggle("sum", _("Show a + b"))
    shadow = lesson.toggle("shadow", _("Show b's shadow on a"), True)
    working = f"{draw.sum_of_products(a, b)} = {short(pair.dot)}"

    def arrow(tip: np.ndarray, colour: int, name: str) -> marks.Mark:
        name = f"{name} = ({short(tip[0])}, {short(tip[1])})"
        return marks.segments([0, 0], tip, colour, width=3, arrow=bool(tip.any()), name=name)

    if lesson.tab == "try":
        layers = [marks.segments([[-30, 0], [0, -30]], [[30, 0], [0, 30]])]
        if shadow:
            layers += [
                marks.segments([0, 0], pair.shadow, "faint", width=12),
                marks.segments(b, pair.shadow, dashed=True),
            ]
        if adding:
            layers += [marks.segments([a, b], pair.total, [1, 0], dashed=True)]
            layers += [arrow(pair.total, 2, "a + b")]
        layers += [arrow(a, 0, "a"), arrow(b, 1, "b")]
        reach = max(5, adding * np.abs(pair.total).max()) + 0.7
        title, bounds = _("Drag the arrows' tips"), (-reach, reach, -reach, reach)
        chart = Chart(layers, title=title, bounds=bounds, equal=True, handles=handles)
        lesson.show(chart, about=_("Two vectors drawn as arrows"), height=380)
        figures = {_("Dot product a · b") + " =": working}
        if pair.degrees is not None:
            figures[_("Angle between them")] = f"{pair.degrees:.0f}°"
        lesson.figures(figures | {"‖a‖": fixed(pair.lengths[0]), "‖b‖": fixed(pair.lengths[1])})
        if pair.degrees is None:
            lesson.teach(_("A vector of length zero points nowhere, so there is no angle."))
        elif abs(pair.dot) < 1e-9:
            lesson.teach(_("A right angle! There is no shadow, and the dot product is zero."))
        elif pair.dot < 0:
            lesson.teach(_("The arrows point away from each other: the dot product is negative."))
    elif lesson.tab == "understand":
        lesson.understand(a=matrix(a), b=matrix(b), total=matrix(pair.total), working=working)


def example(lesson: frame.Lesson) -> str:
    titles = {
        "small": _("Small numbers"),
        "drinks": _("Drink orders × prices"),
        "houses": _("Houses × weights"),
        "order": _("Does the order matter?"),
        "misfit": _("Shapes that do not fit"),
    }
    resets = ["A", "B", "At", "Bt", "swap"]
    return lesson.choice("example", _("Start from an example"), titles, resets=resets)


def edited(lesson: frame.Lesson, name: str, default: str) -> np.ndarray:
    """A matrix that lives in the link. After a typing slip, the last good one stays."""
    try:
        values = read_matrix(lesson.stored.get(name, default).replace("_", " ").replace("~", ";"))
    except Problem:
        values = read_matrix(default)
    key = f"math/{name}"

    def remember() -> None:
        try:
            lesson.set(name, write_matrix(read_matrix(st.session_state[key]), "_", "~"))
        except Problem as problem:
            st.session_state[f"{key}/problem"] = problem

    if lesson.place:
        slip = st.session_state.pop(f"{key}/problem", None)
        if not slip:
            st.session_state[key] = write_matrix(values, "  ")
        label = _("Edit {name}, then tap outside", name=name)
        lesson.place.text_area(label, key=key, on_change=remember, height="content")
        if slip:
            lesson.place.error(as_text(explain(slip)))
    return values


def transpose(lesson: frame.Lesson) -> None:
    A = edited(lesson, "A", EXAMPLES[example(lesson)][0])
    swapped = lesson.run(model.transpose, A=A).matrix
    if lesson.tab == "try":
        chart, frames = draw.transposing(A, swapped)
        lesson.show(chart, about=_("A matrix beside its transpose"), frames=frames, height=260)
        if np.array_equal(A, swapped):
            lesson.teach(_("Transposing changed nothing: this matrix is symmetric."))
    elif lesson.tab == "understand":
        lesson.understand(A=matrix(A, 7), At=matrix(swapped, 7), rows=len(A), columns=len(swapped))


def multiply(lesson: frame.Lesson) -> None:
    chosen = example(lesson)
    given = [edited(lesson, *pair) for pair in zip("AB", EXAMPLES[chosen], strict=True)]
    names = ["A", "B"]
    for index, name in enumerate("AB"):
        if lesson.toggle(f"{name}t", _("Transpose {name}", name=name)):
            given[index], names[index] = given[index].T, f"{name}ᵀ"
    if lesson.toggle("swap", _("Put B first")):
        given, names = given[::-1], names[::-1]
    A, B = given
    about = _("Two matrices and their product, cell by cell")
    try:
        product = lesson.run(model.multiply, A=A, B=B)
    except Problem:
        if lesson.tab == "try":
            lesson.show(draw.multiplying(A, B, names, None)[0], about=about, height=300)
        raise

    if lesson.tab == "try":
        chart, frames = draw.multiplying(A, B, names, product)
        lesson.show(chart, about=about, frames=frames)
        stories = {
            "drinks": _(
                "Each row of A is one order: cups of tea, bubble tea and juice. "
                "B holds the three prices, so AB is everyone's bill."
            ),
            "houses": _(
                "Each row of A is a house: a 1, its area and its bedrooms. "
                "B holds made-up weights θ₀, θ₁, θ₂, so AB predicts every price at once."
            ),
            "order": _("Remember this answer, then put B first."),
        }
        if chosen in stories and names == ["A", "B"] and not {"A", "B"} & set(lesson.stored):
            lesson.teach(stories[chosen])
    elif lesson.tab == "understand":
        lesson.understand(
            A=matrix(A, 7), B=matrix(B, 7), C=matrix(product.matrix.round(6), 7),
            rows=len(A), shared=len(B), columns=B.shape[1],
            working=f"{draw.sum_of_products(A[0], B[:, 0])} = {short(product.matrix[0, 0])}",
        )  # fmt: skip


def curve(lesson: frame.Lesson) -> str:
    titles = {id: formulas[0] for id, formulas in CURVES.items()}
    return lesson.choice("curve", _("The curve, f(x)"), titles, resets=["at"])


def tangent(lesson: frame.Lesson) -> None:
    chosen = curve(lesson)
    formula, derivative, reach = CURVES[chosen]
    trace = lesson.run(model.tangents, curve=chosen, reach=reach)
    whole = lesson.toggle("whole-slope", _("Show the whole derivative"))
    start = len(trace.x) * 9 // 10
    if lesson.tab == "try":
        since = None if whole else np.arange(len(trace.x))
        heights = marks.curve(trace.x, trace.height)
        slopes = marks.curve(trace.x, trace.slope, 1, since=since)
        lesson.show(
            draw.graph(trace.x, trace.height, f"f(x) = {formula}", heights),
            draw.graph(trace.x, trace.slope, _("Its slope: ") + f"f′(x) = {derivative}", slopes),
            about=_("A tangent sliding along a curve, beside a graph of its slope"),
            frames=draw.sliding(trace),
            start=start,
            height=230,
        )
        st.caption(_("Drag the slider under the charts to move the tangent."))
        if len(trace.flat):
            places = ", ".join(fixed(x, 4) for x in trace.x[trace.flat])
            lesson.figures({_("The slope is zero at x ="): places})
        else:
            lesson.figures({_("The steepest slope"): short(trace.slope.max())})
    elif lesson.tab == "understand":
        x, slope = trace.x[start], trace.slope[start]
        lesson.understand(f=formula, derivative=derivative, x=x, slope=slope, change=slope / 100)


def limit(lesson: frame.Lesson) -> None:
    chosen = curve(lesson)
    formula, _derivative, reach = CURVES[chosen]
    x = lesson.slider("at", _("The point, x"), -reach, reach - 1, 0.5, step=0.25)
    found = lesson.run(model.chords, curve=chosen, x=x, h=STEPS)
    if lesson.tab == "try":
        near = np.linspace(x - 1, x + 1.3, 80)
        heights = model.CURVES[chosen][0](near)
        touching = draw.through(
            x, found.height, found.derivative, 2, 1, dashed=True, name=_("tangent")
        )
        lesson.show(
            draw.graph(near, heights, f"f(x) = {formula}", marks.curve(near, heights), touching),
            about=_("A chord turning into the tangent as its step shrinks"),
            frames=draw.shrinking(x, STEPS, found, 2),
            start=0,
            height=320,
        )
        lesson.figures({_("Press play. The slopes close in on"): fixed(found.derivative, 3)})
    elif lesson.tab == "understand":
        rows = (f"| {STEPS[i]:g} | {fixed(found.slope[i], 4)} |" for i in (0, 10, 13, 14))
        lesson.understand(f=formula, x=x, rows="\n".join(rows), slope=fixed(found.derivative, 4))


def gradient(lesson: frame.Lesson) -> None:
    titles = {id: formulas[0] for id, formulas in SURFACES.items()}
    chosen = lesson.choice("surface", _("The surface, f(x, y)"), titles)
    handles = lesson.handles("spot", [[1.5, 1.0]])
    handles.xy[:] = handles.xy.clip(-3, 3).round(1) + 0.0
    (x, y), across = handles.xy[0], np.linspace(-3, 3, 61)
    cut = lesson.run(model.slices, surface=chosen, x=x, y=y, across=across)
    slopes = ", ".join(map(fixed, cut.gradient))

    if lesson.tab == "try":
        downhill = handles.xy[0] - 0.15 * cut.gradient
        if lesson.place:
            lesson.place.button(
                _("Step against the gradient"), on_click=handles.moved, args=[downhill]
            )
        views, sides = draw.sliced(chosen, handles, across, cut)
        lesson.show(*views, about=_("A surface from above and from the side"), height=240)
        lesson.show(*sides, about=_("The two slices and their tangents"), height=150, key="slices")
        lesson.figures({f"f({short(x)}, {short(y)}) =": fixed(cut.height), "∇f =": f"({slopes})"})
        if np.abs(cut.gradient).max() < 0.35:
            lesson.teach(
                _(
                    "Both slices are level here, or nearly. If both curve up this is a bottom, "
                    "if both curve down a top, and if they disagree a saddle."
                )
            )
    elif lesson.tab == "understand":
        f, by_x, by_y = SURFACES[chosen]
        lesson.understand(f=f, by_x=by_x, by_y=by_y, x=x, y=y, slopes=slopes)


frame.show(
    "math",
    _("Lists of numbers, tables of numbers, and slopes: how far can three ideas take you?"),
    {
        "vectors": (_("Vectors"), vectors),
        "transpose": (_("Transposing"), transpose),
        "multiply": (_("Multiplying"), multiply),
        "tangent": (_("Move a tangent"), tangent),
        "limit": (_("Shrink the step"), limit),
        "gradient": (_("Slice a surface"), gradient),
    },
)
