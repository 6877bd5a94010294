"""Tables for an article: they fit its page, and need no package but booktabs."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from rsp_core.ingest.tables.columns import own_columns
from rsp_ui.export.reading import for_reading, header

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
    "λ": r"$\lambda$",
    "→": r"$\rightarrow$",
    "·": r"$\cdot$",
    "×": r"$\times$",
    "−": "$-$",
    "\n": " ",
    "\r": " ",
    "*": "{*}",  # after the \\ that ends a row, a bare star would belong to that command
    '"': r"\texttt{\char34}",
    "`": r"\textasciigrave{}",
}
_LIGATURES = re.compile(r"([-',])(?=\1)")  # TeX would join -- into a dash
_ESTIMATE = re.compile(r"(\S+) (\[\S+, \S+\])")
_NUMBER = re.compile(r"[-+]?[\d.,]+(e[-+]\d+)?|–")
# In points, for the standard article's page and small type.
_WIDTH, _LETTER, _GAP, _WIDEST_COLUMN = 345, 4.9, 8, 88
_LINES, _HEAD = 44, 5  # of a page, and of a block's titles and rules


class _Column(NamedTuple):
    title: str
    cells: list[str]
    is_numeric: bool

    @property
    def width(self) -> float:
        """An interval stands under its figure, in smaller type; a title or a long text wraps."""
        letters = [len(word) for word in self.title.split()]
        for cell in self.cells:
            estimate = self.is_numeric and _ESTIMATE.fullmatch(cell)
            letters.append(
                round(0.72 * len(estimate[2]) + estimate[2].count("-")) if estimate else len(cell)
            )
        longest_word = max((len(w) for cell in self.cells for w in cell.split()), default=1)
        widest = max(_WIDEST_COLUMN, min(_LETTER * longest_word, 2 * _WIDEST_COLUMN))
        return min(_LETTER * max(letters, default=1), widest)

    def lines(self, cell: str) -> int:
        return (
            1 + ("[" in cell)
            if self.is_numeric
            else max(len(textwrap.wrap(cell, round(self.width / _LETTER))), 1)
        )

    def typeset(self, cell: str) -> str:
        if not self.is_numeric:
            return _escaped(cell)
        estimate = _ESTIMATE.fullmatch(cell)
        figures = (
            _escaped(part).replace("-", "$-$")
            for part in (estimate.groups() if estimate else [cell])
        )
        return r"\newline{\scriptsize ".join(figures) + "}" * bool(estimate)


class _Block(NamedTuple):
    columns: list[_Column]
    rows: list[int]


def as_latex(table: pd.DataFrame, caption: str) -> str:
    """Our columns with one value throughout move into the caption, and shares are in per cent.

    Columns that do not fit go into a second block below, and rows into a further table.
    """
    own = own_columns(table)
    shown = for_reading(table if "settings" in own else _without_settings(table))
    columns = [
        _Column(str(name), list(cells), name not in own and all(map(_is_figure, cells)))
        for name, cells in shown.items()
    ]
    constant = [c for c in columns if _is_constant(c, len(shown)) and c.title not in own]
    columns = [column for column in columns if column not in constant] or columns
    facts = "; ".join(f"{column.title}: {column.cells[0]}" for column in constant)
    has_shares = any(str(name).endswith(("_acc", "auc")) for name in table if name not in own)
    said = [caption, "In per cent." * has_shares, facts, _settings(table) * ("settings" not in own)]
    caption = _escaped(" ".join(filter(None, said)))

    tables: list[list[_Block]] = [[]]
    room = _LINES - len(caption) // 70
    for group in _side_by_side(columns):
        for row in range(len(shown)):
            is_new = row == 0
            height = max(column.lines(column.cells[row]) for column in group)
            if height + _HEAD * is_new > room and tables[-1]:
                tables, room, is_new = [*tables, []], _LINES, True
            if is_new:
                tables[-1].append(_Block(group, []))
            tables[-1][-1].rows.append(row)
            room -= height + _HEAD * is_new
    first, *others = tables
    return _table(first or [_Block(columns, [])], caption) + "".join(map(_table, others))


def _is_figure(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or _ESTIMATE.fullmatch(cell))


def _is_constant(column: _Column, rows: int) -> bool:
    """In a single row, the figures stay and the words move."""
    return len(set(column.cells)) == 1 and (rows > 1 or not column.is_numeric)


def _without_settings(table: pd.DataFrame) -> pd.DataFrame:
    return table.drop(columns="settings", errors="ignore")


def _settings(table: pd.DataFrame) -> str:
    """Each model's, once. Too many for a caption stay in the CSV."""
    if "settings" not in table:
        return ""
    names = table["model"] if "model" in table else [header("settings")] * len(table)
    listed = dict.fromkeys(f"{n}: {s}" for n, s in zip(names, table["settings"], strict=True) if s)
    return f"({'; '.join(listed)})" if 0 < len(listed) <= 6 else ""


def _side_by_side(columns: list[_Column]) -> Iterator[list[_Column]]:
    """Groups that fit the line. Each repeats the first columns, which name the rows."""
    keys = columns[:1]
    for column in columns[1:3]:
        is_named = len(set(zip(*(key.cells for key in keys), strict=True))) == len(column.cells)
        if (
            is_named
            or _span([*keys, column]) > _WIDTH - _WIDEST_COLUMN
            or "[" in "".join(column.cells)
        ):
            break
        keys = [*keys, column]
    group = keys
    for column in columns[len(keys) :]:
        if _span([*group, column]) > _WIDTH:
            yield group
            group = keys
        group = [*group, column]
    yield group


def _span(columns: Sequence[_Column]) -> float:
    return sum(column.width + _GAP for column in columns)


def _table(blocks: list[_Block], caption: str | None = None) -> str:
    lines = [r"\begin{table}[htbp]", r"\centering\small"]
    lines += [rf"\setlength{{\tabcolsep}}{{{_GAP / 2:g}pt}}"]
    lines += [rf"\caption{{{'Continued.' if caption is None else caption}}}"]
    for group, rows in blocks:
        cells = ([column.typeset(column.cells[row]) for column in group] for row in rows)
        lines += [
            r"\par\medskip",
            rf"\begin{{tabular}}{{{''.join(f'p{{{column.width:.0f}pt}}' for column in group)}}}",
            r"\toprule",
            _row([_escaped(column.title) for column in group]),
            r"\midrule",
            *map(_row, cells),
            r"\bottomrule",
            r"\end{tabular}",
        ]
    # LaTeX holds back only so many tables at once.
    return "\n".join([*lines, r"\end{table}", *[r"\clearpage"] * (caption is None), ""])


def _row(cells: Sequence[str]) -> str:
    return " & ".join(rf"\raggedright {cell}" for cell in cells) + r" \tabularnewline"


def _escaped(text: object) -> str:
    return _LIGATURES.sub(r"\1{}", str(text).translate(str.maketrans(_LATEX)))
