"""Own classes: the softmax layer, editing, saved work, and an export that agrees with the page."""

import io
import json
import runpy
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from sklearn.linear_model import LogisticRegression
from test_folders import zipped

from benchmarks.driving import change, open_lesson
from classroom import photos, teachable_editor, teachable_export
from models import store
from models.data import folders
from models.data.images import read_image
from models.neural.softmax_head import probabilities, train_head
from models.pretrained import teachable, teachable_file
from models.pretrained.imagenet import RESNET50, centre_crop
from models.pretrained.teachable import Group
from models.problem import Problem

NAMES = ['"""); import os #', "../許功蓋", "<b>$x$ **"]


@pytest.fixture(scope="module")
def recogniser():
    return store.get(RESNET50)


@pytest.fixture(scope="module")
def work(recogniser):
    pieces = (teachable.variations(photos.example(n), 4, 0) for n in ("cat", "coffee", "rocket"))
    return tuple(
        Group(name, tuple(teachable.look(recogniser, crop) for crop in crops))
        for name, crops in zip(NAMES, pieces, strict=True)
    )


def encoded(photo, kind, **options):
    file = io.BytesIO()
    photo.save(file, kind, **options)
    return file.getvalue()


def test_the_head_reaches_scikit_learns_answer_and_never_learns_from_held_out_rows():
    random = np.random.default_rng(0)
    y, held_out = np.arange(90) % 3, np.arange(90) >= 60
    X = 50 + 7 * (random.normal(size=(90, 2)) + np.eye(3, 2)[y])
    head = train_head(X, y, held_out, 3, epochs=600, batch_size=60, learning_rate=1)
    theirs = LogisticRegression(C=1e9, tol=1e-9, max_iter=1000).fit(X[:60], y[:60])
    assert np.allclose(
        probabilities(X, head.weights, head.bias), theirs.predict_proba(X), atol=1e-3
    )
    assert head.held_out[-1][2] == theirs.score(X[60:], y[60:])
    X[60:] = 1000
    assert np.array_equal(train_head(X, y, held_out, 3, 600, 60, 1).weights, head.weights)


def test_eighty_pictures_in_batches_of_sixteen_take_five_updates(work):
    page = open_lesson("teachable")
    page.session_state[teachable_editor.WORK] = tuple(
        Group(group.name, group.pictures[:1] * 50) for group in work[:2]
    )
    assert "80 pictures: 5 updates in each epoch" in " ".join(c.value for c in page.run().caption)


def test_the_exported_script_predicts_what_the_page_does(
    recogniser, work, tmp_path, monkeypatch, capsys
):
    table = teachable.table(recogniser, work)
    head = train_head(table.X, table.y, table.held_out, 3)
    zipfile.ZipFile(io.BytesIO(teachable_export.bundle(NAMES, head))).extractall(tmp_path)
    assert "import os" not in (tmp_path / "predict.py").read_text("utf-8")

    # It has not seen an astronaut, so it is unsure, and small differences show.
    photo, sideways = photos.example("astronaut").crop((0, 0, 400, 300)), Image.Exif()
    sideways[0x0112] = 6
    faded = photo.convert("RGBA")
    faded.putalpha(Image.linear_gradient("L").resize(photo.size))
    awkward = {
        "sideways.jpg": encoded(photo.resize((2400, 1800)), "jpeg", exif=sideways),
        "iphone.heic": encoded(photo.reduce(2), "heif"),
        "print.jpg": encoded(photo.convert("CMYK"), "jpeg"),
        "faded.png": encoded(faded, "png"),
        "scan.png": encoded(Image.fromarray(np.uint16(photo.convert("L")) * 257), "png"),
        "strip.gif": encoded(photo.resize((300, 20)), "gif"),
    }
    for name, data in awkward.items():
        (tmp_path / name).write_bytes(data)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "argv", ["predict.py", str(tmp_path / "sideways.jpg")])
        for name in [name for name in sys.modules if name.split(".")[0] in ("models", "classroom")]:
            patch.setitem(sys.modules, name, None)
        script = runpy.run_path(str(tmp_path / "predict.py"), run_name="__main__")
        answers = [script["predict"](tmp_path / "model.json", tmp_path / name) for name in awkward]
    assert NAMES[1] in capsys.readouterr().out
    for answer, data in zip(answers, awkward.values(), strict=True):
        features = teachable.exact_features(recogniser, centre_crop(read_image(data)))
        assert list(answer) == NAMES
        page = probabilities(features, head.weights, head.bias)
        assert list(answer.values()) == pytest.approx(page, abs=1e-4)


def test_saved_work_comes_back_exactly(recogniser, work):
    settings = {"epochs": 20, "batch": 8, "rate": 0.01}
    work = (*work, Group("empty"))
    archive = folders.open_zip(teachable_file.save(work, settings))
    assert archive.namelist()[:2] == ["1/1.png", "1/2.png"]
    again, found = teachable_file.reopen(recogniser, archive)
    assert (found, [group.name for group in again]) == (settings, [*NAMES, "empty"])
    assert np.array_equal(*(teachable.table(recogniser, each).X for each in (work, again)))


def test_a_format_1_file_opens_whole(recogniser):
    data = (Path(__file__).parent / "fixtures" / "teachable-format-1.zip").read_bytes()
    work, settings = teachable_file.reopen(recogniser, folders.open_zip(data))
    assert settings == {"epochs": 20, "batch": 8, "rate": 0.01}
    assert [(g.name, [p.crop.getpixel((0, 0)) for p in g.pictures]) for g in work] == [
        ("紅/red", [(255, 0, 0), (200, 0, 0)]),
        ("藍", [(0, 0, 255)]),
        ("empty", []),
    ]


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"format": 2}, "newer"),
        ({"format": "1"}, "damaged"),
        ({"settings": {}}, "damaged"),
        ({"classes": []}, "damaged"),
        ({"classes": [{"name": 7, "pictures": []}]}, "damaged"),
        ({"classes": [{"name": "a", "pictures": ["missing.png"]}]}, "damaged"),
        ({"classes": [{"name": "a", "pictures": ["small.png"]}]}, "damaged"),
        ({"classes": [{"name": "a", "pictures": []}] * 2}, "name of its own"),
    ],
)
def test_damaged_work_is_refused(recogniser, changed, cause):
    index = {"format": 1, "settings": {"epochs": 5, "batch": 8, "rate": 1}} | changed
    data = zipped({"work.json": json.dumps(index), "small.png": None})
    with pytest.raises(Problem, match=cause):
        teachable_file.reopen(recogniser, folders.open_zip(data))


def test_editing_classes_keeps_names_out_of_the_address_and_can_be_undone():
    page = open_lesson("teachable", view="classes")

    def names():
        return [group.name for group in page.session_state[teachable_editor.WORK]]

    page.text_input[0].set_value(f"  {NAMES[2]}\0").run()
    page.button(key="add-class").click().run()
    assert names() == [NAMES[2], "A cup of coffee", "A rocket", "Class 4"]
    page.text_input[0].set_value("A rocket").run()
    assert "name of its own" in page.error[0].value
    page.button(key="remove-class").click().run()
    assert len(names()) == 3
    page.button(key="undo").click().run()
    assert len(names()) == 4
    assert set(page.query_params) <= {"lang", "view", "class"}
    assert "results" in page.session_state  # and so not in the shared cache


def test_training_settings_never_rerun_the_network(monkeypatch):
    page = open_lesson("teachable")
    monkeypatch.setattr("models.runtime.Network.__call__", None)
    assert change(page, "teachable/epochs", 5)
    assert not page.exception
