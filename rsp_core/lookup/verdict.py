"""Does this verb take this noun? An answer in words, with its reason."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rsp_core.lookup.plausibility import plausibility
from rsp_core.models.base import Model
from rsp_core.models.naming import check_fitted
from rsp_core.models.protocols import Explains

_PLAUSIBLE = 92
_ANSWERS = {98: "Very plausible", _PLAUSIBLE: "Plausible", 60: "Doubtful", 0: "Implausible"}
_FEWEST_NOUNS = 50  # to tell 98 from 100
LENDERS = 3


class Verdict(NamedTuple):
    answer: str
    reason: str
    plausibility: float


def verdict(model: Model, predicate: str, argument: str) -> Verdict:
    """A pair's `plausibility` in words: very plausible from 98, plausible from 92, doubtful from
    60, and else implausible. A relation with under 50 nouns is too small for that.

    Args:
        model: A fitted model.
        predicate, argument: Lemmas of its corpus.

    >>> import rsp_core
    >>> verdict(rsp_core.RSP().fit(rsp_core.load_corpus()), "drink", "tea").answer
    'Very plausible'
    """
    check_fitted(model)
    counts = model.counts
    row, column = counts.predicates.position(predicate), counts.arguments.position(argument)
    parts = model.explain(predicate, argument, LENDERS + 1) if isinstance(model, Explains) else []
    verbs: Sequence[str] = next(
        (part.table["predicate"] for part in parts if "predicate" in part.table), []
    )
    lenders = [verb for verb in verbs if verb != counts.predicates.words[row]][:LENDERS]
    figure = plausibility(model, [predicate], [argument])[0]
    return in_words(figure, int(counts.matrix[row, column]), lenders, counts.shape[1])


def in_words(figure: float, count: int, lenders: Sequence[str], nouns: int) -> Verdict:
    """`lenders` are the other verbs that add most to the score; the relation has `nouns`."""
    if np.isnan(figure):
        return Verdict("No answer", "This model has no score for the pair.", figure)
    answer = next(words for least, words in _ANSWERS.items() if round(figure) >= least)
    seen = {0: "Never seen", 1: "Seen once, which could be a slip"}.get(
        count, f"Seen {count:,} times"
    )
    if nouns < _FEWEST_NOUNS:
        reason = f"{seen}. A verdict needs {_FEWEST_NOUNS} nouns to compare, and there are {nouns}."
        return Verdict("Too little data", reason, figure)
    names = ", ".join(f"“{verb}”" for verb in lenders)
    if not lenders:
        source = ""
    elif count > 1:
        source = f", and also with {names}"
    elif round(figure) >= _PLAUSIBLE:
        source = f", but the walk finds it at {names}"
    else:
        source = f", and the walk brings only a little of it, from {names}"
    return Verdict(
        answer, f"{seen}{source}. It outscores {figure:.0f}% of equally common nouns.", figure
    )
