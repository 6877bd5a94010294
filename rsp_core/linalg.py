"""Products of word matrices, which have a few nearly full columns and very many thin ones.

The full columns go to BLAS as a dense block; only the thin ones are treated as sparse.
"""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from rsp_core.arrays import Floats, Sparse, blocks, column_support

T = TypeVar("T")
R = TypeVar("R")

CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
_MOST_DENSE_CELLS = 40_000_000
_WORTH_COMPILING = 1e9  # pairs of cells
# Held for work that fills every core. Side by side, such work only takes longer and more memory.
ALL_CORES = threading.RLock()
_kernel_is_loaded = threading.Event()


def in_parallel(work: Callable[[T], R], parts: Sequence[T]) -> list[R]:
    """For NumPy, SciPy and our kernels, which release the interpreter's lock."""
    if len(parts) <= 1:
        return [work(part) for part in parts]
    with ThreadPoolExecutor(min(CORES, 8)) as pool:
        return list(pool.map(work, parts))


def warm_up() -> None:
    """Load the compiled kernel, which `all_pairs` does not wait for on corpora of modest size."""
    all_pairs(Sparse(np.eye(2)), "minimum")


def all_pairs(vectors: Sparse, term: str) -> Floats:
    """For every two rows, a `kernels.TERMS` term summed over their shared columns, in float32."""
    with ALL_CORES:
        return _all_pairs(vectors, term)


def _all_pairs(vectors: Sparse, term: str) -> Floats:
    size = vectors.shape[0]
    vectors = vectors.astype(np.float32)
    out = np.zeros((size, size), np.float32)
    if term == "product":
        work = np.square(column_support(vectors), dtype=float).sum()
        compiled = _kernel_is_loaded.is_set() or work > _WORTH_COMPILING
        full, vectors, _ = _split_columns(vectors, share=1 / 10 if compiled else 1 / 25)
        if not compiled:
            return _products_by_scipy(full, vectors, out)
        for rows in blocks(size, 512):
            np.matmul(full[rows], full[: rows.stop].T, out=out[rows, : rows.stop])

    from rsp_core import kernels

    by_column = vectors.T.tocsr()
    parts = blocks(size, 64)[::-1]
    in_parallel(lambda rows: kernels.add_terms(term, vectors, by_column, rows, out, True), parts)
    in_parallel(lambda rows: kernels.mirror(out, rows.start, rows.stop), parts)
    _kernel_is_loaded.set()
    return out


def cross_pairs(left: Sparse, right: Sparse, term: str) -> Floats:
    """As `all_pairs`, between each row of `left` and each row of `right`."""
    from rsp_core import kernels

    left, right = left.astype(np.float32), right.astype(np.float32)
    out = np.zeros((left.shape[0], right.shape[0]), np.float32)
    if term == "product" and left.shape[0] > 8:
        full, right, is_full = _split_columns(right, share=1 / 10)
        np.matmul(left[:, is_full].toarray(), full.T, out=out)
        left = left[:, ~is_full]
    by_column = right.T.tocsr()
    in_parallel(
        lambda rows: kernels.add_terms(term, left, by_column, rows, out, False),
        blocks(len(out), 16),
    )
    return out


def times_sparse(dense: Floats, matrix: Sparse) -> Floats:
    """dense @ matrix."""
    if len(dense) < 16:
        return dense @ matrix
    full, thin, is_full = _split_columns(matrix.astype(dense.dtype), share=1 / 40)
    out = np.empty((matrix.shape[1], len(dense)), dense.dtype)
    transposed, thin_columns = np.ascontiguousarray(dense.T), np.flatnonzero(~is_full)
    out[is_full] = full.T @ transposed
    by_column = thin.T.tocsr()

    def multiply(part: slice) -> None:
        out[thin_columns[part]] = by_column[part] @ transposed

    in_parallel(multiply, blocks(len(thin_columns), 1024))
    return out.T


def _split_columns(matrix: Sparse, share: float) -> tuple[Floats, Sparse, np.ndarray]:
    """The columns filled in more than `share` of the rows as a dense block, and the others."""
    support = column_support(matrix)
    fullest = np.argsort(-support, kind="stable")[: _MOST_DENSE_CELLS // matrix.shape[0]]
    is_full = np.zeros(len(support), bool)
    is_full[fullest] = support[fullest] > share * matrix.shape[0]
    return matrix[:, is_full].toarray(), matrix[:, ~is_full], is_full


def _products_by_scipy(full: Floats, thin: Sparse, out: Floats) -> Floats:
    np.matmul(full, full.T, out=out)
    by_column = thin.T.tocsr().astype(float)

    def add(rows: slice) -> None:
        out[rows] += (thin[rows] @ by_column).toarray()

    in_parallel(add, blocks(len(out), 256))
    return out
