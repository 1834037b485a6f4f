import base64
import io
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from benchmarks.driving import change, open_lesson
from classroom import photos
from models import store
from models.pretrained import hub
from models.pretrained.imagenet import RESNET50, Recogniser
from models.pretrained.inside import backward, painting, pictures, probes, steps
from models.training import runs, worker
from models.training.board import BOARD

PHOTO = probes.framed(photos.example("cat"))
CROP = probes.middle(PHOTO)
SMALL, STYLE = steps.resized(CROP, 64), steps.resized(pictures.load("glass"), 64)
OSTRICH = 9


@pytest.fixture(scope="module")
def model():
    return store.get(RESNET50)


@pytest.fixture(scope="module")
def autograd():
    from models.pretrained.inside import standalone

    return standalone, standalone.load(hub.RESNET50.repository, hub.RESNET50.revision)


def correlation(ours, theirs):
    return np.corrcoef(np.ravel(ours), np.ravel(theirs))[0, 1]


def test_the_layers_are_the_reference_models(model, autograd):
    standalone, network = autograd
    expected = standalone.layers(network, CROP)
    blocks = network.resnet.encoder.stages[-1].layers
    expected.append(blocks[1](blocks[0](expected[3][None]))[0])
    layers = model.layers(CROP)
    for ours, theirs in zip(layers, expected, strict=True):
        assert ours.shape == theirs.shape
        assert correlation(ours, theirs.numpy()) > 0.99
    assert tuple(len(maps) for maps in layers[:5]) == probes.FILTERS


@pytest.mark.parametrize("score", ["class", "filter", "dream", "style"])
def test_the_backward_pass_agrees_with_autograd(model, autograd, score):
    standalone, network = autograd
    picture, inputs = SMALL[::-1].copy(), []
    if score == "class":
        picture, inputs = CROP, [np.eye(1, 1000, OSTRICH, np.float32)]
        ours = backward.towards_class(model.path, exact=True)
        theirs = standalone.class_slope(network, OSTRICH)
    elif score == "filter":
        inputs = [np.eye(1, 512, 7, np.float32)[..., None, None]]
        ours = backward.towards_filter(model.path, 2, 64, exact=True)
        theirs = standalone.filter_slope(network, 2, 7)
    elif score == "dream":
        ours = backward.towards_dream(model.path, 2, 64, exact=True)
        theirs = standalone.dream_slope(network, 2)
    else:
        ours = backward.towards_style(model.path, SMALL, STYLE, 3, exact=True)
        theirs = standalone.style_slope(network, SMALL, STYLE, 3)
    (value, gradient), (true_value, true_gradient) = (
        slope(picture) for slope in (probes.slope_of(ours, *inputs), theirs)
    )
    assert value == pytest.approx(true_value, rel=0.01, abs=0.01)
    assert correlation(gradient, true_gradient) > 0.96  # rounded weights switch a few ReLUs
    assert np.linalg.norm(gradient) == pytest.approx(np.linalg.norm(true_gradient), rel=0.05)


def test_a_grown_picture_excites_its_filter_more_than_the_photo_does(model):
    walk = probes.walk(model, CROP)
    index = int(walk.liveliest[2][0])
    grown = probes.ideal(model, 2, index).picture
    tiled = np.tile(grown, (3, 3, 1))[:224, :224]
    assert model.layers(tiled).stage2[index].mean() > 2 * walk.maps[2][index].mean(dtype=float)


def test_peaks_are_apart_and_a_silent_filter_has_none():
    response = np.zeros((7, 7))
    assert probes.peaks(response, 80) == []
    response[1, 2], response[1, 3], response[6, 0] = 5, 4, 3
    assert probes.peaks(response, 80) == [(80, 48, 5), (16, 208, 3)]


