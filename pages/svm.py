"""EX_04_1: the widest street and its price C, then kernels, thresholds, SVR and one-class SVM."""

from typing import Any

import numpy as np

from classroom import charts, frame, marks
from classroom.charts import Chart
from classroom.drawings import svm as draw
from classroom.language import _
from classroom.own_data import Data
from classroom.prose import number, signed
from models.classical import svm as model
from models.data import sources
from models.data.svm_sets import COURSE, OUTLIER, XOR
from models.data.wave_sets import RISING_WAVE

CURVED = [sources.NOISY_MOONS, sources.CIRCLES, XOR, sources.IRIS_SEPALS, COURSE, OUTLIER]
COURSE_WINDOW = (-0.5, 4.5, 1.3, 5)
MAX_ROWS = 600


def price(lesson: frame.Lesson, **options: Any) -> float:
    values = [0.01, 0.1, 0.3, 1, 3, 10, 25, 100, 1000]
    return lesson.steps("C", _("Price of a mistake, C"), values, 1, **options)


def gamma(lesson: frame.Lesson, **options: Any) -> float:
    values = [0.01, 0.1, 0.3, 1, 3, 10, 30, 100]
    return lesson.steps("gamma", _("Tightness of bends, γ"), values, 1, **options)


def admit_if_unfinished(lesson: frame.Lesson, converged: bool) -> None:
    if not converged:
        lesson.teach(
            _(
                "The solver was stopped after {steps:,} steps, so this answer is rough. "
                "A large C or γ, or features that are not standardised, make its work very slow.",
                steps=model.MAX_STEPS,
            )
        )


def margin(lesson: frame.Lesson) -> None:
    choices = [COURSE, OUTLIER, sources.IRIS_SEPALS]
    data = lesson.table("classification", choices, 2, MAX_ROWS, resets=["outlier", "standardise"])
    sides, C = draw.two_sides(lesson, data), price(lesson)
    odd_units = bool((np.abs(np.log10(data.X.std(axis=0))) > 0.7).any())  # beyond 0.2 to 5
    standardise = lesson.toggle("standardise", _("Standardise the features"), odd_units)
    X, bounds, outlier = data.X.copy(), data.bounds, None
    if data.source in (COURSE.id, OUTLIER.id) and data.features[0] == "x₁":
        bounds, outlier = COURSE_WINDOW, lesson.handles("outlier", X[-1:], colour=1)
        X[-1] = outlier.xy[0] = outlier.xy[0].clip(bounds[::2], bounds[1::2])
    street = lesson.run(model.widest_street, X=X, y=sides.y, C=C, standardise=standardise)

    if lesson.tab == "try":
        scores = marks.grid(bounds) @ street.w + street.b
        layers = [*sides.background(scores, bounds), draw.kerbs(scores, bounds)]
        layers += [marks.points(X, data.y), draw.support_rings(X[street.support])]
        title = _("Change C, or drag the outlier") if outlier else ""
        chart = data.chart(layers, bounds=bounds, handles=outlier, title=title)
        lesson.show(chart, about=_("The boundary, its margin and the support vectors"), height=330)
        right, length = round(street.accuracy * len(X)), np.linalg.norm(street.w)
        lesson.figures(
            {
                _("Training accuracy"): f"{number(street.accuracy, 6)} ({right}/{len(X)})",
                _("Width of the street"): number(2 / length, 3) if length else "∞",
                _("Support vectors"): str(len(street.support)),
            }
        )
        admit_if_unfinished(lesson, street.converged)
        if outlier and "outlier" not in lesson.stored and street.accuracy == 1:
            lesson.teach(
                _(
                    "Every training point is right, but only because the street narrowed and "
                    "swung round for one outlier. New points may well do worse."
                )
            )
    elif lesson.tab == "understand":
        lesson.understand(
            w1=street.w[0], w2=signed(street.w[1]), b=signed(street.b), C=f"{C:g}",
            support=len(street.support), n=len(X), hinge=number(street.hinge.sum(), 3),
        )  # fmt: skip


def losses(lesson: frame.Lesson) -> None:
    at = lesson.slider("m", _("How right the point is, m"), -3.0, 3.0, 0.4, step=0.1)
    titles = {
        "hinge": _("Hinge"),
        "cross_entropy": _("Cross-entropy"),
        "squared": _("Squared error"),
        "sigmoid_squared": _("Sigmoid, then squared error"),
        "mistake": _("Counting mistakes"),
    }
    shown = lesson.several("losses", _("Compare"), titles, list(titles), more=True)
    margins = np.linspace(-3, 3, 241)
    curves = lesson.run(model.losses, margin=margins)
    here = vars(lesson.run(model.losses, margin=np.array([at])))

    if lesson.tab == "try":
        layers = [marks.line([[at, -1], [at, 5]], "muted", dashed=True, width=1)]
        for colour, (id, title) in enumerate(titles.items()):
            if id in shown:
                width = 4 if id == "hinge" else 2
                layers += [
                    marks.curve(margins, getattr(curves, id), colour, width=width, name=title),
                    marks.points([at, here[id][0]], colour, size=6),
                ]
        across = _("← wrong side · m · right side →")
        chart = Chart(layers, across, _("Loss of one point"), bounds=(-3.1, 3.1, -0.2, 4.2))
        lesson.show(chart, about=_("Five ways to charge a point for its mistake"), height=300)
        lesson.figures({titles[id]: number(here[id][0], 3) for id in shown})
        if at > 1:
            lesson.teach(
                _(
                    "Past the margin the hinge loss is exactly 0, so this point has no say. "
                    "Squared error even punishes it for being too right."
                )
            )
    elif lesson.tab == "understand":
        lesson.understand(m=at, hinge=here["hinge"][0])


