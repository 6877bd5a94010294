"""Ranked words as bars."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

import pandas as pd

from rsp_ui.charts.style import BLUE, GREY, PINK, SEEN, UNSEEN, VERB
from rsp_ui.charts.svg import Picture, across, label, link, node, picture, shortened, width_of

_ROW, _LEGEND, _AXIS = 24, 30, 46  # heights in pixels
_TITLE, _MARK, _GAP, _LEAST_PLOT = 20, 16, 10, 90  # widths, from the left


@dataclass(frozen=True)
class Scale:
    title: str
    low: float
    high: float
    ticks: Mapping[float, str]
    is_log: bool = False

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

    @classmethod
    def logarithmic(cls, title: str, low: float, high: float) -> "Scale":
        powers = range(math.ceil(math.log10(low)), math.floor(math.log10(high)) + 1)
        ticks = [10.0**power for power in powers[:: math.ceil(len(powers) / 3)]]
        return cls(f"{title} (log scale)", low, high, {t: _short(t) for t in ticks}, True)

    def share(self, value: float) -> float:
        if self.is_log:
            return math.log(max(value / self.low, 1), self.high / self.low)
        return (value - self.low) / (self.high - self.low)


class _Row:
    """A word's shapes are centred on the height 0."""

    def __init__(self, word: str, tip: str, *shapes: Element) -> None:
        self.word, self.tip, self.shapes = word, tip, shapes


def neighbour_bars(neighbours: pd.DataFrame, kind: str, moves: Mapping[str, str]) -> Picture:
    scale = Scale.linear("similarity", 0, neighbours["similarity"].max())
    rows = [
        _Row(
            word,
            f"{word}: similarity {similarity:.3f}, probability {probability:.3g}",
            _bar(scale, similarity, VERB),
            label(_percent(probability), across(scale.share(similarity)), 0, "start", dx=4),
        )
        for word, similarity, probability in neighbours.to_numpy()
    ]
    return _chart(rows, kind, scale, moves=moves, right=52)


def noun_bars(nouns: pd.DataFrame, moves: Mapping[str, str]) -> Picture:
    """Scores as bars. Where there is one, the score before smoothing stands beside each."""
    is_seen, is_smoothed = bool(nouns["count"].any()), "before" in nouns
    values = nouns[["score", "before"] if is_smoothed else "score"].to_numpy()
    low, high, colour = values.min(), values.max(), SEEN if is_seen else UNSEEN
    if is_smoothed and is_seen and high > 15 * low > 0:  # or the bars would vanish
        scale = Scale.logarithmic("score", low / 3, high)
    else:
        scale = Scale.linear("score", low, high)

    def row(noun: Mapping) -> _Row:
        tip = f"{noun['argument']}: seen {noun['count']}×, score {noun['score']:.3g}"
        shapes = [_bar(scale, noun["score"], colour)]
        if is_smoothed:
            tip += f", before smoothing {noun['before']:.3g}"
            shapes.append(_diamond(across(scale.share(noun["before"]))))
        return _Row(noun["argument"], tip, *shapes)

    legend = {"after": _swatch(colour), "before": _diamond(6)} if is_smoothed else {}
    return _chart(list(map(row, nouns.to_dict("records"))), "noun", scale, legend, moves)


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
    moves: Mapping[str, str] | None = None,
    right: int = 16,
) -> Picture:
    # The marks' room is kept even while there are none, so that the bars do not jump.
    left = _TITLE + _MARK * (moves is not None) + _GAP
    left += max(width_of(shortened(row.word)) for row in rows)
    bottom = _LEGEND + _ROW * max(len(rows), 2)
    parts, legend_end = _legend(legend or {}, -left)
    parts += _axis(scale, bottom)
    turned = f"translate({8 - left} {(_LEGEND + bottom) / 2}) rotate(-90)"
    parts.append(label(kind, 0, 0, transform=turned, opacity=0.75))
    for rank, row in enumerate(rows):
        name = f"{(moves or {}).get(row.word, '')} {shortened(row.word)}".strip()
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


def _diamond(x: object) -> Element:
    shape = node("path", d="M-6 0 0-6 6 0 0 6Z", fill=GREY, stroke="white")
    return node("svg", shape, x=x, overflow="visible")  # a path itself cannot stand at a share


def _percent(share: float) -> str:
    return f"{share:.1%}" if share >= 1e-3 else f"{share:.2%}" if share >= 1e-4 else "<0.01%"


def _short(value: float) -> str:
    """0.00002 as 2e−5, which fits between two ticks."""
    return f"{value:g}".replace("e-0", "e-").replace("-", "−")
