"""Tables as files. In each format, a user's text stays text."""

import io
import re

import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.ingest.tables.columns import append_columns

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
}


def stamped(table: pd.DataFrame, corpus: Corpus, **details: object) -> pd.DataFrame:
    """With columns that say what the figures were computed from."""
    stamp = {"corpus": corpus.name, "corpus_digest": corpus.digest, **details}
    return append_columns(table, pd.DataFrame(stamp, index=table.index))


def as_csv(table: pd.DataFrame) -> str:
    """A cell that a spreadsheet would run as a formula gets an apostrophe, which we read past."""

    def guarded(cells: pd.Series) -> pd.Series:
        if pd.api.types.is_numeric_dtype(cells):
            return cells
        text = cells.astype("str").astype(object)
        return text.where(text.str.fullmatch(_NUMBER), text.str.replace(_FORMULA, "'", regex=True))

    safe = pd.DataFrame(
        {position: guarded(cells) for position, (_, cells) in enumerate(table.items())}
    )
    return safe.to_csv(
        index=False, header=list(guarded(pd.Series(table.columns))), lineterminator="\n"
    )


def as_xlsx(table: pd.DataFrame) -> bytes:
    file = io.BytesIO()
    options = {"strings_to_formulas": False, "strings_to_urls": False}
    with pd.ExcelWriter(file, engine="xlsxwriter", engine_kwargs={"options": options}) as writer:
        _with_numbers(table).to_excel(writer, index=False, freeze_panes=(1, 0))
        for sheet in writer.sheets.values():
            sheet.autofit()
            # XlsxWriter takes "{=...}" for an array formula whatever the options say.
            for row, cells in enumerate([table.columns, *table.itertuples(index=False)]):
                for column, cell in enumerate(cells):
                    if isinstance(cell, str) and cell.startswith("{="):
                        sheet.write_string(row, column, cell)
    return file.getvalue()


def _with_numbers(table: pd.DataFrame) -> pd.DataFrame:
    """A user's columns are read as text; those that are plain numbers go back as numbers."""

    def restored(cells: pd.Series) -> pd.Series:
        is_plain = (
            cells.dtype == "str" and cells.str.fullmatch(r"(-?(0|[1-9]\d{0,14})(\.\d+)?)?").all()
        )
        return pd.to_numeric(cells) if is_plain else cells

    return pd.DataFrame({name: restored(cells) for name, cells in table.items()})


def as_latex(table: pd.DataFrame, caption: str) -> str:
    """Needs the booktabs package. Columns with one value throughout move into the caption."""

    def escaped(text: object) -> str:
        return str(text).translate(str.maketrans(_LATEX))

    shown = with_intervals(table)
    constant = {k: v.iloc[0] for k, v in shown.items() if len(shown) > 1 and v.nunique() == 1}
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
    is_accuracy = any(str(name).endswith("_acc") for name in table.columns)

    def text(name: str, value: object) -> str:
        if pd.api.types.is_scalar(value) and pd.isna(value):
            return "–"
        if not isinstance(value, float):
            return str(value)
        is_share = name in ("coverage", "ties") or (is_accuracy and _SHARES.search(name))
        if percent and is_share:
            return f"{100 * value:.1f}"
        return f"{value:.3f}" if is_share or f"{name}_low" in table else f"{value:.4g}"

    def cells(name: str) -> list[str]:
        if f"{name}_low" not in table:
            return [text(name, value) for value in table[name]]
        figures = zip(table[name], table[f"{name}_low"], table[f"{name}_high"], strict=True)
        return [f"{text(name, v)} [{text(name, a)}, {text(name, b)}]" for v, a, b in figures]

    bounds = {
        f"{name}_{end}" for name in table if f"{name}_low" in table for end in ("low", "high")
    }
    return pd.DataFrame({name: cells(name) for name in table.columns if name not in bounds})


_SHARES = re.compile(r"_acc$|_auc$|^(lead|random|nearest)$")
