"""The class's queue. Students who order the same run share one job."""

import atexit
import logging
import threading
import time
from dataclasses import replace
from typing import TYPE_CHECKING

from cachetools import TTLCache

from models.neural.plan import Run
from models.problem import Problem
from models.training import runs
from models.training.job import Job, attend
from models.training.orders import Order

if TYPE_CHECKING:
    from models.training.connection import Connection

MAX_WAITING = 100
KEEP_MINUTES = 30  # a finished job waits this long for its student to come back
OVERTIME_MINUTES = {"short": 3, "any": 30}  # by slot: the end, however slow the computer


class Board:
    def __init__(self) -> None:
        self.pace = 1.0  # real seconds for each estimated one, learnt from finished jobs
        self.workers: dict[str, str] = {}  # address → slot
        self._jobs: list[Job] = []  # waiting or running, oldest first
        self._finished: TTLCache[str, Job] = TTLCache(200, 60 * KEEP_MINUTES)  # by student
        self._lock = threading.RLock()
        self._wake, self._closed = threading.Event(), threading.Event()
        self._dispatcher: threading.Thread | None = None

    def start(self) -> None:
        """Returns at once. The cluster warms up while the student reads."""
        with self._lock:
            if self._dispatcher is None:
                self._dispatcher = threading.Thread(target=self._dispatch, daemon=True)
                self._dispatcher.start()
                atexit.register(self.close)

    def close(self) -> None:
        self._closed.set()
        self._wake.set()
        if self._dispatcher:
            self._dispatcher.join(5)

    def submit(
        self, student: str, order: Order, page: str = "", settings: dict[str, str] | None = None
    ) -> Job:
        """`student` is BROWSER/TAB, and each browser has one job at a time."""
        order.check_limits()
        self.start()
        browser, _, tab = student.partition("/")
        with self._lock:
            if (current := self.job_of(student)) and not current.ended.is_set():
                if current.key == order.key:
                    return current
                raise Problem("You have a network in training already. Stop it, or let it finish.")
            self._finished.pop(browser, None)
            shared = (j for j in self._jobs if j.students and not j.order.private)
            job = next((j for j in shared if j.key == order.key), None)
            if job and not order.private:
                job.students[browser] = settings or {}
                return job
            job = Job(order, order.key, page, {browser: settings or {}}, tab)
            if not order.private and (done := runs.find(order.key)) and done.origin == "cached":
                job.record = done
                self._finish(job)
            elif len(self._jobs) >= MAX_WAITING:
                raise Problem("The queue is full. Try again in a few minutes.")
            else:
                self._jobs.append(job)
                self._wake.set()
            return job

    def job_of(self, student: str) -> Job | None:
        browser, _, tab = student.partition("/")
        with self._lock:
            done = self._finished.get(browser)
            if done and done.order.private and done.tab != tab:
                done = None
            return next((job for job in self._jobs if browser in job.students), done)

    def stop(self, student: str) -> None:
        """The training goes on while anyone else is waiting for it."""
        browser = student.partition("/")[0]
        with self._lock:
            for job in [job for job in self._jobs if browser in job.students]:
                del job.students[browser]
                if not job.students:
                    job.halt.set()
                    if not job.address:
                        self._finish(job)

    def place(self, job: Job) -> int:
        """1 is next. A short job has a slot of its own, so it waits only for other short ones."""
        with self._lock:
            ahead = self._jobs[: self._jobs.index(job)] if job in self._jobs else []
            return 1 + sum(not other.address and (other.short or not job.short) for other in ahead)

    def _finish(self, job: Job) -> None:
        with self._lock:
            self._jobs = [other for other in self._jobs if other is not job]
            self._finished.update(dict.fromkeys(job.students, job))
            job.order = replace(job.order, arguments={"plans": job.order.plans})  # drop the data
            job.ended.set()
        self._wake.set()

    def _dispatch(self) -> None:
        from models.training.connection import Connection  # Dask takes a second to import

        connection = None
        while not self._closed.is_set():
            self._wake.clear()
            try:
                connection = connection or Connection()
                self.workers = connection.workers()
                self._assign(connection)
            except Exception as error:
                logging.getLogger(__name__).warning("No training cluster: %r", error)
                if connection:
                    connection.close()
                connection, self.workers = None, {}
                self._fail_waiting(error)
            self._wake.wait(0.25 if self._jobs else 2 if connection else 60)
            with self._lock:
                self._finished.expire()
        if connection:
            connection.close()

    def _fail_waiting(self, error: Exception) -> None:
        unreachable = Problem(
            "The training computers cannot be reached. Try again, and tell your teacher "
            "if it keeps happening."
        )
        with self._lock:
            for job in [job for job in self._jobs if not job.address]:
                job.problem = error if isinstance(error, Problem) else unreachable
                self._finish(job)

    def _assign(self, connection: "Connection") -> None:
        with self._lock:
            busy = {job.address for job in self._jobs} | connection.retired
            for job in [job for job in self._jobs if not job.address]:
                free = [
                    (slot != "short", address)
                    for address, slot in self.workers.items()
                    if address not in busy and (job.short or slot == "any")
                ]
                if free:
                    job.address, job.started = min(free)[1], time.monotonic()
                    busy.add(job.address)
                    slot = self.workers[job.address]
                    arguments = (job, connection, OVERTIME_MINUTES[slot])
                    threading.Thread(target=self._see_through, args=arguments, daemon=True).start()

    def _see_through(self, job: Job, connection: "Connection", minutes: int) -> None:
        try:
            if run := attend(connection, job, minutes):
                if job.share_done >= 1:  # one that ended early says nothing about the estimates
                    taken = (time.monotonic() - job.started) / job.order.seconds
                    self.pace *= (taken / self.pace) ** (0.1 if job.short else 0.4)
                self._keep(job, run)
        except Problem as problem:
            job.problem = problem
        self._finish(job)

    def _keep(self, job: Job, run: Run) -> None:
        """On a full disk the student still gets the run, and the reason that it is not kept."""
        job.record = runs.Record.of(job.order, run, "private" if job.order.private else "unsaved")
        if not job.order.private:
            runs.keep(job.record)
            job.record = replace(job.record, origin="cached")


BOARD = Board()
