"""Who may join a cluster. Whoever can reach a Dask scheduler can run code on all its computers."""

import hashlib
import os
from functools import cache
from importlib.metadata import version as installed
from pathlib import Path
from urllib.parse import urlsplit

from distributed import Security

from models import paths
from models.problem import Problem

VERSION_NAME = "ai-lab-version"  # in the scheduler's metadata


@cache
def version() -> str:
    """Changes with any code or library that could make a worker misread an order."""
    sources = [
        path
        for folder in ("neural", "pretrained", "training")
        for path in (paths.APP / "models" / folder).rglob("*.py")
    ]
    parts = sorted(path.read_text("utf-8") for path in sources)
    parts += map(installed, ("distributed", "keras", "numpy"))
    return hashlib.sha256("".join(parts).encode()).hexdigest()[:12]


def new_key() -> str:
    """A private key and its self-signed certificate. Having it is the proof of belonging."""
    made = Security.temporary()
    return made.tls_client_key + made.tls_client_cert


def security(key: str) -> Security:
    certificate = key[key.index("-----BEGIN CERTIFICATE") :]
    roles = ("client", "scheduler", "worker")
    given = {f"tls_{role}_cert": certificate for role in roles}
    given |= {f"tls_{role}_key": key for role in roles}
    return Security(require_encryption=True, tls_ca_file=certificate, **given)


def key_file() -> Path:
    return Path(os.environ.get("AI_LAB_KEY") or paths.home() / "classroom.pem").expanduser()


def make_key_file() -> None:
    if not key_file().exists():
        key_file().parent.mkdir(parents=True, exist_ok=True)
        key_file().touch(0o600)
        key_file().write_text(new_key())


def security_for(address: str) -> Security:
    parts = urlsplit(address)
    if parts.scheme == "tcp" and parts.hostname in ("localhost", "127.0.0.1", "::1"):
        return Security()
    if parts.scheme != "tls":
        raise Problem(
            "The scheduler's address must start with tls://, as “ai-lab scheduler” prints it."
        )
    try:
        return security(key_file().read_text())
    except (OSError, ValueError) as error:
        raise Problem(
            "The classroom's key cannot be read. Copy classroom.pem from the scheduler's "
            "computer, and set AI_LAB_KEY to where it is."
        ) from error
