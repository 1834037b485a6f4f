"""EX_07_1 and EX_07_2: merge clusters one at a time, cut the dendrogram, and split from the top."""

from dataclasses import replace
from itertools import count
from string import ascii_uppercase as LETTERS

import numpy as np

from classroom import frame, marks
from classroom.charts import Chart, Frame, Handles
from classroom.drawings.hierarchical import Dendrogram, dendrogram, outline, ruler
from classroom.language import _
from classroom.own_data import Data
from classroom.prose import number
from models.classical import hierarchical as model
from models.classical.kmeans import agreement
from models.data import sources
from models.data.hierarchical_sets import FOUR_BLOBS, TEN_POINTS, TWO_ROWS, four_blobs
from models.worksheets.hierarchical import worksheet

SOURCES = [FOUR_BLOBS, sources.MOONS, sources.CIRCLES, sources.IRIS_PETALS]
MAX_TIPS = 16


def linkage_titles() -> dict[str, str]:
    return {
        "single": _("Single: nearest pair"),
        "complete": _("Complete: farthest pair"),
        "average": _("Average: all pairs"),
        "ward": _("Ward: least added spread"),
    }


def merges(lesson: frame.Lesson) -> None:
    data = lesson.table("clustering", [TEN_POINTS, TWO_ROWS], features=2, max_rows=len(LETTERS))
    linkage = lesson.choice("linkage", _("Linkage"), linkage_titles(), "ward")
    tree = lesson.run(model.merge_one_by_one, X=data.X, linkage=linkage)
    members = [[point] for point in range(len(data.X))]
    for a, b in tree.pairs:
        members.append(sorted(members[a] + members[b]))

    if lesson.tab == "try":
        drawing = dendrogram(tree, len(LETTERS))
        # Drawn points that were left out of the sample must still be there to erase.
        drawn = [marks.points(np.array(data.editor.rows)[:, :2], "faint")] if data.editor else []
        names = marks.labels(data.X, LETTERS[: len(data.X)], lift=13, size=12)
        bounds = data.bounds if data.editor else marks.bounds_of(data.X, 0.13)
        frames, branches = playback(data.X, drawing, members, linkage)
        lesson.show(
            data.chart([*drawn, names], equal=True, bounds=bounds, title=_("Clusters so far")),
            drawing.chart(branches, LETTERS, y_label=_("Merge height"), title=_("Dendrogram")),
            about=_("Clusters merging, and the dendrogram that records it"),
            frames=frames,
            start=max(1, len(data.X) - 3),
            height=290,
        )
    elif lesson.tab == "understand":
        first, second = (members[node] for node in tree.pairs[-1])
        gaps = {name: model.gap(data.X[first], data.X[second], name) for name in model.LINKAGES}
        lesson.understand(
            first=spelled(first),
            second=spelled(second),
            increase=number(model.ward_increase(data.X[first], data.X[second]), 4),
            **{name: number(size, 4) for name, size in gaps.items()},
        )


def spelled(points: list[int]) -> str:
    return "".join(LETTERS[point] for point in points)


def playback(
    X: np.ndarray, drawing: Dendrogram, members: list[list[int]], linkage: str
) -> tuple[list[Frame], list[marks.Mark]]:
    margin = 0.035 * np.ptp(X, axis=0).max()
    colours, outlines, branches = np.full(len(X), marks.GREY), dict[int, marks.Mark](), []
    frames = [Frame(_("Start: every point is a cluster of its own."), [[marks.points(X, colours)]])]
    for merge, (a, b) in enumerate(drawing.tree.pairs):
        node, first, second = len(X) + merge, members[a], members[b]
        colour = int(colours[max(first, second, key=len)[0]])
        if colour == marks.GREY:
            colour = next(unused for unused in count() if unused not in colours)
        sides = [colour if len(side) == 1 else colours[side[0]] for side in (first, second)]
        branches.append(drawing.branches(merge, sides, since=merge + 1))
        colours[members[node]] = colour
        outlines = {other: mark for other, mark in outlines.items() if other not in (a, b)}
        outlines[node] = outline(X[members[node]], margin, colour)

        caption = _(
            "{first} and {second} are closest, and merge at height {height}.",
            first=spelled(first),
            second=spelled(second),
            height=number(drawing.tree.heights[merge], 3),
        )
        if linkage == "ward":
            increase = number(model.ward_increase(X[first], X[second]), 3)
            caption += " " + _("The sum of squares grows by {increase}.", increase=increase)
        caption += " " + _("Clusters left: {count}.", count=len(X) - merge - 1)
        points = [
            *outlines.values(),
            *ruler(X[first], X[second], linkage),
            marks.points(X, colours),
        ]
        frames.append(Frame(caption, [points, [marks.points(drawing.places[node], "ink", size=5)]]))
    return frames, branches


