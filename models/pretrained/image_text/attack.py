"""A typographic attack: stick a written word on a photo."""

from PIL import Image, ImageDraw, ImageFont

SIDE = 448


def with_note(photo: Image.Image, word: str, width: float) -> Image.Image:
    """`width` is the note's share of the photo's width. The font has only Latin letters."""
    scale = SIDE / max(photo.size)
    noted = photo.resize((max(1, round(scale * photo.width)), max(1, round(scale * photo.height))))
    ems = ImageFont.load_default(100).getlength(word) / 100
    size = max(2, width * noted.width / max(ems + 0.6, 2.5))
    style = {"font": ImageFont.load_default(size), "anchor": "mm", "stroke_width": size / 50}
    pen, centre = ImageDraw.Draw(noted), (noted.width / 2, noted.height / 2)
    half_width, half_height = size * (ems + 0.6) / 2, size * 0.7
    x, y = centre
    pen.rectangle((x - half_width, y - half_height, x + half_width, y + half_height), "white")
    pen.text(centre, word, "black", **style)  # type: ignore[arg-type]
    return noted
