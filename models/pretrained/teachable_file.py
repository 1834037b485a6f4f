"""Saved work: a zip of pictures and one JSON file. No model and no code is ever read from it.

Format 1. work.json is {"format": 1, "settings": {name: number}, "classes": [{"name": text,
"pictures": [path in the zip]}]}. Pictures are 224 × 224 PNGs, so nothing is lost, and their paths
are numbers, so a class may have any name.
"""

import io
import json
import zipfile
from collections.abc import Callable, Mapping

from models.data import folders
from models.data.images import read_image
from models.pretrained.imagenet import SIDE, Recogniser
from models.pretrained.teachable import MAX_PICTURES, Group, Work, look, with_group
from models.problem import N_, Problem

FORMAT = 1
INDEX = "work.json"
MAX_INDEX_BYTES = 2**18
SETTINGS = ("epochs", "batch", "rate")
NOT_WORK = N_("This saved work is damaged, so nothing was changed.")


def save(work: Work, settings: Mapping[str, float]) -> bytes:
    packed, classes = io.BytesIO(), []
    with zipfile.ZipFile(packed, "w") as archive:
        for number, group in enumerate(work, start=1):
            paths = [f"{number}/{index + 1}.png" for index in range(len(group.pictures))]
            classes.append({"name": group.name, "pictures": paths})
            for path, picture in zip(paths, group.pictures, strict=True):
                with archive.open(path, "w") as file:
                    picture.crop.save(file, "png", compress_level=1)
        index = {"format": FORMAT, "settings": dict(settings), "classes": classes}
        archive.writestr(INDEX, json.dumps(index, ensure_ascii=False, indent=1))
    return packed.getvalue()


def index_in(archive: zipfile.ZipFile) -> str | None:
    """Safari unpacks a download, and zipping that folder again puts everything one level down."""
    return next((name for name in archive.namelist() if name.split("/")[-1] == INDEX), None)


def reopen(
    recogniser: Recogniser,
    archive: zipfile.ZipFile,
    report: Callable[[float], object] = lambda share: None,
) -> tuple[Work, dict[str, float]]:
    """All of it, or a Problem."""
    path = index_in(archive) or INDEX
    try:
        index = json.loads(folders.unpack(archive, path)[:MAX_INDEX_BYTES])
        if index["format"] > FORMAT:
            raise Problem("This work was saved by a newer AI Lab. Ask your teacher to update.")
        settings = {name: float(index["settings"][name]) for name in SETTINGS}
        classes = [(folders.tidy_name(c["name"]), list(c["pictures"])) for c in index["classes"]]
        total, done = sum(len(files) for _name, files in classes), 0
        if not classes or total > MAX_PICTURES:
            raise ValueError(total)
        work: Work = ()
        for name, files in classes:
            pictures = []
            for file in files:
                crop = read_image(folders.unpack(archive, path.removesuffix(INDEX) + file))
                if crop.size != (SIDE, SIDE):
                    raise ValueError(crop.size)
                pictures.append(look(recogniser, crop))
                report((done := done + 1) / total)
            work = with_group(work, len(work), Group(name, tuple(pictures)))
    except (
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        raise Problem(NOT_WORK) from error
    return work, settings
