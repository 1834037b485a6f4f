"""Finished runs on disk: the course's, which ship with the app, and a cache of everyone's."""

import json
import os
import re
import shutil
import threading
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Literal

from cachetools import LRUCache

from models import paths, store
from models.neural.plan import Curves, Run
from models.training.orders import Order

CACHE_MEGABYTES = 500
LESSONS = ("dnn", "cnn", "rnn", "transfer", "inside-cnn")  # each has a shelf of shipped runs

Origin = Literal["stored", "cached", "unsaved", "private"]


@dataclass(frozen=True)
class Record:
    """A run, and what it was a run of."""

    key: str
    function: str
    data_title: str
    plans: list[dict[str, Any]]
    run: Run
    origin: Origin

    @classmethod
    def of(cls, order: Order, run: Run, origin: Origin) -> "Record":
        plans = [asdict(plan) for plan in order.plans]
        return cls(order.key, order.function, order.data_title, plans, run, origin)


_recent: LRUCache[Path, Record] = LRUCache(2**27, lambda record: len(record.run.model) + 2**20)
_lock, _saving = threading.Lock(), threading.Lock()


def cache() -> Path:
    return paths.home() / "runs"


def find(key: str) -> Record | None:
    """What was trained here comes before what was shipped. `key` may come from a link."""
    if not re.fullmatch("[0-9a-f]{16}", key):
        return None
    if record := _read(cache() / key, "cached"):
        with suppress(OSError):
            os.utime(cache() / key)  # the least recently used go first
        return record
    stored = (_read(store.SHIPPED / lesson / key, "stored") for lesson in LESSONS)
    return next(filter(None, stored), None)


def save(record: Record, shelf: Path) -> None:
    def write(draft: Path) -> None:
        described = asdict(replace(record, run=replace(record.run, model=b"")))
        del described["origin"], described["run"]["model"]
        (draft / "run.json").write_text(json.dumps(described, separators=(",", ":")), "utf-8")
        if record.run.model:
            (draft / "model.keras").write_bytes(record.run.model)

    store.save(_entry(record.key), write, shelf)
    with _lock:
        _recent.pop(shelf / record.key, None)


def keep(record: Record) -> None:
    """Cache it, after making room and clearing away old drafts and locks."""
    room = CACHE_MEGABYTES * 2**20 - len(record.run.model)
    with _saving:
        with suppress(OSError):  # saving will say what is wrong
            for path in sorted(cache().iterdir(), key=lambda path: -path.stat().st_mtime):
                room -= sum(file.stat().st_size for file in path.glob("*"))
                litter = path.name.startswith(".") and time.time() - path.stat().st_mtime > 3600
                if room < 0 or litter:
                    shutil.rmtree(path) if path.is_dir() else path.unlink()
        save(record, cache())


def _entry(key: str) -> store.Entry[Path]:
    return store.Entry(key, {"run": key}, Path)


def _read(folder: Path, origin: Origin) -> Record | None:
    if not folder.exists():
        return None
    with _lock:
        if folder not in _recent and store.is_intact(folder, _entry(folder.name)):
            with suppress(OSError):  # it has just made room for another
                saved = json.loads((folder / "run.json").read_bytes())
                model = b"".join(file.read_bytes() for file in folder.glob("model.keras"))
                curves = [Curves(**each) for each in saved["run"].pop("curves")]
                run = Run(curves, model=model, **saved.pop("run"))
                _recent[folder] = Record(run=run, origin=origin, **saved)
        return _recent.get(folder)
