"""EX_03_1 to EX_03_3: choose a question by Gini impurity, grow a tree, and read it."""

from itertools import pairwise

import numpy as np
import streamlit as st

from classroom import frame, marks
from classroom.charts import Chart, Frame
from classroom.drawings.decision_tree import (
    Diagram,
    Regions,
    amount,
    first_questions,
    growth,
    listed,
    staircase,
)
from classroom.language import _
from classroom.own_data import Data
from classroom.prose import number
from classroom.shell import as_text
from models.classical import decision_tree as model
from models.data import sources
from models.data.decision_tree_sets import LEVELS, SHOPPERS, in_words
from models.data.wave_sets import WAVE
from models.worksheets.decision_tree import numbers, worksheet
from models.worksheets.sheet import SEATS

SOURCES = [
    sources.IRIS,
    sources.IRIS_PETALS,
    sources.IRIS_SEPALS,
    sources.NOISY_MOONS,
    sources.CIRCLES,
]
DEEPEST = 12
MAX_QUESTIONS = 120  # in a playback


def classes_table(lesson: frame.Lesson, first: sources.Source, max_rows: int = 20_000) -> Data:
    offered = [first, *(source for source in SOURCES if source is not first)]
    return lesson.table("classification", offered, (2, 30), max_rows, resets=["sample"])


def depth_and_seed(lesson: frame.Lesson, setting: str, default: int) -> tuple[int, int]:
    label = _("Most questions in a row (depth)")
    return (
        lesson.slider(setting, label, 1, DEEPEST, default, resets=["sample"]),
        lesson.slider("seed", _("Split number"), 0, 99, 50, resets=["sample"]),
    )


def fit(lesson: frame.Lesson, data: Data, depth: int, seed: int, held: float = 0.2) -> model.Trial:
    settings = {"max_depth": depth, "test_size": held, "seed": seed, "regression": not data.classes}
    return lesson.run(model.trial, X=data.X, y=data.y, **settings)


def show_rules(diagram: Diagram) -> None:
    with st.expander(_("The tree as text")):
        st.code(diagram.rules(), language=None)


def grow(lesson: frame.Lesson) -> None:
    data = classes_table(lesson, sources.IRIS)
    found = fit(lesson, data, *depth_and_seed(lesson, "depth", DEEPEST))
    tree, diagram = found.tree, Diagram(found.tree, data.features, data.classes)
    depth, leaves = int(tree.depth.max()), len(diagram.splits) + 1

    if lesson.tab == "try":
        regions = Regions(data, tree, data.X.mean(axis=0))
        dots = marks.points(regions.xy[found.train], data.y[found.train])
        lesson.show(
            regions.chart([dots]),
            diagram.chart(),
            about=_("The tree growing beside the regions that it makes"),
            frames=growth(diagram, regions.tinted),
            height=310,
        )
        lesson.figures(
            {
                _("Training accuracy"): f"{found.train_score:.4f}",
                _("Test accuracy"): f"{found.test_score:.4f}",
                _("Depth"): str(depth),
                _("Leaves"): str(leaves),
            }
        )
        show_rules(diagram)
        if len(data.features) > 2:
            st.caption(
                _("The map shows the two most useful features, with the others at their means.")
            )
    elif lesson.tab == "understand":
        lesson.understand(
            counts=listed(tree.counts[0]),
            gini=number(tree.impurity[0]),
            question=as_text(diagram.question(0)) if depth else "—",
            depth=depth,
            leaves=leaves,
            accuracy=f"{found.test_score:.4f}",
        )


def weighing(found: model.Candidates, index: int) -> dict[str, str]:
    """The numbers in one question's weighted Gini."""
    yes, no = found.yes[index], found.no[index]
    return {
        "n_yes": str(yes.sum()),
        "n_no": str(no.sum()),
        "n": str((yes + no).sum()),
        "yes": f"{model.gini(yes):.4f}",
        "no": f"{model.gini(no):.4f}",
        "weighted": f"{found.weighted[index]:.4f}",
    }


