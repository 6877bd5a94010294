"""The walk of any length, P̃ = (1 − d) · P · (I − dP)⁻¹ (equation 4, with rows that sum to 1).

With K the link weights and Z their row sums, P̃ = (1 − d) · P · A⁻¹ · Z for the symmetric positive
definite A = Z − dK. So rows and columns of P̃ come from solving with A, and nothing is inverted.
"""

import threading
from collections.abc import Callable

import numpy as np

from rsp_core.numeric import cholesky
from rsp_core.numeric.arrays import Floats, Indices, largest, ratio, stacked
from rsp_core.numeric.symmetric import Symmetric
from rsp_core.runtime.memory import check_memory, memory_limit
from rsp_core.runtime.priority import give_way, holding
from rsp_core.walk.transition import Graph

LONGEST_ITERATED = 0.995  # d, beyond which float32 is too coarse to iterate in
_LONGEST_IN_FLOAT32, _FAINTEST_IN_FLOAT32 = 0.9, 1e-35  # d, and a share of a row's largest entry
FACTORISING = 16  # bytes for each pair of verbs
_TOLERANCE = 2e-5  # relative, for each entry of a walk
_MANY = 64  # right-hand sides from which one factorisation beats iterating at a large d
_AT_ONCE = 400  # right-hand sides to iterate on; more take more memory and no less time
_MOST_WORTH_FACTORISING = 8_000  # verbs
# Lifts faint probabilities clear of float32's floor while they are multiplied.
_HEADROOM = 2.0**80
_ONE_FACTORISATION = threading.Lock()  # each takes hundreds of MB
_MOST_NEAR, _NEAR = 12, 0.02  # verbs, and the share of the steps to others that makes one near


def walk_from(graph: Graph, rows: Indices, d: float) -> Floats:
    """Rows of P̃: where a walk from each of these predicates ends."""
    return continue_walk(graph, graph.step(rows), d)


def short_walk(step: Callable[[Indices], Floats], row: int, d: float) -> Floats:
    """Nearly a row of P̃ for a small d, from a few rows of P, which `step` gives.

    A second step matters only from a verb that much of the first step reaches.
    """
    first = step(np.array([row]))[0]
    away = np.where(np.arange(len(first)) == row, 0, first)
    near = largest(away, _MOST_NEAR, away > _NEAR * away.sum())
    if not len(near):
        return first
    return first + d * (first[near] @ step(near) - first[near].sum() * first)


def continue_walk(graph: Graph, first_step: Floats, d: float) -> Floats:
    """Where walks end that stand at `first_step` and go on with probability d at each step."""
    if d == 0:
        return first_step
    return _ends(graph, _solve(graph, first_step, d))


def walks_along(graph: Graph, row: int, ds: Floats) -> Floats:
    """A row of P̃ at each d, to about 0.1%, or NaN where that takes long. Side by side they cost
    a fraction of their sum."""
    first_steps = graph.step(np.array([row])).repeat(len(ds), axis=0)
    return _ends(graph, _iterate(graph, first_steps, np.maximum(ds, 1e-30)[:, None], 1e-3, 14))


def _ends(graph: Graph, solution: Floats) -> Floats:
    solution *= graph.totals
    solution /= solution.sum(axis=1, keepdims=True)
    return solution


def spread(graph: Graph, values: Floats, d: float) -> Floats:
    """P̃ times each row of `values`: what every predicate's walk collects of them."""
    stepped = values + _times_links(graph, values)
    return stepped / graph.totals if d == 0 else (1 - d) * _solve(graph, stepped, d)


def _solve(graph: Graph, targets: Floats, d: float) -> Floats:
    verbs = len(graph.links)
    is_many = len(targets) >= (_MANY if d > 0.05 else max(_MANY, verbs / 10))
    repays = is_many and verbs <= _MOST_WORTH_FACTORISING
    if d > LONGEST_ITERATED or (repays and FACTORISING * verbs**2 <= memory_limit()):
        return _factorise(graph, targets, d)
    ds = np.full((len(targets), 1), d)
    most = 200 if len(targets) <= 16 else 60  # iterations, which take as long as factorising
    solution = stacked(
        len(targets), _AT_ONCE, lambda at: _iterate(graph, targets[at], ds[at], _TOLERANCE, most)
    )
    return _factorise(graph, targets, d) if np.isnan(solution[:, 0]).any() else solution


def _iterate(graph: Graph, targets: Floats, d: Floats, tolerance: float, most: int) -> Floats:
    """Conjugate gradients on many rows at once, each with its own d, and until even its smallest
    entries settle. One that has not after the `most` iterations is NaN."""
    diagonal = graph.totals - d
    settled, rows = np.full(targets.shape, np.nan), np.arange(len(targets))
    solution = targets / diagonal
    residual = d * _times_links(graph, solution)
    direction, previous = np.zeros_like(solution), np.ones(len(targets))
    for _ in range(most):
        correction = residual / diagonal
        # Once a correction is applied, about d / (1 − d) of it remains as error.
        shares = tolerance * (1 - d) / d
        if (done := np.fromiter(map(_is_within, shares, correction, solution), bool)).any():
            settled[rows[done]] = np.maximum(solution[done] + correction[done], 0)
            if done.all():
                break
            rows, d, diagonal, previous = (each[~done] for each in (rows, d, diagonal, previous))
            solution, residual, correction, direction = (
                each[~done] for each in (solution, residual, correction, direction)
            )
        size = np.vecdot(residual, correction)
        direction = correction + ratio(size, previous)[:, None] * direction
        image = direction * diagonal - d * _times_links(graph, direction)
        length = ratio(size, np.vecdot(direction, image))[:, None]
        solution += length * direction
        residual -= length * image
        previous = size
    return settled


def _is_within(share: Floats, part: Floats, whole: Floats) -> bool:
    return bool((np.abs(part) <= share * np.abs(whole)).all())


def _factorise(graph: Graph, targets: Floats, d: float) -> Floats:
    links = graph.links
    check_memory(FACTORISING * len(links) ** 2, "So long a walk", "Choose a smaller d.")
    with holding(_ONE_FACTORISATION):
        # All links have one sign, so even in float32 an entry keeps its digits until it underflows.
        if links.cells.dtype == np.float32 and d <= _LONGEST_IN_FLOAT32:
            solution = _cholesky(links, targets, d, np.float32)
            faintest = solution.min(axis=1, where=links.sums(np.float32) > 0, initial=np.inf)
            if (faintest > _FAINTEST_IN_FLOAT32 * solution.max(axis=1)).all():
                return solution
        return _cholesky(links, targets, d, np.float64)


def _cholesky(links: Symmetric, targets: Floats, d: float, dtype: type) -> Floats:
    lift = _HEADROOM**0.5  # which leaves as much for the solution
    system = links.triangle(-d * lift, dtype)
    # Summed anew, so that rounding cannot outweigh 1 − d however near d is to 1.
    np.fill_diagonal(system, (1 - d + links.sums(dtype)[links.order]) * lift)
    give_way()
    cholesky.factorise(system)
    give_way()
    scale = _scale(targets)
    solution: Floats = (targets * scale).astype(dtype, copy=False).take(links.order, 1)
    cholesky.solve(system, solution)
    return solution.take(links.places, 1) * (lift / scale)


def _times_links(graph: Graph, vectors: Floats) -> Floats:
    scale = _scale(vectors)
    return graph.links.times((vectors * scale).astype(graph.links.cells.dtype)) / scale


def _scale(vectors: Floats) -> Floats:
    return _HEADROOM / np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-280)
