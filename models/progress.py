"""How long work tells its caller where it has got to."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Progress:
    stage: Literal["downloading", "converting", "loading"]
    done_bytes: int = 0
    total_bytes: int = 0


Report = Callable[[Progress], None]


def ignore(progress: Progress) -> None:
    """The report for a caller who is not watching."""
