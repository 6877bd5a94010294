"""Figures as a reader wants them: under plain headers, each with its interval."""

import re

import pandas as pd

from rsp_core.ingest.tables.columns import own_columns

_SHARES = re.compile(r"_acc$|_auc$|^(auc|lead|random|nearest)$")
_HEADERS = {
    "predicate": "verb",
    "argument": "noun",
    "predicate_frequency": "verb's frequency",
    "argument_frequency": "noun's frequency",
    "confounder": "confounders",
    "log_dice": "logDice",
    "macro_acc": "macro accuracy",
    "micro_acc": "micro accuracy",
    "mean_acc": "mean accuracy",
    "pair_acc": "confounders beaten",
    "role_acc": "same role as people",
    "overall_acc": "with a coin for the uncovered",
    "auc": "AUC",
    "macro_auc": "macro AUC",
    "micro_auc": "micro AUC",
    "spearman": "Spearman's ρ",
    "kendall": "Kendall's τ",
    "n": "items",
    "alpha1": "α1",
    "alpha2": "α2",
    "delta": "δ",
}


def header(name: str) -> str:
    """What one of our columns is called on screen and in print."""
    return _HEADERS.get(name, name.replace("_", " "))


def for_reading(table: pd.DataFrame) -> pd.DataFrame:
    """As `with_intervals`, with shares in per cent and our columns under their headers."""
    own, text = own_columns(table), with_intervals(table, percent=True)
    return text.set_axis([name if name in own else header(name) for name in text], axis=1)


def with_intervals(table: pd.DataFrame, percent: bool = False) -> pd.DataFrame:
    """For reading: every cell as text, each figure with its interval in the same cell."""
    own = own_columns(table)
    ours = [name for name in table.columns if name not in own]
    is_accuracy = any(str(name).endswith(("_acc", "auc")) for name in ours)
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
