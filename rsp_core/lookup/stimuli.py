"""A user's list of items, returned in order and whole, with what the corpus and the models say."""

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.events import in_sentence_order, parts_of, role_of
from rsp_core.corpora.typed import lemmatise_pairs
from rsp_core.corpora.words import predicate_kind
from rsp_core.ingest.load import Given
from rsp_core.ingest.tables.columns import append_columns
from rsp_core.ingest.tables.table import Table
from rsp_core.lookup.plausibility import THIN_ARGUMENT, THIN_PREDICATE, plausibility
from rsp_core.models.base import Model
from rsp_core.models.helpers.evidence import OPPOSITE
from rsp_core.models.helpers.scoring import by_relation, pair_counts, score_pairs, word_frequencies
from rsp_core.models.naming import Models, labelled
from rsp_core.models.protocols import EventScores, ScoresEvents
from rsp_core.numeric.arrays import Floats
from rsp_core.runtime.progress import each

_SIDES = {"predicate": THIN_PREDICATE, "argument": THIN_ARGUMENT}
_NOTABLE = 1.1  # a source's factor, from which it is named as a reason


def check_stimuli(
    stimuli: Given | Table,
    corpus: Corpus,
    models: Models = "rsp",
    *,
    relation: str | None = None,
    are_lemmas: bool = False,
) -> pd.DataFrame:
    """The user's rows, with each item's `count`, `score`, `plausibility`, word frequencies, lemmas,
    and a `note` on words that are unknown, rare or ambiguous.

    An event also gets a score for each part, and its plausibility is that of its weakest part.
    The model `event` adds a predicted rating with an 80% interval, and the factor `by_` each of its
    sources. A model that compares roles says whether a noun is `likelier` the agent or the patient.

    Args:
        stimuli: A file, DataFrame or `Table` with an item in each row: a verb and a noun in any
            form, a verb with several roles, or a sentence.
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
    scored = each(list(models.values()), lambda m: m.name, lambda m: _score(m, corpus, found))
    thin = (_thin_evidence(found, side) for side in _SIDES)
    notes = zip(found["note"], *thin, *(said for _, said in scored), strict=True)
    found["note"] = ["; ".join(filter(None, dict.fromkeys(said))) for said in notes]
    for columns, _ in scored:
        if "reason" in columns:
            columns["reason"] = columns["reason"].where(columns["reason"] != "", found["note"])
    figures = [
        columns.add_suffix(f"_{label}" if len(models) > 1 else "")
        for label, (columns, _) in zip(models, scored, strict=True)
    ]
    evidence = ["predicate_frequency", "argument_frequency", "note"]
    words = found[list(_SIDES)].add_suffix("_lemma")
    if "others" in found:
        words = words.assign(
            argument_role=found["relation"].map(role_of), other_lemmas=found["others"]
        )
    ours = pd.concat([found["count"], *figures, found[evidence], words], axis=1)
    return append_columns(rows.reset_index(drop=True), ours)


def _thin_evidence(pairs: pd.DataFrame, side: str) -> list[str]:
    kinds = pairs["relation"].map(predicate_kind if side == "predicate" else lambda _: "noun")
    return [
        f"thin evidence: {kind} seen {frequency}×" if 0 < frequency < _SIDES[side] else ""
        for kind, frequency in zip(kinds, pairs[f"{side}_frequency"], strict=True)
    ]


def _score(model: Model, corpus: Corpus, items: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """The model's columns, and what it has to say on each item."""
    parts = parts_of(items)
    figures, scores, notes = _event_scores(model, corpus, parts)
    owners = parts["item"].to_numpy()
    if isinstance(model, ScoresEvents):  # a verb may have other stand-ins for each role
        others = zip(parts["relation"][len(items) :], notes[len(items) :], strict=True)
        notes[len(items) :] = [note and f"{role_of(name)}: {note}" for name, note in others]
    said = (
        pd.Series(notes)
        .groupby(owners)
        .agg(lambda some: "; ".join(filter(None, dict.fromkeys(some))))
    )
    if not model.is_costly:
        figures.insert(1, "plausibility", _plausibility(model, corpus, parts))
    if "predicted_rating" in figures:
        figures["reason"] = _reasons(figures.filter(regex="^by_"), parts, scores)
    roles = parts["relation"].map(role_of)
    if len(parts) > len(items):
        for role in roles[
            parts["relation"].map(in_sentence_order).sort_values(kind="stable").index
        ].unique():
            figures[f"{role}_part"] = pd.Series(scores, owners)[(roles == role).to_numpy()]
    if model.compares_relations and all(relation in corpus for relation in OPPOSITE):
        likelier = _likelier_roles(model, corpus, parts, scores)
        for role in roles[likelier != ""].unique():
            own = pd.Series(likelier, owners)[(roles == role).to_numpy()]
            figures[f"{role}_likelier"] = own.reindex(figures.index, fill_value="")
    return figures, said.tolist()


def _event_scores(model: Model, corpus: Corpus, parts: pd.DataFrame) -> EventScores:
    if isinstance(model, ScoresEvents):
        return model.score_events(corpus, parts)
    scores, size = score_pairs(model, corpus, parts), parts["item"].nunique()
    roles = parts["relation"][size:].map(role_of)
    notes = [""] * size + [f"the score of {model.name} leaves out the {role}" for role in roles]
    return EventScores(pd.DataFrame({"score": scores[:size]}), scores, notes)


def _plausibility(model: Model, corpus: Corpus, parts: pd.DataFrame) -> Floats:
    """Of the weakest part that the model's score takes in."""
    used = parts if isinstance(model, ScoresEvents) else parts.drop_duplicates("item")
    figures = np.full(len(used), np.nan)
    for relation, rows, verbs, nouns in by_relation(corpus, used):
        figures[rows] = plausibility(model.fitted_on(corpus, relation), verbs, nouns)
    return pd.Series(figures).groupby(used["item"].to_numpy()).min(skipna=False).to_numpy()


def _likelier_roles(
    model: Model, corpus: Corpus, parts: pd.DataFrame, scores: Floats
) -> np.ndarray:
    """For each subject and object, "agent" or "patient"; else ""."""
    asked = np.flatnonzero(parts["relation"].isin(OPPOSITE) & ~np.isnan(scores))
    found = np.full(len(parts), "", object)
    if len(asked):
        own = parts.iloc[asked]
        swapped = own.assign(relation=own["relation"].map(OPPOSITE))
        lead = (scores[asked] - score_pairs(model, corpus, swapped)) * np.where(
            own["relation"] == "nsubj", 1, -1
        )
        found[asked] = np.select([lead > 0, lead < 0], ["agent", "patient"], "")
    return found


def _reasons(factors: pd.DataFrame, parts: pd.DataFrame, scores: Floats) -> list[str]:
    """Which sources speak for each item and which against, and its weakest part."""
    names = factors.columns.str.removeprefix("by_").str.replace("_", " ")
    by_item = pd.Series(scores).fillna(np.inf).groupby(parts["item"].to_numpy())
    weakest = (
        parts["relation"].map(role_of)[by_item.idxmin()].where(by_item.size().to_numpy() > 1, "")
    )
    reasons = []
    for row, role in zip(factors.to_numpy(), weakest, strict=True):
        sides = {"for": names[row > _NOTABLE], "against": names[row < 1 / _NOTABLE]}
        said = [f"{side}: {', '.join(some)}" for side, some in sides.items() if len(some)]
        said = (said or ["no source leans either way"]) + [f"weakest part: {role}"] * bool(role)
        reasons.append("" if np.isnan(row).any() else "; ".join(said))
    return reasons
