"""A row of tabs that stays where the visitor put it.

With `st.tabs`, each late answer moves the row back and briefly disables it, so a quick key or
click is lost.
"""

from collections.abc import Callable, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from rsp_ui.components import confirmed, heard, source

_mount = st.components.v2.component(
    "tabs",
    html='<div role="tablist"></div>',
    css=source(__name__, "tabs.css"),
    js=source(__name__, "tabs.js"),
)


def show(titles: Sequence[str], current: str, on_choose: Callable[[str], None]) -> DeltaGenerator:
    """Returns the place for what is under the `current` tab. `on_choose` hears a title."""

    def chosen() -> None:
        (title,) = confirmed("tabs", "choice")
        if title in titles:
            on_choose(title)

    data = {"titles": list(titles), "current": current, "heard": heard("tabs")}
    _mount(key="tabs", data=data, on_choice_change=chosen)
    # In one shared place, the last tab's parts would stand among this one's until the run ends.
    places = {title: st.container() if title == current else st.empty() for title in titles}
    return places[current]
