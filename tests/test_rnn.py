"""Recurrent networks: the course's figures, Keras as the independent answer, and own texts."""

import ast
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from benchmarks.driving import open_lesson
from classroom import export
from classroom.training import recurrent
from models.neural import replay
from models.neural.recurrent import corpus
from models.neural.recurrent.by_hand import gate_values, hidden_states
from models.neural.recurrent.gradients import RATE, cliff_loss, descend, fading, random_inputs
from models.neural.recurrent.plan import (
    COURSE,
    WRITER,
    classifier_for,
    classifier_order,
    writer_for,
    writer_order,
)
from models.neural.recurrent.sizes import CELLS, count_parameters
from models.neural.recurrent.text import read_sentence, windows
from models.neural.recurrent.writing import WEIGHTS, write
from models.problem import Problem
from models.training import runs, worker
from models.training.orders import QUICK_SECONDS, quick
from models.worksheets.rnn import numbers, worksheet
from models.worksheets.sheet import SEATS

TINY = replace(COURSE, length=6, embedding=5, units=4)
PETS = [
    (f"{who} {word} on day {day}", label)
    for label, word in {"cat": "purrs", "dog": "barks", "鳥": "在唱歌"}.items()
    for day in range(10)
    for who in ("She", "Mine")
]


def own(rows):
    table = pd.DataFrame(rows)
    return corpus.own_labelled(table[0], table[1])


def run_script(record, call, folder):
    """What a student gets from the downloaded model and code."""
    (file := folder / "rnn.keras").write_bytes(record.run.model)
    script = export.script([replace(call, arguments={"model_file": str(file), **call.arguments})])
    imported = [n.module for n in ast.parse(script).body if isinstance(n, ast.ImportFrom)]
    assert not any(name.startswith(("models", "classroom")) for name in imported)
    exec(script, found := {"__name__": __name__})
    return found["result"]


@pytest.mark.parametrize(
    ("cell", "sizes", "expected"),
    [
        ("rnn", (1000, 128, 64), (128_000, 12_352, 130, 140_482)),
        ("lstm", (1000, 128, 64), (128_000, 49_408, 130, 177_538)),
        ("gru", (1000, 128, 64), (128_000, 37_248, 130, 165_378)),
        ("rnn", (2538, 5, 128), (30_100,)),
        ("rnn", (2538, 128, 128), (358_018,)),
        ("lstm", (2538, 128, 128), (456_706,)),
        ("bilstm", (2538, 128, 128), (588_546,)),
    ],
)
def test_the_courses_parameter_counts(cell, sizes, expected):
    assert tuple(vars(count_parameters(cell, *sizes, 2)).values())[-len(expected) :] == expected


def test_the_page_shows_the_courses_totals():
    for sizes, totals in {"11_1": ["140,482", "177,538"], "11_2": ["358,018", "456,706"]}.items():
        table = open_lesson("rnn", view="count", sizes=sizes).table[0].value
        assert table.iloc[:2, -1].tolist() == totals


@pytest.mark.parametrize("cell", CELLS)
def test_numpy_gives_what_keras_gives(cell, tmp_path):
    from models.neural.recurrent.training import text_net

    rng, model = np.random.default_rng(0), text_net(replace(TINY, cell=cell, dropout=0.2), 9, 3)
    model.set_weights([rng.normal(0, 0.7, array.shape) for array in model.get_weights()])
    model.save(tmp_path / "model.keras")
    ids, layers = rng.integers(9, size=(7, 6)), (tmp_path / "model.keras").read_bytes()
    ours = replay.outputs(replay.read_layers(layers), ids)[-1]
    np.testing.assert_allclose(ours, model(ids), atol=1e-5)
    assert model.count_params() == count_parameters(cell, 9, 5, 4, 3).total


def test_order_changes_the_state():
    assert hidden_states([1, 1, 2], 2, 2, 0, "none").h.tolist() == [0, 2, 6, 16]
    assert hidden_states([2, 1, 1], 2, 2, 0, "none").h.tolist() == [0, 4, 10, 22]


def test_the_gates_obey_their_commands():
    given = [3, 4, 2, 1, 3], ["add", "add", "ignore", "show", "replace"], 10, "none"
    lstm, gru = (gate_values(cell, *given).values for cell in ("lstm", "gru"))
    assert lstm["h"] == pytest.approx([0, 0, 0, 7, 0], abs=0.005)
    for memory in (lstm["c"], gru["h"]):
        assert memory == pytest.approx([3, 7, 7, 7, 3], abs=0.005)