def many_points(lesson: frame.Lesson, fewest: int, most: int) -> tuple[Data, int]:
    """The data, and how many clusters to make of it."""
    data = lesson.table("clustering", SOURCES, features=(2, 10), max_rows=1500, resets=["k"])
    if data.source == "blobs":
        spread = lesson.slider("spread", _("Spread of the blobs, cluster_std"), 1, 10, 2)
        data = lesson.data = replace(data, X=four_blobs(spread)[0])
    most = min(most, len(np.unique(data.X, axis=0)))
    return data, lesson.slider("k", _("Clusters, k"), fewest, most, len(data.classes) or 3)


def cut(lesson: frame.Lesson) -> None:
    data, k = many_points(lesson, 1, MAX_TIPS)
    linkage = lesson.choice("linkage", _("Linkage"), linkage_titles(), "ward")
    tree = lesson.run(model.agglomerate, X=data.X, linkage=linkage)
    found = lesson.run(model.cut, pairs=tree.pairs, leaf=tree.leaf, k=k)
    quality = lesson.run(model.judge, X=data.X, labels=found.labels)
    drawing = dendrogram(tree, MAX_TIPS)
    # The line stays where it was dropped for as long as that height still gives k clusters.
    above, below = [drawing.top, *tree.heights[::-1], 0][k - 1 : k + 1]
    (height,) = lesson.numbers("height", [-1])
    if not below <= height < above:
        height = (above + below) / 2

    def dropped(xy: np.ndarray) -> None:
        lesson.set("k", str(min(model.clusters_at(tree.heights, xy[0, 1]), len(drawing.tips))))
        lesson.set_numbers("height", [xy[0, 1]])

    if lesson.tab == "try":
        shown = range(len(tree.pairs) + 1 - len(drawing.tips), len(tree.pairs))
        layers = [drawing.branches(merge, found.of_node[tree.pairs[merge]]) for merge in shown]
        end = 1.06 * len(drawing.tips) - 0.5
        layers.append(marks.curve([-1, end], [height, height], "ink", dashed=True, width=1.5))
        charts = [
            drawing.chart(
                layers,
                x_label=_("Points in each branch"),
                y_label=_("Merge height"),
                title=_("Drag the ring up or down to cut the tree"),
                handles=Handles(np.array([[end, height]]), dropped, vertical=True),
            ),
            data.chart(clusters(data, found), title=_("k = {k} clusters", k=k)),
        ]
        lesson.show(
            *(reversed(charts) if data.editor else charts),  # what the student touches comes first
            about=_("A dendrogram, and the clusters that its cut leaves"),
            height=310,
        )
        lesson.figures(scores(data, found, quality.silhouette))
        explain_giant(lesson, found, linkage)
    elif lesson.tab == "understand":
        lesson.understand(height=number(height, 3), k=k, undone=k - 1, sizes=listed(found))


def clusters(data: Data, found: model.Cut) -> list[marks.Mark]:
    """Tiny clusters get rings, or they would be lost in the crowd."""
    tiny = found.sizes[found.labels] < 0.01 * len(data.X)
    return [marks.points(data.xy, found.labels), marks.points(data.xy[tiny], "ink", "ring", 7)]


def listed(found: model.Cut) -> str:
    return " / ".join(map(str, sorted(found.sizes, reverse=True)))


