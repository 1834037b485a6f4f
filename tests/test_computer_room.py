"""A real scheduler and two workers on loopback, all from the installed wheel."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import psutil
import pytest
from test_training_jobs import endless, finished, running, tiny, until

from models.neural.dense.plan import DensePlan, order
from models.training import trust
from models.training.board import Board


@pytest.fixture(scope="module")
def room(installed, tmp_path_factory):
    """Starts `ai-lab` commands as on other computers: an empty cache each, and no data."""
    folder = tmp_path_factory.mktemp("room")

    @contextmanager
    def command(*words, site=installed.site, key=folder / "classroom.pem"):
        settings = {"PYTHONPATH": site, "AI_LAB_KEY": key, "AI_LAB_DATA": ""}
        settings["AI_LAB_HOME"] = tmp_path_factory.mktemp("home")
        environment = os.environ | {name: str(value) for name, value in settings.items()}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen(
            [installed.script, *words], cwd=folder, env=environment, **pipes
        ) as p:
            try:
                yield p
            finally:
                family = psutil.Process(p.pid).children(recursive=True) if p.poll() is None else []
                p.terminate()
                _, alive = psutil.wait_procs(family, timeout=20)
                assert [x for x in alive if x.status() != psutil.STATUS_ZOMBIE] == []

    with (
        command("scheduler", "--host", "127.0.0.1", "--port", "0") as scheduler,
        pytest.MonkeyPatch.context() as patch,
    ):
        address = next(line for line in scheduler.stdout if "tls://" in line).split()[-1]
        patch.setenv("AI_LAB_SCHEDULER", address)
        patch.setenv("AI_LAB_KEY", str(folder / "classroom.pem"))
        yield command, address


@pytest.fixture(scope="module")
def board(room):
    command, address = room
    with ExitStack() as stack:
        for _ in range(2):
            stack.enter_context(command("worker", address))
        board = Board()
        stack.callback(board.close)
        board.start()
        until(lambda: len(board.workers) == 4)
        yield board


def test_two_computers_train_at_once(board):
    first, second = (running(board.submit(student, endless())) for student in "ab")
    assert first.address != second.address
    assert finished(board.submit("c", tiny())).record.run.accuracy > 0.4
    for student, job in (("a", first), ("b", second)):
        board.stop(student)
        assert finished(job).problem is None


def test_a_computer_with_no_data_gets_it_from_the_app(course_data, board):
    wanted = order("fashion_mnist", [DensePlan(rows=2000, epochs=2)])
    assert finished(board.submit("a", replace(wanted, private=True))).record.run.accuracy > 0.6


def test_a_different_version_is_refused(room, installed, tmp_path):
    command, address = room
    site = shutil.copytree(
        installed.site, tmp_path / "site", ignore=shutil.ignore_patterns("assets")
    )
    with (site / "ai_lab/models/neural/fitting.py").open("a") as source:
        source.write("PATIENCE = 5\n")
    with command("worker", address, site=site) as worker:
        assert "different version" in worker.stdout.read() and worker.wait() == 1


def test_another_key_no_key_and_no_tls_are_refused(room, tmp_path):
    command, address = room
    (tmp_path / "other.pem").write_text(trust.new_key())
    for where, key, cause in (
        (address, "other.pem", "same classroom.pem"),
        (address, "missing.pem", "key cannot be read"),
        (address.replace("tls://", ""), "other.pem", "must start with tls://"),
    ):
        with command("worker", where, key=tmp_path / key) as worker:
            assert cause in worker.stdout.read() and worker.wait() == 1
