"""Run converted networks with OpenVINO. docs/performance.md has the measurements behind it."""

import os
import threading
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import openvino as ov


@cache
def _core() -> ov.Core:
    return ov.Core()


def fastest_precision() -> str:
    """bf16 where the processor has it; AI_LAB_FLOAT32=1 shows how other processors fare."""
    has_bf16 = "BF16" in _core().get_property("CPU", "OPTIMIZATION_CAPABILITIES")
    return "bf16" if has_bf16 and os.environ.get("AI_LAB_FLOAT32") != "1" else "f32"


class Network:
    """A compiled network that any thread may call: arrays in, arrays out."""

    def __init__(self, path: Path | ov.Model, *, exact: bool = False, small: bool = False) -> None:
        """`exact` forbids bf16. A `small` network is exact too, and quicker on one thread."""
        options: dict[str, Any] = {
            "INFERENCE_PRECISION_HINT": "f32" if exact or small else fastest_precision(),
            "INFERENCE_NUM_THREADS": 1 if small else 0,
            "ENABLE_CPU_PINNING": False,  # the cores are shared with the web server
            "DYNAMIC_QUANTIZATION_GROUP_SIZE": 0,
        }
        self._request = _core().compile_model(path, "CPU", options).create_infer_request()
        self._lock = threading.Lock()

    def __call__(self, *inputs: np.ndarray) -> tuple[np.ndarray, ...]:
        with self._lock:
            return self._request.infer(list(inputs), share_inputs=True).to_tuple()
