"""A lesson's settings, which live in the URL under ids that are the same in every language.

Every control returns its value on every tab, and draws itself only where it has a place to.
A value that a damaged link makes unusable falls back to the default.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx

Value = TypeVar("Value")
Amount = TypeVar("Amount", int, float)


class Settings:
    def __init__(self, slug: str) -> None:
        self.slug = slug
        self.place: DeltaGenerator | None = None
        self.folded_place: Callable[[], DeltaGenerator | None] = lambda: None
        state = st.session_state
        self.stored: dict[str, str] = state.setdefault(f"settings/{slug}", {})
        # The browser's address lags behind a change, so it counts only on arriving with settings
        # and after Back or Forward.
        address = {name: text for name, text in st.query_params.items() if name != "lang"}
        arriving = state.get("settings/page") != slug
        context = get_script_run_ctx()
        if (arriving and address) or (context and context.is_history_navigation):
            self.stored.clear()
            self.stored.update(address)
        state["settings/page"] = slug

    def write_address(self) -> None:
        wanted = {"lang": st.session_state["language"], **self.stored}
        if st.query_params.to_dict() != wanted:
            st.query_params.from_dict(wanted)

    def set(self, name: str, text: str | None) -> None:
        """For callbacks. None returns the setting to its default."""
        if text is None:
            self.stored.pop(name, None)
        else:
            self.stored[name] = text

    def reset(self) -> None:
        """Back to the course's settings. Drawn points and pinned runs are work, so they stay."""
        for name in set(self.stored) - {"view", "tab", "points", "pins"}:
            self.set(name, None)

    @contextmanager
    def hidden(self, hide: bool = True) -> Iterator[None]:
        """Read another topic's settings without drawing its controls."""
        places = self.place, self.folded_place
        if hide:
            self.place, self.folded_place = None, lambda: None
        try:
            yield
        finally:
            self.place, self.folded_place = places

    def slider(
        self, name: str, label: str, low: Amount, high: Amount, default: Amount, **options: Any
    ) -> Amount:
        """The default is clamped too, so `high` may depend on the data."""
        value = default = min(max(default, low), high)
        with suppress(KeyError, ValueError):
            value = type(default)(self.stored[name])
        if not low <= value <= high:
            value = default
        if low < high:
            self._draw("slider", name, value, default, str, label, low, high, **options)
        return value

    def steps(
        self, name: str, label: str, values: Sequence[float], default: float, **options: Any
    ) -> Any:
        """A slider over chosen values, such as learning rates."""
        value = next((v for v in values if f"{v:g}" == self.stored.get(name)), default)
        options.setdefault("format_func", lambda v: f"{v:,.10g}")
        self._draw("select_slider", name, value, default, "{:g}".format, label, values, **options)
        return value

    def choice(
        self,
        name: str,
        label: str,
        titles: Mapping[str, str],
        default: str | None = None,
        **options: Any,
    ) -> str:
        """`titles` maps each stable id to its translated title. The default is the first."""
        default = default or next(iter(titles))
        value = self.stored[name] if self.stored.get(name) in titles else default
        widget = options.pop("widget", "selectbox")
        options |= {"filter_mode": None} if widget == "selectbox" else {"required": True}
        self._draw(
            widget,
            name,
            value,
            default,
            str,
            label,
            list(titles),
            format_func=titles.get,
            **options,
        )
        return value

    def several(
        self,
        name: str,
        label: str,
        titles: Mapping[str, str],
        default: Sequence[str],
        **options: Any,
    ) -> list[str]:
        """May be empty: the caller says what is needed."""
        asked = self.stored.get(name, ".".join(default))
        value = list(dict.fromkeys(asked.split("."))) if asked else []
        if not set(value) <= set(titles):
            value = list(default)
        options |= {"format_func": titles.get, "placeholder": label, "wrap": True}
        self._draw(
            "multiselect", name, value, list(default), ".".join, label, list(titles), **options
        )
        return value

    def toggle(self, name: str, label: str, default: bool = False, **options: Any) -> bool:
        value = {"1": True, "0": False}.get(self.stored.get(name, ""), default)
        self._draw("toggle", name, value, default, "{:d}".format, label, wrap=True, **options)
        return value

    def numbers(self, name: str, default: Sequence[float]) -> list[float]:
        """As many numbers as `default` has. It has no widget: see `set_numbers`."""
        try:
            values = [float(text) for text in self.stored[name].split("_")]
        except (KeyError, ValueError):
            return list(default)
        usable = len(values) == len(default) and all(abs(value) < 1e100 for value in values)
        return values if usable else list(default)

    def typed(
        self,
        name: str,
        defaults: Mapping[str, float],
        place: DeltaGenerator | None,
        limits: tuple[float, float] = (-10.0, 10.0),
        across: int = 2,
    ) -> np.ndarray:
        """Labelled boxes for numbers, kept as one setting. Whole limits ask for whole numbers."""
        kind = type(limits[0])
        values = np.clip(self.numbers(name, list(defaults.values())), *limits).astype(kind)
        keys = [f"{self.slug}/{name}/{index}" for index in range(len(values))]

        def remember() -> None:
            self.set_numbers(name, [st.session_state[key] for key in keys])

        if place:
            grid = place.grid(across, min_column_width=70, gap="xsmall")
            style: dict[str, Any] = {"format": "%g", "step": 0.05} if kind is float else {}
            for label, key, value in zip(defaults, keys, values.tolist(), strict=True):
                st.session_state[key] = value
                grid.number_input(label, *limits, key=key, on_change=remember, **style)
        return values

    def set_numbers(self, name: str, values: Sequence[float]) -> None:
        self.set(name, "_".join(f"{value:.7g}" for value in values))

    def _draw(
        self,
        widget: str,
        name: str,
        value: Value,
        default: Value,
        as_text: Callable[[Any], str],
        *arguments: Any,
        more: bool = False,
        place: DeltaGenerator | None = None,
        resets: Sequence[str] = (),
        **options: Any,
    ) -> None:
        """`more` folds the control away; `resets` names settings that a change outdates."""
        place = place or (self.folded_place() if more else self.place)
        if place is None:
            return
        key = f"{self.slug}/{name}"

        def remember() -> None:
            new = st.session_state[key]
            self.set(name, None if new == default else as_text(new))
            for dependent in resets:
                self.set(dependent, None)

        st.session_state[key] = value
        getattr(place, widget)(*arguments, key=key, on_change=remember, **options)
