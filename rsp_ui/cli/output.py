"""Rows and progress on a terminal."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.evaluation.results import split_notes
from rsp_core.ingest.tables.columns import own_columns
from rsp_core.runtime.progress import listening
from rsp_ui.cli.notes import note, printable
from rsp_ui.cli.options import Format
from rsp_ui.export.files import as_csv, stamped
from rsp_ui.export.latex import as_latex
from rsp_ui.export.reading import with_intervals

_SECONDS_BETWEEN_LINES = 15


def print_rows(
    table: pd.DataFrame,
    form: Format,
    corpus: Corpus | None = None,
    caption: str = "",
    **details: object,
) -> None:
    """Every format but the one for reading also names the corpus's digest and these details."""
    bare, notes = split_notes(table)
    for line in notes:
        note(line)
    if form is Format.TABLE:
        table = bare
        hidden = {"settings"} - set(own_columns(table))
        return _print_aligned(with_intervals(table.drop(columns=list(hidden), errors="ignore")))
    if corpus:
        table = stamped(table, corpus, **details)
    if form is Format.JSON:
        rows = table.astype(object).where(table.notna(), None).to_dict("records")
        return print(json.dumps(rows, ensure_ascii=False, default=str))
    return print(as_csv(table) if form is Format.CSV else as_latex(table, caption), end="")


def _print_aligned(cells: pd.DataFrame) -> None:
    rows = [
        [printable(" ".join(str(c).split())) for c in row]
        for row in [cells.columns, *cells.to_numpy()]
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


@contextmanager
def progress() -> Iterator[None]:
    """A bar on a terminal; an occasional line in a log."""
    if not sys.stderr.isatty():
        last = time.monotonic()

        def log(fraction: float, doing: str) -> None:
            nonlocal last
            if time.monotonic() - last > _SECONDS_BETWEEN_LINES:
                last = time.monotonic()
                note(f"{fraction:.0%} {doing}")

        with listening(log):
            yield
        return

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = BarColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1)
        with listening(lambda done, doing: bar.update(task, completed=done, description=doing)):
            yield
