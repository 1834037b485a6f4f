"""Every complete notebook runs away from this project, and gives the page's numbers."""

import json
import pickle
import subprocess
import sys
from dataclasses import replace

import nbformat
import numpy as np
import pytest

from benchmarks.driving import LESSONS, open_lesson, views_of
from classroom import export
from models import paths
from models.training import worker
from models.training.orders import Loaded, Order, picture_data

# Runs each notebook in a namespace of its own, with this project made impossible to import.
RUNNER = """
import contextlib, dataclasses, io, json, pickle, sys, types
sys.modules.update(models=None, classroom=None, openvino=None)
import keras, numpy
sample = numpy.load(sys.argv[1])
parts = [(sample[f"x_{part}"], sample[f"y_{part}"]) for part in ("train", "test")]
keras.datasets.mnist.load_data = lambda: parts  # its first pictures, with no download
for path in sys.stdin:
    module = sys.modules["notebook"] = types.ModuleType("notebook")
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            for cell in json.load(open(path.strip(), encoding="utf-8"))["cells"]:
                if cell["cell_type"] == "code" and not "".join(cell["source"]).startswith("%pip"):
                    exec("".join(cell["source"]), vars(module))
        found = [dataclasses.asdict(v) for k, v in vars(module).items() if k.startswith("result")]
        pickle.dump(found, open(path.strip() + ".out", "wb"))
        print("ok", flush=True)
    except Exception as error:
        print(repr(repr(error)), flush=True)
"""


@pytest.fixture(scope="module")
def run_notebook(tmp_path_factory):
    folder = tmp_path_factory.mktemp("colab")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "-I", "-c", RUNNER, paths.ASSETS / "mnist" / "sample.npz"]
    with subprocess.Popen(command, cwd=folder, **pipes) as runner:

        def run(calls):
            text = export.notebook(calls, "# Title")
            nbformat.validate(nbformat.reads(text, 4))
            (folder / "lesson.ipynb").write_text(text, "utf-8")
            print("lesson.ipynb", file=runner.stdin, flush=True)
            assert runner.stdout.readline() == "ok\n"
            return pickle.loads((folder / "lesson.ipynb.out").read_bytes())

        yield run


def calls_of(slug, **options):
    return open_lesson(slug, tab="code", **options).session_state["calls"]


def trained_small(call):
    """A training call at a size for tests, with the result that a worker gives."""
    if "plans" not in call.arguments:
        return call
    small = {"plans": [replace(plan, rows=300, epochs=1) for plan in call.arguments["plans"][:2]]}
    if isinstance(call.arguments.get("data"), Loaded):
        small["data"] = picture_data("mnist", 300)
    order = Order(call.function, call.arguments | small, 0, 0, "")
    return export.Call(call.function, order.arguments, worker.perform(order))


def assert_same(theirs, ours, tolerance=0):
    if hasattr(ours, "__dataclass_fields__"):
        ours = vars(ours)
    if isinstance(ours, dict):
        assert theirs.keys() == ours.keys()
        theirs, ours = list(theirs.values()), list(ours.values())
    if isinstance(ours, bytes):  # a saved model, which holds the time of day
        assert theirs[:2] == ours[:2] == b"PK"
    elif isinstance(ours, list | tuple):
        for pair in zip(theirs, ours, strict=True):
            assert_same(*pair, tolerance)
    elif tolerance and np.asarray(ours).dtype.kind == "f":
        np.testing.assert_allclose(theirs, ours, atol=tolerance)
    elif np.asarray(ours).dtype == np.float32:
        np.testing.assert_allclose(theirs, ours, rtol=1e-4, atol=1e-5)
    elif np.asarray(ours).dtype.kind == "f":
        np.testing.assert_allclose(theirs, ours, rtol=1e-6, atol=1e-9)
    else:
        np.testing.assert_array_equal(theirs, ours)


@pytest.mark.parametrize(("slug", "view"), [(s, view) for s in LESSONS for view in views_of(s)])
def test_the_notebook_gives_the_pages_numbers(run_notebook, slug, view):
    calls = list(map(trained_small, calls_of(slug, view=view)))
    if not calls:
        assert slug == "what-is-ml"  # its history and its quiz compute nothing
        return
    for theirs, call in zip(run_notebook(calls), calls, strict=True):
        if call.tolerance:
            theirs = {field: theirs[field] for field in call.result}
        assert_same(theirs, call.result, call.tolerance)
    to_fill = export.cells(calls, blanks=True)
    assert any("____" in cell for cell in to_fill)
    compile("\n".join(to_fill), "blanks", "exec")
    assert "✎" not in export.script(calls)


def test_a_large_upload_travels_whole_and_its_headings_stay_out_of_the_code(run_notebook):
    rows = np.random.default_rng(0).normal(size=(6000, 2))
    table = "x'); import os #,y\n" + "\n".join(f"{x},{y}" for x, y in rows)
    calls = calls_of("linear-regression", upload=table, view="least-squares")
    assert run_notebook(calls)[0]["b1"] == pytest.approx(np.polyfit(*rows.T, 1)[0])
    assert "import os" not in json.dumps(export.cells(calls))


def test_the_digits_notebook(run_notebook):
    from models import store
    from models.neural.digits.frame import frame_like_mnist
    from models.neural.digits.reader import DIGITS

    (call,) = calls_of("digits")
    picture = frame_like_mnist(call.arguments["ink"].astype(np.float32))
    expected = store.get(DIGITS).cnn(picture.reshape(1, 28, 28, 1))[0][0]
    (guess,) = run_notebook([call])
    assert guess["digit"] == 7
    assert np.allclose(guess["probabilities"], expected, atol=5e-3)


def test_the_sentiment_notebook(run_notebook):
    from demos.sentiment import predict

    (call,) = calls_of("sentiment")
    expected = predict(call.arguments["review"])["positive"]
    assert run_notebook([call])[0]["positive"] == pytest.approx(expected, abs=5e-3)


def test_the_imagenet_notebook(run_notebook):
    from demos.imagenet import predict

    (call,) = calls_of("imagenet")
    best = run_notebook([call])[0]["output"][0]
    assert predict(call.arguments["jpeg"].tobytes())[best["label"]] == pytest.approx(
        best["score"], abs=0.05
    )


def test_the_pipelines_notebook(run_notebook):
    from test_pipelines import ask

    calls = calls_of("pipelines")
    mood, word, names, topic, story = (result["output"] for result in run_notebook(calls))
    texts = [call.arguments["text"] for call in calls]
    assert ask("sentiment-analysis", texts[0])["positive"] == pytest.approx(
        mood[0]["score"], abs=0.02
    )
    assert ask("fill-mask", texts[1])[0]["tokyo"] == pytest.approx(word[0]["score"], abs=0.03)
    assert [mark.span for mark in ask("ner", texts[2])] == [(n["start"], n["end"]) for n in names]
    labels = ask("zero-shot-classification", texts[3], "sports, cooking")
    assert list(labels.values()) == pytest.approx(topic["scores"], abs=0.03)
    assert (
        texts[4] + ask("text-generation", texts[4], options=[0, None, 20])
        == story[0]["generated_text"]
    )
