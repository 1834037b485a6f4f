"""Pictures and words in one space: labels, captions, search, an attack and a drawing game."""

from demos.image_text.layout import build

__all__ = ["build"]
