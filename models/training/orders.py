"""An order names a training function and its arguments. Equal orders give equal runs."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np

from models.data import catalogue, pictures
from models.neural.plan import Plan
from models.problem import Problem

SomePlan = TypeVar("SomePlan", bound=Plan)

# Times are estimates for two cores, so an order is allowed or not on every computer alike.
QUICK_SECONDS = 9
SHORT_SECONDS = 20
MAX_MINUTES = 10
MAX_PARAMETERS = 6_000_000


@dataclass(frozen=True)
class Loaded:
    """An argument that the worker reads from its own disk, so that it travels only once."""

    function: str  # "module:name"
    arguments: tuple[Any, ...]
    files: tuple[str, ...]  # in the catalogue
    code: str  # how a notebook gets the same

    def __repr__(self) -> str:
        return self.code


@dataclass(frozen=True)
class Order:
    function: str  # "module:name". It takes `arguments` and a `watch`, and returns a Run.
    arguments: dict[str, Any]  # `plans` is a list of Plan; the rest are Loaded, arrays or plain
    seconds: float
    parameters: int  # of the largest network
    data_title: str
    private: bool = False  # it holds a student's own data

    @property
    def plans(self) -> list[Any]:
        return self.arguments["plans"]

    @cached_property
    def key(self) -> str:
        def plain(value: Any) -> Any:
            if isinstance(value, np.ndarray):
                return [value.shape, hashlib.sha256(value.tobytes()).hexdigest()]
            return asdict(value) if isinstance(value, Plan) else repr(value)

        text = json.dumps([self.function, self.arguments], default=plain, sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    @property
    def files(self) -> list[str]:
        loaded = (value for value in self.arguments.values() if isinstance(value, Loaded))
        return [file for value in loaded for file in value.files]

    @property
    def missing_files(self) -> list[str]:
        return [file for file in self.files if not catalogue.on_disk(file)]

    def check_limits(self) -> None:
        if self.parameters > MAX_PARAMETERS:
            raise Problem(
                "This network has {count:,} parameters, and the limit is {limit:,}. "
                "Make it narrower or shallower.",
                count=self.parameters,
                limit=MAX_PARAMETERS,
            )
        if self.seconds > 60 * MAX_MINUTES:
            raise Problem(
                "The full size would take over {limit} minutes, which is the limit. "
                "Use fewer epochs, larger batches or a smaller network.",
                limit=MAX_MINUTES,
            )


class Stored(NamedTuple):
    """A run that ships with the app. Large networks ship only their curves and answers."""

    order: Order
    with_model: bool = False


def picture_data(name: str, rows: int) -> Loaded:
    code = f"keras.datasets.{name}.load_data()"
    return Loaded("models.data.pictures:load", (name, rows), pictures.files(name, rows), code)


def quick(make: Callable[[SomePlan], Order], plan: SomePlan) -> Order:
    """The same networks on fewer examples, and then for fewer epochs, until they are quick."""
    plan = replace(plan, rows=min(plan.rows, pictures.BUILT_IN_ROWS))
    while (order := make(plan)).seconds > QUICK_SECONDS:
        if plan.epochs > 2:
            plan = replace(plan, epochs=plan.epochs * 4 // 5)
        elif plan.rows > 200:
            plan = replace(plan, rows=plan.rows * 4 // 500 * 100)
        else:
            break
    return order
