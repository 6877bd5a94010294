"""The one reader for tables of pairs: counts, ratings, and pairs to score."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, islice
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from rsp_core.corpora.words import normalise, normalise_relation
from rsp_core.errors import InputError, LimitError
from rsp_core.ingest.sources import Source, find_sources
from rsp_core.ingest.tables.cells import Row, is_parquet, is_workbook, open_parquet, read_rows
from rsp_core.ingest.tables.layout import Hints, Layout, find_layout
from rsp_core.ingest.tables.numbers import parse_counts, parse_ratings, parse_scores

MOST_ROWS_HELD = 1_000_000  # of a table that is kept whole; counts are streamed and have no limit
_CHUNK = 200_000
_SAMPLE = 200
# Our exports, like many, guard a cell that a spreadsheet would run as a formula.
_GUARD = r"^'(?=[=+\-@])"


@dataclass(frozen=True)
class Table:
    """`value` is "count", "rating", "score" or None. Rows without a relation get `relation`."""

    source: Source | pd.DataFrame
    value: str | None = None
    relation: str | None = None
    hints: Hints = Hints()  # noqa: RUF009

    @classmethod
    def of(
        cls,
        given: str | Path | Source | pd.DataFrame,
        value: str | None = None,
        relation: str | None = None,
        hints: Hints | None = None,
        encoding: str | None = None,
    ) -> Table:
        if isinstance(given, pd.DataFrame):
            return cls(given, value, relation, hints or Hints())
        first, *others = find_sources([given], encoding)
        if others:
            raise InputError(f"One table is needed here, not {len(others) + 1} files.")
        return cls(first, value, relation, hints or Hints())

    @property
    def name(self) -> str:
        return self.source.name if isinstance(self.source, Source) else "the table"

    @cached_property
    def sample(self) -> list[Row]:
        if isinstance(self.source, Source):
            return list(islice(read_rows(self.source, self.hints.sheet), _SAMPLE))
        rows = _as_text(self.source.head(_SAMPLE)).to_numpy().tolist()
        return list(enumerate([[str(name) for name in self.source.columns], *rows]))

    @cached_property
    def layout(self) -> Layout:
        hints = self.hints
        if not isinstance(self.source, Source) or is_parquet(self.source):
            hints = Hints(hints.columns, header=True)
        return find_layout(self.name, self.sample, self.value, hints)

    def describe(self) -> str:
        """How it is read, for the user to check."""
        description = f"{self.name}: {self.layout.describe(self.value)}"
        source = self.source
        if isinstance(source, Source) and not (is_parquet(source) or is_workbook(source)):
            return f"{description}; {source.encoding}"
        return description

    def chunks(self) -> Iterator[pd.DataFrame]:
        """All the user's columns, as they are, indexed by row number."""
        if not isinstance(self.source, Source):
            yield self._numbered(self.source, 1)
        elif is_parquet(self.source):
            start = 1
            try:
                for batch in open_parquet(self.source).iter_batches(5 * _CHUNK):
                    yield self._numbered(batch.to_pandas(ignore_metadata=True), start)
                    start += len(batch)
            except (pa.ArrowException, OSError) as error:
                raise InputError(f"{self.name} is damaged: {error}") from error
        else:
            first, rows = self.layout.first_row, read_rows(self.source, self.hints.sheet)
            body = dropwhile(lambda row: row[0] < first, rows)
            while chunk := list(islice(body, _CHUNK)):
                yield self._frame(chunk)

    def whole(self) -> pd.DataFrame:
        chunks, rows = [], 0
        for chunk in self.chunks():
            chunks.append(chunk)
            if (rows := rows + len(chunk)) > MOST_ROWS_HELD:
                raise LimitError(f"{self.name} has more than {MOST_ROWS_HELD:,} rows. Split it.")
        return pd.concat(chunks)

    def pairs(self, chunk: pd.DataFrame) -> pd.DataFrame:
        """`relation`, `predicate`, `argument` and the value, row for row. A missing word is ""."""
        cells = {role: _as_text(chunk.iloc[:, at]) for role, at in self.layout.positions.items()}
        relations = cells.get("relation", pd.Series("", chunk.index))
        pairs = pd.DataFrame(
            {
                "relation": _respelled(
                    relations, lambda r: normalise_relation(r.strip() or self.relation or "dobj")
                ),
                "predicate": _respelled(cells["predicate"], normalise),
                "argument": _respelled(cells["argument"], normalise),
            }
        )
        complete = (pairs["predicate"] != "") & (pairs["argument"] != "")
        if self.value == "rating":
            pairs["rating"] = parse_ratings(self.name, cells["value"][complete])
        elif self.value == "score":
            pairs["score"] = parse_scores(self.name, cells["value"][complete])
        elif self.value == "count":
            given = cells.get("value", pd.Series("1", chunk.index))
            pairs["count"] = parse_counts(self.name, given.where(complete, "0"))
        return pairs

    def _numbered(self, frame: pd.DataFrame, start: int) -> pd.DataFrame:
        names = self.layout.names
        renamed = frame.iloc[:, : len(names)].set_axis(names, axis=1)
        return renamed.set_axis(pd.RangeIndex(start, start + len(frame)))

    def _frame(self, rows: list[Row]) -> pd.DataFrame:
        names = self.layout.names
        for number, cells in rows:
            if len(cells) != len(names):
                if extra := "".join(cells[len(names) :]).strip():
                    raise InputError(
                        f"{self.name}, row {number}: “{extra[:40]}” lies beyond the last of the "
                        f"{len(names)} columns. A cell that holds the separator, such as 6,5 in a "
                        "comma-separated file, needs quotation marks."
                    )
                cells[:] = (cells + [""] * len(names))[: len(names)]
        numbers, cell_rows = zip(*rows, strict=True)
        frame = pd.DataFrame(list(cell_rows), index=list(numbers), columns=names, dtype="str")
        if self.layout.has_header:  # files joined end to end repeat it
            frame = frame[(frame != np.array(names, dtype=object)).any(axis=1)]
        for role in ("predicate", "argument"):
            words = frame.iloc[:, self.layout.positions[role]].str.strip()
            if (broken := words.str.contains("\n", regex=False)).any():
                raise InputError(
                    f"{self.name}, row {broken.idxmax()}: a word runs over several lines. "
                    "Is a quotation mark left open?"
                )
        return frame.apply(_unguarded)


def _unguarded(cells: pd.Series) -> pd.Series:
    guarded = cells.str.startswith("'")
    return cells.mask(guarded, cells[guarded].str.replace(_GUARD, "", regex=True))


def _as_text(cells: pd.Series | pd.DataFrame) -> pd.Series | pd.DataFrame:
    return cells.astype("str").fillna("")


def _respelled(cells: pd.Series, spell: Callable[[str], str]) -> pd.Series:
    codes, distinct = cells.factorize()
    spelled = pd.array([spell(cell) for cell in distinct.tolist()], dtype="str")
    return pd.Series(spelled.take(codes), cells.index)
