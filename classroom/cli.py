"""The `ai-lab` command."""

import argparse
import importlib
import ipaddress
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
    trainer.add_argument("name", choices=TRAINERS)
    where = trainer.add_mutually_exclusive_group()
    where.add_argument("--quick", action="store_true", help="a small trial that the app ignores")
    where.add_argument("--ship", action="store_true", help="replace the copy in assets/weights")
    options = parser.parse_args(arguments)
    try:
        if options.command == "fetch":
            fetch()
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


if __name__ == "__main__":
    main()
