"""Quick trainings of small and large networks: estimate, real time and first point."""

from dataclasses import replace
from functools import partial
from typing import Any

from benchmarks.timing import timed
from benchmarks.training import through_the_queue, warm_up
from models.neural.cnn import plan as cnn
from models.neural.cnn.presets import NOTES, PRESETS
from models.neural.dense import presets
from models.neural.dense.plan import DensePlan, fizz_buzz_order, order
from models.neural.recurrent.corpus import labelled, review_lines
from models.neural.recurrent.plan import COURSE, WRITER, classifier_order, writer_order
from models.training.orders import quick


def dense(plan: DensePlan) -> Any:
    return order("mnist", [plan])


mnist, cifar = partial(cnn.order, "mnist"), partial(cnn.order, "cifar10")
reviews = partial(classifier_order, labelled("waimai"))
CASES: dict[str, tuple[Any, Any]] = {
    "EX_08_6": (dense, presets.PRESETS["notes"][1]),
    "lecture 15": (dense, presets.LECTURE_15),
    "deep maxout": (dense, DensePlan(depth=10, width=512, activation="maxout", batch_norm=True)),
    "batches of one": (dense, DensePlan(batch_size=1)),
    "search": (presets.search_order, presets.STUDY),
    "Fizz Buzz": (fizz_buzz_order, replace(presets.FIZZ_BUZZ, width=1024, epochs=1000)),
    "EX_10_2": (mnist, NOTES),
    "fast CIFAR-10": (cifar, PRESETS["fast-cifar"][1]),
    "largest CNN": (cifar, replace(NOTES, filters=64, kernel=5, second="plain", augment="turn")),
    "average pooling": (mnist, replace(NOTES, pooling="average", batch_size=10)),
    "simple RNN": (reviews, COURSE),
    "BiLSTM": (reviews, replace(COURSE, cell="bilstm")),
    "writer": (partial(writer_order, review_lines()), WRITER),
}  # fmt: skip

warm_up()
for name, (make, plan) in CASES.items():
    small = quick(make, plan)
    ms, (accuracy, first) = timed(through_the_queue, small)
    print(
        f"{name:20} estimate {small.seconds:4.1f} s, took {ms / 1000:4.1f} s, first point "
        f"{first:.1f} s, {small.plans[0].rows:6,} rows × {small.plans[0].epochs}, {accuracy:.1%}",
        flush=True,
    )
