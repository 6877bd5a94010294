"""From a build's raw counts to a corpus: an optional word filter, thresholds, and a record."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.words import normalise, predicate_kind
from rsp_core.errors import InputError
from rsp_core.ingest.sources import Source
from rsp_core.ingest.syntax.account import COUNTED
from rsp_core.ingest.tally import KEYS, MOST_PROBLEMS_KEPT, Tally
from rsp_core.phrases import number_of
from rsp_core.runtime.cache import Lazy

WORD_CLASSES = ("verb", "noun", "adjective")


@dataclass(frozen=True)
class Pruning:
    """By default nothing is pruned. Thresholds count within a relation, after the word filter."""

    min_predicate: int = 1
    min_argument: int = 1
    vocabulary: Mapping[str, frozenset[str]] | None = field(default=None, repr=False)
    relations: tuple[str, ...] = ()  # those to keep; by default, all


def read_vocabulary(source: Source) -> dict[str, frozenset[str]]:
    """One word a line. A tab and one of `WORD_CLASSES` after it confine the word to that class."""
    listed: dict[str, set[str]] = {word_class: set() for word_class in WORD_CLASSES}
    with source.text() as lines:
        for number, line in enumerate(lines, 1):
            word, _, word_class = map(normalise, line.partition("\t"))
            if word_class and word_class not in listed:
                raise InputError(
                    f"{source.name}, line {number}: “{word_class}” is not one of "
                    f"{', '.join(WORD_CLASSES)}."
                )
            for each in [word_class] if word_class else WORD_CLASSES:
                listed[each].add(word)
    return {word_class: frozenset(words) for word_class, words in listed.items()}


def prune(pairs: pd.DataFrame, pruning: Pruning) -> tuple[pd.DataFrame, dict[str, int]]:
    """The pairs that stay, and how many observations went for each reason."""
    dropped: dict[str, int] = {}

    def keep(reason: str, kept: pd.Series) -> None:
        nonlocal pairs
        if not kept.all():
            dropped[reason] = int(pairs["count"][~kept].sum())
            pairs = pairs[kept]

    if pruning.relations:
        keep("observations in other relations", pairs["relation"].isin(pruning.relations))
    if listed := pruning.vocabulary:
        has_adjective = pairs["relation"].map(predicate_kind) == "adjective"
        is_verb, is_adjective = (pairs["predicate"].isin(listed[k]) for k in ("verb", "adjective"))
        is_listed = is_adjective.where(has_adjective, is_verb) & pairs["argument"].isin(
            listed["noun"]
        )
        keep("observations outside the word list", is_listed)
    for side, least in (("predicate", pruning.min_predicate), ("argument", pruning.min_argument)):
        if least > 1:
            totals = pairs.groupby(["relation", side], observed=True)["count"].transform("sum")
            keep(f"observations of {side}s seen fewer than {least} times", totals >= least)
    return pairs, dropped


def make_corpus(tally: Tally, pruning: Pruning, name: str, /, **provenance: Any) -> Corpus:
    if not len(tally.pairs):
        found = "; ".join(tally.problems[:3]) or "no verb or adjective there has a common noun"
        raise InputError(f"No pairs were found: {found}.")
    pairs, dropped = prune(tally.pairs.to_pandas(categories=KEYS), pruning)
    if pairs.empty:
        raise InputError("Pruning leaves no pairs. Lower the thresholds, or widen the word list.")
    record = {**_record(tally), **tally.record}
    record |= {key: value for key, value in provenance.items() if value is not None}
    record["skipped"] = dict(Counter(record["skipped"]) + Counter(dropped))
    for key in ("min_predicate", "min_argument"):
        record[key] = max(record.get(key, 1), getattr(pruning, key))
    kept = pairs[KEYS].itertuples(index=False, name=None) if tally.examples else ()
    examples = {triple: tally.examples[triple] for triple in kept if triple in tally.examples}
    corpus = Corpus.from_pairs(pairs, name=name, provenance=record, examples=examples)
    return corpus.with_genres(_genres_within(tally.genres, pairs) if dropped else tally.genres)


def _genres_within(
    genres: Mapping[str, Lazy[Corpus]], kept: pd.DataFrame
) -> dict[str, Lazy[Corpus]]:
    left = {
        name: genre().to_frame().merge(kept[KEYS].astype("str")) for name, genre in genres.items()
    }
    return {
        name: Lazy.of(Corpus.from_pairs(pairs, provenance=genres[name]().provenance))
        for name, pairs in left.items()
        if len(pairs)
    }


def _record(tally: Tally) -> dict[str, Any]:
    words = {
        f"{what} ({number_of(n, 'observations')})": what for what, n in tally.words.most_common()
    }
    languages = [code for code, _ in tally.languages.most_common() if code]
    mixture = [f"The inputs are in several languages: {', '.join(languages)}."]
    facts = {
        **tally.inputs,
        "language": next(iter(languages), None),
        "pipeline": ", ".join(tally.pipelines),
        "words": "; ".join(words if len(words) > 1 else words.values()) or "as in the table",
        "dependencies": dict(
            sorted(tally.dependencies.most_common(), key=lambda kind: kind[0] != COUNTED)
        ),
        "notes": mixture * (len(languages) > 1) + tally.notes[: 2 * MOST_PROBLEMS_KEPT],
    }
    known = {key: fact for key, fact in facts.items() if fact}
    return {"read": dict(tally.read), "skipped": dict(tally.skipped), **known}
