"""Find the table in a grid: past titles, blank rows, repeated headers, totals and footnotes."""

import pandas as pd

from models.data.tables import header, numbers
from models.problem import Note, Problem

SUBTOTALS = r"(?i)(?:(?:grand |sub ?)?totals?|[合總总小]\s*[計计])\s*[:：]?"
STATISTICS = (
    r"(?i)(?:sum|average|mean|median|max|min|std|stdev|加總|總[和分]|全?[班總]?級?平\s*均[值數分]?"
    r"|標準差|中位數|最[高低大小][分值])\s*[:：]?"
)
RULES = r"[-=:+─ ]{3,}|"  # the line under the header in Markdown and in printed tables
FOOT_ROWS = 20


def tidy(grid: pd.DataFrame, *, delimited: bool) -> tuple[pd.DataFrame, list[Note]]:
    grid = grid.apply(_cleaned)
    top = grid.head(header.SAMPLE_ROWS)
    grid = grid.drop(top.index[top.apply(lambda column: column.str.fullmatch(RULES)).all(axis=1)])
    filled = grid != ""
    grid = grid.loc[filled.any(axis=1), filled.any()]
    if grid.empty:
        raise Problem("This table is empty.")
    names, body = header.split_header(grid)
    body = body[~(body == names).all(axis=1)]  # the header again, where two exports were joined
    if delimited:
        names = _with_row_names(names, body)
    else:  # a sum or a note beside the table, in a column with no name
        kept = [
            bool(name) or (body[c] != "").mean() > 0.5 for name, c in zip(names, body, strict=True)
        ]
        names, body = (
            [name for name, keep in zip(names, kept, strict=True) if keep],
            body.loc[:, kept],
        )
        body = body[(body != "").any(axis=1)]
    skipped = _remarks(body) if body.size else []
    body = body.drop(skipped)
    used = (body != "").any().to_numpy()
    if len(body) < 2 or not used.any():
        raise Problem("This table needs at least two rows of data.")
    if delimited:
        _check_overflow(names, body)
    names = header.unique([name for name, keep in zip(names, used, strict=True) if keep])
    note = Note("Left out totals or remarks in row {rows}.", rows=", ".join(map(str, skipped[:5])))
    return body.loc[:, used].set_axis(names, axis=1), [note] if skipped else []


def _cleaned(column: pd.Series) -> pd.Series:
    if column.str.contains(r"[^ -~]").any():
        column = column.str.replace("[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]", "", regex=True)
    return column.str.strip()


def _with_row_names(names: list[str], body: pd.DataFrame) -> list[str]:
    """R numbers its rows but gives that column no place in the header."""
    numbered = body.iloc[:50, 0].tolist() == [str(n + 1) for n in range(min(50, len(body)))]
    return (
        ["", *names[:-1]]
        if numbered and not names[-1] and (body.iloc[:, -1] != "").all()
        else names
    )


def _remarks(body: pd.DataFrame) -> list[int]:
    """Comments and subtotals anywhere; statistics and lone sentences only at the foot."""
    first = body.iloc[:, 0]
    comments = first.str.startswith("#") & ~numbers.is_missing(first)
    subtotals = body.iloc[:, :3].apply(lambda column: column.str.fullmatch(SUBTOTALS)).any(axis=1)
    skip = (comments & (comments.mean() < 0.5)) | (subtotals & (subtotals.mean() < 0.4))
    for number, row in body.tail(FOOT_ROWS)[::-1].iterrows():
        cells = row[row != ""]
        labels = cells[:2][cells[:2].str.fullmatch(STATISTICS)]
        # A class called "average" comes up more than once.
        statistic = any((body[column] == label).sum() == 1 for column, label in labels.items())
        lone = (
            len(row) > 1
            and len(cells) == 1
            and row.iloc[0]
            and not numbers.looks_numeric(cells).any()
        )
        if not (statistic or lone or skip[number]):
            break
        skip[number] = True
    return body.index[skip].tolist()


def _check_overflow(names: list[str], body: pd.DataFrame) -> None:
    """An unquoted 1,200 pushes the rest of its row one column to the right."""
    last = body.iloc[:, -1]
    if any(names) and not names[-1] and (spilled := numbers.looks_numeric(last[last != ""])).any():
        raise Problem(
            "Row {row} has more cells than the header has names. Name every column, and put "
            "quotation marks around numbers that contain commas.",
            row=spilled.idxmax(),
        )
