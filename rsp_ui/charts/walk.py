"""Equation 12 as one picture: a verb, the verbs where its walk ends, and the nouns that they
lend."""

from xml.etree.ElementTree import Element

import numpy as np

from rsp_core.lookup.flow import Flow
from rsp_core.phrases import number_of
from rsp_ui.charts.style import BLUE, GREEN, GREY, RED, REJECTED
from rsp_ui.charts.svg import (
    Picture,
    across,
    box,
    captioned,
    heading,
    label,
    link,
    node,
    percent,
    picture,
    ribbon,
    shortened,
    stretched,
)

# From the left, as shares of the width: the start, the verbs, and the nouns' bars.
_START, _VERBS, _NOUNS = 0.012, (0.2, 0.45), (0.67, 1.0)
# Heights in pixels. A certain walk is `_CERTAIN` thick, and the best noun's score `_BEST`.
_TOP, _BOTTOM, _VERB_ROW, _CERTAIN, _NOUN_ROW, _HEADING, _BEST = 26, 396, 24, 130, 26, 28, 22
_SHORT_VERB = 7  # letters that fit beside the neighbours on a phone
_OTHERS = "others"


def walk_picture(flow: Flow, kind: str) -> Picture:
    """`kind` is "verb" or "adjective"."""
    words = flow.verbs["predicate"].tolist()
    keys = [*(f"predicate {word}" for word in words), _OTHERS]
    chances = np.r_[flow.verbs["probability"], flow.other_probability]
    colours = [BLUE, *[GREEN] * (len(words) - 1), GREY]
    heights = _VERB_ROW + _CERTAIN * chances
    middles = _TOP + np.cumsum(heights) - heights / 2
    top = (_TOP + heights.sum() - _CERTAIN + _TOP) / 2
    starts = top + _CERTAIN * (np.cumsum(chances) - chances / 2)
    names = [*words, number_of(flow.other_verbs, "others")]

    flows, nodes = [], []
    for at in range(len(keys) - (not flow.other_verbs)):
        thickness = _CERTAIN * chances[at]
        ends = (_START, starts[at]), (_VERBS[0], middles[at])
        flows.append(ribbon("start", keys[at], *ends, thickness, colours[at]))
        nodes.append(_verb(keys[at], names[at], chances[at], middles[at], heights[at], colours[at]))

    lent = np.vstack([flow.lent, flow.lent_by_others])
    best = flow.nouns["score"].max() or 1
    is_seen = flow.nouns["count"].to_numpy() > 0
    rows = _TOP + _NOUN_ROW * (np.arange(len(is_seen)) + 0.5) + _HEADING * ~is_seen
    for noun, y, parts in zip(flow.nouns.to_dict("records"), rows, lent.T / best, strict=True):
        key, thicknesses = f"argument {noun['argument']}", _BEST * parts
        arrivals = y + np.cumsum(thicknesses) - thicknesses / 2 - thicknesses.sum() / 2
        for at in np.flatnonzero(parts).tolist():
            room = max(heights[at] - 4 - thicknesses[at], 0)  # fanned out, in the nouns' order
            leaves = middles[at] + room * ((y - _TOP) / (_BOTTOM - _TOP) - 0.5)
            ends = (_VERBS[1], leaves), (_NOUNS[0], arrivals[at])
            flows.append(ribbon(keys[at], key, *ends, thicknesses[at], colours[at]))
        nodes.append(_noun(key, noun, y, parts, flow))

    verb = shortened(words[0])
    room = {"class": "wide"} if len(verb) > _SHORT_VERB else {}
    titles = [
        label(verb, 0, top - 14, "start", font_weight=700, font_size=17, **room),
        node("rect", y=top, width=across(_START), height=_CERTAIN, fill=BLUE, rx=2),
        heading(f"walks to these {kind}s", _VERBS[0], 10),
        heading("which lend:", _VERBS[1] + 0.08, 10, wide=True),
        heading("seen nouns", _NOUNS[0], 10),
        label("score", "100%", 10, "end", opacity=0.75, **{"class": "wide"}),
    ]
    if not is_seen.all():
        y = _TOP + _NOUN_ROW * is_seen.sum() + _HEADING / 2
        titles.append(heading("never-seen nouns", _NOUNS[0], y))
        if flow.rejected.intersection(flow.nouns["argument"]):
            key = f"{REJECTED}implausible"
            titles.append(label(key, "100%", y, "end", fill=RED, **{"class": "wide"}))
    whole = picture(
        stretched(*flows, height=_BOTTOM),
        *titles,
        *nodes,
        height=_BOTTOM,
        left=0,
        right=0,
        plot=350,
    )
    return captioned(whole, *flow.verdict[:2], flow.standing) if flow.verdict else whole


def _verb(key: str, name: str, chance: float, y: float, height: float, colour: str) -> Element:
    shapes = [
        box(*_VERBS, height - 3, colour, 0.16),
        label(shortened(name), across(_VERBS[0]), 0, "start", dx=6),
        label(percent(chance), across(_VERBS[1]), 0, "end", dx=-6, **{"class": "wide"}),
    ]
    tip = f"{name}: {100 * chance:.3g}% of the walks end here"
    if key == _OTHERS:
        group = node("g", node("title", text=tip), *shapes)
    else:
        group = link(name, tip, *shapes)
    group.attrib |= {
        "data-key": key,
        "data-side": "predicate",
        "transform": f"translate(0 {y:.1f})",
    }
    return group


def _noun(key: str, noun: dict, y: float, parts: np.ndarray, flow: Flow) -> Element:
    """Its bar has a part for the verb itself, for the verbs that are shown, and for the others."""
    verb, is_asked = flow.verbs["predicate"][0], noun["argument"] == flow.asked
    is_rejected = noun["argument"] in flow.rejected
    shares = np.array([parts[0], parts[1:-1].sum(), parts[-1]])
    left, right = _NOUNS
    edges = left + (right - left) * np.r_[0, np.cumsum(shares)]
    frame = {"stroke": "currentColor", "stroke_opacity": int(is_asked)}
    look = {"font_weight": 700 if is_asked else 400, "fill": RED if is_rejected else "currentColor"}
    own, near, others = shares / (shares.sum() or 1)
    about = "≈ " if noun["is_rough"] else ""
    name = (REJECTED if is_rejected else "") + shortened(noun["argument"])
    figure = about + _rounded(noun["score"])
    group = link(
        noun["argument"],
        f"{noun['argument']}: seen {noun['count']}×, score {about}{noun['score']:.3g}; {own:.0%} "
        f"from {verb} itself, {near:.0%} from the nearest, {others:.0%} from the others"
        + ("; the verdict is “Implausible”" if is_rejected else ""),
        box(left, right - 0.001, _BEST, GREY, 0.06, **frame),
        *(
            box(edges[n], edges[n + 1], _BEST, hue, 0.4)
            for n, hue in enumerate((BLUE, GREEN, GREY))
        ),
        label(name, across(left), 0, "start", dx=6, **look),
        label(figure, "100%", 0, "end", dx=-6, **{"class": "wide"}),
    )
    group.attrib |= {"data-key": key, "data-side": "argument", "transform": f"translate(0 {y:.1f})"}
    return group


def _rounded(score: float) -> str:
    return f"{score:,.0f}" if 10 <= score < 1e6 else f"{score:#.2g}".rstrip(".")
