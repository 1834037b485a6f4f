import numpy as np
import pytest
from pictures import drawing, photograph
from PIL import Image, ImageDraw, ImageOps

from models import store
from models.neural.card import Card
from models.neural.digits import evaluation
from models.neural.digits.reader import DIGITS


@pytest.fixture(scope="module")
def reader():
    return store.get(DIGITS)


@pytest.mark.parametrize("digit", range(10))
def test_any_size_place_pen_and_polarity(reader, digit):
    rng = np.random.default_rng(digit)
    for attempt in range(12):
        size = rng.uniform(40, 500)
        image = drawing(digit, size, max(1, size * rng.uniform(0.01, 0.15)), 600, rng.random(2))
        reading = reader.read(ImageOps.invert(image) if attempt % 2 else image)
        assert (reading.cnn.argmax(), reading.doubtful) == (digit, False)


@pytest.mark.parametrize("scene", [{}, {"ruled": True}, {"desk": True}], ids=str)
def test_photos_of_paper_and_blackboards(reader, scene):
    rng = np.random.default_rng(0)
    for digit in range(10):
        photo = photograph(drawing(digit, 350, 9, 800), rng, **scene)
        assert reader.read(ImageOps.invert(photo) if digit % 2 else photo).cnn.argmax() == digit


def test_a_whole_sheet_on_a_dark_desk(reader):
    rng = np.random.default_rng(0)
    for digit in range(10):
        desk = Image.new("L", (900, 1000), 40)
        desk.paste(drawing(digit, 300, 9, 700), (100, 150))
        assert reader.read(photograph(desk.rotate(3, fillcolor=40), rng)).cnn.argmax() == digit


def test_the_picture_is_framed_like_mnist(reader):
    picture = reader.read(drawing(7, 60, 2, 500, (0, 1))).picture
    assert np.ptp(np.flatnonzero(picture.any(axis=1))) + 1 == 20
    for axis in (0, 1):
        assert np.average(np.arange(28), weights=picture.sum(axis)) == pytest.approx(14, abs=0.5)


def test_a_speck_does_not_move_the_digit(reader):
    clean = drawing(5, 120, 8)
    speckled = clean.copy()
    ImageDraw.Draw(speckled).circle((8, 270), 3, 0)
    assert np.allclose(reader.read(speckled).picture, reader.read(clean).picture)


def test_blank_pictures_give_no_prediction(reader):
    paper = photograph(Image.new("L", (800, 600), 255), np.random.default_rng(0), ruled=True)
    plain = [Image.new("L", size, shade) for size in ((280, 280), (1, 1)) for shade in (0, 255)]
    assert [reader.read(image) for image in [paper, *plain]] == [None] * 5


def test_what_is_not_a_digit_is_doubtful(reader):
    dot, cross, twelve = (Image.new("L", (560, 280), 255) for _ in range(3))
    ImageDraw.Draw(dot).circle((90, 90), 6, 0)
    for line in ([(40, 40), (240, 240)], [(40, 240), (240, 40)]):
        ImageDraw.Draw(cross).line(line, 0, 11)
    twelve.paste(drawing(2), (150, 0))
    twelve.paste(drawing(1).crop((100, 0, 180, 280)), (90, 0))
    assert [reader.read(image).doubtful for image in (dot, cross, twelve)] == [True] * 3


def test_odd_pictures_never_break_the_reader(reader):
    rng = np.random.default_rng(0)
    for _ in range(150):
        shape = rng.choice([1, 2, 5, 28, 65, 200, 1500], 2)
        pixels = rng.integers(256, size=shape) * (rng.random(shape) < rng.choice([0.001, 0.3, 1]))
        reading = reader.read(Image.fromarray(pixels.astype(np.uint8)))
        assert reading is None or reading.cnn.sum() == pytest.approx(1, abs=1e-4)


def test_the_runtime_agrees_with_the_shipped_keras_models(reader):
    import keras

    readings = [reader.read(drawing(digit).rotate(40, fillcolor=255)) for digit in range(10)]
    pictures = np.stack([reading.picture for reading in readings])[..., None]
    for name in ("cnn", "dense"):
        expected = keras.saving.load_model(store.find(DIGITS) / f"{name}.keras")(pictures)
        assert np.allclose([getattr(reading, name) for reading in readings], expected, atol=5e-3)


def test_the_card_is_true_and_meets_the_targets(reader, course_data):
    card = Card.read(store.find(DIGITS))
    assert card.parameters["dense"] == 118_282  # EX_08_6
    targets = {"mnist-test": 0.994, "pen-test": 0.98, "usps": 0.96}
    for name, examples in evaluation.held_out_sets().items():
        measured = evaluation.score(reader, examples)
        assert measured == pytest.approx(card.scores[name], abs=0.001)
        assert measured["cnn"] >= targets[name]
