"""The SVM page after a change of C, beside the same plot made the notes' way.

The baseline predicts on a 40×40 grid and sends a Matplotlib picture through st.pyplot. Both fit
afresh on every run, and both times are the server's. The target is 3×. Needs Matplotlib.
"""

import os
import statistics

os.environ.setdefault("OMP_NUM_THREADS", "1")  # as Home.py does

from streamlit.testing.v1 import AppTest

from benchmarks.driving import change, open_lesson
from benchmarks.timing import compare
from classroom import results
from models.data.dataset import prepare
from models.data.svm_sets import COURSE, OUTLIER

BASELINE = """
import time
import matplotlib.pyplot as plt
import numpy as np
import streamlit as st
from sklearn.svm import SVC

start = time.perf_counter()
X, y = st.session_state["points"]
C = st.select_slider("C", [0.1, 1, 10, 25, 100], 1)
machine = SVC(C=C, kernel="linear").fit(X, y)
across, up = np.meshgrid(np.linspace(-0.5, 4.5, 40), np.linspace(1.3, 5, 40))
classes = machine.predict(np.column_stack([across.ravel(), up.ravel()]))
figure, axes = plt.subplots()
axes.contourf(across, up, classes.reshape(across.shape), alpha=0.3)
axes.scatter(*X.T, c=y)
axes.set(xlabel="x1", ylabel="x2")
st.pyplot(figure)
plt.close(figure)
st.write(machine.score(X, y))
st.session_state["milliseconds"] = 1000 * (time.perf_counter() - start)
"""

source = COURSE if COURSE.available else OUTLIER
data = prepare(source.table, "classification", list(source.features), source.target, 100)
baseline = AppTest.from_string(BASELINE, default_timeout=60)
baseline.session_state["points"] = data.X, data.y
baseline.run()
page = open_lesson("svm", data=source.id)

theirs, ours = [], []
for C in [25, 0.1, 100, 10, 1] * 6:  # in turns, so that a busy machine slows both alike
    baseline.select_slider[0].set_value(C).run()
    results._shared.clear()
    assert change(page, "svm/C", C)
    assert not baseline.exception and not page.exception
    theirs.append(baseline.session_state["milliseconds"])
    ours.append(page.session_state["milliseconds"])
compare("SVM page, C changed", statistics.median(theirs), statistics.median(ours), source.title)
