"""The course's dense networks, which `ai-lab train dnn` trains for the page to open on."""

from dataclasses import replace
from itertools import accumulate, product
from typing import Any

from models.neural.dense.plan import DensePlan, fizz_buzz_order, order, same_size
from models.training.orders import Order, Stored

PRESETS = {
    "notes": ("mnist", DensePlan(
        validation=0.0, activation="sigmoid", scale=False, loss="mse", optimizer="sgd",
        learning_rate=0.1,
    )),
    "fashion": ("fashion_mnist", DensePlan()),
    "answer": ("fashion_mnist", DensePlan(
        epochs=10, width=256, batch_norm=True, dropout=0.2, one_cycle=True, learning_rate=0.002,
    )),
}  # fmt: skip

LECTURE_15 = DensePlan(
    rows=10_000, epochs=20, depth=3, width=689, activation="sigmoid", loss="mse", learning_rate=0.01
)
CHANGES: dict[str, dict[str, Any]] = {
    "loss": {"loss": "cross-entropy"},
    "relu": {"activation": "relu"},
    "optimizer": {"learning_rate": 0.001},
    "dropout": {"dropout": 0.7},
    "norm": {"batch_norm": True},
    "early": {"early_stopping": True},
}
_repaired = accumulate(CHANGES.values(), lambda plan, new: replace(plan, **new), initial=LECTURE_15)
REPAIRS = dict(zip(["broken", *CHANGES], _repaired, strict=True))

STUDY = DensePlan(rows=10_000, epochs=10)
DEPTHS, SIZE = (1, 2, 4, 8), 50_000
RATES, WIDTHS = (0.0003, 0.004, 0.03), (32, 256)
FIZZ_BUZZ = DensePlan(
    rows=923, validation=0.1, epochs=500, batch_size=64, depth=1, width=10, scale=False,
    learning_rate=0.01,
)  # fmt: skip


def shape_order(plan: DensePlan, size: int = SIZE) -> Order:
    return order("mnist", same_size(plan, DEPTHS, size))


def search_order(plan: DensePlan, rates: Any = RATES, widths: Any = WIDTHS) -> Order:
    grid = product(widths, rates)
    return order("mnist", [replace(plan, width=w, learning_rate=rate) for w, rate in grid])


STORED = {
    **{name: Stored(order(data, [plan]), True) for name, (data, plan) in PRESETS.items()},
    **{name: Stored(order("mnist", [plan])) for name, plan in REPAIRS.items()},
    "shape": Stored(shape_order(STUDY)),
    "search": Stored(search_order(STUDY)),
    "fizz-buzz": Stored(fizz_buzz_order(FIZZ_BUZZ), True),
}
