"""Everything that computes. Nothing here imports Streamlit, Gradio or a chart library."""

import os
import sys

# Users are minors, so no library may report home. These must be set before the libraries load.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
# OpenVINO sends an event on import, and uses a silent stand-in when this package is missing.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2")
