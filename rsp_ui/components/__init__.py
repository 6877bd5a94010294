"""The browser side: it draws and animates what Python computed."""

import re
from importlib.resources import files
from typing import Any

import streamlit as st


def source(package: str, *names: str) -> str:
    """Files as one text. Streamlit takes a component's script as one module, so a module's own
    imports come before it here, and their `import` lines go."""
    joined = "\n".join((files(package) / name).read_text("utf-8") for name in names)
    return re.sub(r'(?m)^import .* from "\./.*";$', "", joined)


def sent(key: str, event: str) -> Any:
    """In a callback: what the component sent with this event."""
    # A browser that lags behind still shows components whose state the server has dropped.
    st.session_state.setdefault(key, {})
    return st.session_state[key][event]


def confirmed(key: str, event: str) -> list[Any]:
    """As `sent`, for a list that ends in an id. `heard` gives the id back, so that the component
    can tell the answer to its last event from a late one."""
    *values, st.session_state[f"_heard {key}"] = sent(key, event)
    return values


def heard(key: str) -> str | None:
    return st.session_state.get(f"_heard {key}")