def scores(data: Data, found: model.Cut, silhouette: float | None = None) -> dict[str, str]:
    figures = {_("Cluster sizes"): listed(found)}
    if silhouette is not None:
        figures[_("Silhouette")] = f"{silhouette:.4f}"
    if data.classes:
        ari = agreement(data.y, found.labels).ari
        figures[_("Agreement with the true groups (ARI)")] = f"{round(ari, 4) + 0:.4f}"
    return figures


def explain_giant(lesson: frame.Lesson, found: model.Cut, linkage: str) -> None:
    if len(found.sizes) == 1:
        lesson.teach(
            _("The cut is above the last merge, so everything is one cluster. Drag it lower.")
        )
    elif found.sizes.max() < 0.9 * found.sizes.sum():
        return
    elif linkage == "single":
        lesson.teach(
            _(
                "Single linkage made one giant cluster. One close pair is enough for it, so groups "
                "that touch chain together, and only a few far-off points are left to merge last."
            )
        )
    else:
        lesson.teach(
            _(
                "Nearly everything is in one giant cluster: a few points lie so far from the "
                "rest that they merge last, and the cut separates only them. Try more clusters."
            )
        )


def linkages(lesson: frame.Lesson) -> None:
    data, k = many_points(lesson, 2, 10)
    cuts, charts = {}, list[Chart]()
    for linkage, title in linkage_titles().items():
        tree = lesson.run(model.agglomerate, X=data.X, linkage=linkage)
        found = cuts[linkage] = lesson.run(model.cut, pairs=tree.pairs, leaf=tree.leaf, k=k)
        options = {"title": f"{title} · {listed(found)}", "x_label": "", "y_label": ""}
        charts.append(
            data.chart(clusters(data, found), **options, editor=None if charts else data.editor)
        )

    if lesson.tab == "try":
        about = _("The same points clustered under each linkage")
        lesson.show(*charts[:2], about=about, height=185)
        lesson.show(*charts[2:], about=about, height=185, key="second")
        explain_giant(lesson, cuts["single"], "single")
    elif lesson.tab == "understand":
        lesson.understand(k=k, **{linkage: listed(found) for linkage, found in cuts.items()})


def divisive(lesson: frame.Lesson) -> None:
    data, k = many_points(lesson, 2, 10)
    tree = lesson.run(model.divide, X=data.X, k=k)
    cuts = [model.cut(tree.pairs, tree.leaf, parts) for parts in range(1, k + 1)]

    if lesson.tab == "try":
        drawing, sizes = dendrogram(tree, k), model.node_sizes(tree.pairs, tree.leaf)
        start = _("Start: all the points are one cluster.")
        frames, branches = [Frame(start, [[marks.points(data.xy, cuts[0].labels)]])], []
        for split, found in enumerate(cuts[1:], start=1):
            merge = k - 1 - split
            a, b = tree.pairs[merge]
            branches.append(drawing.branches(merge, found.of_node[[a, b]], since=split))
            caption = _(
                "Split {split}: the loosest cluster, of {size} points, "
                "becomes {first} and {second}.",
                split=split,
                size=sizes[a] + sizes[b],
                first=sizes[a],
                second=sizes[b],
            )
            fork = marks.points(drawing.places[k + merge], "ink", size=5)
            frames.append(Frame(caption, [[marks.points(data.xy, found.labels)], [fork]]))
        lesson.show(
            data.chart([], title=_("Clusters so far")),
            drawing.chart(
                branches,
                x_label=_("Points in each branch"),
                y_label=_("Sum of squares before the split"),
                title=_("The tree grows downwards"),
            ),
            about=_("Clusters splitting, and the dendrogram that records it"),
            frames=frames,
            height=290,
        )
        lesson.figures(scores(data, cuts[-1]))
    elif lesson.tab == "understand":
        left = sum(model.sum_of_squares(data.X[tree.leaf == label]) for label in range(k))
        lesson.understand(k=k, whole=tree.heights[-1], left=left, sizes=listed(cuts[-1]))


frame.show(
    "hierarchical",
    _("What if we drew a family tree of the data, and chose the number of groups afterwards?"),
    {
        "merges": (_("Merge by merge"), merges),
        "cut": (_("Cut the tree"), cut),
        "linkages": (_("Four linkages"), linkages),
        "divisive": (_("From the top down"), divisive),
    },
    worksheet,
)