def test_lecture_31s_powers():
    assert 10 ** fading(1.01, 1, 1000).linear[-1] == pytest.approx(20_959, abs=1)
    assert 10 ** fading(0.99, 1, 1000).linear[-1] == pytest.approx(4.3e-5, rel=0.01)


@pytest.mark.parametrize("u", [0.5, 1.01, 1.5])
def test_the_tanh_gradient_matches_finite_differences(u):
    def last(nudge):  # to the first input, whose weight is 1 where the old state's is u
        first, *rest = random_inputs(8)
        return hidden_states([first + nudge, *rest], 1, u, 0, "tanh").h[-1]

    slope = (last(1e-5) - last(-1e-5)) / 2e-5
    assert 10 ** fading(u, 1, 8).tanh[-1] == pytest.approx(u * slope, rel=1e-4)


def test_clipping_reaches_the_valley_that_a_plain_step_overshoots():
    free, clipped = descend(1.08, None), descend(1.08, 5)
    slope = np.diff(cliff_loss(np.array([1.08 - 1e-7, 1.08 + 1e-7])))[0] / 2e-7
    assert free.gradient[0] == pytest.approx(slope, rel=1e-5)
    assert np.abs(np.diff(clipped.u)).max() == pytest.approx(5 * RATE)
    assert clipped.loss[-1] < 1e-6 < 0.4 < free.loss[-1]


def test_a_sentence_becomes_padded_ids():
    read = read_sentence("點 Don't 龘", "点 don't", 5, pad_end=False)
    assert (read.pieces, read.padded.tolist()) == (["點", "Don't", "龘"], [0, 0, 2, 3, 1])
    assert read_sentence("b a", "a b", 3, pad_end=True).padded.tolist() == [3, 2, 0]
    assert read_sentence("b a a", "a b", 2, pad_end=False).padded.tolist() == [3, 2]
    with pytest.raises(Problem):
        read_sentence(" \u200b", "a", 3, pad_end=False)


def test_a_window_stops_at_the_start_of_its_line():
    found = windows(np.array([2, 3, 4, 3]), 2, "ab\n")
    assert found.tolist() == [[0, 0], [0, 2], [2, 3], [0, 0], [0, 3]]


def test_training_and_typing_give_the_same_ids_and_only_training_gives_the_vocabulary():
    from models.data.reviews import taiwanese

    texts = corpus.labelled("taiwan")
    given = classifier_order(texts, replace(COURSE, rows=500)).arguments
    typed = [read_sentence(t, given["vocabulary"], 30, False) for t in taiwanese("test").texts]
    np.testing.assert_array_equal([each.padded for each in typed], given["test_x"])
    counts = np.bincount(given["x"][:450].ravel())[2:]
    assert len(counts) == len(given["vocabulary"].split()) and counts.min() == 2
    assert given["y"][450:].mean() == pytest.approx(texts.labels[: texts.rows].mean(), abs=0.03)


def assert_stored(name, least):
    for cell in CELLS:
        record = runs.find(classifier_order(corpus.labelled(name), replace(COURSE, cell=cell)).key)
        assert record.run.accuracy > least and bool(record.run.model) == (cell == "rnn")
    return record


def test_the_built_in_runs_are_stored():
    assert_stored("taiwan", 0.75)


def test_waimais_runs_are_stored_and_beat_always_negative(course_data):
    record = assert_stored("waimai", 0.83)
    assert np.mean(np.equal(record.run.truth, 0)) == pytest.approx(0.666, abs=0.001)


def test_even_the_largest_network_has_a_quick_size():
    largest = replace(COURSE, cell="bilstm", length=100, batch_size=1, epochs=50)
    order = quick(lambda plan: classifier_order(corpus.labelled("taiwan"), plan), largest)
    assert order.seconds <= QUICK_SECONDS


