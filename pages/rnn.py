"""EX_11_1, EX_11_2 and lectures 30 and 31: networks that read one step at a time."""

import numpy as np
import pandas as pd
import streamlit as st

from classroom import charts, frame, marks
from classroom.drawings import rnn as drawings
from classroom.drawings.rnn import from_log, short, term
from classroom.language import _
from classroom.training import recurrent
from models.neural.recurrent import gradients as model
from models.neural.recurrent.by_hand import COMMANDS, gate_values, hidden_states
from models.neural.recurrent.sizes import count_parameters
from models.worksheets.rnn import worksheet


def state(lesson: frame.Lesson) -> None:
    u = lesson.slider("u", _("Weight on the old state, u"), -2.0, 2.0, 0.5, step=0.25)
    w = lesson.slider("w", _("Weight on the input, w"), -2.0, 2.0, 1.0, step=0.25)
    bends = {"none": _("None"), "tanh": "tanh", "relu": "ReLU"}
    bend = lesson.choice("bend", _("Activation"), bends, widget="segmented_control")
    b = lesson.slider("b", _("Bias, b"), -2.0, 2.0, 0.0, step=0.25, more=True)
    x = [
        lesson.slider(f"x{t}", _("Input {number}", number=t), -4, 8, default, more=True)
        for t, default in enumerate([8, 2, 0, 4], start=1)
    ]
    h, backwards = (
        lesson.run(hidden_states, inputs=inputs, w=w, u=u, b=b, activation=bend).h
        for inputs in (x, x[::-1])
    )

    def working(t: int) -> str:
        total = f"{term(w)} × {term(x[t - 1])} + {term(u)} × {term(h[t - 1])} + {term(b)}"
        inside = total if bend == "none" else f"{bends[bend]}({total})"
        return f"h{'₁₂₃₄'[t - 1]} = {inside} = {short(h[t])}"

    if lesson.tab == "try":
        captions = [_("Before it reads anything, the state is 0."), *map(working, range(1, 5))]
        lesson.show(
            drawings.unrolled(x, h, _("In order"), 0),
            drawings.unrolled(x[::-1], backwards, _("The same inputs, backwards"), 1),
            about=_("The hidden state after each input"),
            frames=list(map(charts.Frame, captions)),
            height=190,
        )
        lesson.figures({_("Last state"): short(h[-1]), _("Backwards"): short(backwards[-1])})
        if u == 0:
            lesson.teach(_("With u = 0 nothing is remembered: only the last input counts."))
        elif u == 1 and bend == "none":
            lesson.teach(_("With u = 1 it just adds everything up, so order does not matter."))
        elif short(h[-1]) != short(backwards[-1]):
            lesson.teach(_("Same inputs, same weights, different answer: it notices the order."))
    elif lesson.tab == "understand":
        lesson.understand(
            first=working(1), second=working(2), last=short(h[-1]), backwards=short(backwards[-1])
        )


