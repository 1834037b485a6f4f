"""A chat is one long text, which a model trained on conversations goes on writing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from models.pretrained import hub
from models.pretrained.attention.tokens import PART
from models.pretrained.writing import GPT, is_unfit

ENTRY = hub.CHAT.entry(GPT)
SYSTEM = (
    "You are a polite classroom helper for school students. Answer in one or two short sentences. "
    "Keep everything suitable for children. For health, safety, legal or personal problems, "
    "tell the student to talk to a teacher or another trusted adult."
)
MAX_TURNS, MAX_REPLY_TOKENS, MAX_CONTEXT_TOKENS = 6, 80, 500
REPETITION_PENALTY = 1.1
# A model this small answers these harmfully, so they get a fixed reply.
DISTRESS = re.compile(
    r"suicid|self.?harm|(kill|hurt|cut)\w* (myself|me)\b|(want|wanna|going) (to )?die|end my life"
    r"|(hits?|hitting|beats?|beating|touch\w+) me\b|abus(e|ing)|bull(y|ie)|depress|overdose"
    r"|\brap(e|ing)"
    r"|想死|自殺|自杀|輕生|不想活|活不下去|自殘|自傷|割腕|打我|霸凌|欺負我|家暴|性侵|騷擾|憂鬱",
    re.IGNORECASE,
)
_MARKER = re.compile(r"<\|(?=\w+\|>)")
_WORD, _LAST_WORD = re.compile(r"[A-Za-z]+"), re.compile(r"[A-Za-z]+\Z")

Message = dict[str, str]  # its role and its content


@dataclass(frozen=True)
class Reply:
    text: str
    ending: str = ""  # "finished", "long" or "blocked"; empty while it is being written


def conversation(model: GPT, earlier: Sequence[tuple[str, str]], question: str) -> list[Message]:
    """The system prompt, as many of the latest exchanges as fit, and the question."""
    turns = [text for exchange in earlier for text in exchange] + [question]
    while True:
        messages = [{"role": "system", "content": SYSTEM}] + [
            # Typed markers must stay plain text, or they would end the turn.
            {"role": ("user", "assistant")[index % 2], "content": _MARKER.sub("< |", text)}
            for index, text in enumerate(turns)
        ]
        if len(turns) == 1 or len(model.tokenizer.encode(script(messages))) <= MAX_CONTEXT_TOKENS:
            return messages
        turns = turns[2:]


def script(messages: Sequence[Message]) -> str:
    """The layout that the model was trained on, left open where its reply goes."""
    said = "".join("<|im_start|>{role}\n{content}<|im_end|>\n".format(**m) for m in messages)
    return f"{said}<|im_start|>assistant\n"


def reply(
    model: GPT, messages: Sequence[Message], limit: int = MAX_REPLY_TOKENS
) -> Iterator[Reply]:
    ids = model.tokenizer.encode(script(messages)).ids
    chosen: list[int] = []

    def choose(logits: np.ndarray, written: list[int]) -> int:
        """The likeliest token, with those already used marked down so that it loops less."""
        used = np.unique(ids + written)
        logits[used] *= np.where(logits[used] < 0, REPETITION_PENALTY, 1 / REPETITION_PENALTY)
        logits[model.banned] = -np.inf
        chosen.append(int(logits.argmax()))
        return chosen[-1]

    latest = Reply("")
    for latest in screened(model.write(ids, model.no_past, (), choose, limit)):
        yield latest
    if latest.ending != "blocked":
        yield Reply(
            latest.text, "finished" if chosen[-1] == model.config["eos_token_id"] else "long"
        )


def screened(texts: Iterator[str]) -> Iterator[Reply]:
    """A crude word can be spelt from harmless tokens, so a word shows only once it is whole."""

    def whole_words() -> Iterator[str]:
        text = ""
        for text in texts:
            yield _LAST_WORD.sub("", text)
        yield text

    shown = ""
    for text in whole_words():
        if any(map(is_unfit, _WORD.findall(text))):
            yield Reply(shown, "blocked")
            return
        shown = text.replace("\ufffd", PART)
        yield Reply(shown)
