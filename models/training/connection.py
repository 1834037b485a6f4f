"""The app's line to its scheduler: the one at AI_LAB_SCHEDULER, or else one that it starts."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import dask
from distributed import Client

from models import paths
from models.training import trust

PATIENCE_SECONDS = 30


class Connection:
    def __init__(self) -> None:
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        # A job may carry a student's pictures, which is no mistake to warn about.
        dask.config.set({"distributed.admin.large-graph-warning-threshold": "1GB"})
        self.retired: set[str] = set()
        self.local: subprocess.Popen[str] | None = None
        if address := os.environ.get("AI_LAB_SCHEDULER", "").strip():
            security = trust.security_for(address)
        else:
            key = trust.new_key()  # lives only in memory, so nothing else can join
            address, security = self._start_local(key), trust.security(key)
        try:
            self.client = Client(address, security=security, timeout=10, set_as_default=False)
            self.client.set_metadata(trust.VERSION_NAME, trust.version())
        except BaseException:
            self._end_local()
            raise

    def workers(self) -> dict[str, str]:
        """Each usable worker's address and slot."""
        if self.client.status != "running":
            raise OSError("the scheduler has gone")
        identity = self.client.sync(
            self.client.scheduler.identity, n_workers=-1, callback_timeout=PATIENCE_SECONDS
        )
        return {
            address: str(worker["name"]).split("/")[1]
            for address, worker in identity["workers"].items()
            if str(worker["name"]).startswith(f"{trust.version()}/")
        }

    def retire(self, address: str) -> None:
        """Its nanny starts a fresh one, at another address."""

        def restart() -> None:
            with suppress(Exception):  # it may have gone for good
                self.client.restart_workers([address])

        self.retired.add(address)
        threading.Thread(target=restart, daemon=True).start()

    def ask(self, address: str, function: Callable[..., Any], *inputs: Any, seconds: int) -> Any:
        """Call a function on a worker at once, beside whatever it is training."""
        answers = self.client.run(function, *inputs, workers=[address], callback_timeout=seconds)
        return answers[address]

    def close(self) -> None:
        with suppress(OSError):
            self.client.close(timeout=2)
        self._end_local()

    def _start_local(self, key: str) -> str:
        self.local = subprocess.Popen(
            [sys.executable, "-m", "models.training.cluster"],
            cwd=paths.APP,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        assert self.local.stdin and self.local.stdout
        print(key.replace("\n", "|"), file=self.local.stdin, flush=True)
        if address := self.local.stdout.readline().strip():
            return address
        raise OSError("the local cluster did not start")

    def _end_local(self) -> None:
        if self.local:
            self.local.communicate()  # closing its input ends it
