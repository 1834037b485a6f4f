"""EX_08_6, EX_08_7 and lectures 15 to 20: build, train, question and repair dense networks."""

import numpy as np
import streamlit as st
from markupsafe import Markup

from classroom import charts, frame, marks, prose
from classroom.language import _
from classroom.training import controls, dense, inspection, panel, report
from classroom.training.controls import Control
from models.data import pictures
from models.neural.dense import presets
from models.neural.dense.gradients import ACTIVATIONS, gradient_sizes
from models.neural.dense.plan import DensePlan, fizz_buzz_order, order, parameters
from models.training import runs

FASHION_TARGET = 0.89


def network(lesson: frame.Lesson, topic: str = "") -> tuple[DensePlan, panel.Shown | None]:
    """The network of “Build and train”, which the next two topics question."""
    titles = {
        "notes": _("EX_08_6 as in the notes"),
        "fashion": _("EX_08_7: Fashion-MNIST"),
        "answer": _("One answer to EX_08_7"),
    }
    with lesson.hidden(bool(topic)):
        name = lesson.choice("preset", _("Start from"), titles, resets=["set", *dense.CONTROLS])
        data, preset = presets.PRESETS[name]
        sets = {id: pictures.SETS[id].title for id in ("mnist", "fashion_mnist")}
        data = lesson.choice("set", _("Data"), sets, data)
        plan = controls.read(lesson, preset, dense.CONTROLS, shown=3)
    stored = presets.STORED[name].order
    return plan, panel.train(lesson, lambda plan: order(data, [plan]), plan, stored, topic)


def build(lesson: frame.Lesson) -> None:
    plan, shown = network(lesson)
    if shown and lesson.tab == "try":
        record = shown.record
        report.show(lesson, shown, dense.CONTROLS, inspection.example(record))
        if inspection.data_of(record) == "fashion_mnist" and record.run.accuracy >= FASHION_TARGET:
            st.success(_("This reaches EX_08_7's target of {target}.", target=FASHION_TARGET))
    elif lesson.tab == "understand":
        cut = plan.rows - round(plan.rows * plan.validation)
        lesson.understand(
            shape="–".join(map(str, [784, *[plan.width] * plan.depth, 10])),
            width=(sums := plan.width * (2 if plan.activation == "maxout" else 1)),
            first=f"{785 * sums:,}",
            parameters=f"{parameters(plan):,}",
            rows=f"{cut:,}",
            batch=plan.batch_size,
            updates=f"{-(-cut // plan.batch_size):,}",
        )


def mistakes(lesson: frame.Lesson) -> None:
    if shown := network(lesson, "build")[1]:
        inspection.mistakes(lesson, shown, default=101)


def draw(lesson: frame.Lesson) -> None:
    if shown := network(lesson, "build")[1]:
        inspection.drawing(lesson, shown)


def repair(lesson: frame.Lesson) -> None:
    titles = {
        "broken": _("0. As in lecture 15"),
        "loss": _("1. Cross-entropy loss"),
        "relu": _("2. ReLU"),
        "optimizer": _("3. A gentler optimiser"),
        "dropout": _("4. Dropout"),
        "norm": _("5. Batch normalisation"),
        "early": _("6. Early stopping"),
    }
    offered = dense.only("loss", "activation", "optimizer") | dense.CONTROLS
    step = lesson.choice("step", _("Repair"), titles, resets=[f"r-{name}" for name in offered])
    plan = controls.read(lesson, presets.REPAIRS[step], offered, shown=3, prefix="r-")
    stored = presets.STORED[step].order
    shown = panel.train(lesson, lambda plan: order("mnist", [plan]), plan, stored, shrink=False)
    if shown and lesson.tab == "try":
        # One change at a time: compare with the step before, or with this step if it was altered.
        steps = list(titles)
        before = steps[max(0, steps.index(step) - (shown.record.key == stored.key))]
        earlier = runs.find(presets.STORED[before].order.key)
        differs = earlier and earlier.key != shown.record.key
        report.show(
            lesson,
            shown,
            offered,
            inspection.example(shown.record),
            beside={titles[before]: earlier.run.curves[0]} if earlier and differs else None,
            figures={_("On noisy test pictures"): f"{shown.record.run.extras['noisy']:.1%}"},
        )
    elif lesson.tab == "understand":
        lesson.understand(parameters=f"{parameters(presets.LECTURE_15):,}")


