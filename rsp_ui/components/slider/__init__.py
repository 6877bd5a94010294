"""A slider that reports while it is dragged, with a small curve above its track."""

import uuid
from collections.abc import Callable, Sequence

import streamlit as st

from rsp_ui.components import confirmed, heard, source

_mount = st.components.v2.component(
    "slider",
    html=source(__name__, "slider.html"),
    css=source(__name__, "slider.css"),
    js=source(__name__, "slider.js"),
)
_announce = st.components.v2.component("drawn", js=source(__name__, "drawn.js"))


def show(
    key: str,
    symbol: str,
    meaning: str,
    stops: Sequence[float],
    value: float,
    on_move: Callable[[object, bool], None],
    *,
    is_disabled: bool = False,
    is_live: bool = False,
    curve: str | None = None,
) -> None:
    """`on_move` hears a value, and whether the slider was released there. One that is not live
    reports only its release. `curve` is the address of a picture for its track."""
    own_key = f"{key} slider"
    name, colon, rest = meaning.partition(": ")
    data = {
        "slider": key,
        "symbol": symbol,
        "name": name * bool(colon),
        "help": rest or meaning,
        "stops": list(stops),
        "value": value,
        "isDisabled": is_disabled,
        "isLive": is_live,
        "curve": curve,
        "heard": heard(own_key),
    }
    _mount(key=own_key, data=data, on_move_change=lambda: on_move(*confirmed(own_key, "move")))


def announce_drawn() -> None:
    """At the end of a run. Only then does a slider ask for the next picture."""
    _announce(key="drawn", data=uuid.uuid4().hex, height=0, on_back_change=lambda: None)
