"""From a predicted rating to its interval and its verdict, where those were tested."""

import functools
import json
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rsp_core.corpora.catalog import data_file
from rsp_core.corpora.corpus import Corpus
from rsp_core.models.event.space import is_whole_bundled
from rsp_core.numeric.arrays import Floats, Indices

VERY_PLAUSIBLE, PLAUSIBLE, DOUBTFUL, IMPLAUSIBLE = VERDICTS = (
    "Very plausible",
    "Plausible",
    "Doubtful",
    "Implausible",
)
CANNOT_TELL = "Cannot tell"
VERY_FROM, PLAUSIBLE_FROM, IMPLAUSIBLE_TO = 6.3, 5.0, 3.0  # ratings
LOW_END, HIGH_END = 2.0, 6.0  # an interval that passes both says nothing
RATINGS = ["predicted_rating", "predicted_low", "predicted_high"]
KNOTS = np.linspace(1, 7, 13)


@dataclass(frozen=True)
class Scale:
    """What scripts/judge/ measured for one corpus, on items that the weights had not seen.

    `relations` are those in which the verdicts held. For each form of item, `intervals` has the
    10th and the 90th percentile of the labels at each of the `KNOTS`. `figures` are for showing.
    """

    relations: list[str]
    intervals: list[list[list[float]]]
    figures: dict[str, Any]

    def in_words(self, ratings: Floats, forms: Indices, is_doubtful: np.ndarray) -> pd.DataFrame:
        """The `RATINGS` and the `verdict`. A doubtful reading gets the whole scale."""
        ratings = np.where(is_doubtful, 4 + (ratings - 4) / 4, ratings).round(2)
        low, high = np.ones(len(ratings)), np.full(len(ratings), 7.0)
        for form, (lows, highs) in enumerate(self.intervals):
            own = (forms == form) & ~is_doubtful
            low[own], high[own] = (np.interp(ratings[own], KNOTS, ends) for ends in (lows, highs))
        low, high = np.minimum(low, ratings).round(2), np.maximum(high, ratings).round(2)
        table = pd.DataFrame(dict(zip(RATINGS, (ratings, low, high), strict=True)))
        shown = ratings.round(1)  # so that no 5.0 on screen is called doubtful
        cases = {
            CANNOT_TELL: cannot_tell(low, high),
            VERY_PLAUSIBLE: shown >= VERY_FROM,
            PLAUSIBLE: shown >= PLAUSIBLE_FROM,
            IMPLAUSIBLE: shown <= IMPLAUSIBLE_TO,
        }
        return table.assign(verdict=np.select(list(cases.values()), list(cases), DOUBTFUL))


def cannot_tell(low: Any, high: Any) -> Any:
    return (low < LOW_END) & (high > HIGH_END)


def scale_of(corpus: Corpus) -> Scale | None:
    """None where nothing was tested: in a genre, or a corpus of the user's."""
    return stored_scale("judge", corpus.name) if is_whole_bundled(corpus) else None


def is_tested(corpus: Corpus, relation: str) -> bool:
    return (scale := scale_of(corpus)) is not None and relation in scale.relations


@functools.cache
def stored_scale(file: str, name: str) -> Scale:
    return Scale(**json.loads(data_file(f"{file}.json").read_text("utf-8"))[name])
