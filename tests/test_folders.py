"""Zips of folders as students' computers really make them."""

import io
import time
import zipfile

import pytest
from PIL import Image

from models.data import folders
from models.problem import Problem


def png(colour="red"):
    file = io.BytesIO()
    Image.new("RGB", (8, 8), colour).save(file, "png")
    return file.getvalue()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, data in (files if isinstance(files, dict) else dict.fromkeys(files)).items():
            archive.writestr(name, png() if data is None else data)
    return packed.getvalue()


def listed(data, limit=100):
    return folders.list_zip(folders.open_zip(data), limit)


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ("cat/1.jpg dog/1.PNG", "cat dog"),
        ("my/set/cat/in/1.jpg my/set/cat/out/1.jpg my/set/dog/1.jpg cover.jpg", "cat cat dog"),
        ("train/cat.1.jpg train/dog.1.jpg", "cat dog"),
        ("cat.1.jpg dog.1.jpg", "cat dog"),
        ("train/cat.1.jpg train/dog.1.jpg test1/1.jpg", "cat dog"),
        ("s/train/cat/1.jpg s/train/dog/1.jpg s/validation/cat/2.jpg", "cat dog cat?"),
        ("train/1.jpg bus/1.jpg", "bus train"),
        ("pens/1.jpg pens/2.jpg", "pens pens"),
        (r"貓\1.jpg 狗\1.jpg", "狗 貓"),
        ("../a/1.jpg /b/1.jpg", "a b"),
    ],
)
def test_layouts(paths, expected):
    members = listed(zipped(paths.split())).members
    assert [member.label + "?" * member.for_testing for member in members] == expected.split()


@pytest.mark.parametrize("encoding", ["cp950", "utf-8"])
def test_names_with_no_utf8_mark(encoding):
    names = [name.encode(encoding) for name in ("許功蓋", "剪刀")]  # Big5 has backslashes here
    stand_ins = [letter * len(name) for letter, name in zip("AB", names, strict=True)]
    data = zipped([f"{name}/1.png" for name in stand_ins])
    for stand_in, name in zip(stand_ins, names, strict=True):
        data = data.replace(stand_in.encode() + b"/", name + b"/")
    assert set(listed(data).labels) == {"許功蓋", "剪刀"}


def test_it_says_what_it_skipped():
    files = dict.fromkeys(["a/1.png", "b/1.png", "__MACOSX/a/._1.png", "a/.DS_Store", "b/x.txt"])
    listing = listed(zipped(files | {"loose.png": None, "b/2.png": b"not a picture", "a/": b""}))
    read = list(folders.decode(listing.members, lambda photo: photo, listing.notes))
    assert [member.label for member, _photo in read] == ["a", "b"]
    assert [note.values.get("count") for note in listing.notes] == [3, 1, 1, None]


def test_a_large_set_is_sampled_evenly():
    listing = listed(zipped([f"{c}/{i}.png" for c in "ab" for i in range(50)] + ["c/1.png"]), 21)
    assert [[m.label for m in listing.members].count(c) for c in "abc"] == [10, 10, 1]
    assert str(listing.notes[0]) == "Using an even sample of 21 of 101 pictures."


def test_what_cannot_work_is_refused_quickly(monkeypatch):
    monkeypatch.setattr(folders, "MAX_FILES", 50)
    monkeypatch.setattr(folders, "MAX_UNPACKED_MEGABYTES", 1)
    good = zipped(["a/1.png", "b/1.png"])
    refused = [
        ("too large", zipped([f"a/{index}.png" for index in range(51)])),
        ("too large", zipped({"a/1.png": bytes(2**21)})),
        ("damaged", good[:-30]),
        ("damaged", zipped(["a/1.png"], zipfile.ZIP_BZIP2)),
        ("No classes", zipped(["1.png", "notes.txt"])),
        ("No classes", zipped([])),
        ("10 classes", zipped([f"{index}/1.png" for index in range(11)])),
    ]
    start = time.process_time()
    for cause, data in refused:
        with pytest.raises(Problem, match=cause):
            listed(data)
    assert time.process_time() - start < 1


def classes_of(*paths, otherwise=""):
    split = [tuple(path.split("/")) for path in paths]
    members = folders.list_paths(split, lambda path: bytes, 100, otherwise).members
    return {(member.label, member.for_testing) for member in members}


@pytest.mark.parametrize(
    ("training", "testing"),
    [("train_data", "test_data"), ("seg_train", "seg_test"), ("訓練資料", "測試資料")],
)
def test_training_and_test_folders_are_not_classes(training, testing):
    paths = [f"{part}/{name}/1.jpg" for part in (training, testing) for name in ("cat", "dog")]
    expected = {(name, part) for name in ("cat", "dog") for part in (False, True)}
    assert classes_of(*paths) == classes_of(*paths, "single_prediction/1.jpg") == expected


def test_a_train_and_a_test_tube_are_classes():
    assert classes_of("train/1.jpg", "test tube/1.jpg") == {("train", False), ("test tube", False)}


def test_screenshots_and_loose_photos_make_one_class():
    assert classes_of("rock/截圖 3.14.05.png", "rock/截圖 3.15.09.png") == {("rock", False)}
    assert classes_of("IMG_1.jpg", "IMG_2.jpg", otherwise="paper") == {("paper", False)}
