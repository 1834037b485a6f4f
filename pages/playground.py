"""EX_08_1: build a small neural network and watch every neuron learn."""

from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
import streamlit as st

from classroom import frame, prose
from classroom.charts import Frame
from classroom.drawings import playground as draw
from classroom.language import _, explain
from classroom.own_data import Data
from classroom.prose import number
from models.data import playground_sets, sources
from models.data.dataset import Task
from models.neural.playground import turns
from models.neural.playground.diagnosis import blind_loss, diagnose
from models.neural.playground.keras_listing import listing
from models.neural.playground.training import Trace
from models.problem import Problem

MAX_LAYERS, MAX_NEURONS = 6, 8
RATES = [0.00001, 0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]
REAL = {"classification": sources.IRIS_PETALS, "regression": sources.DIABETES}


def playground(task: Task, lesson: frame.Lesson) -> None:
    data = choose_data(lesson, task)
    generated = data.source in playground_sets.KINDS[task]
    depth = lesson.slider("layers", _("Hidden layers"), 0, MAX_LAYERS, 2)
    activations = {
        "tanh": "tanh",
        "relu": "ReLU",
        "sigmoid": "Sigmoid",
        "linear": _("Linear: no bend"),
    }
    activation = lesson.choice("activation", _("Activation of the hidden neurons"), activations)
    settings = choose_training(lesson)
    share = percent(lesson, "split", _("Share of points for training"), 10, 90, 50, step=10)
    names = draw.input_names(data)
    usual = [id for id in ("x1", "x2") if id in names]
    features = lesson.several("inputs", _("Inputs to the network"), names, usual, more=True)
    hidden = [
        lesson.slider(
            f"n{layer}",
            _("Neurons in layer {layer}", layer=layer),
            1,
            MAX_NEURONS,
            2 if layer == 2 else 4,
            more=True,
        )
        for layer in range(1, depth + 1)
    ]
    seed = lesson.slider("seed", _("Random start number"), 0, 20, 0, more=True)
    trace = lesson.run(
        turns.train,
        X=data.X,
        y=data.y,
        classes=len(data.classes),
        features=[id for id in names if id in features],
        hidden=hidden,
        activation=activation,
        **settings,
        training_share=share,
        rescale=not generated,
        seed=seed,
    )

    if lesson.tab == "try":
        watch(lesson, draw.Scene(data, trace, generated, choose_neuron(lesson, hidden)), settings)
    elif lesson.tab == "understand":
        understand(lesson, trace, settings)
    else:
        with st.expander(_("The same network in Keras")):
            st.markdown(
                _(
                    "Paste this at the end of the notebook. Keras draws its own random numbers, "
                    "counts the penalty in its loss, and leaves L1's weights near 0 rather than "
                    "at 0, so its figures will differ. It also takes far longer."
                )
            )
            st.code(listing(trace, **settings))


def percent(lesson: frame.Lesson, name: str, label: str, *ends: int, step: int) -> float:
    return lesson.slider(name, label, *ends, step=step, format="%d%%", more=True) / 100


def choose_data(lesson: frame.Lesson, task: Task) -> Data:
    noise, sample = 0.0, 0
    if lesson.stored.get("data") not in ("upload", "draw", REAL[task].id):
        noise = percent(lesson, "noise", _("Noise in the data"), 0, 50, 0, step=5)
        sample = lesson.slider("sample", _("Random draw number"), 0, 20, 0, more=True)
    offered = [*playground_sets.sources(task, noise, sample), REAL[task]]
    columns = 2 if task == "classification" else (1, 2)
    data = lesson.table(task, offered, columns, max_rows=playground_sets.POINTS)
    if data.X.shape[1] > 2:
        raise Problem(
            "Each category of a text column counts as a feature, and the playground can draw only "
            "two. Choose columns of numbers."
        )
    return data


def choose_training(lesson: frame.Lesson) -> dict[str, Any]:
    rate = lesson.steps("rate", _("Learning rate"), RATES, 0.03, format_func=number)
    kinds = {"none": _("No regularisation"), "l1": "L1", "l2": "L2"}
    kind = lesson.choice("penalty", _("Regularisation (L1 or L2)"), kinds, more=True)
    strength = 0
    if kind != "none":
        strength = lesson.steps("lambda", _("Regularisation rate, λ"), RATES[1:], 0.003, more=True)
    return {
        "learning_rate": rate,
        "l1": strength if kind == "l1" else 0,
        "l2": strength if kind == "l2" else 0,
        "dropout": percent(lesson, "dropout", _("Neurons dropped (dropout)"), 0, 50, 0, step=5),
        "batch_size": lesson.slider("batch", _("Points in a batch"), 1, 30, 10, more=True),
        "epochs": lesson.slider(
            "epochs", _("Epochs (passes over the data)"), 10, 500, 500, step=10, more=True
        ),
    }


