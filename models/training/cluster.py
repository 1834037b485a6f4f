"""The scheduler and the workers, on this computer or in a computer room.

A computer lends two workers of one thread each: one for any job, and one kept for short jobs.
Run as a module, this is the app's local cluster: it reads its key from standard input, prints its
address, and ends when that input closes.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import uuid
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

import dask
import psutil
from dask.system import CPU_COUNT
from distributed import Client, Nanny, Scheduler, Security, Worker
from distributed.comm import get_address_host
from distributed.utils import get_ip
from tornado.ioloop import PeriodicCallback

from models.problem import Problem
from models.training import trust, worker

SLOTS = ("short", "any")
SETTINGS = {
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.limit": "1h",  # TensorFlow's import holds the interpreter for seconds
    "distributed.admin.system-monitor.gil.enabled": False,
    "distributed.nanny.pre-spawn-environ": {
        "TF_NUM_INTRAOP_THREADS": CPU_COUNT,
        "OMP_NUM_THREADS": CPU_COUNT,
        "OPENBLAS_NUM_THREADS": 1,
        # Or each batch's arrays go back to the system and are faulted in again.
        "MALLOC_TRIM_THRESHOLD_": 2**28,
        "MALLOC_MMAP_THRESHOLD_": 2**25,
    },
}


class QuietScheduler(Scheduler):
    def start_http_server(self, *_: Any, **__: Any) -> None:
        """Dask would open a status port, without TLS, even with its dashboard off."""


class Trainer(Worker):
    start_http_server = QuietScheduler.start_http_server  # type: ignore[assignment]

    def __init__(self, *arguments: Any, **options: Any) -> None:
        worker.warm_up()
        super().__init__(*arguments, **options)
        self.periodic_callbacks["forgotten"] = PeriodicCallback(worker.stop_if_forgotten, 5000)


@asynccontextmanager
async def scheduler(host: str, port: int, security: Security) -> AsyncIterator[Scheduler]:
    dask.config.set(SETTINGS)
    quiet = QuietScheduler(host=host, port=port, protocol="tls", security=security, dashboard=False)
    async with quiet as running:
        running.set_metadata([trust.VERSION_NAME], trust.version())
        yield running


async def lend(address: str, security: Security, ready: Callable[[], None]) -> None:
    """Until the scheduler closes. A nanny starts a new worker whenever one dies."""
    dask.config.set(SETTINGS)
    if sys.platform == "win32":  # pages come first
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)
    with tempfile.TemporaryDirectory(prefix="ai-lab-", ignore_cleanup_errors=True) as scratch:
        dask.config.set({"temporary-directory": scratch})
        nannies = [
            Nanny(
                address,
                name=f"{trust.version()}/{slot}/{uuid.uuid4().hex}",
                host=get_ip(get_address_host(address)),  # or it listens on every interface
                nthreads=1,
                memory_limit=0,  # or Dask may spill a student's data to disk
                security=security,
                worker_class=Trainer,
                dashboard=False,
                silence_logs=logging.ERROR,
                env={"TMPDIR": scratch},
            )
            for slot in SLOTS
        ]
        try:
            for nanny in nannies:  # one at a time, so that the first is ready sooner
                await nanny
            ready()
            await asyncio.gather(*(nanny.finished() for nanny in nannies))
        finally:
            closing = [asyncio.create_task(nanny.close(timeout=1)) for nanny in nannies]
            await asyncio.sleep(0)
            for child in multiprocessing.active_children():
                child.kill()  # it would finish its training first
            # One that was still starting complains as it closes.
            await asyncio.wait([asyncio.gather(*closing, return_exceptions=True)], timeout=3)


async def join(address: str) -> None:
    """`ai-lab worker`"""
    security = trust.security_for(address)
    try:
        async with Client(address, security=security, timeout=10, asynchronous=True) as client:
            theirs = await client.get_metadata(trust.VERSION_NAME, trust.version())
    except (OSError, ValueError) as error:
        raise Problem(
            "No scheduler answers at {address}. Check the address and the firewall, and that "
            "both computers have the same classroom.pem.",
            address=address,
        ) from error
    if theirs != trust.version():
        raise Problem(
            "The class runs a different version of AI Lab ({theirs}; this is {ours}). "
            "Install the same one on both computers.",
            theirs=theirs,
            ours=trust.version(),
        )
    await lend(address, security, lambda: print("Ready to train. Ctrl-C ends it.", flush=True))


async def _serve_the_app() -> None:
    security = trust.security(sys.stdin.readline().replace("|", "\n"))
    loop = asyncio.get_running_loop()
    async with scheduler("127.0.0.1", 0, security) as running:
        print(running.address, flush=True)
        os.dup2(2, 1)  # nobody reads the pipe after this
        lending = asyncio.create_task(lend(running.address, security, lambda: None))

        def end_with_app() -> None:
            os.read(0, 1)
            loop.call_soon_threadsafe(lending.cancel)

        threading.Thread(target=end_with_app, daemon=True).start()
        with suppress(asyncio.CancelledError):
            await lending


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C ends the app, and that ends this
    logging.disable(logging.WARNING)
    asyncio.run(_serve_the_app())
