"""A list of items in, the same list with evidence out."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.lexicon import Lexicon
from rsp_core.corpora.typed import describe_coverage, lemmatise_pairs
from rsp_core.ingest.sources import Source, find_sources
from rsp_core.ingest.tables.columns import own_columns
from rsp_core.ingest.tables.table import Table
from rsp_core.lookup.conditions import MOST_CONDITIONS, compare_conditions, condition_column
from rsp_core.lookup.plausibility import THIN_ARGUMENT, THIN_PREDICATE
from rsp_core.lookup.stimuli import check_stimuli
from rsp_core.models.base import Model
from rsp_core.runtime.cache import CACHE, key_of
from rsp_ui.export.files import as_xlsx
from rsp_ui.shell import controls, downloads, inputs, recipes, sidebar, uploads, waiting, widgets
from rsp_ui.shell.recipes import Word
from rsp_ui.shell.sidebar import Controls
from rsp_ui.shell.text import plain, plain_errors
from rsp_ui.shell.views import View
from rsp_ui.views.proposals import PLAUSIBILITY

_FILE = "stimuli.csv"
_SCORERS = {"event": "Counts alone", "event:neural": "Counts, word vectors and a language model"}
_EXAMPLES = {
    "eat": (
        "subject,verb,object,condition mechanic,checked,brakes,typical "
        "journalist,checked,brakes,odd chef,cooked,spaghetti,typical chef,cooked,democracy,odd "
        "student,wrote,essay,typical horse,wrote,essay,odd gamer,downloaded,app,typical "
        "gamer,downloaded,sandwich,odd"
    ),
    "essen": (
        "verb,noun essen,Nudeln essen,Demokratie aßen,Äpfel trinken,Saft trinken,Leiter lesen,Blorf"
    ),
}
_READING = (
    "**Predicted rating:** what people would give from 1 to 7, with an 80% interval, calibrated on "
    "English ratings. **Score:** 1 is an average item; it is the product of the factors *by* each "
    "source, where *company* is how the nouns go together."
)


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
            "And upload tables (CSV, TSV, xlsx)",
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
    relation = None if (usual := sidebar.chosen().relation) == "dobj" else usual
    recipes.offer(
        [
            *recipes.python_for_all(models),
            f"print(rsp_core.check_stimuli({_FILE!r}, corpus, models, relation={relation!r}))",
        ],
        recipes.command(
            "check",
            Word(_FILE),
            *recipes.options_for(models),
            *["--relation", relation] * bool(relation),
        ),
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
    chosen = sidebar.chosen()
    key = "stimuli", chosen.corpus, uploads.reading_of(table)
    work = partial(check_stimuli, table, chosen.corpus)
    checked = waiting.result(
        f"Checking{suffix}", (*key, *models.values()), partial(work, models), 0.2
    )
    is_final = checked is not None
    if checked is None and waiting.is_running(f"Checking{suffix}"):
        st.caption("Meanwhile, here is what RSP says of each item's main noun.")
        checked = waiting.for_upload(f"A first look{suffix}", key, work)
    if checked is None:
        return

    if warning := _low_coverage(table, chosen.corpus):
        st.warning(plain(warning))
    own = own_columns(checked)
    columns = {name: _column(name, checked, suffix) for name in checked if name not in own}
    # What a reader wants first stands next to their own columns.
    has_ratings = any(name.startswith("predicted_") for name in columns)
    verdict = "predicted_" if has_ratings else "plausibility"
    first = [
        name for start in (verdict, "reason", "note") for name in columns if name.startswith(start)
    ]
    shown = _showable(checked, own)[list(dict.fromkeys([*own, *first, *columns]))]
    st.dataframe(
        shown, hide_index=True, column_config=columns, placeholder="–", key=f"checked{suffix}"
    )
    has_percentiles = any(name.startswith("plausibility") for name in columns)
    st.caption(
        f"{_READING * has_ratings} {PLAUSIBILITY * has_percentiles} Notes mark inflected forms, "
        f"stand-ins for unknown words, and thin evidence (a verb seen under {THIN_PREDICATE} "
        f"times, a noun under {THIN_ARGUMENT})."
    )
    if is_final:
        with downloads.stating(relation=table.layout.relation):
            with_facts, name = downloads.stamp(), f"stimuli{suffix}"
            downloads.offer("", lambda: as_xlsx(with_facts(checked)), name, "xlsx")
            downloads.csv(checked, name)
            _conditions(checked, suffix)


def _conditions(checked: pd.DataFrame, suffix: str) -> None:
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
        summary, findings, against = compare_conditions(checked, names[number])
        st.markdown("\n".join(f"- {plain(finding)}" for finding in findings))
        widgets.table(summary, f"conditions{suffix}")
        if len(against):
            st.markdown("**Items that go against their condition**")
            st.dataframe(
                _showable(against, own_columns(checked)), hide_index=True, key=f"against{suffix}"
            )
            downloads.csv(against, f"against their condition{suffix}")
        else:
            st.caption("No item scores like another condition that clearly differs from its own.")


def _showable(table: pd.DataFrame, own: list[str]) -> pd.DataFrame:
    """A workbook's column can mix numbers, dates and text, which the browser's table cannot."""
    return table.astype({name: "str" for name in own if table[name].dtype == object})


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
    if name.startswith("predicted_rating"):
        return st.column_config.ProgressColumn(
            label, format="%.1f", min_value=1, max_value=7, width=130
        )
    if name.startswith("predicted_"):
        return st.column_config.NumberColumn(label.removeprefix("predicted "), format="%.1f")
    if checked[name].dtype == float:
        return st.column_config.NumberColumn(label, format="%.3g")
    if name.startswith(("predicate_lemma", "argument_lemma")):
        return widgets.word_column(
            label, checked[name], name.partition("_")[0], f"checked{suffix} {name}"
        )
    return st.column_config.Column(label)


VIEW = View("check-a-list", "Check a list", show, Controls(model=None))
