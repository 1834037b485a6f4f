"""The course's convolutional networks, which `ai-lab train cnn` trains for the page to open on."""

from dataclasses import replace

from models.neural.cnn.plan import ConvPlan, order
from models.training.orders import Stored

NOTES = ConvPlan(epochs=10, batch_size=64)
FAST = ConvPlan(batch_size=128, learning_rate=0.004, one_cycle=True, batch_norm=True)

PRESETS = {
    "notes": ("mnist", NOTES),
    "cifar": ("cifar10", replace(NOTES, rows=50_000)),
    "fast": ("mnist", replace(FAST, epochs=3, filters=16, dense=128, augment="shift")),
    "fast-cifar": (
        "cifar10",
        replace(FAST, rows=50_000, epochs=6, second="residual", dense=0, augment="flip"),
    ),
}
STORED = {
    name: Stored(order(data, plan), with_model=name != "cifar")
    for name, (data, plan) in PRESETS.items()
}
