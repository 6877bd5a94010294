"""Whether a file is a table, a treebank or raw text."""

import re

from rsp_core.errors import InputError
from rsp_core.ingest.sources import Source
from rsp_core.ingest.syntax import conllu
from rsp_core.ingest.tables import cells

KINDS = ("table", "conllu", "text")
_NOT_TEXT = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".xml", ".html", ".json", ".jsonl", ".tar")


def kind_of(source: Source) -> str:
    if source.suffix in _NOT_TEXT:
        raise InputError(f"{source.name}: save it as plain text, CoNLL-U or a table first.")
    if source.suffix in (".conllu", ".conll"):
        return "conllu"
    if cells.is_parquet(source) or cells.is_workbook(source):
        return "table"
    lines = cells.first_lines(source)
    if conllu.looks_like_conllu(lines):
        return "conllu"
    return "table" if source.suffix in cells.TABLES or _looks_like_table(lines) else "text"


def _looks_like_table(lines: list[str]) -> bool:
    """Nearly every line has a few short cells, and hardly any ends as a sentence does."""
    delimiter = cells.find_delimiter(lines)

    def is_row(line: str) -> bool:
        row = line.strip().split(None if delimiter == " " else delimiter)
        if delimiter == " " and len(row) > 2 and not (len(row) <= 4 and row[-1][-1].isdigit()):
            return False
        is_sentence = re.search(r"[.!?][\"”»«]?$", row[-1])
        return not is_sentence and sum(len(cell.split()) <= 2 for cell in row) >= 2

    rows = sum(map(is_row, lines))
    return rows > 0.7 * len(lines) or len(lines) - 2 <= rows > 1
