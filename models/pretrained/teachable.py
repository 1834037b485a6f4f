"""A student's classes and pictures. Every edit makes a new tuple, so any edit can be undone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageEnhance, ImageOps

from models.data import folders
from models.pretrained.imagenet import SIDE, Recogniser, centre_crop
from models.problem import Note, Problem

MAX_PICTURES = 400  # in all
MIN_PICTURES = 2  # in a class: one to learn from and one to hold out
HELD_OUT_SHARE = 0.2
THUMBNAIL = 96


@dataclass(eq=False)
class Picture:
    crop: Image.Image  # 224 × 224, exactly what the network is given
    features: np.ndarray  # (2048,), in the processor's fastest arithmetic
    exact: np.ndarray | None = None  # the same in float32, once it has been held out

    @cached_property
    def thumbnail(self) -> Image.Image:
        return self.crop.resize((THUMBNAIL, THUMBNAIL))


class Group(NamedTuple):
    name: str
    pictures: tuple[Picture, ...] = ()

    @property
    def held_out(self) -> int:
        """The first so many: a burst's neighbours are near copies, and corrections come last."""
        return max(1, round(HELD_OUT_SHARE * len(self.pictures)))


Work = tuple[Group, ...]


def exact_features(recogniser: Recogniser, crop: Image.Image | np.ndarray) -> np.ndarray:
    """(2048,) in float32. bf16 will do to learn from, but an answer must match the export's."""
    return recogniser.exact_network(np.asarray(crop, np.float32)[None])[2]


def look(recogniser: Recogniser, crop: Image.Image) -> Picture:
    bare = Image.fromarray(np.asarray(crop))  # a photo's EXIF can hold the place it was taken
    return Picture(bare, recogniser.features(bare))


def variations(photo: Image.Image, count: int, seed: int) -> list[Image.Image]:
    """Pieces of one photo, turned, mirrored and lit differently."""
    random, pieces = np.random.default_rng(seed), []
    for _ in range(count):
        side = min(photo.size) * random.uniform(0.4, 0.85)
        x, y = (random.uniform(0.2, 0.8) * (length - side) for length in photo.size)
        piece = photo.resize((2 * SIDE, 2 * SIDE), box=(x, y, x + side, y + side))
        piece = piece.rotate(random.uniform(-8, 8), Image.Resampling.BILINEAR)
        piece = ImageEnhance.Brightness(centre_crop(piece)).enhance(random.uniform(0.7, 1.3))
        pieces.append(ImageOps.mirror(piece) if random.random() < 0.5 else piece)
    return pieces


def with_group(work: Work, index: int, group: Group | None) -> Work:
    """None removes the class, and an index past the end adds one."""
    changed = (*work[:index], *([group] if group else []), *work[index + 1 :])
    if len(changed) > folders.MAX_CLASSES:
        raise folders.too_many_classes()
    if not all(each.name for each in changed) or len({g.name for g in changed}) < len(changed):
        raise Problem("Each class needs a name of its own.")
    return changed


def room_in(work: Work) -> int:
    if (room := MAX_PICTURES - sum(len(group.pictures) for group in work)) <= 0:
        raise Problem(
            "There is room for {limit} pictures in all. Delete some first.", limit=MAX_PICTURES
        )
    return room


def with_pictures(
    recogniser: Recogniser,
    work: Work,
    members: Sequence[folders.Member],
    notes: list[Note],
    report: Callable[[float], object] = lambda share: None,
) -> Work:
    """Each goes to the class that its label names, which is added if it is new."""
    if len(members) > (room := room_in(work)):
        notes.append(Note("There was room for only {count} more pictures.", count=room))
    names = [group.name for group in work]
    for label in dict.fromkeys(member.label for member in members):
        if label not in names:
            work, names = with_group(work, len(work), Group(label)), [*names, label]
    for member, crop in folders.decode(members[:room], centre_crop, notes, report):
        index = names.index(member.label)
        pictures = (*work[index].pictures, look(recogniser, crop))
        work = with_group(work, index, Group(member.label, pictures))
    return work


class Table(NamedTuple):
    groups: Work  # the classes that have enough pictures
    X: np.ndarray  # (n, 2048)
    y: np.ndarray  # (n,)
    held_out: np.ndarray  # (n,), true or false
    pictures: list[Picture]


def table(recogniser: Recogniser, work: Work) -> Table:
    groups = tuple(group for group in work if len(group.pictures) >= MIN_PICTURES)
    if len(groups) < 2:
        raise Problem(
            "It needs two classes with at least {count} pictures each. Ten or more is better.",
            count=MIN_PICTURES,
        )
    rows, y, held_out = [], [], []
    for number, group in enumerate(groups):
        for index, picture in enumerate(group.pictures):
            kept_back = index < group.held_out
            if kept_back and picture.exact is None:
                picture.exact = exact_features(recogniser, picture.crop)
            rows.append(picture.exact if kept_back else picture.features)
            y.append(number)
            held_out.append(kept_back)
    pictures = [picture for group in groups for picture in group.pictures]
    return Table(groups, np.array(rows), np.array(y), np.array(held_out), pictures)
