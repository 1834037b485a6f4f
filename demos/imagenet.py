"""Show ResNet50 a photo, and see what it names and where it looked."""

from collections.abc import Iterator

import gradio as gr
import numpy as np
from markupsafe import Markup
from PIL import Image, ImageOps

from classroom import language
from classroom.language import _
from demos import parts, views
from models import paths, store
from models.data.images import read_image
from models.pretrained.imagenet import RESNET50, Guess, Recognition
from models.problem import N_

EXAMPLES = {
    "cat": N_("A cat"),
    "coffee": N_("A cup of coffee"),
    "rocket": N_("A rocket"),
    "astronaut": N_("An astronaut"),
}


def build() -> gr.Blocks:
    with parts.frame(_("What is in this photo?")) as demo:
        picker = parts.photo_picker(views.join(map(example_button, EXAMPLES)))
        result = parts.panel()
        gr.on(
            [picker.upload, demo.load],
            parts.shown(recognise_event),
            outputs=result,
            concurrency_limit=4,
            trigger_mode="always_last",
            **parts.QUIET,
        )
        parts.offer_predict(gr.File(type="binary", visible=False), predict)
    return demo


def example(name: str) -> bytes:
    return (paths.ASSETS / "photos" / f"{name}.jpg").read_bytes()


def example_button(name: str) -> Markup:
    return views.example_button(name, read_image(example(name)), _(EXAMPLES[name]))


def recognise_event(event: gr.EventData) -> Iterator[Markup]:
    name = "cat" if isinstance(event.target, gr.Blocks | None) else getattr(event, "example", None)
    photo = read_image(example(name) if name in EXAMPLES else parts.sent_picture(event), 256)
    model = yield from parts.waiting_for(RESNET50, "ResNet50")
    yield show(model.recognise(photo))


def predict(picture: bytes | None) -> dict[str, float]:
    photo = read_image(picture or b"", 256)
    guesses = store.get(RESNET50).recognise(photo).guesses
    # Two classes are both called "crane": the likelier one must be the one that stays.
    return {guess.english: guess.probability for guess in reversed(guesses)}


def show(recognition: Recognition) -> Markup:
    best = recognition.guesses[0]
    comment = _("{percent} sure", percent=views.percent(best.probability))
    if recognition.doubtful:
        comment = _("Not sure. The right name may not be among its classes.")
    pictures = views.box(
        "pair",
        views.figure(recognition.crop, _("What it saw, 224×224"), "jpeg"),
        views.figure(heat_map(recognition), _("Where it looked (yellow counts most)"), "jpeg"),
    )
    ranking = views.box(
        "stack",
        views.verdict(names(best)[0], comment),
        views.bars((" · ".join(names(guess)), guess.probability) for guess in recognition.guesses),
        views.caption(
            _("It knows only 1,000 classes, and must pick one. “Person” is not among them.")
        ),
    )
    return views.box("sides", pictures, ranking)


def names(guess: Guess) -> list[str]:
    both = [guess.english.split(",")[0], guess.chinese]
    return both if language.current.get() == "en" else both[::-1]


def heat_map(recognition: Recognition) -> Image.Image:
    heat = Image.fromarray((recognition.evidence * 255).astype(np.uint8))
    heat = heat.resize(recognition.crop.size, Image.Resampling.BICUBIC)
    colours = ImageOps.colorize(heat, black="#10104a", mid="#d1457a", white="#ffee33")
    return Image.blend(recognition.crop.convert("L").convert("RGB"), colours, 0.55)
