"""One store for shipped, trained and converted models.

A model is a folder with a manifest of its settings and checksums. It is built at most once,
appears on disk whole or not at all, and leaves memory when newer models need the room.
"""

import hashlib
import json
import logging
import shutil
import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

import psutil
from filelock import FileLock

from models import paths
from models.problem import N_, Problem
from models.progress import Progress, Report

Model = TypeVar("Model")

MANIFEST = "manifest.json"
SHIPPED = paths.ASSETS / "weights"
MEMORY_LIMIT = min(3 * 2**30, psutil.virtual_memory().total // 3)
NOT_SAVED = N_(
    "The model could not be saved. Ask your teacher to free some disk space, "
    "or to set AI_LAB_HOME to a folder that can be written to."
)
MEMORY_PER_DISK_BYTE = 2  # the runtime keeps repacked copies of the weights


@dataclass(frozen=True)
class Entry(Generic[Model]):
    name: str
    settings: Mapping[str, Any]  # a folder made with other settings is not this model
    load: Callable[[Path], Model]
    build: Callable[[Path, Report], None] | None = None  # None: shipped, or `ai-lab train`


@dataclass
class Request(Generic[Model]):
    """A model on its way into memory, shared by everyone who asked for it."""

    future: Future[Model] = field(default_factory=Future)
    progress: Progress = field(default=Progress("loading"))
    memory: int = 0

    def report(self, progress: Progress) -> None:
        self.progress = progress


_requests: OrderedDict[str, Request[Any]] = OrderedDict()  # least recently used first
_lock = threading.Lock()


def get(entry: Entry[Model]) -> Model:
    return request(entry).future.result()


def request(entry: Entry[Model]) -> Request[Model]:
    """Start loading the model unless someone already has, and return at once."""
    key = entry.name + json.dumps(entry.settings, sort_keys=True)
    with _lock:
        if key not in _requests:
            _requests[key] = Request()
            threading.Thread(target=_load, args=(entry, key, _requests[key]), daemon=True).start()
        _requests.move_to_end(key)
        return _requests[key]


def cache() -> Path:
    return paths.home() / "models"


def is_on_disk(entry: Entry[Any]) -> bool:
    """A quick look, without checksums."""
    return any((shelf / entry.name / MANIFEST).exists() for shelf in (cache(), SHIPPED))


def find(entry: Entry[Any]) -> Path | None:
    """The model's intact folder. Weights trained on this computer come before shipped ones."""
    folders = (cache() / entry.name, SHIPPED / entry.name)
    return next((folder for folder in folders if is_intact(folder, entry)), None)


def prepare(entry: Entry[Any], report: Report) -> Path:
    """The model's folder, built first if it is missing, damaged or made with other settings."""
    if folder := find(entry):
        return folder
    if entry.build is None:
        raise Problem(
            "The “{name}” model's files are damaged. Ask your teacher to reinstall AI Lab "
            "or to run “ai-lab train {name}”.",
            name=entry.name,
        )
    build = entry.build
    return save(entry, lambda folder: build(folder, report), cache(), keep_intact=True)


def save(
    entry: Entry[Any], write: Callable[[Path], None], shelf: Path, *, keep_intact: bool = False
) -> Path:
    """Let `write` fill a draft folder, then put it on the shelf in one step."""
    folder, draft, old = (shelf / form.format(entry.name) for form in ("{}", ".{}.new", ".{}.old"))
    try:
        shelf.mkdir(parents=True, exist_ok=True)
        with FileLock(shelf / f".{entry.name}.lock"):
            if keep_intact and is_intact(folder, entry):  # another process got there first
                return folder
            for leftover in (draft, old):  # from a process that was killed
                shutil.rmtree(leftover, ignore_errors=True)
            draft.mkdir()
            try:
                write(draft)
                (draft / MANIFEST).write_bytes(_manifest(draft, entry))
                if folder.exists():
                    folder.rename(old)
                draft.rename(folder)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
            shutil.rmtree(old, ignore_errors=True)
    except OSError as error:
        raise Problem(NOT_SAVED) from error
    return folder


def _files(folder: Path) -> list[Path]:
    # Finder and Explorer leave files of their own in any folder that they show.
    strays = (MANIFEST, ".DS_Store", "Thumbs.db", "desktop.ini")
    return sorted((f for f in folder.iterdir() if f.name not in strays), key=lambda f: f.name)


def _manifest(folder: Path, entry: Entry[Any]) -> bytes:
    checksums = {}
    for path in _files(folder):
        with path.open("rb") as file:
            checksums[path.name] = hashlib.file_digest(file, "sha256").hexdigest()
    manifest = {"format": 1, "settings": entry.settings, "sha256": checksums}
    return json.dumps(manifest, indent=1, sort_keys=True).encode()


def is_intact(folder: Path, entry: Entry[Any]) -> bool:
    try:
        return (folder / MANIFEST).read_bytes() == _manifest(folder, entry)
    except OSError:
        return False


def _load(entry: Entry[Model], key: str, request: Request[Model]) -> None:
    try:
        folder = prepare(entry, request.report)
        request.report(Progress("loading"))
        memory = MEMORY_PER_DISK_BYTE * sum(file.stat().st_size for file in _files(folder))
        with _lock:
            _make_room(memory)
            request.memory = memory
        request.future.set_result(entry.load(folder))
    except Exception as error:
        logging.getLogger(__name__).warning("%s: %r", entry.name, error.__cause__ or error)
        with _lock:
            del _requests[key]  # the next student gets a fresh try
        request.future.set_exception(error)


def _make_room(needed: int) -> None:
    for key in [key for key, request in _requests.items() if request.future.done()]:
        if needed + sum(request.memory for request in _requests.values()) <= MEMORY_LIMIT:
            return
        del _requests[key]  # whoever is using it keeps it until they finish
