"""What the counts say about a noun in a verb's slot, as numbers for the judge's network.

Wherever a noun is compared with the verb's nouns, it is first taken out of them, so that its own
count speaks only once. Nearly all the numbers mean the same in any corpus and language, so one
network serves them all. The exception are the words' traits, which come last.
"""

import numpy as np

from rsp_core.corpora.catalog import LANGUAGES
from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.words import predicate_kind
from rsp_core.models.event.slots import BEST, Slots, cells_at, slots_of
from rsp_core.models.event.space import Space, Words, space_of
from rsp_core.numeric.arrays import Floats, Indices, blocks, cell_rows, ratio, stacked, with_values
from rsp_core.runtime.cache import CACHE
from rsp_core.runtime.progress import steps

Evidence = dict[str, Floats]

OPPOSITE = {"dobj": "nsubj", "nsubj": "dobj"}
_ROLES = ("dobj",), ("nsubj",), ("amod",), ("pp_with", "pp_mit"), ("pp_in", "pp_at", "pp_on")
_NOUN_CIRCLES, _VERB_CIRCLES = (5, 25, 100), (5, 20, 60)  # of a word's nearest
_COMMON_NOUNS, _COMMON_VERBS = 8_000, 3_500  # among which the nearest are sought
_MANY_NOUNS = 15_000  # from which it pays to find all nouns' neighbours
_PAIRS_AT_ONCE = 20_000


def evidence_of(corpus: Corpus, relation: str, verbs: Indices, nouns: Indices) -> Floats:
    """A row for each pair. The words are positions in the corpus's space."""
    space = space_of(corpus)
    distinct, noun_at = np.unique(nouns, return_inverse=True)
    near_nouns = near_nouns_of(space, distinct)
    rows = [
        _rows(corpus, space, relation, verbs[part], nouns[part], near_nouns[noun_at[part]])
        for part in steps(blocks(len(verbs), _PAIRS_AT_ONCE), "weighing the evidence")
    ]
    return np.vstack(rows)


def _rows(
    corpus: Corpus, space: Space, relation: str, verbs: Indices, nouns: Indices, near_nouns: Indices
) -> Floats:
    def in_slot(name: str) -> tuple[Evidence, Floats]:
        """Kept, since a checked list next asks about the same pairs in the other role."""
        key = _in_slot, space.digest, name, verbs.tobytes(), nouns.tobytes()
        slots = slots_of(corpus, space, name)
        found, shares = CACHE.get(
            key, lambda: _in_slot(space, name, slots, verbs, nouns, near_nouns)
        )
        return _with_zeros_filled_in(found) if corpus.has_deletions else found, shares

    own, kind_shares = in_slot(relation)
    is_verb = predicate_kind(relation) == "verb"
    if is_verb:  # what arrests thieves is no thief
        beside = in_slot(OPPOSITE.get(relation, "dobj"))[0]
    else:
        beside = {name: np.zeros(len(verbs)) for name in own}
    vectors, kinds = space.nouns.vectors, space.kinds[nouns]
    of_the_noun = [
        np.log(space.noun_totals[nouns]),
        np.vecdot(vectors[nouns], vectors[near_nouns[:, 0]]),
        kinds.any(axis=1),
        space.topics[nouns].any(axis=1),
    ]
    flags = [relation in role for role in _ROLES] + [corpus.language == "de"]
    columns = [*own.values(), *beside.values(), *of_the_noun, np.sqrt(kinds), np.sqrt(kind_shares)]
    traits = np.hstack(
        [space.nouns.traits[nouns], space.predicates(relation).traits[verbs] * is_verb]
    )
    by_language = [traits * (corpus.language == language) for language in LANGUAGES]
    return np.column_stack([*columns, np.tile(flags, (len(verbs), 1)), *by_language]).astype(
        np.float32
    )


def _with_zeros_filled_in(evidence: Evidence) -> Evidence:
    """Where pairs were hidden, a count of 0 is no evidence. Similar nouns say what it may be."""
    expected = np.exp(evidence["count by chance"])
    guess = expected * np.exp(evidence[f"count of {_NOUN_CIRCLES[0]} nouns above chance"])
    count = np.where(evidence["count"] > 0, np.expm1(evidence["count"]), guess)
    lead = np.log((count + 0.3) / (expected + 0.3))
    return evidence | {"count": np.log1p(count), "count above chance": lead}


