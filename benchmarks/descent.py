"""100,000 steps of gradient descent on the oil data, beside a loop over NumPy arrays.

The notes pass over the data at every step. Both sides take every step, and must end together.
"""

import numpy as np

from benchmarks.timing import compare, median_ms
from models.classical.gradient_descent import descend_line
from models.data.sources import OIL

STEPS, RATE, START = 100_000, 0.001, (5.0, 5.0)
x, y = OIL.table.frame.to_numpy().T


def array_loop() -> tuple[float, float]:
    intercept, slope = START
    for _ in range(STEPS):
        residuals = y - intercept - slope * x
        intercept += RATE * 2 / len(x) * np.sum(residuals)
        slope += RATE * 2 / len(x) * np.sum(residuals * x)
    return intercept, slope


def ours() -> np.ndarray:
    return descend_line(x, y, np.array(START), RATE, STEPS).beta[-1]


np.testing.assert_allclose(ours(), array_loop(), rtol=1e-9)
compare("100,000 descent steps", median_ms(array_loop, 5), median_ms(ours), "target 10×")
