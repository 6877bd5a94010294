"""The judge's formula, from the evidence on each noun to an item's rating.

A small network says of each noun in its role whether that is *possible*, and how *typical*. An
item is as possible as its worst role, and nothing can raise that. How well its nouns go together
bears only on how typical it is.

The arrays may be NumPy's or PyTorch's: scripts/judge/ fits the weights through these very lines.
"""

from typing import Any, NamedTuple

import pandas as pd

from rsp_core.numeric.arrays import Indices

Array = Any
Weights = dict[str, Array]

# An item is one noun, one verb with several, more than that, or a sentence with words left out.
PAIR, EVENT, SENTENCE, PART_OF_SENTENCE = FORMS = range(4)
ROLES = ("dobj", "nsubj", "amod", "any other")
ABSENT = 1e3  # log-odds that no role has


class Items(NamedTuple):
    """`parts` has a row for each item, with the positions of its parts, and then -1."""

    parts: Array
    roles: Array  # of the same shape: positions in `ROLES`
    forms: Array  # one of `FORMS`
    company: Array  # a row of evidence on how the item's nouns go together; zeros for one noun


class Judgement(NamedTuple):
    possible: Array  # a probability
    typical: Array  # from 0 to 1, if it is possible
    typical_alone: Array  # the same without the nouns' company
    rating: Array  # from 1 to 7
    by_part: Array  # each part's log-odds of being possible, as `Items.parts` has them


def roles_of(relations: pd.Series) -> Indices:
    """Positions in `ROLES`."""
    return pd.Index(ROLES).get_indexer(relations) % len(ROLES)


def network(weights: Weights, evidence: Array) -> Array:
    """Members × parts × 2: each member's log-odds of possible, and of typical."""
    layer = ((evidence - weights["mean"]) / weights["spread"]).clip(-5, 5)
    for number in (1, 2):
        layer = (layer @ weights[f"layer {number}"] + weights[f"bias {number}"]).clip(0, None)
    return layer @ weights["layer 3"] + weights["bias 3"]


def judgement(xp: Any, weights: Weights, odds: Array, items: Items) -> Judgement:
    """`odds` has the two log-odds of each part, and `xp` is numpy or torch."""
    is_there, forms = items.parts >= 0, items.forms
    size = is_there.sum(1)
    possible, typical = odds[items.parts, 0], odds[items.parts, 1]

    # A parser's phrases and adjectives are less sure than a table's, so each role has its margin.
    by_part = xp.where(is_there, possible + weights["margin"][forms[:, None], items.roles], ABSENT)
    worst = xp.amin(by_part, 1)
    slope, for_size = weights["possible"][forms].T
    is_possible = slope * worst + for_size * xp.log(size * 1.0)

    offset, for_mean = weights["typical"][xp.where(size > 1, EVENT, PAIR)].T
    alone = offset + for_mean * (typical * is_there).sum(1) / size
    is_typical = alone + items.company @ weights["company"]

    lowest, untypical, highest, sharpness = weights["rating"][forms].T
    if_possible = untypical + (highest.clip(1, 7) - untypical) * chance(xp, is_typical + 1)
    rating = lowest + (if_possible - lowest) * chance(xp, sharpness * is_possible)
    return Judgement(
        chance(xp, is_possible),
        chance(xp, is_typical),
        chance(xp, alone),
        rating.clip(1, 7),
        by_part,
    )


def chance(xp: Any, log_odds: Array) -> Array:
    return 1 / (1 + xp.exp(-log_odds.clip(-30, 30)))
