"""EX_09: ResNet50 names what is in a photo."""

import numpy as np

from classroom import demo_lesson, frame
from classroom.export import Call
from classroom.language import _
from models import paths
from models.pretrained.hub import RESNET50


def calls() -> list[Call]:
    photo = np.fromfile(paths.ASSETS / "photos" / "coffee.jpg", np.uint8)
    arguments = {"model": RESNET50.repository, "revision": RESNET50.revision, "jpeg": photo}
    return [Call("models.pretrained.standalone:name_photo", arguments)]


demo_lesson.show(
    "imagenet",
    _("What does a network see in your photo, and where does it look?"),
    frame.Lesson.understand,
    calls,
)
