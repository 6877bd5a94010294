"""Ranked words as bars."""

import math
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from xml.etree.ElementTree import Element

import pandas as pd

from rsp_ui.charts.style import BLUE, GREY, PINK, RED, REJECTED, SEEN, UNSEEN, VERB
from rsp_ui.charts.svg import Picture, across, label, link, node, picture, shortened, width_of

_ROW, _LEGEND, _AXIS = 24, 30, 46  # heights in pixels
_TITLE, _GAP, _LEAST_PLOT = 20, 10, 90  # widths, from the left


@dataclass(frozen=True)
class Scale:
    title: str
    low: float
    high: float
    ticks: Mapping[float, str]

    @classmethod
    def linear(cls, title: str, low: float, high: float) -> "Scale":
        """With 0 in its range, and a few round ticks."""
        low, high = min(low, 0), max(high, 0)
        high = high if high > low else 1
        least = (high - low) / (4 if 0.05 < high - low < 1e4 else 2.5)  # long numbers need room
        power = 10 ** math.floor(math.log10(least))
        step = next(n * power for n in (1, 2, 5, 10) if n * power >= least)
        ticks = [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
        return cls(title, low, high, {tick: _short(tick) for tick in ticks})

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


class _Row:
    """A word's shapes are centred on the height 0."""

    def __init__(self, word: str, tip: str, *shapes: Element) -> None:
        self.word, self.tip, self.shapes = word, tip, shapes


def neighbour_bars(neighbours: pd.DataFrame, kind: str) -> Picture:
    scale = Scale.linear("similarity", 0, neighbours["similarity"].max())
    rows = [
        _Row(
            word,
            f"{word}: similarity {similarity:.3f}, probability {probability:.3g}",
            _bar(scale, similarity, VERB),
            label(f"{similarity:.2f}", across(scale.share(similarity)), 0, "start", dx=4),
        )
        for word, similarity, probability in neighbours.to_numpy()
    ]
    return _chart(rows, kind, scale, right=40)


def noun_bars(nouns: pd.DataFrame, beside: pd.Series, rejected: Set[str] = frozenset()) -> Picture:
    """Scores as bars, on a scale that also holds the scores `beside` them. The `rejected` nouns are
    marked."""
    scale = Scale.linear("score", beside.min(), beside.max())
    rows = [
        _Row(
            word,
            f"{word}: seen {count}×, score {score:.3g}",
            _bar(scale, score, SEEN if count else UNSEEN),
            label(
                REJECTED if word in rejected else "",
                across(scale.share(score)),
                0,
                "start",
                dx=4,
                fill=RED,
            ),
        )
        for word, count, score in nouns[["argument", "count", "score"]].to_numpy()
    ]
    return _chart(rows, "noun", scale)


def contrast_bars(contrast: pd.DataFrame, first: str, second: str) -> Picture:
    """Back to back: the first verb's counts to the left, the second's to the right."""
    reach = contrast[["first_share", "second_share"]].to_numpy().max()
    ticks = {tick: f"{abs(tick):.1%}" for tick in (-reach, 0, reach)}
    scale = Scale("share of each verb's nouns", -reach, reach, ticks)
    rows = [
        _Row(
            noun["argument"],
            f"{noun['argument']}: {noun['first_count']}× with {first},"
            f" {noun['second_count']}× with {second}",
            _bar(scale, -noun["first_share"], BLUE),
            _bar(scale, noun["second_share"], PINK),
        )
        for noun in contrast.to_dict("records")
    ]
    return _chart(rows, "noun", scale, {first: _swatch(BLUE), second: _swatch(PINK)}, right=22)


def _chart(
    rows: Sequence[_Row],
    kind: str,
    scale: Scale,
    legend: Mapping[str, Element] | None = None,
    right: int = 16,
) -> Picture:
    left = _TITLE + _GAP + max(width_of(shortened(row.word)) for row in rows)
    bottom = _LEGEND + _ROW * max(len(rows), 2)
    parts, legend_end = _legend(legend or {}, -left)
    parts += _axis(scale, bottom)
    turned = f"translate({8 - left} {(_LEGEND + bottom) / 2}) rotate(-90)"
    parts.append(label(kind, 0, 0, transform=turned, opacity=0.75))
    for rank, row in enumerate(rows):
        name = shortened(row.word)
        band = node("rect", y=-_ROW / 2, width="100%", height=_ROW, fill="transparent")
        shapes = link(row.word, row.tip, band, label(name, -_GAP, 0, "end"), *row.shapes)
        shapes.set("transform", f"translate(0 {_LEGEND + _ROW * (rank + 0.5)})")
        parts.append(shapes)
    plot = max(_LEAST_PLOT, legend_end - right, width_of(scale.title) - 2 * right)
    return picture(*parts, height=bottom + _AXIS, left=left, right=right, plot=plot)


def _legend(entries: Mapping[str, Element], x: int) -> tuple[list[Element], int]:
    """From `x` on. Also gives where it ends."""
    parts = []
    for name, symbol in entries.items():
        text = label(shortened(name), 18, 0, "start")
        parts.append(node("g", symbol, text, transform=f"translate({x} 12)"))
        x += 34 + width_of(shortened(name))
    return parts, x


def _axis(scale: Scale, bottom: int) -> list[Element]:
    parts = [label(scale.title, "50%", bottom + 35, opacity=0.75)]
    for number, (tick, text) in enumerate(scale.ticks.items()):
        x = across(scale.share(tick))
        mark = node("line", x1=x, x2=x, y1=bottom, y2=bottom + 4, stroke=GREY)
        # A narrow frame hides the inner ticks.
        kind = {"class": "inner"} if 0 < number < len(scale.ticks) - 1 else {}
        parts.append(node("g", mark, label(text, x, bottom + 14), **kind))
    return parts


def _bar(scale: Scale, value: float, colour: str) -> Element:
    start, end = sorted((scale.share(0), scale.share(value)))
    return node("rect", x=across(start), width=across(end - start), y=-9, height=18, fill=colour)


def _swatch(colour: str) -> Element:
    return node("rect", y=-6, width=12, height=12, fill=colour)


def _short(value: float) -> str:
    """0.00002 as 2e−5, which fits between two ticks."""
    return f"{value:g}".replace("e-0", "e-").replace("-", "−")
