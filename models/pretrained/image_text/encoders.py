"""The two encoders. Each gives vectors of length 1, so a dot product is a cosine."""

import hashlib
import json
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from cachetools import LRUCache
from PIL import Image
from scipy.special import softmax
from tokenizers import Tokenizer

from models import store
from models.pretrained import hub
from models.runtime import Network

REMEMBERED_VECTORS = 1024


class Tower:
    """A network that runs once for each input. It keeps a checksum of the input, not the input."""

    def __init__(self, path: Path) -> None:
        self.network = Network(path)
        self._vectors: LRUCache[bytes, np.ndarray] = LRUCache(REMEMBERED_VECTORS)
        self._lock = threading.Lock()

    def run(self, *inputs: np.ndarray) -> np.ndarray:
        vector = self.network(*inputs)[0][0]
        return vector / np.linalg.norm(vector)

    def remembered(self, *inputs: np.ndarray) -> np.ndarray:
        key = hashlib.sha256(b"".join(array.tobytes() for array in inputs)).digest()
        with self._lock:
            vector = self._vectors.get(key)
        if vector is None:
            vector = self.run(*inputs)
            with self._lock:
                self._vectors[key] = vector
        return vector


class PictureEncoder(Tower):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "pictures.xml")
        settings = json.loads((folder / "pictures.json").read_text("utf-8"))
        self.side, self.crop = settings["side"], settings["crop"]
        self.sharpness: float = settings["sharpness"]  # learnt with the weights

    def pixels(self, picture: Image.Image) -> np.ndarray:
        """(1, side, side, 3). SigLIP squeezes a picture into the square; CLIP takes its middle."""
        side = width = height = self.side
        if self.crop:
            short = min(picture.size)
            if max(picture.size) > 16 * short:  # or a thin strip would be enlarged to gigabytes
                picture = _middle(picture, *(min(n, 16 * short) for n in picture.size))
            width, height = (side * n // short for n in picture.size)
        resized = picture.resize((width, height), Image.Resampling.BICUBIC)
        return np.asarray(_middle(resized, side, side), np.float32)[None]

    def __call__(self, pictures: Sequence[Image.Image]) -> np.ndarray:
        return np.array([self.remembered(self.pixels(picture)) for picture in pictures])


def _middle(picture: Image.Image, width: int, height: int) -> Image.Image:
    left, top = (picture.width - width) // 2, (picture.height - height) // 2
    return picture.crop((left, top, left + width, top + height))


class CaptionEncoder(Tower):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "captions.xml")
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.max_tokens: int = self.tokenizer.truncation["max_length"]

    def tokens(self, caption: str) -> np.ndarray:
        """(2, 1, tokens): the ids, and the mask that tells them from padding."""
        encoding = self.tokenizer.encode(caption)
        return np.array([[encoding.ids], [encoding.attention_mask]], np.int64)

    def cuts(self, caption: str) -> bool:
        return bool(self.tokenizer.encode(caption).overflowing)

    def __call__(self, captions: Sequence[str]) -> np.ndarray:
        return np.array([self.remembered(*self.tokens(caption)) for caption in captions])


class Encoders:
    """What one download holds: SigLIP has both encoders, and the CLIP pair has one each."""

    def __init__(self, folder: Path) -> None:
        if (folder / "pictures.xml").exists():
            self.pictures = PictureEncoder(folder)
        if (folder / "captions.xml").exists():
            self.captions = CaptionEncoder(folder)


@dataclass(frozen=True)
class Match:
    cosines: np.ndarray  # (pictures, captions)
    shares: np.ndarray  # the same shape; each row adds up to 1, whatever the captions are


@dataclass(frozen=True)
class Matcher:
    pictures: PictureEncoder
    captions: CaptionEncoder

    def match(self, pictures: Sequence[Image.Image], captions: Sequence[str]) -> Match:
        return self.compare(self.pictures(pictures), captions)

    def compare(self, vectors: np.ndarray, captions: Sequence[str]) -> Match:
        cosines = vectors @ self.captions(captions).T
        return Match(cosines, softmax(self.pictures.sharpness * cosines, axis=1))


PICTURES, CAPTIONS = hub.PICTURES.entry(Encoders), hub.CAPTIONS.entry(Encoders)


def matcher() -> Matcher:
    return Matcher(store.get(PICTURES).pictures, store.get(CAPTIONS).captions)
