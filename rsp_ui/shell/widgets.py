"""Charts and tables on a page, each with its reading, its links and its download."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from mimetypes import guess_type
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from rsp_core.evaluation.results import split_notes
from rsp_core.models.protocols import Exhibit
from rsp_ui import export
from rsp_ui.charts.style import Figure
from rsp_ui.charts.svg import Picture
from rsp_ui.components import frame
from rsp_ui.shell import links, sidebar
from rsp_ui.shell.text import plain, plain_errors

_WORD_COLUMNS = {
    "predicate": "predicate",
    "argument": "argument",
    "plausible": "argument",
    "implausible": "argument",
}
_CHART_TOOLS = {"displaylogo": False, "modeBarButtons": [["toImage", "zoomIn2d", "resetScale2d"]]}


def chart(
    figure: Figure, key: str, reading: str, on_click: Callable[[Any], None] | None = None
) -> None:
    """`on_click` hears the `customdata` of the point that was clicked."""
    # Selections stay with a key, so each click moves the chart to a fresh one.
    clicks = st.session_state.get(f"_{key} clicks", 0)
    own_key = f"{key} {clicks}"

    def clicked() -> None:
        points = st.session_state[own_key]["selection"]["points"]
        if on_click and points and "customdata" in points[0]:
            st.session_state[f"_{key} clicks"] = clicks + 1
            on_click(points[0]["customdata"])

    interaction: dict[str, Any] = (
        {"on_select": clicked, "selection_mode": "points"} if on_click else {}
    )
    config = {**_CHART_TOOLS, "toImageButtonOptions": {"format": "svg", "filename": key}}
    # Checking every property anew would take a quarter of a page's time.
    st.plotly_chart(
        go.Figure(figure, _validate=False), key=own_key, config=config, alt=reading, **interaction
    )
    st.caption(reading)


def words(picture: Picture, key: str, reading: str, side: str) -> None:
    """A picture in which a click opens a predicate or an argument, as `side` says."""
    frame.show(picture, key, reading, partial(links.open_word, side))
    st.caption(reading)


def table(
    rows: pd.DataFrame,
    key: str,
    *,
    relation: str | None = None,
    labels: Mapping[str, str] | None = None,
    exported: pd.DataFrame | None = None,
    downloads: bool = True,
    **options: Any,
) -> None:
    """With a download. A click on a word of the corpus opens that word."""
    names = {"predicate": "verb", "argument": "noun", "log_dice": "logDice", **(labels or {})}
    if (relation or sidebar.chosen().relation) == "amod":
        names["predicate"] = "adjective"

    def column(name: str) -> Any:
        label = names.get(name, name.replace("_", " "))
        if name in _WORD_COLUMNS:
            relations = rows.get("relation", pd.Series(relation, rows.index, dtype=object))
            return word_column(label, rows[name], _WORD_COLUMNS[name], f"{key} {name}", relations)
        if name == "share":
            return st.column_config.ProgressColumn(
                label, format="percent", min_value=0, max_value=1, width=110
            )
        if pd.api.types.is_float_dtype(rows[name]):
            is_large = rows[name].abs().max() >= 100 or (rows[name].dropna() % 1 == 0).all()
            return st.column_config.NumberColumn(label, format="%.0f" if is_large else "%.3g")
        return st.column_config.Column(label)

    columns = {name: column(name) for name in rows.columns}
    st.dataframe(rows, hide_index=True, column_config=columns, placeholder="–", key=key, **options)
    if downloads:
        download(rows if exported is None else exported, key)


def word_column(
    label: str, words: pd.Series, side: str, key: str, relations: pd.Series | None = None
) -> Any:
    def open_word() -> None:
        row = st.session_state[key]["row"]
        links.open_word(side, words.iloc[row], None if relations is None else relations.iloc[row])

    return st.column_config.ButtonColumn(
        label, type="tertiary", alignment="left", key=key, on_click=open_word
    )


def download(rows: pd.DataFrame, name: str, label: str = "CSV", **details: object) -> None:
    chosen = sidebar.chosen()
    stamp = details or {"settings": chosen.model.label}

    def content() -> bytes:
        # With the mark by which Excel recognises UTF-8.
        return export.as_csv(export.stamped(rows, chosen.corpus, **stamp)).encode("utf-8-sig")

    file_button(label, content, f"{name.replace(' ', '-')}.csv")


def file_button(label: str, content: Callable[[], bytes | str], name: str, **look: Any) -> None:
    """The file is made only when the button is pressed."""
    look = {"key": f"file {name}", "type": "tertiary", "icon": ":material/download:", **look}
    st.download_button(label, content, name, guess_type(name)[0], on_click="ignore", **look)


def results(
    figures: pd.DataFrame,
    key: str,
    caption: str,
    columns: Mapping[str, str] | None = None,
    exported: pd.DataFrame | None = None,
    **details: object,
) -> None:
    """Figures with their intervals, to read here and to export as CSV or LaTeX."""
    bare, notes = split_notes(figures)
    shown = export.with_intervals(bare, percent=True)
    if columns:
        shown = shown[[name for name in columns if name in shown]].rename(columns=columns)
    st.dataframe(shown, hide_index=True, key=key, height="content" if len(shown) <= 30 else "auto")
    for note in notes:
        st.info(plain(note), icon=":material/info:")
    corpus = sidebar.chosen().corpus
    with st.container(horizontal=True):
        download(figures if exported is None else exported, key, "CSV", **details)
        file_button(
            "LaTeX",
            lambda: export.as_latex(export.stamped(figures, corpus, **details), caption),
            f"{key}.tex",
        )


def exhibits(some: Sequence[Exhibit], key: str) -> None:
    for number, exhibit in enumerate(some):
        st.markdown(f"**{exhibit.title}**")
        st.caption(exhibit.reading)
        table(exhibit.table, f"{key} {number + 1}")


def tabs(views: Mapping[str, Callable[[], None]], key: str) -> None:
    """Only the open one is run."""
    places = st.tabs(list(views), key=key, bind="query-params")
    for tab, show in zip(places, views.values(), strict=True):
        if tab.open:
            with tab, plain_errors():
                show()
