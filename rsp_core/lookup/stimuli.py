"""A user's list of items, returned in order and whole, with what the corpus and the models say."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.events import in_sentence_order, others_in_words, parts_of, role_of
from rsp_core.corpora.typed import LOW_COVERAGE, describe_coverage, lemmatise_pairs
from rsp_core.corpora.words import predicate_kind
from rsp_core.errors import InputError, UnavailableError
from rsp_core.ingest.load import Given
from rsp_core.ingest.syntax.sentences.items import items_of, plain_texts, readings_of
from rsp_core.ingest.syntax.sentences.reading import Reading
from rsp_core.ingest.tables.columns import append_columns, own_columns
from rsp_core.ingest.tables.hints import Hints
from rsp_core.ingest.tables.table import Table
from rsp_core.lookup import item_words
from rsp_core.lookup.plausibility import THIN_ARGUMENT, THIN_PREDICATE, plausibility
from rsp_core.lookup.surprisal import critical_surprisals
from rsp_core.lookup.verdict import why_untested
from rsp_core.models.base import Model
from rsp_core.models.event.evidence import OPPOSITE
from rsp_core.models.helpers.scoring import by_relation, pair_counts, score_pairs, word_frequencies
from rsp_core.models.naming import Models, labelled
from rsp_core.models.protocols import EventScores, ScoresEvents, ScoresParts
from rsp_core.numeric.arrays import Floats
from rsp_core.runtime.progress import each

_SIDES = {"predicate": THIN_PREDICATE, "argument": THIN_ARGUMENT}


def check_stimuli(
    stimuli: Given | Table,
    corpus: Corpus,
    models: Models = "event",
    *,
    relation: str | None = None,
    are_lemmas: bool = False,
    hints: Hints | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """The user's rows, with what each model says of the item, and with its words' counts, lengths
    and frequencies. A `note` names words that are unknown, rare or ambiguous.

    The model `event` gives a `predicted_rating` from 1 to 7 with its interval, a `verdict` and a
    `reason`, wherever those were tested. For a sentence, `read` says what was scored, and
    `left_out` what was not. docs/stimuli.md lists all columns.

    Args:
        stimuli: A file, DataFrame or `Table` with an item in each row: a verb and a noun in any
            form, a verb with several roles, or a sentence.
        corpus: Where to look them up.
        models: A model or its name, a list of them, or a mapping from labels to them. With
            several, each model's columns end in its label.
        relation: Of rows that name none. A `Table` has its own.
        are_lemmas: Take every word that the corpus has as it is, even "saw" and "found".
        hints, encoding: How to read the table, as in `load_corpus`.

    >>> import rsp_core
    >>> items = pd.DataFrame({"verb": ["ate"], "noun": ["apples"]})
    >>> check_stimuli(items, rsp_core.load_corpus("english"))["note"][0]
    '“ate” read as “eat”; “apples” read as “apple”'
    """
    table = (
        stimuli
        if isinstance(stimuli, Table)
        else Table.of(stimuli, None, relation, hints, encoding)
    )
    models, rows = labelled(models), table.whole()
    sentences = table.sentences(rows)
    readings = None if sentences is None else _readings(sentences, table.name, models.values())
    typed = table.pairs(rows).reset_index(drop=True) if readings is None else items_of(readings)
    found = lemmatise_pairs(typed, corpus, are_lemmas=are_lemmas)
    found = found.assign(count=pair_counts(corpus, found), **word_frequencies(corpus, found))
    scored = each(
        list(models.values()), lambda m: m.name, lambda m: _score(m, corpus, found, readings)
    )
    notes = [found["note"], *(_thin_evidence(found, side) for side in _SIDES)]
    reads_all = [model.reads_sentences for model in models.values()]
    if readings and all(reads_all):  # then the parse and its words hardly matter
        notes = [["" if reading.text else "no sentence given" for reading in readings]]
    notes += [said for _, said in scored]

    written = item_words.written_parts(parts_of(typed), readings)
    measures = item_words.word_measures(written, len(rows), corpus.language)
    if sentences and readings:
        texts = [each.text for each in readings]
        critical = item_words.critical_words(sentences, rows)
        notes.append([each.note for each in critical])
        measures = measures.join(_of_sentences(texts, critical, corpus.language, any(reads_all)))

    found["note"] = [_joined(said) for said in zip(*notes, strict=True)]
    figures = []
    for label, (columns, _) in zip(models, scored, strict=True):
        if "reason" in columns:
            columns["reason"] = columns["reason"].where(columns["reason"] != "", found["note"])
        figures.append(columns.add_suffix(f"_{label}") if len(models) > 1 else columns)
    evidence = ["predicate_frequency", "argument_frequency", "note"]
    words = found[list(_SIDES)].add_suffix("_lemma")
    if "others" in found:
        words = words.assign(
            argument_role=found["relation"].map(role_of),
            other_lemmas=others_in_words(found["others"]),
        )
    ours = pd.concat([found["count"], *figures, found[evidence], words, measures], axis=1)
    return append_columns(rows.reset_index(drop=True), ours)


def coverage_warning(table: Table, corpus: Corpus, checked: pd.DataFrame) -> str:
    """If some model scores too few of the items: which words the corpus lacks. Else ""."""
    scores = checked.drop(columns=own_columns(checked)).filter(regex="^score")
    if scores.notna().mean().min() >= LOW_COVERAGE:
        return ""
    return describe_coverage(lemmatise_pairs(table.pairs(table.whole()), corpus), corpus)


def _joined(notes: Iterable[str]) -> str:
    return "; ".join(filter(None, dict.fromkeys(notes)))


def _readings(sentences: list[str], where: str, models: Iterable[Model]) -> list[Reading]:
    try:
        return readings_of(sentences, where)
    except (UnavailableError, InputError):  # there is no parser for them
        if not all(model.reads_sentences for model in models):
            raise
        return [Reading(text, [], []) for text in plain_texts(sentences)]


def _of_sentences(
    texts: list[str], critical: list[item_words.Critical], language: str | None, has_network: bool
) -> pd.DataFrame:
    lengths = pd.DataFrame({"sentence_length": pd.array([len(t) or None for t in texts], "Int64")})
    words = [
        text[slice(*own.span)] if own.span else ""
        for text, own in zip(texts, critical, strict=True)
    ]
    if not any(words):
        return lengths
    columns = item_words.measures_of(words, language)
    if has_network:
        columns["surprisal"] = critical_surprisals(texts, critical)
    return lengths.assign(critical_word=words).join(columns.add_prefix("critical_word_"))


def _thin_evidence(pairs: pd.DataFrame, side: str) -> list[str]:
    kinds = pairs["relation"].map(predicate_kind if side == "predicate" else lambda _: "noun")
    return [
        f"thin evidence: {kind} seen {frequency}×" if 0 < frequency < _SIDES[side] else ""
        for kind, frequency in zip(kinds.tolist(), pairs[f"{side}_frequency"].tolist(), strict=True)
    ]


def _score(
    model: Model, corpus: Corpus, items: pd.DataFrame, readings: list[Reading] | None
) -> tuple[pd.DataFrame, list[str]]:
    """The model's columns, and what it has to say on each item."""
    parts, size = parts_of(items), len(items)
    figures, scores, notes = _event_scores(model, corpus, parts)
    owners, roles = parts["item"].to_numpy(), parts["relation"].map(role_of)
    said: list[list[str]] = [[] for _ in range(size)]
    for part, (item, note) in enumerate(zip(owners, notes, strict=True)):
        is_named = note and part >= size and isinstance(model, ScoresEvents)
        said[item].append(f"{roles[part]}: {note}" if is_named else note)
    is_scored = ~np.isnan(scores) & figures["score"].notna().to_numpy()[owners]
    if not isinstance(model, ScoresEvents):
        is_scored[size:] = False
    if not model.is_costly:
        _add_ranks(figures, model, corpus, parts[is_scored])
    if readings and model.reads_sentences:
        figures["read"] = ["every word" if reading.text else "" for reading in readings]
    elif readings:
        figures = figures.join(item_words.what_was_read(readings, parts, is_scored))
    elif isinstance(model, ScoresEvents) and not model.reads_sentences:
        for part in parts.index[~is_scored & figures["score"].notna().to_numpy()[owners]]:
            said[owners[part]].append(f"the {roles[part]} is left out")

    by_role = pd.DataFrame({"item": owners, "role": roles, "part": scores})
    order = roles[parts["relation"].map(in_sentence_order).sort_values(kind="stable").index]
    if len(parts) > size and by_role["part"].notna().any():
        worst = by_role.groupby(["item", "role"])["part"].min().unstack()
        figures = figures.join(worst[order.unique()].add_suffix("_part"))
    if model.compares_relations and all(relation in corpus for relation in OPPOSITE):
        likelier = by_role.assign(likelier=_likelier_roles(model, corpus, parts, scores))
        likelier = likelier[likelier["likelier"] != ""].drop_duplicates(["item", "role"])
        for role, own in likelier.set_index("item").groupby("role", sort=False)["likelier"]:
            figures[f"{role}_likelier"] = own.reindex(figures.index, fill_value="")
    return figures, list(map(_joined, said))


