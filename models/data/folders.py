"""The one reader of zips of pictures, with a folder for each class. Nothing is written to disk."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PIL import Image

from models.data.images import MAX_MEGABYTES, read_image
from models.problem import N_, Note, Problem

MAX_ZIP_MEGABYTES = 200
MAX_UNPACKED_MEGABYTES = 1000
MAX_FILES = 30_000
MAX_CLASSES = 10
MAX_NAME = 30  # characters

PICTURE = re.compile(r"\.(jpe?g|jfif|png|hei[cf]|avif|webp|gif|bmp|tiff?)$", re.I)
KAGGLE = re.compile(r"([^.]+)\.\d+\.\w+")  # cat.1.jpg
# A folder's whole name, such as seg_train or 測試資料, but not “steam train” or “test tube”.
_SPLIT = r"(\w+_)?({})([ _-]?(set|data|images?|\d))?|({})(集|資料|用)?"
TRAINING = re.compile(_SPLIT.format("train(ing)?", "訓練"), re.I)
TESTING = re.compile(_SPLIT.format("test(ing)?|val(id(ation)?)?", "測試|驗證"), re.I)
DAMAGED = N_("This zip is damaged or has a password. Make it again as an ordinary zip.")


class Member(NamedTuple):
    label: str
    for_testing: bool  # it is under a folder such as “validation” or “test”
    read: Callable[[], bytes]


@dataclass(frozen=True)
class Listing:
    members: list[Member]
    notes: list[Note]

    @property
    def labels(self) -> list[str]:
        return list(dict.fromkeys(member.label for member in self.members))


def tidy_name(text: str) -> str:
    """A class's name on one line, without the characters that cannot be shown or saved."""
    shown = (c for c in text[:200] if c.isspace() or unicodedata.category(c) not in ("Cc", "Cs"))
    return " ".join(unicodedata.normalize("NFC", "".join(shown)).split())[:MAX_NAME].strip()


def is_zip(data: bytes) -> bool:
    return data[:2] == b"PK"


def open_zip(data: bytes) -> zipfile.ZipFile:
    """Checks the limits from the zip's index, before anything is unpacked."""
    too_much = Problem(
        "This zip is too large. The limits are {files:,} files, {packed} MB as a zip and "
        "{unpacked:,} MB unpacked. Zip a few hundred of the pictures instead.",
        files=MAX_FILES,
        packed=MAX_ZIP_MEGABYTES,
        unpacked=MAX_UNPACKED_MEGABYTES,
    )
    # Each entry of the index starts with these bytes, and counting is far quicker than parsing.
    if len(data) > MAX_ZIP_MEGABYTES * 2**20 or data.count(b"PK\x01\x02") > MAX_FILES:
        raise too_much
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError) as error:
        raise Problem(DAMAGED) from error
    if sum(info.file_size for info in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
        raise too_much
    ordinary = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others unpack without a bound
    if any(i.flag_bits & 1 or i.compress_type not in ordinary for i in archive.infolist()):
        raise Problem(DAMAGED)
    return archive


def unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo | str) -> bytes:
    """At most one byte more than a picture may have, whatever the index claims."""
    try:
        with archive.open(member) as file:
            return file.read(MAX_MEGABYTES * 2**20 + 1)
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, ValueError, RuntimeError) as error:
        raise Problem(DAMAGED) from error


def list_zip(archive: zipfile.ZipFile, limit: int, otherwise: str = "") -> Listing:
    files = {path: info for info in archive.infolist() if (path := _path(info))[-1]}

    def reader(path: tuple[str, ...]) -> Callable[[], bytes]:
        return lambda: unpack(archive, files[path])

    return list_paths(list(files), reader, limit, otherwise)


