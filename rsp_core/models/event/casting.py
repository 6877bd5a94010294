"""From the words of items to what the formula takes: the evidence on each part, and its company."""

import functools
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.events import RECIPIENT
from rsp_core.corpora.names import split_name
from rsp_core.models.event import formula, stand_ins
from rsp_core.models.event.evidence import evidence_of
from rsp_core.models.event.slots import slots_of
from rsp_core.models.event.space import Space, space_of
from rsp_core.numeric.arrays import Floats, Indices
from rsp_core.phrases import listed

# No corpus counts indirect objects. Whatever its verb, a recipient is one that can be given to.
_AS_RECIPIENT = "pp_to", "give"
_FEWEST_PHRASES = 5  # that a verb needs with a preposition, for a sentence's phrase to be scored
_USUAL_COMPANY = 0.35  # about the mean of each such figure


@dataclass(frozen=True)
class Cast:
    """The parts, in the corpus's words. `cells` has a row for each `part` and each of its
    stand-ins: the `relation`, and the positions of its `verb` and `noun` in the space."""

    parts: pd.DataFrame
    cells: pd.DataFrame

    @property
    def is_known(self) -> np.ndarray:
        return np.bincount(self.cells["part"], minlength=len(self.parts)) > 0

    def only(self, is_kept: np.ndarray) -> "Cast":
        """With no cells for the other parts."""
        return Cast(self.parts, self.cells[is_kept[self.cells["part"]]].reset_index(drop=True))

    def mean(self, of_cells: Floats) -> Floats:
        """For each part, over its stand-ins; zeros if it has none."""
        sums, owners = (
            np.zeros((len(self.parts), of_cells.shape[1]), np.float32),
            self.cells["part"],
        )
        np.add.at(sums, owners, of_cells)
        return sums / np.maximum(np.bincount(owners, minlength=len(sums)), 1)[:, None].astype("f")


def cast_of(corpus: Corpus, parts: pd.DataFrame) -> Cast:
    """`parts` is what `parts_of` gives."""
    space = space_of(corpus)

    @functools.cache
    def verbs_for(relation: str, word: str) -> list[int]:
        known = space.predicates(relation)
        return known.vocabulary.find(stand_ins.for_predicate(word, known)).tolist()

    @functools.cache
    def nouns_for(word: str) -> list[int]:
        return space.nouns.vocabulary.find(stand_ins.for_noun(word, corpus, space)).tolist()

    cells = []
    columns = (parts[name].tolist() for name in ("relation", "predicate", "argument"))
    for part, (relation, predicate, argument) in enumerate(zip(*columns, strict=True)):
        if relation == RECIPIENT and relation not in corpus and predicate:
            relation, predicate = _AS_RECIPIENT
        if relation in corpus:
            for verb in verbs_for(relation, predicate):
                cells += [(part, relation, verb, noun) for noun in nouns_for(argument)]
    table = pd.DataFrame(cells, columns=["part", "relation", "verb", "noun"])
    table = table.astype(dict.fromkeys(("part", "verb", "noun"), int))
    if "sentence" in parts:
        table = table[~_is_rare_phrase(corpus, space, table)].reset_index(drop=True)
    return Cast(parts, table)


def _is_rare_phrase(corpus: Corpus, space: Space, cells: pd.DataFrame) -> np.ndarray:
    is_rare = np.zeros(len(cells), bool)
    for relation, rows in cells.groupby("relation").indices.items():
        if relation.startswith("pp_"):
            totals = slots_of(corpus, space, relation).verb_totals
            is_rare[rows] = totals[cells["verb"].to_numpy()[rows]] < _FEWEST_PHRASES
    return is_rare


def stand_in_notes(corpus: Corpus, cast: Cast) -> list[str]:
    """For each part, which of its words were counted as others."""
    space, typed = space_of(corpus), cast.parts[["relation", "predicate", "argument"]].to_numpy()
    used: list[dict[str, list[str]]] = [{} for _ in typed]
    for part, relation, verb, noun in cast.cells.to_numpy():
        role, predicate, argument = typed[part]
        counted = {argument: space.nouns.vocabulary.words[noun]}
        if role != RECIPIENT:
            counted[predicate] = space.predicates(relation).vocabulary.words[verb]
        for word, stand_in in counted.items():
            if word != stand_in:
                used[part].setdefault(split_name(word)[0], []).append(stand_in)
    return [
        "; ".join(f"“{word}” counted as {listed(sorted(set(by)))}" for word, by in words.items())
        for words in used
    ]


def cell_evidence(corpus: Corpus, cast: Cast) -> Floats:
    """A row for each of the cast's cells, of which there must be one."""
    verbs, nouns = cast.cells["verb"].to_numpy(), cast.cells["noun"].to_numpy()
    groups = cast.cells.groupby("relation").indices
    found = [evidence_of(corpus, name, verbs[rows], nouns[rows]) for name, rows in groups.items()]
    return np.vstack(found)[np.argsort(np.concatenate(list(groups.values())))]


def items_of(corpus: Corpus, cast: Cast) -> tuple[Indices, formula.Items]:
    """The items that have a known part, and those parts."""
    known = cast.parts[cast.is_known]
    numbers, row = np.unique(known["item"], return_inverse=True)
    column = known.groupby("item").cumcount().to_numpy()
    parts = np.full((len(numbers), column.max(initial=0) + 1), -1)
    parts[row, column] = np.flatnonzero(cast.is_known)
    roles = formula.roles_of(cast.parts["relation"])
    forms = np.where((parts >= 0).sum(axis=1) > 1, formula.EVENT, formula.PAIR)
    if "unread" in cast.parts:  # a sentence of one plain clause is an event like any other
        by_item = cast.parts.assign(is_known=cast.is_known).groupby("item")
        is_whole = by_item["is_known"].all() & by_item["unread"].max().eq(0)
        forms[by_item["predicate"].nunique().to_numpy()[numbers] > 1] = formula.SENTENCE
        forms[~is_whole.to_numpy()[numbers]] = formula.PART_OF_SENTENCE
    return numbers, formula.Items(parts, roles[parts], forms, _company(corpus, cast, parts))


def _company(corpus: Corpus, cast: Cast, parts: Indices) -> Floats:
    """Of each two different nouns of one verb: the mean and the lowest cosine of their topics, and
    the mean of their likeness."""
    space, nouns = space_of(corpus), cast.cells["noun"].to_numpy()
    verbs, words = cast.parts["predicate"].tolist(), cast.parts["argument"].tolist()
    links = [
        (item, first, second)
        for item in np.flatnonzero((parts >= 0).sum(axis=1) > 1)
        for first, second in combinations(parts[item][parts[item] >= 0].tolist(), 2)
        if verbs[first] == verbs[second] and words[first] != words[second]
    ]
    item, first, second = np.array(links, int).reshape(-1, 3).T
    topics, vectors = cast.mean(space.topics[nouns]), cast.mean(space.nouns.vectors[nouns])
    cosines = pd.DataFrame(
        {
            "topics": np.sqrt(np.maximum(np.vecdot(topics[first], topics[second]), 0)),
            "likeness": np.vecdot(vectors[first], vectors[second]),
        }
    )
    has_topics = topics[first].any(axis=1) & topics[second].any(axis=1)
    groups = cosines[has_topics].groupby(item[has_topics])
    found = pd.concat([groups.mean(), groups["topics"].min()], axis=1) - _USUAL_COMPANY
    return found.reindex(range(len(parts)), fill_value=0).to_numpy(np.float32)
