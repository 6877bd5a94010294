"""From any word on screen to its own view, and from one page to another."""

from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

import streamlit as st

from rsp_core.models.base import Model
from rsp_core.models.registry import MODELS
from rsp_core.runtime.folders import app_folder

# A control whose value is part of the address, and survives a change of page.
IN_ADDRESS: dict[str, Any] = {"bind": "query-params", "persist_state": "session"}

HOME = "explore"
VERB_VIEW, NOUN_VIEW, PAIR_VIEW = "Preferences", "From a noun", "Two verbs"


def control_key(model: type[Model], parameter: str) -> str:
    return parameter if model.name == "rsp" else f"{model.name}.{parameter}"


_ON_SEVERAL_PAGES = [
    *("verb", "noun", "view", "against", "confounders", "seed", "held_out"),
    *(control_key(model, name) for model in MODELS.values() for name in model.parameters()),
]


def page_file(name: str) -> Path:
    return app_folder() / "pages" / f"{name}.py"


def assign(**values: object) -> None:
    st.session_state.update(values)


def across_tabs(key: str) -> dict[str, Any]:
    """As `IN_ADDRESS`, for a control that several tabs draw.

    After a change of tab the browser stops writing such a control into the address, but the
    server writes any value that is assigned.
    """
    return {**IN_ADDRESS, "key": key, "on_change": lambda: assign(**{key: st.session_state[key]})}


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
    if st.session_state.get("_page", page) != page:
        # To Streamlit, a control on two pages is two controls, unless its value is set anew.
        assign(
            **{key: st.session_state[key] for key in _ON_SEVERAL_PAGES if key in st.session_state}
        )
    st.session_state["_page"] = page