def curved(lesson: frame.Lesson, more: bool) -> tuple[Data, draw.Sides, np.ndarray, model.Fit, str]:
    data = lesson.table("classification", CURVED, 2, MAX_ROWS)
    sides = draw.two_sides(lesson, data)
    titles = {"linear": _("Linear"), "poly": _("Polynomial"), "rbf": "RBF", "sigmoid": "Sigmoid"}
    kernel = lesson.choice("kernel", _("Kernel function"), titles, "rbf", more=more)
    settings = {"kernel": kernel, "C": price(lesson, more=more), "gamma": 1, "degree": 3}
    if kernel != "linear":
        settings["gamma"] = gamma(lesson, more=more)
    if kernel == "poly":
        settings["degree"] = lesson.slider("degree", _("Highest power, d"), 2, 6, 3, more=more)
    held_out, places = model.every_third(data.y), marks.grid(data.bounds, 70)
    fit = lesson.run(
        model.classify, X=data.X, y=sides.y, held_out=held_out, places=places, **settings
    )
    return data, sides, held_out, fit, kernel


def kernels(lesson: frame.Lesson) -> None:
    data, sides, held_out, fit, kernel = curved(lesson, more=False)
    details = lesson.toggle("details", _("Show margin and support vectors"))
    right = (fit.at_rows > 0) == sides.y

    if lesson.tab == "try":
        layers = sides.background(fit.at_places, data.bounds) + draw.split_points(data, held_out)
        if details:
            layers += [
                draw.kerbs(fit.at_places, data.bounds),
                draw.support_rings(data.X[fit.support]),
            ]
        lesson.show(data.chart(layers), about=_("The boundary, its margin and the support vectors"))
        figures = {_("Training accuracy"): f"{right[~held_out].mean():.1%}"}
        if held_out.any():
            figures[_("Validation accuracy")] = f"{right[held_out].mean():.1%}"
        lesson.figures(figures | {_("Support vectors"): str(len(fit.support))})
        admit_if_unfinished(lesson, fit.converged)
        if held_out.any() and right[~held_out].mean() > right[held_out].mean() + 0.1:
            lesson.teach(
                _(
                    "It does far better on the points it trained on than on the hollow ones: "
                    "overfitting. Lower γ or C."
                )
            )
        elif kernel == "sigmoid" and right.mean() < 0.75:
            lesson.teach(
                _(
                    "The sigmoid kernel is not a true measure of similarity at every setting, "
                    "so it often goes astray. A small γ makes it nearly linear."
                )
            )
    elif lesson.tab == "understand":
        lesson.understand(support=len(fit.support), n=int((~held_out).sum()))


def lift(lesson: frame.Lesson) -> None:
    data = lesson.table("classification", [sources.CIRCLES, XOR, sources.MOONS], 2, MAX_ROWS)
    sides = draw.two_sides(lesson, data)
    titles = {"bowl": "z = x₁² + x₂²", "saddle": "z = x₁ · x₂", "valley": "z = x₁²"}
    height, C = lesson.choice("z", _("Height of each point"), titles), price(lesson)
    flat = lesson.run(model.widest_street, X=data.X, y=sides.y, C=C, standardise=True)
    places = marks.grid(data.bounds)
    lifted = lesson.run(model.lift, X=data.X, y=sides.y, places=places, height=height, C=C)
    before, after = f"{flat.accuracy:.1%}", f"{lifted.street.accuracy:.1%}"

    if lesson.tab == "try":
        room, frames = draw.lifting(data, lifted)
        layers = [*sides.background(lifted.at_places, data.bounds), marks.points(data.X, data.y)]
        floor = data.chart(layers, title=_("Seen from above"))
        about = _("The points lifted into 3-D and cut by a plane")
        lesson.show(room, floor, about=about, frames=frames, height=290)
        lesson.figures({_("Training accuracy, flat"): before, _("lifted"): after})
        admit_if_unfinished(lesson, flat.converged and lifted.street.converged)
    elif lesson.tab == "understand":
        lesson.understand(before=before, after=after, height=titles[height])


