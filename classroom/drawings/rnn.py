"""Charts for the recurrent networks lesson."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from markupsafe import Markup

from classroom import charts, marks
from classroom.language import _
from models.neural.recurrent.gradients import Descent, cliff_loss
from models.neural.recurrent.text import Sentence
from models.neural.recurrent.writing import Writing
from models.neural.sentiment.text import PADDING, UNKNOWN

DECADES = 9  # a chart of gradients shows from 10⁻⁹ to 10⁹
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def short(value: float) -> str:
    return f"{round(value, 2) + 0:g}".replace("-", "−")


def term(value: float) -> str:
    return f"({short(value)})" if round(value, 2) < 0 else short(value)


def from_log(power: float) -> str:
    """10 to this power, however far beyond a float's range."""
    if -5 < power < 6:
        return f"{10**power:,.0f}" if power > 2 else f"{10**power:.{6 if power < -2 else 3}f}"
    return f"10{str(round(power)).translate(_RAISED)}"


def unrolled(inputs: Sequence[float], h: np.ndarray, title: str, colour: int) -> charts.Chart:
    """The same unit drawn once for each step. Step t appears in frame t."""
    t = np.arange(1, len(h))
    states, given = np.c_[np.arange(len(h)), np.ones(len(h))], np.c_[t, 0 * t]
    across, up = np.array([0.3, 0]), np.array([0, 0.24])
    layers = [
        marks.segments(states[:-1] + across, states[1:] - across, colour, arrow=True, since=t),
        marks.segments(given + up, states[1:] - up, arrow=True, since=t),
        marks.labels(states[1:] - (0.5, 0), ["×u"] * len(t), "muted", lift=15, since=t),
        marks.labels(given + np.array([0.24, 0.45]), ["×w"] * len(t), "muted", since=t),
        marks.labels(given, [short(x) for x in inputs], "muted", boxed=True, size=15),
        marks.labels(states, list(map(short, h)), colour, boxed=True, size=15, since=[0, *t]),
        marks.labels([(-0.45, 1), (0.55, 0)], ["h", "x"], size=15),
    ]
    return charts.Chart(layers, title=title, bounds=(-0.6, len(t) + 0.5, -0.3, 1.4), axes=False)


def gate_table(
    numbers: Sequence[int],
    commands: Sequence[str],
    gates: Mapping[str, np.ndarray],
    states: Mapping[str, np.ndarray],
    pressed: Callable[[str], None],
) -> charts.Chart:
    """A column for each step. A gate's box fills as it opens, and a tap changes a command."""
    t, names = np.arange(len(numbers)), [_("number"), _("command"), *gates, *states]

    def row(index: int) -> np.ndarray:
        return np.c_[t, np.full(len(t), -index)].astype(float)

    layers = [
        marks.labels(row(0), list(map(short, numbers)), size=15),
        marks.labels(row(1), commands, "muted", boxed=True, size=11),
    ]
    for index, values in enumerate(gates.values(), start=2):
        corner = row(index) - (0.42, 0.36)
        filled = corner + np.c_[0.84 * values, np.full(len(t), 0.72)]
        layers += [
            marks.boxes(corner, corner + np.array([0.84, 0.72]), "faint", opacity=0.1, since=t),
            marks.boxes(corner, filled, 0, opacity=0.35, since=t),
            marks.labels(row(index), list(map(short, values)), since=t),
        ]
    for index, values in enumerate(states.values(), start=2 + len(gates)):
        texts = list(map(short, values))
        layers.append(marks.labels(row(index), texts, 1, boxed=True, size=14, since=t))
    layers.append(marks.labels([(-1.15, -index) for index in range(len(names))], names, size=12))
    return charts.Chart(
        layers,
        bounds=(-1.85, len(t) - 0.45, 0.5 - len(names), 0.5),
        axes=False,
        buttons=charts.Buttons({str(step): (step, -1) for step in t.tolist()}, pressed),
    )


def fading_chart(lines: Mapping[str, np.ndarray]) -> charts.Chart:
    steps = np.arange(len(next(iter(lines.values()))))
    everything = np.array(list(lines.values())).clip(-DECADES, DECADES)
    low, high = int(min(np.floor(everything.min()), -1)), int(max(np.ceil(everything.max()), 1))
    layers = [marks.curve(steps[[0, -1]], [0, 0], "muted", dashed=True, width=1)] + [
        marks.curve(steps, powers.clip(-2 * DECADES, 2 * DECADES), colour, name=name)
        for colour, (name, powers) in enumerate(lines.items())
    ]
    ticks = range(low + low % 2, high + 1, 2) if high - low > 6 else range(low, high + 1)
    return charts.Chart(
        layers,
        _("steps back in time"),
        _("the gradient is multiplied by"),
        bounds=(0, 1.04 * len(steps), low - 0.2, high + 0.2),
        y_ticks={p: f"10{str(p).translate(_RAISED)}" if p else "1" for p in ticks},
    )


