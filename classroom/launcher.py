"""The `ai-lab` script. A wheel keeps the app inside one package; imports expect it on the path."""

import sys
from pathlib import Path


def main() -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    from classroom import cli

    cli.main()
