"""DETR through Transformers itself, for the converter and the lesson's notebook."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from huggingface_hub import snapshot_download
from PIL import Image
from safetensors.torch import load_file
from transformers import DetrConfig, DetrForObjectDetection, DetrImageProcessorPil, ResNetConfig


@dataclass(frozen=True)
class Objects:
    names: list[str]
    scores: np.ndarray  # (objects,)
    boxes: np.ndarray  # (objects, 4): left, top, right, bottom, as shares of the photo


def renamed(name: str) -> str:
    """The file names its ResNet's weights as the timm library does, and timm needs torchvision."""
    if ".backbone." not in name:
        return name
    changes: list[tuple[str, Any]] = [
        (r"model\.conv1", "model.embedder.embedder.convolution"),
        (r"model\.bn1", "model.embedder.embedder.normalization"),
        (r"layer(\d)", lambda match: f"encoder.stages.{int(match[1]) - 1}.layers"),
        (r"conv(\d)", lambda match: f"layer.{int(match[1]) - 1}.convolution"),
        (r"bn(\d)", lambda match: f"layer.{int(match[1]) - 1}.normalization"),
        (r"downsample\.0", "shortcut.convolution"),
        (r"downsample\.1", "shortcut.normalization"),
    ]
    for pattern, replacement in changes:
        name = re.sub(pattern, replacement, name)
    return name


def load(folder: Path, **options: Any) -> Any:
    """DETR's weights, on Transformers' own ResNet50."""
    settings = DetrConfig.get_config_dict(folder)[0]
    config = DetrConfig(**settings, backbone_config=ResNetConfig(out_features=["stage4"]))
    saved = load_file(folder / "model.safetensors")
    weights = {renamed(name): saved[name] for name in saved if "num_batches" not in name}
    model, report = DetrForObjectDetection.from_pretrained(
        None, config=config, state_dict=weights, output_loading_info=True, **options
    )
    if report["missing_keys"]:  # they would be left random, and the answers would be nonsense
        raise ValueError(f"No weights for {sorted(report['missing_keys'])}")
    return model


def detect(detector: Any, processor: Any, photo: Image.Image, threshold: float) -> Objects:
    with torch.no_grad():
        guesses = detector(**processor(photo, return_tensors="pt"))  # ✎ run it on the photo
    found = processor.post_process_object_detection(guesses, threshold)[0]
    names = [detector.config.id2label[label] for label in found["labels"].tolist()]
    return Objects(names, found["scores"].numpy(), found["boxes"].numpy().clip(0, 1))


def find_objects(model: str, revision: str, pixels: np.ndarray, threshold: float) -> Objects:
    """For a photo of your own, use pixels=np.asarray(Image.open("my-photo.jpg"))."""
    files = ["model.safetensors", "*.json"]
    folder = Path(snapshot_download(model, revision=revision, allow_patterns=files))
    processor = DetrImageProcessorPil.from_pretrained(folder)
    return detect(load(folder), processor, Image.fromarray(pixels), threshold)