def cliff(paths: Mapping[str, Descent]) -> tuple[charts.Chart, list[charts.Frame]]:
    places = np.concatenate([path.u for path in paths.values()])
    left, right = max(min(places.min(), 0.85) - 0.05, -0.9), max(places[0], 1.05) + 0.03
    top = 1.25 * max(float(cliff_loss(places[0])), 1)
    u = np.linspace(left, right, 500)
    layers = [marks.curve(u, np.minimum(cliff_loss(u), 2 * top), "muted", width=2)]
    tracks = [np.c_[p.u, np.minimum(p.loss, 2 * top)] for p in paths.values()]
    for colour, (name, xy) in enumerate(zip(paths, tracks, strict=True)):
        since = np.arange(len(xy))
        layers += [
            marks.line(xy, colour, dashed=True, width=1.5, since=since),
            marks.points(xy, colour, size=3.5, name=name, since=since),
        ]
    frames = []
    for update in range(max(map(len, tracks))):
        now = np.array([xy[min(update, len(xy) - 1)] for xy in tracks])
        said = [f"{name}: u = {u:.3g}" for name, u in zip(paths, now[:, 0], strict=True)]
        caption = " · ".join([_("Update {number}", number=update), *said])
        frames.append(charts.Frame(caption, [[marks.points(now, np.arange(len(now)), size=8)]]))
    bounds = (left, right, -0.05 * top, top)
    return charts.Chart(layers, _("recurrent weight, u"), _("loss"), bounds=bounds), frames


def token_strip(sentence: Sentence, pad_end: bool) -> Markup:
    """Each token above its id, with the padding, and with what did not fit struck out."""
    box = Markup(
        '<span style="border:1px {} #8888;border-radius:5px;padding:0 4px;text-align:center;'
        'line-height:1.4;overflow-wrap:anywhere">{}<br><small>{}</small></span>'
    )
    length, boxes = len(sentence.padded), []
    for place, (piece, id) in enumerate(zip(sentence.pieces, sentence.ids, strict=True)):
        if place >= length:
            boxes.append(box.format("dashed", Markup("<s>{}</s>").format(piece), "–"))
        else:
            shown = Markup("<mark>{}</mark>").format(piece) if id == UNKNOWN else piece
            boxes.append(box.format("solid", shown, id))
    if (spare := length - len(sentence.ids)) > 0:
        padding = box.format("dashed", _("padding"), f"{PADDING} × {spare}")
        boxes.insert(len(boxes) if pad_end else 0, padding)
    strip = Markup('<div style="display:flex;flex-wrap:wrap;gap:3px">{}</div>')
    return strip.format(Markup().join(boxes))


def opinion_chart(pieces: Sequence[str], p: np.ndarray, classes: Sequence[str]) -> charts.Chart:
    """p: (tokens, classes). With two classes, one line says it all."""
    places, layers = np.arange(len(p)), []
    for index in range(len(classes) == 2, len(classes)):
        xy = np.c_[places, p[:, index]]
        layers += [marks.line(xy, index), marks.points(xy, index, size=4, name=classes[index])]
    every = 1 + sum(len(piece.encode()) + 2 for piece in pieces) // 90
    return charts.Chart(
        layers,
        _("if the text ended here"),
        _("probability"),
        bounds=(-0.6, len(p) - 0.4, -0.04, 1.04),
        x_ticks=dict(list(enumerate(pieces))[::every]),
    )


def visible(text: str) -> str:
    return text.replace("\n", "↵").replace(" ", "␣")


def writing_frames(opening: str, writing: Writing) -> list[charts.Frame]:
    frames = []
    for step, (options, p) in enumerate(zip(writing.candidates, writing.chances, strict=True)):
        x, chosen = np.arange(len(p)), np.array([c == writing.text[step] for c in options])
        shares = [f"{v:.{int(v < 0.1)}%}" for v in p]
        layers = [
            marks.bars(p / p.max(), chosen.astype(int)),
            marks.labels(np.c_[x, 0 * x - 0.17], list(visible(options)), size=18),
            marks.labels(np.c_[x, p / p.max()], shares, lift=10, size=12),
        ]
        before = (opening + writing.text[:step]).rpartition("\n")[2][-20:]
        frames.append(charts.Frame(f"{before}【{visible(writing.text[step])}】", [layers]))
    return frames
