"""The one reader for tables of pairs: counts, ratings, scores, and pairs to score."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, dropwhile, islice, takewhile
from pathlib import Path
from typing import Any, cast

import pandas as pd

from rsp_core.corpora.events import are_complete
from rsp_core.corpora.words import normalise
from rsp_core.errors import AmbiguousError, InputError, LimitError
from rsp_core.ingest.sources import Source, find_sources
from rsp_core.ingest.syntax.sentences import events_in, within_limits
from rsp_core.ingest.tables import cells, delimited, items, numbers, workbooks
from rsp_core.ingest.tables.columns import mark_own
from rsp_core.ingest.tables.grid import Column, Grid, Row, find_header, grid_under
from rsp_core.ingest.tables.headers import is_known_header
from rsp_core.ingest.tables.hints import ROLES, Hints
from rsp_core.ingest.tables.layout import Layout, find_layout
from rsp_core.phrases import quoted
from rsp_core.runtime.cache import cached_property

MOST_ROWS_HELD = 1_000_000  # of a table that is kept whole; counts are streamed and have no limit
_SPREADSHEET_ERRORS = ("#N/A", "#NV", "#REF!", "#VALUE!", "#WERT!", "#NAME?", "#DIV/0!")
_NO_NOUN = ("NA", "<NA>", "N/A", "n/a", "NaN", "NULL", "-", "–", "—")
_CHUNK, _SAMPLE = 200_000, 200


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
        """Nothing is read yet. `value` is the kind of number in each row, as in `Layout`."""
        if not isinstance(given, str | Path | Source | pd.DataFrame):
            raise InputError(f"A table is a path or a DataFrame, not a {type(given).__name__}.")
        if not isinstance(given, pd.DataFrame):
            given, *others = find_sources([given], encoding)
            if others:
                raise InputError(f"One table is needed here, not {len(others) + 1} files.")
        return cls(given, value, relation, hints or Hints())

    @property
    def name(self) -> str:
        return self.source.name if isinstance(self.source, Source) else "the table"

    @cached_property
    def dialect(self) -> delimited.Dialect | None:
        """Of a text file, unless it is JSON."""
        if self._has_schema or self.book or cells.is_json(self._file):
            return None
        lines = self._file.first_lines()
        found, top = delimited.find_delimiter(lines), re.findall(r"[^\s,]+", "".join(lines[:1]))
        has_roles = self.value or set(self.hints.roles) - {"sentence"}
        has_columns = has_roles or (len(top) > 1 and is_known_header(top, False))
        is_list = not has_columns and items.is_sentence_list(lines, found)
        return delimited.find_dialect(self._file, delimited.LINES if is_list else found)

    def rows(self) -> Iterator[Row]:
        """All that are not empty, of any table but a DataFrame or Parquet."""
        if self.book:
            return self.book[0].rows()
        return self.dialect.rows(self._file) if self.dialect else cells.json_rows(self._file)

    @cached_property
    def grid(self) -> Grid:
        if self._has_schema:
            frame = next(self._frames(_SAMPLE), pd.DataFrame()).head(_SAMPLE)
            columns = [[name, *_as_text(column)] for name, column in frame.items()]
            first: Any = enumerate(zip(*columns, strict=True))
        else:
            first = islice(self.rows(), _SAMPLE) if self._file.size else ()
        if not (sample := [(number, list(map(str, row))) for number, row in first]):
            raise InputError(f"{self.name} is empty.")
        named = [part for text in self.hints.roles.values() for part in re.split("[+:]", text)]
        top: int | None = 0  # Parquet and JSON name their columns
        if self.dialect or self.book:
            top = find_header(self.name, sample, self.hints.header, named, self.value)
        delimiter = self.dialect.delimiter if self.dialect else ""
        return grid_under(self.name, sample, top, delimiter, self.hints.decimal)

    @cached_property
    def draft(self) -> Layout:
        """The layout as far as it is certain."""
        return find_layout(self.name, self.grid, self.value, self.relation, self.hints)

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
        layout, name = self.layout, self.name
        if self.book:
            sheet, others = self.book
            name += f", sheet “{sheet.cells.name}”" + (f" (not {quoted(others)})" if others else "")
        parts = [f"{name}: {layout.describe()}"]
        nouns = [*layout.positions.get("argument", []), *layout.other_nouns.values()]
        if marks := [m for m in self._marks or ["NA"] if any(m in c.cells for c in nouns)]:
            parts.append(f"{quoted(marks)} is read as {'no' if self._marks else 'a'} word")
        if self.dialect:  # no library can tell the one-byte encodings apart, but a reader can
            odd = [cell for c in self.grid.columns for cell in c.cells if not cell.isascii()]
            is_doubtful = odd and not self._file.encoding.startswith("utf")
            parts.append(self._file.encoding + (f", as in “{odd[0][:30]}”" if is_doubtful else ""))
        return "; ".join(parts)

    def chunks(self) -> Iterator[pd.DataFrame]:
        """All the user's columns, as they are, indexed by row number."""
        names, start = self.layout.grid.names, 1
        if self._has_schema:
            for frame in self._frames(5 * _CHUNK):
                rows = pd.RangeIndex(start, start := start + len(frame))
                yield frame.set_axis(names, axis=1).set_axis(rows)
        else:
            top = self.grid.header[0] if self.grid.header else 0
            body = dropwhile(lambda row: row[0] <= top, self.rows())
            for first in body:
                yield self._frame(chain([first], islice(body, _CHUNK)))

    def whole(self) -> pd.DataFrame:
        """As `chunks`, in one frame, and without columns that have neither header nor content."""
        chunks = []
        for chunk in self.chunks():
            chunks.append(chunk)
            if sum(map(len, chunks)) > MOST_ROWS_HELD:
                raise LimitError(f"{self.name} has more than {MOST_ROWS_HELD:,} rows. Split it.")
        frame = pd.concat(chunks)
        unnamed = [c.name for c in self.layout.free if not c.header and not c.told]
        return mark_own(frame.drop(columns=[n for n in unnamed if _as_text(frame[n]).eq("").all()]))

    def pairs(self, chunk: pd.DataFrame) -> pd.DataFrame:
        """`relation`, `predicate`, `argument` and the value, row for row. A missing word is "".

        Items may have further columns; see `rsp_core.corpora.events`.
        """
        layout, decimal = self.layout, self.hints.decimal
        texts = self.sentences(chunk)
        pairs = events_in(texts, self.name).set_axis(chunk.index) if texts else self._pairs(chunk)
        complete = are_complete(pairs)
        given = [_as_text(chunk[column.name]) for column in layout.positions.get("value", [])]
        if self.value == "count":
            counts = given[0] if given else pd.Series("1", chunk.index)
            counts = counts.mask(self.lacks_count(chunk), "1").where(complete, "0")
            pairs["count"] = numbers.parse_counts(self.name, counts, decimal)
        elif self.value:
            stacked = pd.concat([column[complete] for column in given])
            values = numbers.parse_values(self.name, stacked, self.value, decimal)
            pairs[self.value] = values.groupby(level=0).mean() if len(given) > 1 else values
        return pairs

    def lacks_count(self, chunk: pd.DataFrame) -> pd.Series:
        """The rows that end before the count, in a bare list of pairs. An empty cell is a fault."""
        if self.grid.header or "value" not in self.layout.positions:
            return pd.Series(False, chunk.index)
        return chunk[self.layout.column("value").name].isna()

    def sentences(self, chunk: pd.DataFrame) -> list[str] | None:
        """As they are written, with their regions joined. None for a table of words."""
        if "sentence" not in self.layout.positions:
            return None
        first, *rest = (self._words(chunk, c) for c in self.layout.positions["sentence"])
        joined = first.str.cat(rest, " ").str.split().str.join(" ") if rest else first
        return within_limits(joined, self.name)

    def _pairs(self, chunk: pd.DataFrame) -> pd.DataFrame:
        layout = self.layout
        given = {role: self._words(chunk, layout.column(role)) for role in layout.positions}
        named = given.get("relation", pd.Series("", chunk.index))
        words = {side: _respelled(given[side], normalise) for side in ROLES[:2]}
        pairs = pd.DataFrame({"relation": _respelled(named, layout.relation_of), **words})
        if self.value not in items.ITEM_VALUES:
            return pairs
        others = {k: self._words(chunk, column) for k, column in layout.other_nouns.items()}
        names = pairs["relation"].where(items.names_in(given["argument"], given["predicate"]), "")
        for relation, nouns in others.items():
            names = names.mask(items.names_in(nouns, given["predicate"]), names + f" {relation}")
        pairs = items.with_other_nouns(pairs, others) if others else pairs
        return pairs.assign(names=names) if (names != "").any() else pairs

    def _words(self, chunk: pd.DataFrame, column: Column) -> pd.Series:
        text = _as_text(chunk[column.name])
        return text.mask(text.str.strip().isin([*_SPREADSHEET_ERRORS, *self._marks]), "")

    @cached_property
    def _marks(self) -> Sequence[str]:
        """Those for an empty cell, where a role is optional and the format has no other way."""
        is_event = self.layout.other_nouns or self.layout.positions.get("sentence", [])[1:]
        has_own_mark = self._has_schema or (self.dialect and self.dialect.quotes_words)
        return _NO_NOUN if is_event and not has_own_mark else ()

    @cached_property
    def _has_schema(self) -> bool:
        return not isinstance(self.source, Source) or cells.is_parquet(self.source)

    @cached_property
    def book(self) -> tuple[workbooks.Sheet, list[str]] | None:
        is_book = not self._has_schema and cells.is_workbook(self._file)
        return workbooks.open_sheet(self._file, self.hints.sheet) if is_book else None

    @property
    def _file(self) -> Source:
        return cast(Source, self.source)

    def _frames(self, rows: int) -> Iterator[pd.DataFrame]:
        if isinstance(self.source, Source):
            return cells.parquet_frames(self.source, rows)
        # Grouping, in pandas, moves the words into the index.
        levels = [name for name in self.source.index.names if name and name not in self.source]
        return iter([self.source.reset_index(levels) if levels else self.source])

    def _frame(self, rows: Iterator[Row]) -> pd.DataFrame:
        names, header = self.grid.names, self.grid.header
        # One flat list: a list for each row would keep the garbage collector busier than we are.
        flat, index, width = [], [], len(names)
        for number, row in rows:
            if header and row == header[1]:  # files joined end to end
                self.passed_over["repeated headers"].add(number)
            else:
                flat += row if len(row) == width else self._fitted(number, row, width)
                index.append(number)
        columns = {name: flat[at::width] for at, name in enumerate(names)}
        frame = pd.DataFrame(columns, index, dtype="str" if self.dialect else object)
        return frame.apply(_unguarded) if self.dialect else frame

    def _fitted(self, number: int, row: list[Any], width: int) -> list[Any]:
        delimiter, where = self.dialect and self.dialect.delimiter, f"{self.name}, row {number}"
        if delimiter == " " and 1 < len(row) < width:
            fault = f"has {len(row)} cells, not {width}, and spaces do not show which is missing"
            raise InputError(f"{where} {fault}. Separate the cells with tabs or commas.")
        if not (extra := "".join(map(str, row[width:])).strip()):
            return (row + ["" if self.grid.header else None] * width)[:width]
        fault = (
            f"{where}: “{extra[:40]}” lies beyond the last of the {width} columns. A cell that "
            "holds the separator needs quotation marks, and a further column needs a header."
        )
        values = self.layout.positions.get("value")
        at = self.grid.names.index(values[0].name) if values and delimiter == "," else len(row)
        halves = list(takewhile(re.compile(r"[-−]?\d+").fullmatch, row[at:]))
        if len(halves) != 2 * (len(row) - width):  # it is not certain which belong together
            raise InputError(fault)
        joined = [",".join(pair) for pair in zip(halves[::2], halves[1::2], strict=True)]
        if not self.hints.decimal:
            mark = "point" if self.value == "count" else "comma"
            advice = f"If “{joined[0]}” is one number, choose the decimal mark (--decimal {mark})."
            raise AmbiguousError(f"{fault} {advice}", "decimal", [mark])
        return [*row[:at], *joined, *row[at + len(halves) :]]


def _unguarded(column: pd.Series) -> pd.Series:
    """Our exports, like many, guard a cell that a spreadsheet would run as a formula."""
    guarded = column.str.startswith("'")
    return column.mask(guarded, column[guarded].str.replace(r"^'(?=\s*[=+\-@])", "", regex=True))


def _as_text(column: pd.Series) -> pd.Series:
    try:
        return column.astype("str").fillna("")
    except (ValueError, TypeError, NotImplementedError):  # bytes or lists, from Parquet
        return column.astype(object).map(repr).astype("str")


def _respelled(column: pd.Series, spell: Callable[[str], str]) -> pd.Series:
    codes, distinct = column.factorize()
    spelled = pd.array([spell(cell) for cell in distinct.tolist()], dtype="str")
    return pd.Series(spelled.take(codes), column.index)
