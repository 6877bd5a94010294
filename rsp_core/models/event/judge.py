"""The judge at work: what the counts say of each item, and of each of its parts."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rsp_core.corpora.catalog import data_file
from rsp_core.corpora.corpus import Corpus
from rsp_core.models.event import formula
from rsp_core.models.event.casting import Cast, cast_of, cell_evidence, items_of
from rsp_core.models.event.evidence import evidence_of
from rsp_core.models.event.scale import Scale, scale_of
from rsp_core.models.event.space import space_of
from rsp_core.numeric.arrays import Floats, Indices, stacked

_CORE = ("dobj", "nsubj")
_PAIRS_AT_ONCE = 100_000


@dataclass(frozen=True)
class Judged:
    """`items` has a row for each item that could be judged, under its number: the fields of
    `formula.Judgement`, its `form`, its `worst` part, and whether it `is_tested` and
    `is_doubtful`. `parts` has each part's `possible` and `typical`, as if it stood alone."""

    cast: Cast
    items: pd.DataFrame
    parts: pd.DataFrame
    scale: Scale | None

    def in_words(self) -> pd.DataFrame:
        """The ratings and verdicts of the items that may have them."""
        tested = self.items[self.items["is_tested"]]
        scale = self.scale or Scale([], [], {})
        figures = (tested[name].to_numpy() for name in ("rating", "form", "is_doubtful"))
        return scale.in_words(*figures).set_axis(tested.index)


@functools.cache
def stored_weights() -> formula.Weights:
    with np.load(data_file("judge.npz")) as arrays:
        return dict(arrays)


def judge(corpus: Corpus, parts: pd.DataFrame) -> Judged:
    """`parts` is what `parts_of` gives."""
    weights, scale = stored_weights(), scale_of(corpus)
    cast = cast_of(corpus, parts)
    is_tested = np.zeros(len(parts), bool)
    if scale:
        is_tested[cast.cells["part"][cast.cells["relation"].isin(scale.relations)]] = True
    owners = parts["item"].to_numpy()
    has_tested = np.bincount(owners, is_tested) > 0
    cast = cast.only(is_tested | ~has_tested[owners])  # an untested phrase must not decide
    odds = np.zeros((len(parts), 2), np.float32)
    if len(cast.cells):
        odds = cast.mean(_odds(cell_evidence(corpus, cast)))
    numbers, items = items_of(corpus, cast)
    found = formula.judgement(np, weights, odds, items)

    # Without its subject or object, the rest would pass for the whole.
    is_lacking = np.bincount(owners, ~cast.is_known & parts["relation"].isin(_CORE)) > 0
    is_doubtful = is_lacking[numbers]
    if "doubt" in parts:
        is_doubtful |= parts["doubt"].to_numpy()[numbers] != ""
    table = pd.DataFrame(
        {
            **{name: getattr(found, name).astype(float) for name in formula.Judgement._fields[:4]},
            "form": items.forms,
            "worst": items.parts[np.arange(len(numbers)), found.by_part.argmin(axis=1)],
            "is_tested": has_tested[numbers],
            "is_doubtful": is_doubtful,
        },
        numbers,
    )
    alone = _alone(odds, parts["relation"]).where(pd.Series(cast.is_known), axis=0)
    return Judged(cast, table if "sentence" in parts else table[~is_doubtful], alone, scale)


def judge_cells(corpus: Corpus, relation: str, verbs: Indices, nouns: Indices) -> pd.DataFrame:
    """`possible`, `typical` and `rating` of pairs, by their words' positions in the space."""

    def of_some(part: slice) -> Floats:
        return _odds(evidence_of(corpus, relation, verbs[part], nouns[part]))

    return _alone(stacked(len(verbs), _PAIRS_AT_ONCE, of_some), pd.Series([relation] * len(verbs)))


def verdicts(corpus: Corpus, relation: str, verb: str, nouns: Sequence[str]) -> list[str]:
    """Of words that the relation has; each is "" where verdicts were not tested."""
    scale = scale_of(corpus)
    if not scale or relation not in scale.relations or not len(nouns):
        return [""] * len(nouns)
    space, size = space_of(corpus), len(nouns)
    verbs = space.predicates(relation).vocabulary.find([verb] * size)
    ratings = judge_cells(corpus, relation, verbs, space.nouns.vocabulary.find(nouns))["rating"]
    words = scale.in_words(ratings.to_numpy(), np.full(size, formula.PAIR), np.zeros(size, bool))
    return words["verdict"].tolist()


def _odds(evidence: Floats) -> Floats:
    return formula.network(stored_weights(), evidence).mean(axis=0)


def _alone(odds: Floats, relations: pd.Series) -> pd.DataFrame:
    weights, size = stored_weights(), len(odds)
    pairs = formula.Items(
        np.arange(size)[:, None],
        formula.roles_of(relations)[:, None],
        np.full(size, formula.PAIR),
        np.zeros((size, len(weights["company"]))),
    )
    found = formula.judgement(np, weights, odds, pairs)
    return pd.DataFrame(
        {"possible": found.possible, "typical": found.typical, "rating": found.rating}
    )
