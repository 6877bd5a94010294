"""A user's list of pairs, returned in order and whole, with what the corpus and the models say."""

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.lexicon import lemmatise_pairs
from rsp_core.corpora.words import predicate_kind
from rsp_core.ingest.load import Given
from rsp_core.ingest.tables.columns import append_columns
from rsp_core.ingest.tables.table import Table
from rsp_core.lookup.plausibility import THIN_ARGUMENT, THIN_PREDICATE, plausibility
from rsp_core.models.base import Model
from rsp_core.models.helpers.scoring import by_relation, pair_counts, word_frequencies
from rsp_core.models.naming import Models, labelled
from rsp_core.runtime.progress import each

_SIDES = {"predicate": THIN_PREDICATE, "argument": THIN_ARGUMENT}


def check_stimuli(
    stimuli: Given | Table,
    corpus: Corpus,
    models: Models = "rsp",
    *,
    relation: str | None = None,
    are_lemmas: bool = False,
) -> pd.DataFrame:
    """The user's rows, with each pair's `count`, `score`, `plausibility`, word frequencies, lemmas,
    and a `note` on words that are unknown, rare or ambiguous.

    Args:
        stimuli: A file, DataFrame or `Table` with a verb and a noun in each row, in any form.
        corpus: Where to look them up.
        models: A model or its name, a list of them, or a mapping from labels to them. With
            several, each `score` and `plausibility` column ends in its model's label.
        relation: Of rows that name none. A `Table` has its own.
        are_lemmas: Take every word that the corpus has as it is, even "saw" and "found".

    >>> import rsp_core
    >>> items = pd.DataFrame({"verb": ["ate"], "noun": ["apples"]})
    >>> check_stimuli(items, rsp_core.load_corpus("english"))["note"][0]
    '“ate” read as “eat”; “apples” read as “apple”'
    """
    table = stimuli if isinstance(stimuli, Table) else Table.of(stimuli, relation=relation)
    models, rows = labelled(models), table.whole()
    found = lemmatise_pairs(table.pairs(rows).reset_index(drop=True), corpus, are_lemmas=are_lemmas)
    found = found.assign(count=pair_counts(corpus, found), **word_frequencies(corpus, found))
    notes = zip(found["note"], *(_thin_evidence(found, side) for side in _SIDES), strict=True)
    found["note"] = ["; ".join(filter(None, said)) for said in notes]
    scored = each(list(models.values()), lambda m: m.name, lambda m: _score(m, corpus, found))
    figures = [
        columns.add_suffix(f"_{label}" if len(models) > 1 else "")
        for label, columns in zip(models, scored, strict=True)
    ]
    evidence = ["predicate_frequency", "argument_frequency", "note"]
    words = found[list(_SIDES)].add_suffix("_lemma")
    ours = pd.concat([found["count"], *figures, found[evidence], words], axis=1)
    return append_columns(rows.reset_index(drop=True), ours)


def _thin_evidence(pairs: pd.DataFrame, side: str) -> list[str]:
    kinds = pairs["relation"].map(predicate_kind if side == "predicate" else lambda _: "noun")
    return [
        f"thin evidence: {kind} seen {frequency}×" if 0 < frequency < _SIDES[side] else ""
        for kind, frequency in zip(kinds, pairs[f"{side}_frequency"], strict=True)
    ]


def _score(model: Model, corpus: Corpus, pairs: pd.DataFrame) -> pd.DataFrame:
    figures = np.full((len(pairs), 2), np.nan)
    for relation, rows, verbs, nouns in by_relation(corpus, pairs):
        fitted = model.fitted_on(corpus, relation)
        figures[rows] = np.column_stack(
            [fitted.score(verbs, nouns), plausibility(fitted, verbs, nouns)]
        )
    return pd.DataFrame(figures, columns=["score", "plausibility"])
