"""Compose Taiwanese training reviews from phrases, since waimai_10k has only mainland wording."""

import random

from models import paths
from models.data.reviews import Reviews

# In each of these the last part decides: {same} has the verdict's sign, {other} the opposite.
PATTERNS = [
    *["{same}"] * 3,
    *["{same}，{same}"] * 4,
    *["{same}，{same}，{same}"] * 2,
    "{same}，而且{same}",
    "不但{same}，還{same}",
    "不只{same}，{same}，{same}",
    "{other}，{but}{same}",
    "{other}，{but}{same}，{same}",
    "{other}，{but}{same}，{same}",
    "{other}，{other}，{but}{same}，{same}",
    "{although}{other}，{but}{same}",
    "{although}{other}，{but}{same}，{same}",
    "{although}{other}，{same}，{same}",
    "{expected}{other}，{got}{same}",
    "{expected}{other}，{got}{same}，{same}",
]
LINKS = {
    "but": "但 但是 不過 可是 但 不過".split(),
    "although": "雖然 雖然 雖說 儘管 就算".split(),
    "expected": "本來以為 原本以為 還以為 聽說 朋友說 看評價說 據說 以前 上次 別家 看起來".split(),
    "got": "結果 沒想到 結果居然 結果竟然 實際上 這次 吃了發現 誰知道".split(),
}
# Words that carry no verdict appear with both labels, so that the model learns to pass over them.
OPENINGS = (
    "第一次點這家 今天午餐叫外送 晚餐點了便當 宵夜叫了鹽酥雞 放學買了珍奶 跟同學一起訂 公司訂下午茶 "
    "下雨天懶得出門 朋友推薦來的 夜市這攤 巷口的早餐店 學校旁邊那間 點了招牌套餐 加班叫的 帶家人來吃 "
    "老實說 說真的 天啊 吼 欸 這家 他們家的 今天的 排了半小時 一份一百二 點了微糖少冰 看評價來的"
).split()
SUBJECTS = (
    "便當 雞排 珍奶 滷肉飯 牛肉麵 蛋餅 火鍋 滷味 水餃 炒飯 紅茶 綠茶 拉麵 壽司 甜點 鍋燒意麵 涼麵 "
    "雞肉飯 肉羹 米糕 刈包 潤餅 碗粿 甜不辣 大腸包小腸 鐵板麵 三明治 燒臘 薑母鴨 羊肉爐 仙草 愛玉 "
    "臭豆腐 酸辣湯 麻辣燙 苦瓜湯 冷麵 油飯 鹹粥 烤肉 章魚燒 可麗餅 冬瓜檸檬 焗烤 丼飯 餛飩"
).split()
ENDINGS = [*[""] * 8, *"。 。 ！ ！！ ～ 啦 耶 欸 喔 QQ XD".split()]
FACES = (["😡", "🤮", "👎", "😤", "💢", "🙄", "==", "…"], ["👍", "😋", "😍", "❤", "🥰", "💯", "🔥"])


def phrases(label: int) -> list[str]:
    path = paths.ASSETS / "sentiment" / f"phrases-{('negative', 'positive')[label]}.txt"
    return path.read_text("utf-8").split("\n", 1)[1].split()


def compose(count: int, rng: random.Random) -> Reviews:
    by_label = (phrases(0), phrases(1))

    def phrase(label: int) -> str:
        text = rng.choice(by_label[label])
        return rng.choice(SUBJECTS) + text if len(text) < 6 and rng.random() < 0.35 else text

    def review(label: int) -> str:
        text = rng.choice(PATTERNS).format(
            same="+", other="-", **{name: rng.choice(words) for name, words in LINKS.items()}
        )
        text = "".join(
            phrase(label) if c == "+" else phrase(1 - label) if c == "-" else c for c in text
        )
        if rng.random() < 0.3:
            text = f"{rng.choice(OPENINGS)}，{text}"
        text = text.replace("，", rng.choice(["，"] * 7 + [" ", " ", ""]))
        return text + rng.choice(FACES[label] if rng.random() < 0.06 else ENDINGS)

    labels = [index % 2 for index in range(count)]
    return Reviews([review(label) for label in labels], labels)
