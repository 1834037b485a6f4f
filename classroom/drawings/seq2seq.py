"""The translation lesson's pictures."""

from collections.abc import Mapping, Sequence

import numpy as np

from classroom import marks
from classroom.charts import Chart, Frame
from classroom.language import _
from classroom.marks import Mark
from models.neural.seq2seq.decoding import CANDIDATES, Translation

COLOURS = {"attention": 0, "plain": 1, "nearest": 6}
RIGHT, WRONG, SLIP = 2, 8, 4
LINE = 10  # characters that fit across half of a phone


def short(word: str) -> str:
    return word if len(word) <= 14 else word[:13] + "…"


def race(
    tokens: Sequence[str], results: Mapping[str, Translation], titles: Mapping[str, str]
) -> tuple[Chart, list[Frame]]:
    """The networks side by side: what each has written, and its candidates for what comes next."""
    fixed = [marks.segments([1, 0], [1, 10], "faint")]
    for left, name in enumerate(results):
        fixed.append(marks.labels([left + 0.5, 9.4], [titles[name]], COLOURS[name], boxed=True))
    frames = []
    for step in range(max(len(result.written) for result in results.values())):
        drawn = [
            mark
            for left, (name, result) in enumerate(results.items())
            for mark in _column(tokens, result, step, left, COLOURS[name])
        ]
        caption = _(
            "Step {step}: each writes its likeliest character and reads it back. ■ ends the "
            "sentence.",
            step=step + 1,
        )
        frames.append(Frame(caption, [drawn]))
    return Chart(fixed, bounds=(0, 2, 0, 10), axes=False), frames


def _column(
    tokens: Sequence[str], result: Translation, step: int, left: int, colour: int
) -> list[Mark]:
    middle, so_far = left + 0.5, "".join(result.written[: step + 1])
    lines = [so_far[start : start + LINE] for start in range(0, len(so_far), LINE)]
    text = marks.labels([middle, 7.75], ["\n".join(lines)], size=15)
    if step >= len(result.written):
        return [text, marks.labels([middle, 3.5], [_("Finished")], "muted")]
    if result.attention.size:
        shares = result.attention[step]
        source = _("Looks at “{word}”", word=short(tokens[shares.argmax()]))
    else:
        source = _("Has only the summary")
    chances, y = result.chances[step], CANDIDATES - np.arange(CANDIDATES) - 0.3

    def at(x: float | np.ndarray, lift: float = 0) -> np.ndarray:
        return np.column_stack(np.broadcast_arrays(left + x, y + lift))

    colours = [colour] + [marks.GREY] * (CANDIDATES - 1)
    return [
        text,
        marks.labels([middle, 6], [source], colour),
        marks.labels(at(0.12), result.candidates[step], size=18),
        marks.boxes(at(0.22, -0.32), at(0.22 + 0.53 * chances, 0.32), colours, opacity=0.85),
        marks.labels(at(0.33 + 0.53 * chances), [f"{chance:.0%}" for chance in chances]),
    ]


def attention_map(tokens: Sequence[str], result: Translation) -> tuple[Chart, list[Frame]]:
    """A column for each step and a row for each word, filled in from left to right."""
    steps, words = result.attention.shape
    rows = np.arange(words)[::-1]
    frames = []
    for step, shares in enumerate(result.attention):
        done = result.attention[: step + 1]
        columns, strong = np.nonzero(done >= 0.2)
        numbers = [f"{100 * share:.0f}" for share in done[columns, strong]]
        # The heat mark stretches its values, so a row beyond the edge pins them to 0 and 1.
        pinned = np.vstack([done.T[::-1], np.zeros(step + 1), np.ones(step + 1)])
        drawn = [
            marks.heat(pinned, (-0.5, step + 0.5, -0.5, words + 1.5), cells=True),
            marks.labels(np.column_stack([columns, rows[strong]]), numbers, size=11),
            marks.boxes([step - 0.5, -0.5], [step + 0.5, words - 0.5], "ink", opacity=0),
        ]
        caption = _(
            "To write {character}, it gives {share:.0%} of its attention to “{word}”.",
            character=result.written[step],
            share=shares.max(),
            word=short(tokens[shares.argmax()]),
        )
        frames.append(Frame(caption, [drawn]))
    whole = _("A stronger colour means more attention. Play it to follow each character.")
    frames.append(Frame(whole, [drawn[:-1]]))
    # Drawn as marks, which can shrink to fit; crowded ticks would be tilted instead.
    below = np.column_stack([np.arange(steps), np.full(steps, -0.5)])
    chart = Chart(
        [marks.labels(below, result.written, lift=-14, size=int(np.clip(220 / steps, 9, 17)))],
        x_label=_("Each column shares out 100%"),
        bounds=(-0.5, steps - 0.5, -0.5 - words / 8, words - 0.5),
        x_ticks={0: ""},
        y_ticks={row: short(token) for row, token in zip(rows, tokens, strict=True)},
    )
    return chart, frames


