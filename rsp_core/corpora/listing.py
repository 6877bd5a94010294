"""Which words a list of the best ones shows. Scores and counts are never touched."""

import functools
import tomllib
from typing import NamedTuple

import numpy as np

from rsp_core.numeric.arrays import Floats
from rsp_core.runtime.folders import app_folder

FREQUENCY_STOPS = (1, 2, 5, 10, 20, 50, 100, 200, 500)
_COMMON = 50  # observations, from which no noun is a curiosity
_LISTED_SHARE = 0.85  # of a relation's observations, which the usual threshold keeps
_FEWEST_LISTED = 2_000  # nouns, so that a small corpus shows all that it has


class Listing(NamedTuple):
    min_frequency: int | None = None  # in the relation; by default, `usual_min_frequency`
    offensive: bool = False


def usual_min_frequency(noun_totals: Floats) -> int:
    """The highest stop that leaves out only curiosities."""

    def keeps_enough(least: int) -> bool:
        is_kept = noun_totals >= least
        return bool(
            is_kept.sum() >= _FEWEST_LISTED
            and noun_totals.sum(where=is_kept) >= _LISTED_SHARE * noun_totals.sum()
        )

    stops = (least for least in reversed(FREQUENCY_STOPS) if least <= _COMMON)
    return next(filter(keeps_enough, stops), 1)


def is_offensive(words: np.ndarray, language: str | None) -> np.ndarray:
    listed = _offensive().get(language or "", frozenset())
    return np.fromiter(map(listed.__contains__, words), bool, len(words))


@functools.cache
def _offensive() -> dict[str, frozenset[str]]:
    listed = tomllib.loads((app_folder() / "data" / "offensive.toml").read_text("utf-8"))
    return {
        language: frozenset(filter(None, map(str.strip, words.split(","))))
        for language, words in listed.items()
    }
