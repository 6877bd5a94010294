"""The counts of one relation: a predicates × arguments matrix and its two vocabularies."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rsp_core.corpora.words import normalise
from rsp_core.errors import UnknownWordError
from rsp_core.numeric.arrays import Floats, Indices, Sparse, cell_rows, dense_column, dense_row
from rsp_core.runtime.cache import cached_property


class Vocabulary:
    """Words in alphabetical order, so that nothing depends on the order of the input."""

    def __init__(self, words: np.ndarray) -> None:
        self.words = words

    def __repr__(self) -> str:
        return f"<Vocabulary of {len(self):,} words>"

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return normalise(word) in self._positions

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {word: position for position, word in enumerate(self.words)}

    def find(self, words: Iterable[object]) -> Indices:
        """The position of each word, or -1."""
        known = self._positions
        found = (known[w] if w in known else known.get(normalise(w), -1) for w in words)
        return np.fromiter(found, dtype=np.int64)

    def position(self, word: str) -> int:
        if word not in self:
            raise UnknownWordError(f"“{word}” is not in this corpus with this relation.")
        return self._positions[normalise(word)]


@dataclass(frozen=True, eq=False)
class Counts:
    """Every row and every column of `matrix` has at least one count."""

    predicates: Vocabulary
    arguments: Vocabulary
    matrix: Sparse
    is_public: bool = False  # whether they are a bundled corpus's, as they stand

    @classmethod
    def from_cells(
        cls,
        predicates: np.ndarray,
        arguments: np.ndarray,
        rows: Indices,
        columns: Indices,
        values: Floats,
    ) -> Counts:
        """Repeated cells add up, and words left without a count are dropped."""
        seen = values > 0
        predicates, rows = _used(predicates, rows[seen])
        arguments, columns = _used(arguments, columns[seen])
        shape = len(predicates), len(arguments)
        matrix = Sparse((values[seen].astype(np.float64), (rows, columns)), shape=shape)
        matrix.sum_duplicates()
        return cls(Vocabulary(predicates), Vocabulary(arguments), matrix)

    def __repr__(self) -> str:
        return f"<Counts: {self.shape[0]:,} × {self.shape[1]:,}, {self.matrix.nnz:,} pairs>"

    @property
    def shape(self) -> tuple[int, int]:
        return self.matrix.shape

    @property
    def nbytes(self) -> int:
        return 12 * self.matrix.nnz + 150 * sum(self.shape)

    @cached_property
    def predicate_totals(self) -> Floats:
        return self.matrix.sum(axis=1)

    @cached_property
    def argument_totals(self) -> Floats:
        return self.matrix.sum(axis=0)

    @cached_property
    def total(self) -> float:
        return float(self.predicate_totals.sum())

    @cached_property
    def digest(self) -> str:
        content = hashlib.sha256()
        for vocabulary in (self.predicates, self.arguments):
            content.update("\n".join(vocabulary.words).encode() + b"\n\n")
        content.update(self.matrix.indptr.astype("<i4").tobytes())
        content.update(self.matrix.indices.astype("<i4").tobytes())
        content.update(self.matrix.data.astype("<f8").tobytes())
        return content.hexdigest()[:16]

    def side(self, side: str) -> tuple[Vocabulary, Floats]:
        """The words and totals of the "predicate" or the "argument" side."""
        if side == "predicate":
            return self.predicates, self.predicate_totals
        return self.arguments, self.argument_totals

    def row(self, row: int) -> Floats:
        return dense_row(self.matrix, row)

    def column(self, column: int) -> Floats:
        return dense_column(self.matrix, column)

    def count(self, predicates: Iterable[object], arguments: Iterable[object]) -> Indices:
        rows, columns = self.predicates.find(predicates), self.arguments.find(arguments)
        known = (rows >= 0) & (columns >= 0)
        found = np.zeros(len(rows), dtype=np.int64)
        if known.any():
            found[known] = self.matrix[rows[known], columns[known]]
        return found

    def aligned(self, part: Counts) -> Floats:
        """The counts of a part of the corpus, one for each of this matrix's stored cells."""
        rows = self.predicates.find(part.predicates.words)[cell_rows(part.matrix)]
        columns = self.arguments.find(part.arguments.words)[part.matrix.indices]
        values = np.zeros(self.matrix.nnz)
        values[np.searchsorted(self._cells(), rows * self.shape[1] + columns)] = part.matrix.data
        return values

    def _cells(self) -> Indices:
        """Each stored cell as one number, ascending."""
        return cell_rows(self.matrix).astype(np.int64) * self.shape[1] + self.matrix.indices

    def without(self, predicates: Iterable[object], arguments: Iterable[object]) -> Counts:
        """The counts as if these pairs had never been observed."""
        rows, columns = self.predicates.find(predicates), self.arguments.find(arguments)
        width = self.shape[1]
        deleted = (rows * width + columns)[(rows >= 0) & (columns >= 0)]
        return self.reweighted(np.where(np.isin(self._cells(), deleted), 0, self.matrix.data))

    def reweighted(self, values: Floats) -> Counts:
        return Counts.from_cells(
            self.predicates.words,
            self.arguments.words,
            cell_rows(self.matrix),
            self.matrix.indices,
            values,
        )

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(
            {
                "predicate": self.predicates.words[cell_rows(self.matrix)],
                "argument": self.arguments.words[self.matrix.indices],
                "count": self.matrix.data.astype(np.int64),
            }
        )


def _used(words: np.ndarray, positions: Indices) -> tuple[np.ndarray, Indices]:
    used = np.bincount(positions, minlength=len(words)) > 0
    return words[used], (np.cumsum(used, dtype=np.int32) - 1)[positions]
