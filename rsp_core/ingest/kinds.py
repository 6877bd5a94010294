"""Whether a file is a table, a treebank or raw text."""

import re
from collections import Counter

from rsp_core.errors import InputError
from rsp_core.ingest.sources import TREEBANKS, Source
from rsp_core.ingest.syntax import conllu
from rsp_core.ingest.tables import cells, delimited
from rsp_core.ingest.tables.headers import is_known_header, meaning
from rsp_core.ingest.tables.numbers import is_number

KINDS = ("table", "conllu", "text")
_NOT_TEXT = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".xml", ".html", ".tar")


def kind_of(source: Source) -> str:
    """One of `KINDS`, by the user's word, the file's suffix or else its first lines."""
    if source.kind:
        return source.kind
    if not source.size:
        raise InputError(f"{source.name} is empty.")
    if source.suffix in _NOT_TEXT:
        raise InputError(f"{source.name}: save it as plain text, CoNLL-U or a table first.")
    if source.suffix in TREEBANKS:
        return "conllu"
    if cells.is_parquet(source) or cells.is_workbook(source) or cells.is_json(source):
        return "table"
    if source.suffix == ".json":
        raise InputError(f"{source.name}: JSON is read as objects, one for each row of a table.")
    lines = [line.rstrip("\n") for line in source.first_lines()]
    if not lines and source.size < 100_000:
        raise InputError(f"{source.name} is empty.")
    if lines and (lines[0].startswith("# global.columns") or conllu.looks_like_conllu(lines)):
        return "conllu"
    return "table" if source.suffix in cells.TABLES or _looks_like_table(lines) else "text"


def _looks_like_table(lines: list[str]) -> bool:
    """It has a header; or nearly every line has short cells and does not end as a sentence does."""
    delimiter = delimited.find_delimiter(lines)
    dialect = delimited.Dialect(delimiter)
    rows = [next(dialect.reader([line[:100_000]])) for line in lines]
    widths = Counter(map(len, rows))
    is_even = len(rows) > 1 and max(widths.values()) >= max(0.9 * len(rows), 2)
    top = rows[0] if rows else []
    # Between bare spaces, any sentence about verbs and nouns would pass for a header.
    is_bare = delimiter == " " and not any('" "' in line for line in lines[:1])
    is_terse = all(len(cell.split()) <= 3 for cell in top)
    is_named = 2 * sum(bool(meaning(cell).roles) for cell in top) >= len(top)
    if len(top) > 1 and is_known_header(top) and (is_even and is_named if is_bare else is_terse):
        return True

    def is_row(row: list[str]) -> bool:
        if delimiter == " " and len(row) > 2:
            has_count = len(row) <= 4 and (is_number(row[0]) or is_number(row[-1]))
            if not (has_count or (is_even and len(row) <= 5)):
                return False
        is_sentence = delimiter != "\t" and re.search(r"[.!?。！？][\"”»«]?\s*$", row[-1])
        return not is_sentence and sum(0 < len(cell.split()) <= 2 for cell in row) >= 2

    found = sum(map(is_row, rows))
    return found > 0.7 * len(lines) or len(lines) - 2 <= found > 1
