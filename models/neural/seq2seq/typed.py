"""Check the sentences that a student typed."""

from models.data.text import checked, language_of
from models.neural.seq2seq.text import SPECIAL, chinese_tokens, english_tokens, words_in
from models.problem import Problem

MAX_TOKENS = 20
MAX_CHARACTERS = 24


def checked_english(sentence: str) -> list[str]:
    tokens = english_tokens(checked(sentence))
    if language_of(sentence) != "en" or not words_in(tokens):
        raise Problem("This translator only reads English. Type a short English sentence.")
    if len(tokens) > MAX_TOKENS:
        raise Problem(
            "This sentence has {count} words and marks, and the limit is {limit}. Shorten it.",
            count=len(tokens),
            limit=MAX_TOKENS,
        )
    return tokens


def checked_chinese(translation: str) -> str:
    text = "".join(mark for mark in chinese_tokens(translation) if mark not in SPECIAL)
    if language_of(text) != "zh":
        raise Problem("Teacher forcing needs a right answer. Type your sentence in Chinese too.")
    if len(text) > MAX_CHARACTERS:
        raise Problem("Keep the translation within {limit} characters.", limit=MAX_CHARACTERS)
    return text
