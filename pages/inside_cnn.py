"""Lecture 19: what ResNet50's layers see, what its answer rests on, and how to mislead it."""

import io
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st
from PIL import Image

from classroom import frame, gallery, inside_painting, language, marks, photos, pretrained
from classroom.drawings import inside_cnn as drawings
from classroom.export import Call
from classroom.inside_painting import MODEL, STANDALONE
from classroom.language import _
from models.pretrained.imagenet import RESNET50, SIDE
from models.pretrained.inside import probes, steps
from models.problem import N_

TARGETS = (9, 954, 859, 779, 388)  # ostrich, banana, toaster, school bus, giant panda
LAYER_NOTES = (
    N_("The stem looks at a few pixels at a time. Its maps pick out edges and colours."),
    N_("Stage 1 combines edges into lines, corners and fine textures."),
    N_("Stage 2 has smaller maps, and more of them: curves, spots and stripes."),
    N_("Stage 3 answers to parts of things, such as an eye or a rim."),
    N_("Stage 4 keeps what is there, but only roughly where. The answer comes from its averages."),
)


def name_of(index: int) -> str:
    model = pretrained.model(RESNET50)
    chinese = language.current.get() == "zh-TW"
    return model.chinese[index] if chinese else model.english[str(index)].split(",")[0]


def notebook(
    lesson: frame.Lesson, function: str, expected: Any, within: float, **given: Any
) -> None:
    lesson.calls.append(Call(f"{STANDALONE}:{function}", MODEL | given, expected, within))


def best_guess(lesson: frame.Lesson, crop: np.ndarray) -> tuple[int, np.ndarray]:
    probabilities = pretrained.ask(lesson, RESNET50, probes.probabilities, crop=crop)
    return int(probabilities.argmax()), probabilities


def pick_filter(lesson: frame.Lesson) -> tuple[np.ndarray, probes.Walk, int, int]:
    """The crop, its maps, and the chosen layer and filter."""
    titles = {"0": _("Stem")} | {str(n): _("Stage {number}", number=n) for n in range(1, 5)}
    top = st.container() if lesson.tab == "try" else None
    options = {
        "widget": "segmented_control",
        "label_visibility": "collapsed",
        "place": top,
        "wrap": False,
    }
    layer = int(
        lesson.choice("layer", _("Layer of ResNet50"), titles, "3", resets=["filter"], **options)
    )
    crop = probes.middle(probes.framed(photos.choose(lesson, resets=["filter"])))
    walk = pretrained.ask(lesson, RESNET50, probes.walk, crop=crop)
    last, liveliest = probes.FILTERS[layer] - 1, int(walk.liveliest[layer][0])
    return crop, walk, layer, lesson.slider("filter", _("Filter number"), 0, last, liveliest)


def walk_call(lesson: frame.Lesson, crop: np.ndarray, walk: probes.Walk) -> None:
    means = [float(maps.mean(dtype=float)) for maps in walk.maps]
    notebook(lesson, "walk_through", {"means": means}, 0.02, photo=crop)


def layers(lesson: frame.Lesson) -> None:
    crop, walk, layer, index = pick_filter(lesson)
    maps, (best, probabilities) = walk.maps[layer], best_guess(lesson, crop)
    filters, rows, columns = maps.shape
    if lesson.tab == "try":
        shown = walk.liveliest[layer][: drawings.ACROSS**2].tolist()
        title = _("Where filter {number} responds", number=index)
        lesson.show(
            drawings.photo_chart(drawings.lit(crop, maps[index]), title=title),
            drawings.mosaic(maps, shown, index, lambda pressed: lesson.set("filter", pressed)),
            about=_("The photo, and the feature maps of one layer"),
        )
        lesson.figures(
            {
                _("Maps in this layer"): f"{filters:,}",
                _("Size of each map"): f"{rows} × {columns}",
                _("Values that are zero"): f"{np.mean(maps == 0):.0%}",
                _("The final answer"): f"{name_of(best)} {probabilities[best]:.0%}",
            }
        )
        lesson.teach(_(LAYER_NOTES[layer]))
    elif lesson.tab == "understand":
        lesson.understand(filters=filters, side=rows, values=f"{maps.size:,}", name=name_of(best))
    else:
        walk_call(lesson, crop, walk)


def one_filter(lesson: frame.Lesson) -> None:
    crop, walk, layer, index = pick_filter(lesson)
    if lesson.tab == "understand":
        return lesson.understand(number=index)
    size = probes.PATCH_SIDES[layer]
    if layer:
        ideal = pretrained.ask(lesson, RESNET50, probes.ideal, layer=layer, index=index)
        picture, title = ideal.picture, _("Grown from grey to excite it")
        given = {"layer": layer, "index": index, "side": len(picture)}
        notebook(lesson, "excite_filter", {"first": ideal.scores[0]}, 0.15, **given)
    else:
        weights = pretrained.ask(lesson, RESNET50, probes.stem_filters)[index]
        picture, title = gallery.as_bytes(weights), _("Its own 7 × 7 weights")
        walk_call(lesson, crop, walk)
    if lesson.tab != "try":
        return
    peaks = probes.peaks(walk.maps[layer][index], size)
    over = []
    for rank, (x, y, _response) in enumerate(peaks, start=1):
        low, high = (np.clip(np.add([x, SIDE - y], way * size / 2), 0, SIDE) for way in (-1, 1))
        over.append(marks.boxes(low, high, 0, opacity=0, width=3))
        over.append(marks.labels(np.clip([low[0], high[1]], 8, SIDE - 8), [str(rank)], boxed=True))
    lesson.show(
        drawings.photo_chart(picture, title=title),
        drawings.photo_chart(crop, over, title=_("What excites it most in the photo")),
        about=_("A picture made for one filter, and its favourite parts of the photo"),
        height=300,
    )
    if not peaks:
        return lesson.teach(_("Nothing in this photo excites this filter. Try another of either."))
    gallery.show(
        [crop[steps.square((x, y), size, SIDE)] for x, y, _response in peaks],
        [f"#{rank}: {peak[2]:.1f}" for rank, peak in enumerate(peaks, start=1)],
        size=76,
    )
    if layer:
        first, last = (f"{score:.1f}" for score in (ideal.scores[0], ideal.scores[-1]))
        lesson.figures({_("Mean response before ReLU, grey → grown"): f"{first} → {last}"})


