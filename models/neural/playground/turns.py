"""Trainings in one process take turns."""

import threading
from functools import wraps
from typing import Any

from models.neural.playground import training

_turn = threading.Lock()


@wraps(training.train)
def train(**arguments: Any) -> training.Trace:
    """Every `dot` gives up Python's global lock, so threads that train together mostly wait."""
    with _turn:
        return training.train(**arguments)
