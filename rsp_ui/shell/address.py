"""What is on screen, as one value: the page and its query. Controls only read and change that.

Callbacks change the value, and the next run writes it to the browser in one step. So one action
is one entry of the history, and a reload or a link gives the same view.
"""

from collections.abc import Mapping
from urllib.parse import urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from rsp_ui.components import history
from rsp_ui.shell import runs

Query = dict[str, list[str]]

HOME = "explore"
# The views that a click on a word opens.
VERB_VIEW, NOUN_VIEW, PAIR_VIEW = "preferences", "from-a-noun", "two-verbs"


def begin(page: str, has_uploads: bool) -> None:
    """At the start of a run: bring the value and the browser's address together."""
    state, context = st.session_state, get_script_run_ctx()
    in_browser = {key: st.query_params.get_all(key) for key in st.query_params}
    is_history = bool(context and context.is_history_navigation)
    is_followed = state.pop("_follows_menu", False)
    # At any other time the browser's address may lag behind a quick hand.
    if state.get("_page") != page:
        # Streamlit's menu drops the query. Ours is kept, which has every action up to the click.
        is_menu = state["_follows_menu"] = "_page" in state and not is_history and not in_browser
        query = state["_query"] if is_menu else in_browser
        state["_page"], state["_query"], state["_written"] = page, query, in_browser
    elif is_history and not is_followed:  # history.js follows a click with the query that it saw
        state["_query"] = in_browser
    runs.taken_in()
    state["_dragged"] = state.pop("_dragging", {})
    destination = state.pop("_destination", None)
    # What was written last may still be on its way.
    if not state["_query"] == in_browser == state["_written"]:
        state["_written"] = state["_query"]
        st.query_params.from_dict(state["_query"])
    history.mount(_path(page), destination, has_uploads)
    if destination is not None:
        st.stop()


def page() -> str:
    return st.session_state["_page"]


def values(key: str) -> list[str] | None:
    return st.session_state["_dragged"].get(key) or st.session_state["_query"].get(key)


def value(key: str) -> str | None:
    return (values(key) or [None])[-1]  # type: ignore[list-item]


def assign(**changes: object) -> None:
    """For callbacks. None stands for the default, which the address leaves out."""
    st.session_state["_query"] = _changed(changes)
    st.session_state.pop("_dragging", None)  # left by a run that this one cut short


def preview(key: str, given: object) -> None:
    """For a slider that is still in hand: the next run has this value, and the address not yet."""
    st.session_state["_dragging"] = {key: [spelled(given)]}


def go_to(other_page: str, **changes: object) -> None:
    """As `assign`, on any page."""
    if other_page == page():
        assign(**changes)
    else:
        query = urlencode(_changed(changes), doseq=True)
        st.session_state["_destination"] = _path(other_page) + (query and f"?{query}")


def open_word(side: str, word: str, relation: str | None = None) -> None:
    changes = (
        {"verb": word, "view": None} if side == "predicate" else {"noun": word, "view": NOUN_VIEW}
    )
    go_to(HOME, **changes, **({"relation": relation} if relation else {}))


def spelled(given: object) -> str:
    if isinstance(given, bool):
        return str(given).lower()
    return f"{given:.12g}" if isinstance(given, float) else str(given)


def _changed(changes: Mapping[str, object]) -> Query:
    query: Query = dict(st.session_state["_query"])
    for key, given in changes.items():
        if given is None:
            query.pop(key, None)
        else:
            query[key] = [*map(spelled, given if isinstance(given, list) else [given])] or [""]
    return query


def _path(name: str) -> str:
    return "" if name == HOME else name
