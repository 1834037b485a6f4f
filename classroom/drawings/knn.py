"""The KNN lesson's pictures."""

import numpy as np

from classroom import marks
from classroom.charts import Chart, Frame
from classroom.drawings.shapes import CIRCLE
from classroom.language import _
from classroom.marks import Bounds, Mark
from classroom.own_data import Data
from classroom.prose import number
from models.classical.knn import Ballot, Validation, best_of, measure
from models.classical.knn_search import Search, ball_around


def backdrop(bounds: Bounds) -> tuple[Bounds, bool]:
    """What to tint, and whether the axes can share a scale, which shows more than `bounds`."""
    x, y = np.mean(bounds[:2]), np.mean(bounds[2:])
    width, height = np.diff(bounds)[::2] / 2
    if not 1 / 4 < width / height < 4:
        return bounds, False
    width, height = max(width, 1.5 * height), max(height, 0.9 * width)
    return (x - width, x + width, y - height, y + height), True


def outline(data: Data, point: np.ndarray, radius: float, metric: str) -> np.ndarray:
    """The places that are `radius` away from `point`, as this metric sees it."""
    directions = CIRCLE * np.diff(data.bounds)[::2]
    # Measuring from a row of X gives each direction's length, wherever the point is.
    lengths = measure(data.X[0] + directions, data.X, metric)[:, :1]
    return point + directions * radius / lengths.clip(1e-12)


def tally(classes: list[str], votes: np.ndarray) -> str:
    return " · ".join(f"{name} {n}" for name, n in zip(classes, votes, strict=True) if n)


def counting(data: Data, point: np.ndarray, ballot: Ballot, metric: str) -> list[Frame]:
    """One neighbour at a time, on the map and in the close-up."""
    places, colours = data.X[ballot.neighbours], data.y[ballot.neighbours]
    ranks = np.arange(len(places))
    links = marks.segments(point, places, colours, width=2, since=ranks)
    voters = marks.points(places, colours, size=7, since=ranks)
    frames = []
    for rank, distance in enumerate(ballot.distances):
        edge = marks.line(outline(data, point, distance, metric), "ink", width=1.5)
        caption = _(
            "Neighbour {rank} is {distance} away. Votes: {votes}",
            rank=rank + 1,
            distance=number(distance, 3),
            votes=tally(data.classes, ballot.votes[rank]),
        )
        frames.append(Frame(caption, [[edge], [edge, links, voters]]))
    return frames


def close_up(data: Data, point: np.ndarray, ballot: Ballot, metric: str, equal: bool) -> Chart:
    whole = np.diff(data.bounds)[::2]
    reach = np.abs(outline(data, point, ballot.distances[-1], metric) - point).max(axis=0)
    room = (1.2 * reach).clip(whole / 1000, whole)
    (left, bottom), (right, top) = point - room, point + room
    return Chart(
        [marks.points(data.X, data.y, "hollow", 4), marks.points(point, "ink", "cross", 6)],
        data.features[0],
        data.features[1],
        title=_("Close-up: the answer is {name}", name=data.classes[ballot.winner]),
        bounds=(left, right, bottom, top),
        equal=equal,
    )


def folds(data: Data, found: Validation, k: int) -> Chart:
    xy = np.column_stack([np.arange(len(data.y)) + 1, found.fold + 1])
    wrong = marks.points(xy[~found.right[:, k - 1]], "ink", "cross", 5, name=_("Misclassified"))
    return Chart(
        [marks.points(xy, data.y, size=3), wrong],
        _("Row of the table"),
        _("Fold, and its accuracy"),
        title=_("The rows that each fold holds out"),
        y_ticks={i + 1: f"{i + 1}: {score:.4f}" for i, score in enumerate(found.scores[:, k - 1])},
    )


def by_k(found: Validation, k: int) -> Chart:
    xy = np.column_stack([np.arange(len(found.mean)) + 1, found.mean])
    layers = [
        marks.line(xy),
        marks.points(xy[best_of(found.mean)], 2, "star", 7, name=_("Highest")),
        marks.points(xy[k - 1], 1, "ring", name=f"k = {k}"),
    ]
    return Chart(layers, "k", title=_("Mean accuracy of the folds"))


def partition(X: np.ndarray, leaves: list[np.ndarray], tree: str, colour: int | str) -> Mark:
    if tree == "kd":
        lows, highs = ([end(X[leaf], axis=0) for leaf in leaves] for end in (np.min, np.max))
        return marks.boxes(lows, highs, colour, opacity=0.1)
    balls = (ball_around(X[leaf]) for leaf in leaves)
    rings = [np.vstack([centre + radius * CIRCLE, [np.nan] * 2]) for centre, radius in balls]
    return marks.line(np.vstack(rings), colour, width=1.2)


def searching(X: np.ndarray, point: np.ndarray, found: Search, tree: str) -> list[Frame]:
    """One more leaf is opened in every frame. The circle reaches the best point so far."""
    frames = [Frame(_("Nothing has been measured yet."))]
    for step, best in enumerate(found.best, start=1):
        measured = X[np.concatenate(found.opened[:step])]
        layers = [
            marks.segments(point, measured, "faint"),
            marks.points(measured, 1, size=3.5),
            marks.line(point + np.linalg.norm(X[best] - point) * CIRCLE, "ink", width=1.5),
        ]
        caption = _("Measured {count} of the {n} points.", count=len(measured), n=len(X))
        if tree != "brute":
            layers.insert(0, partition(X, found.opened[:step], tree, 1))
            if step == len(found.best):
                caption += " " + _(
                    "No other group reaches into the circle around the ring, so it is done."
                )
        frames.append(Frame(caption, [layers]))
    return frames
