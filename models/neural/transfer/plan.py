"""What the four ways are given, and the order that trains them. No Keras here."""

from dataclasses import dataclass, field, replace

import numpy as np
from PIL import Image

from models.data.transfer_sets import Album
from models.neural.cnn.plan import ConvPlan, stages
from models.training.orders import Loaded, Order

WAYS = ("scratch", "augmented", "frozen", "fine-tuned")
SMALL = 64  # pixels across, for the networks that start from nothing
BLOCK_PARAMETERS = 4_459_520  # in ResNet50's last block


@dataclass(frozen=True)
class TransferPlan(ConvPlan):
    way: str = "scratch"
    tuning_rate: float = 0.0001


@dataclass(frozen=True, eq=False)
class Seen:
    """Photos after the frozen layers. It is all arrays, so a worker needs no pretrained model."""

    classes: list[str]
    y: np.ndarray  # (n,)
    learning: int  # the first so many are to learn from, and the rest are for the test
    small: np.ndarray  # (n, 64, 64, 3), bytes
    features: np.ndarray  # (n, 2048)
    maps: np.ndarray = field(repr=False)  # (n, 7, 7, 2048) before the last block: see `squeezed`
    block: list[np.ndarray] = field(repr=False)  # that block's three kernels, each with its bias


MAP_STEP = 1 / 32


def squeezed(maps: np.ndarray) -> np.ndarray:
    """One byte for each number, not four. The square root keeps the detail in the small ones."""
    return (np.sqrt(maps) / MAP_STEP).round().clip(0, 255).astype(np.uint8)


def shrunk(album: Album) -> np.ndarray:
    return np.array([Image.fromarray(crop).resize((SMALL, SMALL)) for crop in album.crops])


def handed_over(seen: Seen) -> Seen:
    return seen


def plans_for(plan: TransferPlan) -> list[TransferPlan]:
    """`plan` is the second way's. The others leave parts of it out, or need fewer epochs."""
    plain = replace(plan, dropout=0.0, augment="none")
    return [
        replace(plain, way="scratch"),
        replace(plan, way="augmented"),
        replace(plain, way="frozen", learning_rate=0.001),
        replace(plain, way="fine-tuned", learning_rate=plan.tuning_rate,
                epochs=max(1, plan.epochs // 20)),
    ]  # fmt: skip


def order(name: str, title: str, tested: int, plan: TransferPlan, seen: Seen | None) -> Order:
    """`name` stands for the photos, so a stored run is found without them.

    With no `seen`, whoever performs the order must have the photos and ResNet50.
    """
    plans = plans_for(plan)
    if seen:
        photos = Loaded("models.neural.transfer.plan:handed_over", (seen,), (), name)
    else:
        photos = Loaded("models.pretrained.transfer:built_in", (name,), (), name)
    small = stages(plan, (SMALL, SMALL, 3))
    picture = (2 * plan.epochs * 2.7e-4) + plans[-1].epochs * 5e-3  # seconds, on two cores
    return Order(
        "models.neural.transfer.training:four_ways",
        {"photos": photos, "plans": plans},
        seconds=3 + plan.rows * picture + min(tested, plan.rows) * 4e-3,
        parameters=max(BLOCK_PARAMETERS, sum(part.parameters for part in small)),
        data_title=title,
        private=name.startswith("own"),
    )
