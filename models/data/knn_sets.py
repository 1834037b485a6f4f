"""Wines whose two features are on very different scales."""

import numpy as np
import pandas as pd
from sklearn import datasets

from models.data.sources import Source
from models.problem import N_

FEATURES = (N_("alcohol (%)"), N_("proline (mg/L)"))


def _wine() -> pd.DataFrame:
    X, y = datasets.load_wine(return_X_y=True)
    grapes = np.array([N_("grape 1"), N_("grape 2"), N_("grape 3")])[y]
    return pd.DataFrame(X[:, [0, 12]], columns=FEATURES).assign(**{N_("class"): grapes})


WINE = Source("wine", N_("Wines from three grapes"), _wine, FEATURES, "class")
