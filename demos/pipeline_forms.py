"""What the pipelines demo asks for in each task, with examples."""

from dataclasses import dataclass

from models.problem import N_


@dataclass(frozen=True)
class Form:
    title: str
    text_label: str
    examples: list[tuple[str, ...]]  # the text, then the second text if the task has one
    second_label: str = ""


YUSHAN = (
    "Yushan is the highest mountain in Taiwan. Its main peak rises 3,952 metres above the sea, and "
    "snow often covers it in winter. The mountain lies inside Yushan National Park, which was "
    "created in 1985. Most climbers take two days to reach the top, and they sleep at Paiyun Lodge "
    "on the way. So many people want to see the sunrise from the peak that beds are given out by "
    "lottery. The park is also home to the Formosan black bear."
)
YUSHAN_CHINESE = (
    "玉山是台灣最高的山。主峰海拔 3,952 公尺，冬天常常積雪。它位在 1985 年成立的玉山國家公園裡。"
    "大部分的登山客要花兩天才能登頂，晚上住在排雲山莊。因為想看日出的人太多，床位必須抽籤決定。"
    "園區裡也住著台灣黑熊。"
)

FORMS = {
    "sentiment-analysis": Form(
        N_("Sentiment"),
        N_("Text"),
        [
            ("I expected a boring film, but I could not stop smiling.",),
            ("The battery died after two days and nobody answered my emails.",),
            ("這家的滷肉飯一點都不油，下次還要點。",),
        ],
    ),
    "fill-mask": Form(
        N_("Fill-mask"),
        N_("Text with a blank: [MASK] or ___"),
        [
            ("The capital of Japan is [MASK].",),
            ("I forgot my ___, so I got wet in the rain.",),
            ("今天天[MASK]很好，我們去公園散步。",),
        ],
    ),
    "ner": Form(
        N_("Named entities"),
        N_("Text"),
        [
            ("Marie Curie was born in Warsaw and later taught at the University of Paris.",),
            ("Ang Lee grew up in Tainan and later studied at New York University.",),
        ],
    ),
    "question-answering": Form(
        N_("Question answering"),
        N_("Passage"),
        [
            (YUSHAN, "Where do climbers sleep?"),
            (YUSHAN, "When was the park created?"),
            (YUSHAN_CHINESE, "那裡有什麼動物？"),
        ],
        N_("Question"),
    ),
    "zero-shot-classification": Form(
        N_("Zero-shot classification"),
        N_("Text"),
        [
            ("Our team scored twice in the last five minutes.", "sports, cooking, politics, music"),
            ("Stir the eggs and add a pinch of salt.", "sports, cooking, politics, music"),
            ("颱風明天登陸，各地會下大雨。", "天氣、美食、運動、科技"),
        ],
        N_("Your own labels, separated by commas"),
    ),
    "feature-extraction": Form(
        N_("Feature extraction"),
        N_("Text"),
        [
            ("The cat is sleeping on the sofa.", "貓咪在沙發上睡覺。"),
            ("The cat is sleeping on the sofa.", "Share prices fell sharply today."),
            ("我肚子好餓。", "想找點東西吃。"),
        ],
        N_("A second text to compare"),
    ),
    "summarization": Form(N_("Summarisation"), N_("Passage"), [(YUSHAN,), (YUSHAN_CHINESE,)]),
    "translation": Form(
        N_("Translation"),
        N_("Text"),
        [
            ("The weather is nice today. Shall we go to the park?",),
            ("Where is the train station?",),
        ],
    ),
    "text-generation": Form(
        N_("Text generation"),
        N_("The opening words"),
        [("Once upon a time, a small robot",), ("The best way to learn a language is",)],
    ),
}
