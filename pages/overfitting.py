"""Lectures 3 and 5: a curve that bends too much, why it fails, and what to do about it."""

import numpy as np

from classroom import frame, marks
from classroom.charts import Frame
from classroom.drawings import overfitting as draw
from classroom.drawings.overfitting import CURVE, TEST, TRAINING, VALIDATION
from classroom.language import _
from classroom.own_data import Data
from classroom.prose import number
from models.classical import overfitting as model
from models.data import sources
from models.data.overfitting_sets import POKEMON
from models.data.wave_sets import WAVE

DEGREES = np.arange(model.MAX_DEGREE + 1)
STRENGTHS = [0, 0.000001, 0.00001, 0.0001, 0.001, 0.01, 0.1, 1, 10]
RESAMPLES, RESAMPLES_DRAWN, HIGHEST_RESAMPLED = 100, 30, 6


def table(lesson: frame.Lesson) -> tuple[Data, np.ndarray, np.ndarray]:
    choices = [POKEMON, WAVE, sources.DIABETES]
    data = lesson.table("regression", choices, 1, max_rows=2000, resets=["rows", "sample"])
    return data, data.X[:, 0], data.y


def split(lesson: frame.Lesson, data: Data, **options: object) -> tuple[np.ndarray, np.ndarray]:
    return model.split(len(data.y), lesson.slider("split", _("Split number"), 0, 20, 1, **options))


def some_rows(lesson: frame.Lesson, data: Data, **options: object) -> tuple[np.ndarray, np.ndarray]:
    """Built-in sets start with few training rows, because that is when overfitting shows."""
    pool, test = split(lesson, data, **options)
    usual = len(pool) if data.source in ("upload", "draw") else 15
    return pool[
        : lesson.slider("rows", _("Rows to train on"), 3, len(pool), usual, **options)
    ], test


def errors(sweep: model.Sweep, at: int) -> dict[str, str]:
    return {
        _("Training RMSE"): number(sweep.training_error[at], 3),
        _("Test RMSE"): number(sweep.test_error[at], 3),
    }


def both_curves(sweep: model.Sweep) -> list[tuple[str, int, np.ndarray]]:
    return [
        (_("training rows"), TRAINING, sweep.training_error),
        (_("test rows"), TEST, sweep.test_error),
    ]


def degree(lesson: frame.Lesson) -> None:
    data, x, y = table(lesson)
    chosen = lesson.slider("degree", _("Degree of the polynomial"), 0, model.MAX_DEGREE, 6)
    train, test = some_rows(lesson, data)
    sweep = lesson.run(model.sweep_degree, x=x, y=y, train=train, test=test)

    if lesson.tab == "try":
        lesson.show(
            data.chart(
                [*draw.split_points(data, train, test), draw.curve(data, sweep.fits[chosen])]
            ),
            draw.error_chart(
                DEGREES, both_curves(sweep), _("polynomial degree"), "RMSE", y.std(), chosen
            ),
            about=_("The fitted curve, and its errors at every degree"),
            height=290,
        )
        lesson.figures(errors(sweep, chosen))
        if sweep.test_error[chosen] <= 1.15 * sweep.test_error.min() + 1e-9 * y.std():
            lesson.teach(_("About right: no other degree does much better on the test rows."))
        elif chosen < sweep.test_error.argmin():
            lesson.teach(_("Underfitting: the curve is too stiff to follow the pattern."))
        else:
            lesson.teach(
                _(
                    "Overfitting: the curve bends to please its training rows, and misses new "
                    "ones. Try a lower degree, or more rows."
                )
            )
    elif lesson.tab == "understand":
        training, tested = errors(sweep, chosen).values()
        lesson.understand(
            degree=chosen, weights=chosen + 1, rows=len(train), training=training, test=tested
        )


