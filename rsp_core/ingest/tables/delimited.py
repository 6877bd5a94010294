"""The rows of a text file whose cells are separated by tabs, `;`, `,`, `|` or spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from rsp_core.errors import InputError
from rsp_core.ingest.sources import Source

LINES = "\x1f"  # the delimiter of a list with one cell on each line: no text has it
_EXCEL_HINT = re.compile(r'"?sep=([\t;,|])"?\s*')
_UNIQ_COUNT = re.compile(r"^ *(\d+) (?=[^\W\d])")  # `uniq -c` puts a space after it
_MARKDOWN_RULE = re.compile(r"^(?=.*---)[-|: ]+$")
_R_ESCAPE = re.compile(r'\\"(?!"[^\s"]|\t|\s*$| "| [\d.]+\s)')  # write.table's \" inside a cell


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    quote: str | None = '"'
    quotes_words: bool = False  # even those that need no quotes, as R does

    def reader(self, lines: Iterable[str], *, strict: bool = False) -> Iterator[list[str]]:
        if self.quotes_words and self.delimiter in "\t ":
            lines = (_R_ESCAPE.sub('""', line) for line in lines)
        if self.delimiter == " ":
            lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
        return csv.reader(
            lines,
            delimiter=self.delimiter,
            quotechar=self.quote,
            quoting=csv.QUOTE_MINIMAL if self.quote else csv.QUOTE_NONE,
            skipinitialspace=self.delimiter != "\t",
            strict=strict,
        )

    def rows(self, source: Source) -> Iterator[tuple[int, list[str]]]:
        """Each with the line that it starts on. Among quoted words, a bare NA is an empty cell."""
        first, number = source.first_lines(), 1
        with source.text() as text:
            lines: Iterable[str] = text
            if first and _EXCEL_HINT.fullmatch(first[0]):
                lines = (_EXCEL_HINT.sub("\n", line) for line in text)
            elif self.delimiter not in (" ", LINES) and all(map(_UNIQ_COUNT.match, first)):
                lines = (_UNIQ_COUNT.sub(rf"\1{self.delimiter}", line) for line in text)
            elif self.delimiter == "|":
                lines = (_MARKDOWN_RULE.sub("", line) for line in text)
            if self.quotes_words:  # the parser does not tell which cells were quoted
                lines = (line.replace('"NA"', '"\0NA"') for line in lines)
            reader = self.reader(lines, strict=True)
            try:
                for cells in reader:
                    following = reader.line_num + 1  # type: ignore[attr-defined]
                    if following > number + 1 and self._swallows_rows(cells):
                        raise csv.Error
                    if self.quotes_words:
                        cells = ["" if cell == "NA" else cell.replace("\0", "") for cell in cells]
                    if "".join(cells).strip():
                        yield number, cells
                    number = following
            except csv.Error as error:
                fault = "one inside a cell. Close it; inside a quoted cell, write it twice"
                if "field limit" in str(error):
                    fault = f"a cell over the limit of {csv.field_size_limit():,} characters"
                fault = f"there is a quotation mark left open, or {fault}"
                raise InputError(f"{source.name}, row {number}: {fault}.") from error

    def _swallows_rows(self, cells: list[str]) -> bool:
        """Whether a cell of several lines holds what looks like a row, between two stray marks."""
        mark = self.delimiter
        spanning = (cell for cell in cells if "\n" in cell and not self.quotes_words)
        return any(cell.count(mark) - cell.count(f"{mark} ") >= len(cells) - 1 for cell in spanning)


def find_delimiter(lines: list[str]) -> str:
    """The one that cuts most rows into the same number of cells; a space where none does."""
    if lines and (hint := _EXCEL_HINT.fullmatch(lines[0])):
        return hint[1]
    if lines and re.match(r'"[\w.]*" "', lines[0]):  # the header of R's write.table
        return " "

    def agreement(delimiter: str) -> tuple[int, int]:
        """Among equals, the wrong one cuts quoted cells open and leaves their marks behind."""
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows.extend(Dialect(delimiter).reader(lines))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(widths.values(), default=0), -sum("".join(row).count('"') for row in rows)

    best = max("\t;,|", key=agreement)
    return best if 2 * agreement(best)[0] >= max(agreement(" ")[0], 1) else " "


def find_dialect(source: Source, delimiter: str) -> Dialect:
    """Between tabs or spaces, a quotation mark that does not parse as one is text."""
    top = "".join(source.first_lines())
    quotes_words = '"NA"' in top or re.match(rf'"[\w. ]*"[{delimiter}]', top) is not None
    usual = Dialect(delimiter, quotes_words=quotes_words)
    if delimiter in ";,|":
        return replace(usual, quote="'") if re.match(rf"'[^'\n]*'[{delimiter}] ?'", top) else usual
    with source.text() as text, suppress(InputError):
        if usual.quotes_words or not any('"' in line for line in text) or all(usual.rows(source)):
            return usual
    return replace(usual, quote=None)