def split(lesson: frame.Lesson) -> None:
    data = classes_table(lesson, sources.IRIS_PETALS, max_rows=100_000)
    found = lesson.run(model.candidates, X=data.X, y=data.y)
    best = int(found.weighted.argmin())
    titles = {str(index): name for index, name in enumerate(data.features)}
    feature = int(lesson.choice("ask", _("Ask about"), titles, str(found.feature[best])))
    own = np.flatnonzero(found.feature == feature)
    lowest = own[found.weighted[own].argmin()]

    def question(index: int) -> str:
        return f"{data.features[found.feature[index]]} ≤ {amount(found.threshold[index])}"

    if lesson.tab == "try":
        pair = [0, max(1, feature)]
        bounds = data.bounds if data.editor else marks.bounds_of(data.X[:, pair])
        played = np.union1d(own[:: 1 + len(own) // MAX_QUESTIONS], [lowest])
        curve = np.column_stack([found.threshold, found.weighted])
        frames = []
        for index in played:
            corner, opposite = np.array(bounds[::2], float), np.array(bounds[1::2], float)
            opposite[pair.index(feature)] = found.threshold[index]
            caption = _(
                "{question}? Yes: {left}. No: {right}. "
                "Weighted Gini = {n_yes}/{n} × {yes} + {n_no}/{n} × {no} = {weighted}",
                question=question(index),
                left=listed(found.yes[index]),
                right=listed(found.no[index]),
                **weighing(found, index),
            )
            side = marks.boxes(corner, opposite, "muted", opacity=0.2, width=2, name=_("yes"))
            frames.append(Frame(caption, [[side], [marks.points(curve[index], 1, "ring", 9)]]))
        ends = curve[own[[0, -1]], 0]
        scores = [
            marks.curve(ends, [found.before] * 2, "muted", dashed=True, name=_("Before asking")),
            marks.line(curve[played], "ink", width=1.5),
            marks.points(curve[played], "ink", size=2.5),
        ]
        dots = [marks.points(data.X[:, pair], data.y)]
        lesson.show(
            data.chart(dots, y_label=data.features[pair[1]], bounds=bounds),
            Chart(scores, data.features[feature], title=_("Weighted Gini: lower is better")),
            about=_("Every place to cut, and the Gini impurity that it leaves"),
            frames=frames,
            start=int(np.searchsorted(played, lowest)),
            height=280,
        )
        each = (np.flatnonzero(found.feature == f) for f in range(len(data.features)))
        winners = sorted(
            (i[found.weighted[i].argmin()] for i in each), key=found.weighted.__getitem__
        )
        scored = {f"{question(i)} →": f"{found.weighted[i]:.4f}" for i in winners[:4]}
        lesson.figures({_("Each feature's best:"): "", **scored})
    elif lesson.tab == "understand":
        lesson.understand(
            before=f"{found.before:.4f}",
            counts=listed(np.bincount(data.y)),
            question=as_text(question(lowest)),
            tried=f"{len(found.weighted):,}",
            **weighing(found, lowest),
        )


def shoppers(lesson: frame.Lesson) -> None:
    tables = {"example": _("The worked example"), "seat": _("My worksheet")}
    codes = SHOPPERS
    if lesson.choice("people", _("Data"), tables) == "seat":
        codes = numbers(lesson.slider("seat", _("Your seat number"), SEATS[0], SEATS[-1], 1))
    X, y = codes[:, :3], codes[:, 3]
    found = lesson.run(model.candidates, X=X, y=y)
    tree = lesson.run(model.grow, X=X, y=y, max_depth=DEEPEST)
    names = [_(name) for name in LEVELS]
    diagram = Diagram(tree, names[:3], [_("does not buy"), _("buys")])

    if lesson.tab == "try":
        lesson.show(
            first_questions(found, names),
            diagram.chart(diagram.draw(set(diagram.splits)), groups=diagram.classes),
            about=_("Every first question's Gini, and the finished tree"),
            height=310,
        )
        for name, levels in zip(names[:3], LEVELS.values(), strict=False):
            st.text(f"{name}: " + ", ".join(f"{_(level)} = {i}" for i, level in enumerate(levels)))
        table = in_words(codes).map(_).set_axis(names, axis=1)
        with st.expander(_("The {count} made-up shoppers", count=len(table))):
            st.table(table)
            csv = table.to_csv(index=False).encode("utf-8-sig")
            st.download_button("CSV", csv, "shoppers.csv", icon=":material/download:")
        show_rules(diagram)
    elif lesson.tab == "understand":
        best = int(found.weighted.argmin())
        lesson.understand(
            buy=y.sum(),
            refuse=len(y) - y.sum(),
            before=f"{found.before:.4f}",
            question=diagram.question(0),
            **weighing(found, best),
        )


def path(lesson: frame.Lesson) -> None:
    data = classes_table(lesson, sources.IRIS)
    found = fit(lesson, data, *depth_and_seed(lesson, "depth", DEEPEST))
    chosen = lesson.slider("row", _("Test row"), 1, len(found.test), 1, resets=["sample"])
    row, diagram = found.test[chosen - 1], Diagram(found.tree, data.features, data.classes)
    sample = data.X[row].copy()
    regions = Regions(data, found.tree, sample)
    handles = lesson.handles("sample", sample[regions.pair])
    handles.xy[:] = sample[regions.pair] = handles.xy.clip(
        regions.bounds[::2], regions.bounds[1::2]
    )
    route = list(dict.fromkeys(model.routes(found.tree, sample[None])[:, 0].tolist()))
    captions = [
        _(
            "{question}? It is {value}, so {answer}.",
            question=diagram.question(node),
            value=amount(sample[found.tree.feature[node]]),
            answer=_("yes, go left")
            if onward == found.tree.children[node, 0]
            else _("no, go right"),
        )
        for node, onward in pairwise(route)
    ]
    captions.append(
        _(
            "A leaf, whose training rows are {counts}. The answer is {name}.",
            counts=listed(found.tree.counts[route[-1]]),
            name=diagram.answer(route[-1]),
        )
    )

    if lesson.tab == "try":
        splits = set(diagram.splits)
        frames = [
            Frame(
                caption, [[regions.outlined(route[step])], diagram.draw(splits, route[: step + 1])]
            )
            for step, caption in enumerate(captions)
        ]
        layers = [
            regions.tinted(diagram.tips(diagram.splits)),
            marks.points(regions.xy[found.train], data.y[found.train], size=3),
        ]
        lesson.show(
            regions.chart(layers, handles=handles, title=_("Drag the ring")),
            diagram.chart(),
            about=_("One sample's way from the root to a leaf"),
            frames=frames,
            height=310,
        )
        facts = {name: amount(value) for name, value in zip(data.features, sample, strict=True)}
        if np.array_equal(sample, data.X[row]):
            facts[_("Really")] = data.classes[data.y[row]]
        lesson.figures(facts)
    elif lesson.tab == "understand":
        lesson.understand(steps="\n".join(f"1. {as_text(caption)}" for caption in captions))


def too_deep(lesson: frame.Lesson) -> None:
    data = classes_table(lesson, sources.NOISY_MOONS, max_rows=3000)
    depth, seed = depth_and_seed(lesson, "limit", DEEPEST)
    found = fit(lesson, data, depth, seed, held=0.4)
    curves = lesson.run(
        model.by_depth, X=data.X, y=data.y, deepest=DEEPEST, test_size=0.4, seed=seed
    )
    best = int(curves.validation.argmax()) + 1

    if lesson.tab == "try":
        regions, depths = Regions(data, found.tree, data.X.mean(axis=0)), np.arange(1, DEEPEST + 1)
        layers = [
            regions.tinted(np.flatnonzero(found.tree.children[:, 0] < 0)),
            marks.points(regions.xy[found.train], data.y[found.train], size=3.5),
            marks.points(
                regions.xy[found.test], data.y[found.test], "hollow", 3.5, _("Validation rows")
            ),
        ]
        lines = [
            marks.curve(depths, curves.train, "muted", dashed=True, name=_("Training rows")),
            marks.curve(depths, curves.validation, 2, name=_("Validation rows")),
            marks.points([(depth, found.train_score), (depth, found.test_score)], "ink", "ring", 6),
        ]
        about = _("Share classified correctly")
        lesson.show(
            regions.chart(layers), Chart(lines, _("Depth"), title=about), about=about, height=300
        )
        lesson.figures(
            {
                _("Training rows"): f"{found.train_score:.4f}",
                _("Validation rows"): f"{found.test_score:.4f}",
            }
        )
        if depth > best and found.test_score < curves.validation.max():
            lesson.teach(
                _(
                    "Depth {best} does better on the validation rows. The extra questions only "
                    "fence off single odd points.",
                    best=best,
                )
            )
    elif lesson.tab == "understand":
        scores = {
            "train": found.train_score,
            "validation": found.test_score,
            "top": curves.validation.max(),
        }
        lesson.understand(depth=depth, best=best, **{n: f"{s:.1%}" for n, s in scores.items()})


def regression(lesson: frame.Lesson) -> None:
    data = lesson.table("regression", [WAVE, sources.DIABETES], 1, max_rows=20_000)
    found = fit(lesson, data, *depth_and_seed(lesson, "levels", 3))
    diagram = Diagram(found.tree, data.features, ())

    if lesson.tab == "try":
        boxes = model.cells(found.tree, *np.reshape(data.bounds[:2], (2, 1)))
        layers = [
            marks.points(data.xy[found.train], size=3, name=_("Training rows")),
            marks.points(data.xy[found.test], "ink", "hollow", 3, _("Held out")),
        ]
        lesson.show(
            data.chart(layers),
            diagram.chart(),
            about=_("A regression tree and the steps that it predicts"),
            frames=growth(
                diagram, lambda tips: staircase(boxes[tips, :, 0], found.tree.answer[tips])
            ),
            height=310,
        )
        lesson.figures(
            {
                _("MSE in training"): number(found.train_score, 4),
                _("MSE in the test"): number(found.test_score, 4),
            }
        )
        show_rules(diagram)
    elif lesson.tab == "understand":
        errors = {
            "before": found.tree.impurity[0],
            "train": found.train_score,
            "test": found.test_score,
        }
        lesson.understand(leaves=len(diagram.splits) + 1, **errors)


frame.show(
    "decision-tree",
    _("Which yes-or-no questions lead to the answer fastest?"),
    {
        "grow": (_("Grow a tree"), grow),
        "split": (_("The best question"), split),
        "path": (_("Follow one sample"), path),
        "shoppers": (_("Who buys?"), shoppers),
        "too-deep": (_("Too deep"), too_deep),
        "regression": (_("Regression tree"), regression),
    },
    worksheet,
)
