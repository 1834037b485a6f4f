"""Whole trainings through the queue and a warm worker, beside the course's own Keras code.

Name some of dense, bilstm, mnist and cifar to time only those. It needs their data sets.
"""

import sys
import time
from dataclasses import replace

from benchmarks import notes_keras
from benchmarks.timing import compare, timed
from models.neural.cnn import presets as cnn
from models.neural.dense import presets as dense
from models.neural.recurrent import presets as recurrent
from models.training.board import BOARD
from models.training.orders import Order

CONTESTS = {
    "dense": (notes_keras.dense, [dense.STORED["notes"]]),
    "bilstm": (notes_keras.bilstm, [recurrent.STORED["waimai-bilstm"]]),
    "mnist": (notes_keras.cnn, [cnn.STORED["notes"], cnn.STORED["fast"]]),
    "cifar": (notes_keras.cnn, [cnn.STORED["fast-cifar"]]),
}


def through_the_queue(order: Order) -> tuple[float, float]:
    """Test accuracy, and seconds until the first point of the curve."""
    start, job = time.perf_counter(), BOARD.submit("benchmark", replace(order, private=True))
    while not (job.curves and job.curves[0].training) and not job.ended.wait(0.01):
        pass
    first = time.perf_counter() - start
    job.ended.wait()
    assert job.record, job.problem
    return job.record.run.accuracy, first


def warm_up() -> None:
    BOARD.start()
    while len(BOARD.workers) < 2:
        time.sleep(0.2)


if __name__ == "__main__":
    warm_up()
    for name in sys.argv[1:] or CONTESTS:
        baseline, entries = CONTESTS[name]
        notes_ms, notes_accuracy = timed(baseline, entries[0].order)
        for order, _ in entries:
            ms, (accuracy, first) = timed(through_the_queue, order)
            note = (
                f"{notes_accuracy:.2%} → {accuracy:.2%}, first point {first:.1f} s, "
                f"estimate {order.seconds:.0f} s"
            )
            compare(f"{name}, {order.plans[0].epochs} epochs", notes_ms, ms, note)