def two_ways(forced: Translation, free: Translation, slip: int) -> tuple[Chart, list[Frame]]:
    """Training above and prediction below. The arrows show where each next input comes from."""
    steps = max(len(forced.written), len(free.written))
    size, middle = int(np.clip(240 / steps, 9, 18)), (steps - 1) / 2

    def row(y: float, texts: Sequence[str], colour: marks.Colour = "ink") -> Mark:
        x = np.arange(len(texts))
        places = np.column_stack([x, np.full(len(x), y)])
        return marks.labels(places, texts, colour, size=size, since=x)

    def arrows(count: int, start: float, end: float, colour: int) -> list[Mark]:
        x = np.arange(count - 1)
        tails = np.column_stack([x + 0.2, np.full(len(x), start)])
        heads = np.column_stack([x + 0.8, np.full(len(x), end)])
        return [marks.segments(tails, heads, colour, arrow=True, since=x + 1)] if len(x) else []

    guesses = [candidates[0] for candidates in forced.candidates]
    verdicts = np.where(forced.guessed, RIGHT, WRONG)
    drawn = [
        marks.labels([middle, 10.4], [_("Training: fed the right answer")], 0, boxed=True),
        row(9.2, forced.written),
        *arrows(len(guesses), 8.8, 8.0, 0),
        row(7.6, forced.fed),
        row(6.4, guesses, verdicts),
        row(5.6, ["✓" if right else "✗" for right in forced.guessed], verdicts),
        marks.segments([-0.5, 4.9], [steps - 0.5, 4.9], "faint"),
        marks.labels([middle, 4.1], [_("Prediction: fed its own guess")], 1, boxed=True),
        row(2.7, free.fed),
        *arrows(len(free.written), 1.2, 2.2, 1),
        row(0.8, free.written),
    ]
    if slip:
        planted = {"name": _("Planted mistake"), "since": [slip - 1], "opacity": 0.3}
        drawn.append(marks.boxes([slip - 1.45, 0.3], [slip - 0.55, 1.3], SLIP, **planted))
    names = {9.2: _("Answer"), 7.6: _("Fed in"), 6.4: _("Guess"), 2.7: _("Fed in"), 0.8: _("Guess")}
    chart = Chart(
        drawn,
        bounds=(-0.5, steps - 0.5, 0, 11.1),
        x_ticks={step: str(step + 1) for step in range(0, steps, 1 + steps // 14)},
        y_ticks=names,
    )
    return chart, [Frame(_forced_caption(forced, step)) for step in range(steps)]


def _forced_caption(forced: Translation, step: int) -> str:
    if step >= len(forced.written):
        return _("Step {step}: the right answer has ended, but prediction goes on.", step=step + 1)
    return _(
        "Step {step}: in training, it gives the right answer {character} a chance of {chance:.1%}.",
        step=step + 1,
        character=forced.written[step],
        chance=forced.written_chances[step],
    )


def by_length(scores: Mapping[str, Sequence[float]], bands: Sequence[str], y_label: str) -> Chart:
    """`scores` maps each translator's title, in the order of COLOURS, to a share for each band."""
    x, drawn = np.arange(len(bands)), []
    for place, (title, colour) in enumerate(zip(scores, COLOURS.values(), strict=True)):
        at, heights = x + 0.28 * (place - 1), 100 * np.array(scores[title])
        numbers = [f"{height:.0f}" for height in heights]
        drawn += [
            marks.bars(heights, colour, at, width=0.25, name=title),
            marks.labels(np.column_stack([at, heights]), numbers, lift=9, size=12),
        ]
    return Chart(
        drawn,
        x_label=_("Words in the English sentence"),
        y_label=y_label,
        bounds=(-0.55, len(bands) - 0.45, 0, 115 * max(map(max, scores.values())) + 1),
        x_ticks=dict(enumerate(bands)),
    )
