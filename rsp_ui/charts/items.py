"""A checked list as HTML, whose reasons can wrap as a table's cells cannot."""

from html import escape
from typing import Any

import pandas as pd

from rsp_core.models.event.scale import CANNOT_TELL, IMPLAUSIBLE, PLAUSIBLE, VERY_PLAUSIBLE
from rsp_ui.charts.style import BLUE, GREY, RED

_COLOURS = {VERY_PLAUSIBLE: BLUE, PLAUSIBLE: BLUE, IMPLAUSIBLE: RED}
_LONGEST_CELL = 300


def item_list(items: pd.DataFrame) -> str:
    """From the columns `item` (with left-out words in ⟦ ⟧), `labels` and `note`, and the first
    model's: the ratings, `verdict`, `plausibility`, `reason`, and for sentences `read`."""
    head = "<tr><th>Item</th><th>Predicted rating, 1 to 7</th><th>Why</th></tr>"
    if (items["verdict"] == "").all():
        head = head.replace("Predicted rating, 1 to 7", "Percentile")
    rows = "".join(map(_row, items.to_dict("records")))
    return f'<table class="rsp-items"><thead>{head}</thead><tbody>{rows}</tbody></table>'


def _row(item: dict[str, Any]) -> str:
    words = escape(item["item"]).replace("⟦", "<s>").replace("⟧", "</s>")
    read = f"Read: {item['read']}" if item.get("read") else ""
    note = "" if item["note"] == item["reason"] else item["note"]
    cells = (
        f"{words}{_aside(item['labels'])}{_aside(read)}",
        _figure(item),
        f"{escape(item['reason'])}{_aside(note)}",
    )
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"


def _aside(text: str) -> str:
    short = text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…"
    return f"<small>{escape(short)}</small>" if text else ""


def _figure(item: dict[str, Any]) -> str:
    if not item["verdict"]:
        return "–" if pd.isna(item["plausibility"]) else f"<b>{item['plausibility']:.0f}</b>"
    rating, low, high = (item[f"predicted_{name}"] for name in ("rating", "low", "high"))
    colour = _COLOURS.get(item["verdict"], GREY)
    span = f"left: {(low - 1) / 6:.1%}; width: {(high - low) / 6:.1%}; background: {colour}"
    dot = f"left: {(rating - 1) / 6:.1%}; background: {colour}"
    scale = f'<div class="scale"><i style="{span}"></i><u style="{dot}"></u></div>'
    interval = "" if item["verdict"] == CANNOT_TELL else f"{low:.1f} to {high:.1f}"
    return f"<b>{rating:.1f}</b> {item['verdict']}{scale}{_aside(interval)}"
