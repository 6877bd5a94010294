"""What only some models can do. Pages and commands ask for these, never for a model's name."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Protocol, runtime_checkable

import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.numeric.arrays import Floats


@dataclass(frozen=True)
class Exhibit:
    """Something that a model has learned, as a table with a sentence on how to read it.

    Columns named `predicate` and `argument` hold words of the corpus. In an explanation, either
    each row is a `contribution` to the `total`, or each is a `factor` of it.
    """

    title: str
    reading: str
    table: pd.DataFrame
    total: float | None = None
    total_name: str = "the score"

    @property
    def remainder(self) -> float:
        """What the rows that are not shown contribute."""
        if self.total is None or "contribution" not in self.table:
            return 0.0
        rest = self.total - float(self.table["contribution"].sum())
        return rest if abs(rest) > 1e-6 * abs(self.total) else 0.0

    def with_total(self) -> pd.DataFrame:
        """The table, with rows for the remainder and the total if it has one."""
        if self.total is None:
            return self.table
        first, column = (
            self.table.columns[0],
            "factor" if "factor" in self.table else "contribution",
        )
        rows = {"(all others)": self.remainder} if self.remainder else {}
        rows[f"= {self.total_name}"] = self.total
        last = pd.DataFrame({first: list(rows), column: list(rows.values())})
        if "share" in self.table:
            last["share"] = last[column] / (self.total or 1)
        whole = dict.fromkeys(self.table.select_dtypes("integer"), "Int64") | {first: "str"}
        return pd.concat([self.table.astype(whole), last], ignore_index=True)

    def __repr__(self) -> str:
        return f"{self.title}. {self.reading}\n{self.with_total()}"


@runtime_checkable
class HasNeighbours(Protocol):
    def neighbours(self, predicate: str, top: int = 10) -> pd.DataFrame:
        """The nearest other predicates: `predicate`, `similarity`, `probability`."""

    def similarity(self, predicates: Iterable[str]) -> Floats:
        """The similarity of every two of these predicates."""


@runtime_checkable
class Explains(Protocol):
    def explain(self, predicate: str, argument: str, top: int = 10) -> list[Exhibit]:
        """What a score is made of. The first exhibit's `total` is the score; the later ones take
        its factors apart. With some settings a model may have none."""


@runtime_checkable
class Describes(Protocol):
    def describe(self, predicate: str, top: int = 10) -> list[Exhibit]:
        """What the model has learned about a predicate."""


class EventScores(NamedTuple):
    """`figures` has a row for each item, with its `score` and whatever else the model can say.
    The others have an entry for each part."""

    figures: pd.DataFrame
    part_scores: Floats
    notes: list[str]


@runtime_checkable
class ScoresEvents(Protocol):
    def score_events(self, corpus: Corpus, parts: pd.DataFrame) -> EventScores:
        """Whole items, from what `parts_of` gives. The model need not be fitted."""


@runtime_checkable
class ScoresParts(Protocol):
    def score_parts(self, corpus: Corpus, parts: pd.DataFrame) -> Floats:
        """The `part_scores` of `score_events`, where those are quicker to get alone."""


@runtime_checkable
class Smooths(Protocol):
    def unsmoothed(self, predicate: str) -> Floats:
        """The preferences before smoothing, on the scale of `score_arguments`."""
