"""The browser scripts and style sheets in assets/web."""

from functools import cache

from models import paths


@cache
def read(name: str) -> str:
    return (paths.ASSETS / "web" / name).read_text("utf-8")
