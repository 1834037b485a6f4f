"""The same experiments with Transformers and PyTorch's autograd, for the lesson's notebooks."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import ResNetForImageClassification

from models.pretrained.inside.steps import (
    CONTENT_LAYER,
    STYLE_LAYERS,
    Slope,
    Step,
    covered,
    dream,
    excite,
    fool,
    occlusion,
    restyle,
)

MEAN, DEVIATION = torch.tensor([0.485, 0.456, 0.406]), torch.tensor([0.229, 0.224, 0.225])


@dataclass(frozen=True)
class Activity:
    means: list[float]
    maps: list[np.ndarray]  # the stem and the four stages, each (filters, rows, columns)


@dataclass(frozen=True)
class Hidden:
    before: float
    after: float
    lost: np.ndarray


@dataclass(frozen=True)
class Climbed:
    first: float  # the score before any step
    scores: list[float]
    picture: np.ndarray  # to see it: Image.fromarray(result.picture)


def load(model: str, revision: str) -> Any:
    network = ResNetForImageClassification.from_pretrained(model, revision=revision)
    return network.requires_grad_(False)  # the pixels change; the weights never do


def scaled(pixels: Tensor | np.ndarray) -> Tensor:
    pixels = torch.tensor(pixels).float() if isinstance(pixels, np.ndarray) else pixels
    return ((pixels / 255 - MEAN) / DEVIATION).permute(2, 0, 1)[None]


def layers(network: Any, pixels: Tensor | np.ndarray, last: int = 4) -> list[Tensor]:
    maps = [network.resnet.embedder(scaled(pixels))]
    for stage in network.resnet.encoder.stages[:last]:
        maps.append(stage(maps[-1]))
    return [each[0] for each in maps]


def with_gradient(score_of: Callable[[Tensor], Tensor]) -> Slope:
    def slope(picture: np.ndarray) -> Step:
        pixels = torch.tensor(picture, dtype=torch.float32, requires_grad=True)
        score = score_of(pixels)
        return score.item(), torch.autograd.grad(score, pixels)[0].numpy()

    return slope


def class_slope(network: Any, target: int) -> Slope:
    return with_gradient(lambda pixels: network(scaled(pixels)).logits[0].log_softmax(0)[target])


def filter_slope(network: Any, layer: int, index: int) -> Slope:
    relu = network.resnet.encoder.stages[layer - 1].layers[-1].activation

    def score_of(pixels: Tensor) -> Tensor:
        before_relu = []
        with relu.register_forward_pre_hook(lambda _relu, given: before_relu.append(given[0])):
            layers(network, pixels, layer)
        return before_relu[0][0, index].mean()

    return with_gradient(score_of)


def dream_slope(network: Any, layer: int) -> Slope:
    def score_of(pixels: Tensor) -> Tensor:
        maps = layers(network, pixels, layer)[-1]
        return (maps**2).mean()  # ✎ the mean square of the layer's values

    return with_gradient(score_of)


def gram(maps: Tensor) -> Tensor:
    flat = maps.flatten(1)  # (filters, places)
    return flat @ flat.T / flat.shape[1]  # ✎ the mean product of each pair of filters


def style_slope(network: Any, photo: np.ndarray, style: np.ndarray, weight: float) -> Slope:
    last = max(CONTENT_LAYER, *STYLE_LAYERS)
    layout, manner = layers(network, photo, last), layers(network, style, last)

    def error(found: Tensor, wanted: Tensor) -> Tensor:
        return ((found - wanted) ** 2).sum() / (wanted**2).sum()

    def score_of(pixels: Tensor) -> Tensor:
        maps = layers(network, pixels, last)
        content_loss = error(maps[CONTENT_LAYER], layout[CONTENT_LAYER])
        style_loss = sum(error(gram(maps[i]), gram(manner[i])) for i in STYLE_LAYERS)
        return -(content_loss + weight * style_loss)

    return with_gradient(score_of)


def finished(steps: Any, stop_after: int | None = None) -> Climbed:
    scores, pictures = zip(*islice(steps, stop_after), strict=True)
    return Climbed(scores[0], list(scores), pictures[-1].round().astype(np.uint8))


def walk_through(model: str, revision: str, photo: np.ndarray) -> Activity:
    maps = [each.numpy() for each in layers(load(model, revision), photo)]
    means = [float(each.mean()) for each in maps]  # ✎ each layer's mean value
    return Activity(means, maps)


def excite_filter(model: str, revision: str, layer: int, index: int, side: int) -> Climbed:
    return finished(excite(filter_slope(load(model, revision), layer, index), side))


def hide_parts(
    model: str, revision: str, photo: np.ndarray, index: int, centre: tuple[float, float], size: int
) -> Hidden:
    network = load(model, revision)

    def probability(picture: np.ndarray) -> float:
        return network(scaled(picture)).logits[0].softmax(0)[index].item()

    after = probability(covered(photo, centre, size))
    return Hidden(probability(photo), after, occlusion(probability, photo, size))


def add_noise(model: str, revision: str, photo: np.ndarray, target: int, limit: int) -> Climbed:
    return finished(fool(class_slope(load(model, revision), target), photo, limit))


def deep_dream(
    model: str,
    revision: str,
    photo: np.ndarray,
    layer: int,
    strength: float,
    steps: int,
    stop_after: int | None,
) -> Climbed:
    slope = dream_slope(load(model, revision), layer)
    return finished(dream(lambda side: slope, photo, steps, strength), stop_after)


def transfer_style(
    model: str,
    revision: str,
    photo: np.ndarray,
    style: np.ndarray,
    strength: float,
    steps: int,
    stop_after: int | None,
) -> Climbed:
    slope = style_slope(load(model, revision), photo, style, strength)
    return finished(restyle(slope, photo, steps), stop_after)