def test_own_texts_train_privately_and_the_script_gives_the_pages_answer(tmp_path):
    texts, notes = own([*PETS, PETS[0], ("", "cat"), ("no label", None)])
    assert [note.values["count"] for note in notes] == [2, 1]
    order = classifier_order(texts, replace(classifier_for(texts), length=10))
    record = runs.Record.of(order, worker.perform(order), "private")
    assert order.private and record.run.accuracy > 0.9
    typed = "Yours BARKS on day 3"
    ids = read_sentence(typed, **recurrent.reading(record)).padded
    page = replay.outputs(replay.read_layers(record.run.model), ids[None])[-1][0]
    verdict = run_script(record, recurrent.script_call(record, typed), tmp_path)
    assert verdict.answer == "dog"
    assert list(verdict.probabilities.values()) == pytest.approx(page, abs=1e-5)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (PETS[:20], "same label"),
        (PETS[15:25], "at least 20"),
        (PETS[:22], "“dog” has 2"),
        ([(" ", label) for _, label in PETS], "No row has both"),
        ([(label, text) for text, label in PETS], "right column"),
    ],
)
def test_a_table_that_cannot_train_names_the_cause(rows, cause):
    with pytest.raises(Problem, match=cause):
        own(rows)


def test_a_large_table_is_sampled_without_losing_a_rare_class(monkeypatch):
    monkeypatch.setattr(corpus, "MAX_ROWS", 40)
    texts = own([(f"text {i}", "rare" if i >= 995 else "usual") for i in range(1000)])[0]
    assert np.bincount(texts.labels).tolist() == [5, 35]


def test_the_page_finds_the_columns_and_keeps_their_names_out_of_the_link():
    table = "\n".join(["kind,secret", *(f"{label},{text}" for text, label in PETS)])
    page = open_lesson("rnn", table, view="train")
    assert [page.selectbox(key=f"rnn/{name}").value for name in ("text", "y")] == ["1", "0"]
    assert not page.warning and "secret" not in str(page.query_params)


def test_a_typed_sentence_stays_out_of_the_link_and_shows_its_unknown_characters():
    page = open_lesson("rnn", view="sentence", lang="en")
    page.text_input(key="rnn-sentence").set_value("好吃龘<").run()
    assert "<mark>龘</mark>" in (shown := " ".join(html.value for html in page.html))
    assert "&lt;" in shown and set(page.query_params) == {"view", "lang"}


def written(record, **settings):
    weights = (w for layer in replay.read_layers(record.run.model) for w in layer.weights)
    settings |= {"alphabet": record.run.extras["alphabet"], "window": record.plans[0]["length"]}
    return write(**settings, **dict(zip(WEIGHTS, weights, strict=True))), settings


def test_the_stored_writer_follows_its_temperature_and_seed(tmp_path):
    record = runs.find(writer_order(corpus.review_lines(), WRITER).key)
    cold, cold_again, warm, warm_again = (
        written(record, opening="", count=12, temperature=temperature, seed=seed)
        for temperature in (0, 1)
        for seed in (0, 1)
    )
    assert cold[0].text == cold_again[0].text == "".join(c[0] for c in cold[0].candidates)
    assert warm[0].text != warm_again[0].text
    call = export.Call("models.neural.recurrent.saved:write_with", warm[1])
    assert run_script(record, call, tmp_path).text == warm[0].text


def test_a_writer_learns_a_pasted_line():
    lines = corpus.Lines("", ["床前明月光，疑是地上霜。"] * 20, private=True)
    order = writer_order(lines, replace(writer_for(lines), units=16, epochs=10, learning_rate=0.05))
    record = runs.Record.of(order, worker.perform(order), "private")
    writing = written(record, opening="床前", count=12, temperature=0, seed=0)[0]
    assert writing.text == "明月光，疑是地上霜。\n床"
    with pytest.raises(Problem, match="at least 200"):
        corpus.Lines("", ["too short"])


def test_a_student_who_rounds_is_right_at_every_seat():
    for seat in SEATS:
        n, answers = numbers(seat), []
        for order in ("₁₂₃", "₃₂₁"):
            h = 0
            for t in order:
                answers.append(h := round(max(0, n["w"] * n[f"x{t}"] + n["u"] * h + n["b"]), 2))
        assert answers[2] != answers[5]
        c = round(n["f"] * n["c"] + n["i"] * n["g"], 2)
        lookup, dense = n["V"] * n["D"], 2 * n["H"] + 2
        rnn = n["D"] * n["H"] + n["H"] ** 2 + n["H"]
        answers += [c, round(n["o"] * c, 2), lookup, rnn, dense, 4 * rnn, lookup + 4 * rnn + dense]
        cells = [cell for step in worksheet(seat).steps for cell in step.cells]
        assert all(cell.is_right(str(a)) for cell, a in zip(cells, answers, strict=True))
