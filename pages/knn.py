"""EX_02_1 to EX_02_5: let the neighbours vote, test the answer, choose k, and search quickly."""

from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from classroom import charts, frame, marks
from classroom.charts import Chart
from classroom.drawings import knn as draw
from classroom.language import _
from classroom.own_data import Data
from classroom.prose import number
from classroom.shell import as_text
from models.classical import knn as model
from models.classical import knn_search
from models.data import sources
from models.data.knn_sets import WINE
from models.worksheets.knn import worksheet

GENERATED = [sources.NOISY_MOONS, sources.CIRCLES]
PAIRS = [sources.IRIS_SEPALS, sources.IRIS_PETALS, WINE, *GENERATED]
TABLES = [sources.IRIS, WINE, *GENERATED]
METRICS = {
    "euclidean": _("Euclidean"),
    "manhattan": _("Manhattan"),
    "standardised": _("Standardised"),
    "mahalanobis": _("Mahalanobis"),
}
RINGS = ["point", "probe"]  # settings in the data's units
GRID = np.arange(1, 16, 2)
DIMENSIONS = [2, 4, 6, 8, 10, 14, 20, 30]


def choose_neighbours(lesson: frame.Lesson, most: int) -> int:
    return lesson.slider("k", _("Neighbours, k"), 1, most, 5)


def choose_folds(lesson: frame.Lesson, name: str, data: Data, default: int) -> int:
    most = int(np.bincount(data.y).min().clip(2, 10))
    return lesson.slider(name, _("Folds"), 2, most, default)


def new_point(lesson: frame.Lesson, data: Data, name: str, shares: list[float]) -> charts.Handles:
    """It starts `shares` of the way across the data, and stays within sight."""
    low, high = data.X.min(axis=0), data.X.max(axis=0)
    handles = lesson.handles(name, low + (high - low) * shares)
    seen = draw.backdrop(data.bounds)[0]
    handles.xy[:] = handles.xy.clip(seen[::2], seen[1::2])
    return handles


def vote(lesson: frame.Lesson) -> None:
    data = lesson.table("classification", PAIRS, 2, max_rows=1000, resets=RINGS)
    k = choose_neighbours(lesson, min(25, len(data.X)))
    metric = lesson.choice("metric", _("Distance"), METRICS)
    handles = new_point(lesson, data, "point", [0.66, 0.24])
    point = handles.xy[0]
    ballot = lesson.run(model.vote, X=data.X, y=data.y, point=point, k=k, metric=metric)
    winner = data.classes[ballot.winner]

    if lesson.tab == "try":
        tinted, equal = draw.backdrop(data.bounds)
        places = marks.grid(tinted)
        guesses = lesson.run(model.classify, X=data.X, y=data.y, places=places, k=k, metric=metric)
        layers = [marks.regions(guesses.classes, tinted), marks.points(data.X, data.y)]
        lesson.show(
            data.chart(layers, handles=handles, equal=equal, title=_("Tap, or drag the ring")),
            draw.close_up(data, point, ballot, metric, equal),
            about=_("A new point, its nearest neighbours and their distances"),
            frames=draw.counting(data, point, ballot, metric),
            height=320,
        )
        if model.best_of(ballot.votes[-1]).sum() > 1:
            lesson.teach(
                _("The vote is tied, so the class listed first wins: {name}.", name=winner)
            )
        st.caption(
            _(
                "Ties: of equally distant points, the earlier row counts first; "
                "in a tied vote, the class listed first wins."
            )
        )
    elif lesson.tab == "understand":
        lesson.understand(
            k=k,
            point=", ".join(number(value, 4) for value in point),
            reach=number(ballot.distances[-1], 3),
            votes=as_text(draw.tally(data.classes, ballot.votes[-1])),
            winner=as_text(winner),
        )


