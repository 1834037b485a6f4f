"""The whole course. Navigation, search, the home map and the tests all read this."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from classroom.language import LANGUAGES, translations
from models import paths
from models.problem import N_


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: str
    exercises: str = ""  # the course's numbers, without their EX_
    keywords: str = ""  # for search, in both languages

    @property
    def page(self) -> Path:
        return paths.APP / "pages" / f"{self.slug.replace('-', '_')}.py"

    @cached_property
    def ready(self) -> bool:
        """The map also shows the course's topics that have no page yet."""
        return self.page.exists()

    @property
    def exercise_numbers(self) -> list[str]:
        return [f"EX_{number}" for number in self.exercises.split()]


@dataclass(frozen=True)
class Chapter:
    title: str
    icon: str
    lessons: list[Lesson]


CHAPTERS = [
    Chapter(N_("First steps"), "flag", [
        Lesson("what-is-ml", N_("What is machine learning?"), "", "AI history supervised 人工智慧 歷史 監督式"),
        Lesson("math", N_("The maths you need"), "", "matrix vector derivative 矩陣 向量 微分 導數"),
    ]),
    Chapter(N_("Regression"), "trending_up", [
        Lesson("linear-regression", N_("Linear regression"), "01_1 01_2", "least squares normal equation OLS 最小平方法 正規方程 回歸"),
        Lesson("gradient-descent", N_("Gradient descent"), "01_3 01_4", "learning rate SGD 學習率"),
        Lesson("housing", N_("House prices"), "01_5 01_6", "California multiple regression correlation 加州 多元迴歸 相關係數"),
        Lesson("overfitting", N_("Overfitting"), "", "bias variance regularisation regularization Pokémon pokemon 正則化 寶可夢 過擬合"),
    ]),
    Chapter(N_("Classification"), "category", [
        Lesson("knn", N_("Nearest neighbours (KNN)"), "02_1 02_2 02_3 02_4 02_5", "neighbors iris cross-validation precision recall 鳶尾花 交叉驗證 精確率 召回率"),
        Lesson("decision-tree", N_("Decision trees"), "03_1 03_2 03_3", "Gini 吉尼"),
        Lesson("svm", N_("Support vector machines"), "04_1", "kernel margin hinge ROC 核函數"),
        Lesson("logistic-regression", N_("Logistic regression"), "", "Bayes softmax XOR cross-entropy 貝氏 交叉熵"),
        Lesson("ensembles", N_("Ensembles"), "", "random forest bagging AdaBoost boosting stacking 隨機森林"),
    ]),
    Chapter(N_("Clustering"), "bubble_chart", [
        Lesson("kmeans", N_("K-means"), "05_1 05_2 05_3", "silhouette elbow 輪廓係數"),
        Lesson("dbscan", N_("DBSCAN"), "06_1", "density noise 密度 雜訊"),
        Lesson("hierarchical", N_("Hierarchical clustering"), "07_1 07_2", "dendrogram linkage Ward 樹狀圖"),
    ]),
    Chapter(N_("Neural networks"), "neurology", [
        Lesson("digits", N_("Read my handwriting"), "08_6 10_2", "MNIST draw sketch CNN 畫 卷積"),
        Lesson("playground", N_("Network playground"), "08_1"),
        Lesson("backprop", N_("Backpropagation"), "08_2 08_3 08_4 08_5", "activation 激發函數"),
        Lesson("optimizers", N_("Optimisers"), "", "Adam momentum 動量"),
        Lesson("dnn", N_("Dense networks"), "08_6 08_7", "Fashion-MNIST dropout"),
    ]),
    Chapter(N_("Pictures"), "image", [
        Lesson("imagenet", N_("What is in this photo?"), "09", "ResNet50 image recognition camera CNN 影像辨識 相機"),
        Lesson("convolution", N_("Convolution"), "10_1", "filter pooling 濾波器 池化"),
        Lesson("cnn", N_("Convolutional networks"), "10_2 10_3", "CIFAR-10"),
        Lesson("inside-cnn", N_("Inside ResNet50"), "", "layers filters occlusion adversarial Deep Dream style transfer 濾波器 對抗樣本 風格轉換"),
        Lesson("teachable", N_("Teach it your own classes"), "", "Teachable Machine camera 相機 自己訓練"),
        Lesson("transfer", N_("Transfer learning"), "10_4", "dogs cats fine-tuning 貓狗 微調"),
        Lesson("detection", N_("Object detection"), "", "DETR YOLO boxes 物件偵測"),
    ]),
    Chapter(N_("Language"), "chat", [
        Lesson("sentiment", N_("Happy or unhappy customer?"), "11_2", "waimai review RNN LSTM GRU 情感分析 外送 評論 循環神經網路"),
        Lesson("pipelines", N_("Nine language tasks"), "12_1", "Hugging Face Transformer BERT GPT translation summary generation 翻譯 摘要 問答 文字生成"),
        Lesson("rnn", N_("Recurrent networks"), "11_1 11_2", "LSTM GRU"),
        Lesson("seq2seq", N_("Machine translation"), "11_3"),
        Lesson("attention", N_("Attention and Transformers"), "", "BERT GPT self-attention temperature chat 自注意力 聊天 語言模型"),
        Lesson("embeddings", N_("Embeddings"), "12_2", "word2vec skip-gram analogy similarity search 詞向量 相似度"),
        Lesson("image-text", N_("Pictures and words"), "12_2", "CLIP SigLIP zero-shot Quick Draw 圖文 零樣本 猜畫"),
    ]),
]  # fmt: skip

LESSONS = {lesson.slug: lesson for chapter in CHAPTERS for lesson in chapter.lessons}


def search(query: str) -> list[Lesson]:
    """By exercise number (EX_08_6, ex 8-6, 8.6) or by words in either language."""
    query = unicodedata.normalize("NFKC", query).casefold().strip()
    if re.fullmatch(r"(ex)?[\s_.-]*\d[\d\s_.-]*", query):
        wanted = _numbers(query)
        found = [
            lesson
            for lesson in LESSONS.values()
            if any(_numbers(number)[: len(wanted)] == wanted for number in lesson.exercises.split())
        ]
    else:
        found = [
            lesson
            for chapter in CHAPTERS
            for lesson in chapter.lessons
            if all(word in _words(chapter, lesson) for word in query.split())
        ]
    return sorted(found, key=lambda lesson: not lesson.ready)


def _numbers(text: str) -> list[str]:
    return [digits.lstrip("0") for digits in re.findall(r"\d+", text)]


def _words(chapter: Chapter, lesson: Lesson) -> str:
    titles = (
        translations(code).gettext(item.title) for code in LANGUAGES for item in (chapter, lesson)
    )
    return " ".join([*titles, lesson.slug, lesson.keywords, *lesson.exercise_numbers]).casefold()