def threshold(lesson: frame.Lesson) -> None:
    data, sides, held_out, fit, _kernel = curved(lesson, more=True)
    cut = lesson.slider("threshold", _("Say yes above this score"), -2.0, 2.0, 0.0, step=0.1)
    scores, y = fit.at_rows[held_out], sides.y[held_out]
    verdicts = lesson.run(model.judge, scores=scores, y=y, threshold=cut)
    (_cleared, alarms), (missed, found) = verdicts.confusion

    if lesson.tab == "try":
        layers = sides.background(fit.at_places - cut, data.bounds)
        layers.append(marks.points(data.X[held_out], data.y[held_out]))
        lesson.show(
            data.chart(layers, title=_("Held-out points; yes is {name}", name=sides.names[1])),
            draw.roc_chart(verdicts),
            about=_("The boundary at this threshold, beside the ROC curve"),
            height=220,
        )
        axes = {
            "x_label": _("the model says"),
            "y_label": _("really"),
            "title": _("Confusion matrix"),
        }
        matrix = charts.matrix(verdicts.confusion, sides.names, sides.names, **axes)
        lesson.show(matrix, about=_("Confusion matrix"), height=105, key="confusion")
        lesson.figures(
            {
                _("Recall"): f"{verdicts.recall:.1%}",
                _("False-alarm rate"): f"{verdicts.false_alarm_rate:.1%}",
                _("Precision"): f"{found / (found + alarms):.1%}" if found + alarms else "—",
            }
        )
        admit_if_unfinished(lesson, fit.converged)
    elif lesson.tab == "understand":
        lesson.understand(
            threshold=cut, found=found, missed=missed, alarms=alarms, auc=f"{verdicts.auc:.3f}"
        )


def regression(lesson: frame.Lesson) -> None:
    data = lesson.table("regression", [RISING_WAVE, sources.OIL, sources.DIABETES], 1, MAX_ROWS)
    epsilon = lesson.slider("epsilon", _("Half-width of the tube, ε"), 0.0, 1.5, 0.35, step=0.05)
    C, bend = price(lesson), lesson.toggle("bend", _("Bend it (RBF kernel)"), True)
    settings = {"kernel": "rbf" if bend else "linear", "gamma": gamma(lesson) if bend else 1}
    x, places = data.X[:, 0], np.linspace(*data.bounds[:2], 150)
    fit = lesson.run(model.regress, x=x, y=data.y, places=places, C=C, epsilon=epsilon, **settings)
    half = epsilon * data.y.std()

    if lesson.tab == "try":
        layers = [marks.points(data.xy), draw.support_rings(data.xy[fit.support])]
        layers.append(marks.curve(places, fit.at_places, 1))
        layers += [
            marks.curve(places, fit.at_places + side, 1, dashed=True, width=1.5, name=_("tube"))
            for side in (-half, half)
        ]
        lesson.show(data.chart(layers), about=_("A curve with a tube around it"))
        lesson.figures(
            {
                _("tube"): f"± {number(half, 3)}",
                _("Support vectors"): f"{len(fit.support)} / {len(x)}",
                _("Mean distance from the curve"): number(np.abs(fit.at_rows - data.y).mean(), 3),
            }
        )
        admit_if_unfinished(lesson, fit.converged)
    elif lesson.tab == "understand":
        lesson.understand(half=number(half, 3), support=len(fit.support), n=len(x))


def one_class(lesson: frame.Lesson) -> None:
    choices = [sources.IRIS_PETALS, sources.MOONS, sources.CIRCLES]
    data = lesson.table("clustering", choices, 2, MAX_ROWS)
    nu = lesson.steps("nu", _("Share allowed outside, ν"), [0.01, 0.05, 0.1, 0.2, 0.3, 0.5], 0.1)
    places = marks.grid(data.bounds, 70)
    fit = lesson.run(model.fence, X=data.X, places=places, nu=nu, gamma=gamma(lesson))
    outside = fit.at_rows < 0

    if lesson.tab == "try":
        layers = [
            marks.regions(np.where(fit.at_places >= 0, 0, marks.GREY), data.bounds),
            marks.contours(fit.at_places, data.bounds, 0, "ink", width=2),
            marks.points(data.X[~outside], name=_("ordinary")),
            marks.points(data.X[outside], 1, size=5, name=_("unusual")),
        ]
        lesson.show(data.chart(layers), about=_("A fence around the ordinary points"))
        count = f"{outside.sum()} / {len(outside)} ({outside.mean():.1%})"
        lesson.figures({_("Outside the fence"): count})
        admit_if_unfinished(lesson, fit.converged)
    elif lesson.tab == "understand":
        lesson.understand(nu=nu, outside=outside.sum(), n=len(outside))


frame.show(
    "svm",
    _("Many lines can split two groups. Which one leaves the widest street between them?"),
    {
        "margin": (_("Margin and C"), margin),
        "losses": (_("Hinge loss"), losses),
        "lift": (_("Lift into 3-D"), lift),
        "kernels": (_("Kernels"), kernels),
        "threshold": (_("Threshold, ROC"), threshold),
        "regression": ("SVR", regression),
        "one-class": (_("One class"), one_class),
    },
)