def distance(lesson: frame.Lesson) -> None:
    offered = [WINE, *PAIRS[:2], *GENERATED]
    data = lesson.table("classification", offered, 2, max_rows=1000, resets=RINGS)
    k = lesson.slider("voters", _("Neighbours, k"), 1, min(25, len(data.X) // 2), 15)
    handles = new_point(lesson, data, "probe", [0.8, 0.1])
    point, folds = handles.xy[0], int(np.bincount(data.y).min().clip(2, 5))
    panels: list[Chart] = []
    scores = {}
    for metric, name in METRICS.items():
        given = {"X": data.X, "y": data.y, "metric": metric}
        ballot = lesson.run(model.vote, point=point, k=k, **given)
        found = lesson.run(model.cross_validate, folds=folds, highest=k, **given)
        scores[name] = f"{found.mean[-1]:.1%}"
        layers = [
            marks.points(data.X, data.y, size=2.6),
            marks.line(draw.outline(data, point, ballot.distances[-1], metric), "ink", width=1.5),
            marks.segments(point, data.X[ballot.neighbours], data.y[ballot.neighbours], width=2),
        ]
        title = f"{name} → {data.classes[ballot.winner]}"
        groups = () if panels else data.classes
        panels.append(data.chart(layers, handles=handles, title=title, groups=groups))

    if lesson.tab == "try":
        about = _("The same point's neighbours under four kinds of distance")
        lesson.show(*panels[:2], about=about, height=185)
        lesson.show(*panels[2:], about=about, height=185, key="scaled")
        lesson.figures({_("Cross-validated accuracy:"): "", **scores})
        st.caption(_("Drag any ring. Every place on its outline counts as equally far away."))
    elif lesson.tab == "understand":
        plain, _manhattan, scaled, _mahalanobis = scores.values()
        first, second = data.X.std(axis=0)
        lesson.understand(first=first, second=second, plain=plain, scaled=scaled)


def test(lesson: frame.Lesson) -> None:
    data = lesson.table("classification", TABLES, (2, 30), max_rows=4000, resets=RINGS)
    k = choose_neighbours(lesson, min(50, len(data.X) // 2))
    seed = lesson.slider("seed", _("Split number"), 0, 99, 50)
    metric = lesson.choice("metric", _("Distance"), METRICS)
    share = lesson.slider("share", _("Rows kept for the test (%)"), 10, 50, 20, more=True)
    found = lesson.run(
        model.hold_out, X=data.X, y=data.y, k=k, metric=metric, test_size=share / 100, seed=seed
    )
    right, tested = int(found.confusion.trace()), len(found.test)

    if lesson.tab == "try":
        wrong = found.test[found.predicted != data.y[found.test]]
        layers = [
            marks.points(data.xy[found.train], "faint", size=3, name=_("Training rows")),
            marks.points(data.xy[found.test], data.y[found.test]),
            marks.points(data.xy[wrong], "ink", "ring", 10, name=_("Misclassified")),
        ]
        title = _(
            "Accuracy {right} / {n} = {value:.4f}", right=right, n=tested, value=found.accuracy
        )
        axes = {"x_label": _("Predicted as"), "y_label": _("Really"), "title": title}
        confusion = charts.matrix(found.confusion, data.classes, data.classes, **axes)
        about = _("The test rows and their confusion matrix")
        lesson.show(data.chart(layers), confusion, about=about, height=250)
        table = {_("Precision"): found.precision, _("Recall"): found.recall}
        shown = pd.DataFrame(table, index=[as_text(name) for name in data.classes])
        st.table(shown.map(lambda value: "0 / 0" if np.isnan(value) else f"{value:.4f}"))
    elif lesson.tab == "understand":
        most_missed = int((found.confusion.sum(axis=1) - found.confusion.diagonal()).argmax())
        lesson.understand(
            right=right,
            tested=tested,
            accuracy=f"{found.accuracy:.4f}",
            name=as_text(data.classes[most_missed]),
            hits=found.confusion[most_missed, most_missed],
            called=found.confusion[:, most_missed].sum(),
            real=found.confusion[most_missed].sum(),
        )


def choose_k(lesson: frame.Lesson) -> None:
    data = lesson.table("classification", TABLES, (2, 30), max_rows=1000, resets=RINGS)
    asked = choose_neighbours(lesson, len(data.X))
    folds = choose_folds(lesson, "folds", data, 10)
    metric = lesson.choice("metric", _("Distance"), METRICS)
    found = lesson.run(
        model.cross_validate, X=data.X, y=data.y, folds=folds, highest=max(30, asked), metric=metric
    )
    k = min(asked, len(found.mean))
    best = ", ".join(map(str, np.flatnonzero(model.best_of(found.mean))[:8] + 1))
    mean, top = f"{found.mean[k - 1]:.4f}", f"{found.mean.max():.4f}"

    if lesson.tab == "try":
        about = _("Accuracy against k, and the folds")
        lesson.show(draw.by_k(found, k), draw.folds(data, found, k), about=about, key="folds")
        lesson.figures({f"k = {k}:": mean, _("Highest (k = {best}):", best=best): top})
        if asked > k:
            lesson.teach(
                _(
                    "A fold leaves only {k} rows to train on, so there are no {asked} neighbours "
                    "to ask. This shows k = {k}, where the place of a point no longer matters.",
                    k=k,
                    asked=asked,
                )
            )
    elif lesson.tab == "understand":
        scores = ", ".join(number(score, 4) for score in found.scores[:, k - 1])
        lesson.understand(k=k, folds=folds, scores=scores, mean=mean, best=best, top=top)


def grid_search(lesson: frame.Lesson) -> None:
    data = lesson.table("classification", TABLES, (2, 30), max_rows=1000, resets=RINGS)
    folds = choose_folds(lesson, "grid-folds", data, 5)
    given = {"X": data.X, "y": data.y, "folds": folds, "highest": int(GRID[-1])}
    means = [lesson.run(model.cross_validate, metric=name, **given).mean for name in METRICS]
    scores = np.column_stack(means)[::2]  # (odd k, metric)
    ks = GRID[: len(scores)]
    best = ", ".join(map(str, ks[model.best_of(scores[:, 0])]))
    top = f"{scores[:, 0].max():.4f}"

    if lesson.tab == "try":
        title = _("Mean accuracy of the folds")
        rows, columns = [f"k = {k}" for k in ks], list(METRICS.values())
        chart = charts.matrix(scores, rows, columns, "{:.4f}", title=title)
        cells = np.argwhere(model.best_of(scores[::-1]))[:, ::-1]
        winners = marks.boxes(cells - 0.45, cells + 0.45, 1, opacity=0, width=3, name=_("Highest"))
        lesson.show(replace(chart, marks=[*chart.marks, winners]), about=title, key="grid")
        lesson.figures({_("Highest for Euclidean (k = {best}):", best=best): top})
    elif lesson.tab == "understand":
        lesson.understand(cells=scores.size, folds=folds, best=best, top=top)


def scaling(lesson: frame.Lesson) -> None:
    data = lesson.table("classification", PAIRS, 2, max_rows=100_000, resets=RINGS)
    found = lesson.run(model.scale, X=data.X)
    ways = {
        "none": (_("As measured"), data.X),
        "min-max": (_("Min-max, 0 to 1"), found.min_max),
        "z": (_("z-score, σ (StandardScaler)"), found.z),
        "s": (_("z-score, s (pandas)"), found.z_sample),
    }
    titles = {id: title for id, (title, _values) in ways.items()}
    chosen = [
        lesson.choice(f"scale{i + 1}", as_text(data.features[i]), titles, default)
        for i, default in enumerate(["min-max", "z"])
    ]
    scaled = np.column_stack([ways[way][1][:, i] for i, way in enumerate(chosen)])

    if lesson.tab == "try":
        before = data.chart([marks.points(data.X, data.y)], title=titles["none"], equal=True)
        after = Chart(
            [marks.points(scaled, data.y)],
            data.features[0],
            data.features[1],
            title=_("Rescaled"),
            equal=True,
        )
        about = _("The data before and after scaling")
        lesson.show(before, after, about=about, height=220)
        names = [as_text(name) for name in data.features]
        first_rows = np.column_stack([data.X[:, 0], scaled[:, 0], data.X[:, 1], scaled[:, 1]])[:5]
        columns = [names[0], f"→ {_('Rescaled')}", names[1], f"→ {_('Rescaled')} "]
        table = pd.DataFrame(first_rows, columns=columns).map(
            lambda value: number(round(value, 6), 7)
        )
        st.table(table, hide_index=True)
        if chosen[0] != chosen[1]:
            st.caption(
                _("The exercise tries two methods at once. For KNN, scale all features alike.")
            )
    elif lesson.tab == "understand":
        first, second = data.X.T
        values = {"x1": first[0], "low": first.min(), "high": first.max(), "x2": second[0]}
        values |= {"mean": second.mean(), "sigma": second.std(), "s": second.std(ddof=1)}
        values |= {"z": found.z[0, 1], "z_sample": found.z_sample[0, 1]}
        shown = {name: number(value, 7) for name, value in values.items()}
        lesson.understand(min_max=number(found.min_max[0, 0], 4), **shown)


def search(lesson: frame.Lesson) -> None:
    X = np.random.default_rng(0).random((128, 2)).round(3)
    ways = {"brute": _("Brute force"), "kd": _("k-d tree"), "ball": _("Ball tree")}
    tree = lesson.choice("tree", _("Search with"), ways, "kd")
    handles = lesson.handles("query", [[0.4, 0.58]])
    point = handles.xy[0].clip(-1, 2)
    found = lesson.run(knn_search.search, X=X, point=point, tree=tree)
    n = lesson.steps("n", _("Points behind the curves"), [100, 300, 1000, 3000], 1000)
    flat = lesson.toggle("flat", _("They lie on a flat sheet"))
    costs = lesson.run(knn_search.costs, n=n, dimensions=DIMENSIONS, flat=flat)

    if lesson.tab == "try":
        cells = [] if tree == "brute" else [draw.partition(X, found.leaves, tree, "muted")]
        field = Chart(
            [*cells, marks.points(X, "muted", size=2.4)],
            title=_("Tap, or drag the ring"),
            bounds=(-0.05, 1.05, -0.05, 1.05),
            equal=True,
            axes=False,
            handles=handles,
        )
        curves = [
            marks.curve(DIMENSIONS, [n] * len(DIMENSIONS), "muted", name=ways["brute"]),
            marks.curve(DIMENSIONS, costs.kd, 0, name=ways["kd"]),
            marks.curve(DIMENSIONS, costs.ball, 2, dashed=True, name=ways["ball"]),
        ]
        lesson.show(
            field,
            Chart(curves, _("Dimensions"), title=_("Distances measured in one search")),
            about=_("A search for the point nearest to the ring, and its cost in more dimensions"),
            frames=draw.searching(X, point, found, tree),
            height=310,
        )
        st.caption(_("Computed live on generated points, spread evenly at random."))
    elif lesson.tab == "understand":
        counts = {"kd2": costs.kd[0], "kd": costs.kd[-1], "ball": costs.ball[-1]}
        lesson.understand(n=n, d=DIMENSIONS[-1], **{name: round(c) for name, c in counts.items()})


frame.show(
    "knn",
    _("Can you tell what something is from what lies next to it?"),
    {
        "vote": (_("Neighbours vote"), vote),
        "distance": (_("Distances"), distance),
        "test": (_("Test it"), test),
        "choose-k": (_("Which k?"), choose_k),
        "grid": (_("Grid search"), grid_search),
        "scaling": (_("Rescaling"), scaling),
        "search": (_("Fast search"), search),
    },
    worksheet,
)
