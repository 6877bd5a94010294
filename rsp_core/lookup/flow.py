"""Equation 12 for one verb: where its walk ends, and which nouns each of those verbs lends it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rsp_core.lookup.plausibility import plausibility_among
from rsp_core.lookup.verdict import LENDERS, Verdict, judges_verdict, rejected, standing
from rsp_core.models.helpers.smoothing import SmoothingModel
from rsp_core.models.rsp import RSP
from rsp_core.numeric.arrays import Floats, Indices, Sparse, dense_column, dense_row, largest
from rsp_core.numeric.parallel import in_parallel
from rsp_core.runtime.priority import give_way
from rsp_core.walk.propagation import walks_along

VERBS, SEEN, UNSEEN = 8, 6, 7
# Up to this d, the paths that `short_walk` leaves out change the best scores by under 1%.
_SHORT_WALK = 0.005


@dataclass(frozen=True)
class Flow:
    """The first of `verbs` is the verb itself. `lent` is what each gives each of `nouns`, and the
    verbs that are not among them make up the rest of a noun's score. The `verdict` on the asked
    noun is the judge's, and its `standing` the walk's. The judge has `rejected` some
    never-seen nouns."""

    verbs: pd.DataFrame  # predicate, probability
    nouns: pd.DataFrame  # argument, count, score, is_rough
    lent: Floats
    other_verbs: int
    asked: str | None
    verdict: Verdict | None
    standing: str
    rejected: frozenset[str] = frozenset()

    @property
    def other_probability(self) -> float:
        return max(1 - self.verbs["probability"].sum(), 0.0)

    @property
    def lent_by_others(self) -> Floats:
        return np.maximum(self.nouns["score"].to_numpy() - self.lent.sum(axis=0), 0)


class Flows:
    """The flows of one verb, with a noun that is asked about, at a model's settings or near
    them."""

    def __init__(self, model: SmoothingModel, verb: str, noun: str | None = None) -> None:
        self.model, self.verb = model, verb
        self._row = model.counts.predicates.position(verb)
        self._column = None if noun is None else model.counts.arguments.position(noun)
        self._seen = model.counts.row(self._row)
        self._verbs, self._nouns = model.lists("predicate"), model.lists("argument")
        self._verdict = None if noun is None else judges_verdict(model, verb, noun)

    def exact(self) -> Flow:
        flow = self._flow(self.model.walk(self.verb), self.model.propagated_preferences)
        return self._marked([flow])[0]

    def is_quick_along(self, parameter: str) -> bool:
        """Whether `along` takes well under a second."""
        model = self.model
        if not isinstance(model, RSP) or not model.parameters()[parameter].applies(model):
            return False
        is_short = model.d <= _SHORT_WALK
        is_one_row = is_short and model.distance == "cosine"
        return {"alpha1": is_one_row, "alpha2": is_one_row, "delta": is_short, "d": True}.get(
            parameter, False
        )

    def along(self, parameter: str) -> Iterator[tuple[float, Flow]]:
        """At each stop of a slider. But for d, these leave out the walk's faintest paths, which
        matter only to a faint score: so an asked noun that is not among the best `is_rough`.
        Stops of d whose walk settles slowly are left out."""
        flows = dict(self._along(parameter))
        return zip(flows, self._marked(list(flows.values())), strict=True)

    def _marked(self, flows: list[Flow]) -> list[Flow]:
        """The judge is asked once for all of them."""
        unseen = {n for flow in flows for n in flow.nouns["argument"][flow.nouns["count"] == 0]}
        found = frozenset(rejected(self.model, self.verb, sorted(unseen)))
        return [replace(flow, rejected=found) for flow in flows]

    def _along(self, parameter: str) -> Iterable[tuple[float, Flow]]:
        model, row = self.model, self._row
        assert isinstance(model, RSP)
        stops = model.parameters()[parameter].options
        if parameter == "d":
            walks = zip(stops, walks_along(model.graph, row, np.array(stops)), strict=True)
            collected = model.propagated_preferences
            return ((d, self._flow(ends, collected)) for d, ends in walks if not np.isnan(ends[0]))
        is_heavy = parameter.startswith("alpha")  # each stop ranks all pairs anew

        def at(stop: float) -> Flow:
            give_way()
            moved = model.but(**{parameter: stop}).fit(model.corpus, model.relation)
            ends, collected = moved.short_walk(row, None if is_heavy else model.similarities)
            return self._flow(ends, collected, is_short=model.d > 0)

        return zip(stops, in_parallel(at, stops) if is_heavy else map(at, stops), strict=True)

    def _flow(self, ends: Floats, collected: Sparse, is_short: bool = False) -> Flow:
        counts, row, column = self.model.counts, self._row, self._column
        away = np.where(np.arange(len(ends)) == row, 0, ends)
        borrowed, own = away @ collected, ends[row] * dense_row(collected, row)
        scores, said = borrowed + own, ""
        verbs = largest(away, VERBS, self._verbs & (away > 0))
        if column is not None and self._verdict:
            shares = away * dense_column(collected, column)
            lenders = largest(shares, LENDERS, self._verbs & (shares > 0))
            verbs = _including(verbs, lenders[:1], VERBS)
            figure = plausibility_among(
                counts, borrowed + own * (self._seen != 1), np.array([column])
            )[0]
            is_own_doing = self._seen[column] > 1 and own[column] > shares.max()
            names = [] if is_own_doing else counts.predicates.words[lenders].tolist()
            said = standing(self.model, figure, self._verdict.answer, names)
        verbs = np.r_[row, verbs]
        groups = (self._seen > 0, SEEN), (self._seen == 0, UNSEEN)
        best, shown = zip(*(self._best(scores, *group) for group in groups), strict=True)
        nouns = np.concatenate(shown)
        return Flow(
            pd.DataFrame({"predicate": counts.predicates.words[verbs], "probability": ends[verbs]}),
            pd.DataFrame(
                {
                    "argument": counts.arguments.words[nouns],
                    "count": self._seen[nouns].astype(int),
                    "score": scores[nouns],
                    "is_rough": is_short & ~np.isin(nouns, np.concatenate(best)),
                }
            ),
            ends[verbs, None] * np.array([dense_row(collected, v)[nouns] for v in verbs]),
            len(ends) - len(verbs),
            None if column is None else counts.arguments.words[column],
            self._verdict,
            said,
        )

    def _best(self, scores: Floats, among: np.ndarray, top: int) -> tuple[Indices, Indices]:
        """The best nouns, and those to show: the same, with the asked one among them."""
        is_listed = among & self._nouns & (scores > 0)
        # A rare verb may have been seen with rare nouns only.
        is_shown = is_listed if is_listed.any() else among & (scores > 0)
        best = largest(scores, top, is_shown)
        best = best[self.model.corpus.shows(self.model.counts.arguments.words[best])]
        asked = [self._column] if self._column is not None and among[self._column] else []
        shown = _including(best, np.array(asked, int), top)
        return best, shown[np.argsort(-scores[shown], kind="stable")]


def _including(best: Indices, wanted: Indices, top: int) -> Indices:
    """The wanted ones take the last places, unless they have earned better."""
    missing = np.setdiff1d(wanted, best)
    return np.r_[best[: top - len(missing)], missing]
