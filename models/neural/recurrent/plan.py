"""A recurrent network's settings, and the orders that train it."""

from dataclasses import dataclass, replace

from models.neural.plan import Plan
from models.neural.recurrent.corpus import Labelled, Lines
from models.neural.recurrent.sizes import CELLS, count_parameters
from models.neural.recurrent.text import FIRST_ID
from models.training.orders import Order


@dataclass(frozen=True)
class TextPlan(Plan):
    cell: str = "rnn"  # rnn, lstm, gru or bilstm
    length: int = 30  # tokens that it reads
    embedding: int = 128
    units: int = 128
    pad_end: bool = False
    dropout: float = 0.0


COURSE = TextPlan(validation=0.1, epochs=5, batch_size=32)
WRITER = TextPlan(
    rows=60_000, validation=0.1, epochs=5, batch_size=128, learning_rate=0.01, one_cycle=True,
    cell="gru", length=10, embedding=32,
)  # fmt: skip


def classifier_for(texts: Labelled) -> TextPlan:
    """The course's settings would give a small table only a handful of updates."""
    plan = replace(COURSE, rows=texts.rows)
    return plan if plan.rows > 500 else replace(plan, epochs=15, batch_size=10, learning_rate=0.004)


def writer_for(text: Lines) -> TextPlan:
    """A short text needs more passes, in smaller batches, to give enough updates."""
    plan = replace(WRITER, rows=min(WRITER.rows, text.rows))
    return plan if plan.rows > 10_000 else replace(plan, epochs=20, batch_size=32)


def seconds(plan: TextPlan, tokens: int, classes: int) -> float:
    """On two cores, a BiLSTM's update at the course's sizes takes about 9 ms."""
    size = count_parameters(plan.cell, tokens, plan.embedding, plan.units, classes)
    overhead = plan.length * (CELLS[plan.cell] + 2) * 1e-5 + size.total * 2e-9
    example = (plan.length * size.recurrent + size.dense) * 2.5e-11 + classes * 2e-8
    return 1 + plan.epochs * plan.rows * (overhead / plan.batch_size + example)


def classifier_order(texts: Labelled, plan: TextPlan) -> Order:
    plan = replace(plan, rows=min(plan.rows, texts.rows))
    vocabulary, x, test_x = texts.encoded(plan.rows, _training(plan), plan.length, plan.pad_end)
    arguments = {
        "x": x,
        "y": texts.labels[: plan.rows],
        "test_x": test_x,
        "test_y": texts.labels[texts.rows :],
        "vocabulary": " ".join(vocabulary),
        "classes": texts.classes,
    }
    sizes = FIRST_ID + len(vocabulary), len(texts.classes)
    return _order("train_classifier", arguments, plan, texts, *sizes)


def writer_order(text: Lines, plan: TextPlan) -> Order:
    plan = replace(plan, rows=min(plan.rows, text.rows))
    alphabet, ids, test_ids = text.encoded(plan.rows, _training(plan))
    arguments = {"ids": ids, "test_ids": test_ids, "alphabet": alphabet}
    tokens = FIRST_ID + len(alphabet)
    return _order("train_writer", arguments, plan, text, tokens, tokens)


def _training(plan: TextPlan) -> int:
    """How many rows `train_each` learns from. The vocabulary may come only from these."""
    return plan.rows - round(plan.rows * plan.validation)


def _order(
    name: str, arguments: dict, plan: TextPlan, data: Labelled | Lines, tokens: int, classes: int
) -> Order:
    return Order(
        f"models.neural.recurrent.training:{name}",
        arguments | {"plans": [plan]},
        seconds(plan, tokens, classes),
        count_parameters(plan.cell, tokens, plan.embedding, plan.units, classes).total,
        data.title,
        data.private,
    )
