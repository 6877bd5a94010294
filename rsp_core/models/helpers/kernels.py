"""The models' compiled loops. Numba loads slowly, so import this only where it is needed."""

import numpy as np

from rsp_core.numeric.arrays import Floats, Indices
from rsp_core.numeric.kernels import compiled, inline, kernel, log1p

summing_kernel = compiled({"reassoc", "contract"})


@summing_kernel
def share_counts(
    starts: Indices,
    columns: Indices,
    counts: Floats,
    first: int,
    last: int,
    joint: Floats,
    emission: Floats,
    by_predicate: Floats,
    by_argument: Floats,
) -> float:
    """Add count / p(q,a) × the other side's factors to both sides. Gives the log-likelihood."""
    likelihood = 0.0
    for row in range(first, last):
        verb, verb_sums = joint[row], by_predicate[row]
        for cell in range(starts[row], starts[row + 1]):
            noun, noun_sums = emission[columns[cell]], by_argument[columns[cell]]
            probability = np.float32(0)
            for cluster in range(len(verb)):
                probability += verb[cluster] * noun[cluster]
            likelihood += counts[cell] * np.log(probability)
            weight = np.float32(counts[cell] / probability)
            for cluster in range(len(verb)):
                verb_sums[cluster] += weight * noun[cluster]
                noun_sums[cluster] += weight * verb[cluster]
    return likelihood


@summing_kernel
def overlap(
    measure: str, profile: Floats, starts: Indices, columns: Indices, values: Floats, nouns: Indices
) -> Floats:
    """For each noun, a sum over its properties, of weight y there and x in the profile."""
    is_product, is_minimum = measure == "cosine", measure == "jaccard"
    sums = np.empty(len(nouns))
    for position, noun in enumerate(nouns):
        xs = profile[columns[starts[noun] : starts[noun + 1]]]
        ys = values[starts[noun] : starts[noun + 1]]
        total = 0.0
        if is_product:
            for k in range(len(ys)):
                total += xs[k] * ys[k]
        elif is_minimum:
            for k in range(len(ys)):
                total += min(xs[k], ys[k])
        else:
            for k in range(len(ys)):
                total += ys[k] * log1p(np.float32(9) * xs[k] / ys[k])
        sums[position] = total
    return sums


@kernel
def kendall(
    levels: Indices,
    sizes: Indices,
    starts: Indices,
    columns: Indices,
    values: Floats,
    nouns: Indices,
) -> Floats:
    """τ-b of a profile and each noun over the union of their supports, in k log k for k properties.

    `levels` ranks the profile's distinct weights from 1, with 0 for none, and `sizes[level]` counts
    the properties there (0 for level 0). A noun's cells are in ascending order of value.
    """
    support = sizes.sum()
    below = np.cumsum(sizes) - sizes
    profile_ties = (sizes * (sizes - 1) // 2).sum()
    tree = np.zeros(len(sizes) + 1, np.int32)  # Fenwick: the levels of the noun's lighter cells
    at_level = np.zeros(len(sizes), np.int32)
    taus = np.zeros(len(nouns))
    for position, noun in enumerate(nouns):
        first, last = starts[noun], starts[noun + 1]
        surplus = noun_ties = against_all = 0  # surplus: concordant − discordant pairs
        run = first
        while run < last:
            end = run
            while end < last and values[end] == values[run]:
                level = levels[columns[end]]
                lower, node = 0, level
                while node:
                    lower += tree[node]
                    node &= node - 1
                surplus += 2 * lower + at_level[level] - (run - first)
                against_all += 2 * below[level] + sizes[level] - support
                end += 1
            noun_ties += (end - run) * (end - run - 1) // 2
            for cell in range(run, end):
                at_level[levels[columns[cell]]] += 1
                node = levels[columns[cell]] + 1
                while node < len(tree):
                    tree[node] += 1
                    node += node & -node
            run = end
        noun_only = np.int64(at_level[0])
        shared = last - first - noun_only
        tree[:], at_level[:] = 0, 0
        # Pairs with a property that the noun lacks: those with the whole profile, less its own.
        surplus += against_all + noun_only * shared
        pairs = (support + noun_only) * (support + noun_only - 1) // 2
        untied_profile = pairs - profile_ties - noun_only * (noun_only - 1) // 2
        untied_noun = pairs - noun_ties - (support - shared) * (support - shared - 1) // 2
        if untied_profile and untied_noun:
            taus[position] = surplus / np.sqrt(float(untied_profile) * float(untied_noun))
    return taus


@summing_kernel
def resample_topics(
    rows: Indices,
    columns: Indices,
    ends: Indices,
    first: int,
    dice: Floats,
    assigned: Indices,
    by_verb: Indices,
    by_noun: Indices,
    totals: Indices,
    alpha: float,
    beta: float,
) -> None:
    """Collapsed Gibbs sampling of as many observations as there are `dice`, from `first` on.

    Those of cell c run from `ends[c]` to `ends[c + 1]`. One with the topic -1 gets its first, at
    random. Between two observations of one cell, only two topics' weights change.
    """
    topics, last, a, b = len(totals), first + len(dice), np.float32(alpha), np.float32(beta)
    all_b = np.float32(beta * len(by_noun))
    scale = np.float32(1) / (totals.astype(np.float32) + all_b)
    weights = np.zeros((topics + 15) // 16 * 16, np.float32)
    sums = np.zeros(len(weights) // 16, np.float32)  # of runs of 16, to search in two steps
    for cell in range(np.searchsorted(ends, first, side="right") - 1, np.searchsorted(ends, last)):
        verb, noun = by_verb[rows[cell]], by_noun[columns[cell]]
        for k in range(topics):
            weights[k] = (np.float32(verb[k]) + a) * (np.float32(noun[k]) + b) * scale[k]
        for at in range(max(ends[cell], first), min(ends[cell + 1], last)):
            old, new = assigned[at], min(int(dice[at - first] * topics), topics - 1)
            if old >= 0:
                verb[old], noun[old], totals[old] = verb[old] - 1, noun[old] - 1, totals[old] - 1
                scale[old] = np.float32(1) / (np.float32(totals[old]) + all_b)
                weights[old] = (
                    (np.float32(verb[old]) + a) * (np.float32(noun[old]) + b) * scale[old]
                )
                new = min(_drawn(weights, sums, dice[at - first]), topics - 1)
            assigned[at] = new
            verb[new], noun[new], totals[new] = verb[new] + 1, noun[new] + 1, totals[new] + 1
            scale[new] = np.float32(1) / (np.float32(totals[new]) + all_b)
            weights[new] = (np.float32(verb[new]) + a) * (np.float32(noun[new]) + b) * scale[new]


@inline
def _drawn(weights: Floats, sums: Floats, die: np.float32) -> int:
    """By counting what lies below the mark, so that the processor has no branch to guess."""
    total = np.float32(0)
    for run in range(len(sums)):
        sums[run] = total
        own = np.float32(0)
        for k in range(np.uint64(16 * run), np.uint64(16 * run + 16)):
            own += weights[k]
        total += own
    mark, run = die * total, -1
    for start in sums:
        run += start <= mark
    below, found = sums[run], 16 * run
    for k in range(np.uint64(16 * run), np.uint64(16 * run + 15)):
        below += weights[k]
        found += below <= mark
    return found
