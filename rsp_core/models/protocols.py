"""What only some models can do. Pages and commands ask for these, never for a model's name."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import pandas as pd

from rsp_core.numeric.arrays import Floats


@dataclass(frozen=True)
class Exhibit:
    """Something that a model has learned, as a table with a sentence on how to read it.

    Columns named `predicate` and `argument` hold words of the corpus.
    """

    title: str
    reading: str
    table: pd.DataFrame

    def __repr__(self) -> str:
        return f"{self.title}. {self.reading}\n{self.table}"


@runtime_checkable
class HasNeighbours(Protocol):
    def neighbours(self, predicate: str, top: int = 10) -> pd.DataFrame:
        """The nearest other predicates: `predicate`, `similarity`, `probability`."""

    def similarity(self, predicates: Iterable[str]) -> Floats:
        """The similarity of every two of these predicates."""


@runtime_checkable
class Explains(Protocol):
    def explain(self, predicate: str, argument: str, top: int = 10) -> list[Exhibit]:
        """What a score is made of. A table's first column names parts that have a `share`."""


@runtime_checkable
class Describes(Protocol):
    def describe(self, predicate: str, top: int = 10) -> list[Exhibit]:
        """What the model has learned about a predicate."""


@runtime_checkable
class Smooths(Protocol):
    def unsmoothed(self, predicate: str) -> Floats:
        """The preferences before smoothing, on the scale of `score_arguments`."""
