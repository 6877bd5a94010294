"""An experiment's design, read from a checked list: its conditions, item sets and measures."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from rsp_core.corpora.words import normalise
from rsp_core.errors import InputError
from rsp_core.ingest.tables.columns import own_columns
from rsp_core.ingest.tables.headers import squeezed

MOST_CONDITIONS = 12
_CONDITION_HEADERS = ("condition", "cond", "bedingung")
_SET_HEADERS = ("set", "itemset", "item", "itemid", "itemno", "itemnr", "itemnumber")
_OUTCOMES = ("predicted_rating", "plausibility", "score")  # the first that the model gives
_OF_A_WORD = re.compile(r"(.+)_(zipf|length|surprisal)(_rsp)*")
# How far apart two conditions may be and count as matched. 0.3 on the Zipf scale is a factor of 2.
MARGINS = {"zipf": 0.3, "length": 1.0}
_NAMES = {"zipf": "frequency", "length": "length", "surprisal": "surprisal"}
_UNITS = {"zipf": "Zipf", "length": "letters", "surprisal": "bits"}


class Measure(NamedTuple):
    """One with a `margin` should be the same in all conditions. The others should differ."""

    column: str
    name: str
    unit: str = ""
    margin: float | None = None


@dataclass(frozen=True)
class Design:
    """`figures`, `conditions` and `sets` have a row for each item that names a condition. `sets`
    is None where no column pairs the items. The first of the `measures` is the model's."""

    figures: pd.DataFrame
    measures: list[Measure]
    conditions: pd.Series
    sets: pd.Series | None

    @property
    def names(self) -> list[str]:
        return self.conditions.unique().tolist()

    def by_set(self, column: str) -> pd.DataFrame:
        """A row for each set, or for each item if there are none, and a column for each
        condition."""
        rows = self.figures.index if self.sets is None else self.sets.where(self.sets != "")
        means = self.figures[column].groupby([rows, self.conditions], sort=False).mean()
        return means.unstack().reindex(columns=self.names)


def condition_column(checked: pd.DataFrame) -> str | None:
    headed = (name for name in own_columns(checked) if normalise(name) in _CONDITION_HEADERS)
    return next(headed, None)


def design_of(checked: pd.DataFrame, column: str | None = None) -> Design:
    """`checked` is from `check_stimuli`, and `column` that of its conditions."""
    column = column or condition_column(checked)
    if column not in own_columns(checked):
        listed = ", ".join(map(str, own_columns(checked)))
        raise InputError(
            f"There is no column of conditions “{column or 'condition'}” among: {listed}."
        )
    conditions = _labels(checked[column])
    checked, conditions = checked[conditions != ""], conditions[conditions != ""]
    if not 2 <= conditions.nunique() <= MOST_CONDITIONS:
        raise InputError(
            f"“{column}” has {conditions.nunique()} different values; a comparison takes 2 to "
            f"{MOST_CONDITIONS}."
        )
    ours = checked.drop(columns=own_columns(checked))
    measures = [_outcome(ours)]
    for name in ours:
        if (match := _OF_A_WORD.fullmatch(name)) and ours[name].notna().any():
            word, kind = _word_in_words(match[1]), match[2]
            measures.append(
                Measure(name, f"{word} {_NAMES[kind]}", _UNITS[kind], MARGINS.get(kind))
            )
    figures = ours[[measure.column for measure in measures]].astype(float)
    return Design(figures, measures, conditions, _sets(checked, conditions))


def _word_in_words(name: str) -> str:
    role, _, number = name.rpartition("_") if name[-1].isdigit() else (name, "", "")
    role = "adjective's noun" if role == "noun" else role.replace("_", " ")
    return {"2": "second ", "3": "third "}.get(number, "") + role


def _labels(cells: pd.Series) -> pd.Series:
    return cells.astype("str").fillna("").str.strip()


def _outcome(ours: pd.DataFrame) -> Measure:
    given = [
        Measure(name, start.replace("_", " "))
        for start in _OUTCOMES
        for name in ours
        if name.startswith(start)
    ]
    return next((each for each in given if ours[each.column].notna().any()), given[-1])


def _sets(checked: pd.DataFrame, conditions: pd.Series) -> pd.Series | None:
    """A column such as `item` pairs the rows only if most of its values span conditions."""
    headers = {squeezed(name): name for name in own_columns(checked)}
    for name in filter(None, map(headers.get, _SET_HEADERS)):
        sets = _labels(checked[name])
        spans = conditions[sets != ""].groupby(sets).nunique() > 1
        if spans.mean() > 0.5:
            return sets
    return None
