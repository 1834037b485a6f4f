"""The transfer lesson through the ordinary libraries, for its notebook."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pillow_heif
import torch

from models.data.transfer_sets import Album, generated_shapes, list_photos, read_album
from models.neural.fitting import Watch
from models.neural.plan import Curves
from models.neural.transfer.plan import Seen, TransferPlan, shrunk, squeezed
from models.neural.transfer.training import four_ways
from models.pretrained.teachable_standalone import as_input, resnet


@dataclass(frozen=True)
class Comparison:
    test_accuracy: dict[str, float]  # by way
    best: str  # by validation accuracy
    curves: list[Curves]


def through_resnet(network: Any, album: Album) -> Seen:
    """The frozen layers never change, so each photo goes through them only once."""
    last, features, maps, block = network.encoder.stages[-1].layers[-1], [], [], []

    def keep_input(_block: Any, inputs: Any) -> None:
        maps.append(squeezed(inputs[0][0].permute(1, 2, 0).numpy()))

    with torch.no_grad(), last.register_forward_pre_hook(keep_input):
        for crop in album.crops:
            features.append(network(as_input(crop)).pooler_output.flatten().numpy())
    for layer in last.layer:
        kernel, bias = (weights.detach().numpy() for weights in layer.convolution.parameters())
        block += [kernel.transpose(2, 3, 1, 0), bias]
    arrays = shrunk(album), np.array(features), np.array(maps)
    return Seen(album.classes, album.y, album.learning, *arrays, block)


def compare_ways(
    model: str, revision: str, path: str, plans: list[TransferPlan], watch: Watch | None = None
) -> Comparison:
    """`path` is a zip or folder with a folder for each class. Put yours beside the notebook."""
    pillow_heif.register_heif_opener()
    if Path(path).exists():
        album = read_album(list_photos(Path(path)), [])
    else:
        print(f"There is no {path} here, so this uses generated shapes.")
        album = generated_shapes(600, 400)
    if any(plan.way == "frozen" for plan in plans):
        photos = through_resnet(resnet(model, revision), album)
    else:
        nothing = np.empty(0)
        photos = Seen(album.classes, album.y, album.learning, shrunk(album), nothing, nothing, [])
    run, ways = four_ways(photos, plans, watch), [plan.way for plan in plans]
    return Comparison(
        dict(zip(ways, run.extras["tested"], strict=True)), ways[run.best], run.curves
    )
