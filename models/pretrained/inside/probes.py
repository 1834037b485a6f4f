"""Quick questions to the demo's own ResNet50. `crop` is (224, 224, 3) bytes."""

import io
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageOps
from scipy.special import softmax

from models.pretrained.imagenet import CROP, SIDE, Guess, Recogniser
from models.pretrained.inside import backward, steps
from models.pretrained.resnet_graph import Graph, weights_of
from models.runtime import Network

FILTERS = (64, 256, 512, 1024, 2048)  # in the stem and the four stages
PATCH_SIDES = (16, 24, 48, 80, 112)  # pixels shown round a place, not its exact receptive field
IDEAL_SIDES = {1: 64, 2: 96, 3: 128, 4: 128}
NEAR_TIE = 0.6  # in logits
FRAMED = round(SIDE / CROP)
MIDDLE = np.s_[(FRAMED - SIDE) // 2 : (FRAMED + SIDE) // 2]


@dataclass(frozen=True)
class Walk:
    maps: list[np.ndarray]  # for each layer, (filters, rows, columns)
    liveliest: list[np.ndarray]  # for each layer, its filters from the most varied map to the least


@dataclass(frozen=True)
class Ideal:
    picture: np.ndarray
    scores: list[float]


@dataclass(frozen=True)
class Fooling:
    picture: np.ndarray  # framed
    wanted: list[float]  # the wanted class's probability at each step
    original: list[float]  # and that of the first answer
    guesses: dict[str, Guess]  # on the "photo", "fooled", "random" and "jpeg" pictures


def framed(photo: Image.Image) -> np.ndarray:
    """(256, 256, 3). At this size the demo cuts out the middle and resamples nothing."""
    return np.asarray(ImageOps.fit(photo, (FRAMED, FRAMED)))


def middle(picture: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(picture[MIDDLE, MIDDLE])


def slope_of(network: Network, *inputs: np.ndarray) -> steps.Slope:
    def slope(picture: np.ndarray) -> steps.Step:
        score, gradient, *_ = network(np.ascontiguousarray(picture[None], np.float32), *inputs)
        return float(score), gradient[0]

    return slope


def probabilities(model: Recogniser, crop: np.ndarray) -> np.ndarray:
    """A race too close for bf16 is run again in float32."""
    batch = crop[None].astype(np.float32)
    logits = model.network(batch)[0]
    second, first = np.partition(logits, -2)[-2:]
    return softmax(model.exact_network(batch)[0] if first - second < NEAR_TIE else logits)


def walk(model: Recogniser, crop: np.ndarray) -> Walk:
    layers = model.layers(crop)[: len(FILTERS)]
    liveliest = [np.argsort(-maps.std(axis=(1, 2)), kind="stable") for maps in layers]
    return Walk([maps.astype(np.float16) for maps in layers], liveliest)


def peaks(response: np.ndarray, size: int, count: int = 4) -> list[tuple[float, float, float]]:
    """(x, y, response) at the strongest places, each at least 2/3 of `size` from the others."""
    left = response.astype(float)
    y, x = (np.indices(left.shape) + 0.5) * SIDE / len(left)
    found: list[tuple[float, float, float]] = []
    while len(found) < count and left.max() > 0:
        best = np.unravel_index(left.argmax(), left.shape)
        found.append((x[best], y[best], left[best]))
        left[np.maximum(abs(x - x[best]), abs(y - y[best])) < size * 2 / 3] = 0
    return found


def stem_filters(model: Recogniser) -> np.ndarray:
    """(64, 7, 7, 3), from 0 to 1. They read the pixels, so each is a picture of what it seeks."""
    graph = Graph(model.path)
    weights = weights_of(graph.all("Convolution")[0].get_node()).astype(float).transpose(0, 2, 3, 1)
    return 0.5 + weights / (2 * np.abs(weights).max(axis=(1, 2, 3), keepdims=True) + 1e-12)


def ideal(model: Recogniser, layer: int, index: int) -> Ideal:
    side = IDEAL_SIDES[layer]
    network = model.part(backward.towards_filter, layer, side)
    wanted = np.eye(1, FILTERS[layer], index, np.float32)[..., None, None]
    scores, pictures = zip(*steps.excite(slope_of(network, wanted), side), strict=True)
    return Ideal(pictures[-1].round().astype(np.uint8), list(scores))


def occlusion(model: Recogniser, crop: np.ndarray, index: int, size: int) -> np.ndarray:
    def chance(picture: np.ndarray) -> float:
        return softmax(model.network(picture[None].astype(np.float32))[0])[index]

    return steps.occlusion(chance, crop, size)


def fool(model: Recogniser, photo: np.ndarray, target: int, limit: int) -> Fooling:
    """`photo` is framed. The guesses come the way that an upload to the demo does."""

    def guess(picture: np.ndarray) -> Guess:
        return model.recognise(Image.fromarray(picture)).guesses[0]

    network, seen = model.part(backward.towards_class), []
    wanted = np.eye(1, 1000, target, np.float32)

    def slope(picture: np.ndarray) -> steps.Step:
        score, gradient, chances = network(picture[None].astype(np.float32), wanted)
        seen.append(chances[0])
        return float(score), gradient[0]

    fooled, file = photo.copy(), io.BytesIO()
    *_, (_score, fooled[MIDDLE, MIDDLE]) = steps.fool(slope, middle(photo), limit)
    noise = fooled.astype(np.int16) - photo
    shuffled = np.random.default_rng(0).permutation(noise.ravel()).reshape(noise.shape)
    Image.fromarray(fooled).save(file, "jpeg", quality=50)
    pictures = {
        "photo": photo,
        "fooled": fooled,
        "random": np.clip(photo + shuffled, 0, 255).astype(np.uint8),
        "jpeg": np.asarray(Image.open(file)),
    }
    guesses = {name: guess(picture) for name, picture in pictures.items()}
    trace = np.array(seen)  # (steps, 1000)
    original = trace[:, guesses["photo"].index]
    return Fooling(fooled, trace[:, target].tolist(), original.tolist(), guesses)
