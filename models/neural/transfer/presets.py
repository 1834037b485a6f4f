"""The transfer lesson's sets and settings, and the runs that it opens on."""

from dataclasses import replace
from typing import NamedTuple

from models.neural.transfer.plan import TransferPlan, order
from models.problem import N_
from models.training.orders import Stored


class PhotoSet(NamedTuple):
    title: str
    learning: int
    tested: int


SETS = {
    "dogs_vs_cats": PhotoSet(N_("Dogs against cats"), 400, 200),
    "shapes": PhotoSet(N_("Generated shapes"), 400, 200),
}
COURSE = TransferPlan(
    epochs=80, batch_size=32, filters=16, dense=64, dropout=0.5, augment="flip", learning_rate=0.002
)
STORED = {
    name: Stored(order(name, title, tested, replace(COURSE, rows=learning), None))
    for name, (title, learning, tested) in SETS.items()
}
