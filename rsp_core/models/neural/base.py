"""What `lm` and `vectors` share: they score any words, in pairs or in whole events."""

from abc import abstractmethod
from collections.abc import Hashable
from typing import ClassVar

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.names import split_name
from rsp_core.models.neural import hub
from rsp_core.models.outside import PairModel
from rsp_core.models.protocols import EventScores
from rsp_core.numeric.arrays import Floats


class NeuralModel(PairModel):
    network: ClassVar[hub.Network]

    @property
    def identity(self) -> Hashable:
        return super().identity, self.network.name

    def _check(self, corpus: Corpus, relation: str) -> None:
        hub.check(corpus, self.network)

    @abstractmethod
    def _part_scores(self, corpus: Corpus, pairs: pd.DataFrame) -> Floats: ...

    @abstractmethod
    def _together(self, parts: pd.DataFrame) -> Floats:
        """What an item gains from how its nouns go together; NaN for a single one."""

    def score_pairs(self, predicates: list[str], arguments: list[str]) -> Floats:
        words = {"relation": self.relation, "predicate": predicates, "argument": arguments}
        return self._part_scores(self.corpus, pd.DataFrame(words))

    def score_events(self, corpus: Corpus, parts: pd.DataFrame) -> EventScores:
        self._check(corpus, "")
        is_whole = ((parts["predicate"] != "") & (parts["argument"] != "")).to_numpy()
        scores = np.full(len(parts), np.nan)
        scores[is_whole] = self._part_scores(corpus, parts[is_whole])
        means = pd.Series(scores).groupby(parts["item"].to_numpy()).mean()
        names = map(split_name, parts["argument"])
        notes = [kind and f"“{word}” counted as “{kind}”" for word, kind in names]
        return EventScores(
            (means + np.nan_to_num(self._together(parts))).to_frame("score"), scores, notes
        )


def common_noun(noun: str) -> str:
    return split_name(noun)[1] or noun
