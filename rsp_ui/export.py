"""Tables as files. In each format, a user's text stays text."""

import io
import math
import re
from datetime import date, datetime, time, timedelta
from typing import Any

import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.errors import LimitError
from rsp_core.ingest.tables.columns import append_columns, own_columns

_FORMULA = r"^(?=\s*[=+\-@])"
_NUMBER = r"\s*[-+]?\d+([.,]\d+)?([eE][-+]?\d+)?\s*"
_LATEX = {c: f"\\{c}" for c in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "α": r"$\alpha$",
    "β": r"$\beta$",
    "δ": r"$\delta$",
    "ρ": r"$\rho$",
    "τ": r"$\tau$",
    "×": r"$\times$",
    "−": "$-$",
    "\n": " ",
    "\r": " ",
    "*": "{*}",  # after the \\ that ends a row, a bare star would belong to that command
    '"': r"\texttt{\char34}",
    "`": r"\textasciigrave{}",
}
_LIGATURES = re.compile(r"([-',])(?=\1)")  # TeX would join -- into a dash
_LONGEST_XLSX_CELL = 32_767
_TIMES = {
    datetime: "yyyy-mm-dd hh:mm:ss",  # before date, of which it is a kind
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}
_AS_NUMBER = r"-?(0|[1-9]\d*)(\.\d+)?"


def stamped(table: pd.DataFrame, corpus: Corpus, **details: object) -> pd.DataFrame:
    """With columns that say what the figures were computed from."""
    stamp = {"corpus": corpus.name, "corpus_digest": corpus.digest, **details}
    return append_columns(table, pd.DataFrame(stamp, index=table.index))


def as_csv(table: pd.DataFrame) -> str:
    """A cell that a spreadsheet would run as a formula gets an apostrophe, which we read past."""

    def guarded(cells: pd.Series) -> pd.Series:
        if pd.api.types.is_numeric_dtype(cells):
            return cells
        text = cells.astype(object).map(str, na_action="ignore").astype("str").astype(object)
        return text.where(text.str.fullmatch(_NUMBER), text.str.replace(_FORMULA, "'", regex=True))

    safe = pd.DataFrame(
        {position: guarded(cells) for position, (_, cells) in enumerate(table.items())}
    )
    return safe.to_csv(
        index=False, header=list(guarded(pd.Series(table.columns))), lineterminator="\n"
    )


def as_xlsx(table: pd.DataFrame) -> bytes:
    """Cell by cell, so that each keeps its type, and text never becomes a formula or a link."""
    from xlsxwriter import Workbook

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
                    raise LimitError(f"Row {row} has a cell too long for Excel. Export it as CSV.")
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


def as_latex(table: pd.DataFrame, caption: str) -> str:
    """Needs the booktabs package. Our columns with one value throughout move into the caption."""

    def escaped(text: object) -> str:
        return _LIGATURES.sub(r"\1{}", str(text).translate(str.maketrans(_LATEX)))

    shown = with_intervals(table)
    ours = shown.drop(columns=own_columns(table))
    constant = {k: v.iloc[0] for k, v in ours.items() if len(shown) > 1 and v.nunique() == 1}
    shown = shown.drop(columns=list(constant))
    lines = [" & ".join(map(escaped, row)) + r" \\" for row in [shown.columns, *shown.to_numpy()]]
    details = "; ".join(f"{name}: {value}" for name, value in constant.items())
    return "\n".join(
        [
            r"\begin{table}",
            r"\centering",
            rf"\caption{{{escaped(f'{caption} {details}'.strip())}}}",
            rf"\begin{{tabular}}{{{'l' * shown.shape[1]}}}",
            r"\toprule",
            lines[0],
            r"\midrule",
            *lines[1:],
            r"\bottomrule",
            r"\end{tabular}",
            r"\end{table}",
            "",
        ]
    )


def with_intervals(table: pd.DataFrame, percent: bool = False) -> pd.DataFrame:
    """For reading: every cell as text, each figure with its interval in the same cell."""
    own = own_columns(table)
    ours = [name for name in table.columns if name not in own]
    is_accuracy = any(str(name).endswith("_acc") for name in ours)
    estimates = [name for name in ours if f"{name}_low" in ours and f"{name}_high" in ours]

    def text(name: str, value: object) -> str:
        if pd.api.types.is_scalar(value) and pd.isna(value):
            return "–"
        if name in own or not isinstance(value, float):
            return str(value)
        is_share = name in ("coverage", "ties") or (is_accuracy and _SHARES.search(name))
        if percent and is_share:
            return f"{100 * value:z.1f}"
        return f"{value:z.3f}" if is_share or name in estimates else f"{value:.4g}"

    def cells(name: str) -> list[str]:
        if name not in estimates:
            return [text(name, value) for value in table[name]]
        figures = zip(table[name], table[f"{name}_low"], table[f"{name}_high"], strict=True)
        return [
            text(name, value)
            + ("" if pd.isna(low) else f" [{text(name, low)}, {text(name, high)}]")
            for value, low, high in figures
        ]

    bounds = {f"{name}_{end}" for name in estimates for end in ("low", "high")}
    return pd.DataFrame({name: cells(name) for name in table.columns if name not in bounds})


_SHARES = re.compile(r"_acc$|_auc$|^(lead|random|nearest)$")
