"""The visitor's photos. Their browser holds them, and sends them with each request."""

import json
from dataclasses import asdict, dataclass, field, replace

import gradio as gr
from PIL import Image

from classroom.gallery import data_url
from demos import parts
from models.data.images import read_image
from models.pretrained.image_text import album
from models.problem import Problem

MAX_OWN = 8
LONGEST_SIDE = 448


@dataclass(frozen=True)
class Shelf:
    chosen: str = "cat"  # an example's name, or "" for the newest of the visitor's own
    own: list[str] = field(default_factory=list)  # data URLs

    @classmethod
    def read(cls, text: str) -> "Shelf":
        try:
            shelf = cls(**json.loads(text))
            if len(shelf.own) <= MAX_OWN and (shelf.own or shelf.chosen in album.TITLES):
                return shelf
        except (TypeError, ValueError):
            pass
        raise Problem("The request could not be read. Reload the page.")

    def __str__(self) -> str:
        return json.dumps(asdict(self))

    def after(self, event: gr.EventData) -> "Shelf":
        if (name := getattr(event, "example", None)) in album.TITLES:
            return replace(self, chosen=str(name))
        photo = read_image(parts.sent_picture(event), LONGEST_SIDE)
        photo.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        added = data_url(photo, "jpeg")
        return Shelf("", [*(url for url in self.own if url != added), added][-MAX_OWN:])

    def own_photos(self) -> list[Image.Image]:
        return [read_image(parts.decoded(url)) for url in self.own]

    def photo(self) -> Image.Image:
        if self.chosen in album.TITLES:
            return album.photo(self.chosen)
        return read_image(parts.decoded(self.own[-1]))
