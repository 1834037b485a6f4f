"""EX_05_1 to EX_05_3: watch K-means work, choose k, and check it against the iris species."""

import numpy as np
import streamlit as st

from classroom import frame, marks
from classroom.charts import Chart, Frame
from classroom.language import _
from classroom.prose import number
from models.classical import kmeans as model
from models.data import sources
from models.data.dataset import prepare
from models.worksheets.kmeans import worksheet

SOURCES = [sources.BLOBS, sources.IRIS_PETALS, sources.MOONS]
MAX_K = 10


def steps(lesson: frame.Lesson) -> None:
    data = lesson.table("clustering", SOURCES, features=2, max_rows=20_000, resets=["centres"])
    k = lesson.slider(
        "k", _("Clusters, k"), 1, MAX_K, 5 if data.source == "blobs" else 3, resets=["centres"]
    )
    seed = lesson.slider("seed", _("Random start number"), 0, 20, 3, resets=["centres"])
    model.check_k(data.X, k)
    start = np.random.default_rng(seed).permutation(np.unique(data.X, axis=0))[:k]
    handles = lesson.handles("centres", start, colour=list(range(k)))
    handles.xy[:] = handles.xy.clip(data.bounds[::2], data.bounds[1::2])
    trace = lesson.run(model.kmeans, X=data.X, start=handles.xy)
    sizes = np.bincount(trace.labels[-1], minlength=k)

    if lesson.tab == "try":
        title = _("Drag the rings to choose where the centres start")
        paths = [
            marks.line(
                trace.centres[:, c], "ink", width=1.5, since=2 * np.arange(len(trace.centres))
            )
            for c in range(k)
        ]
        chart = data.chart([], handles=handles, equal=True, title=title)
        frames = playback(data.X, trace, paths)
        lesson.show(
            chart,
            about=_("Points coloured by cluster, and the centres' paths"),
            frames=frames,
            height=350,
        )
        if sizes.min() == 0:
            lesson.teach(
                _(
                    "One centre got no points, so it had no mean to move "
                    "to. Start it nearer the data."
                )
            )
    elif lesson.tab == "understand":
        first, last = trace.inertia[0, 0], trace.inertia[-1, 1]
        lesson.understand(k=k, first=first, last=last, rounds=len(trace.labels))


def playback(X: np.ndarray, trace: model.Trace, paths: list[marks.Mark]) -> list[Frame]:
    colours = np.arange(trace.centres.shape[1])
    frames = [Frame(_("Start: no point has a cluster yet."), [[marks.points(X, "muted")]])]
    for index, labels in enumerate(trace.labels):
        words = {"round": index + 1}
        captions = [
            _("Round {round}, assign: each point joins its nearest centre.", **words),
            _("Round {round}, update: each centre moves to its points' mean.", **words),
        ]
        if index == len(trace.labels) - 1:
            captions[1] = _("Round {round}: nothing moves, so it is done.", **words)
            if not trace.converged:
                captions[1] = _("Stopped after {round} rounds, still creeping.", **words)
        for half, caption in enumerate(captions):
            stars = marks.points(trace.centres[index + half], colours, "star")
            inertia = _("Inertia {value}", value=number(trace.inertia[index, half]))
            frames.append(Frame(f"{caption} {inertia}", [[marks.points(X, labels), *paths, stars]]))
    return frames


def choose_k(lesson: frame.Lesson) -> None:
    data = lesson.table("clustering", SOURCES, features=(2, 10), max_rows=1500)
    sweep = lesson.run(model.sweep_k, X=data.X, lowest=2, highest=MAX_K)
    k = lesson.slider(
        "clusters", _("Clusters, k"), 2, int(sweep.k[-1]), 5 if data.source == "blobs" else 3
    )
    at, best = k - 2, int(sweep.k[sweep.silhouette.argmax()])

    if lesson.tab == "try":
        labels, colours = sweep.labels[at], np.arange(k)
        figures = {
            _("Inertia"): number(sweep.inertia[at], 6),
            _("Silhouette"): f"{sweep.silhouette[at]:.4f}",
        }
        truth = []
        if data.classes:
            match = model.agreement(data.y, labels)
            colours = match.renumbering[:k]
            figures[_("Agreement with the true groups (ARI)")] = f"{match.ari:.4f}"
            truth = [data.chart([marks.points(data.xy, data.y)], title=_("True groups"))]
        found = [
            marks.points(data.xy, colours[labels]),
            marks.points(sweep.centres[at][:, :2], colours, "star"),
        ]
        about = _("The clusters that K-means found")
        lesson.show(data.chart(found, title=about), *truth, about=about, height=220)
        lesson.show(
            by_k(sweep.k, sweep.inertia, at, _("Inertia: look for the elbow")),
            by_k(sweep.k, sweep.silhouette, at, _("Silhouette: highest at k = {k}", k=best)),
            about=_("Inertia and silhouette against k"),
            height=150,
            key="curves",
        )
        lesson.figures(figures)
        if data.classes and best != len(data.classes):
            lesson.teach(
                _(
                    "There are {groups} true groups, but the silhouette "
                    "prefers {k}. It rewards round "
                    "clusters that lie well apart, so it is advice, not the answer.",
                    groups=len(data.classes),
                    k=best,
                )
            )
    elif lesson.tab == "understand":
        lesson.understand(k=k, silhouette=f"{sweep.silhouette[at]:.4f}", best=best)


def by_k(ks: np.ndarray, values: np.ndarray, chosen: int, title: str) -> Chart:
    xy = np.column_stack([ks, values])
    layers = [marks.line(xy), marks.points(xy, size=4), marks.points(xy[chosen], 1, "ring")]
    return Chart(layers, "k", title=title, x_ticks={k: str(k) for k in ks})


def iris(lesson: frame.Lesson) -> None:
    k = lesson.slider("species", _("Clusters, k"), 2, 6, 3)
    charts, matched = [], []
    for source in (sources.IRIS_PETALS, sources.IRIS_SEPALS):
        data = prepare(source.table, "clustering", list(source.features), source.target, 150)
        found = lesson.run(model.sweep_k, X=data.X, lowest=k, highest=k)
        match = model.agreement(data.y, found.labels[0])
        colours = match.renumbering[found.labels[0]]
        layers = [
            marks.points(data.X, colours),
            marks.points(data.X[colours != data.y], "ink", "ring", name=_("Not with its species")),
            marks.points(found.centres[0], match.renumbering[:k], "star"),
        ]
        title = f"{_(source.title)}: {match.matched} / {len(data.y)}"
        charts.append(Chart(layers, _(data.features[0]), _(data.features[1]), title=title))
        matched.append((match.matched, found.silhouette[0]))

    if lesson.tab == "try":
        lesson.show(*charts, about=_("Iris flowers clustered by petals and by sepals"))
        titles = (_("Silhouette, petals"), _("Silhouette, sepals"))
        lesson.figures(
            {title: f"{score:.4f}" for title, (_count, score) in zip(titles, matched, strict=True)}
        )
        st.caption(
            _(
                "Computed live on: {title} ({rows:,} rows).",
                title=_(sources.IRIS.title),
                rows=len(data.y),
            )
        )
    elif lesson.tab == "understand":
        lesson.understand(petals=matched[0][0], sepals=matched[1][0])


frame.show(
    "kmeans",
    _("Can a computer find the groups in data when nobody has labelled it?"),
    {
        "steps": (_("Step by step"), steps),
        "choose-k": (_("How many clusters?"), choose_k),
        "iris": (_("Iris flowers"), iris),
    },
    worksheet,
)
