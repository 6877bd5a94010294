"""A list of items in, the same list with evidence out."""

from collections.abc import Mapping
from functools import partial

import pandas as pd
import streamlit as st

from rsp_core.corpora.lexicon import Lexicon
from rsp_core.ingest.sources import Source, find_sources
from rsp_core.ingest.tables.columns import own_columns
from rsp_core.ingest.tables.table import Table
from rsp_core.lookup.stimuli import check_stimuli, coverage_warning
from rsp_core.lookup.surprisal import surprisal
from rsp_core.models.base import Model
from rsp_core.models.event import Event
from rsp_ui.charts.sentences import shaded
from rsp_ui.export.files import as_xlsx
from rsp_ui.shell import controls, downloads, inputs, recipes, sidebar, uploads, waiting
from rsp_ui.shell.sidebar import Controls
from rsp_ui.shell.text import plain, plain_errors
from rsp_ui.shell.views import View
from rsp_ui.views import checked, conditions

_SCORERS = {
    "event": "Counts alone",
    "event:neural": "Counts and two networks, which read every word",
}
_EXAMPLES = {
    "eat": (
        "item,condition,subject,verb,object 1,good,chef,cooked,spaghetti "
        "1,odd,chef,cooked,democracy "
        "2,good,girl,sipped,lemonade 2,odd,girl,sipped,brick 3,good,gamer,downloaded,app "
        "3,odd,gamer,downloaded,sandwich 4,good,pilot,landed,plane 4,odd,runway,landed,plane"
    ),
    "essen": (
        "verb,noun essen,Nudeln essen,Demokratie aßen,Äpfel trinken,Saft trinken,Leiter lesen,Blorf"
    ),
}


def _example() -> str:
    chosen = sidebar.chosen()
    verbs, nouns = (
        Lexicon.of(chosen.corpus, chosen.relation, side) for side in ("predicate", "argument")
    )
    if chosen.corpus.is_bundled and chosen.relation == "dobj":
        return "\n".join(_EXAMPLES[inputs.example("verb", verbs)].split())
    pairs = pd.DataFrame({chosen.kind: verbs.commonest(1)[0], "noun": nouns.commonest(4)})
    return pairs.to_csv(index=False, lineterminator="\n")


def show() -> None:
    left, right = st.columns(2)
    with right:
        files = uploads.uploaded(
            "And upload tables (CSV, TSV, xlsx, JSON Lines)",
            "stimuli file",
            many=True,
            help=(
                "Your columns and your order are kept. A `relation` or `role` column is read row by"
                " row."
            ),
        )
        first = controls.radio("Score with", "scorer", list(_SCORERS), format_func=_SCORERS.get)
        models = inputs.models_input("More models", "also", [], first=first)
    with left:
        text = uploads.text_area(
            "Paste sentences, pairs or a table, one item a line", "pairs", _example(), height=190
        )
    # The example is nobody's data, and gives way to a file.
    sources = files + uploads.pasted("" if files and text == _example() else text)
    if not sources:
        st.info("Paste or upload some items.")
    for number, source in enumerate(find_sources(sources) if sources else []):
        with plain_errors():
            _show_checked(source, models, f" {number + 1}" * (number > 0))


def _show_checked(source: Source, models: Mapping[str, Model], suffix: str) -> None:
    """`suffix` tells this list's widgets and downloads from those of the others."""
    chosen, results = sidebar.chosen(), st.container()
    if [source] == uploads.pasted(_example()):  # nothing to confirm, and the results come first
        table: Table | None = Table(source, None, chosen.relation)
    else:
        table = uploads.shown_table(source, None, chosen.relation, "stimuli")
    if table is not None:
        with results:  # above how the table was read, so that they are in sight
            _show_results(table, models, suffix)


def _show_results(table: Table, models: Mapping[str, Model], suffix: str) -> None:
    corpus = sidebar.chosen().corpus
    recipes.offer_check(table, models)
    key = "stimuli", corpus.name, corpus.listing, uploads.reading_of(table), *models.values()
    if not corpus.is_public:  # a bundled one's digest would read all its relations
        key += (corpus,)

    def work() -> tuple[pd.DataFrame, str]:
        found = check_stimuli(table, corpus, models)
        return found, coverage_warning(table, corpus, found)

    if not (result := waiting.result(f"Checking{suffix}", key, work, 1.5)):
        return
    found, warning = result
    if warning:
        st.warning(plain(warning))
    first = next(iter(models.values()))
    scale = first.scale(corpus) if isinstance(first, Event) else None
    checked.show(found, table.layout, list(models), scale, suffix)
    with downloads.stating(relation=table.layout.relation):
        with_facts, name = downloads.stamp(), f"stimuli{suffix}"
        downloads.offer("", lambda: as_xlsx(with_facts(found)), name, "xlsx")
        downloads.csv(found, name)
        if "sentence" in table.layout.positions:
            _word_by_word(table, any(model.reads_sentences for model in models.values()), suffix)
        conditions.show(found, suffix)


def _word_by_word(table: Table, has_network: bool, suffix: str) -> None:
    key = f"surprisal{suffix}".replace(" ", "_")
    if not has_network and not controls.toggle("Surprisal, word by word", key):
        return
    st.subheader("Surprisal", anchor=False)
    identity = "surprisal", uploads.reading_of(table)
    words = waiting.result(f"Reading{suffix}", identity, partial(surprisal, table))
    if words is None:
        return
    ours = words.drop(columns=own_columns(words)).rename(columns=lambda n: n.removesuffix("_rsp"))
    with st.container(height=340 if ours["row"].max() > 7 else "content", border=False):
        st.html(shaded(ours[ours["row"] <= checked.MOST_SHOWN]))
    st.caption(
        "In bits: how unexpected each word is to the language model, after the words before it. A "
        "rare word is surprising too, so this is not plausibility. Mark a critical word as "
        f"`*word*`, or name it in a column `critical`. Up to {checked.MOST_SHOWN} "
        "sentences are shown; *Download* has all."
    )
    downloads.csv(words, f"surprisal{suffix}", "Surprisal of each word")


VIEW = View("check-a-list", "Check a list", show, Controls(model=None))
