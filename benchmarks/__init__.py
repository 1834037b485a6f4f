"""Each module times the app beside its baseline in one run: `python -m benchmarks.NAME`."""

import models  # noqa: F401 (turns telemetry off before a benchmark imports a library)
