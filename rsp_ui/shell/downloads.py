"""Downloads that say what they are. A view's controls state facts, and each file gets them."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from mimetypes import guess_type
from typing import Any

import pandas as pd
import streamlit as st

from rsp_core.models.base import Model
from rsp_ui.export.files import as_csv, stamped
from rsp_ui.shell import names
from rsp_ui.shell.text import plain

_IN_NAMES = (
    "verb",
    "other",
    "verbs",
    "noun",
    "nouns",
    "ratings",
    "relation",
    "corpus",
    "against",
    "model",
    "half",
)
_LONGEST_NAME = 150
_FORMATS = {"tex": "LaTeX", "xlsx": "Excel", "parquet": "Parquet"}


def begin() -> None:
    st.session_state["_facts"], st.session_state["_files"] = {}, {}


def state(**facts: object) -> None:
    """What holds for the files that follow on this page. None takes a fact back."""
    merged = st.session_state["_facts"] | facts
    st.session_state["_facts"] = {name: fact for name, fact in merged.items() if fact is not None}


def state_model(model: Model) -> None:
    state(model=model.label, settings=model.spelled_out)


def state_models(models: Mapping[str, Model]) -> None:
    state(model=None, settings=None, models="; ".join(model.label for model in models.values()))


@contextmanager
def stating(**facts: object) -> Iterator[None]:
    """As `state`, for a part of the page. What that part states ends with it, too."""
    before = st.session_state["_facts"]
    state(**facts)
    try:
        yield
    finally:
        st.session_state["_facts"] = before


def file_name(what: str) -> str:
    """Without a suffix. It has the main facts, since a picture has no columns for them."""
    facts = st.session_state["_facts"]
    named = facts | {"corpus": facts["corpus"].name}
    parts = [*what.split(), *(str(named[name]) for name in _IN_NAMES if name in named)]
    parts += [f"seed {facts['seed']}"] if "seed" in facts else []
    return re.sub(r"[^\w.=]+", "-", " ".join(dict.fromkeys(parts)))[:_LONGEST_NAME].strip("-.")


def stamp() -> Callable[[pd.DataFrame], pd.DataFrame]:
    """What adds the facts as they stand now to a table, whenever that is downloaded."""
    facts = st.session_state["_facts"]
    return lambda table: stamped(table, **facts)


def csv(rows: pd.DataFrame | Callable[[], pd.DataFrame], what: str, label: str = "") -> None:
    with_facts = stamp()

    def content() -> bytes:
        table = rows if isinstance(rows, pd.DataFrame) else rows()
        return as_csv(with_facts(table)).encode("utf-8-sig")  # by that mark, Excel knows UTF-8

    offer(label, content, what, "csv")


def offer(label: str, content: Callable[[], bytes | str], what: str, suffix: str) -> None:
    """In the view's menu. The file is made only when it is asked for."""
    label = f"{plain(label or names.in_words(what))} ({_FORMATS.get(suffix, suffix.upper())})"
    st.session_state["_files"][f"{what}.{suffix}"] = label, content, f"{file_name(what)}.{suffix}"


def button(
    label: str, content: Callable[[], bytes | str], what: str, suffix: str, **look: Any
) -> None:
    """For a file that is the very point of a step, and so stands in its place on the page."""
    _button(f"own {what}.{suffix}", label, content, f"{file_name(what)}.{suffix}", **look)


def named_button(name: str, content: Callable[[], bytes | str]) -> None:
    """For a file that must have just this name."""
    _button(f"named {name}", plain(name), content, name)


def menu() -> None:
    """All that the view offered."""
    if files := st.session_state["_files"]:
        with st.popover("Download", icon=":material/download:", type="tertiary"):
            for key, file in files.items():
                _button(key, *file)


def _button(
    key: str, label: str, content: Callable[[], bytes | str], name: str, /, **look: Any
) -> None:
    look = {"key": f"file {key}", "type": "tertiary", "icon": ":material/download:", **look}
    st.download_button(label, content, name, guess_type(name)[0], on_click="ignore", **look)
