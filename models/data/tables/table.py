"""What the reader returns."""

from dataclasses import dataclass, field

import pandas as pd

from models.problem import Note, Problem


@dataclass(frozen=True)
class Table:
    frame: pd.DataFrame  # each column is floats or text; a missing cell is NaN
    notes: tuple[Note, ...] = ()  # what was left out, for the student to see
    faults: dict[str, Problem] = field(default_factory=dict)  # by column: why it cannot be used

    def is_numeric(self, column: str) -> bool:
        return pd.api.types.is_numeric_dtype(self.frame[column])
