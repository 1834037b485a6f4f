"""A dense network's settings, its size, and the order that trains it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from models.data.pictures import SETS
from models.neural.plan import Plan
from models.training.orders import Order, picture_data


@dataclass(frozen=True)
class DensePlan(Plan):
    depth: int = 2  # hidden layers
    width: int = 128
    activation: str = "relu"  # sigmoid, tanh, relu, leaky, prelu or maxout
    scale: bool = True  # divide the pixels by 255
    dropout: float = 0.0
    batch_norm: bool = False


def parameters(plan: DensePlan, inputs: int = 784, classes: int = 10) -> int:
    sums = plan.width * (2 if plan.activation == "maxout" else 1)  # weighted sums in a layer
    extra = 4 * sums * plan.batch_norm + plan.width * (plan.activation == "prelu")
    hidden = (inputs + 1) * sums + (plan.depth - 1) * (plan.width + 1) * sums
    return hidden + plan.depth * extra + (plan.width + 1) * classes


def seconds(plan: DensePlan, size: int) -> float:
    """Fitted to timings on two cores: see benchmarks/estimates.py."""
    layers = (plan.depth + 1) * (1 + plan.batch_norm + 0.5 * bool(plan.dropout))
    update = 6e-5 * layers + size * (1e-9 if plan.optimizer == "sgd" else 3e-9)
    epoch = 0.003 + plan.rows * (update / plan.batch_size + size * 2.5e-11)
    return 0.4 + 0.08 * layers + size * 3e-7 + plan.epochs * epoch


def order(data: str, plans: Sequence[DensePlan]) -> Order:
    arguments = {"data": picture_data(data, max(plan.rows for plan in plans)), "plans": list(plans)}
    sizes = [parameters(plan) for plan in plans]
    total = sum(map(seconds, plans, sizes))
    return Order(
        "models.neural.dense.training:train_dense", arguments, total, max(sizes), SETS[data].title
    )


def fizz_buzz_order(plan: DensePlan) -> Order:
    size = parameters(plan, inputs=10, classes=4)
    function = "models.neural.dense.fizz_buzz:train_fizz_buzz"
    return Order(function, {"plans": [plan]}, seconds(plan, size), size, "Fizz Buzz")


def same_size(plan: DensePlan, depths: Sequence[int], size: int) -> list[DensePlan]:
    """For each depth, the width that comes nearest to `size` parameters."""
    return [
        min(
            (replace(plan, depth=depth, width=width) for width in range(2, size // 784 + 2)),
            key=lambda candidate: abs(parameters(candidate) - size),
        )
        for depth in depths
    ]
