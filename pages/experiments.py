"""The papers' experiments, sweeps and tuning."""

import streamlit as st

from rsp_core.evaluation.setup import Setup
from rsp_ui import sidebar
from rsp_ui.text import heading, plain_errors
from rsp_ui.views import experiments, tuning
from rsp_ui.views.testing import test_pairs

VIEWS = {
    "From the papers": experiments.show,
    "Sweep": tuning.show_sweep,
    "α1 × α2": tuning.show_alphas,
    "Tune": tuning.show_tuning,
}

chosen = sidebar.chosen()
heading("Experiments", "Run the papers' experiments on this corpus, or search for better settings.")
tabs = st.tabs(list(VIEWS), key="part", bind="query-params")
setup = Setup(chosen.corpus, chosen.relation, *test_pairs())
for tab, show in zip(tabs, VIEWS.values(), strict=True):
    if tab.open:
        with tab, plain_errors():
            show(setup)