def _event_scores(model: Model, corpus: Corpus, parts: pd.DataFrame) -> EventScores:
    if isinstance(model, ScoresEvents):
        return model.score_events(corpus, parts)
    scores, size = score_pairs(model, corpus, parts), parts["item"].nunique()
    roles = parts["relation"][size:].map(role_of)
    notes = [""] * size + [f"the score of {model.name} leaves out the {role}" for role in roles]
    return EventScores(pd.DataFrame({"score": scores[:size]}), scores, notes)


def _add_ranks(figures: pd.DataFrame, model: Model, corpus: Corpus, parts: pd.DataFrame) -> None:
    """Where the model gives no verdict: the rank of the weakest of these scored parts."""
    if "verdict" in figures:
        parts = parts[(figures["verdict"] == "").to_numpy()[parts["item"]]]
    ranks = np.full(len(parts), np.nan)
    for relation, rows, verbs, nouns in by_relation(corpus, parts):
        ranks[rows] = plausibility(model.fitted_on(corpus, relation), verbs, nouns)
    weakest = pd.Series(ranks).groupby(parts["item"].to_numpy()).min(skipna=False)
    if "verdict" not in figures:
        figures.insert(1, "plausibility", weakest)
        return
    if (figures["verdict"] == "").all():  # or the column would mix chances and ranks
        figures["plausibility"] = weakest
    relations = parts.drop_duplicates("item").set_index("item")["relation"]
    figures.loc[weakest.index, "reason"] = [
        _rank_in_words(rank) + why_untested(corpus, relations[item])
        for item, rank in weakest.items()
    ]


def _rank_in_words(rank: float) -> str:
    if np.isnan(rank):
        return ""
    return f"It ranks above {rank:.0f}% of equally common nouns, by its lowest role. "


def _likelier_roles(
    model: Model, corpus: Corpus, parts: pd.DataFrame, scores: Floats
) -> np.ndarray:
    """For each subject and object, "agent" or "patient"; else ""."""
    asked = np.flatnonzero(parts["relation"].isin(OPPOSITE) & ~np.isnan(scores))
    found = np.full(len(parts), "", object)
    if len(asked):
        own = parts.iloc[asked][["relation", "predicate", "argument"]]
        swapped = own.assign(relation=own["relation"].map(OPPOSITE))
        if isinstance(model, ScoresParts):
            other = model.score_parts(corpus, parts_of(swapped))
        else:
            other = score_pairs(model, corpus, swapped)
        lead = (scores[asked] - other) * np.where(own["relation"] == "nsubj", 1, -1)
        found[asked] = np.select([lead > 0, lead < 0], ["agent", "patient"], "")
    return found
