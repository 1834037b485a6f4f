"""EX_10_1: slide a filter, pool its map, count parameters, and look inside a trained CNN."""

import math

import numpy as np
import streamlit as st

from classroom import frame, prose
from classroom.drawings import convolution as draw
from classroom.drawings import convolution_inputs as inputs
from classroom.drawings import convolution_network as draw_network
from classroom.language import _
from models.neural.convolution import windows
from models.neural.convolution.inside import look_inside
from models.neural.convolution.shapes import summarise
from models.worksheets.convolution import worksheet


def slide(lesson: frame.Lesson) -> None:
    kernel = inputs.kernel(lesson, editable=True)
    picture = inputs.picture(lesson, digit_side=14)
    stride = lesson.slider("stride", _("Stride"), 1, 3, 1)
    padding = int(lesson.toggle("padded", _("Pad with a ring of zeros")))
    relu = lesson.toggle("relu", _("ReLU: negative sums become 0"), more=True)
    found = lesson.run(
        windows.convolve, picture=picture, kernel=kernel, stride=stride, padding=padding, relu=relu
    )
    place = chosen_place(lesson, found.sums)

    if lesson.tab == "try":
        sweep = draw.Sweep(len(picture) + 2 * padding, len(found.sums), 3, stride)
        scene = draw.convolution(picture, kernel, found, sweep)
        play(lesson, scene, place, _("A picture, its feature map, and the products at one place"))
        st.caption(_("Orange is positive and blue is negative. Black in the map is 0."))
        if not found.feature_map.any():
            lesson.teach(
                _("The map is 0 everywhere: this filter finds nothing here. Change some weights.")
            )
    elif lesson.tab == "understand":
        lesson.understand(
            row=place[0] + 1,
            column=place[1] + 1,
            pixels=prose.matrix(found.patches[place].astype(float)),
            weights=prose.matrix(kernel.astype(float)),
            products=prose.matrix(found.products[place].astype(float)),
            total=found.sums[place],
            places=f"{found.sums.size:,}",
            dense=f"{picture.size * found.sums.size:,}",
        )


def chosen_place(lesson: frame.Lesson, values: np.ndarray) -> draw.Place:
    """Kept as shares of the side, so it stays put when the map's size changes."""
    strongest = np.add(np.unravel_index(values.argmax(), values.shape), 0.5) / len(values)
    shares = np.array(lesson.numbers("place", strongest.tolist()))
    row, column = (shares * len(values)).clip(0, len(values) - 1).astype(int).tolist()
    return row, column


def play(
    lesson: frame.Lesson, scene: draw.Scene, place: draw.Place, about: str, height: int = 390
) -> None:
    def tapped(xy: np.ndarray) -> None:
        shares = np.add(scene.sweep.place_of(xy), 0.5) / scene.sweep.places
        lesson.set_numbers("place", shares.round(3).tolist())

    frames, start = scene.playback(place)
    chart = draw.board(scene.still, tapped, scene.bottom)
    lesson.show(chart, about=about, frames=frames, start=start, height=height)


def stride_and_padding(lesson: frame.Lesson) -> None:
    size = lesson.slider("size", _("Filter size"), 1, 5, 3)
    stride = lesson.slider("step", _("Stride"), 1, 4, 1)
    padding = lesson.slider("padding", _("Padding"), 0, 2, 1)
    side = lesson.slider("side", _("Pixels across"), 3, 9, 6)
    found = lesson.run(windows.coverage, side=side, size=size, stride=stride, padding=padding)

    if lesson.tab == "try":
        working = f"⌊({side} + 2 × {padding} − {size}) ÷ {stride}⌋ + 1 = {found.places}"
        lesson.figures({_("Width of the map"): working})
        scene = draw.coverage(found, size, stride, padding)
        place = chosen_place(lesson, np.zeros((found.places, found.places)))
        play(lesson, scene, place, _("The places of a window on a padded picture"), height=250)
        st.caption(_("Each number is how many windows cover that pixel. Padding is left blank."))
        if unseen := int((found.looks == 0).sum()):
            lesson.teach(
                _(
                    "No window ever covers {count} of the pixels, so nothing there can change "
                    "the map. The stride jumps over them, or leaves no room for a last window.",
                    count=unseen,
                )
            )
    elif lesson.tab == "understand":
        lesson.understand(
            side=side,
            size=size,
            stride=stride,
            padding=padding,
            places=found.places,
            corner=found.looks[0, 0],
            most=found.looks.max(),
        )


def pooling(lesson: frame.Lesson) -> None:
    kinds = {"max": _("Max pooling"), "average": _("Average pooling")}
    average = lesson.choice("pooling", _("Pooling"), kinds) == "average"
    size = lesson.slider("window", _("Pooling window"), 2, 3, 2)
    picture = inputs.picture(lesson, digit_side=28)
    kernel = inputs.kernel(lesson, editable=False)
    feature_map = lesson.run(
        windows.convolve, picture=picture, kernel=kernel, stride=1, padding=1, relu=True
    ).feature_map
    found = lesson.run(windows.pool, feature_map=feature_map, size=size, average=average)
    place = chosen_place(lesson, found.feature_map)
    unpooled, pooled = (
        f"{windows.change_after_a_shift(feature_map, window, average):.0%}" for window in (1, size)
    )
    before, after = f"{feature_map.size:,}", f"{found.feature_map.size:,}"

    if lesson.tab == "try":
        scene = draw.pooling(feature_map, found, average)
        play(lesson, scene, place, _("A feature map before and after pooling"))
        lesson.figures(
            {
                _("Numbers in the map"): f"{before} → {after}",
                _("Change when it moves one pixel"): f"{unpooled} → {pooled}",
            }
        )
        if spare := len(feature_map) % size:
            lesson.teach(
                _(
                    "{side} ÷ {size} leaves {spare} over, so that many rows and columns are "
                    "dropped at the bottom and the right.",
                    side=len(feature_map),
                    size=size,
                    spare=spare,
                )
            )
    elif lesson.tab == "understand":
        lesson.understand(
            size=size,
            patch=prose.matrix(found.patches[place].astype(float)),
            operation="mean" if average else "max",
            value=float(found.feature_map[place]),
            before=before,
            after=after,
            unpooled=unpooled,
            pooled=pooled,
        )


