"""From any word on screen to its own view. Each function here is meant as a callback."""

from pathlib import Path
from typing import Any

import streamlit as st

from rsp_core.places import home

# A control whose value is part of the address, and survives a change of page.
LINKED: dict[str, Any] = {"bind": "query-params", "persist_state": "session"}

VERB_VIEW, NOUN_VIEW, PAIR_VIEW = "Preferences", "From a noun", "Two verbs"


def page_file(name: str) -> Path:
    return home() / "pages" / f"{name}.py"


def assign(**values: object) -> None:
    st.session_state.update(values)


def go_to(page: str, **values: object) -> None:
    assign(**values, _next_page=page)


def open_word(side: str, word: str, relation: str | None = None) -> None:
    view = (
        {"verb": word, "view": VERB_VIEW}
        if side == "predicate"
        else {"noun": word, "view": NOUN_VIEW}
    )
    go_to("explore", **view, **({"relation": relation} if relation else {}))


def compare_with(verb: str) -> None:
    go_to("explore", other=verb, view=PAIR_VIEW)


def follow(page: Any) -> None:
    """Change to the page that a callback asked for; a callback cannot do that itself."""
    wanted = st.session_state.pop("_next_page", None)
    if wanted and wanted != (page.url_path or "explore"):
        st.switch_page(page_file(wanted))
