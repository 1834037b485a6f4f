"""Lecture 18: can a network learn Fizz Buzz from examples?"""

import numpy as np

from models.neural.dense.plan import DensePlan
from models.neural.dense.training import dense_net
from models.neural.experiment import examine, train_each
from models.neural.fitting import Examples, Watch
from models.neural.plan import Run


def fizz_buzz(numbers: np.ndarray) -> Examples:
    """Ten binary digits, and the class: 0 the number itself, 1 Fizz, 2 Buzz, 3 FizzBuzz."""
    bits = numbers[:, None] >> np.arange(10) & 1  # (n, 10)
    classes = (numbers % 3 == 0) + 2 * (numbers % 5 == 0)  # ✎ add 1 for Fizz and 2 for Buzz
    return bits, classes


def train_fizz_buzz(plans: list[DensePlan], watch: Watch | None = None) -> Run:
    """The network never sees 1 to 100, which are its test."""
    watch = watch or Watch()
    training = fizz_buzz(np.random.default_rng(0).permutation(np.arange(101, 1024)))
    curves, model = train_each(lambda plan: dense_net(plan, (10,), 4), training, plans, watch)
    return examine(curves, model, fizz_buzz(np.arange(1, 101)), watch)
