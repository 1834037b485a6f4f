"""Run heavy work in a child process, so that the web server stays quick and small.

The child reports in lines of JSON on its standard output, and ends when its parent does.
"""

import atexit
import json
import os
import pkgutil
import signal
import subprocess
import sys
import threading
from dataclasses import asdict
from typing import Any

import psutil

from models import paths
from models.problem import Problem
from models.progress import Progress, Report


def run(function: str, report: Report, **arguments: Any) -> None:
    """Call "module:name" in a child, with these JSON arguments and a `report` of its own."""
    order = json.dumps({"function": function, "arguments": arguments, "parent": os.getpid()})
    command = [sys.executable, "-m", "models.jobs", order]
    with subprocess.Popen(command, cwd=paths.APP, stdout=subprocess.PIPE, text=True) as child:
        atexit.register(child.kill)
        problem = Problem("Preparing the model stopped unexpectedly. Please try again.")
        for line in child.stdout or ():
            news = json.loads(line)
            if "stage" in news:
                report(Progress(**news))
            else:
                problem = Problem(news["message"], **news["values"])
    atexit.unregister(child.kill)
    if child.returncode:
        raise problem


def _work(function: str, arguments: dict[str, Any], parent: int) -> None:
    def end_with_parent() -> None:
        try:
            psutil.Process(parent).wait()
        finally:
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C: stop without a traceback
    channel = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # what libraries print must not mix with the reports

    def send(news: dict[str, Any]) -> None:
        channel.write(json.dumps(news) + "\n")

    try:
        pkgutil.resolve_name(function)(report=lambda progress: send(asdict(progress)), **arguments)
    except Problem as problem:
        send({"message": problem.message, "values": problem.values})
        sys.exit(1)


if __name__ == "__main__":
    _work(**json.loads(sys.argv[1]))
