"""What the pages that evaluate share: the choice of test pairs, and the names of the figures."""

import streamlit as st

from rsp_core.corpora.corpus import Corpus
from rsp_core.evaluation.task import HELD_OUT, default_test
from rsp_core.ingest.load import load_corpus
from rsp_ui.shell import sidebar, uploads
from rsp_ui.shell.links import IN_ADDRESS

ACCURACY_COLUMNS = {
    "model": "model",
    "confounder": "confounders",
    "macro_acc": "macro accuracy",
    "micro_acc": "micro accuracy",
    "lead": "lead over RSP",
    "macro_auc": "macro AUC",
    "micro_auc": "micro AUC",
    "ties": "ties",
    "coverage": "coverage",
}
RATING_COLUMNS = {
    "ratings": "ratings",
    "model": "model",
    "pairs": "rated pairs",
    "spearman": "Spearman's ρ",
    "kendall": "Kendall's τ",
    "lead": "lead over RSP in ρ",
    "n": "pairs",
    "coverage": "coverage",
}


def test_pairs() -> tuple[Corpus | str | None, int]:
    """The test counts and the seed, from controls folded into the sidebar."""
    chosen = sidebar.chosen()
    with st.sidebar.expander("Test pairs"):
        seed = st.number_input(
            "Seed of the split and the confounders", 0, 2**31 - 1, 0, key="seed", **IN_ADDRESS
        )
        files = uploads.uploaded("Your own test pairs", "test file")
        has_default = default_test(chosen.corpus, chosen.relation) is not None
        holds_out = st.toggle(
            "Hold pairs out of the corpus, in the place of the English Web Treebank",
            key="held_out",
            disabled=bool(files) or not has_default,
            **IN_ADDRESS,
        )
    if files:
        return load_corpus(uploads.one_table(files[0], "count", chosen.relation, "test")), seed
    return HELD_OUT if holds_out else None, seed