def shapes(lesson: frame.Lesson) -> None:
    titles = {"4": _("4, as in EX_10_1"), "1": _("1: a grey digit"), "3": _("3: red, green, blue")}
    channels = int(lesson.choice("channels", _("Input channels"), titles))
    counts = [4, 8, 16, 32, 64, 128]
    filters = [
        lesson.steps("first", _("Filters in the first layer"), counts, 32),
        lesson.steps("second", _("Filters in the second layer"), counts, 64),
    ]
    size = lesson.steps("kernel", _("Filter size"), [1, 3, 5, 7], 3)
    pool = lesson.slider("pool", _("Pooling window (1 is none)"), 1, 3, 2)
    same = lesson.toggle("same", _("“Same” padding"), default=True, more=True)
    units = lesson.steps(
        "units", _("Neurons in the dense layer"), [32, 64, 128, 256, 512], 256, more=True
    )
    summary = lesson.run(
        summarise,
        side=28,
        channels=channels,
        filters=filters,
        size=size,
        same=same,
        pool=pool,
        units=units,
    )
    given, first, *_middle, dense, _last = summary.rows
    share = f"{dense.parameters / summary.total:.1%}"

    if lesson.tab == "try":
        lesson.figures(
            {_("Parameters in all"): f"{summary.total:,}", _("In the first dense layer"): share}
        )
        lesson.show(draw_network.stacks(summary), about=_("The shape after each layer"), height=130)
        st.markdown(draw_network.table(summary, size))
    elif lesson.tab == "understand":
        lesson.understand(
            size=size,
            channels=channels,
            filters=filters[0],
            first=f"{first.parameters:,}",
            flat=f"{dense.weights_each:,}",
            units=units,
            dense=f"{dense.parameters:,}",
            share=share,
            total=f"{summary.total:,}",
            unshared=f"{(math.prod(given.shape) + 1) * math.prod(first.shape):,}",
        )


def network(lesson: frame.Lesson) -> None:
    picture = inputs.digit(lesson)
    found = lesson.run(look_inside, picture=picture, saved=inputs.saved_network())
    count = sum(stage.maps.shape[2] for stage in found.stages)

    def open_map(stage: int, index: int) -> None:
        for name, value in {"view": "map", "layer": stage + 1, "map": index + 1}.items():
            lesson.set(name, str(value))

    if lesson.tab == "try":
        pairs = [
            draw_network.overview(found.stages, first, open_map)
            for first in range(0, len(found.stages), 2)
        ]
        lesson.show(*pairs, about=_("Every feature map, layer by layer"), height=140, key="maps")
        about = _("The picture, and the probability of each digit")
        lesson.show(draw_network.answer(picture, found), about=about, height=85, key="answer")
        st.caption(
            _(
                "All {count} maps of the digit reader's trained CNN, computed live. "
                "Tap one to see how it is made.",
                count=count,
            )
        )
    elif lesson.tab == "understand":
        last = found.stages[-1].maps
        lesson.understand(
            count=count,
            first=found.stages[0].maps.shape[2],
            last=last.shape[2],
            side=len(last),
            flat=last.size,
            digit=found.probabilities.argmax(),
            probability=f"{found.probabilities.max():.1%}",
        )


def one_map(lesson: frame.Lesson) -> None:
    top = lesson.place and lesson.place.container(gap="xsmall")  # above the pad, near the chart
    picture = inputs.digit(lesson)
    stages = lesson.run(look_inside, picture=picture, saved=inputs.saved_network()).stages
    names = {str(at): name for at, name in enumerate(draw_network.stage_names(stages), start=1)}
    stage = stages[int(lesson.choice("layer", _("Layer"), names, place=top)) - 1]
    number = lesson.slider("map", _("Feature map"), 1, stage.maps.shape[2], 1, place=top)

    if lesson.tab == "try":
        chart = draw_network.close_up(
            picture, stage, number - 1, lambda index: lesson.set("map", str(index + 1))
        )
        about = _("One feature map with its filter, and the other maps of its layer")
        lesson.show(chart, about=about, height=420, key="map")
        if stage.maps[..., number - 1].any():
            st.caption(
                _(
                    "The map's brightest cell depends only on the green box in the picture: "
                    "{field} × {field} pixels, counting any padding.",
                    field=stage.field,
                )
            )
        else:
            lesson.teach(_("This map is 0 everywhere: its pattern is not in this digit."))
    elif lesson.tab == "understand":
        fields = " → ".join(str(each.field) for each in stages)
        lesson.understand(field=stage.field, fields=fields, maps=stages[0].maps.shape[2])


frame.show(
    "convolution",
    _("How can nine numbers find an edge anywhere in a picture?"),
    {
        "slide": (_("Slide a filter"), slide),
        "stride": (_("Stride and padding"), stride_and_padding),
        "pooling": (_("Pooling"), pooling),
        "shapes": (_("Count the parameters"), shapes),
        "network": (_("Inside a CNN"), network),
        "map": (_("One map up close"), one_map),
    },
    worksheet,
)
