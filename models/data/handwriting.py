"""Read the Pendigits pen strokes and the USPS scans."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from models.data import catalogue


@dataclass(frozen=True)
class PenDigit:
    label: int
    writer: int  # 1 to 30
    strokes: list[np.ndarray]  # each (points, 2): x to the right, y down


def pendigits() -> list[PenDigit]:
    unipen = catalogue.fetch("pendigits/pendigits-orig.tra").read_text("ascii")
    digits = []
    for segment in unipen.split(".COMMENT")[1:]:
        heading, *pen_downs = segment.split(".PEN_DOWN")
        label, writer, _ = map(int, heading.split())
        strokes = [np.array(text.split(".PEN_UP")[0].split(), float) for text in pen_downs]
        digits.append(
            PenDigit(label, writer, [s.reshape(-1, 2) * (1, -1) for s in strokes if s.size])
        )
    return digits


def usps(path: Path) -> tuple[np.ndarray, np.ndarray]:
    """Pictures (n, 16, 16), white on black, and labels (n,)."""
    rows = np.loadtxt(path)
    pictures = np.round((rows[:, 1:] + 1) * 127.5).astype(np.uint8)
    return pictures.reshape(-1, 16, 16), rows[:, 0].astype(int)
