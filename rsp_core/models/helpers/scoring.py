"""Scores for a table of pairs in any mixture of relations."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.events import parts_of, role_of
from rsp_core.models.base import Model
from rsp_core.models.protocols import ScoresEvents
from rsp_core.numeric.arrays import Floats, Indices


def score_pairs(model: Model, corpus: Corpus, pairs: pd.DataFrame) -> Floats:
    """For the columns `relation`, `predicate` and `argument`; NaN where any is unknown. A model
    that can score whole events also takes in the `others`."""
    if isinstance(model, ScoresEvents):
        return model.score_events(corpus, parts_of(pairs)).figures["score"].to_numpy()
    scores = np.full(len(pairs), np.nan)
    for relation, rows, predicates, arguments in by_relation(corpus, pairs):
        scores[rows] = model.fitted_on(corpus, relation).score(predicates, arguments)
    return scores


def unused_roles(model: Model, items: pd.DataFrame) -> str:
    """A remark on the nouns that a model of pairs must leave out, if there are any."""
    others = parts_of(items)["relation"][len(items) :].unique()
    if isinstance(model, ScoresEvents) or not len(others):
        return ""
    roles = " and the ".join(map(role_of, others[:4]))
    return f"It scores one noun at a time, so its score leaves out the {roles}."


def pair_counts(corpus: Corpus, pairs: pd.DataFrame) -> Indices:
    counts = np.zeros(len(pairs), int)
    for relation, rows, predicates, arguments in by_relation(corpus, pairs):
        counts[rows] = corpus[relation].count(predicates, arguments)
    return counts


def word_frequencies(corpus: Corpus, pairs: pd.DataFrame) -> dict[str, Indices]:
    """Each word's observations in its row's relation."""
    found = {f"{side}_frequency": np.zeros(len(pairs), int) for side in ("predicate", "argument")}
    for relation, rows, predicates, arguments in by_relation(corpus, pairs):
        counts = corpus[relation]
        verbs, nouns = counts.predicates.find(predicates), counts.arguments.find(arguments)
        found["predicate_frequency"][rows] = np.r_[counts.predicate_totals, 0][verbs]
        found["argument_frequency"][rows] = np.r_[counts.argument_totals, 0][nouns]
    return found


def by_relation(
    corpus: Corpus, pairs: pd.DataFrame
) -> Iterator[tuple[str, Indices, list[str], list[str]]]:
    """For each relation that the corpus has: its rows' positions, predicates and arguments."""
    for relation, rows in pairs.groupby("relation").indices.items():
        if relation in corpus:
            some = pairs.iloc[rows]
            yield relation, rows, some["predicate"].tolist(), some["argument"].tolist()
