import numpy as np
import pytest
from pictures import encoded
from PIL import Image

from models import paths
from models.data.images import read_image
from models.problem import Problem

CAT = Image.open(paths.ASSETS / "photos" / "cat.jpg").convert("RGB")


def difference(a, b):
    return np.abs(np.asarray(a, float) - np.asarray(b, float)).mean()


@pytest.mark.parametrize(
    ("mode", "kind"),
    [
        *[("RGB", kind) for kind in ("JPEG", "PNG", "HEIF", "AVIF", "WEBP", "BMP", "TIFF")],
        ("CMYK", "JPEG"),
        ("P", "GIF"),
        ("RGBA", "PNG"),
    ],
)
def test_every_format_gives_the_same_picture(mode, kind):
    saved = CAT.quantize() if mode == "P" else CAT.convert(mode)
    assert difference(read_image(encoded(saved, kind)), CAT) < 5


@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "PNG"])
def test_a_phone_held_sideways(kind):
    exif = Image.Exif()
    exif[274] = 6
    assert difference(read_image(encoded(CAT.rotate(90, expand=True), kind, exif=exif)), CAT) < 5


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_a_16_bit_scan_keeps_its_greys(kind):
    scan = Image.fromarray(np.asarray(CAT.convert("L"), np.uint16) * 257)
    assert difference(read_image(encoded(scan, kind)), CAT.convert("L").convert("RGB")) == 0


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_transparency_is_white(mode):
    options = {"transparency": 0} if mode == "P" else {}
    assert read_image(encoded(Image.new(mode, (9, 9)), **options)).getpixel((4, 4)) == (255,) * 3


def test_a_large_photo_is_shrunk_but_not_too_far():
    assert 256 <= min(read_image(encoded(CAT.resize((4000, 3000)), "JPEG"), 256).size) < 512


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (bytes, "not a picture"),
        (lambda: b"%!PS-Adobe-3.0 EPSF-3.0\n", "not a picture"),
        (lambda: encoded(CAT, "JPEG")[:5000], "incomplete"),
        (lambda: encoded(CAT)[:5000], "incomplete"),
        (lambda: encoded(Image.new("1", (20_000, 10_000))), "200 megapixels"),
        (lambda: bytes(41 * 2**20), "over 40 MB"),
    ],
)
def test_bad_files_name_their_cause(make, cause):
    with pytest.raises(Problem, match=cause):
        read_image(make())


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF", "HEIF", "AVIF"])
@pytest.mark.filterwarnings("ignore")
def test_random_damage_gives_a_picture_or_a_message(kind):
    rng = np.random.default_rng(0)
    original = np.frombuffer(encoded(CAT.resize((48, 32)), kind), np.uint8)
    for _ in range(60):
        damaged = original.copy()
        damaged[rng.integers(min(400, len(damaged)), size=3)] = rng.integers(256, size=3)
        try:
            assert read_image(damaged.tobytes()).mode == "RGB"
        except Problem as problem:
            assert "picture" in str(problem)
