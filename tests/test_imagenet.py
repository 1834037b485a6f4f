import csv

import numpy as np
import pytest
from PIL import Image

from models import paths, store
from models.data.images import read_image
from models.pretrained import hub
from models.pretrained.download import download
from models.pretrained.imagenet import RESNET50, chinese_names
from models.progress import ignore


@pytest.fixture(scope="module")
def model():
    return store.get(RESNET50)


def example(name):
    return read_image((paths.ASSETS / "photos" / f"{name}.jpg").read_bytes())


def test_there_are_1000_different_chinese_names_in_the_models_order(model):
    names = chinese_names()
    assert len(set(names)) == len(names) == 1000
    by_english = {model.english[str(index)].split(",")[0]: name for index, name in enumerate(names)}
    expected = {"goldfish": "金魚", "zebra": "斑馬", "mouse": "滑鼠", "toilet tissue": "衛生紙"}
    assert expected.items() <= by_english.items()


def test_known_photos(model):
    assert model.recognise(example("coffee")).guesses[0].english == "espresso"
    assert "貓" in model.recognise(example("cat")).guesses[0].chinese


@pytest.mark.parametrize("corner", [0, 1])
def test_the_heat_map_follows_the_object(model, corner):
    photo = Image.new("RGB", (512, 512), "grey")
    photo.paste(example("cat").resize((260, 200)), (32 + 190 * corner, 32 + 250 * corner))
    evidence = model.recognise(photo).evidence
    row, column = np.unravel_index(evidence.argmax(), (7, 7))
    assert (row > 3, column >= 3.5) == (bool(corner),) * 2


def test_top_1_is_within_a_point_of_the_reference_model(model, course_data):
    import transformers

    reference = transformers.pipeline("image-classification", str(download(hub.RESNET50, ignore)))
    folder = course_data / "imagenet_sample"
    with (folder / "labels.csv").open() as file:
        rows = list(csv.DictReader(file))
    ours = theirs = 0
    for row in rows:
        truth, path = model.english[row["index"]], folder / row["file"]
        ours += model.recognise(read_image(path.read_bytes(), 256)).guesses[0].english == truth
        theirs += reference(str(path))[0]["label"] == truth
    print(f"top-1 of {len(rows)}: ours {ours}, reference {theirs}")
    assert ours >= theirs - 0.01 * len(rows)
