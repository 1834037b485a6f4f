"""500 epochs of the playground, beside scikit-learn's MLP doing the same updates.

Both train on 250 points with plain SGD. Ours also scores 250 test points in every frame. "Page" is
the server's time for the whole page with nothing remembered, and its target is 1 s.
scikit-learn takes about a minute in all.
"""

import os
import statistics
import warnings
from functools import partial
from typing import Any

os.environ.setdefault("OMP_NUM_THREADS", "1")  # as Home.py does

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from benchmarks.driving import open_lesson
from benchmarks.timing import compare, median_ms, timed
from classroom import results
from models.data.playground_sets import KINDS
from models.neural.playground.training import FEATURES, train

warnings.simplefilter("ignore", ConvergenceWarning)
X, y = KINDS["classification"]["circle"][1](np.random.default_rng(0), 0)
SMALL, LARGE = (["x1", "x2"], [4, 2]), (list(FEATURES), [8] * 6)

for name, (features, hidden), batch in [
    ("Default: 2-4-2-1, batch 10", SMALL, 10),
    ("Largest: 7 inputs, 6 × 8, batch 10", LARGE, 10),
    ("Default network, batch 1", SMALL, 1),
    ("Largest network, batch 1", LARGE, 1),
]:
    work = partial(train, X, y, 2, features, hidden, batch_size=batch)
    ours, trace = median_ms(work, 3), work()
    mlp = MLPClassifier(
        hidden,
        "tanh",
        solver="sgd",
        alpha=0,
        batch_size=batch,
        learning_rate_init=0.03,
        momentum=0,
        max_iter=500,
        n_iter_no_change=500,
        random_state=0,
    )
    training = trace.is_training
    theirs, _ = timed(mlp.fit, trace.inputs[training], y[training])
    assert mlp.n_iter_ == trace.epochs[-1] == 500

    link: dict[str, Any] = {f"n{layer}": size for layer, size in enumerate(hidden, start=1)}
    link |= {"layers": len(hidden), "inputs": ".".join(features), "batch": batch}
    times = []
    for _ in range(3):
        results._shared.clear()
        page = open_lesson("playground", **link)
        times.append(page.session_state["milliseconds"])
    chart: Any = page.get("bidi_component")[0]
    accuracy = mlp.score(trace.inputs[~training], y[~training])
    note = (
        f"page {statistics.median(times):.0f} ms, {len(chart.proto.json) / 1000:.0f} kB; "
        f"test accuracy {accuracy:.3f} → {trace.accuracy[-1, 1]:.3f}"
    )
    compare(name, theirs, ours, note)
