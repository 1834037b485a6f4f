"""A generated text in each language, and the words of any text.

Each subject has two traits, such as royal and female, and its sentences mention one or the other.
Real text holds the same pattern, but it takes millions of words to show. The phrases are
model-written.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import permutations

import numpy as np
import regex

from models.problem import Problem

MAX_VOCABULARY = 200
MIN_VOCABULARY = 5

# A trait's phrases, each as English/Chinese with the words already apart.
TRAITS = {
    "male": "combs his beard/梳 他的 鬍子, washes his face/洗 他的 臉, is male/是 男性",
    "female": "combs her braid/梳 她的 辮子, washes her face/洗 她的 臉, is female/是 女性",
    "royal": "rules the palace/統治 王宮, wears the crown/戴 王冠",
    "grown": "works in town/在 城裡 工作, drinks coffee/喝 咖啡",
    "parent": "feeds the baby/餵 寶寶, cooks dinner/煮 晚餐",
    "young": "is still small/還 很 小, loves toys/喜歡 玩具",
    "child": "goes to school/去 學校, reads books/讀 書",
    "country": "has long borders/有 漫長 國界, flies a flag/升起 國旗",
    "capital": "has busy streets/有 熱鬧 街道, elects a mayor/選出 市長",
    "japan": "serves sushi/供應 壽司, speaks japanese/說 日語",
    "france": "serves baguettes/供應 長棍麵包, speaks french/說 法語",
    "korea": "serves kimchi/供應 泡菜, speaks korean/說 韓語",
    "italy": "serves pizza/供應 披薩, speaks italian/說 義大利語",
    "old": "is fully grown/已經 長大, naps all day/整天 睡覺",
    "cat": "meows softly/喵喵 叫, chases mice/追 老鼠",
    "dog": "barks loudly/汪汪 叫, chews bones/啃 骨頭",
}
# English, Chinese, family (people, places or animals), traits
SUBJECTS = [
    ("king", "國王", 0, "royal male"),
    ("queen", "女王", 0, "royal female"),
    ("man", "男人", 0, "grown male"),
    ("woman", "女人", 0, "grown female"),
    ("father", "爸爸", 0, "parent male"),
    ("mother", "媽媽", 0, "parent female"),
    ("boy", "男孩", 0, "child male"),
    ("girl", "女孩", 0, "child female"),
    ("japan", "日本", 1, "country japan"),
    ("tokyo", "東京", 1, "capital japan"),
    ("france", "法國", 1, "country france"),
    ("paris", "巴黎", 1, "capital france"),
    ("korea", "韓國", 1, "country korea"),
    ("seoul", "首爾", 1, "capital korea"),
    ("italy", "義大利", 1, "country italy"),
    ("rome", "羅馬", 1, "capital italy"),
    ("cat", "貓", 2, "old cat"),
    ("kitten", "小貓", 2, "young cat"),
    ("dog", "狗", 2, "old dog"),
    ("puppy", "小狗", 2, "young dog"),
]
# What every member of a family does
SHARED = [
    "talks with friends/和 朋友 聊天, says hello/打招呼",
    "welcomes tourists/歡迎 遊客, appears on maps/出現 在 地圖",
    "has soft fur/有 軟毛, licks paws/舔 腳掌",
]


@dataclass(frozen=True)
class Corpus:
    words: list[str]  # the vocabulary
    ids: np.ndarray  # (tokens,): the text, as places in `words`
    sentence: np.ndarray  # (tokens,): which sentence each is in
    families: np.ndarray  # (shown,): a colour for each of the first words, which the charts show
    left_out: int  # different words that did not fit in the vocabulary

    def line(self, number: int) -> str:
        return " ".join(self.words[id] for id in self.ids[self.sentence == number])


@cache
def generated(language: str) -> Corpus:
    """`language` is "en" or "zh". Subjects come first in the vocabulary, in the order above."""
    side = int(language == "zh")
    lines = [
        [subject[side], *phrase.split("/")[side].split()]  # type: ignore[list-item]
        for *subject, family, traits in SUBJECTS
        for phrases in [*(TRAITS[trait] for trait in traits.split()), SHARED[family]]
        for phrase in phrases.split(", ")
    ]
    words = list(dict.fromkeys([line[0] for line in lines] + [w for line in lines for w in line]))
    return _numbered(lines, words, np.array([family for _, _, family, _ in SUBJECTS]), 0)


@cache
def analogies() -> list[tuple[int, int, int, int]]:
    """Every (a, b, c, d) of subjects in which a − b + c should be d, going by their traits."""
    traits = [set(subject[3].split()) for subject in SUBJECTS]
    return [
        (a, b, c, traits.index(wanted))
        for a, b, c in permutations(range(len(traits)), 3)
        if a < c  # c − b + a is the same sum
        and len(traits[a] & traits[b]) == len(traits[b] & traits[c]) == 1
        and not traits[a] & traits[c]
        and (wanted := traits[a] - traits[b] | traits[c] - traits[b]) in traits
    ]


def split(text: str) -> list[list[str]]:
    """Sentences of words. Chinese is read a character at a time, unless it has been spaced."""
    runs = regex.findall(r"\p{Han}+", text)
    spaced = len(regex.findall(r"\p{Han} +(?=\p{Han})", text)) > len(runs) / 3
    spaced = spaced and sum(map(len, runs)) <= 3 * len(runs)  # and not spaces used as commas
    chinese = r"\p{Han}{1,12}" if spaced else r"\p{Han}"
    word = regex.compile(chinese + r"|[[\p{L}\p{M}\p{N}]--\p{Han}]{1,24}(?:['’]\p{L})?", regex.V1)
    lines = (word.findall(line) for line in regex.split(r"[.!?。！？\n]", text.lower()))
    return [line for line in lines if line]


def from_text(text: str, shown: int = 24) -> Corpus:
    """The commonest words of a student's text."""
    lines = split(text)
    counts = Counter(word for line in lines for word in line)
    words = [word for word, _ in counts.most_common(MAX_VOCABULARY)]
    if len(words) < MIN_VOCABULARY:
        raise Problem(
            "The text needs at least {count} different words. Paste a few paragraphs.",
            count=MIN_VOCABULARY,
        )
    return _numbered(lines, words, np.zeros(len(words[:shown]), int), len(counts) - len(words))


def _numbered(
    lines: list[list[str]], words: list[str], families: np.ndarray, left_out: int
) -> Corpus:
    id_of = {word: id for id, word in enumerate(words)}
    kept = [(id_of[w], number) for number, line in enumerate(lines) for w in line if w in id_of]
    ids, sentence = np.transpose(kept)
    return Corpus(words, ids, sentence, families, left_out)
