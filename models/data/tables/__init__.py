"""The one table reader: bytes or pasted text → cells → a tidy grid → typed columns."""

import pandas as pd

from models.data.tables import cells, layout, numbers
from models.data.tables.table import Table
from models.problem import Problem

MAX_MEGABYTES = 50


def read_table(data: bytes | str) -> Table:
    if len(data) > MAX_MEGABYTES * 2**20:
        raise Problem("This table is over {limit} MB. Use a part of it.", limit=MAX_MEGABYTES)
    sheet = cells.read_cells(data)
    body, notes = layout.tidy(sheet.cells, delimited=bool(sheet.separator))
    decimal_comma = numbers.uses_decimal_comma(body, sheet.separator)
    columns, faults = {}, {}
    for name in body:
        try:
            columns[name] = numbers.typed(body[name], decimal_comma)
        except Problem as fault:  # it matters only if the student picks this column
            columns[name], faults[name] = pd.Series(float("nan"), body.index), fault
    return Table(pd.DataFrame(columns), (*sheet.notes, *notes), faults)
