"""From a table and a choice of columns to the arrays that a lesson fits."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from models.data.tables.table import Table
from models.problem import Note, Problem

Task = Literal["regression", "classification", "clustering"]

MAX_CLASSES = 10
MAX_CATEGORIES = 12  # of a text feature, each of which becomes a column


@dataclass(frozen=True)
class Dataset:
    X: np.ndarray  # (rows, features), in the data's own units
    y: np.ndarray  # (rows,) a number, or an index into `classes`; zeros when there is no target
    features: list[str]
    target: str
    classes: list[str]
    notes: tuple[Note, ...] = ()


def usable_features(table: Table, *, one_column_each: bool) -> list[str]:
    """Numbers first. Text counts if it has few enough categories: two fit in one 0/1 column."""
    most = 2 if one_column_each else MAX_CATEGORIES
    numeric = [name for name in table.frame if table.is_numeric(name)]
    text = [
        name for name in table.frame if name not in numeric and table.frame[name].nunique() <= most
    ]
    return numeric + text


def prepare(
    table: Table, task: Task, features: list[str], target: str | None, max_rows: int
) -> Dataset:
    """With clustering, `target` only names the true groups, to compare with afterwards."""
    if target in features:
        raise Problem("“{column}” is the target, so it cannot be a feature too.", column=target)
    columns = [*features, *([target] if target else [])]
    for name in columns:
        if name in table.faults:
            raise Problem(table.faults[name].message, **table.faults[name].values)
    rows, notes = table.frame[columns].dropna(), list(table.notes)
    if incomplete := len(table.frame) - len(rows):
        notes.append(Note("Incomplete rows left out: {count:,}.", count=incomplete))
    if len(rows) < 2:
        raise Problem("At least two complete rows or points are needed.")
    if len(rows) > max_rows:
        notes.append(
            Note(
                "To stay quick, this uses a random {used:,} of the {rows:,} rows.",
                used=max_rows,
                rows=len(rows),
            )
        )
        rows = rows.iloc[
            np.sort(np.random.default_rng(0).choice(len(rows), max_rows, replace=False))
        ]
    for name in features:
        if rows[name].nunique() == 1:
            raise Problem(
                "“{column}” has the same value in every row, so it tells us nothing.", column=name
            )

    X = pd.concat([_numbers(rows[name]) for name in features], axis=1)
    y, classes = _target(rows[target], task) if target else (np.zeros(len(rows), int), [])
    return Dataset(X.to_numpy(float), y, list(X.columns), target or "", classes, tuple(notes))


def _numbers(column: pd.Series) -> pd.DataFrame:
    """Text is one-hot encoded: numbering its categories would invent an order."""
    if pd.api.types.is_numeric_dtype(column):
        return column.to_frame()
    return pd.get_dummies(column, prefix=column.name, prefix_sep=" = ", drop_first=True)


def _target(column: pd.Series, task: Task) -> tuple[np.ndarray, list[str]]:
    numeric, distinct = pd.api.types.is_numeric_dtype(column), column.nunique()
    if task == "regression":
        if not numeric:
            raise Problem(
                "Regression predicts a number, but “{column}” holds text.", column=column.name
            )
        if distinct == 1:
            raise Problem(
                "“{column}” has the same value in every row, so it tells us nothing.",
                column=column.name,
            )
        return column.to_numpy(float), []
    if distinct == 1 and task == "classification":
        raise Problem("There is only one class. Classification needs examples of at least two.")
    if distinct > MAX_CLASSES:
        raise Problem(
            "“{column}” has {count:,} different values, too many to be "
            "classes (the limit is {limit}). "
            "Choose another target.",
            column=column.name,
            count=distinct,
            limit=MAX_CLASSES,
        )
    codes, names = pd.factorize(column, sort=True)
    return codes, [f"{name:g}" if numeric else str(name) for name in names]