def list_paths(
    paths: Sequence[tuple[str, ...]],
    reader: Callable[[tuple[str, ...]], Callable[[], bytes]],
    limit: int,
    otherwise: str = "",
) -> Listing:
    """Each picture's class, or `otherwise` if none has one. Over `limit`, an even sample."""
    pictures = sorted(
        (p for p in paths if PICTURE.search(p[-1]) and not any(map(_is_hidden, p))), key=_natural
    )
    groups = defaultdict(list)
    for path, (label, for_testing) in zip(pictures, _classify(pictures), strict=True):
        if label:
            groups[label, for_testing].append(path)
    if otherwise and pictures and not groups:
        groups[otherwise, False] = pictures
    labels, count = {label for label, _ in groups}, sum(map(len, groups.values()))
    if not labels:
        raise Problem(
            "No classes were found in this zip. Put each class's pictures in a folder of its "
            "own, or name them like cat.1.jpg."
        )
    if len(labels) > MAX_CLASSES:
        raise too_many_classes()
    notes = []
    if skipped := len(paths) - len(pictures):
        notes.append(Note("Skipped {count:,} system files or non-pictures.", count=skipped))
    if loose := len(pictures) - count:
        notes.append(Note("Skipped {count:,} pictures that are in no class.", count=loose))
    members: list[Member] = []
    for done, (key, group) in enumerate(sorted(groups.items(), key=lambda item: len(item[1]))):
        share = min(len(group), (limit - len(members)) // (len(groups) - done))
        members += [
            Member(*key, reader(group[index]))
            for index in np.linspace(0, len(group), share, endpoint=False, dtype=int)
        ]
    if len(members) < count:
        notes.append(
            Note("Using an even sample of {used:,} of {count:,} pictures.", used=limit, count=count)
        )
    return Listing(sorted(members, key=lambda m: (m.for_testing, _natural([m.label]))), notes)


def too_many_classes() -> Problem:
    return Problem("There is room for {limit} classes, and no more.", limit=MAX_CLASSES)


def decode(
    members: Sequence[Member],
    shrink: Callable[[Image.Image], Image.Image],
    notes: list[Note],
    report: Callable[[float], object] = lambda share: None,
) -> Iterator[tuple[Member, Image.Image]]:
    """Decodes ahead on two threads. What cannot be read is left out, and told in `notes`."""

    def attempt(member: Member) -> Image.Image | Problem:
        try:
            return shrink(read_image(member.read()))
        except Problem as problem:
            return problem

    pool, problems = ThreadPoolExecutor(2), []
    try:
        for index, outcome in enumerate(pool.map(attempt, members)):
            if isinstance(outcome, Problem):
                problems.append(outcome)
            else:
                yield members[index], outcome
            report((index + 1) / len(members))
    finally:
        pool.shutdown(cancel_futures=True)
    if problems:
        notes.append(Note("Skipped {count:,} files that could not be read.", count=len(problems)))
        notes.append(Note(problems[0].message, **problems[0].values))


def _path(info: zipfile.ZipInfo) -> tuple[str, ...]:
    """A zip marks UTF-8 names, but macOS leaves the mark out, and Taiwan's Windows writes Big5."""
    name = info.orig_filename
    if not info.flag_bits & 0x800:
        raw = name.encode("cp437")
        for encoding in ("cp950", "utf-8"):  # the last one that fits is the likelier
            with suppress(UnicodeDecodeError):
                name = raw.decode(encoding)
    # Only now, because the second byte of a Big5 character such as 許 is a backslash.
    *folders, file = re.split(r"[/\\]", name)
    return (*(folder for folder in folders if folder not in ("", ".", "..")), file)


def _is_hidden(part: str) -> bool:
    return part.startswith(".") or part == "__MACOSX"


def _natural(path: Sequence[str]) -> list[str]:
    """So that 2.jpg comes before 10.jpg."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(12), part) for part in path]


def _classify(paths: Sequence[tuple[str, ...]]) -> Iterator[tuple[str, bool]]:
    """The classes are the first level of folders that branches, unless that is train and test."""
    class_level = split_level = None
    for level in range(min(20, max(map(len, paths), default=0) - 1)):
        names = {path[level] for path in paths if len(path) > level + 1}
        splits = {name for name in names if TRAINING.fullmatch(name) or TESTING.fullmatch(name)}
        # Beside real splits, a folder with no classes in it holds pictures to predict.
        parents = {path[level] for path in paths if len(path) > level + 2}
        if len(splits) > 1 and (names == splits or parents == splits):
            split_level = level
        elif len(names) > 1:
            class_level = level
            break
    named = [KAGGLE.fullmatch(path[-1]) for path in paths]
    flat = 1 < len({match[1] for match in named if match}) <= MAX_CLASSES
    for (*folders, _file), match in zip(paths, named, strict=True):
        split = "" if split_level is None else "".join(folders[split_level : split_level + 1])
        if class_level is not None:
            label = "".join(folders[class_level : class_level + 1])
        elif flat or not folders:
            label = match[1] if match else ""
        else:
            label = "" if folders[-1] == split else folders[-1]
        yield tidy_name(label), bool(TESTING.fullmatch(split))
