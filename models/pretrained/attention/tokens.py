"""Readable names for byte-level tokens, which often hold only a part of a Chinese character."""

from codecs import getincrementaldecoder
from collections.abc import Sequence

from tokenizers import Tokenizer

PART = "◌"  # bytes that make no character, or none yet
SPACE, END = "␣", "■"
END_OF_TEXT = "<|endoftext|>"

# A vocabulary spells each byte with a letter: its own if that can be printed, or one from 256 up.
_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_OTHERS = [byte for byte in range(256) if byte not in _PRINTABLE]
_BYTES = {chr(byte): byte for byte in _PRINTABLE} | {
    chr(256 + index): byte for index, byte in enumerate(_OTHERS)
}


def spell(tokenizer: Tokenizer, ids: Sequence[int]) -> list[bytes]:
    tokens = (tokenizer.id_to_token(int(index)) for index in ids)
    return [
        END.encode() if token == END_OF_TEXT else bytes(_BYTES[letter] for letter in token)
        for token in tokens
    ]


def unfinished(pieces: Sequence[bytes]) -> bytes:
    """The start of a last character whose other bytes are still to come."""
    decoder = getincrementaldecoder("utf-8")("replace")
    decoder.decode(b"".join(pieces))
    return decoder.getstate()[0]


def text_of(pieces: Sequence[bytes]) -> str:
    return b"".join(pieces).decode(errors="replace").replace("\ufffd", PART)


def names(pieces: Sequence[bytes]) -> list[str]:
    """A character that three tokens share is named 貓 1/3, 貓 2/3 and 貓 3/3."""
    owners = [index for index, piece in enumerate(pieces) for _ in piece]  # of each byte
    found, start = [""] * len(pieces), 0
    for character in b"".join(pieces).decode(errors="surrogateescape"):
        size = len(character.encode(errors="surrogateescape"))
        sharing = list(dict.fromkeys(owners[start : start + size]))
        start += size
        shown = {" ": SPACE, "\n": "↵", "\ufffd": PART}.get(character, character)
        for part, owner in enumerate(sharing, start=1):
            found[owner] += shown if shown.isprintable() else PART
            found[owner] += f" {part}/{len(sharing)} " if len(sharing) > 1 else ""
    return [name.strip() for name in found]
