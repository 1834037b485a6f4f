"""Object detection: boxes and a threshold, where each guess looked, and how a box is marked."""

from functools import cache

import numpy as np
import streamlit as st
from PIL import Image, ImageOps

from classroom import frame, language, marks, photos, pretrained
from classroom.charts import Chart
from classroom.export import Call
from classroom.language import _
from models.pretrained.detection import DETECTOR, Detector, Guesses
from models.pretrained.detection_boxes import overlap
from models.pretrained.detection_names import CHINESE, KNOWN
from models.pretrained.hub import DETR

DRAWN_SIDE = 480  # pixels sent to the browser
MAX_LABELS = 12
SURE = 0.9
MATCH = 0.5  # the IoU from which a box usually counts as right


@cache
def four_photos() -> Image.Image:
    sheet = Image.new("RGB", (800, 600))
    for index, name in enumerate(("cat", "coffee", "astronaut", "rocket")):
        part = ImageOps.fit(photos.example(name), (400, 300), centering=(0.5, 0))
        sheet.paste(part, (400 * (index % 2), 300 * (index // 2)))
    return sheet


def detected(lesson: frame.Lesson) -> tuple[Image.Image, Guesses]:
    titles = {id: _(title) for id, title in photos.EXAMPLES.items()}
    titles = {"four": _("Four photos in one"), **titles, "upload": _("Your photo")}
    chosen = lesson.choice("photo", _("Picture"), titles, resets=["guess", "box"])
    own = photos.own(lesson) if chosen == "upload" else None
    photo = own or (photos.example(chosen) if chosen in photos.EXAMPLES else four_photos())
    return photo, pretrained.ask(lesson, DETECTOR, Detector.guess, pixels=np.asarray(photo))


def note_call(lesson: frame.Lesson, photo: Image.Image, guesses: Guesses, threshold: float) -> None:
    kept = guesses.above(threshold)
    arguments = {"model": DETR.repository, "revision": DETR.revision}
    lesson.calls.append(
        Call(
            "models.pretrained.detection_standalone:find_objects",
            arguments | {"pixels": np.asarray(photo), "threshold": threshold},
            {
                "names": [guesses.names[index] for index in kept],
                "scores": guesses.scores[kept],
                "boxes": guesses.boxes[kept],
            },
            tolerance=0.04,
        )
    )


def both_names(name: str) -> str:
    chinese_first = language.current.get() == "zh-TW"
    return f"{CHINESE[name]} {name}" if chinese_first else f"{name} {CHINESE[name]}"


def described(guesses: Guesses, index: int) -> str:
    return f"{both_names(guesses.names[index])} {guesses.scores[index]:.1%}"


def pick(lesson: frame.Lesson, guesses: Guesses) -> int:
    """One of the ten surest guesses."""
    best = guesses.surest_first[:10]
    titles = {str(rank): f"{rank}. {described(guesses, i)}" for rank, i in enumerate(best, start=1)}
    return best[int(lesson.choice("guess", _("Which guess"), titles, resets=["box"])) - 1]


def placed(photo: Image.Image, shares: np.ndarray) -> np.ndarray:
    """Boxes as a chart has them, in pixels with y upwards: left, bottom, right, top."""
    return (shares[..., [0, 3, 2, 1]] * [1, -1, 1, -1] + [0, 1, 0, 1]) * (photo.size * 2)


def outline(box: np.ndarray, colour: int, name: str = "", dashed: bool = False) -> marks.Mark:
    corners = box[[[0, 1], [2, 1], [2, 3], [0, 3], [0, 1]]]
    return marks.line(corners, colour, width=3, name=name, dashed=dashed)


def on_photo(
    photo: Image.Image, layers: list[marks.Mark], light: np.ndarray | None = None, **options: object
) -> Chart:
    """`light` is a small map from 0 to 1. The photo is dimmed where it is low."""
    scale = min(1, DRAWN_SIDE / max(photo.size))
    small = photo.resize((max(1, round(scale * photo.width)), max(1, round(scale * photo.height))))
    pixels = np.asarray(small)
    if light is not None:
        spread = np.asarray(Image.fromarray(light).resize(small.size)).clip(0, 1)[..., None]
        pixels = (0.35 * pixels * (1 - spread) + spread * [255, 235, 60]).astype(np.uint8)
    picture = marks.picture(pixels, (0, photo.width, 0, photo.height)) | {"cells": False}
    bounds = marks.bounds_of([(0, 0), photo.size], 0.03)
    return Chart([picture, *layers], bounds=bounds, equal=True, axes=False, **options)  # type: ignore[arg-type]


def credit() -> None:
    st.caption(
        _(
            "Computed live by DETR (facebook/detr-resnet-50), which knows {count} kinds of object.",
            count=len(KNOWN),
        )
    )


def find(lesson: frame.Lesson) -> None:
    photo, guesses = detected(lesson)
    place = st.container() if lesson.tab == "try" else None  # beside the photo, on a phone too
    label = _("Confidence threshold (%)")
    percent = lesson.slider("threshold", label, 0, 100, round(100 * SURE), place=place)
    named = lesson.toggle("names", _("Names on the photo"), True)
    note_call(lesson, photo, guesses, percent / 100)
    kept = guesses.surest_first[: len(guesses.above(percent / 100))]

    if lesson.tab == "try":
        boxes, kinds = placed(photo, guesses.boxes), [guesses.names[index] for index in kept]
        colours = [list(dict.fromkeys(kinds)).index(kind) for kind in kinds]
        layers = [outline(boxes[i], colour) for i, colour in zip(kept, colours, strict=True)]
        layers += name_tags(photo, guesses, kept[:MAX_LABELS], colours) if named else []
        lesson.show(
            on_photo(photo, layers), about=_("The photo, with a box on each object"), height=340
        )
        lesson.figures({both_names(kind): f"× {kinds.count(kind)}" for kind in kinds})
        if not kinds:
            lesson.teach(
                _(
                    "No guess is above the threshold. Lower it, but remember that the model can "
                    "find only the kinds of object that it was taught. They are under Understand."
                )
            )
        elif guesses.scores[kept[-1]] < 0.5:
            lesson.teach(
                _(
                    "A low threshold misses less, but lets in wrong names and second boxes on the "
                    "same object. These guesses were there all along: the model did not run again."
                )
            )
        ranked = np.maximum(100 * guesses.scores[guesses.surest_first[:30]], 0.5)
        ranks = 1 + np.arange(len(ranked))
        bars = marks.bars(ranked, (colours + [marks.GREY] * 30)[:30], ranks)
        bar = marks.line([(0, percent), (31, percent)], "ink", dashed=True, width=1.5)
        title = _("The 30 surest guesses. Above the threshold: {count} of 100", count=len(kept))
        chart = Chart([bars, bar], y_label="%", title=title, bounds=(0.3, 30.7, 0, 105))
        lesson.show(chart, about=title, height=130, key="scores")
        credit()
    elif lesson.tab == "understand":
        lesson.understand(
            threshold=percent,
            kept=len(kept),
            empty=int((guesses.nothing > 0.5).sum()),
            count=len(KNOWN),
            names=" · ".join(map(both_names, KNOWN)),
        )


def name_tags(
    photo: Image.Image, guesses: Guesses, shown: np.ndarray, colours: list[int]
) -> list[marks.Mark]:
    """On each box's top or bottom side, or wherever is free. The surest is drawn last."""
    unit = max(photo.width, 1.1 * photo.height)
    tags, taken = [], list[tuple[float, float]]()
    for index, colour in zip(shown, colours, strict=False):
        left, bottom, right, top = placed(photo, guesses.boxes[index])
        x = np.clip((left + right) / 2, 0.2 * photo.width, 0.8 * photo.width)
        free = (
            y
            for y in (top, bottom, *np.linspace(top, bottom, 12))
            if all(abs(x - a) > 0.35 * unit or abs(y - b) > 0.06 * unit for a, b in taken)
        )
        y = np.clip(next(free, top), 0.01 * unit, photo.height - 0.01 * unit)
        taken.append((x, y))
        tags.append(marks.labels((x, y), [described(guesses, index)], colour, boxed=True, size=11))
    return tags[::-1]


def look(lesson: frame.Lesson) -> None:
    photo, guesses = detected(lesson)
    index = pick(lesson, guesses)
    note_call(lesson, photo, guesses, SURE)
    attention = guesses.attention[index]
    # The fewest patches that together have half of the attention
    few = 1 + int(np.searchsorted(np.sort(attention, axis=None)[::-1].cumsum(), 0.5))

    if lesson.tab == "try":
        box = outline(placed(photo, guesses.boxes[index]), 5)
        title = _("Yellow shows where this guess looked")
        chart = on_photo(photo, [box], np.sqrt(attention / attention.max()), title=title)
        lesson.show(chart, about=title, height=360)
        lesson.figures(
            {
                both_names(guesses.names[index]): f"{guesses.scores[index]:.1%}",
                _("No object"): f"{guesses.nothing[index]:.1%}",
                _("Patches with half of the attention"): f"{few} / {attention.size}",
            }
        )
        credit()
    elif lesson.tab == "understand":
        rows, columns = attention.shape
        lesson.understand(rows=rows, columns=columns, patches=attention.size, few=few)


def mark_a_box(lesson: frame.Lesson) -> None:
    photo, guesses = detected(lesson)
    index = pick(lesson, guesses)
    theirs = placed(photo, guesses.boxes[index]).round()
    handles = lesson.handles("box", np.outer([0.25, 0.8], photo.size).round(), colour=1)
    handles.xy[:] = handles.xy.clip(0, photo.size).round()
    yours = np.sort(handles.xy, axis=0).ravel()
    result = lesson.run(overlap, first=theirs, second=yours)

    if lesson.tab == "try":
        layers = [
            marks.boxes(result.shared[:2], result.shared[2:], 2, opacity=0.5, name=_("In both")),
            outline(theirs, 0, both_names(guesses.names[index])),
            outline(yours, 1, _("Your box"), dashed=True),
        ]
        title = _("Drag your box's two corners to fit the model's")
        lesson.show(on_photo(photo, layers, handles=handles, title=title), about=title, height=340)
        lesson.figures(
            {
                _("Pixels in both"): f"{result.intersection:,.0f}",
                _("Pixels in either"): f"{result.union:,.0f}",
                "IoU": f"{result.iou:.3f}",
            }
        )
        if result.iou >= MATCH:
            lesson.teach(_("From an IoU of 0.5, two boxes usually count as the same object."))
        credit()
    elif lesson.tab == "understand":
        lesson.understand(both=result.intersection, either=result.union, iou=f"{result.iou:.3f}")


frame.show(
    "detection",
    _("What is in this photo, and where is each thing?"),
    {
        "find": (_("Find objects"), find),
        "look": (_("Where a guess looks"), look),
        "overlap": (_("Mark a box: IoU"), mark_a_box),
    },
)
