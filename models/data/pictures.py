"""The course's sets of small pictures, in the shape that `keras.datasets` gives them."""

import gzip
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from models import paths
from models.data import catalogue
from models.problem import N_

BUILT_IN_ROWS = 10_000  # assets/mnist holds MNIST's first training pictures and all its test ones


class Pictures(NamedTuple):
    x: np.ndarray  # (n, rows, columns, channels), bytes
    y: np.ndarray  # (n,)


@dataclass(frozen=True)
class PictureSet:
    title: str
    shape: tuple[int, int, int]
    rows: int  # for training
    classes: list[str]


SETS = {
    "mnist": PictureSet("MNIST", (28, 28, 1), 60_000, list("0123456789")),
    "fashion_mnist": PictureSet("Fashion-MNIST", (28, 28, 1), 60_000, [
        N_("T-shirt"), N_("trousers"), N_("pullover"), N_("dress"), N_("coat"),
        N_("sandal"), N_("shirt"), N_("sneaker"), N_("bag"), N_("ankle boot"),
    ]),
    "cifar10": PictureSet("CIFAR-10", (32, 32, 3), 50_000, [
        N_("aeroplane"), N_("car"), N_("bird"), N_("cat"), N_("deer"),
        N_("dog"), N_("frog"), N_("horse"), N_("ship"), N_("lorry"),
    ]),
}  # fmt: skip


def files(name: str, rows: int = 0) -> tuple[str, ...]:
    """What must be on disk for the test pictures and this many training ones."""
    if name == "mnist" and rows <= BUILT_IN_ROWS:
        return ()
    return tuple(file for file in catalogue.FILES if file.startswith(f"{name}/"))


def load(name: str, rows: int) -> tuple[Pictures, Pictures]:
    """At least `rows` training pictures, and the test pictures."""
    return (_read(name, "train") if files(name, rows) else built_in()), held_out(name)


def held_out(name: str) -> Pictures:
    return _read(name, "t10k") if files(name) else built_in("test")


@cache
def built_in(part: Literal["train", "test"] = "train") -> Pictures:
    with np.load(paths.ASSETS / "mnist" / "sample.npz") as sample:
        return Pictures(sample[f"x_{part}"][..., None], sample[f"y_{part}"])


def read_idx(name: str, part: Literal["train", "t10k"]) -> tuple[np.ndarray, np.ndarray]:
    """Pictures (n, 28, 28), white on black, and labels (n,)."""

    def read(kind: str, header: int) -> np.ndarray:
        packed = catalogue.fetch(f"{name}/{part}-{kind}-ubyte.gz").read_bytes()
        return np.frombuffer(gzip.decompress(packed), np.uint8, offset=header)

    return read("images-idx3", 16).reshape(-1, 28, 28), read("labels-idx1", 8)


@cache
def _read(name: str, part: Literal["train", "t10k"]) -> Pictures:
    if name != "cifar10":
        x, y = read_idx(name, part)
        return Pictures(x[..., None], y)
    batches = [file for file in files(name) if ("test" in file) == (part == "t10k")]
    records = np.concatenate([np.fromfile(catalogue.fetch(file), np.uint8) for file in batches])
    records = records.reshape(-1, 1 + 3 * 32 * 32)  # a label, then the red, green and blue planes
    planes = records[:, 1:].reshape(-1, 3, 32, 32)
    return Pictures(np.ascontiguousarray(planes.transpose(0, 2, 3, 1)), records[:, 0].copy())
