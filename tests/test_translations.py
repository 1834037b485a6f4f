"""Everything that a student can read exists in Taiwan's Traditional Chinese."""

import re
from string import Formatter

import pytest
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po
from opencc import OpenCC

from classroom import language, outline
from models import paths

MAINLAND_WORDS = """
人工智能 數據 程序 代碼 變量 數組 矢量 標量 逆矩陣 概率 正態 協方差 鏈式 缺失值 噪聲
預處理 歸一化 有監督 無監督 回歸 聚類 過擬合 欠擬合 查準率 最小二乘 代價函數 最優解 批量
(?<!比)基尼 貝葉斯 似然 網絡 隱含層 偏置 激活 識別 目標檢測 分辨率 令牌 智能體 魯棒 默認 設置
保存 加載 (?<!推)導出 運行 視頻 屏幕 內存 服務器 用戶 信息 鏈接 質量 外賣
""".split()


def messages_in_code():
    found = set()
    for folder in ("classroom", "demos", "models", "pages"):
        for path in (paths.APP / folder).rglob("*.py"):
            calls = extract_from_file("python", path, dict.fromkeys(["_", "N_", "Problem", "Note"]))
            found |= {message for _, message, _, _ in calls if isinstance(message, str)}
    return found - {""}


def translated():
    pairs = []
    for path in (paths.ASSETS / "locale" / "zh-TW").glob("*.po"):
        with path.open("rb") as file:
            pairs += [(message.id, message.string) for message in read_po(file) if message.id]
    return pairs


def chinese_texts():
    lessons = [path.read_text("utf-8") for path in paths.ASSETS.glob("lessons/zh-TW/*.md")]
    names = (paths.ASSETS / "imagenet" / "names-zh-TW.txt").read_text("utf-8")
    return [chinese for _, chinese in translated()] + lessons + [names.replace("數據機", "")]


def placeholders(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name}


def test_every_message_is_translated_and_no_translation_is_left_over():
    assert {english for english, chinese in translated() if chinese} == messages_in_code()


def test_a_message_has_one_translation_in_all_files():
    seen = {}
    assert [en for en, zh in translated() if seen.setdefault(en, zh) != zh] == []


def test_translations_keep_their_placeholders():
    assert [en for en, zh in translated() if placeholders(en) != placeholders(zh)] == []


@pytest.mark.parametrize(
    "lesson", [x for x in outline.LESSONS.values() if x.ready], ids=lambda x: x.slug
)
def test_every_lesson_has_the_same_sections_and_numbers_in_both_languages(lesson):
    english, chinese = (
        (paths.ASSETS / "lessons" / code / f"{lesson.slug}.md").read_text("utf-8")
        for code in ("en", "zh-TW")
    )
    for pattern in (r"<!-- .+ -->", r"\{\{ ?(\w+)"):
        assert set(re.findall(pattern, english)) == set(re.findall(pattern, chinese))
    assert len(re.findall(r"[\u4e00-\u9fff]", chinese)) > 100


def test_the_wording_is_taiwanese():
    avoid = re.compile("|".join([*MAINLAND_WORDS, "(?<![演計乘加])算法", "(?<![平立])方差"]))
    assert [word for text in chinese_texts() for word in avoid.findall(text)] == []


def test_no_simplified_characters():
    # Big5 has every Traditional character, so what it lacks and OpenCC converts is Simplified.
    convert = OpenCC("s2t").convert
    used = set("".join(chinese_texts()))
    assert {c for c in used if not c.encode("cp950", "ignore") and convert(c) != c} == set()


def test_bold_does_not_end_in_full_width_punctuation():
    """Markdown then shows the asterisks."""
    bold = [part for text in chinese_texts() for part in re.findall(r"\*\*(.+?)\*\*", text)]
    assert [part for part in bold if part[-1] in "，。：？！」）" or part[0] in "「（"] == []


@pytest.mark.parametrize(
    ("link", "browser", "expected"),
    [
        (None, "zh-CN,zh;q=0.9", "zh-TW"),
        (None, "zh-Hant-HK", "zh-TW"),
        (None, "ja,zh;q=0.5", "en"),
        ("en", "zh-TW", "en"),
        ("zh-tw", "en-US", "zh-TW"),
        ("klingon", "zh-TW", "zh-TW"),
        (None, None, "en"),
    ],
)
def test_language_choice(link, browser, expected):
    assert language.choose(link, browser) == expected
