"""EX_01_1: the deviation table, cell by cell."""

import numpy as np
import pandas as pd

from models.classical.linear_regression import least_squares
from models.problem import Note
from models.worksheets.sheet import Number, Step, Worksheet, roundings


def numbers(seat: int) -> tuple[np.ndarray, np.ndarray]:
    """Five points with whole-number means, so that only the slope needs a calculator."""
    rng = np.random.default_rng(seat)
    while True:
        x = np.sort(rng.choice(np.arange(1, 12), 5, replace=False))
        y = np.round(rng.uniform(0.6, 1.8) * x + rng.uniform(2, 6) + rng.normal(0, 1.3, 5))
        if x.sum() % 5 == 0 and y.sum() % 5 == 0:
            return x.astype(float), y


def worksheet(seat: int) -> Worksheet:
    x, y = numbers(seat)
    line = least_squares(x, y)
    dx, dy, new_x = x - line.x_mean, y - line.y_mean, 12
    slopes = roundings(line.b1)
    intercepts = tuple(line.y_mean - b1 * line.x_mean for b1 in slopes)
    predictions = tuple(
        b0 + b1 * new_x for exact in intercepts for b0 in roundings(exact) for b1 in slopes
    )

    def row(values: np.ndarray) -> list[Number]:
        return [Number(name, (value,)) for name, value in zip("ABCDE", values, strict=True)]

    steps = [
        Step(
            Note("Find the two means."),
            Note("Add up a row and divide by 5."),
            [Number("x̄", (line.x_mean,)), Number("ȳ", (line.y_mean,))],
        ),
        Step(
            Note("Find x − x̄ for each point."),
            Note("Keep the signs: the five add up to 0."),
            row(dx),
        ),
        Step(
            Note("Find y − ȳ for each point."),
            Note("Keep the signs: the five add up to 0."),
            row(dy),
        ),
        Step(
            Note("Multiply them: (x − x̄)(y − ȳ)."),
            Note("Two negatives make a positive."),
            row(dx * dy),
        ),
        Step(
            Note("Add up: Sxy = Σ(x − x̄)(y − ȳ) and Sxx = Σ(x − x̄)²."),
            Note("Sxy is the total of step 4. For Sxx, square the numbers of step 2 first."),
            [Number("Sxy", (line.Sxy,)), Number("Sxx", (line.Sxx,))],
        ),
        Step(
            Note("Find the slope b₁ and the intercept b₀."),
            Note("b₁ = Sxy ÷ Sxx, and then b₀ = ȳ − b₁ x̄."),
            [Number("b₁", (line.b1,)), Number("b₀", intercepts)],
        ),
        Step(
            Note("Predict y at x = {x}.", x=new_x),
            Note("ŷ = b₀ + b₁ x."),
            [Number("ŷ", predictions)],
        ),
    ]
    table = pd.DataFrame([x, y], index=["x", "y"], columns=list("ABCDE"))
    return Worksheet(
        Note("Five students studied for x hours and scored y points. Fit the line."), table, steps
    )
