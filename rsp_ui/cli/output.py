"""Rows and progress on a terminal."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.errors import SettingError
from rsp_core.evaluation.results import split_notes
from rsp_core.ingest.tables.columns import own_columns
from rsp_core.runtime.folders import atomically
from rsp_core.runtime.progress import listening
from rsp_ui.cli.notes import note, printable
from rsp_ui.cli.options import Format
from rsp_ui.export.files import as_csv, as_xlsx, stamped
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
    return print(_as_text(table, form, caption), end="")


def _as_text(table: pd.DataFrame, form: Format, caption: str = "") -> str:
    if form is Format.JSON:
        return json.dumps(_records(table), ensure_ascii=False, default=str) + "\n"
    return as_csv(table) if form is Format.CSV else as_latex(table, caption)


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return table.astype(object).where(table.notna(), None).to_dict("records")


def _as_json_lines(table: pd.DataFrame) -> str:
    return "".join(json.dumps(r, ensure_ascii=False, default=str) + "\n" for r in _records(table))


def _as_parquet(table: pd.DataFrame) -> bytes:
    """A workbook's column can mix numbers, dates and text, which Parquet's cannot."""
    mixed = [name for name, cells in table.items() if cells.dropna().map(type).nunique() > 1]
    return table.astype(dict.fromkeys(mixed, "str")).to_parquet(index=False)


_WRITERS: dict[str, Callable[[pd.DataFrame], str | bytes]] = {
    ".csv": as_csv,
    ".tsv": partial(as_csv, separator="\t"),
    ".xlsx": as_xlsx,
    ".json": partial(_as_text, form=Format.JSON),
    ".jsonl": _as_json_lines,
    ".parquet": _as_parquet,
    ".tex": partial(_as_text, form=Format.LATEX),
}
ENDINGS = ", ".join(_WRITERS)


def check_ending(out: Path) -> None:
    if out.suffix.lower() not in _WRITERS or out.is_dir():
        raise SettingError(f"--out takes a file that ends in one of {ENDINGS}, not {out}.")
    if not out.parent.is_dir():
        raise SettingError(f"There is no folder {out.parent}.")


def check_new_file(out: Path) -> None:
    """Before the slow part."""
    check_ending(out)
    if out.exists():
        raise SettingError(f"--out takes the name of a new file, and {out} exists.")


def write_rows(table: pd.DataFrame, out: Path) -> None:
    """In the format that the file's ending names."""
    content = _WRITERS[out.suffix.lower()](table)
    with atomically(out) as unfinished:
        unfinished.write_bytes(content.encode() if isinstance(content, str) else content)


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
