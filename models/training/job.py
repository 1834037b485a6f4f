"""One job, and seeing it through on its worker."""

import logging
import secrets
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from models.data import catalogue
from models.neural.plan import Curves, Run
from models.problem import Problem
from models.training import worker
from models.training.orders import SHORT_SECONDS, Order
from models.training.runs import Record

if TYPE_CHECKING:
    from models.training.connection import Connection


@dataclass(eq=False)
class Job:
    order: Order
    key: str
    page: str  # where it can be watched
    students: dict[str, dict[str, str]]  # each one's browser, and the settings that they sent
    tab: str  # the only one to get a private job's result
    address: str = ""  # of its worker, once it has one
    started: float = 0
    curves: list[Curves] = field(default_factory=list)
    record: Record | None = None
    problem: Problem | None = None
    halt: threading.Event = field(default_factory=threading.Event)
    ended: threading.Event = field(default_factory=threading.Event)

    @property
    def short(self) -> bool:
        return self.order.seconds <= SHORT_SECONDS

    @property
    def share_done(self) -> float:
        done = sum(each.training[-1][0] for each in self.curves if each.training)
        return done / sum(plan.epochs for plan in self.order.plans)


def attend(connection: "Connection", job: Job, minutes: int) -> Run | None:
    """None if it was stopped."""
    try:
        _send_files(connection, job)
        outcome = _follow(connection, job, deadline=job.started + 60 * minutes)
    except Problem:
        raise
    except Exception as error:
        logging.getLogger(__name__).warning("Lost a worker: %r", error)
        connection.retire(job.address)
        raise Problem(
            "The computer that was training your network stopped unexpectedly. "
            "Nothing was saved. Press Train to start again."
        ) from error
    with suppress(Exception):  # a finished run must not be lost over this
        if connection.ask(job.address, worker.bloated, seconds=2):
            connection.retire(job.address)
    if isinstance(outcome, str):
        raise Problem(outcome)
    if outcome is None and not job.halt.is_set():
        raise Problem(
            "The training was stopped after {minutes} minutes, which is the limit. "
            "Use fewer epochs or a smaller network.",
            minutes=minutes,
        )
    return outcome


def _send_files(connection: "Connection", job: Job) -> None:
    """Another computer gets the data from this one, and so needs no internet."""
    for file in connection.ask(job.address, worker.lacking, job.order.files, seconds=30):
        content = catalogue.fetch(file).read_bytes()
        if not connection.ask(job.address, worker.receive, file, content, seconds=300):
            raise Problem(worker.DISK_FULL)


def _follow(connection: "Connection", job: Job, deadline: float) -> Run | str | None:
    ticket, heard = secrets.token_hex(8), time.monotonic()
    future = connection.client.submit(
        worker.work, ticket, job.order, key=ticket, workers=[job.address]
    )
    try:
        while not future.done():
            halt = job.halt.is_set() or time.monotonic() > deadline
            try:
                news = connection.ask(job.address, worker.news, ticket, halt, seconds=2)
                job.curves, heard = news or job.curves, time.monotonic()
            except TimeoutError:  # busy, or gone
                silent = time.monotonic() - heard > worker.SILENCE_SECONDS
                if silent or job.address not in connection.workers():
                    raise
            for _ in range(15):
                if (job.halt.is_set() and not halt) or future.done():
                    break
                time.sleep(0.01)
        return future.result(timeout=60)
    finally:
        future.cancel()  # the cluster forgets the order and the run
