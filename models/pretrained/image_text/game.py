"""Guess a doodle. Nothing here was trained on doodles: each word is just a caption."""

from dataclasses import dataclass

from PIL import Image, ImageOps

from models.pretrained.image_text.encoders import Matcher
from models.problem import N_

ROUNDS, SECONDS = 6, 20
WINS_ABOVE = 0.5

WORDS = [
    N_("house"), N_("sun"), N_("fish"), N_("star"), N_("tree"), N_("flower"), N_("cat"),
    N_("car"), N_("umbrella"), N_("mushroom"), N_("clock"), N_("glasses"), N_("ladder"), N_("key"),
    N_("heart"), N_("cloud"), N_("envelope"), N_("bicycle"), N_("snowman"), N_("ice cream"),
    N_("sailboat"), N_("cup"), N_("smiley face"), N_("moon"),
]  # fmt: skip
# Shares are relative, so without these rivals the first stroke would already be some word.
UNFINISHED = [N_("line"), N_("circle"), N_("square"), N_("triangle"), N_("scribble"), N_("dot")]
CAPTIONS = [f"a doodle of a {word}" for word in WORDS + UNFINISHED]


@dataclass(frozen=True)
class Guesses:
    shares: dict[str, float]  # the likeliest first; empty if nothing is drawn

    def wins(self, word: str) -> bool:
        return self.shares.get(word, 0) > WINS_ABOVE


def framed(drawing: Image.Image) -> Image.Image | None:
    """The ink in the middle of a white square, so that a small drawing counts as much."""
    box = ImageOps.invert(drawing.convert("L")).getbbox()
    if box is None:
        return None
    ink = drawing.crop(box)
    side = round(1.3 * max(*ink.size, drawing.width / 3))
    paper = Image.new("RGB", (side, side), "white")
    paper.paste(ink, ((side - ink.width) // 2, (side - ink.height) // 2))
    return paper


def guess(matcher: Matcher, drawing: Image.Image) -> Guesses:
    picture = framed(drawing)
    if picture is None:
        return Guesses({})
    vector = matcher.pictures.run(matcher.pictures.pixels(picture))  # no drawing comes twice
    shares = matcher.compare(vector[None], CAPTIONS).shares[0]
    names = WORDS + UNFINISHED
    return Guesses({names[index]: float(shares[index]) for index in (-shares).argsort()})
