"""Which ratings to use: a published set, the visitor's own, or the practice set."""

from typing import Any

import streamlit as st

from rsp_core.corpora.catalog import PRACTICE, PRACTICE_TITLE, rating_sets
from rsp_core.errors import UnavailableError
from rsp_core.ingest.load import Ratings, load_ratings
from rsp_core.ingest.tables.table import Table
from rsp_ui.shell import address, controls, recipes, sidebar, uploads
from rsp_ui.shell.recipes import Upload
from rsp_ui.shell.text import plain

OWN = "upload"


def choose_ratings(where: Any) -> tuple[Upload, Ratings | None]:
    """How a recipe names them, and the ratings once they are at hand."""
    listed = {name: f"{entry.title} ({entry.cite})" for name, entry in rating_sets().items()}
    titles = {**listed, PRACTICE: PRACTICE_TITLE, OWN: "your own file"}
    with where:
        name = controls.select(
            "Ratings", "ratings", list(titles), is_fixed=True, format_func=titles.get
        )
    if name != OWN and sidebar.chosen().corpus.language not in (None, "en"):
        st.info("These ratings are English, and the corpus is not. Upload ratings in its language.")
    elif name != OWN and (ratings := load_ratings(name) if name == PRACTICE else _published(name)):
        return Upload(name), ratings
    table = _own()
    return (recipes.upload(table), load_ratings(table)) if table else (Upload(name), None)


def _published(name: str) -> Ratings | None:
    # Remembered, or each move of a slider would wait for the network again.
    failures: dict[str, str] = st.session_state.setdefault("_failed downloads", {})
    if name not in failures or rating_sets()[name].is_here():
        try:
            with st.spinner("Fetching the ratings…"):
                return load_ratings(name)
        except UnavailableError as error:
            failures[name] = str(error)
    st.warning(plain(failures[name]), icon=":material/cloud_off:")
    with st.container(horizontal=True):
        st.button(
            "Use the practice set (model-labelled, not human)",
            type="primary",
            on_click=address.assign,
            kwargs={"ratings": PRACTICE},
        )
        st.button("Try the download again", on_click=failures.clear)
    return None


def _own() -> Table | None:
    files = uploads.uploaded(
        "Your ratings: a table of verb, noun and rating",
        "ratings file",
        help="CSV, TSV, xlsx, JSON Lines or Parquet. Participants are averaged.",
    )
    if not files:
        return None
    return uploads.shown_table(files[0], "rating", None, "ratings")