def _in_slot(
    space: Space, relation: str, slots: Slots, verbs: Indices, nouns: Indices, near_nouns: Indices
) -> tuple[Evidence, Floats]:
    """The evidence, and the share of each kind among the verb's other nouns."""
    distinct, at = np.unique(verbs, return_inverse=True)
    near_verbs = _nearest(
        space.predicates(relation), distinct, slots.verb_totals, _COMMON_VERBS, _VERB_CIRCLES[-1]
    )[at]
    by_kinds, kind_shares = _by_kinds(space, slots, distinct, at, nouns)
    evidence = {
        **_by_counts(space, slots, distinct, at, nouns),
        **_by_likeness(space, slots, distinct, at, nouns),
        **_by_circles("nouns", slots, verbs[:, None], near_nouns, _NOUN_CIRCLES),
        **_by_circles("verbs", slots, near_verbs, nouns[:, None], _VERB_CIRCLES),
        **by_kinds,
    }
    return evidence, kind_shares


# Below, a pair's verb is `verbs[at]`, so that the rows of one verb share its work.


def _by_counts(space: Space, slots: Slots, verbs: Indices, at: Indices, nouns: Indices) -> Evidence:
    count, expected = cells_at(slots.counts, verbs[at], nouns), slots.expected(verbs[at], nouns)
    rows, totals = slots.counts[verbs], slots.verb_totals[verbs]
    chance = slots.expected(verbs[cell_rows(rows)], rows.indices)
    surprise = with_values(rows, rows.data * np.log(rows.data / (chance + 0.2))).sum(axis=1)
    singles = with_values(rows, (rows.data == 1).astype(np.float32)).sum(axis=1)
    usual_share = slots.total / space.noun_totals.sum()
    share = (slots.noun_totals[nouns] + 3 * usual_share) / (space.noun_totals[nouns] + 3)
    return {
        "count": np.log1p(count),
        "seen once": (count == 1).astype(np.float32),
        "count above chance": np.log((count + 0.3) / (expected + 0.3)),
        "count by chance": np.log(expected + 0.003),
        "verb's total": np.log1p(totals)[at],
        "verb's nouns": np.log1p(np.diff(rows.indptr))[at],
        "verb's choosiness": (surprise / (totals + 1))[at],
        "verb's share of single counts": ((singles + 1) / (totals + 2))[at],
        "noun's total": np.log1p(slots.noun_totals[nouns]),
        "noun's liking for the role": np.log(share / usual_share),
    }


def _by_likeness(
    space: Space, slots: Slots, verbs: Indices, at: Indices, nouns: Indices
) -> Evidence:
    """How like the verb's nouns this one is."""
    vectors, own = space.nouns.vectors, space.nouns.vectors[nouns]
    centres, topics = (
        _mean_of_others(slots, verbs, at, nouns, each) for each in (vectors, space.topics)
    )
    roots = np.sqrt(slots.noun_totals)
    average = ratio(roots @ vectors, roots.sum())
    leaning, tightness = centres - average, np.linalg.norm(centres, axis=1)
    best = slots.best_nouns(verbs)[at]
    cosines = likeness(vectors, best, nouns)
    first, all_best = np.sort(cosines[:, :10])[:, ::-1], np.sort(cosines)[:, ::-1]
    return {
        "cosine with the centre": ratio(np.vecdot(centres, own), tightness),
        "tightness": tightness,
        "centre's ordinariness": ratio(centres @ average, tightness),
        "noun's ordinariness": own @ average,
        "verb's leaning": np.linalg.norm(leaning, axis=1),
        "leaning alike": ratio(np.vecdot(leaning, own - average), np.linalg.norm(leaning, axis=1)),
        "shared topic": ratio(
            np.vecdot(topics, space.topics[nouns]), np.linalg.norm(topics, axis=1)
        ),
        **{f"nearest {size} of the best 10": first[:, :size].mean(axis=1) for size in (1, 3, 10)},
        **{f"nearest {n} of the best": all_best[:, :n].mean(axis=1) for n in (1, 3, 10, BEST)},
    }


