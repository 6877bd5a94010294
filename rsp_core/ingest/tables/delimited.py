"""The rows of a text file whose cells are separated by tabs, `;`, `,`, `|` or spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, tee

from rsp_core.errors import InputError
from rsp_core.ingest.sources import Source

_DELIMITERS = "\t;,|"
_MOST_LINES_IN_CELL = 100
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*')
_R_HEADER = re.compile(r'"[^"]*"( "[^"]*")+\s*')
_UNIQ_COUNT = re.compile(
    r"^ *(\d+) (?=[^\W\d])"
)  # `uniq -c` puts a space after it, whatever follows
_MARKDOWN_RULE = re.compile(r"^(?=.*---)[-|: ]+$")
# A cell is quoted as R does it (\"), or as all others do (""), or is bare.
_CELL = r'{0}(?:"(?!\t)((?:[^"\\]|\\.)*)"(?={0}|$)|"(?!\t)((?:[^"]|"")*)"(?={0}|$)|({1}*))'
_CELLS = {
    "\t": re.compile(_CELL.format(r"\t", r"[^\t\n]")),
    " ": re.compile(_CELL.format(r"[^\S\n]+", r"\S")),
}


def first_lines(source: Source, most: int = 200) -> list[str]:
    """The first lines that are not empty."""
    with source.text() as text:
        start = text.read(100_000)
    if "\0" in start[:1000]:
        raise source.undecodable(source.encoding)
    return list(islice(filter(str.strip, start.split("\n")), most))


def find_delimiter(lines: list[str]) -> str:
    """The one that cuts most lines into the same number of cells; a space where none does."""
    if lines and (hint := _EXCEL_HINT.fullmatch(lines[0])) and hint[1] in _DELIMITERS:
        return hint[1]
    if lines and _R_HEADER.fullmatch(lines[0]):
        return " "

    def agreement(delimiter: str) -> int:
        widths = Counter(len(next(csv.reader([line], delimiter=delimiter))) for line in lines)
        return max((times for width, times in widths.items() if width > 1), default=0)

    best = max(_DELIMITERS, key=agreement)
    return best if 2 * agreement(best) >= agreement(" ") and agreement(best) else " "


def delimited_rows(source: Source) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number of the line that it starts on."""
    lines = first_lines(source)
    delimiter = find_delimiter(lines)
    with source.text() as text:
        start = 1
        if lines and _EXCEL_HINT.fullmatch(lines[0]):
            start += bool(text.readline())
        rest: Iterable[str] = text
        if delimiter != " " and all(map(_UNIQ_COUNT.match, lines)):
            rest = (_UNIQ_COUNT.sub(rf"\1{delimiter}", line) for line in text)
        elif delimiter == "|":
            rest = (_MARKDOWN_RULE.sub("", line) for line in text)
        if delimiter in _CELLS:
            yield from _loose_rows(rest, delimiter, start)
        else:
            is_single = re.match(rf"'[^']*'[{delimiter}] ?'", lines[0])
            yield from _strict_rows(rest, delimiter, "'" if is_single else '"', start, source.name)


def split_line(line: str, delimiter: str) -> list[str]:
    if delimiter not in _CELLS:
        return next(csv.reader([line], delimiter=delimiter))
    line = line.strip() if delimiter == " " else line.rstrip("\n")
    if '"' not in line:
        return line.split(None if delimiter == " " else delimiter)
    found = _CELLS[delimiter].findall(delimiter + line)
    return [r.replace('\\"', '"') + usual.replace('""', '"') + bare for r, usual, bare in found]


def _strict_rows(
    text: Iterable[str], delimiter: str, quote: str, start: int, name: str
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        text, delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=True
    )
    number = start
    try:
        for cells in reader:
            following = start + reader.line_num
            if following > number + 1 and _swallows_rows(cells, delimiter):
                raise csv.Error
            yield number, cells
            number = following
    except csv.Error as error:
        raise InputError(
            f"{name}, row {number}: there is a quotation mark left open, or one inside a cell. "
            "Close it; inside a quoted cell, write it twice."
        ) from error


def _loose_rows(text: Iterable[str], delimiter: str, start: int) -> Iterator[tuple[int, list[str]]]:
    """A quotation mark that opens no cell is text, since it is a word in many files of counts."""
    (lines,) = tee(enumerate(text, start), 1)
    for number, line in lines:
        cells = split_line(line, delimiter)
        if '"' in line and any(cell.startswith('"') for cell in cells):
            ahead = islice(tee(lines)[1], _MOST_LINES_IN_CELL)
            for breaks, (_, more) in enumerate(ahead, 1):
                line += more
                if '"' not in more:
                    continue
                joined = split_line(line, delimiter)
                if _swallows_rows(joined, delimiter):
                    break
                if "".join(joined).count("\n") == breaks:
                    cells = joined
                    next(islice(lines, breaks, breaks), None)
                    break
        yield number, cells


def _swallows_rows(cells: list[str], delimiter: str) -> bool:
    """Whether a cell of several lines holds what looks like a row: two stray marks quoted it."""
    if delimiter == " ":
        return any("\n" in cell and cell.startswith(" ") for cell in cells)
    return any(
        "\n" in cell and cell.count(delimiter) - cell.count(f"{delimiter} ") >= len(cells) - 1
        for cell in cells
    )
