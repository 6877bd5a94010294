"""Where does a model win? By frequency, by verb, against one rival, and item by item."""

import pandas as pd
import streamlit as st

from rsp_core.evaluation.accuracy import AccuracyResults
from rsp_core.evaluation.results import Results
from rsp_core.evaluation.setup import with_settings
from rsp_core.phrases import number_of
from rsp_ui.charts import comparison
from rsp_ui.export.reading import header
from rsp_ui.shell import controls, downloads, widgets
from rsp_ui.shell.text import plain, plain_errors

_BANDS = {"Verb's frequency": "predicate_frequency", "Noun's frequency": "argument_frequency"}
_BY_VERB, _DIFFERENCES, _ITEMS = "Verb", "Right and wrong", "Every item"
_LABELS = {"pair_acc": "confounders beaten (%)"}


def show(results: Results, kind: str | None) -> None:
    """`kind` is that of the confounders, if there are any."""
    st.subheader("Where does a model win?", anchor=False)
    options = [*_BANDS, _BY_VERB, _DIFFERENCES, _ITEMS]
    detail = controls.radio("Break it down by", "detail", options)
    with plain_errors():
        if detail in _BANDS:
            _bands(results, _BANDS[detail], kind)
        elif detail == _BY_VERB:
            _verbs(results, kind)
        elif detail == _DIFFERENCES:
            _differences(results, kind)
        else:
            _items(results, kind)


def _of_kind(table: pd.DataFrame, kind: str | None) -> pd.DataFrame:
    return table[table["confounder"] == kind].reset_index(drop=True) if kind else table


def _bands(results: Results, by: str, kind: str | None) -> None:
    table = _of_kind(results.breakdown(by), kind)
    reading = (
        "The pairs that all these models cover, in bands of about equal size. Higher is better, "
        "and lines are 95% intervals."
    )
    widgets.chart(comparison.bands(results, table, by), f"by {by}", reading)
    columns = by, "model", "confounder", "n", results.measure, "lead"
    table = with_settings(table, results.models)
    with st.expander("The figures"):
        widgets.results(table, f"by-{by}", f"By the {header(by)}.", columns)


def _verbs(results: Results, kind: str | None) -> None:
    table = _of_kind(results.breakdown("predicate"), kind)
    is_share = isinstance(results, AccuracyResults)
    wide = table.drop_duplicates("predicate")[["predicate", "n"]].reset_index(drop=True)
    names = {}
    for number, (label, rows) in enumerate(table.groupby("model", sort=False)):
        figures = rows[results.measure].to_numpy()
        wide[f"model {number}"] = (100 * figures).round() if is_share else figures.round(2)
        names[f"model {number}"] = str(label)
    st.caption(
        ("Macro accuracy in per cent" if is_share else "Spearman's ρ, from three pairs on,")
        + " for each verb. Few pairs mean much noise. Click a header to sort."
    )
    widgets.table(wide, "by verb", labels=_LABELS | names, has_download=False)
    downloads.csv(with_settings(table, results.models), "by verb")


def _differences(results: Results, kind: str | None) -> None:
    labels = list(results.models)
    left, right, _ = st.columns(3)
    with left:
        first = controls.select("Right", "right", labels)
    others = [label for label in labels if label != first]
    with right:
        second = controls.select("Wrong", "wrong", others, others[-1])
    table = _of_kind(results.differences(first, second), kind)
    wins = table[table["right"] == first]
    rule = (
        "A model is right if the real pair beats over half of its confounders, wrong if under."
        if kind
        else "A model is right if its percentile is within 25 points of the rating's."
    )
    st.markdown(
        plain(
            f"{first} is right and {second} wrong on {number_of(len(wins), 'pairs')}; the "
            f"reverse holds on {len(table) - len(wins):,}."
        )
    )
    st.caption(f"{rule} The clearest cases come first.")
    names = {
        **{f"right_{what}": f"{first} (%)" for what in ("acc", "percentile")},
        **{f"wrong_{what}": f"{second} (%)" for what in ("acc", "percentile")},
        "preferred_instead": f"{second} prefers",
    }
    shown = wins.drop(
        columns=["right", "wrong", "confounder", "margin", "could_not_hide_pairs_from"],
        errors="ignore",
    )
    widgets.table(_in_per_cent(shown), "differences", labels=names, has_download=False)
    downloads.csv(table, "differences", "Right and wrong, both ways")


def _items(results: Results, kind: str | None) -> None:
    with st.columns(3)[0]:
        label = controls.select("Model", "items_of", list(results.models))
    table = results.items()
    own = _of_kind(table[table["model"] == label], kind)
    shown = own.drop(columns=["model", "confounder", "gap"], errors="ignore")
    widgets.table(_in_per_cent(shown), "items", labels=_LABELS, has_download=False)
    downloads.csv(with_settings(table, results.models), "items", "Every item, all models")


def _in_per_cent(table: pd.DataFrame) -> pd.DataFrame:
    shares = table.filter(regex="_(acc|percentile)$")
    return table.assign(**(100 * shares).round())
