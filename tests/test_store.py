import os
import subprocess
import sys
import threading
import time
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psutil
import pytest

from models import jobs, paths, store
from models.problem import Problem
from models.progress import Progress, ignore


@pytest.fixture(autouse=True)
def empty_store(tmp_path, monkeypatch):
    monkeypatch.setenv("AI_LAB_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(store, "SHIPPED", tmp_path / "shipped")
    monkeypatch.setattr(store, "_requests", OrderedDict())


def toy(name="toy", content="weights", events=None):
    events = [] if events is None else events

    def build(folder, report):
        events.append("build")
        time.sleep(0.05)
        (folder / "model").write_text(content)

    def load(folder):
        events.append("load")
        return (folder / "model").read_text()

    return store.Entry(name, {"content": content}, load, build)


def test_a_class_asking_together_causes_one_build_and_one_load():
    events = []
    with ThreadPoolExecutor(35) as pool:
        answers = list(pool.map(store.get, [toy(events=events)] * 35))
    assert answers == ["weights"] * 35
    assert events == ["build", "load"]


def test_a_restart_reuses_the_disk():
    events = []
    store.get(toy(events=events))
    store._requests.clear()
    store.get(toy(events=events))
    assert events == ["build", "load", "load"]


@pytest.mark.parametrize("file", ["model", store.MANIFEST])
@pytest.mark.parametrize("damage", [lambda path: path.write_text("wrights"), os.remove])
def test_a_damaged_model_is_rebuilt(file, damage):
    damage(store.prepare(toy(), ignore) / file)
    assert store.get(toy()) == "weights"


def test_other_settings_mean_another_model():
    store.get(toy(content="old"))
    assert store.get(toy(content="new")) == "new"


def test_a_full_disk_leaves_the_old_model_whole_and_the_next_try_works():
    folder = store.prepare(toy(content="old"), ignore)

    def run_out_of_space(draft, report):
        (draft / "model").write_text("ha")
        raise OSError(28, "No space left on device")

    with pytest.raises(Problem, match="disk space"):
        store.get(replace(toy(content="new"), build=run_out_of_space))
    assert [path.name for path in store.cache().iterdir() if path.is_dir()] == ["toy"]
    assert (folder / "model").read_text() == "old"
    assert store.get(toy(content="new")) == "new"


def test_own_training_comes_before_shipped_weights_until_it_is_damaged():
    entry = replace(toy(), build=None)
    with pytest.raises(Problem, match="ai-lab train toy"):
        store.get(entry)
    shipped, own = (
        store.save(entry, lambda folder: (folder / "model").write_text("x"), shelf)
        for shelf in (store.SHIPPED, store.cache())
    )
    assert store.find(entry) == own
    (own / "model").write_text("y")
    assert store.find(entry) == shipped


def test_the_least_recently_used_model_leaves_memory(monkeypatch):
    monkeypatch.setattr(store, "MEMORY_LIMIT", 2 * store.MEMORY_PER_DISK_BYTE * len("weights"))
    events = {name: [] for name in "abc"}
    for name in "abacab":
        store.get(toy(name, events=events[name]))
    assert {name: log.count("load") for name, log in events.items()} == {"a": 1, "b": 2, "c": 1}


def test_everyone_waiting_sees_the_progress():
    reported, finish = threading.Event(), threading.Event()

    def build(folder, report):
        report(Progress("downloading", 5, 10))
        reported.set()
        finish.wait()

    entry = store.Entry("slow", {}, str, build)
    first = store.request(entry)
    reported.wait()
    assert store.request(entry).progress == Progress("downloading", 5, 10)
    finish.set()
    first.future.result()


def chatty_job(report, name):
    print("a library's noise")
    report(Progress("converting"))
    raise Problem("No {name}", name=name)


def endless_job(report):
    report(Progress("converting"))
    time.sleep(120)


def test_a_job_reports_progress_and_problems(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(paths.APP / "tests"))
    reports = []
    with pytest.raises(Problem, match="No 斑馬"):
        jobs.run("test_store:chatty_job", reports.append, name="斑馬")
    assert reports == [Progress("converting")]


def test_a_job_ends_when_its_parent_is_killed(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(paths.APP / "tests"))
    script = "from models import jobs; jobs.run('test_store:endless_job', print)"
    command = [sys.executable, "-u", "-c", script]
    with subprocess.Popen(command, cwd=paths.APP, stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        children = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
    _, alive = psutil.wait_procs(children, timeout=10)
    assert children
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