def test_occlusion_finds_the_one_place_that_matters():
    photo = np.full((224, 224, 3), 255, np.uint8)
    lost = steps.occlusion(lambda picture: float(picture[48, 176, 0] == 255), photo, 32)
    assert np.argwhere(lost).tolist() == [[1, 5]]
    assert (steps.covered(photo, (-1e9, 1e9), 48) == steps.GREY).sum() == 24 * 24 * 3


def test_hiding_the_rocket_makes_the_wrong_answer_surer_as_the_exercise_says(model):
    crop = probes.middle(probes.framed(photos.example("rocket")))
    before = probes.probabilities(model, crop)
    after = probes.probabilities(model, steps.covered(crop, (112, 80), 80))
    assert "platform" in model.english[str(before.argmax())]
    assert after[before.argmax()] > before.max()


def test_the_saved_file_fools_the_demo_and_shuffled_noise_does_not(model):
    from demos.imagenet import predict

    made, file = probes.fool(model, PHOTO, OSTRICH, 4), io.BytesIO()
    Image.fromarray(made.picture).save(file, "png")
    assert np.abs(made.picture.astype(int) - PHOTO).max() <= 4
    answers = predict(file.getvalue())
    assert answers[model.english[str(OSTRICH)]] == made.guesses["fooled"].probability > 0.8
    assert "cat" in made.guesses["photo"].english
    assert "cat" in made.guesses["random"].english


@pytest.mark.parametrize("style", [None, STYLE], ids=["dream", "style"])
def test_a_painting_of_own_pixels_is_private_shows_progress_and_raises_its_score(model, style):
    photo = steps.resized(CROP, 128 if style is None else 64)
    order = painting.order(replace(painting.DREAM, epochs=12), photo, style)
    watch = SimpleNamespace(check=lambda: None)
    run = worker.perform(order, watch)
    (sketch,) = watch.curves
    assert order.private
    assert [row[0] for row in sketch.training] == list(range(1, 13))
    assert sketch.training[-1][1] > sketch.training[0][1]
    for url, side in ((sketch.picture, painting.PREVIEW_SIDE), (run.extras["after"], len(photo))):
        assert Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).size == (side, side)


def test_a_painting_stops_when_asked(model):
    def check():
        raise InterruptedError

    watch = SimpleNamespace(check=check)
    with pytest.raises(InterruptedError):
        worker.perform(painting.order(painting.STYLE, SMALL, STYLE), watch)
    assert len(watch.curves[0].training) == 1


def test_a_worker_without_the_model_says_so(monkeypatch, tmp_path):
    monkeypatch.setenv("AI_LAB_HOME", str(tmp_path))
    assert "ai-lab fetch" in worker.work("ticket", painting.STORED["dream"].order)


@pytest.mark.parametrize("kind", painting.STORED)
def test_it_opens_on_a_stored_painting_and_starts_no_job(kind, monkeypatch):
    monkeypatch.setattr(BOARD, "submit", lambda *_: pytest.fail("A job was started"))
    page = open_lesson("inside-cnn", view="paint", kind=kind)
    assert runs.find(painting.STORED[kind].order.key).origin == "stored"
    assert any("Stored picture" in caption.value for caption in page.caption)
    assert not any("not painted yet" in text.value for text in page.markdown)


def test_choosing_a_layer_or_filter_does_not_rerun_the_model(monkeypatch):
    page = open_lesson("inside-cnn", view="layers")
    monkeypatch.setattr(Recogniser, "layers", None)
    monkeypatch.setattr(store.get(RESNET50), "network", None)
    assert change(page, "inside-cnn/layer", "1")
    assert change(page, "inside-cnn/filter", 5)
    assert not page.exception


@pytest.mark.parametrize("view", ["layers", "filter", "hide", "noise", "paint"])
def test_an_own_photo_of_one_pixel_works_and_stays_in_the_session(view):
    page = open_lesson("inside-cnn", view=view, photo="upload")
    page.session_state["photos/photo"] = Image.new("RGB", (1, 1))
    assert not page.run().exception
    assert view == "paint" or len(page.session_state["results"]) > 0