def hide(lesson: frame.Lesson) -> None:
    # It misnames the rocket, and the map shows why.
    examples = ("rocket", "astronaut", "cat", "coffee")
    crop = probes.middle(probes.framed(photos.choose(lesson, examples, resets=["square"])))
    size = lesson.steps("cover", _("Side of the square, in pixels"), (48, 80, 128), 80)
    best, before = best_guess(lesson, crop)
    lost = pretrained.ask(lesson, RESNET50, probes.occlusion, crop=crop, index=best, size=size)
    row, column = (np.array(np.unravel_index(lost.argmax(), lost.shape)) + 0.5) * SIDE / len(lost)
    handles = lesson.handles("square", [[column, SIDE - row]], colour=1)
    handles = replace(handles, xy=handles.xy.clip(0, SIDE))
    centre = (round(handles.xy[0, 0]), round(SIDE - handles.xy[0, 1]))
    hidden = steps.covered(crop, centre, size)
    now, after = best_guess(lesson, hidden)
    if lesson.tab == "try":
        lesson.show(
            drawings.photo_chart(hidden, title=_("Drag the grey square"), handles=handles),
            drawings.losses(crop, lost),
            about=_("The photo with a part hidden, and what hiding each part does"),
        )
        lesson.figures(
            {
                name_of(best): f"{before[best]:.0%} → {after[best]:.0%}",
                _("Its answer now"): f"{name_of(now)} {after[now]:.0%}",
            }
        )
        if now != best:
            lesson.teach(_("The answer changed, so the network was relying on what you hid."))
        elif lost.max() < 0.1:
            lesson.teach(_("No one place matters much: the clues are spread over the photo."))
    elif lesson.tab == "understand":
        chances = {"before": before, "after": after}
        values = {name: f"{each[best]:.2f}" for name, each in chances.items()}
        lesson.understand(name=name_of(best), places=lost.size, **values)
    else:
        expected = {"before": float(before[best]), "after": float(after[best]), "lost": lost}
        given = {"photo": crop, "index": best, "centre": centre, "size": size}
        notebook(lesson, "hide_parts", expected, 0.12, **given)


def noise(lesson: frame.Lesson) -> None:
    photo = probes.framed(photos.choose(lesson))
    titles = {str(index): name_of(index) for index in TARGETS}
    target = int(lesson.choice("target", _("Make it say"), titles))
    limit = lesson.steps("limit", _("Largest change, out of 255"), (1, 2, 4, 8), 4)
    made = pretrained.ask(lesson, RESNET50, probes.fool, photo=photo, target=target, limit=limit)
    said = {id: f"{name_of(g.index)} {g.probability:.0%}" for id, g in made.guesses.items()}
    before, after = probes.middle(photo), probes.middle(made.picture)
    if lesson.tab == "understand":
        values = {"limit": limit, "count": f"{before.size:,}", "steps": len(made.wanted) - 1}
        return lesson.understand(name=name_of(target), **values)
    if lesson.tab == "code":
        given = {"photo": before, "target": target, "limit": limit}
        return notebook(lesson, "add_noise", {"first": np.log(made.wanted[0])}, 0.3, **given)
    gain = 127 // limit
    drawings.row(
        {
            _("The original photo"): before,
            _("+ noise, shown {gain}× stronger", gain=gain): (
                steps.GREY + gain * (after.astype(np.int16) - before)
            ).astype(np.uint8),
            _("= with the noise"): after,
        }
    )
    lesson.figures(
        {
            _("Its answer, before → after"): f"{said['photo']} → {said['fooled']}",
            _("With the same noise shuffled"): said["random"],
            _("Saved as a rough JPEG"): said["jpeg"],
        }
    )
    if made.guesses["photo"].index == target:
        lesson.teach(_("That was its answer already. Choose another one for it to say."))
    elif made.guesses["fooled"].index != target:
        lesson.teach(
            _("Not fooled into that answer: the noise is too faint. Allow a larger change.")
        )
    chart = drawings.progress_of(made, name_of(made.guesses["photo"].index), name_of(target))
    lesson.show(chart, about=_("The two probabilities as the noise is built"), height=190)
    file = io.BytesIO()
    Image.fromarray(made.picture).save(file, "png")
    with st.container(horizontal=True, vertical_alignment="center"):
        options: dict[str, Any] = {"on_click": "ignore", "icon": ":material/download:"}
        st.download_button(_("Save it with the noise"), file, "noise.png", "image/png", **options)
        st.caption(_("Then give the file to the lesson “What is in this photo?”"))


frame.show(
    "inside-cnn",
    _("What happens to a photo between its pixels and its name?"),
    {
        "layers": (_("Layer by layer"), layers),
        "filter": (_("What excites a filter"), one_filter),
        "hide": (_("Hide a part"), hide),
        "noise": (_("Fool it with noise"), noise),
        "paint": (_("Dream and style"), inside_painting.show),
    },
)
