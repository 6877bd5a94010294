"""Names for the array types, and small operations on sparse matrices."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.integer[Any]]
Sparse: TypeAlias = sparse.csr_array


def cell_rows(matrix: Sparse) -> Indices:
    """The row of each stored cell, to go with `matrix.indices`."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def dense_row(matrix: Sparse, row: int) -> Floats:
    cells, dense = slice(*matrix.indptr[row : row + 2]), np.zeros(matrix.shape[1], matrix.dtype)
    dense[matrix.indices[cells]] = matrix.data[cells]
    return dense


def dense_column(matrix: Sparse, column: int) -> Floats:
    """In a tenth of the time of SciPy's indexing."""
    cells, dense = np.flatnonzero(matrix.indices == column), np.zeros(matrix.shape[0], matrix.dtype)
    dense[np.searchsorted(matrix.indptr, cells, "right") - 1] = matrix.data[cells]
    return dense


def with_values(matrix: Sparse, values: Floats) -> Sparse:
    """The same cells with other values."""
    return Sparse((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def without_zeros(matrix: Sparse) -> Sparse:
    if matrix.data.all():
        return matrix
    pruned = matrix.copy()
    pruned.eliminate_zeros()
    return pruned


def ratio(numerator: Any, denominator: Any) -> Floats:
    """Division in which anything over 0 is 0."""
    return numerator / np.where(denominator == 0, np.inf, denominator)


def power(bases: Floats, exponent: float, out: Floats) -> None:
    """Of numbers from 0 up, with 0⁰ = 0. np.power takes a slow path for each zero."""
    if exponent == 0:
        out[:] = bases > 0
    elif exponent <= 8 and exponent % 0.25 == 0:  # roots and products are several times as quick
        whole, quarters = divmod(int(4 * exponent), 4)
        roots = [np.sqrt(bases)] if quarters else []
        if quarters % 2:
            roots = [np.sqrt(roots[0]), *roots[: quarters // 2]]
        out[:], *factors = [bases] * whole + roots
        for factor in factors:
            out *= factor
    else:
        with np.errstate(divide="ignore"):
            np.log(bases, out=out)
        out *= exponent
        np.exp(out, out=out)


def scale_rows(matrix: Sparse, factors: Floats) -> Sparse:
    return with_values(matrix, matrix.data * np.repeat(factors, np.diff(matrix.indptr)))


def sum_to_one(matrix: Sparse) -> Sparse:
    return scale_rows(matrix, ratio(1.0, matrix.sum(axis=1)))


def lengths(matrix: Sparse) -> Floats:
    return np.sqrt(with_values(matrix, matrix.data**2).sum(axis=1))


def unit_length(matrix: Sparse) -> Sparse:
    return scale_rows(matrix, ratio(1.0, lengths(matrix)))


def column_support(matrix: Sparse) -> Indices:
    """In how many rows each column has a cell."""
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def largest(values: Floats, top: int, among: NDArray[np.bool_] | None = None) -> Indices:
    """Positions of the `top` largest values, largest first; NaN is left out, ties keep order."""
    allowed = ~np.isnan(values)
    candidates = np.flatnonzero(allowed if among is None else allowed & among)
    if len(candidates) > top > 0:
        threshold = np.partition(values[candidates], -top)[-top]
        candidates = candidates[values[candidates] >= threshold]
    return candidates[np.argsort(-values[candidates], kind="stable")[:top]]


def ranks(values: Floats, of: Floats) -> Floats:
    """The rank that each of `of` has among `values`: 1 for the largest, shared by ties."""
    ordered = np.sort(values[~np.isnan(values)])
    return np.where(np.isnan(of), np.nan, 1 + len(ordered) - np.searchsorted(ordered, of, "right"))


def shuffled_ties(values: Floats, random: np.random.Generator) -> tuple[Indices, Indices]:
    """Positions in ascending order of value, ties at random, and each position's place there."""
    order = np.lexsort((random.random(len(values)), values))
    return order, np.argsort(order)


def distinct(positions: Indices) -> tuple[Indices, Indices]:
    """np.unique with its inverse, without the sort."""
    used = np.bincount(positions) > 0
    return np.flatnonzero(used), (np.cumsum(used) - 1)[positions]


def blocks(length: int, size: int) -> list[slice]:
    step = max(size, 1)
    return [slice(start, min(start + step, length)) for start in range(0, length, step)]


def stacked(length: int, size: int, compute: Callable[[slice], Floats], axis: int = 0) -> Floats:
    """Compute a result in blocks, to bound the memory of what lies between."""
    return np.concatenate([compute(block) for block in blocks(length, size)], axis=axis)
