"""Which row of a table is its header, and what stands in the first rows of each column."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

from rsp_core.corpora.words import normalise
from rsp_core.errors import AmbiguousError, InputError
from rsp_core.ingest.tables.cells import Row
from rsp_core.ingest.tables.headers import Meaning, meaning, relation_named
from rsp_core.ingest.tables.items import are_sentences
from rsp_core.ingest.tables.numbers import MISSING, is_number
from rsp_core.runtime.cache import cached_property

_MOST_TITLES = 30
_YEAR = re.compile(r"(1[89]|20)\d\d")


@dataclass(frozen=True)
class Column:
    name: str  # unlike that of any other column
    header: str
    cells: list[str]

    @cached_property
    def meaning(self) -> Meaning:
        return meaning(self.header)

    @cached_property
    def share_of_numbers(self) -> float:
        given = [cell for cell in self.cells if cell.lower() not in MISSING]
        return sum(map(is_number, given)) / len(given) if given else 0

    @property
    def has_numbers(self) -> bool:
        return self.share_of_numbers > 0.5

    @property
    def has_words(self) -> bool:
        """A remark here and there does not make a column of words."""
        return not self.has_numbers and 2 * sum(map(bool, self.cells)) >= len(self.cells)

    @property
    def is_of_participants(self) -> bool:
        """A "subject" is one only if it is a number or a code, such as s01."""
        are_codes = any(self.cells) and all(re.search(r"\d", cell) for cell in self.cells if cell)
        return self.meaning.is_participant and (are_codes or not self.meaning.roles)

    @cached_property
    def has_relations(self) -> bool:
        return 2 * sum(relation_named(cell) is not None for cell in self.cells) > len(self.cells)


@dataclass(frozen=True)
class Grid:
    columns: list[Column]
    header: Row | None
    titles: list[int]  # the numbers of the rows above the header

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def is_index(self, column: Column, *, is_alone: bool) -> bool:
        """Whether it is the first column and numbers the rows, as pandas and R write it."""
        if column is not self.columns[0]:
            return False
        if self.header:
            return column.header in ("", "X", "...1")
        starts = (0,) if is_alone else (0, 1)  # "1, 2, 3" alone could be counts
        return any(column.cells == [str(n + i) for i in range(len(column.cells))] for n in starts)

    def is_only_possible(self, column: Column) -> bool:
        """Whether the one column of numbers cannot well be anything but the value."""
        cells = column.cells
        rises = all((len(a), a) < (len(b), b) for a, b in pairwise(cells))
        is_doubtful = (rises and column is self.columns[0]) or all(map(_YEAR.fullmatch, cells))
        # Beside named columns, one without any header is as unknown as one with a strange header.
        is_nameless = column.meaning.is_nameless and bool(column.header or not self.header)
        return is_nameless and not (is_doubtful and len(cells) > 1)


def find_grid(
    name: str,
    sample: list[Row],
    has_header: bool | None,
    named: Collection[str],
    delimiter: str,
    of_items: bool = False,
) -> Grid:
    """`named` are the headers that the user spoke of. `delimiter` is "" if there is none.
    A table `of_items` may have sentences in the place of pairs."""
    if not sample:
        raise InputError(f"{name} is empty.")
    if of_items and not any(is_known_header(cells, False) for _, cells in sample[:_MOST_TITLES]):
        first, *rest = (cells for _, cells in sample)
        for at, top_cell in enumerate(first):
            below = [row[at] for row in rest if at < len(row)] or [top_cell]
            if delimiter == "\n" or are_sentences(below):
                is_named = len(top_cell.split()) == 1 if has_header is None else has_header
                return grid_under(name, sample, 0 if is_named else None, delimiter)
    if all(_filled(cells) < 2 for _, cells in sample):
        raise InputError(
            f"{name} holds no pairs: it has no row with a predicate and an argument in separate "
            "cells."
        )
    top = None if has_header is False else _find_header(name, sample, has_header, named)
    return grid_under(name, sample, top, delimiter)


def grid_under(name: str, sample: list[Row], top: int | None, delimiter: str) -> Grid:
    """`top` is the place of the header in the sample."""
    header, body = (None, sample) if top is None else (sample[top], sample[top + 1 :])
    if not body:
        raise InputError(f"{name} has a header but no rows.")
    headers = [cell.strip() for cell in header[1]] if header else []
    widths = [len(cells) for _, cells in body]
    if header and set(widths) == {len(headers) + 1} and _has_row_names(headers, body, delimiter):
        headers = ["", *headers]
    # A row that is longer than the header has a remark at its end, or a separator inside a cell.
    if not header and delimiter == " ":
        headers = [""] * Counter(width for width in widths if width > 1).most_common(1)[0][0]
    elif not header or not delimiter or (delimiter == "\t" and min(widths) <= len(headers)):
        headers += [""] * (max(widths) - len(headers))
    columns: dict[str, Column] = {}
    for at, text in enumerate(headers):
        label = text or f"column {at + 1}"
        while label in columns:
            label += f" ({at + 1})"
        cells = [row[at].strip() if at < len(row) else "" for _, row in body if row != headers]
        columns[label] = Column(label, text, cells)
    return Grid(list(columns.values()), header, [number for number, _ in sample[: top or 0]])


def is_known_header(cells: list[str], is_first: bool = True) -> bool:
    """Words such as "head" and "role" can be data too, so below the top it takes plainer ones."""
    meanings = [meaning(cell) for cell in cells]
    roles = {role for each in meanings for role in each.roles}
    is_plain = any(each.is_plain for each in meanings)
    if is_plain and sum(bool(each.roles) for each in meanings) > 1:
        return True
    if [cell for cell in cells if cell] == [str(n) for n in range(max(_filled(cells), 2))]:
        return is_first  # pandas numbers columns that have no name
    if any(map(is_number, cells)) or _filled(cells) < 2:
        return False
    # "v1,n1" could be a pair, but "V1,V2" is what R writes.
    stems = {cell.strip().rstrip("0123456789") for cell in cells if cell.strip()}
    is_numbered = all(each.is_nameless for each in meanings) and len(stems) == 1
    return is_first and (is_plain or is_numbered or roles >= {"predicate", "argument"})


def _find_header(
    name: str, sample: list[Row], has_header: bool | None, named: Collection[str]
) -> int | None:
    """Its place in the sample."""
    full = [at for at, (_, cells) in enumerate(sample) if _filled(cells) > 1]
    wanted = {normalise(column) for column in named if column and not column.isdecimal()}
    for at in full[:_MOST_TITLES]:
        cells = sample[at][1]
        if is_known_header(cells, at == full[0]) or set() < wanted <= set(map(normalise, cells)):
            shapes = {_shape(row) for _, row in sample[at + 1 :]}
            for place in full[: full.index(at)] if has_header is None else ():
                if (_shape(sample[place][1]) in shapes or not shapes) and not _is_set_off(
                    sample, place
                ):
                    raise _is_it_data(name, sample[place], "a title above the header")
            return at

    widths = sorted(_filled(sample[at][1]) for at in full)
    top = next(at for at in full if _filled(sample[at][1]) >= widths[(len(widths) - 1) // 2] - 1)
    first, rest = sample[top][1], [cells for _, cells in sample[top + 1 :]]
    below = [
        Column("", "", [row[i].strip() for row in rest if i < len(row)]) for i in range(len(first))
    ]
    tops = [(cell.strip(), column) for cell, column in zip(first, below, strict=True)]
    recurs = any(cell and cell in column.cells for cell, column in tops)
    names_numbers = any(
        column.has_numbers and cell.lower() not in MISSING and not is_number(cell)
        for cell, column in tops
    )
    if has_header or (names_numbers and not recurs):
        return top
    is_odd = _is_styled(first) and not recurs and not any(map(_is_styled, rest))
    is_short = _filled(sample[full[0]][1]) < widths[len(widths) // 2]
    if rest and (is_odd or (is_short and _is_set_off(sample, full[0]))):
        raise _is_it_data(name, sample[full[0]], "a header or a title")
    return None


def _is_it_data(name: str, row: Row, otherwise: str) -> AmbiguousError:
    return AmbiguousError(
        f"{name}, row {row[0]}: “{' '.join(row[1]).strip()[:60]}” could be a pair, or {otherwise}. "
        "Say whether the table has a header (--header or --no-header), or delete the row.",
        "header",
        ("yes", "no"),
    )


def _has_row_names(headers: list[str], body: list[Row], delimiter: str) -> bool:
    """R writes no header above its row names, so the header is one cell short."""
    firsts = [cells[0] for _, cells in body]
    is_numbered = len(set(firsts)) == len(firsts) and all(map(is_number, firsts))
    # Under "item", the numbers may well be the items, and the last cell a remark.
    has_own_numbers = meaning(headers[0]).is_label and not all(is_number(c[1]) for _, c in body)
    return is_numbered and (delimiter == " " or not has_own_numbers)


def _is_set_off(sample: list[Row], at: int) -> bool:
    """Whether a row is written as titles are: as a comment, a caption, or above an empty row."""
    (number, cells), following = sample[at], sample[at + 1 : at + 2]
    is_spaced = any(row[0] > number + 1 for row in following)
    is_caption = bool(re.match(r"#|.*:$", cells[0])) or any(len(c.split()) > 3 for c in cells)
    return is_caption or (is_spaced and sample[-1][0] - number < 2 * (len(sample) - at - 1) + 1)


def _is_styled(cells: list[str]) -> bool:
    """Whether every cell is written as names of columns are, with a capital or an underscore."""
    return all(cell != cell.lower() or "_" in cell for cell in cells if cell.strip())


def _shape(cells: list[str]) -> str:
    return "".join("0" if is_number(c) else "a" if c.strip() else " " for c in cells).rstrip()


def _filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())
