"""The detector on photos whose contents are known, and beside Transformers."""

import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from benchmarks.driving import change, open_lesson
from classroom import photos
from models import paths, store
from models.pretrained.detection import DETECTOR, resized
from models.pretrained.detection_boxes import overlap
from models.pretrained.detection_names import CHINESE, KNOWN

CUP, SPOON = (0.29, 0.04, 0.68, 0.72), (0.54, 0.16, 0.71, 0.82)


@pytest.fixture(scope="module")
def detector():
    return store.get(DETECTOR)


def found(detector, photo):
    guesses = detector.guess(np.asarray(photo))
    return {guesses.names[index]: guesses.boxes[index] for index in guesses.above(0.9)}


def test_it_loads_and_finds_a_cat_without_torchvision_or_timm():
    script = """
import sys
sys.modules.update(torchvision=None, timm=None)
import numpy
from PIL import Image
from models.pretrained.detection_standalone import find_objects
from models.pretrained.hub import DETR
cat = numpy.asarray(Image.open("assets/photos/cat.jpg"))
print(find_objects(DETR.repository, DETR.revision, cat, 0.9).names)
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=paths.APP, capture_output=True)
    assert run.stdout.strip() == b"['cat']", run.stderr


def test_boxes_lie_on_the_objects_and_follow_a_mirror(detector):
    coffee = photos.example("coffee")
    boxes = found(detector, coffee)
    mirrored = found(detector, coffee.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
    assert set(boxes) == {"cup", "spoon", "dining table"}
    for name, (left, top, right, bottom) in {"cup": CUP, "spoon": SPOON}.items():
        assert overlap(boxes[name], np.array([left, top, right, bottom])).iou > 0.8
        assert overlap(mirrored[name], np.array([1 - right, top, 1 - left, bottom])).iou > 0.8


def test_the_exercises_two_failures(detector):
    assert found(detector, photos.example("rocket")) == {}
    assert set(found(detector, photos.example("astronaut"))) == {"person", "bottle"}


def test_everyday_photos(detector, course_data):
    answers = {"dog": {"dog"}, "jockey": {"horse", "person"}, "zebra": {"zebra"}}
    for name, answer in answers.items():
        assert set(found(detector, Image.open(course_data / "photos" / f"{name}.jpg"))) == answer


def test_a_guess_looks_at_its_own_object(detector):
    guesses = detector.guess(np.asarray(photos.example("coffee")))
    index = next(i for i in guesses.surest_first if guesses.names[i] == "spoon")
    attention = guesses.attention[index]
    row, column = np.add(np.unravel_index(attention.argmax(), attention.shape), 0.5)
    assert attention.sum() == pytest.approx(1, abs=0.02)
    assert SPOON[0] - 0.05 < column / attention.shape[1] < SPOON[2] + 0.05
    assert SPOON[1] - 0.05 < row / attention.shape[0] < SPOON[3] + 0.05


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (2, 3000)])
def test_a_blank_picture_of_any_shape_has_no_objects(detector, size):
    assert found(detector, Image.new("RGB", size, "white")) == {}
    assert max(resized(Image.new("RGB", size)).size) <= 1333


def test_every_name_has_its_own_chinese(detector):
    assert set(CHINESE) == set(detector.names.values())
    assert len({CHINESE[name] for name in KNOWN}) == 80
    "".join(CHINESE.values()).encode("cp950")  # Big5 has no Simplified characters


def test_iou_is_what_counting_pixels_gives():
    rng = np.random.default_rng(0)
    for _ in range(200):
        boxes = np.sort(rng.integers(0, 12, (2, 2, 2)), axis=1).reshape(2, 4)
        masks = np.zeros((2, 12, 12), bool)
        for mask, (left, top, right, bottom) in zip(masks, boxes, strict=True):
            mask[top:bottom, left:right] = True
        expected = masks.all(axis=0).sum() / max(1, masks.any(axis=0).sum())
        assert overlap(*boxes).iou == pytest.approx(expected)


def test_no_display_control_runs_the_model_again(detector, monkeypatch):
    page = open_lesson("detection")
    assert "cat 貓" in str([html.value for html in page.get("html")])
    monkeypatch.setattr(detector, "network", None)
    counts = []
    for percent in (0, 30, 90, 100):
        change(page, "detection/threshold", percent)
        counts.append(page.get("bidi_component")[0].proto.json.count('"kind": "line"'))
    assert counts[0] == 100 > counts[1] > counts[2] == 5 > counts[3] == 0
    for key, value in [("names", False), ("view", "look"), ("guess", "3"), ("view", "overlap")]:
        assert change(page, f"detection/{key}", value)
        assert not page.exception


def test_a_students_photo_is_remembered_only_in_their_session():
    page = open_lesson("detection", photo="upload")
    page.session_state["photos/photo"] = Image.new("RGB", (900, 20))
    assert not page.run().exception
    (guesses,) = page.session_state["results"].values()
    assert guesses.attention.shape == (100, 1, 42)