def gradients(lesson: frame.Lesson) -> None:
    depth = lesson.slider("g-depth", _("Hidden layers"), 1, 15, 10)
    spread = lesson.steps("spread", _("Size of the first weights"), [0.25, 0.5, 1, 2, 4, 8], 1)
    x, y = (part[:100] for part in pictures.built_in())
    sizes = {
        name: lesson.run(
            gradient_sizes, pictures=x, labels=y, depth=depth, activation=name, spread=spread
        ).sizes
        for name in ACTIVATIONS
    }
    titles = dict(zip(ACTIVATIONS, ("Sigmoid", "Tanh", "ReLU"), strict=True))
    ratios = {titles[name]: prose.number(each[0] / each[-2], 2) for name, each in sizes.items()}
    if lesson.tab == "try":
        layers, powers = [], np.log10(list(sizes.values()))
        for colour, (title, row) in enumerate(zip(titles.values(), powers, strict=True)):
            xy = np.column_stack([np.arange(1, depth + 2), row])
            layers += [marks.line(xy, colour), marks.points(xy, colour, name=title)]
        low, high = int(np.floor(powers.min())), int(np.ceil(powers.max()))
        chart = charts.Chart(
            layers,
            _("layer, from input to output"),
            _("average size of the gradient"),
            bounds=(0.5, depth + 1.5, low - 0.2, high + 0.2),
            x_ticks={layer: str(layer) for layer in range(1, depth + 2)},
            y_ticks={p: f"{10.0**p:g}" for p in range(low, high + 1, 1 + (high - low) // 8)},
        )
        lesson.show(chart, about=_("Gradient size by layer"))
        st.markdown(_("The first hidden layer's gradient, as a multiple of the last one's:"))
        lesson.figures(ratios)
        st.caption(_("Computed live on 100 MNIST pictures, before any training."))
    elif lesson.tab == "understand":
        lesson.understand(depth=depth, sigmoid=ratios["Sigmoid"], relu=ratios["ReLU"])


def fizz_buzz(lesson: frame.Lesson) -> None:
    offered = dense.only("width", "depth", "epochs", "activation", "learning_rate", "seed")
    offered["epochs"] = Control(offered["epochs"].label, [100, 200, 500, 1000])
    plan = controls.read(lesson, presets.FIZZ_BUZZ, offered, shown=3, prefix="f-")
    shown = panel.train(lesson, fizz_buzz_order, plan, presets.STORED["fizz-buzz"].order)
    if shown is None:
        return
    run = shown.record.run
    baseline = f"{np.mean(np.equal(run.truth, 0)):.0%}"
    if lesson.tab == "try":
        bits = report.prediction_call(np.arange(1, 16)[:, None] >> np.arange(10) & 1)
        report.show(lesson, shown, offered, bits, figures={_("Always saying the number"): baseline})
        st.markdown(_("Its answers for 1 to 100. Wrong ones are struck out."))
        words = (
            Markup("{}" if said == truth else "<mark><s>{}</s></mark>").format(
                [number, "Fizz", "Buzz", "FizzBuzz"][said]
            )
            for number, said, truth in zip(range(1, 101), run.predicted, run.truth, strict=True)
        )
        st.html(Markup("<p>{}</p>").format(Markup(", ").join(words)))
    elif lesson.tab == "understand":
        lesson.understand(baseline=baseline)


frame.show(
    "dnn",
    _("Can you build a network that reads digits, or tells a shirt from a coat?"),
    {
        "build": (_("Build and train"), build),
        "mistakes": (_("Its mistakes"), mistakes),
        "draw": (_("Draw for it"), draw),
        "repair": (_("Repair a network"), repair),
        "gradients": (_("Vanishing gradients"), gradients),
        "shape": (_("Deep or wide?"), dense.deep_or_wide),
        "search": (_("Search for settings"), dense.search),
        "fizz-buzz": ("Fizz Buzz", fizz_buzz),
    },
)
