"""The card that travels with trained weights: data, recipe and measured scores."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Card:
    data: list[str]
    method: str
    recipe: dict[str, Any]
    parameters: dict[str, int]  # by network
    scores: dict[str, dict[str, float]]  # by data set: "examples", then accuracy by network

    def write(self, folder: Path) -> None:
        (folder / "card.json").write_text(json.dumps(asdict(self), indent=2) + "\n", "utf-8")

    @classmethod
    def read(cls, folder: Path) -> "Card":
        return cls(**json.loads((folder / "card.json").read_text("utf-8")))