def likeness(vectors: Floats, others: Indices, nouns: Indices) -> Floats:
    """Each noun's cosine with its row of `others`; 0 for itself and for -1."""

    def of_some(part: slice) -> Floats:
        return (vectors[others[part]] @ vectors[nouns[part], :, None])[..., 0]

    return stacked(len(nouns), 200, of_some) * ((others >= 0) & (others != nouns[:, None]))


def _mean_of_others(
    slots: Slots, verbs: Indices, at: Indices, nouns: Indices, values: Floats
) -> Floats:
    """The weighted mean of these values over the verb's nouns, without the pair's own."""
    rows, own = slots.weights[verbs], cells_at(slots.weights, verbs[at], nouns)[:, None]
    sums, weight = (rows @ values)[at] - own * values[nouns], rows.sum(axis=1)[at, None] - own
    return np.where(weight > 0.01, sums / (weight + 1), 0)


def _by_circles(
    name: str, slots: Slots, verbs: Indices, nouns: Indices, sizes: tuple[int, ...]
) -> Evidence:
    """Whether the words nearest to one of the pair occur with the other."""
    counts, expected = cells_at(slots.counts, verbs, nouns), slots.expected(verbs, nouns)
    is_seen, chance = counts > 0, -np.expm1(-expected)
    evidence = {}
    for size in sizes:
        for what, found, due in (("count", counts, expected), ("pairs", is_seen, chance)):
            lead = (found[:, :size].sum(axis=1) + 0.3) / (due[:, :size].sum(axis=1) + 0.3)
            evidence[f"{what} of {size} {name} above chance"] = np.log(lead)
        evidence[f"share of {size} {name} seen"] = np.sqrt(is_seen[:, :size].mean(axis=1))
    return evidence


def _by_kinds(
    space: Space, slots: Slots, verbs: Indices, at: Indices, nouns: Indices
) -> tuple[Evidence, Floats]:
    """How much the verb takes of the noun's kind."""
    own, usual = space.kinds[nouns], slots.noun_totals @ space.kinds / slots.total + 1e-4
    count = cells_at(slots.counts, verbs[at], nouns)[:, None]
    others = np.maximum((slots.counts[verbs] @ space.kinds)[at] - count * own, 0)
    by_count = (others + 3 * usual) / (slots.verb_totals[verbs[at], None] - count + 3)
    by_weight = np.maximum(_mean_of_others(slots, verbs, at, nouns, space.kinds), 0) + usual / 100
    evidence = {"verb's choosiness of kinds": np.vecdot(by_weight, np.log(by_weight / usual))}
    for name, shares in (("count", by_count), ("weight", by_weight)):
        evidence[f"kind's share by {name}"] = np.log(np.vecdot(shares, own) + 1e-4)
        evidence[f"kinds' lead by {name}"] = np.vecdot(np.log(shares / usual), own)
        evidence[f"best kind's lead by {name}"] = np.log(np.vecdot(shares / usual, own) + 0.01)
    return evidence, by_weight


def near_nouns_of(space: Space, nouns: Indices) -> Indices:
    """For each of these distinct nouns, the common nouns that are most like it."""
    is_many = len(nouns) > _MANY_NOUNS
    asked = np.arange(len(space.noun_totals)) if is_many else nouns
    near = CACHE.get(
        (_nearest, space.digest, asked.tobytes()),
        lambda: _nearest(space.nouns, asked, space.noun_totals, _COMMON_NOUNS, _NOUN_CIRCLES[-1]),
    )
    return near[nouns] if is_many else near


def _nearest(words: Words, asked: Indices, totals: Floats, common: int, size: int) -> Indices:
    """For each asked word the nearest others among the `common` commonest, nearest first."""
    among = np.argsort(-totals, kind="stable")[:common].astype(np.int32)
    candidates, size = words.vectors[among], max(min(size, len(among) - 1), 1)

    def of_some(part: slice) -> Indices:
        distances = -words.vectors[asked[part]] @ candidates.T
        distances[asked[part, None] == among] = 2
        near = np.argpartition(distances, size - 1, axis=1)[:, :size]
        order = np.argsort(np.take_along_axis(distances, near, 1), axis=1)
        return among[np.take_along_axis(near, order, 1)]

    return np.vstack([of_some(part) for part in blocks(len(asked), 500)])
