"""The convolution lesson, against SciPy, Keras and plain loops."""

import io
import itertools

import numpy as np
import pytest
from PIL import Image
from scipy import signal

from benchmarks.driving import change, open_lesson
from classroom.drawings.convolution import MAX_FRAMES, Sweep
from classroom.drawings.convolution_inputs import saved_network
from classroom.drawings.convolution_network import Mosaic
from models.data import convolution_sets as sets
from models.data.images import read_image
from models.neural.convolution import windows
from models.neural.convolution.inside import look_inside
from models.neural.convolution.shapes import summarise
from models.problem import Problem
from models.worksheets.convolution import numbers, worksheet
from models.worksheets.sheet import SEATS

COURSE = {"side": 28, "filters": [32, 64], "size": 3, "same": True, "pool": 2, "units": 256}


def result_of(page):
    return page.session_state["calls"][-1].result


@pytest.mark.parametrize(
    ("size", "stride", "padding"), [(3, 1, 0), (3, 2, 1), (5, 3, 2), (2, 4, 0)]
)
def test_convolution_and_its_coverage_match_scipy(size, stride, padding):
    rng = np.random.default_rng(size)
    picture = rng.integers(0, 256, (9, 9)).astype(np.uint8)
    kernel = rng.integers(-9, 10, (size, size))

    def sums(picture, kernel):
        padded = np.pad(picture.astype(int), padding)
        return signal.correlate2d(padded, kernel, "valid")[::stride, ::stride]

    found = windows.convolve(picture, kernel, stride, padding, relu=True)
    np.testing.assert_array_equal(found.sums, sums(picture, kernel))
    np.testing.assert_array_equal(found.feature_map, sums(picture, kernel).clip(0))
    covered = windows.coverage(9, size, stride, padding)
    assert covered.places == len(found.sums)
    lone_pixels = np.eye(81).reshape(81, 9, 9)
    looks = [sums(pixel, np.ones((size, size))).sum() for pixel in lone_pixels]
    assert covered.looks.ravel().tolist() == looks


@pytest.mark.parametrize("size", [2, 3, 4])
def test_pooling_matches_blocks_cut_by_hand(size):
    values, side = np.random.default_rng(0).integers(0, 99, (14, 14)), 14 // size
    blocks = values[: side * size, : side * size].reshape(side, size, side, size)
    np.testing.assert_array_equal(windows.pool(values, size, False).feature_map, blocks.max((1, 3)))
    np.testing.assert_allclose(windows.pool(values, size, True).feature_map, blocks.mean((1, 3)))


def test_pooling_forgives_a_shift_within_its_window():
    dot = np.zeros((4, 4))
    assert windows.change_after_a_shift(dot, 2, average=False) == 0
    dot[1, 2] = 5
    assert [windows.change_after_a_shift(dot, size, average=False) for size in (1, 2)] == [1, 0]


def test_the_courses_counts_are_computed_and_shown():
    summary = summarise(channels=4, **COURSE)
    assert [row.parameters for row in summary.rows if row.parameters] == [1184, 18496, 803072, 2570]
    assert (summary.total, summarise(channels=1, **COURSE).total) == (825_322, 824_458)
    page = open_lesson("convolution", view="shapes")
    table = " ".join(text.value for text in page.markdown)
    assert all(count in table for count in ("1,184", "18,496", "3,136", "803,072", "2,570"))
    assert any("825,322" in figures.value for figures in page.html)
    change(page, "convolution/channels", "1")
    assert any("824,458" in figures.value for figures in page.html)


def test_shapes_and_counts_match_keras_and_fail_where_it_does():
    import keras

    def built(channels, size, same, pool):
        layers = [keras.Input((28, 28, channels))]
        for count in (32, 64):
            layers.append(keras.layers.Conv2D(count, size, padding="same" if same else "valid"))
            layers += [keras.layers.MaxPooling2D(pool)] * (pool > 1)
        dense = [keras.layers.Flatten(), keras.layers.Dense(256), keras.layers.Dense(10)]
        return keras.Sequential(layers + dense)

    for settings in [(4, 3, True, 2), (1, 3, True, 2), (3, 5, False, 3), (1, 7, False, 1)]:
        changed = dict(zip(("channels", "size", "same", "pool"), settings, strict=True))
        ours, model = summarise(**COURSE | changed), built(*settings)
        assert [(row.kind, row.shape, row.parameters) for row in ours.rows[1:]] == [
            (type(layer).__name__, layer.output.shape[1:], layer.count_params())
            for layer in model.layers
        ]
        assert ours.total == model.count_params()
    with pytest.raises(ValueError):
        built(1, 7, False, 3)
    with pytest.raises(Problem, match="only 7 × 7 is left"):
        summarise(**COURSE | {"channels": 1, "size": 7, "same": False, "pool": 3})


