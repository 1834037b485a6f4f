"""A small network with every number on it, and the steps that fill those numbers in."""

from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np

from classroom import marks
from classroom.charts import Chart, Frame
from classroom.language import _
from classroom.marks import Mark
from models.neural.backprop import Pass

LOW = "₁₂₃₄₅₆₇₈"
PARAMETERS = [f"w{low}" for low in LOW] + [f"b{low}" for low in LOW[:4]]
NODES = [["x₁", "x₂"], ["h₁", "h₂"], ["ŷ₁", "ŷ₂"]]
FORWARD, BACKWARD, UPDATE = 0, 1, 2  # colours

# Spaced so that no two boxes touch on a screen 360 pixels wide.
COLUMNS, ROWS = (0.075, 0.455, 0.885), (0.81, 0.19)
LINKS = list(product(range(2), repeat=3))  # layer, to, from: the order of w₁ to w₈
LOSS = (COLUMNS[2], 0.5)
SIZE = 12
MOST_DRAWN = 7  # neurons in a layer of the sketch

Stage = tuple[str, int, list[str], list[str]]  # caption, colour, what it finds, the boxes it lights


def short(value: float, decimals: int = 4) -> str:
    """At most about seven characters, so that it fits in a box."""
    if value and not 10.0**-decimals <= abs(value) < 1e5:
        return f"{value:.0e}".replace("e-0", "e-").replace("e+0", "e").replace("-", "−")
    decimals = max(0, decimals + 1 - len(f"{abs(value):.0f}"))
    return np.format_float_positional(value + 0.0, decimals, trim="-").replace("-", "−")


def six(value: float) -> str:
    return short(value, 6)


def times(*factors: float) -> str:
    return " × ".join(f"({six(f)})" if f < 0 else six(f) for f in factors)


def minus(value: float, *factors: float) -> str:
    return f"{six(value)} − {times(*factors)}"


def stages(done: Pass, y: np.ndarray, rate: float) -> Iterator[Stage]:
    w, b, seen = done.before[:8].reshape(2, 2, 2), done.before[8:].reshape(2, 2), done.forward
    yield _("The inputs x, weights w, biases b and targets y are given."), FORWARD, [], NODES[0]

    for layer, to in product(range(2), repeat=2):
        name, z = NODES[layer + 1][to], six(seen.z[layer, to])
        terms = " + ".join(times(w[layer, to, at], seen.a[layer, at]) for at in (0, 1))
        working = f"z = {terms} + {times(b[layer, to])} = {z}"
        working += f" → {name} = f(z) = {six(seen.a[layer + 1, to])}"
        links = [PARAMETERS[LINKS.index((layer, to, at))] for at in (0, 1)]
        yield _("Forward: {working}", working=working), FORWARD, [name], [name, *links]
    squares = " + ".join(f"({minus(*pair)})²" for pair in zip(seen.a[2], y, strict=True))
    working = f"L = ½ [{squares}] = {six(seen.loss)}"
    yield _("Forward: {working}", working=working), FORWARD, ["L"], ["L", *NODES[2]]

    for layer in (1, 0):
        for at, name in enumerate(NODES[layer + 1]):
            if layer:
                rule, blame, sources = "(ŷ − y)", minus(seen.a[2, at], y[at]), ["L"]
            else:
                sources = [PARAMETERS[LINKS.index((1, to, at))] for to in (0, 1)]
                rule = f"({sources[0]} δ(ŷ₁) + {sources[1]} δ(ŷ₂))"
                blame = " + ".join(times(w[1, to, at], done.delta[1, to]) for to in (0, 1))
            working = f"δ({name}) = {rule} × f′(z) = ({blame}) × {times(seen.slope[layer, at])}"
            working += f" = {six(done.delta[layer, at])}"
            words = _("Backward: {working}", working=working)
            yield words, BACKWARD, [f"δ{name}"], [name, *sources]
        for to, at in product(range(2), repeat=2):
            index = LINKS.index((layer, to, at))
            name, end, start = PARAMETERS[index], NODES[layer + 1][to], NODES[layer][at]
            working = f"∂L/∂{name} = δ({end}) × {start} = "
            working += times(done.delta[layer, to], seen.a[layer, at])
            working += f" = {six(done.gradient[index])}"
            yield _("Backward: {working}", working=working), BACKWARD, [name], [name, end, start]

    working = f"w₅ = {minus(done.before[4], rate, done.gradient[4])} = {six(done.after[4])}"
    words = _("Update: all step against their gradients, such as {working}", working=working)
    yield words, UPDATE, ["update"], PARAMETERS[:8]


