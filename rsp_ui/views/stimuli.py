"""The two views of the Check stimuli page."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.lexicon import Lexicon, describe_coverage, lemmatise_pairs
from rsp_core.ingest.sources import Source, find_sources
from rsp_core.ingest.tables.columns import own_columns
from rsp_core.ingest.tables.table import Table
from rsp_core.lookup.plausibility import PEERS, THIN_ARGUMENT, THIN_PREDICATE, propose_stimuli
from rsp_core.lookup.stimuli import check_stimuli
from rsp_core.models.base import Model
from rsp_core.runtime.cache import CACHE, key_of
from rsp_ui import export
from rsp_ui.shell import inputs, sidebar, uploads, waiting, widgets
from rsp_ui.shell.links import IN_ADDRESS
from rsp_ui.shell.text import plain, plain_errors, word

PLAUSIBILITY = (
    f"**Plausibility** runs from 0 to 100: the per cent of the {PEERS} nouns nearest in frequency "
    "that score lower with this verb. 50 is an arbitrary noun; good items lie near 100."
)
_EXAMPLES = {
    "eat": "eat,spaghetti eat,democracy devoured,books drink,cider drink,theorem read,blorf",
    "essen": "essen,Nudeln essen,Demokratie aßen,Äpfel trinken,Saft trinken,Leiter lesen,Blorf",
}


def _example() -> str:
    chosen = sidebar.chosen()
    verbs, nouns = (
        Lexicon.of(chosen.corpus, chosen.relation, side) for side in ("predicate", "argument")
    )
    if chosen.corpus.is_bundled and chosen.relation == "dobj":
        return "\n".join(["verb,noun", *_EXAMPLES[inputs.example("verb", verbs)].split()])
    pairs = pd.DataFrame({chosen.kind: verbs.commonest(1)[0], "noun": nouns.commonest(4)})
    return pairs.to_csv(index=False, lineterminator="\n")


def show_check() -> None:
    left, right = st.columns(2)
    with right:
        files = uploads.uploaded(
            "And upload tables (CSV, TSV, xlsx)",
            "stimuli file",
            many=True,
            help=(
                "Your columns and your order are kept. A `relation` or `role` column is read row by"
                " row."
            ),
        )
        models = inputs.models_input("More models, beside `rsp`", "also", [])
    inputs.renew_default("pairs", _example())
    text = left.text_area(
        "Paste pairs, one a line", _example(), 180, key="pairs", persist_state="session"
    )
    # The example is nobody's data, and gives way to a file.
    sources = files + uploads.pasted("" if files and text == _example() else text)
    if not sources:
        st.info("Paste or upload some pairs.")
    for number, source in enumerate(find_sources(sources) if sources else []):
        with plain_errors():
            _show_checked(source, models, f" {number + 1}" * (number > 0))


def _show_checked(source: Source, models: Mapping[str, Model], suffix: str) -> None:
    """`suffix` tells this list's widgets and downloads from those of the others."""
    chosen = sidebar.chosen()
    if [source] == uploads.pasted(_example()):  # nothing to confirm, and the results come first
        table: Table | None = Table(source, None, chosen.relation)
    else:
        table = uploads.shown_table(source, None, chosen.relation, "stimuli")
    if table is None:
        return
    key = "stimuli", chosen.corpus, tuple(models.values()), uploads.reading_of(table)
    checked = waiting.for_upload(
        f"Checking{suffix}", key, partial(check_stimuli, table, chosen.corpus, models)
    )
    if checked is None:
        return

    st.caption(
        f"{PLAUSIBILITY} Notes mark inflected forms, unknown words, and thin evidence (a verb seen"
        f" under {THIN_PREDICATE} times, a noun under {THIN_ARGUMENT})."
    )
    if warning := _low_coverage(table, chosen.corpus):
        st.warning(plain(warning))
    own = own_columns(checked)
    columns = {name: _column(name, checked, suffix) for name in checked if name not in own}
    # A workbook's column can mix numbers, dates and text, which the browser's table cannot.
    shown = checked.astype({name: "str" for name in own if checked[name].dtype == object})
    st.dataframe(
        shown, hide_index=True, column_config=columns, placeholder="–", key=f"checked{suffix}"
    )
    labels = "; ".join(model.label for model in models.values())
    with st.container(horizontal=True):
        widgets.file_button(
            "Excel",
            lambda: export.as_xlsx(export.stamped(checked, chosen.corpus, models=labels)),
            f"stimuli{suffix.replace(' ', '-')}.xlsx",
            type="primary",
        )
        widgets.download(checked, f"stimuli{suffix}", models=labels)


def _low_coverage(table: Table, corpus: Corpus) -> str:
    def describe() -> str:
        return describe_coverage(lemmatise_pairs(table.pairs(table.whole()), corpus), corpus)

    return CACHE.get(key_of("coverage", corpus, uploads.reading_of(table)), describe)


def _column(name: str, checked: pd.DataFrame, suffix: str) -> Any:
    label = name.replace("predicate", "verb").replace("argument", "noun").replace("_", " ")
    if name.startswith("plausibility"):
        return st.column_config.ProgressColumn(
            label, format="%.0f", min_value=0, max_value=100, width=120
        )
    if name.startswith("score"):
        return st.column_config.NumberColumn(label, format="%.3g")
    if "_lemma" in name:
        return widgets.word_column(
            label, checked[name], name.partition("_")[0], f"checked{suffix} {name}"
        )
    return st.column_config.Column(label)


def show_proposals() -> None:
    chosen = sidebar.chosen()
    left, right, _ = st.columns(3)
    verb = inputs.verb_input(left)
    top = right.slider("Pairs of items", 5, 40, 10, 5, key="items", **IN_ADDRESS)
    if not verb or not (model := chosen.fitted()):
        return
    candidates = propose_stimuli(model, verb, top)
    st.caption(
        f"For {word(verb)}: a noun of plausibility 90 or more, and a never-seen one of 25 or less,"
        " within a quarter in frequency and one letter in length. These are candidates: people"
        f" should still norm them. {PLAUSIBILITY}"
    )
    labels = {"count": "seen together"} | {
        f"{kind}_{what}": f"{what} ({sign})"
        for what in ("plausibility", "frequency", "length")
        for kind, sign in (("plausible", "+"), ("implausible", "−"))
    }
    labels |= {"plausible": "plausible (+)", "implausible": "implausible (−)"}
    widgets.table(
        candidates,
        "candidates",
        labels=labels,
        exported=candidates.assign(verb=verb, model=model.label),
        height="content",
    )
    if len(candidates) < top:
        st.caption(f"The corpus has matches for only {len(candidates)} of the best nouns.")
