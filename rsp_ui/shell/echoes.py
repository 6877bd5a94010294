"""Tells a visitor's change from the echo of a browser that lags behind.

Each request holds the values of all widgets. One that was sent before the browser got a widget's
new value holds the old one, which would pass for a change and undo the action before.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

_RUNS, _RECEIPT = "_finished runs", "receipt"


@dataclass
class _Widget:
    value: object
    set_in: int = 0  # the last run that gave it a value
    earlier: list[object] = field(default_factory=list)  # what the browser may hold until then

    def lags(self) -> bool:
        return int(st.session_state.get(_RECEIPT) or 0) < self.set_in


def showing(key: str, current: object, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that make a widget show `current`, and report the visitor's changes.

    Give the widget `current` as its own start too: the browser falls back on that whenever it
    builds the widget anew, as on another page.
    """
    state = st.session_state
    widget: _Widget = state.setdefault("_widgets", {}).setdefault(key, _Widget(current))
    lags = widget.lags()
    if is_overruled := lags or widget.value != current:
        widget.earlier = [*widget.earlier * lags, widget.value, current]
        widget.value, widget.set_in = current, state.get(_RUNS, 0) + 1
    # Set anew, an equal value would interrupt whoever is typing or dragging.
    if is_overruled or key not in state or state[key] != current:
        state[key] = current

    def changed() -> None:
        new = state.get(key, widget.value)
        if new != widget.value and not (widget.lags() and new in widget.earlier):
            widget.value = new
            on_change(new)

    return {"key": key, "on_change": changed}


def ask_for_receipt() -> None:
    """At the end of a run: a hidden box, by which each request tells the last run that it saw."""
    state = st.session_state
    state[_RUNS] = state.get(_RUNS, 0) + 1
    state[_RECEIPT] = str(state[_RUNS])
    st.text_input("Receipt", state[_RECEIPT], key=_RECEIPT, autocomplete="off")
