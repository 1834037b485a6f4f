"""EX_10_2, EX_10_3: build and train a convolutional network, look inside it, and confuse it."""

from dataclasses import replace

import numpy as np
import streamlit as st
from scipy import ndimage

from classroom import charts, frame, gallery, marks
from classroom.language import _
from classroom.training import controls, inspection, panel, report
from classroom.training.controls import Control
from models.data import pictures
from models.neural.cnn import presets
from models.neural.cnn.plan import ConvPlan, order, stages
from models.problem import N_

MAPS_SHOWN = 64
CONTROLS = {
    "blocks": Control(N_("Convolution blocks"), range(1, 5)),
    "filters": Control(N_("Filters in the first block"), [8, 16, 32, 64]),
    "augment": Control(N_("Augmentation"), {
        "none": N_("None"), "shift": N_("Shift"), "flip": N_("Shift and mirror"),
        "turn": N_("Shift and rotate"),
    }),
    "kernel": Control(N_("Kernel size"), [3, 5]),
    "pool": Control(N_("Pool size"), [2, 3]),
    "pooling": Control(N_("Pooling"), {"max": N_("Maximum"), "average": N_("Average")}),
    "second": Control(N_("A second convolution in each block"), {
        "none": N_("None"), "plain": N_("Plain"), "residual": N_("With a residual link"),
    }),
    "dense": Control(N_("Neurons in the dense layer"), [0, 64, 128, 256, 512]),
    "dropout": controls.DROPOUT,
    "batch_norm": controls.BATCH_NORM,
    **controls.TRAINING,
}  # fmt: skip


def network(lesson: frame.Lesson, topic: str = "") -> tuple[str, ConvPlan, panel.Shown | None]:
    """The network of “Build and train”, which the other topics question."""
    titles = {
        "notes": _("EX_10_2 as in the notes"),
        "cifar": _("EX_10_3: CIFAR-10"),
        "fast": _("A fast recipe for MNIST"),
        "fast-cifar": _("A fast recipe for CIFAR-10"),
    }
    with lesson.hidden(bool(topic)):
        name = lesson.choice("preset", _("Start from"), titles, resets=["set", *CONTROLS])
        data, preset = presets.PRESETS[name]
        sets = {id: known.title for id, known in pictures.SETS.items()}
        data = lesson.choice("set", _("Data"), sets, data)
        plan = controls.read(lesson, preset, CONTROLS, shown=3)
    plan, stored = replace(plan, rows=pictures.SETS[data].rows), presets.STORED[name].order
    return data, plan, panel.train(lesson, lambda plan: order(data, plan), plan, stored, topic)


def build(lesson: frame.Lesson) -> None:
    data, plan, shown = network(lesson)
    parts = stages(plan, pictures.SETS[data].shape)
    shapes = [pictures.SETS[data].shape, *(part.shape for part in parts)]
    route = " → ".join("×".join(map(str, shape)) for shape in shapes)
    if shown and lesson.tab == "try":
        report.show(lesson, shown, CONTROLS, inspection.example(shown.record))
        st.caption(_("Shapes with these settings: {route}", route=route))
    elif lesson.tab == "understand":
        lesson.understand(
            route=route,
            counts=" + ".join(f"{part.parameters:,}" for part in parts),
            parameters=f"{sum(part.parameters for part in parts):,}",
        )


def mistakes(lesson: frame.Lesson) -> None:
    if shown := network(lesson, "build")[2]:
        inspection.mistakes(lesson, shown, default=0)


def draw(lesson: frame.Lesson) -> None:
    if shown := network(lesson, "build")[2]:
        inspection.drawing(lesson, shown)


def inside(lesson: frame.Lesson) -> None:
    if not (shown := network(lesson, "build")[2]):
        return
    picture, _label = inspection.chosen_picture(lesson, shown.record, default=0)
    outputs = inspection.ask(lesson, shown.record, picture)
    layers = inspection.layers_of(shown.record.run.model)
    convolutions = [index for index, layer in enumerate(layers) if layer.kind == "Conv2D"]
    number = lesson.slider("layer", _("Convolution layer"), 1, len(convolutions), 1)
    kernels = layers[convolutions[0]].weights[0]  # (rows, columns, channels, filters)
    maps = outputs[convolutions[number - 1]]  # (rows, columns, filters)
    size = {"side": len(maps), "count": maps.shape[-1]}
    if lesson.tab == "try":
        panel.say_what_it_is(lesson, shown)
        st.markdown(_("The picture, and the first layer's filters. Bright is a larger weight."))
        gallery.show([picture, *gallery.stretched(kernels)], size=40)
        st.markdown(_("This layer makes {count} feature maps of {side}×{side}.", **size))
        gallery.show(list(gallery.stretched(maps[..., :MAPS_SHOWN])), size=64)
        if maps.shape[-1] > MAPS_SHOWN:
            st.caption(_("These are the first {count}.", count=MAPS_SHOWN))
    elif lesson.tab == "understand":
        lesson.understand(kernel=len(kernels), filters=kernels.shape[-1], layer=number, **size)


def rotate(lesson: frame.Lesson) -> None:
    if not (shown := network(lesson, "build")[2]):
        return
    record = shown.record
    angle = lesson.slider("angle", _("Turn it by (degrees)"), 0, 180, 60, step=5)
    picture, label = inspection.chosen_picture(lesson, record, default=0)
    turned = ndimage.rotate(picture, angle, reshape=False, order=1)
    probabilities = inspection.ask(lesson, record, turned)[-1]
    angles, scores = record.run.extras["angles"], record.run.extras["turned"]
    if lesson.tab == "try":
        panel.say_what_it_is(lesson, shown)
        accuracy = charts.Chart(
            [marks.curve(angles, scores), marks.segments([angle, 0], [angle, 1], dashed=True)],
            _("degrees turned"),
            _("accuracy"),
            title=_("On up to 200 test pictures"),
            bounds=(-3, 183, 0, 1.03),
        )
        name = inspection.class_names(record)[label]
        lesson.show(
            inspection.picture_chart(turned, _("Really: {name}", name=name)),
            inspection.answer_chart(record, probabilities),
            about=_("A test picture and the network's answer"),
            height=150,
            pair=True,
        )
        lesson.show(accuracy, about=_("Accuracy on turned pictures"), height=170, key="turned")
        if probabilities.argmax() != label and record.plans[0]["augment"] != "turn":
            lesson.teach(
                _(
                    "The network has only seen upright pictures. Under “Build and train”, set "
                    "the augmentation to “Shift and rotate”, train, and come back."
                )
            )
    elif lesson.tab == "understand":
        sideways = float(np.interp(90, angles, scores))
        lesson.understand(upright=f"{scores[0]:.0%}", sideways=f"{sideways:.0%}")


frame.show(
    "cnn",
    _("How much better does a network see when it looks at small patches first?"),
    {
        "build": (_("Build and train"), build),
        "mistakes": (_("Its mistakes"), mistakes),
        "inside": (_("Filters and maps"), inside),
        "rotate": (_("Turn the picture"), rotate),
        "draw": (_("Draw for it"), draw),
    },
)
