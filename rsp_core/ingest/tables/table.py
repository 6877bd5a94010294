"""The one reader for tables of pairs: counts, ratings, scores, and pairs to score."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import Any

import pandas as pd

from rsp_core.corpora.words import normalise
from rsp_core.errors import InputError, LimitError
from rsp_core.ingest.sources import Source, find_sources
from rsp_core.ingest.syntax.sentences import events_in
from rsp_core.ingest.tables import cells, delimited, items, numbers
from rsp_core.ingest.tables.cells import Row
from rsp_core.ingest.tables.columns import mark_own
from rsp_core.ingest.tables.grid import Grid, find_grid, grid_under, is_known_header
from rsp_core.ingest.tables.layout import ROLES, Hints, Layout, find_layout
from rsp_core.runtime.cache import cached_property

MOST_ROWS_HELD = 1_000_000  # of a table that is kept whole; counts are streamed and have no limit
_SPREADSHEET_ERRORS = frozenset(["#N/A", "#NV", "#REF!", "#VALUE!", "#WERT!", "#NAME?", "#DIV/0!"])
_CHUNK = 200_000
_SAMPLE = 200
# Our exports, like many, guard a cell that a spreadsheet would run as a formula.
_GUARD = r"^'(?=\s*[=+\-@])"


@dataclass(frozen=True)
class Table:
    """A user's table, and how to read it. Make one with `Table.of`."""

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
        """Nothing is read yet. Reading raises `AmbiguousError` where it would have to guess.

        Args:
            given: A file or a DataFrame.
            value: The number in each row: "count", "rating", "score" or None.
            relation: That of rows which name none. It also picks among columns such as `subject`
                and `object`. By default such a header decides, and without one it is dobj.
            hints: The user's word on the columns, the header and the sheet.
            encoding: Of a text file that is not UTF-8, UTF-16 or Windows-1252.

        Example:
            >>> table = Table.of(pd.DataFrame({"subject": ["Dog"], "verb": ["bark"]}))
            >>> table.pairs(table.whole()).to_numpy().tolist()
            [['nsubj', 'bark', 'dog']]
        """
        if isinstance(given, pd.DataFrame):
            return cls(given, value, relation, hints or Hints())
        if not isinstance(given, str | os.PathLike | Source):
            raise InputError(f"A table is a path or a DataFrame, not a {type(given).__name__}.")
        first, *others = find_sources(
            [given if isinstance(given, Source) else os.fspath(given)], encoding
        )
        if others:
            raise InputError(f"One table is needed here, not {len(others) + 1} files.")
        return cls(first, value, relation, hints or Hints())

    @property
    def name(self) -> str:
        return self.source.name if isinstance(self.source, Source) else "the table"

    @cached_property
    def delimiter(self) -> str:
        """Empty unless it is a text file; a line break for a list of sentences."""
        source = self.source
        if not isinstance(source, Source) or cells.is_parquet(source) or cells.is_workbook(source):
            return ""
        lines = delimited.first_lines(source)
        found = delimited.find_delimiter(lines)
        may_be_list = (
            self.value is None
            and lines
            and not is_known_header(lines[0].replace(",", " ").split(), False)
        )
        return (
            "\n"
            if may_be_list
            and not self.hints.columns.get("predicate")
            and items.is_sentence_list(lines, found)
            else found
        )

    def _rows(self, source: Source) -> Iterator[Row]:
        if self.delimiter != "\n":
            yield from cells.read_rows(source, self.hints.sheet)
            return
        with source.text() as text:
            yield from (
                (n, [items.unquoted(line)]) for n, line in enumerate(text, 1) if line.strip()
            )

    @cached_property
    def sample(self) -> list[Row]:
        """The first rows as text, with any titles and header."""
        if isinstance(self.source, Source) and not self._has_schema:
            rows = islice(self._rows(self.source), _SAMPLE)
            return [(number, list(map(str, row))) for number, row in rows]
        first = next(self._frames(_SAMPLE), pd.DataFrame()).head(_SAMPLE)
        columns = [_as_text(column).tolist() for _, column in first.items()]
        body = map(list, zip(*columns, strict=True))
        return list(enumerate([list(map(str, first.columns)), *body])) if columns else []

    @cached_property
    def grid(self) -> Grid:
        if self._has_schema and self.sample:
            return grid_under(self.name, self.sample, 0, "")
        named = self.hints.columns.values()
        return find_grid(
            self.name,
            self.sample,
            self.hints.header,
            named,
            self.delimiter,
            self.value in items.ITEM_VALUES,
        )

    @cached_property
    def draft(self) -> Layout:
        """The layout as far as it is certain."""
        hints = self.hints
        if cells.provenance_of(self.source):
            ours = dict(zip(ROLES[:4], ("predicate", "argument", "relation", "count"), strict=True))
            known = {role: name for role, name in ours.items() if name in self.grid.names}
            hints = Hints({**known, **hints.columns})
        return find_layout(self.name, self.grid, self.value, self.relation, hints)

    @property
    def layout(self) -> Layout:
        if self.draft.fault:
            raise self.draft.fault
        return self.draft

    @cached_property
    def passed_over(self) -> dict[str, set[int]]:
        """The numbers of the rows that are not data, by reason. It fills as the table is read."""
        return {"titles above the header": set(self.grid.titles), "repeated headers": set()}

    def passed_over_in_words(self) -> list[str]:
        found = self.passed_over.items()
        return [f"Passed over as {why}: {len(rows):,} of the rows" for why, rows in found if rows]

    def describe(self) -> str:
        """How it is read, for the user to check."""
        parts = [f"{self.name}: {self.layout.describe()}"]
        if isinstance(self.source, Source) and self.delimiter:
            # No library can tell the one-byte encodings apart, but a reader can.
            odd = [cell for _, row in self.sample for cell in row if not cell.isascii()]
            is_doubtful = odd and not self.source.encoding.startswith("utf")
            parts.append(self.source.encoding + (f", as in “{odd[0][:30]}”" if is_doubtful else ""))
        return "; ".join(parts)

    def chunks(self) -> Iterator[pd.DataFrame]:
        """All the user's columns, as they are, indexed by row number."""
        names, start = self.layout.names, 1
        if self._has_schema:
            for frame in self._frames(5 * _CHUNK):
                rows = pd.RangeIndex(start, start := start + len(frame))
                yield frame.set_axis(names, axis=1).set_axis(rows)
        elif isinstance(self.source, Source):
            top = self.grid.header[0] if self.grid.header else 0
            read = self._rows(self.source)
            body = dropwhile(lambda row: row[0] <= top, read)
            for first in body:
                yield self._frame(chain([first], islice(body, _CHUNK)))

    def whole(self) -> pd.DataFrame:
        """As `chunks`, in one frame, and without columns that have neither header nor content."""
        chunks, rows = [], 0
        for chunk in self.chunks():
            chunks.append(chunk)
            if (rows := rows + len(chunk)) > MOST_ROWS_HELD:
                raise LimitError(f"{self.name} has more than {MOST_ROWS_HELD:,} rows. Split it.")
        frame = pd.concat(chunks)
        unnamed = [column.name for column in self.layout.free if not column.header]
        return mark_own(frame.drop(columns=[n for n in unnamed if _as_text(frame[n]).eq("").all()]))

    def pairs(self, chunk: pd.DataFrame) -> pd.DataFrame:
        """`relation`, `predicate`, `argument` and the value, row for row. A missing word is "".

        Items may have further columns; see `rsp_core.corpora.events`.
        """
        layout = self.layout
        given = {role: _as_text(chunk[layout.column(role).name]) for role in layout.positions}
        if "sentence" in given:
            pairs = events_in(given["sentence"].tolist(), self.name).set_axis(chunk.index)
        else:
            pairs = self._words(chunk, given)
        complete = (pairs["predicate"] != "") & (pairs["argument"] != "")
        if self.value == "count":
            counts = given.get("value", pd.Series("1", chunk.index))
            counts = counts.mask(self.lacks_count(chunk), "1")
            pairs["count"] = numbers.parse_counts(self.name, counts.where(complete, "0"))
        elif self.value:
            pairs[self.value] = numbers.parse_values(
                self.name, given["value"][complete], self.value
            )
        return pairs

    def _words(self, chunk: pd.DataFrame, given: dict[str, pd.Series]) -> pd.DataFrame:
        relations = given.get("relation", pd.Series("", chunk.index))
        pairs = pd.DataFrame(
            {
                "relation": _respelled(relations, self.layout.relation_of),
                "predicate": _respelled(given["predicate"], _word),
                "argument": _respelled(given["argument"], _word),
            }
        )
        if self.value not in items.ITEM_VALUES:
            return pairs
        others = {k: _as_text(chunk[column.name]) for k, column in self.layout.other_nouns.items()}
        names = pairs["relation"].where(items.names_in(given["argument"], given["predicate"]), "")
        for relation, nouns in others.items():
            names = names.mask(items.names_in(nouns, given["predicate"]), names + f" {relation}")
        pairs = items.with_other_nouns(pairs, others) if others else pairs
        return pairs.assign(names=names) if (names != "").any() else pairs

    def lacks_count(self, chunk: pd.DataFrame) -> pd.Series:
        """The rows that end before the count, in a bare list of pairs. An empty cell is a fault."""
        if self.grid.header or "value" not in self.layout.positions:
            return pd.Series(False, chunk.index)
        return chunk[self.layout.column("value").name].isna()

    @cached_property
    def _has_schema(self) -> bool:
        return not isinstance(self.source, Source) or cells.is_parquet(self.source)

    def _frames(self, rows: int) -> Iterator[pd.DataFrame]:
        if isinstance(self.source, Source):
            return cells.parquet_frames(self.source, rows)
        # Grouping, in pandas, moves the words into the index.
        levels = [name for name in self.source.index.names if name and name not in self.source]
        return iter([self.source.reset_index(levels) if levels else self.source])

    def _frame(self, rows: Iterator[Row]) -> pd.DataFrame:
        names, header = self.layout.names, self.grid.header
        # One flat list: a list for each row would keep the garbage collector busier than we are.
        flat, index, width = [], [], len(names)
        for number, row in rows:
            if header and row == header[1]:  # files joined end to end
                self.passed_over["repeated headers"].add(number)
            else:
                flat += row if len(row) == width else self._fitted(number, row, width)
                index.append(number)
        columns = {name: flat[at::width] for at, name in enumerate(names)}
        frame = pd.DataFrame(columns, index, dtype="str" if self.delimiter else object)
        return frame.apply(_unguarded) if self.delimiter else frame

    def _fitted(self, number: int, row: list[Any], width: int) -> list[Any]:
        if extra := "".join(row[width:]).strip():
            example = ", such as 6,5 in a comma-separated file," * (self.delimiter == ",")
            raise InputError(
                f"{self.name}, row {number}: “{extra[:40]}” lies beyond the last of the {width} "
                f"columns. A cell that holds the separator{example} needs quotation marks, and a "
                "further column needs a header."
            )
        if self.delimiter == " " and 1 < len(row) < width:
            raise InputError(
                f"{self.name}, row {number} has {len(row)} cells, not {width}, and spaces do not "
                "show which is missing. Separate the cells with tabs or commas."
            )
        return (row + ["" if self.grid.header else None] * width)[:width]


def _word(cell: str) -> str:
    return "" if cell in _SPREADSHEET_ERRORS else normalise(cell)


def _unguarded(column: pd.Series) -> pd.Series:
    guarded = column.str.startswith("'")
    return column.mask(guarded, column[guarded].str.replace(_GUARD, "", regex=True))


def _as_text(column: pd.Series) -> pd.Series:
    try:
        return column.astype("str").fillna("")
    except (ValueError, TypeError, NotImplementedError):  # bytes or lists, from Parquet
        return column.astype(object).map(repr).astype("str")


def _respelled(column: pd.Series, spell: Callable[[str], str]) -> pd.Series:
    codes, distinct = column.factorize()
    spelled = pd.array([spell(cell) for cell in distinct.tolist()], dtype="str")
    return pd.Series(spelled.take(codes), column.index)
