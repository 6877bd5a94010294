"""A checked list on the page: one figure for each item with its reason, and the rest on demand."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import streamlit as st

from rsp_core.ingest.syntax.sentences.items import plain_texts
from rsp_core.ingest.tables.columns import own_columns
from rsp_core.ingest.tables.layout import Layout
from rsp_core.lookup.plausibility import PEERS
from rsp_core.models.event.scale import CANNOT_TELL, RATINGS, Scale
from rsp_ui.charts.items import item_list
from rsp_ui.shell import widgets

MOST_SHOWN = 200
_MOST_LABELS = 4  # of the user's other columns
_OF_THE_MODEL = [*RATINGS, "verdict", "plausibility", "reason", "read", "marked"]
_RANK = (
    f"**Percentile** (`plausibility` in a download): how many per cent of the {PEERS} nouns "
    "nearest in frequency score lower with this verb. It is a rank, and no judgement."
)


def show(
    checked: pd.DataFrame, layout: Layout, labels: Sequence[str], scale: Scale | None, suffix: str
) -> None:
    """`labels` are those of the models. The first leads, and `scale` is that of its ratings."""
    items = _leading(checked.head(MOST_SHOWN), layout, f"_{labels[0]}" if labels[1:] else "")
    with st.container(height=560 if len(items) > 8 else "content", border=False):
        st.html(item_list(items))
    has_ratings = (items["verdict"] != "").any()
    said = [_on_ratings(scale) if scale and has_ratings else _RANK]
    if items["item"].str.contains("⟦").any():
        said.append("Words that are struck out were not scored.")
    if "marked" in items and (items["verdict"] == CANNOT_TELL).any():
        said.append("In English, the two networks can often tell where the counts cannot.")
    if len(checked) > MOST_SHOWN:
        said.append(f"These are the first {MOST_SHOWN} of {len(checked):,} items.")
    st.caption(" ".join(said))

    own = own_columns(checked)
    with st.expander("All items, with every column and model", expanded=len(labels) > 1):
        st.dataframe(
            showable(checked, own),
            hide_index=True,
            column_config={n: _column(n, checked, suffix) for n in checked if n not in own},
            placeholder="–",
            key=f"checked{suffix}",
        )


def showable(table: pd.DataFrame, own: list[str]) -> pd.DataFrame:
    """A workbook's column can mix numbers, dates and text, which the browser's table cannot."""
    return table.astype({name: "str" for name in own if table[name].dtype == object})


def _leading(checked: pd.DataFrame, layout: Layout, ending: str) -> pd.DataFrame:
    own = own_columns(checked)
    ours = checked.drop(columns=own).rename(columns=lambda name: name.replace("_rsp", ""))
    names = {f"{name}{ending}": name for name in _OF_THE_MODEL} | {"note": "note"}
    items = pd.DataFrame({"plausibility": float("nan")}, ours.index)
    items = items.assign(**ours.filter(list(names)).rename(columns=names))
    roles = [*layout.positions.get("sentence", []), *layout.other_nouns.values()]
    roles += [layout.column(side) for side in ("predicate", "argument") if side in layout.positions]
    words = [name for name in own if name in {column.name for column in roles}]
    cells = checked[own].astype("str").fillna("")
    others = cells.drop(columns=words).iloc[:, :_MOST_LABELS].to_dict("index").values()
    typed = [" ".join(filter(None, row)) for row in cells[words].to_numpy()]
    if "sentence" in layout.positions:
        typed = plain_texts(typed)
    labels = [", ".join(f"{name} {cell}" for name, cell in row.items() if cell) for row in others]
    return items.assign(item=items.get("marked", typed), labels=labels or "")


def _on_ratings(scale: Scale) -> str:
    figures = scale.figures
    return (
        "The rating is a prediction of how plausible people find the item, and no substitute for "
        f"asking them. On {figures['items']:,} unseen items, mostly model-labelled, the interval "
        f"was {figures['width']:.1f} points wide on average, and held the label "
        f"{figures['holds']:.0%} of the time. People who are asked how *typical* an item is rate "
        "it lower."
    )


def _column(name: str, checked: pd.DataFrame, suffix: str) -> Any:
    label = name.replace("predicate", "verb").replace("argument", "noun").replace("_", " ")
    if name.startswith("predicted_"):
        return st.column_config.NumberColumn(label, format="%.1f")
    if name.startswith("plausibility"):
        verdicts = checked.get(name.replace("plausibility", "verdict"), pd.Series([""]))
        meaning = "% possible" if (verdicts != "").any() else "percentile"
        return st.column_config.NumberColumn(label.replace("plausibility", meaning), format="%.0f")
    if checked[name].dtype == float:
        return st.column_config.NumberColumn(label, format="%.3g")
    if name.startswith(("predicate_lemma", "argument_lemma")):
        return widgets.word_column(
            label, checked[name], name.partition("_")[0], f"checked{suffix} {name}"
        )
    return st.column_config.Column(label)
