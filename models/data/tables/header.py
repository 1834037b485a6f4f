"""Find the row that names the columns, under any titles, or find that there is none."""

import unicodedata

import numpy as np
import pandas as pd

from models.data.tables import numbers

UNITS = r"[(\[（][^0-9].*[)\]）]|[kcm]?[mgsL][²2]?|%|°C|元|分|歲|坪|小時|公[分尺里斤克升]"
PERIOD = r"[0-9]+ ?(?:年度?|學年度?|月份?|週|季|號)"
SAMPLE_ROWS = 200


def split_header(grid: pd.DataFrame) -> tuple[list[str], pd.DataFrame]:
    top = grid.head(SAMPLE_ROWS)
    filled = (top != "").to_numpy()
    numeric = top.apply(numbers.looks_numeric).to_numpy()  # (rows, columns)
    late = slice(len(top) // 2, None)  # past any titles
    number_columns = numeric[late].sum(0) > 0.5 * np.maximum(filled[late].sum(0), 1)
    width = np.median(filled[late].sum(1))
    wide = np.flatnonzero(filled.sum(1) >= max(min(2, width), 0.6 * width)).tolist()
    if not number_columns.any():
        return top.iloc[wide[0]].tolist(), grid.iloc[wide[0] + 1 :]

    words = (filled & ~numeric & ~top.apply(numbers.is_missing).to_numpy())[:, number_columns]
    like_data = numeric[:, number_columns].sum(1) > words.sum(1)
    headings = [row for row in wide if not like_data[row] and words[row].any()]
    first_data = next((row for row in wide if like_data[row]), len(top))
    # "Year, 2024" in a title block looks like data, but does not fill every column of numbers.
    first_full = next((row for row in wide if numeric[row, number_columns].all()), len(top))
    late_header = [
        r
        for r in headings
        if first_data < r < min(6, first_full) and _is_whole_header(top, r, words)
    ]
    headings = [row for row in headings if row < first_data] + late_header
    if (
        not headings
        and first_data < len(top)
        and _names_are_numbers(top.iloc[first_data:], number_columns)
    ):
        return top.iloc[first_data].tolist(), grid.iloc[first_data + 1 :]
    if not headings:
        return [""] * top.shape[1], grid.iloc[first_data:]
    # A first row of data with a word in it, or the same word twice, is less like a header.
    texts = top.to_numpy()[:, number_columns]
    header = max(reversed(headings), key=lambda row: len(set(texts[row][words[row]])))
    if header - 1 in headings and _is_units(top.iloc[header]):
        header -= 1
    names = top.iloc[header]
    if header + 1 < len(top) and _is_units(units := top.iloc[header + 1]):
        units = units.where(~numbers.is_missing(units.str.strip("()[]（）")), "")
        return (names + " " + units).str.strip().tolist(), grid.iloc[header + 2 :]
    return names.tolist(), grid.iloc[header + 1 :]


def _is_units(row: pd.Series) -> bool:
    return bool((row.str.fullmatch(UNITS) | numbers.is_missing(row)).all())


def _is_whole_header(top: pd.DataFrame, row: int, words: np.ndarray) -> bool:
    repeated = (top.iloc[:row] == top.iloc[row]).all(axis=1).any()
    return bool(words[row].all() and words.shape[1] > 1 and not repeated)


def _names_are_numbers(top: pd.DataFrame, number_columns: np.ndarray) -> bool:
    """Columns called 1月, 2月, or 2000, 2010, or 110, 111, 112 (Taiwan's years), or 0, 1, 2."""
    first, rest = top.loc[:, number_columns].iloc[0], top.loc[:, number_columns].iloc[1:]
    if (first.str.fullmatch(PERIOD) & ~rest.apply(lambda c: c.str.fullmatch(PERIOD)).any()).all():
        return True
    if len(first) < 2 or not first.str.fullmatch(r"[0-9]{1,4}").all():
        return False
    start, steps = int(first.iloc[0]), set(np.diff(first.astype(int)).tolist())
    if 1900 <= start < 2100:
        return steps in ({1}, {-1}, {5}, {10})
    if start == 0:
        return steps == {1} and bool(rest.iloc[:, -1].str.contains(".", regex=False).all())
    return (
        steps == {1}
        and len(first) > 2
        and (start == 1 or 90 <= start <= 130)
        and not number_columns[0]
    )


def unique(names: list[str]) -> list[str]:
    result: list[str] = []
    for index, raw in enumerate(names, start=1):
        name = " ".join(unicodedata.normalize("NFC", raw).lstrip("#").split())[:60]
        name = name or raw[:1] or f"#{index}"
        while name in result:
            name += f" ({index})"
        result.append(name)
    return result