def choose_neuron(lesson: frame.Lesson, hidden: list[int]) -> draw.Neuron | None:
    neurons: dict[str, draw.Neuron | None] = {"answer": None}
    for layer, size in enumerate(hidden):
        neurons |= {f"{layer + 1}-{position + 1}": (layer, position) for position in range(size)}
    titles = {id: draw.neuron_name(neuron) for id, neuron in neurons.items()}
    return neurons[lesson.choice("neuron", _("In the large picture"), titles, more=True)]


def press(lesson: frame.Lesson, trace: Trace, button: str) -> None:
    """A tap on the diagram changes the same setting as its control does."""
    kind, which = button.split()
    if kind == "input":
        if features := sorted(set(trace.features) ^ {which}):  # the last input stays
            lesson.set("inputs", ".".join(features))
    elif kind == "neuron":
        is_output = which.startswith(f"{len(trace.sizes) - 1}-")
        lesson.set("neuron", None if is_output or lesson.stored.get("neuron") == which else which)
    else:
        size = trace.sizes[int(which)] + (1 if kind == "more" else -1)
        if 1 <= size <= MAX_NEURONS:
            lesson.set(f"n{which}", str(size))


def watch(lesson: frame.Lesson, scene: draw.Scene, settings: dict[str, Any]) -> None:
    trace, classes = scene.trace, bool(scene.data.classes)
    show_test = lesson.toggle("test", _("Show the test points"), not scene.generated, more=True)
    sharp = trace.ending == "sigmoid" and lesson.toggle("sharp", _("Sharp boundary"), more=True)
    drawings = [
        draw.answer(scene, show_test, sharp),
        draw.losses(trace, settings["epochs"]),
        draw.network(scene, partial(press, lesson, trace)),
    ]
    lesson.show(
        *(chart for chart, _marks in drawings),
        about=_("The network's answer, its losses, and a picture of what each neuron gives"),
        frames=[
            Frame(caption, [marks[index] for _chart, marks in drawings])
            for index, caption in enumerate(draw.captions(scene))
        ],
        trio=True,
    )
    penalty = settings["l1"] + settings["l2"]
    if trouble := diagnose(trace, settings["learning_rate"], penalty, settings["dropout"]):
        lesson.teach(explain(trouble[1]))
    if not trace.diverged:
        test, best = trace.loss[:, 1], trace.loss[:, 1].argmin()
        score = {_("Test accuracy"): f"{trace.accuracy[-1, 1]:.1%}"}
        if not classes:
            score = {_("Test RMSE"): number(np.sqrt(2 * test[-1]), 3)}
        lowest = _("Lowest test loss (epoch {epoch})", epoch=trace.epochs[best])
        count = {_("Weights and biases"): str(trace.parameters.shape[1])}
        lesson.figures(score | {lowest: draw.loss_text(test[best])} | count)
    key = _("Orange is positive and blue is negative. A thicker link has a larger weight.")
    rescaled = _("The network gets the features as x₁ and x₂, rescaled to about −5 to 5.")
    st.caption(key if scene.generated else f"{key} {rescaled}")


def understand(lesson: frame.Lesson, trace: Trace, settings: dict[str, Any]) -> None:
    points = int(trace.is_training.sum())
    batches = -(-points // settings["batch_size"])
    sums = [f"({n} + 1) × {m}" for n, m in pairwise(trace.sizes)]
    loss = prose.section(
        lesson.slug,
        lesson.view,
        blind=draw.loss_text(blind_loss(trace)),
        training=draw.loss_text(trace.loss[-1, 0]),
        test=draw.loss_text(trace.loss[-1, 1]),
    )
    text = prose.section(
        lesson.slug,
        "understand",
        loss=loss.strip(),
        neuron=draw.formula(trace, (0, 0)),
        count=f"{' + '.join(sums)} = {trace.parameters.shape[1]}",
        rate=number(settings["learning_rate"]),
        batch=min(points, settings["batch_size"]),
        points=points,
        batches=batches,
        l1=number(settings["l1"]),
        l2=number(settings["l2"]),
        dropout=f"{settings['dropout']:.0%}",
    )
    st.markdown(text)
    with st.expander(_("Where does this come from?")):
        st.markdown(prose.section(lesson.slug, "derivation"))


frame.show(
    "playground",
    _("How do simple neurons learn a hard shape?"),
    {
        "classify": (_("Tell classes apart"), partial(playground, "classification")),
        "regress": (_("Predict a quantity"), partial(playground, "regression")),
    },
)
