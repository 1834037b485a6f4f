"""Stopwatch and report lines."""

import shutil
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


def timed(work: Callable[..., Any], *inputs: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work(*inputs)
    return 1000 * (time.perf_counter() - start), result


def median_ms(work: Callable[[], Any], repeats: int = 30) -> float:
    work()  # the first call pays for loading
    return statistics.median(timed(work)[0] for _ in range(repeats))


def compare(name: str, baseline_ms: float, our_ms: float, note: str = "") -> None:
    ratio = baseline_ms / our_ms
    print(f"{name:44} {baseline_ms:8.1f} ms → {our_ms:7.1f} ms {ratio:6.1f}×  {note}", flush=True)


@contextmanager
def chromium() -> Iterator[Any]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
