"""Charts and tables on a page, each with its reading, its links and its download."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from rsp_core.evaluation.results import split_notes
from rsp_core.models.base import Model
from rsp_core.models.protocols import Exhibit, Explains
from rsp_core.runtime.cache import key_of
from rsp_ui.charts.style import Figure
from rsp_ui.charts.svg import Picture
from rsp_ui.components import frame
from rsp_ui.export.latex import as_latex
from rsp_ui.export.reading import for_reading, header
from rsp_ui.shell import address, ahead, downloads, sidebar
from rsp_ui.shell.crowd import CROWD
from rsp_ui.shell.names import for_display
from rsp_ui.shell.text import plain

_WORD_COLUMNS = {
    "predicate": "predicate",
    "argument": "argument",
    "plausible": "argument",
    "implausible": "argument",
}
_SAVED_WIDTH = 600  # pixels: the 16 cm of a page's text
_CHART_TOOLS = {"displaylogo": False, "modeBarButtons": [["toImage", "zoomIn2d", "resetScale2d"]]}


def chart(
    figure: Figure, key: str, reading: str, on_click: Callable[[Any], None] | None = None
) -> None:
    """`on_click` hears the `customdata` of the point that was clicked."""
    # Selections stay with a key, so each click moves the chart to a fresh one.
    clicks = st.session_state.get(f"_{key} clicks", 0)
    own_key = f"{key} {clicks}"
    heard: list[Any] = []

    def clicked() -> None:
        points = st.session_state[own_key]["selection"]["points"]
        # Until the fresh chart has arrived, the browser repeats the selection.
        if on_click and points and "customdata" in points[0] and points != heard:
            heard[:] = points
            st.session_state[f"_{key} clicks"] = clicks + 1
            on_click(points[0]["customdata"])

    interaction: dict[str, Any] = (
        {"on_select": clicked, "selection_mode": "points"} if on_click else {}
    )
    size = {"width": _SAVED_WIDTH, "height": figure["layout"]["height"]}
    saved = {"format": "svg", "filename": downloads.file_name(key), **size}
    config = {**_CHART_TOOLS, "toImageButtonOptions": saved}
    # Checking every property anew would take a quarter of a page's time.
    st.plotly_chart(
        go.Figure(figure, _validate=False), key=own_key, config=config, alt=reading, **interaction
    )
    st.caption(reading)


def words(picture: Picture, key: str, reading: str, side: str) -> None:
    """A picture in which a click opens a predicate or an argument, as `side` says."""
    live(picture, key, reading, lambda word, _: address.open_word(side, word))


def live(
    picture: Picture,
    key: str,
    reading: str,
    on_click: Callable[[str, str | None], None] = lambda word, side: None,
    along: Callable[[str], Iterable[tuple[float, Picture]]] | None = None,
    sliders: Sequence[str] = (),
    subject: tuple[object, ...] = (),
) -> None:
    """A picture that follows these of RSP's sliders without a run of the page. `along` gives it at
    each stop of one. Beside the model's other settings, it may depend only on the `subject`."""
    chosen = sidebar.chosen()
    corpus = chosen.corpus
    data = corpus[chosen.relation], corpus.name, corpus.listing, corpus.is_bundled, chosen.relation

    def line(name: str) -> frame.Line:
        known_by = key_of("frames", key, name, chosen.model.spelled_out_but([name]), data, subject)

        def pictures() -> list[tuple[float, str]]:
            return [(stop, frame.markup(each)) for stop, each in along(name)] if along else []

        url = ahead.offer(known_by, partial(CROWD.if_there_is_time, known_by, pictures))
        return frame.Line(chosen.model.settings[name], url)

    lines = {name: line(name) for name in sliders}
    frame.show(picture, key, downloads.file_name(key), reading, on_click, lines)
    st.caption(reading)


def table(
    rows: pd.DataFrame,
    key: str,
    *,
    relation: str | None = None,
    labels: Mapping[str, str] | None = None,
    exported: pd.DataFrame | None = None,
    has_download: bool = True,
    words: int | None = None,
    **options: Any,
) -> None:
    """With a download. A click on a word of the corpus opens that word.

    `words` is how many of the rows have one, if not all.
    """
    names = dict(labels or {})
    if (relation or sidebar.chosen().relation) == "amod":
        names["predicate"] = "adjective"

    def column(name: str) -> Any:
        label = names.get(name, header(name))
        if name in _WORD_COLUMNS:
            relations = rows.get("relation", pd.Series(relation, rows.index, dtype=object))
            return word_column(
                label, rows[name].iloc[:words], _WORD_COLUMNS[name], f"{key} {name}", relations
            )
        if name == "share":
            return st.column_config.ProgressColumn(
                label, format="percent", min_value=0, max_value=1, width=110
            )
        if pd.api.types.is_float_dtype(rows[name]):
            is_large = rows[name].abs().max() >= 100 or (rows[name].dropna() % 1 == 0).all()
            return st.column_config.NumberColumn(label, format="%.0f" if is_large else "%.3g")
        return st.column_config.Column(label)

    columns = {name: column(name) for name in rows.columns}
    st.dataframe(
        for_display(rows),
        hide_index=True,
        column_config=columns,
        placeholder="–",
        key=f"{key} table",
        **options,
    )
    if has_download:
        downloads.csv(rows if exported is None else exported, key)


def word_column(
    label: str, words: pd.Series, side: str, key: str, relations: pd.Series | None = None
) -> Any:
    def open_word() -> None:
        row = st.session_state[key]["row"]
        if row < len(words):
            relation = None if relations is None else relations.iloc[row]
            address.open_word(side, words.iloc[row], relation)

    return st.column_config.ButtonColumn(
        label, type="tertiary", alignment="left", key=key, on_click=open_word
    )


def results(
    figures: pd.DataFrame,
    key: str,
    caption: str,
    columns: Sequence[str] = (),
    exported: pd.DataFrame | None = None,
) -> None:
    """Figures with their intervals. LaTeX gets the `columns` on screen, and CSV all."""
    bare, notes = split_notes(figures)
    ends = ("", "_low", "_high")
    wanted = [name + end for name in columns for end in ends if name + end in bare]
    shown = bare[wanted] if columns else bare.drop(columns="settings", errors="ignore")
    height: Any = "content" if len(shown) <= 30 else "auto"
    st.dataframe(
        for_reading(for_display(shown)), hide_index=True, key=f"{key} table", height=height
    )
    for note in notes:
        st.info(plain(note), icon=":material/info:")
    with_facts, printed = downloads.stamp(), shown.assign(**bare.filter(["settings"]))
    downloads.csv(figures if exported is None else exported, key)
    caption = " ".join([caption, *notes])
    downloads.offer("", lambda: as_latex(with_facts(printed), caption), key, "tex")


def exhibits(some: Sequence[Exhibit], key: str) -> None:
    for number, exhibit in enumerate(some):
        st.markdown(f"**{exhibit.title}**")
        st.caption(exhibit.reading)
        with downloads.stating(part=exhibit.title):
            table(exhibit.with_total(), f"{key} {number + 1}", words=len(exhibit.table))


def explanation(model: Model, verb: str, noun: str, top: int) -> None:
    if parts := isinstance(model, Explains) and model.explain(verb, noun, top):
        exhibits(parts, "explanation")
    else:
        st.caption(f"The model `{model.label}` cannot say what this score is made of.")
