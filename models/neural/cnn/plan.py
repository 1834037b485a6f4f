"""A convolutional network's settings, its shapes, and the order that trains it."""

from dataclasses import dataclass

from models.data.pictures import SETS
from models.neural.plan import Plan
from models.problem import Problem
from models.training.orders import Order, picture_data


@dataclass(frozen=True)
class ConvPlan(Plan):
    blocks: int = 3
    filters: int = 32  # in the first block; each block has twice as many as the one before
    kernel: int = 3
    pool: int = 2
    pooling: str = "max"  # or "average"
    second: str = "none"  # a second convolution in each block: "none", "plain" or "residual"
    dense: int = 256  # 0 leaves the hidden layer out
    dropout: float = 0.0
    batch_norm: bool = False
    augment: str = "none"  # "shift", "flip" (shift and mirror) or "turn" (shift and rotate)


@dataclass(frozen=True)
class Stage:
    shape: tuple[int, ...]  # of its output
    parameters: int
    products: int  # multiplications for one picture


def stages(plan: ConvPlan, shape: tuple[int, int, int], classes: int = 10) -> list[Stage]:
    """Each block, then each dense layer."""
    side, _, channels = shape
    per_filter = 4 if plan.batch_norm else 1  # batch normalisation takes the bias's place
    found = []
    for block in range(plan.blocks):
        filters, pooled = plan.filters * 2**block, side // plan.pool
        if not pooled:
            raise Problem(
                "After {blocks} blocks the picture is {side}×{side}, too small to pool again. "
                "Use fewer blocks or a smaller pool.",
                blocks=block,
                side=side,
            )
        first = plan.kernel**2 * channels * filters
        second = plan.kernel**2 * filters * filters * (plan.second != "none")
        size = first + second + per_filter * filters * (2 if second else 1)
        found.append(Stage((pooled, pooled, filters), size, first * side**2 + second * pooled**2))
        side, channels = pooled, filters
    inputs = side * side * channels
    for width in filter(None, (plan.dense, classes)):
        found.append(Stage((width,), (inputs + 1) * width, inputs * width))
        inputs = width
    return found


def order(data: str, plan: ConvPlan) -> Order:
    """The time is fitted to timings on two cores: see benchmarks/estimates.py."""
    parts = stages(plan, SETS[data].shape)
    size, products = sum(p.parameters for p in parts), sum(p.products for p in parts)
    maps = sum(p.shape[0] ** 2 * p.shape[-1] for p in parts[: plan.blocks])
    layers = plan.blocks * (1 + (plan.second != "none")) * (1 + plan.batch_norm)
    picture = products * 6e-12 + maps * plan.pool**2 * 1e-9 + 1.5e-5 * (plan.augment != "none")
    update = 2e-4 * layers + size * 3e-9
    epoch = plan.rows * (1 - 0.7 * plan.validation) * (picture + update / plan.batch_size)
    seconds = 0.8 + 0.15 * layers + min(plan.rows, 10_000) * 1.3 * picture + plan.epochs * epoch
    arguments = {"data": picture_data(data, plan.rows), "plans": [plan]}
    return Order("models.neural.cnn.training:train_cnn", arguments, seconds, size, SETS[data].title)