def penalty(lesson: frame.Lesson) -> None:
    data, x, y = table(lesson)
    kinds = {"l2": _("L2 (ridge)"), "l1": _("L1 (lasso)")}
    kind = lesson.choice("penalty", _("Penalty on the weights"), kinds, widget="segmented_control")
    strength = lesson.steps("lambda", _("Penalty strength, λ"), STRENGTHS, 0.01, format_func=number)
    chosen = lesson.slider("powers", _("Degree of the polynomial"), 1, model.MAX_DEGREE, 9)
    train, test = some_rows(lesson, data, more=True)
    sweep = lesson.run(
        model.sweep_strength, x=x, y=y, train=train, test=test, degree=chosen, penalty=kind,
        strengths=STRENGTHS,
    )  # fmt: skip
    at = STRENGTHS.index(strength)
    fit = sweep.fits[at]
    zeros = int((fit.weights[1:] == 0).sum())

    if lesson.tab == "try":
        free = draw.curve(data, sweep.fits[0], "muted", dashed=True, width=1.2, name="λ = 0")
        places = np.arange(len(STRENGTHS))
        ticks = {float(place): number(STRENGTHS[place]) for place in (0, 3, 5, 7)}
        lesson.show(
            data.chart([*draw.split_points(data, train, test), free, draw.curve(data, fit)]),
            draw.error_chart(places, both_curves(sweep), "λ", "RMSE", y.std(), at, ticks),
            about=_("The curve with and without a penalty, and its errors at every strength"),
            height=240,
        )
        lesson.figures(errors(sweep, at) | {_("Zero weights"): f"{zeros} / {chosen}"})
        about = _("The weight of each power")
        lesson.show(draw.weight_bars(fit), about=about, height=110, key="weights")
        if at > sweep.test_error.argmin() and sweep.test_error[at] > 1.5 * sweep.test_error.min():
            lesson.teach(_("Too much penalty flattens the curve: now it underfits."))
    elif lesson.tab == "understand":
        free_size, size = (number(np.abs(f.weights[1:]).max(), 3) for f in (sweep.fits[0], fit))
        lesson.understand(strength=number(strength), free=free_size, held=size, zeros=zeros)


