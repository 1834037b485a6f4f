"""The cards of the first lesson's two games."""

from dataclasses import dataclass

from models.problem import N_


@dataclass(frozen=True)
class Question:
    text: str
    options: dict[str, tuple[str, str]]  # id: its title, and what choosing it claims


@dataclass(frozen=True)
class Card:
    icon: str
    text: str
    answers: tuple[tuple[str, str], ...]  # for each question: the right option, and the reason


TASK = Question(
    N_("What is the task?"),
    {
        "classification": (
            N_("Classification"),
            N_("Classification picks one of several known categories."),
        ),
        "regression": (N_("Regression"), N_("Regression predicts an amount on a scale.")),
        "clustering": (N_("Clustering"), N_("Clustering finds groups that nobody has named.")),
        "acting": (
            N_("Choosing actions"),
            N_("Acting is a chain of moves, each changing what comes next."),
        ),
    },
)

LEARNING = Question(
    N_("How does it learn?"),
    {
        "supervised": (
            N_("Supervised"),
            N_("Supervised learning has an answer for every example."),
        ),
        "semi": (
            N_("Semi-supervised"),
            N_("Semi-supervised learning has answers for only a few examples."),
        ),
        "unsupervised": (
            N_("Unsupervised"),
            N_("Unsupervised learning has examples, but no answers."),
        ),
        "reinforcement": (
            N_("By reinforcement"),
            N_("Reinforcement learning tries things and gets rewards."),
        ),
    },
)

PROBLEMS = [
    Card(
        "mail",
        N_("Spot scam messages, using 10,000 texts that people marked “scam” or “safe”."),
        (
            ("classification", N_("Here every message goes into one of two named boxes.")),
            ("supervised", N_("Here people have marked all 10,000 texts.")),
        ),
    ),
    Card(
        "local_cafe",
        N_("Forecast tomorrow's bubble tea sales from past weather and daily sales."),
        (
            ("regression", N_("Here the answer is a number of cups, and 201 is nearly 200.")),
            ("supervised", N_("Here each past day comes with what was really sold.")),
        ),
    ),
    Card(
        "storefront",
        N_("Discover what types of shopper a shop has, from their receipts alone."),
        (
            ("clustering", N_("Here nobody knows the types beforehand.")),
            ("unsupervised", N_("Here no receipt says what type its shopper is.")),
        ),
    ),
    Card(
        "sports_esports",
        N_("Get good at a video game by playing it and watching the score."),
        (
            ("acting", N_("Here every button press changes the next screen.")),
            ("reinforcement", N_("Here nobody shows the right move; there is only the score.")),
        ),
    ),
    Card(
        "raven",
        N_("Name the bird in a photo, learning from 200 named photos and 50,000 unnamed."),
        (
            ("classification", N_("Here the answer is a species from a known list.")),
            ("semi", N_("Here a few photos have names, and the rest show which look alike.")),
        ),
    ),
    Card(
        "pin",
        N_("Read a handwritten digit, after seeing 60,000 with their answers."),
        (
            ("classification", N_("Here the digits are just ten names: a 7 is not “nearly an 8”.")),
            ("supervised", N_("Here every picture comes with its digit.")),
        ),
    ),
    Card(
        "apartment",
        N_("Estimate a flat's rent, using 100 adverts with rents and 9,000 without."),
        (
            ("regression", N_("Here the answer is an amount of money.")),
            ("semi", N_("Here it learns from all the adverts, though few give a rent.")),
        ),
    ),
    Card(
        "newspaper",
        N_("Put today's news reports into piles, one for each event, with no list of events."),
        (
            ("clustering", N_("Here the piles are new every day, so they cannot be listed first.")),
            ("unsupervised", N_("Here there is only the text of the reports.")),
        ),
    ),
    Card(
        "directions_car",
        N_("Drive a car by copying recordings of what a good driver did at every moment."),
        (
            ("acting", N_("Here each turn of the wheel changes the road that the car sees next.")),
            (
                "supervised",
                N_("Here the driver supplies the right move every time, so no reward is needed."),
            ),
        ),
    ),
    Card(
        "precision_manufacturing",
        N_("Let a robot arm practise picking up cups, with a point for each success."),
        (
            ("acting", N_("Here it must reach, grip and lift, one move after another.")),
            ("reinforcement", N_("Here it makes its own attempts and learns from the points.")),
        ),
    ),
]

TRUTH = Question(N_("Myth or fact?"), {"myth": (N_("Myth"), ""), "fact": (N_("Fact"), "")})

CLAIMS = [
    Card(
        "rule",
        N_("A programmer writes every rule that an AI follows."),
        (
            (
                "myth",
                N_("People pick the data and the goal, and training finds the rules."),
            ),
        ),
    ),
    Card(
        "forum",
        N_("A chatbot can sound sure of itself and still be wrong."),
        (
            (
                "fact",
                N_("It produces likely words, and likely may not be true. Check its sources."),
            ),
        ),
    ),
    Card(
        "balance",
        N_("A computer has no feelings, so its decisions are always fair."),
        (("myth", N_("A model trained on unfair past decisions learns to repeat them.")),),
    ),
    Card(
        "school",
        N_("A model that scores 100% on its training data must be a good one."),
        (("myth", N_("It may have memorised the answers. Only new examples can tell.")),),
    ),
    Card(
        "smartphone",
        N_("A phone keyboard that suggests your next word uses machine learning."),
        (("fact", N_("It learned from text which words follow which. Most AI is not a robot.")),),
    ),
    Card(
        "database",
        N_("More data always makes a better model."),
        (
            (
                "myth",
                N_("A million daytime photos teach little about night. Data must fit the job."),
            ),
        ),
    ),
]
