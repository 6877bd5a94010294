"""Does this verb take this noun? The judge's answer, and beside it where a model ranks the noun."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.words import describe_relation
from rsp_core.lookup.plausibility import plausibility
from rsp_core.models.base import Model
from rsp_core.models.event import Event
from rsp_core.models.event.judge import verdicts
from rsp_core.models.event.scale import (
    CANNOT_TELL,
    DOUBTFUL,
    IMPLAUSIBLE,
    PLAUSIBLE,
    VERY_PLAUSIBLE,
    is_tested,
)
from rsp_core.models.event.space import is_whole_bundled
from rsp_core.models.helpers.smoothing import SmoothingModel
from rsp_core.models.naming import check_fitted
from rsp_core.models.protocols import Explains
from rsp_core.phrases import listed, times
from rsp_core.runtime.cache import CACHE

NO_VERDICT, TOO_LITTLE_DATA = "No verdict", "Too little data"
LENDERS = 3
_HIGH, _LOW = 90, 60  # percentiles, from which a model's rank contradicts a verdict
_FEWEST_NOUNS = 50  # for a percentile


class Verdict(NamedTuple):
    answer: str
    reason: str
    plausibility: float


def verdict(model: Model, predicate: str, argument: str) -> Verdict:
    """Very plausible, plausible, doubtful or implausible, with a reason, and the chance in per cent
    that the pair is possible.

    It is the judgement of the model `event` on this model's corpus and relation, whatever the
    model and its settings. Where the judge was not tested, as on a corpus of your own, the answer
    is "No verdict", and the reason and the figure give this model's rank; see `rank_in_words`.

    Args:
        model: A fitted model.
        predicate, argument: Lemmas of its corpus.

    >>> import rsp_core
    >>> verdict(rsp_core.RSP().fit(rsp_core.load_corpus()), "drink", "tea").answer
    'Very plausible'
    """
    found = judges_verdict(model, predicate, argument)
    if is_tested(model.corpus, model.relation):
        return found
    reason = f"{found.reason} {rank_in_words(model, predicate, argument)}"
    return Verdict(found.answer, reason, plausibility(model, [predicate], [argument])[0])


def rank_in_words(model: Model, predicate: str, argument: str) -> str:
    """Where the model ranks the noun among equally common ones. If that contradicts the `verdict`,
    it says so, and names the verbs that fooled the model.

    Args:
        model, predicate, argument: As for `verdict`.

    >>> import rsp_core
    >>> "fooled" in rank_in_words(rsp_core.RSP().fit(rsp_core.load_corpus()), "drink", "steak")
    True
    """
    answer = judges_verdict(model, predicate, argument).answer
    parts = model.explain(predicate, argument, 100) if isinstance(model, Explains) else []
    verbs: Sequence[str] = next(
        (part.table["predicate"].tolist() for part in parts if "predicate" in part.table), []
    )
    own = model.counts.predicates.words[model.counts.predicates.position(predicate)]
    is_own_doing = own in verbs[:1] and model.counts.count([own], [argument])[0] > 1
    common = model.counts.predicates.words[model.lists("predicate")]
    lenders = [verb for verb in verbs if verb != own and verb in common and not is_own_doing]
    lenders = lenders[:LENDERS]
    return standing(model, plausibility(model, [predicate], [argument])[0], answer, lenders)


def judges_verdict(model: Model, predicate: str, argument: str) -> Verdict:
    """The part of `verdict` that no setting changes."""
    check_fitted(model)
    corpus, relation, counts = model.corpus, model.relation, model.counts
    row, column = counts.predicates.position(predicate), counts.arguments.position(argument)
    verb, noun = counts.predicates.words[row], counts.arguments.words[column]
    if is_tested(corpus, relation):
        key = "verdict", corpus.name, corpus.listing, relation, verb, noun
        return CACHE.get(key, lambda: _judged(corpus, relation, verb, noun))
    count = int(counts.matrix[row, column])
    seen = {0: "Never seen", 1: "Seen once, which could be a slip"}.get(
        count, f"Seen {times(count)}"
    )
    if counts.shape[1] < _FEWEST_NOUNS:
        return Verdict(TOO_LITTLE_DATA, f"{seen}.", np.nan)
    return Verdict(NO_VERDICT, f"{seen}. {why_untested(corpus, relation)}", np.nan)


def why_untested(corpus: Corpus, relation: str) -> str:
    if is_whole_bundled(corpus):
        return f"Verdicts have not passed a test on {describe_relation(relation)}."
    return "Verdicts were tested on the whole English and German corpora only."


def _judged(corpus: Corpus, relation: str, verb: str, noun: str) -> Verdict:
    pair = pd.DataFrame({"item": [0], "relation": relation, "predicate": verb, "argument": noun})
    found = Event().score_events(corpus, pair).figures.iloc[0]
    answer = DOUBTFUL if found["verdict"] == CANNOT_TELL else found["verdict"]  # its reason says so
    return Verdict(answer, found["reason"], float(found["plausibility"]))


def rejected(model: Model, predicate: str, arguments: Sequence[str]) -> set[str]:
    """Those of these nouns whose verdict is "Implausible"."""
    answers = verdicts(model.corpus, model.relation, predicate, arguments)
    return {noun for noun, answer in zip(arguments, answers, strict=True) if answer == IMPLAUSIBLE}


def standing(model: Model, percentile: float, answer: str, lenders: Sequence[str]) -> str:
    """`lenders` are the other verbs that add most; none if the verb's own count does."""
    who = "The walk" if isinstance(model, SmoothingModel) else f"The model {model.name}"
    if np.isnan(percentile):
        return f"{who} has no score for this pair."
    if (nouns := model.counts.shape[1]) < _FEWEST_NOUNS:
        return f"A rank needs {_FEWEST_NOUNS} nouns to compare, and there are {nouns}."
    rank = f"{who} ranks it above {percentile:.0f}% of equally common nouns"
    if answer == IMPLAUSIBLE and round(percentile) >= _HIGH:
        if not lenders:
            return f"{rank}, against the verdict."
        verb = "was" if len(lenders) == 1 else "were"
        return f"{rank}. It is fooled by {listed(lenders)}, which {verb} seen with it."
    if answer in (PLAUSIBLE, VERY_PLAUSIBLE) and round(percentile) < _LOW:
        return f"{rank}, and so misses it: a noun can be possible without being typical."
    return f"{rank}, with most help from {listed(lenders)}." if lenders else f"{rank}."
