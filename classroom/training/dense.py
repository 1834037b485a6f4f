"""The controls of a dense network, and the topics that train several at once."""

import pandas as pd
import streamlit as st

from classroom.frame import Lesson
from classroom.language import _
from classroom.training import controls, curves, panel
from classroom.training.controls import Control
from models.neural.dense import presets
from models.neural.dense.plan import same_size
from models.problem import N_, Problem

CONTROLS = {
    "activation": Control(N_("Activation"), {
        "sigmoid": "Sigmoid", "tanh": "Tanh", "relu": "ReLU", "leaky": "Leaky ReLU",
        "prelu": "PReLU", "maxout": "Maxout",
    }),
    "width": Control(N_("Neurons in each layer"), [10, 16, 32, 64, 128, 256, 512, 689, 1024]),
    "depth": Control(N_("Hidden layers"), range(1, 11)),
    "scale": Control(N_("Divide the pixels by 255")),
    "dropout": controls.DROPOUT,
    "batch_norm": controls.BATCH_NORM,
    **controls.TRAINING,
}  # fmt: skip


def only(*fields: str) -> dict[str, Control]:
    return {field: CONTROLS[field] for field in fields}


def deep_or_wide(lesson: Lesson) -> None:
    sizes = [10_000, 20_000, 50_000, 100_000, 200_000]
    size = lesson.steps("budget", _("Parameters in each network"), sizes, presets.SIZE)
    offered = only("activation", "epochs", "batch_norm", "seed")
    plan = controls.read(lesson, presets.STUDY, offered, shown=3, prefix="s-")
    stored = presets.STORED["shape"].order
    shown = panel.train(lesson, lambda p: presets.shape_order(p, size), plan, stored, name=_shape)
    if shown and lesson.tab == "try":
        _league(lesson, shown, _shape)
    elif lesson.tab == "understand":
        wide, *_others, deep = same_size(plan, presets.DEPTHS, size)
        lesson.understand(size=f"{size:,}", wide=wide.width, deep=deep.width, depth=deep.depth)


def search(lesson: Lesson) -> None:
    def several(name: str, label: str, offered: list, default: tuple) -> list:
        titles = {str(index): f"{value:g}" for index, value in enumerate(offered)}
        chosen = lesson.several(name, label, titles, [str(offered.index(v)) for v in default])
        return sorted(offered[int(index)] for index in chosen)

    rates = several("rates", _("Learning rates to try"), controls.RATES, presets.RATES)
    widths = several("widths", _("Widths to try"), [16, 32, 64, 128, 256], presets.WIDTHS)
    offered = only("epochs", "optimizer", "depth", "activation", "dropout", "seed")
    plan = controls.read(lesson, presets.STUDY, offered, shown=2, prefix="h-")
    if not 1 <= len(rates) * len(widths) <= 9:
        raise Problem("Choose rates and widths that make 1 to 9 combinations.")
    stored = presets.STORED["search"].order
    shown = panel.train(
        lesson, lambda p: presets.search_order(p, rates, widths), plan, stored, name=_trial
    )
    if shown and lesson.tab == "try":
        _league(lesson, shown, _trial)
    elif lesson.tab == "understand":
        lesson.understand(rates=len(rates), widths=len(widths), count=len(rates) * len(widths))


def _shape(plan: dict) -> str:
    return _("{depth} × {width} neurons", depth=plan["depth"], width=plan["width"])


def _trial(plan: dict) -> str:
    return _("width {width}, rate {rate:g}", width=plan["width"], rate=plan["learning_rate"])


def _league(lesson: Lesson, shown: panel.Shown, name: panel.Namer) -> None:
    run, names = shown.record.run, list(map(name, shown.record.plans))
    panel.say_what_it_is(lesson, shown)
    curves.draw(lesson, run.curves, shown.record.plans[0]["epochs"], names)
    lesson.figures(
        {_("Best on validation"): names[run.best], _("Its test accuracy"): f"{run.accuracy:.2%}"}
    )
    scores = [_("diverged") if each.diverged else f"{each.score:.2%}" for each in run.curves]
    sizes = [f"{each.parameters:,}" for each in run.curves]
    st.table(pd.DataFrame({_("Validation accuracy"): scores, _("Parameters"): sizes}, names))
