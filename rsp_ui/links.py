"""From any word on screen to its own view, and from one page to another."""

from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

import streamlit as st

from rsp_core.places import home

# A control whose value is part of the address, and survives a change of page.
LINKED: dict[str, Any] = {"bind": "query-params", "persist_state": "session"}

HOME = "explore"
VERB_VIEW, NOUN_VIEW, PAIR_VIEW = "Preferences", "From a noun", "Two verbs"


def page_file(name: str) -> Path:
    return home() / "pages" / f"{name}.py"


def assign(**values: object) -> None:
    st.session_state.update(values)


def forget(memory: MutableMapping[Any, Any], key: str) -> None:
    memory.pop(key, None)


def go_to(page: str, **values: object) -> None:
    assign(**values, _next_page=page)


def open_word(side: str, word: str, relation: str | None = None) -> None:
    view = (
        {"verb": word, "view": VERB_VIEW}
        if side == "predicate"
        else {"noun": word, "view": NOUN_VIEW}
    )
    go_to(HOME, **view, **({"relation": relation} if relation else {}))


def compare_with(verb: str) -> None:
    go_to(HOME, other=verb, view=PAIR_VIEW)


def open_tab(key: str) -> str | None:
    """Known before the page has drawn its tabs."""
    return st.session_state.get(key, st.query_params.get(key))


def follow(page: str) -> None:
    """Change to the page that a callback asked for; a callback cannot do that itself."""
    wanted = st.session_state.pop("_next_page", None)
    if wanted and wanted != page:
        st.switch_page(page_file(wanted))
