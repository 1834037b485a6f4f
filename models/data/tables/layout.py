"""Find the table in a grid: past titles, blank rows, repeated headers, totals and footnotes."""

import unicodedata
from collections import Counter

import numpy as np
import pandas as pd

from models.data.tables import numbers
from models.problem import Note, Problem

TOTALS = (
    r"(?i)(?:grand |sub ?)?totals?\b.*|sum|average|mean"
    r"|[合總总小][計计和].{0,3}|加總|平均(?:值|數)?[:：]?"
)
RULES = r"[-=:+─ ]{3,}|"  # the line under the header in Markdown and in printed tables
UNITS = r"[(\[（][^0-9].*[)\]）]|[kcm]?[mgsL][²2]?|%|°C|元|分|歲|坪|小時|公[分尺里斤克升]"
SAMPLE_ROWS = 200


def tidy(grid: pd.DataFrame) -> tuple[pd.DataFrame, list[Note]]:
    grid = grid.apply(_cleaned)
    filled = grid != ""
    grid = grid.loc[filled.any(axis=1), filled.any()]
    if grid.empty:
        raise Problem("This table is empty.")
    top = grid.head(SAMPLE_ROWS)
    grid = grid.drop(top.index[top.apply(lambda column: column.str.fullmatch(RULES)).all(axis=1)])
    if grid.empty:
        raise Problem("This table is empty.")
    names, body = _split_header(grid)
    body = body[~(body == names).all(axis=1)]  # the header again, where two exports were joined
    body, skipped = _without_remarks(body)
    _check_overflow(names, body)
    used = (body != "").any().to_numpy()
    if len(body) < 2 or not used.any():
        raise Problem("This table needs at least two rows of data.")
    unique = _unique([name for name, keep in zip(names, used, strict=True) if keep])
    notes = [
        Note("Left out totals or remarks in row {rows}.", rows=", ".join(map(str, skipped[:5])))
    ]
    return body.loc[:, used].set_axis(unique, axis=1), notes if skipped else []


def _cleaned(column: pd.Series) -> pd.Series:
    if column.str.contains(r"[^ -~]").any():
        column = column.str.replace("[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]", "", regex=True)
    return column.str.strip()


def _split_header(grid: pd.DataFrame) -> tuple[list[str], pd.DataFrame]:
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
    # "Year, 2024" in a title block looks like data, but a real header still follows it.
    headings = [
        r for r in headings if r < first_data or (r < 6 and _is_whole_header(top, r, words))
    ]
    if not headings:
        if _names_are_numbers(top.iloc[first_data:], number_columns):
            return top.iloc[first_data].tolist(), grid.iloc[first_data + 1 :]
        return [""] * top.shape[1], grid.iloc[first_data:]
    # A first row of data with a word in it is less like a header than the header is.
    header = max(reversed(headings), key=lambda row: words[row].sum())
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
    """Columns called 0, 1, 2 or 2022, 2023, 2024."""
    first = top.iloc[0, np.flatnonzero(number_columns)]
    if len(first) < 2 or not first.str.fullmatch(r"[0-9]{1,4}").all():
        return False
    counts_up = (np.diff(first.astype(int)) == 1).all()
    start = int(first.iloc[0])
    return bool(
        counts_up
        and (
            1900 < start < 2100
            or (start == 0 and top.iloc[1:, -1].str.contains(".", regex=False).all())
        )
    )


def _without_remarks(body: pd.DataFrame) -> tuple[pd.DataFrame, list[int]]:
    first = body.iloc[:, 0]
    remark = first.str.startswith("#") & ~numbers.is_missing(first)
    total = first.str.fullmatch(TOTALS)
    skip = (remark if remark.mean() < 0.5 else False) | (
        total & (total.mean() < 0.25 or total.sum() == 1)
    )
    if body.shape[1] > 1:  # a lone piece of text under the table
        lone = (
            ((body != "").sum(axis=1) == 1)
            & (first != "")
            & ~numbers.looks_numeric(first.tail(20)).reindex(first.index, fill_value=True)
        )
        skip |= (lone | skip)[::-1].cummin()[::-1]
    return body[~skip], body.index[skip].tolist()


def _check_overflow(names: list[str], body: pd.DataFrame) -> None:
    """An unquoted 1,200 pushes the rest of its row one column to the right."""
    last = body.iloc[:, -1]
    if any(names) and not names[-1] and (spilled := numbers.looks_numeric(last[last != ""])).any():
        raise Problem(
            "Row {row} has more cells than the header has names. Name every column, and put "
            "quotation marks around numbers that contain commas.",
            row=spilled.idxmax(),
        )


def _unique(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    unique = []
    for index, raw in enumerate(names, start=1):
        name = (
            " ".join(unicodedata.normalize("NFC", raw).lstrip("#").split())[:60]
            or raw[:1]
            or f"#{index}"
        )
        seen[name] += 1
        unique.append(name if seen[name] == 1 else f"{name} ({index})")
    return unique
