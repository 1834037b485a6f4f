"""Read numbers as people write them: １２．５, "1,200", 7,9, NT$300, 45%, (12) and 170 cm."""

import numpy as np
import pandas as pd

from models.problem import Problem

MISSING = (
    r"(?i)|n/?a|n\.a\.|nan|null|none|nil|missing|\\N|<na>|[-–—－.?？…]+|#(?:n/a|div/0!|value!|ref!|num!|name\?)"
    r"|無|缺|缺考|缺值|無資料|未填|請假|缺席|缺交|未交"
)
LARGEST = 1e100  # squares and sums of these still fit in a float
_PARTS = (
    r"^(?P<open>\()?(?P<sign>[-+])?\s*(?:(?:NT|US|HK)?[$€£¥]|NTD|TWD|USD|EUR)?\s*(?P<late_sign>[-+])?"
    r"(?P<digits>[0-9]+(?:[.,'’ _][0-9]+)*\.?|[.,][0-9]+)(?P<exponent>[eE][-+]?[0-9]+)?"
    r"\s*(?P<unit>[^\s0-9()+.,:/-][^\s0-9()]{0,5}[23]?)?(?P<close>\))?(?P<last_sign>-)?$"
)
_WITH_POINT = r"(?:[0-9]*|[1-9][0-9]{0,2}(?:(?:,[0-9]{2})*,[0-9]{3}|[,'’ _][0-9]{3})+)(?:\.[0-9]*)?"
_WITH_COMMA = r"(?:[0-9]*|[1-9][0-9]{0,2}(?:[.'’ _][0-9]{3})+)(?:,[0-9]+)?"
_SCALES = {"千": 1e3, "萬": 1e4, "万": 1e4, "百萬": 1e6, "千萬": 1e7, "億": 1e8}


def is_missing(cells: pd.Series) -> pd.Series:
    return cells.str.fullmatch(MISSING)


def looks_numeric(cells: pd.Series) -> pd.Series:
    return _parts(cells)["digits"].notna()


def uses_decimal_comma(body: pd.DataFrame, separator: str) -> bool | None:
    """What the whole file's numbers prove; None if a semicolon file could be either."""
    sample = pd.Series(body.head(2000).to_numpy().ravel()[:20_000], dtype=str)
    digits = _parts(sample[sample.str.contains("[.,．，]")])["digits"].dropna()
    point, comma = digits.str.fullmatch(_WITH_POINT), digits.str.fullmatch(_WITH_COMMA)
    if (point != comma).any():
        return bool((comma & ~point).sum() > (point & ~comma).sum())
    return None if separator == ";" else False


def typed(cells: pd.Series, decimal_comma: bool | None) -> pd.Series:
    """Floats if most cells are numbers, else text. Missing cells become NaN."""
    present = cells[~is_missing(cells)]
    if decimal_comma is False and present.str.fullmatch(r"-?[0-9]+(?:\.[0-9]+)?").all():
        values = present.astype("float64[pyarrow]").astype(float)  # the usual case, and quick
    elif _is_text(present.iloc[:: max(1, len(present) // 500)]):
        # Among words, "none" and 無 are answers, not gaps; so is "-" beside "+".
        answers = cells.str.fullmatch("(?i)none|無" + "|-" * bool((present == "+").any()))
        return _categories(cells.where(~is_missing(cells) | answers))
    else:
        parts = _parts(present)
        units = parts["unit"].dropna().drop_duplicates()
        if len(units) > 2 or (len(units) == 2 and units.str.fullmatch("[A-F]").all()):  # 3A, 3B
            return _categories(present.reindex(cells.index))
        values = _values(present, parts, decimal_comma)
    _refuse(present[values.abs() > LARGEST])
    return values.reindex(cells.index)


def _is_text(cells: pd.Series) -> bool:
    """A few words among numbers are typing mistakes; many different ones are ticket codes."""
    words = cells[~looks_numeric(cells)]
    return len(words) > 0.4 * len(cells) or words.nunique() > 8


def _parts(cells: pd.Series) -> pd.DataFrame:
    plain = cells.str.normalize("NFKC").str.replace("[−–]", "-", regex=True).str.replace("。", ".")
    return plain.str.replace(r"^'|^=\"|\"$", "", regex=True).str.extract(_PARTS)


def _values(cells: pd.Series, parts: pd.DataFrame, decimal_comma: bool | None) -> pd.Series:
    digits = parts["digits"]
    _refuse(cells[digits.isna() | (parts["open"].isna() != parts["close"].isna())])
    point, comma = digits.str.fullmatch(_WITH_POINT), digits.str.fullmatch(_WITH_COMMA)
    if (point != comma).any():  # the column's own evidence comes before the file's
        decimal_comma = bool((comma & ~point).sum() > (point & ~comma).sum())
    unclear = cells[digits.str.contains("[.,]")]
    if decimal_comma is None and len(unclear):
        raise Problem(
            "In column “{column}”, row {row}, “{value}” could be a decimal or thousands. "
            "Save the table as .xlsx, or without thousands separators.",
            column=cells.name,
            row=unclear.index[0],
            value=unclear.iloc[0],
        )
    _refuse(cells[~(comma if decimal_comma else point)])
    digits = digits.str.replace("[^0-9,]" if decimal_comma else "[^0-9.]", "", regex=True)
    values = (digits.str.replace(",", ".") + parts["exponent"].fillna("")).astype(float)

    # One unit throughout is the column's own unit. 1.7 m beside 165 cm, or 50% beside 0.4, is not.
    units = parts["unit"].fillna("").str.lower()
    scales = units.str.replace("[元人]$", "", regex=True).map(_SCALES)  # but 千卡 is just a unit
    units = units.where(scales.isna(), units.str.lstrip("".join(_SCALES)))
    odd = units != units.mode()[0]
    _refuse(cells[odd & ~(units.isin(["", "元"]) & (units.mode()[0] in ("", "元")))])
    negative = parts["open"].notna() | (parts[["sign", "late_sign", "last_sign"]] == "-").any(
        axis=1
    )
    return values * scales.fillna(1) * np.where(negative, -1, 1)


def _categories(cells: pd.Series) -> pd.Series:
    """Yes, yes and ＹＥＳ are one category, spelled as it first appears."""
    spellings: dict[str, str] = {}
    distinct = pd.Series(cells.dropna().unique(), dtype=str)
    if len(distinct) > 1000:  # names or ids
        return cells
    keys = distinct.str.normalize("NFKC").str.casefold().str.split().str.join(" ")
    if distinct.str.len().max() == 1:  # grades and genes: A and a may differ
        keys = distinct.str.normalize("NFKC")
    same = {text: spellings.setdefault(key, text) for key, text in zip(keys, distinct, strict=True)}
    return cells.map(same).astype(str)


def _refuse(cells: pd.Series) -> None:
    if len(cells):
        raise Problem(
            "In column “{column}”, row {row}, “{value}” is not a number like the others. "
            "Correct it or leave the cell empty.",
            column=cells.name,
            row=cells.index[0],
            value=cells.iloc[0][:40],
        )
