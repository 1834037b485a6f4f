"""Take photos through ResNet50's frozen layers, once, and lend out its last block."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from models import store
from models.data import catalogue
from models.data.transfer_sets import Album, generated_shapes, list_photos, read_album
from models.neural.transfer.plan import Seen, shrunk, squeezed
from models.neural.transfer.presets import SETS
from models.pretrained.imagenet import RESNET50, Recogniser
from models.pretrained.resnet_graph import Graph
from models.problem import N_, Problem

Report = Callable[[float], object]

NO_PHOTOS = N_(
    "The dog and cat photos are not on this server. To train, upload a zip of them under "
    "“Your own folders”, or choose the generated shapes."
)
SAMPLE = 48  # photos to learn from, and as many to test

ready: dict[str, Seen] = {}  # the built-in sets that have been through the network


@cache
def block_weights(path: Path) -> list[np.ndarray]:
    """Kernel, bias, kernel, bias, kernel, bias, in Keras's layout."""

    def second_input(node: Any) -> np.ndarray:
        stored = node.input_value(1).get_node().input_value(0).get_node()  # in 16 bits
        return np.array(stored.data)

    graph, weights = Graph(path), []
    for output in graph.all("Convolution")[-3:]:
        (addition,) = output.get_target_inputs()
        kernel = second_input(output.get_node()).transpose(2, 3, 1, 0)
        weights += [kernel, second_input(addition.get_node()).ravel()]
    return weights


def see(recogniser: Recogniser, album: Album, report: Report = lambda share: None) -> Seen:
    features = np.empty((len(album.y), 2048), np.float32)
    maps = np.empty((len(album.y), 7, 7, 2048), np.uint8)
    for row, crop in enumerate(album.crops):
        layers = recogniser.layers(crop)
        features[row] = layers.stage4.mean(axis=(1, 2))
        maps[row] = squeezed(layers.before_last_block).transpose(1, 2, 0)
        report((row + 1) / len(album.y))
    block = block_weights(recogniser.path)
    return Seen(album.classes, album.y, album.learning, shrunk(album), features, maps, block)


def available(name: str) -> bool:
    return name == "shapes" or catalogue.provided(name) is not None


def built_in(name: str, report: Report = lambda share: None) -> Seen:
    if name not in ready:
        _title, learning, tested = SETS[name]
        album = _album(name, learning, tested, lambda share: report(share / 5))
        ready[name] = see(store.get(RESNET50), album, lambda share: report((1 + 4 * share) / 5))
    return ready[name]


@cache
def sample(name: str) -> Seen:
    """Few enough photos to go through the network while a page opens."""
    return see(store.get(RESNET50), _album(name, SAMPLE, SAMPLE, lambda share: None))


def _album(name: str, learning: int, tested: int, report: Report) -> Album:
    if name == "shapes":
        return generated_shapes(learning + tested, learning)
    if not (folder := catalogue.provided(name)):
        raise Problem(NO_PHOTOS)
    return read_album(list_photos(folder, learning + tested), [], report)
