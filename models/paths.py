"""Where the app's files live."""

import os
from pathlib import Path

from platformdirs import user_cache_path

APP = Path(__file__).resolve().parents[1]
ASSETS = APP / "assets"


def home() -> Path:
    """The cache of trained and converted models and downloaded data."""
    return Path(os.environ.get("AI_LAB_HOME") or user_cache_path("ai-lab")).expanduser().resolve()
