"""Controls for a plan's fields. A preset gives each its default, and choosing one resets them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from classroom.frame import Lesson
from classroom.language import _
from models.problem import N_


@dataclass(frozen=True)
class Control:
    label: str
    values: Mapping[str, str] | Sequence[float] | None = None  # titles by id, numbers, or a toggle

    def describe(self, value: Any) -> str:
        if self.values is None:
            return _("on") if value else _("off")
        return _(self.values[value]) if isinstance(self.values, Mapping) else f"{value:,g}"


RATES = [0.0001, 0.0003, 0.001, 0.002, 0.004, 0.01, 0.03, 0.1, 0.3, 1]
TRAINING = {
    "loss": Control(N_("Loss"), {"cross-entropy": N_("Cross-entropy"), "mse": N_("Squared error")}),
    "optimizer": Control(N_("Optimiser"), {
        "sgd": "SGD", "momentum": N_("Momentum"), "adagrad": "AdaGrad", "rmsprop": "RMSProp",
        "adam": "Adam",
    }),
    "learning_rate": Control(N_("Learning rate"), RATES),
    "one_cycle": Control(N_("Raise, then lower the rate")),
    "batch_size": Control(N_("Batch size"), [1, 10, 32, 64, 100, 128, 256, 1000]),
    "epochs": Control(N_("Epochs"), [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30, 50]),
    "validation": Control(N_("Share for validation"), [0, 0.1, 0.2]),
    "early_stopping": Control(N_("Early stopping")),
    "seed": Control(N_("Random seed"), range(10)),
}  # fmt: skip
DROPOUT = Control("Dropout", [0, 0.1, 0.2, 0.25, 0.3, 0.5, 0.7])
BATCH_NORM = Control(N_("Batch normalisation"))


def read(
    lesson: Lesson, preset: Any, controls: Mapping[str, Control], shown: int, prefix: str = ""
) -> Any:
    """The first `shown` controls are in view. `prefix` keeps one topic's apart from another's."""
    chosen = {}
    value: Any
    for index, (field, control) in enumerate(controls.items()):
        name, label, default = prefix + field, _(control.label), getattr(preset, field)
        more = index >= shown
        if control.values is None:
            value = lesson.toggle(name, label, default, more=more)
        elif isinstance(control.values, Mapping):
            titles = {id: _(title) for id, title in control.values.items()}
            value = lesson.choice(name, label, titles, default, more=more)
        else:
            value = lesson.steps(
                name, label, sorted({*control.values, default}), default, more=more
            )
        chosen[field] = type(default)(value)  # 0 and 0.0 must make the same order
    plan = replace(preset, **chosen)
    return replace(plan, validation=plan.validation or 0.2) if plan.early_stopping else plan
