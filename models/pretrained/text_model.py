"""A converted text model with its tokenizer. It needs neither PyTorch nor Transformers."""

import json
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import numpy as np
from tokenizers import Encoding, Tokenizer

from models.data.text import Span, sentences
from models.runtime import Network, fastest_precision

NEAR_TIE = 0.1  # in logits: about the most that bf16's rounding moves one


class TextModel:
    def __init__(self, folder: Path) -> None:
        # Never reconfigured after this, which is what makes it safe to share between threads.
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.config = json.loads((folder / "config.json").read_text("utf-8"))

    def pieces(self, text: str, max_tokens: int) -> list[Span]:
        """Cut a text that is too long for the model, between sentences where possible."""
        offsets = self.tokenizer.encode(text, add_special_tokens=False).offsets
        token_stops = [stop for _, stop in offsets]
        sentence_stops = [stop for _, stop in sentences(text)] if len(offsets) > max_tokens else []
        spans, start, used = [], 0, 0
        while len(offsets) - used > max_tokens:
            limit = token_stops[used + max_tokens - 1]
            stop = max((stop for stop in sentence_stops if start < stop <= limit), default=limit)
            spans.append((start, stop))
            start, used = stop, bisect_right(token_stops, stop)
        return [*spans, (start, len(text))]


class Encoder(TextModel):
    """A model of the BERT family: it reads the whole text at once."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.path = folder / "model.xml"
        self.network = Network(self.path)
        names = self.config.get("id2label", {})
        self.labels: list[str] = [names[str(index)] for index in range(len(names))]

    @cached_property
    def exact_network(self) -> Network:
        return self.network if fastest_precision() == "f32" else Network(self.path, exact=True)

    def run(self, encodings: list[Encoding]) -> np.ndarray:
        return self.network(*self._padded(encodings))[0]

    def logits(
        self,
        encodings: list[Encoding],
        *extra: np.ndarray,
        pick: Callable[[np.ndarray], np.ndarray] = lambda logits: logits,
    ) -> np.ndarray:
        """(outputs, …, rivals) after `pick`. A race too close for bf16 is run again in float32."""
        inputs = (*self._padded(encodings), *extra)
        logits = pick(self._scores(self.network, inputs))
        second, first = np.moveaxis(np.partition(logits, -2)[..., -2:], -1, 0)
        if (first - second).min() < NEAR_TIE and self.exact_network is not self.network:
            return pick(self._scores(self.exact_network, inputs))
        return logits

    def _scores(self, network: Network, inputs: tuple[np.ndarray, ...]) -> np.ndarray:
        return np.array(network(*inputs))

    def _padded(self, encodings: list[Encoding]) -> tuple[np.ndarray, np.ndarray]:
        shape = (len(encodings), max(map(len, encodings)))
        ids = np.full(shape, self.config["pad_token_id"], np.int64)
        mask = np.zeros(shape, np.int64)
        for row, encoding in enumerate(encodings):
            ids[row, : len(encoding)] = encoding.ids
            mask[row, : len(encoding)] = 1
        return ids, mask


class MaskedEncoder(Encoder):
    """It takes the positions of blanks to fill, and of tokens whose queries and keys to give."""

    FIRST = np.zeros(1, np.int64)  # the least that can be asked for

    def queries_and_keys(self, encoding: Encoding) -> np.ndarray:
        """(2, layers, tokens, heads × width)"""
        everywhere = np.arange(len(encoding), dtype=np.int64)
        both = self.network(*self._padded([encoding]), self.FIRST, everywhere)[1]
        return np.stack([both[::2], both[1::2]])

    def _scores(self, network: Network, inputs: tuple[np.ndarray, ...]) -> np.ndarray:
        return np.array(network(*inputs, self.FIRST)[:1])
