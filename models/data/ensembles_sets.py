"""Sets on which a team of models has something to show."""

import numpy as np
import pandas as pd
from sklearn import datasets

from models.data.sources import Source, generated
from models.problem import N_

CHEMISTRY = (
    N_("alcohol"), N_("malic acid"), N_("ash"), N_("ash alkalinity"), N_("magnesium"),
    N_("phenols"), N_("flavonoids"), N_("other phenols"), N_("tannins"), N_("colour depth"),
    N_("hue"), "OD280/OD315", N_("proline"),
)  # fmt: skip


def _grapes() -> pd.DataFrame:
    X, y = datasets.load_wine(return_X_y=True)
    return pd.DataFrame(X, columns=CHEMISTRY).assign(**{"class": np.array(list("ABC"))[y]})


GRAPES = Source("grapes", N_("Wines from three kinds of grape"), _grapes, CHEMISTRY, "class")
TANGLE = generated(
    "tangle",
    N_("Tangled moons (generated)"),
    lambda: datasets.make_moons(360, noise=0.32, random_state=1),
)
