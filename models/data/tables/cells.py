"""Turn a file of any supported kind into a grid of text, indexed by the file's own row numbers."""

import csv
import io
import re
import zipfile
from collections import Counter
from dataclasses import dataclass

import charset_normalizer
import numpy as np
import pandas as pd
import scipy.io
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from models.problem import Note, Problem

MAX_COLUMNS = 1000
MAX_CELLS = 25_000_000
MAX_UNZIPPED_BYTES = 500 * 2**20
SAMPLE_CHARACTERS = 100_000
COORDINATES = re.compile(r"(?:[^\n()（）]*\n)?(?:\s*+[(（][^()（）\n]*+[)）],?)++\s*")
SEPARATORS = ("\t", ";", ",", "，", "|", "；", "、", " ")  # a tie goes to the earlier one


@dataclass(frozen=True)
class Sheet:
    cells: pd.DataFrame
    separator: str = ""
    notes: tuple[Note, ...] = ()


def read_cells(data: bytes | str) -> Sheet:
    if isinstance(data, str):
        return _from_text(data)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"MATLAB")):
        try:
            return _from_matlab(data) if data.startswith(b"MATLAB") else _from_workbook(data)
        except Problem:
            raise
        except Exception as error:  # each format's library has errors of its own
            raise Problem(
                "This file is damaged, has a password, or is not a spreadsheet. "
                "Open it and save it again as .xlsx or CSV."
            ) from error
    text = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp950"]).best()
    if text is None:
        raise Problem(
            "This is not a table in UTF-8, UTF-16 or Big5. Save it as “CSV UTF-8” or .xlsx."
        )
    return _from_text(str(text))


def _from_text(text: str) -> Sheet:
    text = text.lstrip("\ufeff").rstrip("\x1a\x00").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise Problem("This table is empty.")
    if "\x00" in text or text.lstrip().startswith(
        ("%PDF", "<?xml", "<!DOCTYPE", "<html", "{", "[{")
    ):
        raise Problem(
            "This is not a table in UTF-8, UTF-16 or Big5. Save it as “CSV UTF-8” or .xlsx."
        )
    if text.startswith(("sep=", '"sep=')):  # Excel's hint; the line stays, to keep the numbering
        text = "\n" + text.partition("\n")[2]
    if len(text) < SAMPLE_CHARACTERS and COORDINATES.fullmatch(text) and re.search("[,，]", text):
        text = re.sub(r"[)）],?[ \t]*\n?", "\n", re.sub("[(（]", "", text))  # (1, 2), (3, 4)
    mark, widest = _separator(text[:SAMPLE_CHARACTERS])
    _check_size(text.count("\n") + 1, widest)
    text, separator = _with_plain_separator(text, mark)
    try:
        grid = pd.read_csv(
            io.StringIO(text),
            sep=separator,
            header=None,
            names=range(widest + 1),
            index_col=False,
            dtype=str,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        number = re.search(r"(?:line|row) (\d+)", str(error))
        raise Problem(
            "Near row {row} there is an unclosed quotation mark, or more cells than columns.",
            row=number[1] if number else 1,
        ) from error
    return Sheet(_numbered(grid), separator)


def _with_plain_separator(text: str, mark: str) -> tuple[str, str]:
    """pandas needs a one-byte separator, and a Chinese keyboard mixes both widths of a mark."""
    if mark == " ":
        return re.sub(r"(?m)^ +| +$", "", re.sub("[\t\u3000\xa0]", " ", text)), " "
    plain = {"，": ",", "；": ";", "、": "\t"}.get(mark, mark)
    return text.replace(mark, plain), plain


def _separator(sample: str) -> tuple[str, int]:
    """The one that cuts the most lines into the same number of cells, and the widest line."""
    unquoted = re.sub(r'"[^"]*"', "q", sample).replace('"', "")
    scores = {}
    for mark in SEPARATORS:
        text, separator = _with_plain_separator(unquoted, mark)
        rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in rows if any(cell.strip() for cell in row))
        agreeing = max((count for width, count in widths.items() if width > 1), default=0)
        share = agreeing / max(1, widths.total())
        trust = {"\t": 1.5, " ": 0.7}.get(mark, 1)  # spaces also occur in names; tabs do not
        scores[mark] = (share * trust if share > 0.3 else 0, max(widths, default=1))
    best = max(SEPARATORS, key=lambda mark: scores[mark][0])
    return best, scores[best][1]


def _from_workbook(data: bytes) -> Sheet:
    if data.startswith(b"PK"):
        _check_unzipped_size(zipfile.ZipFile(io.BytesIO(data)))
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    opened = (book.get_sheet_by_name(name, load_merged_cells=False) for name in visible)
    sheets = [sheet for sheet in opened if sheet.height]
    if not sheets:
        raise Problem("This table is empty.")
    sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)  # not the cover or the notes
    _check_size(sheet.total_height, sheet.width)
    grid = pd.DataFrame(sheet.to_python(skip_empty_area=False), dtype=object).map(_as_typed)
    notes = [Note("Read the largest sheet, “{name}”.", name=sheet.name)] if len(sheets) > 1 else []
    filled = grid.loc[:, (grid != "").any()]
    if filled.shape[1] == 1:  # a CSV that Excel opened into a single column
        return _from_text("\n".join(filled.iloc[:, 0]))
    return Sheet(_numbered(grid), notes=tuple(notes))


def _as_typed(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _check_unzipped_size(archive: zipfile.ZipFile) -> None:
    if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
        _check_size(MAX_CELLS, 2)
    for name in archive.namelist():  # one stray cell far away makes a sheet enormous
        with archive.open(name) as member:
            corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', member.read(2000))
        if corner and 26 ** (len(corner[1]) - 1) * int(corner[2]) > 4 * MAX_CELLS:
            _check_size(MAX_CELLS, 2)


def _from_matlab(data: bytes) -> Sheet:
    """Every numeric variable with as many rows as the largest, side by side, with y last."""
    _check_size(sum(np.prod(shape) for _, shape, _ in scipy.io.whosmat(io.BytesIO(data))), 1)
    variables = {
        name: value.T if len(value) == 1 else value
        for name, value in sorted(
            scipy.io.loadmat(io.BytesIO(data)).items(), key=lambda v: v[0] == "y"
        )
        if isinstance(value, np.ndarray) and value.ndim == 2 and value.dtype.kind in "fiub"
    }
    height = max(map(len, variables.values()))
    columns = {
        name if value.shape[1] == 1 else f"{name}{index + 1}": column
        for name, value in variables.items()
        if len(value) == height
        for index, column in enumerate(value.T)
    }
    _check_size(height, len(columns))
    rows = np.column_stack(list(columns.values())).astype(float).tolist()
    return Sheet(_numbered(pd.DataFrame([list(columns), *rows], dtype=object).map(_as_typed)))


def _check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise Problem(
            "This table is too large: the limits are {columns:,} columns and {cells:,} cells.",
            columns=MAX_COLUMNS,
            cells=MAX_CELLS,
        )


def _numbered(grid: pd.DataFrame) -> pd.DataFrame:
    return grid.fillna("").astype(str).set_axis(range(1, len(grid) + 1))
