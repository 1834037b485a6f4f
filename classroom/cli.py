"""The `ai-lab` command."""

import argparse
import asyncio
import importlib
import ipaddress
import shutil
import socket
import sys
from typing import Any

import psutil

from models import paths, store
from models.problem import Problem
from models.progress import Progress

# The name that `ai-lab train` takes → the module with its ENTRY, FULL, QUICK and train().
TRAINERS = {
    "digits": "models.neural.digits.training",
    "sentiment": "models.neural.sentiment.training",
    "seq2seq": "models.neural.seq2seq.training",
}
# The same for the runs that a lesson opens on → the module with its STORED.
STORED_RUNS = {
    "dnn": "models.neural.dense.presets",
    "cnn": "models.neural.cnn.presets",
    "rnn": "models.neural.recurrent.presets",
    "inside-cnn": "models.pretrained.inside.painting",
    "transfer": "models.neural.transfer.presets",
}


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = argparse.ArgumentParser(
        prog="ai-lab",
        allow_abbrev=False,
        description="Serve AI Lab. Streamlit's flags, such as --server.port 8600, are passed on.",
    )
    parser.add_argument("--classroom", action="store_true", help="serve the local network too")
    if arguments and arguments[0].startswith("-") and arguments[0] not in ("-h", "--help"):
        # Parsed before the commands exist, or the 8600 above would be taken for one.
        options, flags = parser.parse_known_args(arguments)
        return serve(flags, classroom=options.classroom)

    commands = parser.add_subparsers(dest="command")
    commands.add_parser("fetch", help="download and prepare every model and data set")
    trainer = commands.add_parser("train", help="rebuild one set of shipped weights and its scores")
    trainer.add_argument("name", choices=[*TRAINERS, *STORED_RUNS])
    where = trainer.add_mutually_exclusive_group()
    where.add_argument("--quick", action="store_true", help="a small trial that the app ignores")
    where.add_argument("--ship", action="store_true", help="replace the copy in assets/weights")
    scheduler = commands.add_parser("scheduler", help="let other computers join a class's training")
    scheduler.add_argument("--host", default="0.0.0.0", help="the address to listen on")
    scheduler.add_argument("--port", type=int, default=8786)
    worker = commands.add_parser("worker", help="lend this computer to a class's training")
    worker.add_argument("address", help="as “ai-lab scheduler” prints it")
    options = parser.parse_args(arguments)
    try:
        if options.command == "fetch":
            fetch()
        elif options.command == "scheduler":
            try:
                asyncio.run(schedule(options.host, options.port))
            except (OSError, RuntimeError) as error:
                sys.exit(f"The scheduler could not start: {error.__cause__ or error}")
        elif options.command == "worker":
            from models.training import cluster

            asyncio.run(cluster.join(options.address))
        elif options.command == "train" and options.name in STORED_RUNS:
            store_runs(options.name, quick=options.quick, ship=options.ship)
        elif options.command == "train":
            train(options.name, quick=options.quick, ship=options.ship)
        else:
            serve([], classroom=False)
    except Problem as problem:
        sys.exit(str(problem))
    except KeyboardInterrupt:
        sys.exit(130)


def serve(flags: list[str], *, classroom: bool) -> None:
    from streamlit.web import cli as streamlit

    if classroom:
        flags = ["--server.address", "0.0.0.0", *flags]
        port = streamlit.main_run.make_context("run", ["Home.py", *flags]).params["server_port"]
        flags += ["--server.port", str(port or 8501)]  # or Streamlit may move to a free one
        for address in local_addresses():
            print(f"Students on this network open http://{address}:{port or 8501}", flush=True)
    streamlit.main(["run", str(paths.APP / "Home.py"), *flags], prog_name="ai-lab")


def local_addresses() -> list[str]:
    cards = psutil.net_if_addrs().values()
    found = [
        ipaddress.ip_address(a.address)
        for card in cards
        for a in card
        if a.family == socket.AF_INET
    ]
    return [str(address) for address in found if not (address.is_loopback or address.is_link_local)]


async def schedule(host: str, port: int) -> None:
    from models.training import cluster, trust

    trust.make_key_file()
    async with cluster.scheduler(host, port, trust.security_for("tls://")) as running:
        print(f"Copy {trust.key_file()} to each computer, and keep it from students.")
        for address in local_addresses() if host == "0.0.0.0" else [host]:
            print(f"The scheduler's address is tls://{address}:{running.port}", flush=True)
        await running.finished()


def fetch() -> None:
    """Carries on after a failure, so that one blocked host does not hold up the rest."""
    from models.data import catalogue
    from models.pretrained import hub

    def show(progress: Progress) -> None:
        share = f" {progress.done_bytes / progress.total_bytes:.0%}" if progress.total_bytes else ""
        print(f"  {progress.stage}{share}".ljust(20), end="\r", flush=True)

    failures = 0
    for name in [*hub.MODELS, *catalogue.FILES]:
        model = hub.MODELS.get(name)
        print(f"{name} ({model.megabytes} MB)" if model else name.ljust(20), flush=True)
        try:
            store.prepare(model.entry(str), show) if model else catalogue.fetch(name)
        except Problem as problem:
            print(f"  {problem}", file=sys.stderr)
            failures += 1
    if failures:
        sys.exit(f"{failures} could not be fetched; the rest are ready. Run this again to retry.")
    print(f"Everything is ready in {paths.home()}")


def train(name: str, *, quick: bool, ship: bool) -> None:
    from dataclasses import asdict, replace

    trainer: Any = importlib.import_module(TRAINERS[name])
    recipe = trainer.QUICK if quick else trainer.FULL
    entry = replace(trainer.ENTRY, name=f"{name}-quick" if quick else name, settings=asdict(recipe))
    shelf = store.SHIPPED if ship else store.cache()
    folder = store.save(entry, lambda draft: trainer.train(draft, recipe), shelf)
    print((folder / "card.json").read_text("utf-8"))
    print(f"Saved in {folder}")


def store_runs(lesson: str, *, quick: bool, ship: bool) -> None:
    from dataclasses import replace

    from models.training import runs, worker

    stored: Any = importlib.import_module(STORED_RUNS[lesson]).STORED
    shelf = store.SHIPPED / lesson if ship else runs.cache()
    for name, (order, with_model) in stored.items():
        if quick:
            plans = [replace(plan, rows=500, epochs=1) for plan in order.plans]
            order = replace(order, arguments=order.arguments | {"plans": plans})
        run = worker.perform(order)
        outcome = f"test accuracy {run.accuracy:.2%}" if run.truth else "done"
        print(f"{name}: {outcome}", flush=True)
        if quick:
            return
        kept = run if with_model or not ship else replace(run, model=b"")
        runs.save(runs.Record.of(order, kept, "stored"), shelf)
    keys = {order.key for order, _ in stored.values()}
    for path in shelf.iterdir() if ship else ():
        if path.is_dir() and path.name not in keys:
            shutil.rmtree(path)
    print(f"Saved in {shelf}")


if __name__ == "__main__":
    main()
