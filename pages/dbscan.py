"""EX_06_1: watch DBSCAN's clusters grow, tell its three kinds of point apart, and meet K-means."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from classroom import frame, marks
from classroom.charts import Chart, Frame
from classroom.drawings.shapes import CIRCLE
from classroom.language import _
from classroom.own_data import Data
from classroom.prose import number
from models.classical import dbscan as model
from models.classical.kmeans import sweep_k
from models.data import sources
from models.data.dbscan_sets import FACE, UNEVEN

SOURCES = [sources.MOONS, FACE, sources.CIRCLES, UNEVEN, sources.IRIS_PETALS]
RADII = [0.01, 0.02, *np.arange(1, 21) / 20, 1.25, 1.5, 2, 3]
SUITABLE_EPS = {"face": 0.25, "circles": 0.45, "uneven": 0.2, "petals": 0.25, "draw": 1}
MAX_FRAMES = 200
COLOURS = 10


@dataclass(frozen=True)
class Run:
    data: Data
    eps: float
    min_samples: int
    standardised: bool
    trace: model.Trace

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.trace.labels[self.trace.labels != model.NOISE])

    @property
    def counts(self) -> dict[str, int]:
        core, clustered = int(self.trace.core.sum()), int(self.sizes.sum())
        return {
            "clusters": len(self.sizes),
            "core": core,
            "border": clustered - core,
            "noise": len(self.data.X) - clustered,
        }


def cluster(lesson: frame.Lesson, moons_eps: float = 0.5) -> Run:
    data = lesson.table("clustering", SOURCES, features=2, max_rows=1000, resets=["eps", "probe"])
    # Drawn points already have one unit for both axes.
    standardise = not data.editor and lesson.toggle(
        "standardise", _("Standardise the features first"), True, resets=["probe"]
    )
    spread = 1 if standardise or data.editor else data.X.std(axis=0).max()
    unit = 10.0 ** np.round(np.log10(spread))  # so that the slider suits metres and millions alike
    default = SUITABLE_EPS.get(data.source, moons_eps if data.source == "moons" else 0.3)
    radii = [float(f"{radius * unit:g}") for radius in RADII]
    label = _("Radius ε, in standard deviations") if standardise else _("Radius ε")
    eps = lesson.steps("eps", label, radii, radii[RADII.index(default)])
    min_samples = lesson.slider(
        "min", _("Points needed, min_samples"), 1, min(20, len(data.X)), 3 if data.editor else 5
    )
    trace = lesson.run(
        model.dbscan, X=data.X, eps=eps, min_samples=min_samples, standardise=standardise
    )
    return Run(data, eps, min_samples, standardise, trace)


def grow(lesson: frame.Lesson) -> None:
    run = cluster(lesson)
    if lesson.tab == "try":
        visits = run.trace.visits
        shown = np.linspace(0, len(visits) - 1, min(len(visits), MAX_FRAMES)).round().astype(int)
        visited = np.zeros(len(run.data.X), int)
        np.maximum.at(visited, visits, np.arange(len(visits)))
        first, filled = (1 + np.searchsorted(shown, steps) for steps in (run.trace.joined, visited))
        layers = [
            marks.points(run.trace.places, "muted", size=1.8),
            *by_kind(run, first, filled),
            *legend(),
        ]
        lesson.show(
            chart(run, layers),
            about=_("Clusters spreading from point to point"),
            frames=playback(run, shown),
            height=310,
        )
        sum_up(lesson, run)
    elif lesson.tab == "understand":
        lesson.understand(eps=run.eps, min_samples=run.min_samples, **run.counts)


def playback(run: Run, steps: np.ndarray) -> list[Frame]:
    trace = run.trace
    starts = {trace.joined[trace.labels == label].min() for label in range(len(run.sizes))}
    frames = [Frame(_("Start: no point has a cluster yet."))]
    for step in steps:
        point = trace.visits[step]
        words = {"count": trace.neighbours[point], "cluster": trace.labels[point] + 1}
        if step in starts:
            caption = _("{count} in the circle: a core point starts cluster {cluster}.", **words)
        elif trace.core[point]:
            caption = _("{count} in the circle: core, so cluster {cluster} spreads on.", **words)
        elif trace.labels[point] != model.NOISE and trace.joined[point] < step:
            caption = _("Only {count} in the circle: a border point, where growth stops.", **words)
        else:
            caption = _("Only {count} in the circle: noise, unless a cluster reaches it.", **words)
        frames.append(Frame(caption, [[circle(run, point)]]))
    done = _("Every point has been visited. Press play to watch the circle of radius ε travel.")
    return [*frames, Frame(done, [[circle(run, 0)]])]


def kinds(lesson: frame.Lesson) -> None:
    run = cluster(lesson, moons_eps=0.2)
    trace, places = run.trace, run.trace.places
    reach = lesson.run(model.reach, places=places, min_samples=run.min_samples).eps
    border = ~trace.core & (trace.labels != model.NOISE)
    probe = lesson.handles("probe", places[[border.argmax()]])
    point = int(np.linalg.norm(places - probe.xy, axis=1).argmin())
    probe.xy[:] = places[point]
    words = {"count": trace.neighbours[point], "needed": run.min_samples}
    if trace.core[point]:
        verdict = _("Core: its circle holds {count}, counting itself, and needs {needed}.", **words)
    elif border[point]:
        verdict = _(
            "Border: its circle holds only {count} of the {needed} needed, "
            "but one of them is a core point.",
            **words,
        )
    else:
        verdict = _(
            "Noise: its circle holds only {count} of the {needed} needed, "
            "and none of them is a core point.",
            **words,
        )

    if lesson.tab == "try":
        inside = places[model.within(places, places[[point]], run.eps)[0]]
        spokes = marks.segments(places[point], inside, "muted")
        (x, y), room = places[point], 1.4 * run.eps
        close_up = Chart(
            [
                spokes,
                *by_kind(run, size=6),
                circle(run, point),
                marks.points([x, y], "ink", "ring"),
            ],
            title=_("Close-up of its circle"),
            bounds=(x - room, x + room, y - room, y + room),
            equal=True,
            axes=False,
        )
        layers = [*by_kind(run), *legend(), circle(run, point)]
        lesson.show(
            chart(run, layers, handles=probe, title=_("Drag the ring to any point")),
            close_up,
            about=_("One point's neighbours"),
            frames=[Frame(verdict)],
            height=270,
        )
        sum_up(lesson, run)
        lesson.show(
            reach_chart(reach, run.eps, point),
            about=_("The radius that each point needs to be core"),
            height=170,
            key="reach",
        )
    elif lesson.tab == "understand":
        lesson.understand(
            eps=run.eps,
            min_samples=run.min_samples,
            verdict=verdict,
            most=number(np.quantile(reach, 0.95), 2),
            **run.counts,
        )


def reach_chart(reach: np.ndarray, eps: float, point: int) -> Chart:
    rank = np.argsort(np.argsort(reach)) + 1
    layers = [
        marks.curve(np.sort(rank), np.sort(reach)),
        marks.curve(
            [1, len(reach)], [eps, eps], 1, dashed=True, name=_("ε: core points lie below")
        ),
        marks.points([rank[point], reach[point]], "ink", "ring", size=7),
    ]
    title = _("The radius that each point needs to be core")
    return Chart(layers, _("Points, most crowded first"), "ε", title=title)


def versus(lesson: frame.Lesson) -> None:
    run = cluster(lesson)
    data, places = run.data, run.trace.places
    most = min(10, len(np.unique(data.X, axis=0)) - 1)
    k = lesson.slider("k", _("k, for K-means"), 1, most, len(data.classes) or 4)
    # As in the course, K-means gets the features in their own units.
    labels = lesson.run(sweep_k, X=data.X, lowest=k, highest=k).labels[0] if k > 1 else 0 * data.y

    if lesson.tab == "try":
        centres = [places[labels == label].mean(axis=0) for label in range(k)]
        found = [marks.points(places, labels), marks.points(centres, np.arange(k), "star")]
        lesson.show(
            chart(run, found, title=_("K-means")),
            chart(run, by_kind(run) + legend(), title="DBSCAN", editor=None),
            about=_("The same points clustered by K-means and by DBSCAN"),
            height=280,
        )
        if data.classes:
            scores = {_("K-means"): labels, "DBSCAN": run.trace.labels}
            lesson.figures({name: agreed(data.y, groups) for name, groups in scores.items()})
        sum_up(lesson, run)
    elif lesson.tab == "understand":
        lesson.understand(k=k, eps=run.eps, **run.counts)


def agreed(truth: np.ndarray, labels: np.ndarray) -> str:
    share, ari = model.score(truth, labels)
    return _("{share:.1%} match, ARI {ari:.4f}", share=share, ari=round(ari, 4) + 0)


def sum_up(lesson: frame.Lesson, run: Run) -> None:
    counts, sizes, total = run.counts, run.sizes, len(run.data.X)
    listed = f" ({' / '.join(map(str, sizes))})" if 1 < len(sizes) <= 5 else ""
    lesson.figures(
        {
            _("Clusters found"): f"{len(sizes)}{listed}",
            _("Core points"): str(counts["core"]),
            _("Border points"): str(counts["border"]),
            _("Noise points"): str(counts["noise"]),
        }
    )
    if not len(sizes):
        lesson.teach(
            _(
                "Everything is noise: the fullest circle holds {most} of the {needed} points "
                "needed, so no cluster can start. Raise ε or lower min_samples.",
                most=run.trace.neighbours.max(),
                needed=run.min_samples,
            )
        )
    elif sizes.max() >= 0.9 * total:
        lesson.teach(
            _(
                "One giant cluster: ε is wide enough to step across the gaps, and a single "
                "bridge of core points joins two groups for good. Try a smaller ε."
            )
        )
    elif run.data.source == "uneven":
        lesson.teach(
            _(
                "One ε must serve every group. A circle small enough to keep the tight "
                "groups apart finds too few neighbours in the loose one."
            )
        )
    elif len(sizes) > max(5, len(run.data.classes)) or counts["noise"] > total / 2:
        lesson.teach(
            _(
                "The groups are in pieces: wherever the points thin out, a circle this "
                "small finds too few neighbours and the cluster stops. Try a larger ε."
            )
        )


def by_kind(
    run: Run, joined: np.ndarray | None = None, visited: np.ndarray | None = None, size: float = 0
) -> list[marks.Mark]:
    """In playback a point is hollow once it joins, and fills when it proves to be core."""
    places, core, colours = run.trace.places, run.trace.core, run.trace.labels % COLOURS
    noise = run.trace.labels == model.NOISE
    size = size or float(np.clip(42 / np.sqrt(len(places)), 2.2, 5.5))

    def some(chosen: np.ndarray, colour: Any, style: Any, since: np.ndarray | None) -> marks.Mark:
        when = None if since is None else since[chosen]
        return marks.points(places[chosen], colour, style, size, since=when)

    return [
        some(~noise, colours[~noise], "hollow", joined),
        some(core, colours[core], "solid", visited),
        some(noise, "ink", "cross", joined),
    ]


def legend() -> list[marks.Mark]:
    nowhere = np.empty((0, 2))
    return [
        marks.points(nowhere, "ink", "solid", name=_("Core")),
        marks.points(nowhere, "ink", "hollow", name=_("Border")),
        marks.points(nowhere, "ink", "cross", name=_("Noise point")),
    ]


def circle(run: Run, point: int) -> marks.Mark:
    return marks.line(run.trace.places[point] + run.eps * CIRCLE, "ink", width=1.5)


def chart(run: Run, layers: list[marks.Mark], **options: Any) -> Chart:
    """Drawn where DBSCAN measures, so that circles are round, but labelled in the data's units."""
    if run.standardised:
        x_ticks, y_ticks = map(own_ticks, run.data.X.T)
        bounds = marks.bounds_of(run.trace.places)
        options |= {"bounds": bounds, "x_ticks": x_ticks, "y_ticks": y_ticks}
    return run.data.chart(layers, equal=True, **options)


def own_ticks(column: np.ndarray) -> dict[float, str]:
    """Round values of a feature, each at its z-score."""
    rough = np.ptp(column) / 5
    step = min(s for s in 10 ** np.floor(np.log10(rough)) * np.array([1, 2, 5, 10]) if s >= rough)
    values = step * np.arange(np.ceil(column.min() / step), np.floor(column.max() / step) + 1)
    return {(value - column.mean()) / column.std(): number(value, 10) for value in values}


frame.show(
    "dbscan",
    _("Can we find groups of any shape, and leave out the points that belong to none?"),
    {
        "grow": (_("Watch a cluster grow"), grow),
        "kinds": (_("Core, border, noise"), kinds),
        "versus": (_("Against K-means"), versus),
    },
)
