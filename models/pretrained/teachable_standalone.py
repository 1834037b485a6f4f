"""A taught model through the ordinary libraries. The page hands this code out."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pillow_heif
import torch
from torch.nn.utils.fusion import fuse_conv_bn_eval
from transformers import AutoModelForImageClassification

from models.data.images import read_image
from models.neural.softmax_head import probabilities
from models.pretrained.imagenet import centre_crop

MEAN, DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)  # of ImageNet's red, green and blue


@dataclass(frozen=True)
class Verdict:
    probabilities: np.ndarray  # (classes,)


@cache
def resnet(model: str, revision: str) -> Any:
    """ResNet50 without its last layer, and with the very weights that the page has.

    Those have batch normalisation folded into each convolution, and are stored in 16 bits.
    """
    network = AutoModelForImageClassification.from_pretrained(model, revision=revision).resnet
    for layer in [each for each in network.modules() if hasattr(each, "normalization")]:
        layer.convolution = fuse_conv_bn_eval(layer.convolution, layer.normalization).half().float()
        layer.normalization = torch.nn.Identity()
    return network


def as_input(pixels: np.ndarray) -> torch.Tensor:
    """(224, 224, 3) from 0 to 255 → (1, 3, 224, 224), scaled as in ResNet50's own training."""
    scaled = (pixels / 255 - np.array(MEAN, np.float16)) / np.array(DEVIATION, np.float16)
    return torch.tensor(scaled, dtype=torch.float32).permute(2, 0, 1)[None]


def classify(
    model: str, revision: str, pixels: np.ndarray, weights: np.ndarray, bias: np.ndarray
) -> Verdict:
    with torch.no_grad():
        features = resnet(model, revision)(as_input(pixels)).pooler_output.flatten().numpy()
    return Verdict(probabilities(features, weights, bias))


def predict(model_file: Path, photo_file: Path) -> dict[str, float]:
    """The photo is decoded, turned upright and cropped by the very code that the page uses."""
    pillow_heif.register_heif_opener()
    taught = json.loads(model_file.read_text("utf-8"))
    pixels = np.asarray(centre_crop(read_image(photo_file.read_bytes())))
    weights, bias = np.array(taught["weights"]), np.array(taught["bias"])
    verdict = classify(taught["model"], taught["revision"], pixels, weights, bias)
    return dict(zip(taught["classes"], verdict.probabilities.tolist(), strict=True))