def bias_variance(lesson: frame.Lesson) -> None:
    data, x, y = table(lesson)
    chosen = lesson.slider("flex", _("Degree of the polynomial"), 0, HIGHEST_RESAMPLED, 5)
    most = max(2, min(100, len(y) // 2))
    size = lesson.slider("sample", _("Rows in each sample"), min(5, most), most, 20)
    found = lesson.run(
        model.resample, x=x, y=y, size=size, resamples=RESAMPLES, highest=HIGHEST_RESAMPLED
    )
    bias, variance = found.bias_squared, found.variance
    names = _("bias² + noise"), _("variance of the fits"), _("their sum (MSE)")
    parts = (bias, variance, bias + variance)

    if lesson.tab == "try":
        places = draw.places(data)
        fits = [model.fit(x[rows], y[rows], chosen) for rows in found.samples]
        guesses = np.array([model.predict(fit, places) for fit in fits])
        layers = [marks.points(data.xy, "muted", size=2.5)]
        frames = []
        for index, rows in enumerate(found.samples[:RESAMPLES_DRAWN]):
            layers.append(marks.curve(places, guesses[index], TEST, width=0.5, since=index))
            now = [marks.points(data.xy[rows], TEST), marks.curve(places, guesses[index], TEST)]
            frames.append(Frame(_("Sample {count}, and its curve.", count=index + 1), [now]))
        average = marks.curve(
            places, guesses.mean(axis=0), TRAINING, width=3, name=_("average fit")
        )
        words = _("One thin curve for each sample. Press play to see them drawn.")
        frames.append(Frame(words, [[average]]))
        colours: list[int | str] = [TRAINING, TEST, "ink"]
        curves = list(zip(names, colours, parts, strict=True))
        degrees = DEGREES[: len(bias)]
        lesson.show(
            data.chart(layers),
            draw.error_chart(degrees, curves, _("polynomial degree"), "MSE", y.var(), chosen),
            about=_("Curves fitted to many samples, and the two parts of their error"),
            frames=frames,
            height=290,
        )
        lesson.figures({n: number(part[chosen], 3) for n, part in zip(names, parts, strict=True)})
    elif lesson.tab == "understand":
        lesson.understand(
            resamples=RESAMPLES, size=size, degree=chosen, bias=bias[chosen],
            variance=variance[chosen], total=parts[2][chosen],
        )  # fmt: skip


def validation(lesson: frame.Lesson) -> None:
    data, x, y = table(lesson)
    train, test = split(lesson, data)
    folds = lesson.slider("folds", _("Number of folds"), 2, min(10, len(train)), 5)
    rotate = lesson.toggle("rotate", _("Let every fold take a turn (cross-validation)"), True)
    found = lesson.run(model.validate, x=x, y=y, train=train, test=test, folds=folds, rotate=rotate)
    best = found.degree

    if lesson.tab == "try":
        frames = []
        for index, fold in enumerate(found.held_out):
            rest = np.setdiff1d(train, fold)
            layers = [
                marks.points(data.xy[rest], TRAINING, size=3.5, name=_("training rows")),
                marks.points(data.xy[fold], VALIDATION, size=6, name=_("validation rows")),
                draw.curve(data, model.fit(x[rest], y[rest], best)),
            ]
            words = _(
                "Fold {fold} is held out. Degree {degree} misses it by {error}.",
                fold=index + 1,
                degree=best,
                error=number(found.errors[index, best], 3),
            )
            frames.append(Frame(words, [layers]))
        final = draw.curve(data, model.fit(x[train], y[train], best), CURVE)
        words = _("Degree {degree} wins. Refit it, and only now use the test rows.", degree=best)
        frames.append(Frame(words, [[*draw.split_points(data, train, test), final]]))
        curves: list[tuple[str, int | str, np.ndarray]] = [("", "faint", e) for e in found.errors]
        curves.append((_("validation rows"), VALIDATION, found.mean_error))
        lesson.show(
            data.chart([]),
            draw.error_chart(DEGREES, curves, _("polynomial degree"), "RMSE", y.std(), best),
            about=_("Each fold held out in turn, and the validation error at every degree"),
            frames=frames,
            start=0,
            height=290,
        )
        lesson.figures(
            {
                _("Chosen degree"): str(best),
                _("Validation RMSE"): number(found.mean_error[best], 3),
                _("Test RMSE"): number(found.test_error, 3),
            }
        )
    elif lesson.tab == "understand":
        lesson.understand(
            train=len(train), test=len(test), folds=folds, degree=best,
            validation=number(found.mean_error[best], 3), final=number(found.test_error, 3),
        )  # fmt: skip


def learning(lesson: frame.Lesson) -> None:
    data, x, y = table(lesson)
    chosen = lesson.slider("bend", _("Degree of the polynomial"), 0, model.MAX_DEGREE, 4)
    found = lesson.run(model.learning_curve, x=x, y=y, degree=chosen)
    training, held_out = (number(e[-1], 3) for e in (found.training_error, found.validation_error))

    if lesson.tab == "try":
        pool, _rest = model.split(len(y), 0)
        curves = [
            (_("training rows"), TRAINING, found.training_error),
            (_("validation rows"), VALIDATION, found.validation_error),
        ]
        places = np.log(found.sizes)
        ticks = {np.log(size): str(size) for size in found.sizes[::-3]}
        chart = draw.error_chart(
            places, curves, _("Rows to train on"), "RMSE", y.std(), None, ticks
        )
        frames = [
            Frame(
                _("Trained on {count} rows.", count=size),
                [
                    [marks.points(data.xy[pool[:size]], TRAINING), draw.curve(data, fit)],
                    [draw.marker(np.log(size), -400, 400)],
                ],
            )
            for size, fit in zip(found.sizes, found.fits, strict=True)
        ]
        about = _("The curve and its errors as the training set grows")
        everything = data.chart([marks.points(data.xy, "faint", size=2.5)])
        lesson.show(everything, chart, about=about, frames=frames, height=260)
        lesson.figures({_("Training RMSE"): training, _("Validation RMSE"): held_out})
        if found.validation_error[-1] > 1.3 * found.training_error[-1] + 1e-9 * y.std():
            lesson.teach(_("A gap is left between the two errors, so more rows should still help."))
        else:
            lesson.teach(
                _("The errors have met. More rows will help little; a better model or feature may.")
            )
    elif lesson.tab == "understand":
        lesson.understand(degree=chosen, rows=found.sizes[-1], training=training, held_out=held_out)


frame.show(
    "overfitting",
    _("How strong will a Pokémon be after it evolves? Why can a closer fit predict worse?"),
    {
        "degree": (_("Bend the curve"), degree),
        "penalty": (_("L1 and L2"), penalty),
        "bias-variance": (_("Bias and variance"), bias_variance),
        "validation": (_("Validate"), validation),
        "learning-curve": (_("More data?"), learning),
    },
)
