"""What a corpus is made of, and how sparse it is."""

import streamlit as st

from rsp_core.corpora.confounders import HELD_OUT_SHARE
from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.words import describe_relation
from rsp_core.evaluation.task import FEWEST_PAIRS
from rsp_core.ingest.report import describe_corpus
from rsp_ui.charts.portrait import frequency_plot
from rsp_ui.export.files import corpus_file
from rsp_ui.shell import downloads, names, widgets
from rsp_ui.shell.text import plain


def show(corpus: Corpus, key: str) -> None:
    facts = describe_corpus(corpus)
    notes = facts.pop("Notes", "")
    if doubled := facts.pop("Counted twice", ""):
        st.warning(plain(f"Some pairs count twice: {doubled}."), icon=":material/content_copy:")
    st.markdown("  \n".join(f"**{name}:** {plain(fact)}" for name, fact in facts.items()))
    if notes:
        st.expander("How each file was read", expanded=bool(facts.get("Skipped"))).text(notes)

    left, right = st.columns([3, 2])
    relation = corpus.relations[0]
    counts, summary = corpus[relation], corpus.summary()
    with left:
        shown = summary.assign(filled=[f"{share:.2%}" for share in summary["filled"]])
        shown = names.for_display(shown).rename(
            columns={"predicates": "verbs", "arguments": "nouns"}
        )
        st.dataframe(shown, hide_index=True, key=f"{key} summary")
        st.caption(
            "*Filled* is the share of all possible pairs that was ever seen. The rest is what the"
            " models must guess."
        )
        if counts.matrix.nnz < FEWEST_PAIRS / HELD_OUT_SHARE:
            st.info("This corpus is fine to explore, but too small to evaluate models on.")
        downloads.button(
            "The corpus, as Parquet",
            lambda: corpus_file(corpus),
            "corpus",
            "parquet",
            key=f"{key} corpus",
            type="secondary",
            help="Upload it here again, or use it with the command and the library.",
        )
    with right:
        totals = {"verbs": counts.predicate_totals, "nouns": counts.argument_totals}
        widgets.chart(
            frequency_plot(totals),
            f"{key} frequencies",
            f"Words in the pairs with {plain(describe_relation(relation))}, from the commonest to "
            "the rarest: a few are frequent, and most are rare.",
        )
