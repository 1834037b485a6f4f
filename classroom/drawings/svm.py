"""Pictures of a classifier that tells two sides apart."""

from dataclasses import dataclass

import numpy as np

from classroom import marks
from classroom.charts import Chart, Frame
from classroom.language import _
from classroom.marks import Bounds, Mark
from classroom.own_data import Data
from classroom.settings import Settings
from models.classical.svm import Lifted, Verdicts


@dataclass(frozen=True)
class Sides:
    """The classes as no (0) and yes (1)."""

    y: np.ndarray
    names: list[str]
    colours: np.ndarray

    def background(self, scores: np.ndarray, bounds: Bounds) -> list[Mark]:
        """Yes where the score on `marks.grid(bounds)` is positive."""
        return [
            marks.regions(self.colours[(scores > 0).astype(int)], bounds),
            marks.contours(scores, bounds, 0, "ink", width=2),
        ]


def two_sides(settings: Settings, data: Data) -> Sides:
    """With more than two classes, the student picks one to stand against the rest."""
    if len(data.classes) == 2:
        return Sides(data.y, data.classes, np.arange(2))
    titles = {str(index): name for index, name in enumerate(data.classes)}
    yes = int(settings.choice("yes", _("One class against the rest"), titles, "1"))
    names = [_("the rest"), data.classes[yes]]
    return Sides((data.y == yes).astype(int), names, np.array([marks.GREY, yes]))


def kerbs(scores: np.ndarray, bounds: Bounds) -> Mark:
    return marks.contours(scores, bounds, [-1, 1], dashed=True, width=1.5, name=_("margin"))


def support_rings(xy: np.ndarray) -> Mark:
    return marks.points(xy, "muted", "ring", 10 if len(xy) < 20 else 7, _("support vector"))


def split_points(data: Data, held_out: np.ndarray) -> list[Mark]:
    return [
        marks.points(data.xy[~held_out], data.y[~held_out], size=3),
        marks.points(data.xy[held_out], data.y[held_out], "hollow", 3, _("hollow: held out")),
    ]


def roc_chart(verdicts: Verdicts) -> Chart:
    layers = [
        marks.line([[0, 0], [1, 1]], "muted", dashed=True, width=1, name=_("guessing")),
        marks.line(verdicts.roc, 2),
        marks.points([verdicts.false_alarm_rate, verdicts.recall], "ink", size=6),
    ]
    title = _("ROC curve, area {auc:.3f}", auc=verdicts.auc)
    return Chart(layers, _("False-alarm rate"), _("Recall"), title=title)


def lifting(data: Data, lifted: Lifted) -> tuple[Chart, list[Frame]]:
    """The points rise from the floor, and then a plane cuts between them."""
    low = np.array([*data.bounds[::2], min(0, lifted.z.min())])
    high = np.array([*data.bounds[1::2], lifted.z.max()])
    room = [
        marks.points([low, high], size=0),  # holds the axes still while the points rise
        marks.wireframe(np.zeros(4), data.bounds, "faint"),
    ]
    frames = []
    for share in np.linspace(0, 1, 21):
        risen = marks.points(np.column_stack([data.xy, share * lifted.z]), data.y)
        frames.append(Frame(_("Lifting each point to its height z…"), [[risen]]))
    frames[0] = Frame(_("On the floor, a cut can only be a straight line."), frames[0].marks)
    cut = plane(lifted.street.w, lifted.street.b, low, high)
    frames.append(Frame(_("A flat cut up here is a curve on the floor."), [[cut, risen]]))
    return Chart(room, data.features[0], data.features[1], "z"), frames


def plane(w: np.ndarray, b: float, low: np.ndarray, high: np.ndarray) -> Mark:
    """A mesh of w·x + b = 0 inside a box, solved along the axis that the plane faces most."""
    facing = int(np.abs(w * (high - low)).argmax())
    others = np.delete(np.arange(3), facing)
    if w[facing] == 0:
        return marks.line(np.full((1, 3), np.nan))
    coarse, fine = np.meshgrid(np.linspace(0, 1, 11), [*np.linspace(0, 1, 41), np.nan])
    shares = np.column_stack([coarse.T.ravel(), fine.T.ravel()])  # NaN ends each strand
    mesh = np.empty((2 * len(shares), 3))
    mesh[:, others] = low[others] + np.vstack([shares, shares[:, ::-1]]) * (high - low)[others]
    mesh[:, facing] = -(b + mesh[:, others] @ w[others]) / w[facing]
    mesh[(mesh[:, facing] < low[facing]) | (mesh[:, facing] > high[facing])] = np.nan
    return marks.line(mesh, 2, width=1)
