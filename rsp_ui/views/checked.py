"""A checked list on the page: one figure for each item with its reason, and the rest on demand."""

import re
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from rsp_core.ingest.tables.columns import own_columns
from rsp_core.lookup.plausibility import PEERS
from rsp_core.models.event.scale import Scale, cannot_tell
from rsp_ui.charts.sentences import struck_out
from rsp_ui.shell import controls, widgets

MOST_SENTENCES_SHOWN = 200
_WITH_RATINGS = ("predicted_rating", "verdict", "interval", "reason", "read", "left_out", "note")
_WITH_RANKS = ("plausibility", "score", "reason", "read", "left_out", "note")
_WIDTHS = {"reason": 430, "read": 170, "note": 260, "verdict": 110, "interval": 90}
_TALL_ROW = 56  # pixels, for two lines
_RANK = (
    f"**Percentile** (`plausibility` in a download): how many per cent of the {PEERS} nouns "
    "nearest in frequency score lower with this verb. It is a rank, and no judgement: *drink "
    "steak* can rank high, and *have dog* low."
)


def show(checked: pd.DataFrame, suffix: str, scale: Scale | None) -> None:
    """`scale` is that of the first model's ratings, if it gives any."""
    own = own_columns(checked)
    shown = _with_intervals(showable(checked, own), own)
    ours = [name for name in shown if name not in own and _has_content(shown[name])]
    rated = [name.removeprefix("verdict") for name in ours if name.startswith("verdict")]
    leading = [
        name
        for start in dict.fromkeys([*_WITH_RATINGS[:3], *_WITH_RANKS])
        for name in ours
        if re.match(f"{start}(_|$)", name)
        and (start in _WITH_RATINGS or not _is_of(name, start, rated))
    ]
    place = st.container()
    is_whole = controls.toggle("All columns", f"all_columns{suffix}".replace(" ", "_"))
    order = list(dict.fromkeys([*own, *leading, *(ours if is_whole else [])]))
    place.dataframe(
        shown,
        hide_index=True,
        column_order=order,
        column_config={name: _column(name, shown, suffix, rated) for name in ours},
        row_height=_TALL_ROW if any(name.startswith("reason") for name in ours) else None,
        height="content" if len(shown) <= 8 else 8 * _TALL_ROW + 60,
        placeholder="–",
        key=f"checked{suffix}",
    )
    captions = [_on_ratings(scale)] if rated and scale else []
    captions += [_RANK] if any(name.startswith("plausibility") for name in leading) else []
    st.caption(" ".join(captions))
    marked = next((name for name in ours if name.startswith("marked")), None)
    if marked and len(partial := checked[marked][checked[marked].str.contains("⟦")]):
        st.markdown("**Not scored:** the words that are struck out have no part in the rating.")
        st.html(struck_out(partial.head(MOST_SENTENCES_SHOWN).tolist()))


def showable(table: pd.DataFrame, own: list[str]) -> pd.DataFrame:
    """A workbook's column can mix numbers, dates and text, which the browser's table cannot."""
    return table.astype({name: "str" for name in own if table[name].dtype == object})


def _is_of(name: str, start: str, rated: list[str]) -> bool:
    """Whether this column is one of a model that gives ratings."""
    return name.removeprefix(start).removesuffix("_rsp") in rated


def _has_content(cells: pd.Series) -> bool:
    return bool((cells.notna() & (cells.astype(object) != "")).any())


def _with_intervals(checked: pd.DataFrame, own: list[str]) -> pd.DataFrame:
    lows, highs = (
        [name for name in checked if name.startswith(end) and name not in own]
        for end in ("predicted_low", "predicted_high")
    )
    intervals = {}
    for low, high in zip(lows, highs, strict=True):
        spans = checked[low].map("{:.1f}".format) + " to " + checked[high].map("{:.1f}".format)
        name = low.replace("predicted_low", "interval")
        words = np.where(cannot_tell(checked[low], checked[high]), "cannot tell", spans)
        intervals[f"{name}_rsp" if name in own else name] = np.where(checked[low].isna(), "", words)
    return checked.assign(**intervals)


def _on_ratings(scale: Scale) -> str:
    figures = scale.figures
    return (
        "**Predicted rating:** how plausible people would find the item, from 1 to 7. On "
        f"{figures['items']:,} rated items that the model had not seen, nearly all of them "
        f"model-labelled, the interval held the rating {figures['holds']:.0%} of the time, and was "
        f"{figures['width']:.1f} points wide on average. It does not replace a norming study."
    )


def _column(name: str, checked: pd.DataFrame, suffix: str, rated: list[str]) -> Any:
    label = name.replace("predicate", "verb").replace("argument", "noun").replace("_", " ")
    if name.startswith("plausibility"):
        if _is_of(name, "plausibility", rated):
            return st.column_config.NumberColumn(
                label.replace("plausibility", "% possible"), format="%.0f"
            )
        return st.column_config.ProgressColumn(
            label.replace("plausibility", "percentile"),
            format="%.0f",
            min_value=0,
            max_value=100,
            width=120,
        )
    if name.startswith("predicted_rating"):
        return st.column_config.ProgressColumn(
            label, format="%.1f", min_value=1, max_value=7, width=115
        )
    if name.startswith("predicted_"):
        return st.column_config.NumberColumn(label.removeprefix("predicted "), format="%.1f")
    if checked[name].dtype == float:
        return st.column_config.NumberColumn(label, format="%.3g")
    if name.startswith(("predicate_lemma", "argument_lemma")):
        return widgets.word_column(
            label, checked[name], name.partition("_")[0], f"checked{suffix} {name}"
        )
    return st.column_config.Column(label, width=_WIDTHS.get(name.partition("_")[0]))
