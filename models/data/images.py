"""The one image reader: whatever a phone, a scanner or the web saves becomes upright RGB."""

import io
import struct

import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from models.problem import Problem

pillow_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = None  # read_image has its own limit, with a message

MAX_MEGABYTES = 40
MAX_MEGAPIXELS = 120  # above a 108-megapixel phone camera
# Pillow knows more, but some of those run other programs.
FORMATS = ("JPEG", "PNG", "HEIF", "AVIF", "WEBP", "GIF", "BMP", "TIFF")


def read_image(data: bytes, shortest_side: int = 512) -> Image.Image:
    """Decode a picture. A large one is shrunk early, but not below `shortest_side`."""
    if len(data) > MAX_MEGABYTES * 2**20:
        raise Problem(
            "This file is over {limit} MB. Choose a smaller picture.", limit=MAX_MEGABYTES
        )
    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
        _check_size(image)
        image.draft(None, (shortest_side, shortest_side))  # JPEG can decode at 1/2, 1/4 or 1/8 size
        ImageOps.exif_transpose(image, in_place=True)
        image = _to_rgb(image)
    except UnidentifiedImageError as error:
        raise Problem(
            "This file is not a picture that can be opened. Use JPEG, PNG, HEIC, WebP, AVIF, "
            "GIF, BMP or TIFF."
        ) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error) as error:
        raise Problem("This picture is damaged or incomplete. Save or send it again.") from error
    return image.reduce(max(1, min(image.size) // shortest_side))


def _check_size(image: Image.Image) -> None:
    megapixels = image.width * image.height / 1e6
    if megapixels > MAX_MEGAPIXELS:
        raise Problem(
            "This picture has {megapixels:.0f} megapixels and the limit is {limit}. "
            "Choose a smaller one, or take a screenshot of it.",
            megapixels=megapixels,
            limit=MAX_MEGAPIXELS,
        )


def _to_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I") or image.mode == "F":  # Pillow would clip these to white
        levels = np.asarray(image)
        white = next((top for top in (1, 255) if levels.max() <= top), max(65535, levels.max()))
        image = Image.fromarray((levels.clip(0) * np.float32(255 / white)).round().astype(np.uint8))
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    image = image.convert("RGBA")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper
