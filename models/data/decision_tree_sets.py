"""Made-up shoppers for working by hand."""

import numpy as np
import pandas as pd

from models.problem import N_

# A category's code is its place here. The order is spelled out because it means something.
LEVELS = {
    N_("age"): (N_("young"), N_("middle-aged"), N_("older")),
    N_("income"): (N_("low"), N_("medium"), N_("high")),
    N_("student"): (N_("no"), N_("yes")),
    N_("buys"): (N_("no"), N_("yes")),
}

# The textbook example of Han and Kamber's Data Mining, without its credit rating.
_SHOPPERS = "0200 0200 1201 2101 2011 2010 1011 0100 0011 2111 0111 1101 1211 2100"
SHOPPERS = np.array([[int(code) for code in row] for row in _SHOPPERS.split()])  # (14, 4)


def in_words(codes: np.ndarray) -> pd.DataFrame:
    columns = zip(LEVELS.items(), codes.T, strict=True)
    words = {name: [levels[code] for code in column] for (name, levels), column in columns}
    return pd.DataFrame(words, index=range(1, len(codes) + 1))
