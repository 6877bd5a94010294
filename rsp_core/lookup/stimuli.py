"""A user's list of pairs, returned in order and whole, with what the corpus and the models say."""

import functools
from collections.abc import Mapping

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.lexicon import Lexicon
from rsp_core.ingest.tables.columns import append_columns
from rsp_core.ingest.tables.table import Table
from rsp_core.lookup.plausibility import THIN_ARGUMENT, THIN_PREDICATE, plausibility
from rsp_core.models.base import Model
from rsp_core.models.helpers.scoring import by_relation
from rsp_core.runtime.progress import each

_SIDES = {"predicate": THIN_PREDICATE, "argument": THIN_ARGUMENT}


def check_stimuli(table: Table, corpus: Corpus, models: Mapping[str, Model]) -> pd.DataFrame:
    """With one model its columns are `score` and `plausibility`; with several, they name it."""
    rows = table.whole()
    pairs = table.pairs(rows).reset_index(drop=True)
    found = pd.concat(
        _look_up(some, corpus, relation) for relation, some in pairs.groupby("relation")
    ).sort_index()
    scored = each(list(models.values()), lambda m: m.name, lambda m: _score(m, corpus, found))
    figures = [
        columns.add_suffix(f"_{label}" if len(models) > 1 else "")
        for label, columns in zip(models, scored, strict=True)
    ]
    evidence = ["predicate_frequency", "argument_frequency", "note"]
    words = found[list(_SIDES)].add_suffix("_lemma")
    ours = pd.concat([found["count"], *figures, found[evidence], words], axis=1)
    return append_columns(rows.reset_index(drop=True), ours)


def _look_up(pairs: pd.DataFrame, corpus: Corpus, relation: str) -> pd.DataFrame:
    if relation not in corpus:
        zeros = dict.fromkeys(["count", "predicate_frequency", "argument_frequency"], 0)
        return pairs.assign(**zeros, note=f"the corpus has no relation “{relation}”")
    found, notes = pairs.copy(), []
    for side, thin in _SIDES.items():
        lexicon = Lexicon.of(corpus, relation, side)
        read = functools.cache(functools.partial(_read, lexicon, thin))
        found[side], found[f"{side}_frequency"], said = zip(*map(read, pairs[side]), strict=True)
        notes.append(said)
    found["count"] = corpus[relation].count(found["predicate"], found["argument"])
    found["note"] = ["; ".join(filter(None, said)) for said in zip(*notes, strict=True)]
    return found


def _read(lexicon: Lexicon, thin: int, typed: str) -> tuple[str, int, str]:
    """The word to look up, its frequency, and what the user should know."""
    kind = lexicon.word_class
    if not typed:
        return typed, 0, f"no {kind} given"
    word = lexicon.resolve(typed) or typed
    frequency = lexicon.frequency(word)
    # "saw" is a verb of its own, but hardly the one that is meant.
    lemma = next(iter(lexicon.lemmas(word)), "") if word == typed else ""
    notes = []
    if frequency and lexicon.frequency(lemma) > 20 * frequency:
        word, frequency = lemma, lexicon.frequency(lemma)
        notes.append(f"“{typed}” is also a rare {kind} of its own")
    if word != typed:
        notes.insert(0, f"“{typed}” read as “{word}”")
    if not frequency:
        notes.append(f"unknown {kind}")
    elif frequency < thin:
        notes.append(f"thin evidence: {kind} seen {frequency}×")
    return word, frequency, "; ".join(notes)


def _score(model: Model, corpus: Corpus, pairs: pd.DataFrame) -> pd.DataFrame:
    figures = np.full((len(pairs), 2), np.nan)
    for relation, rows, verbs, nouns in by_relation(corpus, pairs):
        fitted = model.but().fit(corpus, relation)
        figures[rows] = np.column_stack(
            [fitted.score(verbs, nouns), plausibility(fitted, verbs, nouns)]
        )
    return pd.DataFrame(figures, columns=["score", "plausibility"])
