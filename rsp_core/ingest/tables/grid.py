"""Which row of a table is its header, and what stands in the first rows of each column."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import pairwise
from statistics import mode
from typing import Any

from rsp_core.corpora.words import normalise
from rsp_core.errors import AmbiguousError, InputError
from rsp_core.ingest.tables.headers import MOST_TITLES, Meaning, is_known_header, meaning
from rsp_core.ingest.tables.items import ITEM_VALUES, are_sentences
from rsp_core.ingest.tables.numbers import MISSING, is_number
from rsp_core.runtime.cache import cached_property

Row = tuple[int, list[Any]]  # its number as the user's editor shows it, and its cells
_YEAR = re.compile(r"(1[89]|20)\d\d$")


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # unlike that of any other column
    header: str
    cells: list[str]
    told: str = ""  # the role that the user gave it, which overrules the header

    @cached_property
    def meaning(self) -> Meaning:
        return meaning(self.told or self.header)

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

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in self.cells) > len(self.cells)


@dataclass(frozen=True)
class Grid:
    columns: list[Column]
    header: Row | None
    titles: list[int]  # the numbers of the rows above the header

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def address(self, column: Column) -> str:
        """How an answer names it. A number would be taken for its position."""
        return str(self.columns.index(column) + 1) if column.name.isdecimal() else column.name

    def is_index(self, column: Column, *, is_alone: bool) -> bool:
        """Whether it is the first column and numbers the rows, as pandas and R write it."""
        starts = (0,) if is_alone else (0, 1)  # "1, 2, 3" alone could be counts
        rises = any(column.cells == [str(n + i) for i in range(len(column.cells))] for n in starts)
        is_unnamed = column.header in ("", "X", "...1")
        return column is self.columns[0] and (is_unnamed if self.header else rises)

    def is_only_possible(self, column: Column) -> bool:
        """Whether the one column of numbers cannot well be anything but the value."""
        rises = all((len(a), a) < (len(b), b) for a, b in pairwise(column.cells))
        is_doubtful = (rises and column is self.columns[0]) or all(map(_YEAR.match, column.cells))
        # Beside named columns, one without any header is as unknown as one with a strange header.
        is_nameless = column.meaning.is_nameless and bool(column.header or not self.header)
        return is_nameless and not (is_doubtful and len(column.cells) > 1)


def find_header(
    name: str, sample: list[Row], has_header: bool | None, named: Collection[str], value: str | None
) -> int | None:
    """Its place in the sample, if there is one. `named` are headers that the user spoke of."""
    of_items = value in ITEM_VALUES  # which may have sentences in the place of pairs
    full = [at for at, (_, cells) in enumerate(sample) if _filled(cells) > 1]
    if has_header is False:
        return None
    full = full or list(range(len(sample)))
    wanted = {normalise(column) for column in named if column and not column.isdecimal()}
    for at in full[:MOST_TITLES]:
        cells, above = sample[at][1], [sample[place] for place in full if place < at]
        if is_known_header(cells, not above) or set() < wanted <= set(map(normalise, cells)):
            shapes = {_shape(row) for _, row in sample[at + 1 :]}
            for row in above if has_header is None else ():
                if _shape(row[1]) in shapes or not shapes:
                    raise _is_it_data(name, row)
            return at

    widths = sorted(_filled(sample[at][1]) for at in full)
    top = next(at for at in full if _filled(sample[at][1]) >= widths[(len(widths) - 1) // 2] - 1)
    first, rest = sample[top][1], [cells for _, cells in sample[top + 1 :]]
    below = [[row[at].strip() for row in rest if at < len(row)] for at in range(len(first))]
    tops = [(cell.strip(), Column("", "", cells)) for cell, cells in zip(first, below, strict=True)]
    for cell, column in tops if of_items and has_header is None else ():
        if are_sentences(column.cells or [cell], is_alone=len(first) == 1):
            return top if len(cell.split()) == 1 else None
    recurs = any(cell and cell in column.cells for cell, column in tops)
    over_numbers = [cell for cell, column in tops if column.has_numbers and not is_number(cell)]
    if has_header or (not recurs and any(cell.lower() not in MISSING for cell in over_numbers)):
        return top
    is_odd = _is_styled(first) and not recurs and not any(map(_is_styled, rest))
    number, highest = sample[full[0]]
    is_set_off = highest[0].startswith("#") or all(row[0] != number + 1 for row in sample)
    if rest and (is_odd or (is_set_off and _filled(highest) < widths[len(widths) // 2])):
        raise _is_it_data(name, sample[full[0]])
    return None


def grid_under(
    name: str, sample: list[Row], top: int | None, delimiter: str, decimal: str | None
) -> Grid:
    """`top` is the place of the header in the sample. `delimiter` is "" if there is none."""
    header, body = (None, sample) if top is None else (sample[top], sample[top + 1 :])
    if not body:
        raise InputError(f"{name} has a header but no rows.")
    names = [cell.strip() for cell in header[1]] if header else []
    widths = [len(cells) for _, cells in body]
    if header and set(widths) == {len(names) + 1} and _has_row_names(names, body, delimiter):
        names = ["", *names]
    is_cut = any(cells[2:] and all(map(is_number, cells[-2:])) for _, cells in body)  # as "6,5" is
    # A row that is longer than the header has a remark at its end, or a separator inside a cell.
    if not header and delimiter == " " and max(widths) > 1:
        names = [""] * mode(width for width in widths if width > 1)
    elif not header and (delimiter, decimal) == (",", "comma") and is_cut:
        names = [""] * (max(widths) - 1)
    elif not header or not delimiter or (delimiter == "\t" and min(widths) <= len(names)):
        names += [""] * (max(widths) - len(names))
    columns: dict[str, Column] = {}
    for at, text in enumerate(names):
        label = text or f"column {at + 1}"
        while label in columns:
            label += f" ({at + 1})"
        cells = [row[at].strip() if at < len(row) else "" for _, row in body if row != names]
        columns[label] = Column(label, text, cells)
    return Grid(list(columns.values()), header, [number for number, _ in sample[: top or 0]])


def _is_it_data(name: str, row: Row) -> AmbiguousError:
    fault = f"“{' '.join(row[1]).strip()[:60]}” could be a pair, a title or a header"
    advice = "Say whether the table has a header (--header or --no-header), or delete the row"
    return AmbiguousError(f"{name}, row {row[0]}: {fault}. {advice}.", "header", ("yes", "no"))


def _has_row_names(names: list[str], body: list[Row], delimiter: str) -> bool:
    """R writes no header above its row names, so the header is one cell short."""
    firsts = [cells[0] for _, cells in body]
    is_numbered = len(set(firsts)) == len(firsts) and all(map(is_number, firsts))
    # Under "item", the numbers may well be the items, and the last cell a remark.
    has_own_numbers = meaning(names[0]).is_label and not all(is_number(c[1]) for _, c in body)
    return is_numbered and (delimiter == " " or not has_own_numbers)


def _is_styled(cells: list[str]) -> bool:
    """Whether every cell is written as names of columns are, with a capital or an underscore."""
    return all(cell != cell.lower() or "_" in cell for cell in cells if cell.strip())


def _shape(cells: list[str]) -> str:
    return "".join("0" if is_number(c) else "a" if c.strip() else " " for c in cells).rstrip()


def _filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())
