"""The queue, on a real local cluster."""

import errno
import ipaddress
import itertools
import os
import socket
import time
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from models.neural.dense.plan import DensePlan, order
from models.problem import Problem
from models.training import board as queue
from models.training import runs, worker
from models.training.board import BOARD

SEEDS = itertools.count(100)


def tiny():
    return order(
        "mnist", [DensePlan(rows=2000, epochs=2, width=16, learning_rate=0.01, seed=next(SEEDS))]
    )


def endless():
    """Long enough to be stopped in time, with seconds between two points of its curve."""
    plan = DensePlan(rows=10_000, epochs=50, batch_size=1, depth=1, width=16, seed=next(SEEDS))
    return replace(order("mnist", [plan]), seconds=100)


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def running(job):
    until(lambda: job.ended.is_set() or (job.curves and job.curves[0].training))
    assert not job.ended.is_set(), job.problem
    return job


def finished(job):
    until(job.ended.is_set)
    return job


def cluster_processes():
    children = psutil.Process().children()
    (root,) = (c for c in children if "models.training.cluster" in c.cmdline())
    return [root, *root.children(recursive=True)]


@pytest.fixture(autouse=True)
def nobody_waiting():
    BOARD.start()
    until(lambda: len(BOARD.workers) == 2)
    yield
    for student in "abcdef":
        BOARD.stop(student)
    until(lambda: not BOARD._jobs)


def test_35_students_cause_one_training_and_the_36th_none():
    wanted = tiny()
    jobs = [BOARD.submit(f"student {seat}", wanted) for seat in range(35)]
    BOARD.stop("student 0")
    assert len(set(jobs)) == 1
    record = finished(jobs[0]).record
    assert record.run.accuracy > 0.4
    assert (BOARD.job_of("student 0"), BOARD.job_of("student 34")) == (None, jobs[0])
    late = BOARD.submit("late", wanted)
    assert late.ended.is_set() and not late.address
    assert late.record.run == record.run


def test_short_jobs_pass_a_queue_of_long_ones():
    first = running(BOARD.submit("a", endless()))
    second, third = BOARD.submit("b", endless()), BOARD.submit("c", endless())
    assert finished(BOARD.submit("d", tiny())).record
    assert (BOARD.place(second), BOARD.place(third), first.ended.is_set()) == (1, 2, False)
    with pytest.raises(Problem, match="in training already"):
        BOARD.submit("b", tiny())
    BOARD.stop("b")
    assert (second.ended.is_set(), BOARD.place(third)) == (True, 1)
    BOARD.stop("a")
    running(third)
    assert (first.record, first.problem, runs.find(first.key)) == (None, None, None)


def test_a_private_run_is_neither_shared_nor_written():
    wanted = replace(tiny(), private=True)
    mine, theirs = BOARD.submit("a/tab", wanted), BOARD.submit("b", wanted)
    assert mine is not theirs
    assert finished(mine).record.origin == finished(theirs).record.origin == "private"
    assert list(runs.cache().glob(f"*{wanted.key}*")) == []
    assert (BOARD.job_of("a/tab"), BOARD.job_of("a/next student's tab")) == (mine, None)
    assert list(mine.order.arguments) == ["plans"]
    assert mine.record.run.predicted == theirs.record.run.predicted  # the seed decides everything


def test_a_killed_worker_gives_a_message_and_the_next_job_works():
    job = running(BOARD.submit("a", endless()))
    port = int(job.address.rpartition(":")[2])
    for process in cluster_processes():
        if any(c.status == "LISTEN" and c.laddr.port == port for c in process.net_connections()):
            process.kill()
    assert "stopped unexpectedly" in str(finished(job).problem)
    assert list(runs.cache().glob(f"*{job.key}*")) == []
    assert finished(BOARD.submit("a", replace(tiny(), seconds=100))).record


def test_a_full_disk_gives_the_run_a_message_and_no_half_written_model(monkeypatch):
    def full(path, content):
        with path.open("wb") as file:
            file.write(content[:100])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", full)
        job = finished(BOARD.submit("a", tiny()))
    assert "disk space" in str(job.problem) and job.record.origin == "unsaved"
    assert [path for path in runs.cache().glob(f"*{job.key}*") if path.is_dir()] == []
    assert finished(BOARD.submit("a", tiny())).record.origin == "cached"


def test_a_workers_own_full_disk_is_named(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(worker, "perform", full)
    assert worker.work("ticket", tiny()) == worker.DISK_FULL


def test_limits_on_size_and_time(monkeypatch):
    for plan, cause in (
        (DensePlan(depth=10, width=1024), "parameters"),
        (DensePlan(batch_size=1, epochs=50), "minutes"),
    ):
        with pytest.raises(Problem, match=cause):
            BOARD.submit("a", order("mnist", [plan]))
    monkeypatch.setitem(queue.OVERTIME_MINUTES, "any", 0.01)
    assert "which is the limit" in str(finished(BOARD.submit("a", endless())).problem)


def test_the_cache_drops_the_least_recently_used_and_ignores_damage(monkeypatch, tmp_path):
    record = finished(BOARD.submit("a", tiny())).record
    monkeypatch.setenv("AI_LAB_HOME", str(tmp_path))
    monkeypatch.setattr(runs, "CACHE_MEGABYTES", 0.4)  # three of these
    keys = [f"{number:016x}" for number in range(4)]
    for age, key in enumerate(keys[:3]):
        runs.keep(replace(record, key=key))
        os.utime(runs.cache() / key, (age, age))
    runs.find(keys[0])
    runs.keep(replace(record, key=keys[3]))
    (runs.cache() / keys[3] / "model.keras").write_bytes(b"half")
    assert [bool(runs.find(key)) for key in keys] == [True, False, True, False]
    assert runs.find("../models/digits") is None


def test_the_cluster_listens_on_this_computer_only_and_only_for_tls():
    sockets = [c for process in cluster_processes() for c in process.net_connections()]
    listening = {c.laddr for c in sockets if c.status == "LISTEN"}
    assert len(listening) == 5  # the scheduler, two nannies and two workers
    for address in listening:
        assert ipaddress.ip_address(address.ip).is_loopback
        with socket.create_connection(address, timeout=30) as plain:
            plain.sendall(b"GET / HTTP/1.0\r\n\r\n")
            try:
                answer = plain.recv(100)
            except ConnectionResetError:
                answer = b""
        assert answer[:1] in (b"", b"\x15")  # nothing, or a TLS alert
