"""Server time for a changed control on every lesson, and for a table of 100,000 rows.

Remembered results are forgotten before each change, unless --remember is given.
Name some slugs to time only those.
"""

import os
import statistics
import sys

os.environ.setdefault("OMP_NUM_THREADS", "1")  # as Home.py does

import numpy as np
import pandas as pd

from benchmarks.driving import LESSONS, change, changes, open_lesson, views_of
from benchmarks.timing import timed
from classroom import results
from models.data.tables import read_table

rng = np.random.default_rng(1)
table = pd.DataFrame(rng.normal(size=(100_000, 4)).round(4), columns=list("abcd"))
table["y"] = (table.a + table.b**2 + rng.normal(0, 0.5, len(table)) > 1).astype(int)
LARGE = table.to_csv(index=False).encode()
reading = min(timed(read_table, LARGE)[0] for _ in range(2))
print(f"Reading 100,000 rows: {reading:.0f} ms (included below)")

for slug in [word for word in sys.argv[1:] if word in LESSONS] or LESSONS:
    times: dict[str, float] = {}
    large = [0.0]
    for view in views_of(slug):
        for key, value in list(changes(open_lesson(slug, view=view))):
            page = open_lesson(slug, view=view)
            if "--remember" not in sys.argv:
                results._shared.clear()
            if change(page, key, value):
                times[f"{view}: {key.partition('/')[2]}={value}"] = page.session_state[
                    "milliseconds"
                ]
        large.append(reading + open_lesson(slug, LARGE, view=view).session_state["milliseconds"])
    times = times or {"no controls": open_lesson(slug).session_state["milliseconds"]}
    worst = max(times, key=times.__getitem__)
    print(
        f"{slug:20} median {statistics.median(times.values()):4.0f} "
        f"ms, worst {times[worst]:4.0f} ms, "
        f"100,000 rows {max(large):5.0f} ms  (worst: {worst})",
        flush=True,
    )
