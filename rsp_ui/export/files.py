"""Tables as CSV and Excel, with columns that say what they are."""

import io
import math
from datetime import date, datetime, time, timedelta
from typing import Any

import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.corpus_file import write_corpus
from rsp_core.errors import LimitError
from rsp_core.ingest.tables.columns import append_columns, own_columns

_FORMULA = r"^(?=\s*[=+\-@])"
_NUMBER = r"\s*[-+]?\d+([.,]\d+)?([eE][-+]?\d+)?\s*"
_LONGEST_XLSX_CELL, _MOST_XLSX_ROWS = 32_767, 1_048_575
_TIMES = {
    datetime: "yyyy-mm-dd hh:mm:ss",  # before date, of which it is a kind
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}
_AS_NUMBER = r"-?(0|[1-9]\d*)(\.\d+)?"


def stamped(table: pd.DataFrame, corpus: Corpus, **details: object) -> pd.DataFrame:
    """With columns that say what the figures were computed from, unless its rows do."""
    said = set(table.columns) - set(own_columns(table))
    details = {"corpus": corpus.name, "corpus_digest": corpus.digest, **details}
    stamp = {name: fact for name, fact in details.items() if name not in said}
    return append_columns(table, pd.DataFrame(stamp, index=table.index))


def corpus_file(corpus: Corpus) -> bytes:
    file = io.BytesIO()
    write_corpus(corpus, file)
    return file.getvalue()


def as_csv(table: pd.DataFrame, separator: str = ",") -> str:
    """A cell that a spreadsheet would run as a formula gets an apostrophe, which we read past."""

    def guarded(cells: pd.Series) -> pd.Series:
        if pd.api.types.is_numeric_dtype(cells):
            return cells
        text = cells.astype(object).map(str, na_action="ignore").astype("str").astype(object)
        # A bare carriage return would be written without quotes, and start a row of its own.
        text = text.str.replace(r"\r\n?", "\n", regex=True)
        return text.where(text.str.fullmatch(_NUMBER), text.str.replace(_FORMULA, "'", regex=True))

    safe = pd.DataFrame(
        {position: guarded(cells) for position, (_, cells) in enumerate(table.items())}
    )
    return safe.to_csv(
        sep=separator,
        index=False,
        header=list(guarded(pd.Series(table.columns))),
        lineterminator="\n",
    )


def as_xlsx(table: pd.DataFrame) -> bytes:
    """Cell by cell, so that each keeps its type, and text never becomes a formula or a link."""
    from xlsxwriter import Workbook

    if len(table) > _MOST_XLSX_ROWS:
        limit = f"Excel's limit is {_MOST_XLSX_ROWS:,}"
        raise LimitError(f"The table has {len(table):,} rows; {limit}. Export it as CSV.")
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        looks = {kind: book.add_format({"num_format": look}) for kind, look in _TIMES.items()}
        bold = book.add_format({"bold": True})
        for column, (name, cells) in enumerate(table.items()):
            sheet.write_string(0, column, str(name), bold)
            values = _with_numbers(cells).astype(object).where(cells.notna(), "").tolist()
            for row, cell in enumerate(values, 1):
                if isinstance(cell, bool):
                    sheet.write_boolean(row, column, cell)
                elif isinstance(cell, int | float) and (abs(cell) < 1e15 or _is_float(cell)):
                    sheet.write_number(row, column, cell)
                elif look := _time_look(cell, looks):
                    sheet.write_datetime(row, column, cell, look)
                elif len(text := str(cell)) > _LONGEST_XLSX_CELL:
                    raise LimitError(
                        f"Row {row} has a cell of {len(text):,} characters; Excel's limit is "
                        f"{_LONGEST_XLSX_CELL:,}. Export it as CSV."
                    )
                elif text:
                    sheet.write_string(row, column, text)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()


def _is_float(cell: object) -> bool:
    return isinstance(cell, float) and math.isfinite(cell)


def _time_look(cell: object, looks: dict[type, Any]) -> Any:
    """None for what Excel cannot hold as a time: one with a zone, or before 1900."""
    if getattr(cell, "tzinfo", None) or getattr(cell, "year", 2000) <= 1900:
        return None
    return next((look for kind, look in looks.items() if isinstance(cell, kind)), None)


def _with_numbers(cells: pd.Series) -> pd.Series:
    """A text file's columns are read as text. One goes back as numbers if no digit is lost, which
    rules out 1.10 and 007."""
    if cells.dtype != "str" or not cells.fillna("").str.fullmatch(f"({_AS_NUMBER})?").all():
        return cells
    given = cells[cells.fillna("") != ""]
    spelled = given.map(lambda text: repr(float(text))).astype("str")
    if not (given.equals(spelled) or given.equals(spelled.str.removesuffix(".0"))):
        return cells
    is_short = (given.str.count(r"\d") <= 15).all() or given.str.contains(".", regex=False).all()
    return cells.astype(object).mask(cells != "", given.map(float)) if is_short else cells
