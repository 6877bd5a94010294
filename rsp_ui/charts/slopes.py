"""The same nouns under two rankings."""

import pandas as pd

from rsp_ui.charts.style import BLUE, GREY, ORANGE
from rsp_ui.charts.svg import Picture, label, link, node, picture, shortened

_ROW, _TOP, _SIDE = 26, 34, 150


def rank_slopes(changes: pd.DataFrame, top: int, titles: tuple[str, str]) -> Picture:
    """From `rank_changes`. A noun outside a side's best slopes to the foot, and shows its rank."""
    places = changes[["old_rank", "new_rank"]].rank(method="first", na_option="bottom")
    heights = _TOP + _ROW * (places.clip(upper=top + 1) - 0.5)
    parts = [
        label(titles[0], -8, 10, "end", opacity=0.75),
        label(titles[1], "100%", 10, "start", dx=8, opacity=0.75),
        *(
            label("lower", x, _TOP + _ROW * (top + 0.5), side, dx=dx, opacity=0.6)
            for x, side, dx in ((0, "end", -8), ("100%", "start", 8))
        ),
    ]
    for noun, (y1, y2), (old, new) in zip(
        changes.itertuples(), heights.to_numpy(), places.to_numpy(), strict=True
    ):
        colour = BLUE if noun.change > 0 else ORANGE if noun.change < 0 else GREY
        name = shortened(noun.argument)
        left = f"{name} (→ {noun.new_rank:,.0f})" if new > top else name
        right = f"{name} (from {noun.old_rank:,.0f})" if old > top else name
        shapes = [
            label(left * int(old <= top), -8, y1, "end"),
            label(right * int(new <= top), "100%", y2, "start", dx=8),
            node("line", x1=0, x2="100%", y1=y1, y2=y2, stroke=colour, stroke_width=2, opacity=0.7),
        ]
        tip = f"{noun.argument}: rank {noun.old_rank:,.0f}, then {noun.new_rank:,.0f}"
        parts.append(link(noun.argument, tip, *shapes))
    return picture(*parts, height=_TOP + _ROW * (top + 1), left=_SIDE, right=_SIDE, plot=60)
