"""What runs inside a Dask worker. The web process names these functions, so Keras loads late."""

import errno
import gc
import logging
import pkgutil
import time
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import psutil

from models import paths
from models.data import catalogue
from models.neural.plan import Curves, Run
from models.problem import N_, Problem
from models.training.orders import Loaded, Order

SILENCE_SECONDS = 60  # after this long without a word, the app has gone and nobody is waiting
MAX_BYTES = 2 * 2**30  # TensorFlow never gives all its memory back, so restart above this
DISK_FULL = N_("The training computer's disk is full. Ask your teacher to free some space.")


@dataclass
class Task:
    watch: Any
    asked: float = field(default_factory=time.monotonic)


_tasks: dict[str, Task] = {}


def perform(order: Order, watch: Any = None) -> Run:
    arguments = {
        name: pkgutil.resolve_name(v.function)(*v.arguments) if isinstance(v, Loaded) else v
        for name, v in order.arguments.items()
    }
    return pkgutil.resolve_name(order.function)(**arguments, watch=watch)


def work(ticket: str, order: Order) -> Run | str | None:
    """The run, a message on why there is none, or None if it was stopped.

    Nothing is raised, because Dask would log the arguments, which may be a student's own data.
    """
    import keras

    from models.neural.fitting import Stopped, Watch

    _tasks[ticket] = Task(Watch(quiet=True))
    try:
        return perform(order, _tasks[ticket].watch)
    except Stopped:
        return None
    except Exception as error:
        if isinstance(error, Problem) and not error.values:
            return error.message
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            return DISK_FULL
        logging.getLogger(__name__).exception("Training failed", exc_info=not order.private)
        return N_("The training failed. Try again, or try a smaller network.")
    finally:
        del _tasks[ticket]
        keras.utils.clear_session()


def news(ticket: str, halt: bool) -> list[Curves]:
    """Runs beside `work`, which Dask itself cannot interrupt."""
    if (task := _tasks.get(ticket)) is None:
        return []
    task.asked = time.monotonic()
    if halt:
        task.watch.stop.assign(True)
    return task.watch.curves


def stop_if_forgotten() -> None:
    for task in list(_tasks.values()):
        if time.monotonic() - task.asked > SILENCE_SECONDS:
            task.watch.stop.assign(True)


def lacking(files: list[str]) -> list[str]:
    return [file for file in files if not catalogue.on_disk(file)]


def receive(file: str, content: bytes) -> bool:
    """False if it cannot be written. The catalogue checks each use, so half a file is none."""
    path = paths.home() / "data" / file
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError:
        return False
    return True


def bloated() -> bool:
    return psutil.Process().memory_info().rss > MAX_BYTES


def warm_up() -> None:
    """Pay for TensorFlow's imports and first trace before any student is waiting."""
    from models.neural.dense.plan import DensePlan, fizz_buzz_order
    from models.neural.fitting import Watch, fit
    from models.neural.recurrent.plan import COURSE
    from models.neural.recurrent.training import text_net

    logging.getLogger("tensorflow").setLevel(logging.ERROR)  # each new network counts as retracing
    work("warm-up", fizz_buzz_order(DensePlan(rows=20, epochs=1, width=2)))
    # XLA keeps what it compiles, so the course's LSTM then starts at once.
    ids = np.zeros((COURSE.batch_size, COURSE.length), np.int32)
    plan = replace(COURSE, cell="bilstm", epochs=1)
    fit(text_net(plan, 2, 2), (ids, ids[:, 0]), (ids[:0], ids[:0, 0]), plan, Watch(quiet=True))
    gc.freeze()  # so that tidying up after a job need not look through all of TensorFlow
