"""ResNet50 names the main thing in a photo, out of ImageNet's 1,000 classes (EX_09)."""

import json
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy.special import softmax

from models import paths
from models.pretrained import hub
from models.pretrained.resnet_graph import Graph
from models.runtime import Network, fastest_precision

SIDE = 224
CROP = 0.875  # the model was tested on the middle of each photo, this share of its shorter side
SURE_ABOVE = 0.5


@dataclass(frozen=True)
class Guess:
    index: int
    english: str  # the model's own name, with its synonyms
    chinese: str
    probability: float


@dataclass(frozen=True)
class Recognition:
    guesses: list[Guess]  # the top five
    crop: Image.Image  # 224 × 224, what the model saw
    evidence: np.ndarray  # (7, 7), from 0 to 1: how much each region spoke for the first guess

    @property
    def doubtful(self) -> bool:
        return self.guesses[0].probability < SURE_ABOVE


class Layers(NamedTuple):
    """Each is (filters, rows, columns), in float32."""

    stem: np.ndarray  # (64, 56, 56), after pooling
    stage1: np.ndarray  # (256, 56, 56)
    stage2: np.ndarray  # (512, 28, 28)
    stage3: np.ndarray  # (1024, 14, 14)
    stage4: np.ndarray  # (2048, 7, 7)
    before_last_block: np.ndarray  # (2048, 7, 7)


def centre_crop(photo: Image.Image) -> Image.Image:
    half = CROP * min(photo.size) / 2
    x, y = photo.width / 2, photo.height / 2
    box = (x - half, y - half, x + half, y + half)
    return photo.resize((SIDE, SIDE), Image.Resampling.BICUBIC, box)


def chinese_names() -> list[str]:
    return (paths.ASSETS / "imagenet" / "names-zh-TW.txt").read_text("utf-8").splitlines()


class Recogniser:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "model.xml"
        self.network = Network(self.path)
        self._parts: dict[Hashable, Network] = {}
        self._building = threading.Lock()
        self.english = json.loads((folder / "config.json").read_text("utf-8"))["id2label"]
        self.chinese = chinese_names()

    def recognise(self, photo: Image.Image) -> Recognition:
        crop = centre_crop(photo)
        logits, activation, *_ = self.network(np.asarray(crop, np.float32)[None])
        probabilities = softmax(logits)
        guesses = [
            Guess(index, self.english[str(index)], self.chinese[index], float(probabilities[index]))
            for index in np.argsort(-probabilities)[:5].tolist()
        ]
        evidence = activation.clip(0)
        return Recognition(guesses, crop, evidence / max(evidence.max(), 1e-6))

    def features(self, crop: Image.Image) -> np.ndarray:
        """(2048,): what the last layer is given for a 224 × 224 picture."""
        return self.network(np.asarray(crop, np.float32)[None])[2]

    @property
    def exact_network(self) -> Network:
        """In float32, for the few answers that bf16's rounding must not touch."""
        return self.network if fastest_precision() == "f32" else self.part(_in_float32)

    def layers(self, crop: Image.Image | np.ndarray) -> Layers:
        """Copying these out would slow `recognise`, so they have a network of their own."""
        outputs = self.part(_opened)(np.asarray(crop, np.float32)[None])
        return Layers(*(maps[0] for maps in outputs))

    def part(self, build: Callable[..., Network], *arguments: Hashable) -> Network:
        """`build(path, *arguments)`, made when first wanted and kept as long as the model is."""
        key = (build, arguments)
        if key not in self._parts:
            with self._building:
                if key not in self._parts:
                    self._parts[key] = build(self.path, *arguments)
        return self._parts[key]


def _in_float32(path: Path) -> Network:
    return Network(path, exact=True)


def _opened(path: Path) -> Network:
    graph = Graph(path)
    return graph.network([*graph.layers, graph.before_last_block])


RESNET50 = hub.RESNET50.entry(Recogniser)
