"""What every model is: fitted on a corpus and a relation, it scores pairs."""

from __future__ import annotations

import inspect
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, Self, runtime_checkable

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.counts import Counts
from rsp_core.corpora.words import normalise_relation
from rsp_core.errors import SettingError, UnavailableError
from rsp_core.models.parameters import Parameter
from rsp_core.numeric.arrays import Floats, Indices, blocks, largest

_CELLS_AT_ONCE = 40_000_000


class Model(ABC):
    """A subclass declares parameters and computes blocks of scores. Its docstring is its help."""

    name: ClassVar[str]
    source: ClassVar[str]
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    compares_relations: ClassVar[bool] = False  # whether its scores share one scale
    is_slow: ClassVar[bool] = True  # whether a page should leave it to a background job

    corpus: Corpus
    relation: str
    counts: Counts

    def __init__(self, **settings: object) -> None:
        declared = self.parameters()
        for name in settings.keys() - declared.keys():
            known = f"Its parameters: {', '.join(declared)}." if declared else "It has none."
            raise SettingError(f"The model {self.name} has no parameter “{name}”. {known}")
        self.settings = {
            name: parameter.check(settings.get(name, parameter.default))
            for name, parameter in declared.items()
        }

    @classmethod
    def parameters(cls) -> dict[str, Parameter[Any]]:
        return {
            name: value
            for ancestor in reversed(cls.__mro__)
            for name, value in vars(ancestor).items()
            if isinstance(value, Parameter)
        }

    @classmethod
    def description(cls) -> str:
        return " ".join((inspect.getdoc(cls) or "").split("\n\n")[0].split())

    @property
    def label(self) -> str:
        """The name, with the preset or else with the settings that differ from the defaults."""
        changed = {
            name: self.settings[name]
            for name, parameter in self.parameters().items()
            if self.settings[name] != parameter.default and parameter.applies(self)
        }
        if not changed:
            return self.name
        for preset, settings in self.presets.items():
            if type(self)(**settings).settings == self.settings:
                return f"{self.name}:{preset}"
        return f"{self.name} ({', '.join(f'{name}={value}' for name, value in changed.items())})"

    @property
    def spelled_out(self) -> str:
        return " ".join(f"{name}={value}" for name, value in self.settings.items())

    @property
    def digest(self) -> str:
        """What the cache knows an unfitted model by."""
        return self.label

    def __repr__(self) -> str:
        return f"<{self.label}>"

    def but(self, **changes: object) -> Self:
        """An unfitted model with some settings changed."""
        return type(self)(**{**self.settings, **changes})

    def seeded(self, seed: int) -> Self:
        return self.but(seed=seed) if "seed" in self.settings else self

    def runs_on(self, corpus: Corpus, relation: str) -> bool:
        try:
            self._check(corpus, relation)
        except UnavailableError:
            return False
        return True

    def fit(self, corpus: Corpus, relation: str = "dobj") -> Self:
        self.relation = normalise_relation(relation)
        self.corpus, self.counts = corpus, corpus[self.relation]
        self._check(corpus, self.relation)
        self._learn()
        return self

    def score(self, predicates: Iterable[str], arguments: Iterable[str]) -> Floats:
        """One score a pair, higher for more plausible; NaN where a word is unknown.

        A single word on either side is paired with every word on the other.
        """
        rows = self.counts.predicates.find(_listed(predicates))
        columns = self.counts.arguments.find(_listed(arguments))
        if len(rows) != len(columns) and 1 not in (len(rows), len(columns)):
            raise SettingError(f"{len(rows)} predicates cannot pair with {len(columns)} arguments.")
        return self.score_cells(*np.broadcast_arrays(rows, columns))

    def score_cells(self, rows: Indices, columns: Indices) -> Floats:
        """As `score`, by positions in the vocabularies; -1 is an unknown word."""
        scores = np.full(rows.shape, np.nan)
        known = (rows >= 0) & (columns >= 0)
        if known.any():
            scores[known] = self._cells(rows[known], columns[known])
        return scores

    def score_arguments(self, predicate: str) -> Floats:
        """A predicate's score for every argument, in the order of `counts.arguments`."""
        row = self.counts.predicates.position(predicate)
        return self.block(np.array([row]), np.arange(self.counts.shape[1]))[0].astype(float)

    def score_predicates(self, argument: str) -> Floats:
        """Every predicate's score for an argument, in the order of `counts.predicates`."""
        column = self.counts.arguments.position(argument)
        return self.block(np.arange(self.counts.shape[0]), np.array([column]))[:, 0].astype(float)

    def prefer(self, predicate: str, top: int = 20, *, unseen: bool = False) -> pd.DataFrame:
        """The arguments with the highest scores; with `unseen`, only those never seen with it."""
        row = self.counts.predicates.position(predicate)
        seen, scores = self.counts.row(row), self.score_arguments(predicate)
        best = largest(scores, top, seen == 0 if unseen else None)
        return pd.DataFrame(
            {
                "predicate": self.counts.predicates.words[row],
                "argument": self.counts.arguments.words[best],
                "count": seen[best].astype(int),
                "score": scores[best],
            }
        )

    def _check(self, corpus: Corpus, relation: str) -> None:  # noqa: B027
        """Raise an UnavailableError if the corpus lacks something that the model needs."""

    def _learn(self) -> None:  # noqa: B027
        """Whatever must be computed before scoring."""

    @abstractmethod
    def block(self, rows: Indices, columns: Indices) -> Floats:
        """The scores of these predicates × these arguments. Both are distinct and ascending."""

    def _cells(self, rows: Indices, columns: Indices) -> Floats:
        distinct_rows, row_at = _distinct(rows)
        scores = np.empty(len(rows))
        for part in blocks(len(distinct_rows), _CELLS_AT_ONCE // len(_distinct(columns)[0])):
            inside = (row_at >= part.start) & (row_at < part.stop)
            distinct_columns, column_at = _distinct(columns[inside])
            block = self.block(distinct_rows[part], distinct_columns)
            scores[inside] = block[row_at[inside] - part.start, column_at]
        return scores


def _listed(words: Iterable[str]) -> Iterable[str]:
    return [words] if isinstance(words, str) else words


def _distinct(positions: Indices) -> tuple[Indices, Indices]:
    """np.unique with its inverse, without the sort."""
    used = np.bincount(positions) > 0
    return np.flatnonzero(used), (np.cumsum(used) - 1)[positions]


@dataclass(frozen=True)
class Exhibit:
    """Something that a model has learned, as a table with a sentence on how to read it.

    Columns named `predicate` and `argument` hold words of the corpus.
    """

    title: str
    reading: str
    table: pd.DataFrame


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