def gates(lesson: frame.Lesson) -> None:
    cells = {"lstm": "LSTM", "gru": "GRU"}
    cell = lesson.choice("gated", _("Recurrent layer"), cells, widget="segmented_control")
    strength = lesson.steps("strength", _("Size of the gates' weights"), [0, 1, 2, 3, 5, 10], 10)
    bend = "tanh" if lesson.toggle("squash", _("Squash with tanh, as Keras does")) else "none"
    titles = dict(zip(COMMANDS, (_("add"), _("ignore"), _("show"), _("replace")), strict=True))
    numbers, commands = [], []
    lecture = zip([3, 4, 2, 1, 3], ["add", "add", "ignore", "show", "replace"], strict=True)
    for t, (number, command) in enumerate(lecture):
        labels = _("Input {number}", number=t + 1), _("Command {number}", number=t + 1)
        numbers.append(lesson.slider(f"n{t}", labels[0], -9, 9, number, more=True))
        commands.append(lesson.choice(f"do{t}", labels[1], titles, command, more=True))
    v = lesson.run(
        gate_values,
        cell=cell,
        numbers=numbers,
        commands=commands,
        strength=strength,
        activation=bend,
    ).values

    def working(t: int) -> str:
        now = {name: term(values[t]) for name, values in v.items()}
        old = term(v["c" if cell == "lstm" else "h"][t - 1] if t else 0)
        if cell == "gru":
            kept = f"{now['update']} × {old} + (1 − {now['update']}) × {now['candidate']}"
            return f"h = {kept} = {short(v['h'][t])}"
        c = f"{now['forget']} × {old} + {now['input']} × {now['candidate']} = {short(v['c'][t])}"
        out = f"tanh({short(v['c'][t])})" if bend == "tanh" else now["c"]
        return f"c = {c};  h = {now['output']} × {out} = {short(v['h'][t])}"

    def next_command(t: str) -> None:
        lesson.set(f"do{t}", COMMANDS[(COMMANDS.index(commands[int(t)]) + 1) % len(COMMANDS)])

    if lesson.tab == "try":
        doors = {
            "input": _("input gate"),
            "forget": _("forget gate"),
            "output": _("output gate"),
            "update": _("update gate"),
            "reset": _("reset gate"),
        }
        states = {"candidate": _("candidate"), "c": _("memory, c"), "h": _("output, h")}
        top, bottom = ({t: v[id] for id, t in each.items() if id in v} for each in (doors, states))
        lesson.show(
            drawings.gate_table(numbers, [titles[c] for c in commands], top, bottom, next_command),
            about=_("The gates and the memory at each step"),
            frames=[charts.Frame(working(t)) for t in range(len(numbers))],
            height=300,
        )
        st.caption(_("Tap a command to change it. A gate at 1 is open, and at 0 it is shut."))
        if strength < 5:
            lesson.teach(_("Small weights leave the gates ajar, so the memory leaks and blurs."))
        elif cell == "gru":
            lesson.teach(_("A GRU has no output gate: its memory is always on show."))
    elif lesson.tab == "understand":
        lesson.understand(cell=cells[cell], second=working(1))


def fading(lesson: frame.Lesson) -> None:
    weights = [0.5, 0.9, 0.99, 1, 1.01, 1.1, 1.5]
    u = lesson.steps("echo", _("Weight on the old state, u"), weights, 1.01)
    forget = lesson.steps("forget", _("The LSTM's forget gate"), [0.5, 0.9, 0.99, 0.999, 1], 0.999)
    steps = lesson.steps("steps", _("Length of the sequence"), [10, 30, 100, 300, 1000], 1000)
    found = lesson.run(model.fading, u=u, forget=forget, steps=steps)
    lines = {
        _("RNN, no activation"): found.linear,
        _("RNN with tanh"): found.tanh,
        _("LSTM's memory"): found.lstm,
    }
    if lesson.tab == "try":
        lesson.show(drawings.fading_chart(lines), about=_("The gradient on its way back"))
        lesson.figures({name: f"× {from_log(powers[-1])}" for name, powers in lines.items()})
        if found.linear[-1] > 2:
            lesson.teach(_("A factor only just above 1, used at every step, explodes."))
        elif found.linear[-1] < -2:
            lesson.teach(_("The gradient vanishes, so the first inputs teach it nothing."))
    elif lesson.tab == "understand":
        lesson.understand(
            steps=steps,
            u=f"{u:g}",
            forget=f"{forget:g}",
            **{name: from_log(powers[-1]) for name, powers in vars(found).items()},
            below=from_log(1000 * np.log10(0.99)),
            above=from_log(1000 * np.log10(1.01)),
        )


