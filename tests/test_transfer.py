"""Transfer learning: the borrowed block, what is kept apart, the stored runs, and few examples."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from test_folders import png, zipped

from benchmarks.driving import open_lesson
from models import store
from models.data import folders, transfer_sets
from models.neural.softmax_head import probabilities, train_head
from models.neural.transfer import kinds, presets
from models.neural.transfer.plan import BLOCK_PARAMETERS, order
from models.pretrained import hub, transfer
from models.problem import Problem
from models.training import runs, worker


@pytest.fixture(scope="module")
def shapes():
    return transfer.sample("shapes")


def test_the_keras_block_is_resnets_own(shapes):
    from models.neural.transfer.training import last_block

    head = train_head(shapes.features, shapes.y, np.zeros(len(shapes.y), bool), 3)
    frozen = probabilities(shapes.features[:8], head.weights, head.bias)
    rebuilt = last_block(shapes.block, head)(shapes.maps[:8].astype(np.float32))
    assert np.allclose(rebuilt, frozen, atol=0.04)
    assert sum(part.size for part in shapes.block) == BLOCK_PARAMETERS


def test_the_notebook_sees_what_the_page_sees(shapes):
    from models.pretrained.transfer_standalone import resnet, through_resnet

    network = resnet(hub.RESNET50.repository, hub.RESNET50.revision)
    theirs = through_resnet(network, transfer_sets.generated_shapes(2, 1))
    assert np.corrcoef(theirs.features.ravel(), shapes.features[:2].ravel())[0, 1] > 0.99
    assert np.corrcoef(theirs.maps.ravel(), shapes.maps[:2].ravel())[0, 1] > 0.98
    for ours, other in zip(shapes.block, theirs.block, strict=True):
        assert np.allclose(ours, other, rtol=2e-3, atol=1e-5)


def test_a_worker_needs_no_hub_model_and_the_test_photos_choose_nothing(shapes, monkeypatch):
    wrong = replace(shapes, y=np.r_[shapes.y[:48], (shapes.y[48:] + 1) % 3])
    plan = replace(presets.COURSE, rows=30, epochs=2, batch_size=4, blocks=1, augment="none")
    sent = pickle.loads(pickle.dumps(order("own-1", "", 48, plan, wrong)))
    monkeypatch.setattr(store, "request", None)
    run = worker.perform(sent)
    assert sent.private
    assert [len(each.validation) for each in run.curves] == [2, 2, 2, 1]
    assert run.best == np.argmax([each.score for each in run.curves])
    assert run.extras["tested"][2] < 1 / 3 < run.curves[2].score
    assert run.curves[3].parameters == BLOCK_PARAMETERS + 2049 * 3


def test_the_stored_run_shows_what_the_lesson_says():
    record = runs.find(presets.STORED["dogs_vs_cats"].order.key)
    scratch, augmented, frozen, tuned = record.run.extras["tested"]
    assert (record.origin, record.run.model, len(record.run.truth)) == ("stored", b"", 200)
    assert min(frozen, tuned) >= 0.97 > 0.8 > max(scratch, augmented)
    plain, regularised = (each.validation[-1][1] for each in record.run.curves[:2])
    assert record.run.curves[0].training[-1][2] > 0.95
    assert regularised < plain
    assert runs.find(presets.STORED["shapes"].order.key).origin == "stored"


def test_the_courses_validation_folder_is_only_for_the_test(course_data):
    members = transfer_sets.list_photos(course_data / "dogs_vs_cats").members
    assert [member.for_testing for member in members] == [False] * 400 + [True] * 200


def test_sixteen_photos_of_each_are_enough_on_frozen_features(course_data):
    seen = transfer.sample("dogs_vs_cats")
    assert kinds.few_shots(seen.features, seen.y, seen.learning, [16]).accuracy[0] >= 0.95


def test_own_folders_are_split_with_every_class_in_every_part():
    def album(counts):
        files = {f"{c}/{i}.png": png((i, ord(c), 0)) for c in counts for i in range(counts[c])}
        return transfer_sets.read_album(folders.list_zip(folders.open_zip(zipped(files)), 99), [])

    read = album({"a": 30, "b": 10})
    assert read.learning == 30
    assert [set(part) for part in np.split(read.y, [24, 30])] == [{0, 1}] * 3
    assert np.array_equal(read.crops[:, 0, 0, 1], ord("a") + read.y)
    assert len(np.unique(read.crops[:, 0, 0], axis=0)) == 40
    for counts in ({"a": 30}, {"a": 30, "b": 9}):
        with pytest.raises(Problem, match="at least 10"):
            album(counts)


def test_own_photos_can_be_trained_whatever_their_classes_are_called(shapes):
    page = open_lesson("transfer", set="upload")
    page.session_state["transfer/own"] = "own-1", replace(shapes, classes=["<b>", "{x}", "貓"])
    assert page.run().button(key="train-full")
    assert not page.exception
    assert "not trained yet" in " ".join(text.value for text in page.markdown)


def test_zero_shot_names_an_animal_that_the_classifier_never_saw():
    table, names = np.array([*transfer_sets.ANIMALS.values()]), list(transfer_sets.ANIMALS)
    beliefs = [(0.5, 0.25, 0.25), (0.98, 0.01, 0.01), (0.5, 0, 0.5)]
    found = [names[kinds.zero_shot(np.array(each), table).nearest] for each in beliefs]
    assert found == ["zebra", "horse", "dairy cow"]