def boxes(done: Pass, y: np.ndarray, known: set[str]) -> dict[str, tuple[tuple[float, float], str]]:
    """Each box's place and text. What is not known yet shows as a question mark."""

    def told(key: str, value: float) -> str:
        return short(value) if key in known else "?"

    seen, found = done.forward, {}
    for index, (layer, to, at) in enumerate(LINKS):
        name, crossing = PARAMETERS[index], to != at
        rows = [f"{name} {short(done.before[index])}", f"∂ {told(name, done.gradient[index])}"]
        rows += [f"→ {short(done.after[index])}"] * ("update" in known)
        # A crossing link is labelled nearer its start, where the two are apart.
        along = 0.33 if crossing else (0.47, 0.5)[layer]
        across = COLUMNS[layer] + along * (COLUMNS[layer + 1] - COLUMNS[layer])
        found[name] = (across, ROWS[at] + along * (ROWS[to] - ROWS[at])), "\n".join(rows)
    for at, name in enumerate(NODES[0]):
        found[name] = (COLUMNS[0], ROWS[at]), f"{name}\n{short(seen.a[0, at], 3)}"
    for layer, at in product(range(2), repeat=2):
        name, bias = NODES[layer + 1][at], 8 + 2 * layer + at
        rows = [
            f"{PARAMETERS[bias]} {short(done.before[bias])}",
            f"z {told(name, seen.z[layer, at])}",
            f"{name} {told(name, seen.a[layer + 1, at])}",
            *[f"y{LOW[at]} {short(y[at])}"] * layer,
            f"δ {told(f'δ{name}', done.delta[layer, at])}",
        ]
        found[name] = (COLUMNS[layer + 1], ROWS[at]), "\n".join(rows)
    found["L"] = LOSS, f"L {told('L', seen.loss)}"
    return found


def network(done: Pass, y: np.ndarray, rate: float) -> tuple[Chart, list[Frame]]:
    wires = {
        PARAMETERS[index]: [(COLUMNS[layer], ROWS[at]), (COLUMNS[layer + 1], ROWS[to])]
        for index, (layer, to, at) in enumerate(LINKS)
    } | {"L": [(COLUMNS[2], row) for row in ROWS]}
    ends = np.array(list(wires.values()))
    known: set[str] = set()
    frames = []
    for caption, colour, found, lit in stages(done, y, rate):
        known.update(found)
        shown = boxes(done, y, known)
        places, texts = zip(*shown.values(), strict=True)
        wire_colours, box_colours = (
            [colour if name in lit else marks.GREY for name in names] for names in (wires, shown)
        )
        widths = [3 if name in lit else 1 for name in wires]
        layers = [
            marks.segments(ends[:, 0], ends[:, 1], wire_colours, width=widths),
            marks.labels(places, texts, box_colours, boxed=True, size=SIZE),
        ]
        frames.append(Frame(caption, [layers]))
    title = _("∂ gradient · δ a neuron's blame · → new weight")
    return Chart([], title=title, bounds=(0, 1, 0, 1), axes=False), frames


def sketch(sizes: list[int], counts: np.ndarray) -> Chart:
    """Each layer's size below it, and the parameters that lead to it above their links."""
    columns, layers = [], list[Mark]()
    for column, size in enumerate(sizes):
        drawn = min(size, MOST_DRAWN)
        heights = np.arange(drawn) - (drawn - 1) / 2
        if size > drawn:
            heights = heights[heights != 0]
            layers.append(marks.labels([column, 0], ["⋮"]))
        columns.append(np.column_stack([np.full(len(heights), column), heights]))
    links = np.array([pair for two in pairwise(columns) for pair in product(*two)])
    across = range(len(sizes))
    layers = [
        marks.segments(links[:, 0], links[:, 1], "muted", width=0.5),
        marks.points(np.vstack(columns), size=7),
        *layers,
        marks.labels([(at, -4.2) for at in across], [f"{size:,}" for size in sizes]),
        marks.labels(
            [(at + 0.5, 4.2) for at in across[:-1]],
            [f"{count:,}" for count in counts],
            1,
            boxed=True,
            size=SIZE,
        ),
    ]
    title = _("Parameters above, neurons below")
    return Chart(layers, title=title, bounds=(-0.25, len(sizes) - 0.75, -5, 5.2), axes=False)
