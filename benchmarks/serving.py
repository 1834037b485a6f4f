"""Start the real app on loopback, as a teacher would. The tests use this too."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import httpx

from models import paths

STREAMLIT_RUN = (sys.executable, "-m", "streamlit", "run", str(paths.APP / "Home.py"))


class Server:
    def __init__(
        self, command: Sequence[str] = STREAMLIT_RUN, folder: Path = paths.APP, **environment: str
    ) -> None:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://localhost:{self.port}"
        flags = ["--server.port", str(self.port), "--server.headless", "true"]
        environment = {**os.environ, "PYTHONPATH": "", **environment}
        self.process = subprocess.Popen([*command, *flags], cwd=folder, env=environment)

    def client(self, demo: str) -> Any:
        """The first call waits for the server to import Gradio."""
        from gradio_client import Client

        options = {"verbose": False, "analytics_enabled": False, "httpx_kwargs": {"timeout": 120}}
        return Client(f"{self.url}/demos/{demo}/", **options)

    def __enter__(self) -> "Server":
        deadline = time.monotonic() + 90
        with httpx.Client() as client:
            while self.process.poll() is None and time.monotonic() < deadline:
                try:
                    client.get(f"{self.url}/_stcore/health").raise_for_status()
                    return self
                except httpx.HTTPError:
                    time.sleep(0.05)
        self.process.kill()
        raise RuntimeError("the app did not start")

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.process.kill()