def clipping(lesson: frame.Lesson) -> None:
    start = lesson.slider("start", _("First value of u"), 0.8, 1.15, 1.08, step=0.01)
    limit = lesson.steps("limit", _("Clip the gradient at"), [1, 2, 5, 10, 50, 200], 5)
    free, clipped = (lesson.run(model.descend, start=start, limit=at) for at in (None, limit))
    if lesson.tab == "try":
        paths = {_("clipped"): clipped, _("not clipped"): free}
        chart, frames = drawings.cliff(paths)
        lesson.show(chart, about=_("Gradient descent beside a cliff"), frames=frames)
        lesson.figures(
            {_("First gradient"): f"{free.gradient[0] + 0:,.1f}"}
            | {
                _("Last loss, {how}", how=name): (
                    f"{path.loss[-1]:.3f}" if path.loss[-1] < 1e6 else _("exploded")
                )
                for name, path in paths.items()
            }
        )
        if start > 1 and free.loss[-1] > 0.1:
            lesson.teach(
                _(
                    "On the cliff the gradient is huge, and one unclipped step throws u far past "
                    "the valley at 1."
                )
            )
        elif free.loss[-1] > 0.1:
            lesson.teach(_("On the plateau the gradient is tiny. Clipping cannot help with that."))
    elif lesson.tab == "understand":
        lesson.understand(
            power=model.POWER,
            rate=model.RATE,
            gradient=f"{free.gradient[0] + 0:.1f}",
            free=f"{free.u[1]:.3f}",
            clipped=f"{clipped.u[1]:.3f}",
            limit=limit,
        )


def count(lesson: frame.Lesson) -> None:
    presets = {"11_1": (1000, 128, 64), "11_2": (2538, 128, 128), "small": (2538, 5, 128)}
    titles = {"11_1": "EX_11_1", "11_2": "EX_11_2", "small": _("EX_11_2, first try")}
    names = ["c-tokens", "c-embedding", "c-units"]
    preset = presets[lesson.choice("sizes", _("Start from"), titles, resets=names)]
    tokens = lesson.steps(names[0], _("Vocabulary size"), [10, 100, 1000, 2538, 10_000], preset[0])
    embedding = lesson.steps(names[1], _("Embedding size"), [1, 2, 5, 32, 64, 128, 256], preset[1])
    units = lesson.steps(names[2], _("Recurrent units"), [1, 2, 5, 32, 64, 128, 256], preset[2])
    sizes = {"tokens": tokens, "embedding": embedding, "units": units}
    counts = {
        title: lesson.run(count_parameters, cell=cell, **sizes, classes=2)
        for cell, title in recurrent.CELL_NAMES.items()
    }
    if lesson.tab == "try":
        parts = ["Embedding", _("Recurrent layer"), "Dense", _("Parameters in all")]
        table = pd.DataFrame([vars(each).values() for each in counts.values()], counts, parts)
        edges, x = np.c_[np.zeros(len(table)), table.iloc[:, :3].cumsum(axis=1)], np.arange(4)
        bars = [
            marks.boxes(
                np.c_[x - 0.35, edges[:, i]],
                np.c_[x + 0.35, edges[:, i + 1]],
                i,
                opacity=0.85,
                name=parts[i],
            )
            for i in range(3)
        ]
        chart = charts.Chart(
            bars, bounds=(-0.6, 3.6, 0, 1.05 * edges.max()), x_ticks=dict(enumerate(counts))
        )
        lesson.show(chart, about=_("Parameters"), height=210)
        st.table(table.map("{:,}".format))
    elif lesson.tab == "understand":
        lesson.understand(
            **sizes,
            **{name.lower(): f"{each.recurrent:,}" for name, each in counts.items()},
            lookup=f"{counts['RNN'].embedding:,}",
            dense=f"{counts['RNN'].dense:,}",
            total=f"{counts['RNN'].total:,}",
        )


frame.show(
    "rnn",
    _("How can a network remember what it has just read?"),
    {
        "state": (_("Hidden state"), state),
        "gates": (_("LSTM and GRU gates"), gates),
        "fading": (_("Vanish or explode"), fading),
        "clipping": (_("Clipping"), clipping),
        "count": (_("Count parameters"), count),
        "train": (_("Train on reviews"), recurrent.train),
        "sentence": (_("Try a sentence"), recurrent.sentence),
        "write": (_("Let it write"), recurrent.writer),
    },
    worksheet,
)
