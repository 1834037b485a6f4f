"""Deep Dream and style transfer, as orders for the training queue."""

import base64
import io
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from models import store
from models.neural.plan import Curves, Plan, Run
from models.pretrained.imagenet import RESNET50
from models.pretrained.inside import backward, steps
from models.pretrained.inside.probes import slope_of
from models.problem import Problem
from models.training.orders import Loaded, Order, Stored

SECONDS_PER_STEP = 0.07
PREVIEW_SIDE = 256


@dataclass(frozen=True)
class PaintPlan(Plan):
    """An epoch is one step on the one picture."""

    rows: int = 1
    epochs: int = 60
    layer: int = 2  # that dreams
    strength: float = 6  # a dream's step in levels of brightness, or the weight of the style


DREAM, STYLE = PaintPlan(), PaintPlan(strength=30)


@dataclass
class Sketch(Curves):
    """Progress, with the picture so far."""

    picture: str = ""


def order(plan: PaintPlan, photo: str | np.ndarray, style: str | np.ndarray | None = None) -> Order:
    """Built-in pictures go by name. An array is a student's own."""
    given = {"photo": photo} | ({} if style is None else {"style": style})
    pictures = {
        role: Loaded("models.pretrained.inside.pictures:load", (value,), (), value)
        if isinstance(value, str)
        else value
        for role, value in given.items()
    }
    return Order(
        "models.pretrained.inside.painting:paint",
        {"plans": [plan], **pictures},
        seconds=1 + SECONDS_PER_STEP * plan.epochs,
        parameters=0,  # no weight is trained
        data_title="",
        private=any(isinstance(value, np.ndarray) for value in given.values()),
    )


def strokes(
    path: Path, plan: PaintPlan, photo: np.ndarray, style: np.ndarray | None
) -> Iterator[steps.Step]:
    if style is not None:
        network = backward.towards_style(path, photo, style, plan.strength)
        return steps.restyle(slope_of(network), photo, plan.epochs)

    def slope_at(side: int) -> steps.Slope:
        return slope_of(backward.towards_dream(path, plan.layer, side))

    return steps.dream(slope_at, photo, plan.epochs, plan.strength)


def paint(
    plans: list[PaintPlan], photo: np.ndarray, style: np.ndarray | None = None, watch: Any = None
) -> Run:
    """The run's extras are JPEG data URLs: `before`, `after`, and perhaps `style`."""
    if not (folder := store.find(RESNET50)):
        raise Problem(
            "The training computer does not have ResNet50. "
            "Ask your teacher to run “ai-lab fetch” on it."
        )
    sketch, picture = Sketch(), photo
    if watch:
        watch.curves = [sketch]
    for step, (score, picture) in enumerate(strokes(folder / "model.xml", plans[0], photo, style)):
        sketch.training.append([step + 1, score, 0])
        if watch:
            watch.check()
            if step % 4 == 0:
                sketch.picture = jpeg(steps.resized(picture, PREVIEW_SIDE))
    shown = {"before": photo, "after": steps.resized(picture, len(photo)), "style": style}
    extras = {name: jpeg(pixels) for name, pixels in shown.items() if pixels is not None}
    return Run([Curves(sketch.training)], 0, [], [], 0, extras, b"")


def jpeg(picture: np.ndarray) -> str:
    file = io.BytesIO()
    Image.fromarray(picture).save(file, "jpeg", quality=85)
    return "data:image/jpeg;base64," + base64.b64encode(file.getvalue()).decode()


STORED = {
    "dream": Stored(order(DREAM, "cat")),
    "style": Stored(order(STYLE, "cat", "swirls")),
}