def test_every_feature_map_matches_keras(tmp_path):
    import keras

    saved_network().tofile(tmp_path / "cnn.keras")
    model = keras.saving.load_model(tmp_path / "cnn.keras", compile=False)
    x, expected = sets.digit(3).reshape(1, 28, 28, 1) / 255, []
    for layer in model.operations[1:]:
        x = layer(x)
        if isinstance(layer, keras.layers.ReLU | keras.layers.MaxPooling2D):
            expected.append(x[0])
    found = look_inside(sets.digit(3), saved_network())
    for stage, maps in zip(found.stages, expected, strict=True):
        np.testing.assert_allclose(stage.maps, maps, atol=1e-3)
    np.testing.assert_allclose(found.probabilities, x[0], atol=1e-5)


def test_the_network_reads_every_built_in_digit():
    for digit in range(10):
        assert look_inside(sets.digit(digit), saved_network()).probabilities[digit] > 0.9


def test_a_cell_depends_on_exactly_its_receptive_field():
    picture = sets.digit(8).astype(int)
    stages = look_inside(picture, saved_network()).stages
    felt = [[] for _ in stages]
    for row in range(28):
        changed = look_inside(picture + 155 * (np.arange(28) == row)[:, None], saved_network())
        for rows, before, after in zip(felt, stages, changed.stages, strict=True):
            middle = len(before.maps) // 2
            rows += [row] * (not np.array_equal(before.maps[middle], after.maps[middle]))
    for rows, stage in zip(felt, stages, strict=True):
        start = stage.first + stage.step * (len(stage.maps) // 2)
        assert rows == list(range(max(start, 0), min(start + stage.field, 28)))


@pytest.mark.parametrize(("side", "stride"), [(14, 1), (30, 2), (114, 1), (7, 3)])
def test_a_tap_on_either_picture_finds_its_place_and_playback_passes_it(side, stride):
    sweep = Sweep(side, windows.output_side(side, 3, stride, 0), 3, stride)
    for row, column in itertools.product([0, 1, sweep.places - 1], repeat=2):
        in_picture = sweep.before.at(row * stride + 1.5, column * stride + 1.5)
        for xy in (in_picture, sweep.after.at(row + 0.5, column + 0.5)):
            assert sweep.place_of(np.array(xy)) == (row, column)
        route = sweep.route((row, column))
        assert (row, column) in route and len(route) <= MAX_FRAMES
        assert np.max(route) == sweep.places - 1


def test_a_tap_finds_its_map_in_a_mosaic():
    mosaic = Mosaic(2, 9, 10, count=48, aspect=1.3)
    assert [mosaic.index_of(np.array(xy)) for xy in mosaic.grid.centres[:48]] == list(range(48))
    assert mosaic.index_of(np.array([99, -99])) == 47


def test_an_edited_weight_reaches_the_link_and_the_map():
    page = open_lesson("convolution")
    page.number_input(key="convolution/weight/4").set_value(7).run()
    found = result_of(open_lesson("convolution", **page.query_params | {"tab": "code"}))
    kernel = [[-1, 0, 1], [-1, 7, 1], [-1, 0, 1]]
    expected = signal.correlate2d(sets.resized(sets.digit(5), 14).astype(int), kernel, "valid")
    np.testing.assert_array_equal(found.sums, expected)


@pytest.mark.parametrize("view", ["slide", "pooling"])
@pytest.mark.parametrize("weights", ["0_0_0_0_0_0_0_0_0", "1e99_-1e99_.4_0_0_0_0_0_0", "nan"])
def test_odd_weights_and_places_in_a_link_still_give_a_result(view, weights):
    page = open_lesson("convolution", view=view, filter="own", weights=weights, place="-5_1e99")
    assert not page.exception and not page.warning and page.get("bidi_component")


def test_a_photo_of_any_shape_stays_in_its_session():
    file = io.BytesIO()
    Image.new("RGB", (900, 3), (90, 90, 90)).save(file, "PNG")
    page = open_lesson("convolution", picture="upload", filter="blur", tab="code")
    page.session_state["photos/photo"] = read_image(file.getvalue())
    assert (result_of(page.run()).sums == 9 * 90).all()
    assert len(page.session_state["results"]) == 1


def test_an_independent_solver_is_right_at_every_seat():
    for seat in SEATS:
        picture, kernel, channels, count = numbers(seat)
        top = signal.correlate2d(picture, kernel, "valid")[:2]
        blocks = [[max(0, value) for value in top[:, at : at + 2].ravel()] for at in (0, 2)]
        answers = [
            [4],
            *top,
            [*map(max, blocks), *(sum(block) / 4 for block in blocks)],
            [3, *signal.correlate2d(picture, kernel, "same")[0, ::2]],
            [(9 * channels + 1) * count, 0, 196 * count, 1960 * count + 10],
        ]
        sheet = worksheet(seat)
        assert sheet.table.to_numpy().tolist() == picture.tolist()
        for step, values in zip(sheet.steps, answers, strict=True):
            for cell, value in zip(step.cells, values, strict=True):
                assert cell.is_right(f"{value:,.2f}"), (seat, cell)
