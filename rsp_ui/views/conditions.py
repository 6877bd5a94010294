"""Under a checked list: how its conditions compare."""

import pandas as pd
import streamlit as st

from rsp_core.ingest.tables.columns import own_columns
from rsp_core.lookup.conditions import compare_conditions, condition_differences
from rsp_core.lookup.design import MARGINS, MOST_CONDITIONS, condition_column, design_of
from rsp_ui.charts.conditions import item_lines
from rsp_ui.shell import controls, downloads, widgets
from rsp_ui.shell.text import plain
from rsp_ui.views.checked import showable


def show(checked: pd.DataFrame, suffix: str) -> None:
    own = [name for name in own_columns(checked) if 2 <= checked[name].nunique() <= MOST_CONDITIONS]
    if not own:
        return
    st.subheader("Conditions", anchor=False)
    usual, key = condition_column(checked), f"conditions{suffix}".replace(" ", "_")
    with st.columns(3)[0]:
        # By number, since an address must not tell what is in a visitor's file.
        names = {0: "none", **dict(enumerate(own, 1))}
        default = own.index(usual) + 1 if usual in own else 0
        number = controls.select(
            "Column of conditions", key, list(names), default, format_func=names.get
        )
    if number:
        _compare(checked, names[number], suffix)


def _compare(checked: pd.DataFrame, column: str, suffix: str) -> None:
    summary, findings, against = compare_conditions(checked, column)
    design = design_of(checked, column)
    outcome, is_paired = design.measures[0], design.sets is not None
    left, right = st.columns([3, 2], gap="medium")
    with left:
        st.markdown("\n".join(f"- {plain(finding)}" for finding in findings))
        st.caption(
            f"*Matched* means that the whole interval lies within {MARGINS['length']:g} letter, or "
            f"within {MARGINS['zipf']:g} on the Zipf scale of frequency, which is a factor of 2."
        )
    with right:
        widgets.chart(
            item_lines(design.by_set(outcome.column), outcome.name, is_paired),
            f"items{suffix}",
            "Each line is an item." if is_paired else "Each dot is an item.",
        )
    widgets.table(summary, f"conditions{suffix}")
    differences = condition_differences(checked, column)
    with st.expander("Every difference, with its interval"):
        widgets.table(differences, f"differences{suffix}")
    if len(against):
        st.markdown("**Items that go against their condition**")
        shown = showable(against, own_columns(checked))
        st.dataframe(shown, hide_index=True, key=f"against{suffix}")
        downloads.csv(against, f"against their condition{suffix}")
    else:
        st.caption("No item scores like another condition that clearly differs from its own.")
