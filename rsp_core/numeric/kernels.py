"""Compiled loops. Importing this module loads Numba, so it is imported only where it is needed.

A *tile* is `WIDTH` vectors side by side in a dense table, a line for each column that they use. One
cell of a sparse row then meets all of them in a few vector instructions, with no scattered writes.

A kernel writes only to the array that it is given and runs without the interpreter's lock, so any
number of threads may call it.
"""

import functools
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numba import carray, njit, types
from numba.core import cgutils
from numba.core.caching import FunctionCache
from numba.extending import intrinsic

from rsp_core.numeric.arrays import Floats, Indices, Sparse
from rsp_core.numeric.symmetric import WIDTH


class _OptionalCache(FunctionCache):
    """Numba's own ends the program where its files are damaged or cannot be written."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, data: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, data)


def compiled(fastmath: set[str]) -> Callable[[Callable[..., Any]], Any]:
    def decorate(function: Callable[..., Any]) -> Any:
        dispatcher: Any = njit(nogil=True, error_model="numpy", fastmath=fastmath)(function)
        with suppress(RuntimeError):  # no folder can be written to
            dispatcher._cache = _OptionalCache(function)
        return dispatcher

    return decorate


kernel = compiled({"contract"})
inline = njit(inline="always", error_model="numpy")

TERMS = (
    "product",  # x · y
    "minimum",  # min(x, y)
    "sum",  # x + y
    "skew",  # x · ln(1 + 9y/x) + y · ln(1 + 9x/y)
    "jensen",  # x · ln(1 + y/x) + y · ln(1 + x/y)
)
_PRODUCT, _MINIMUM, _SUM, _SKEW, _JENSEN = range(len(TERMS))
_ZERO, _ONE, _NINE = np.float32(0), np.float32(1), np.float32(9)
_RUN = 256  # cells summed in float32; among more, tiny terms would vanish beside a large one


class Tile(NamedTuple):
    table: Floats  # line 0 is all zeros
    lines: Indices  # of each column

    @classmethod
    def of_sparse(cls, matrix: Sparse, rows: slice) -> "Tile":
        starts, columns, values = _parts(matrix)
        starts = starts[rows.start : rows.stop + 1]
        lines = np.zeros(matrix.shape[1], np.uint32)
        table = _empty_table(_number_lines(columns[starts[0] : starts[-1]], lines), values)
        _spread(starts, columns, values, table, lines)
        return cls(table, lines)

    @classmethod
    def of_dense(cls, vectors: Floats) -> "Tile":
        table = _empty_table(vectors.shape[1], vectors)
        table[1:, : len(vectors)] = vectors.T
        return cls(table, np.arange(1, len(table), dtype=np.uint32))

    def meet(self, term: str, matrix: Sparse, first: int, out: Floats) -> None:
        """Fill `out`, for the rows of `matrix` from `first` on × this tile's vectors, with the
        term summed over the columns that both have."""
        starts, columns, values = _parts(matrix)
        _summing(TERMS.index(term))(*self, starts[first:], columns, values, out)


def _parts(matrix: Sparse) -> tuple[Indices, Indices, Floats]:
    # Unsigned indices spare the check for negative ones in the innermost loop.
    starts, columns = (a.astype(np.int32, copy=False) for a in (matrix.indptr, matrix.indices))
    return starts.view(np.uint32), columns.view(np.uint32), matrix.data


def _empty_table(lines: int, like: Floats) -> Floats:
    """Placed so that no vector instruction straddles two of the processor's cache lines."""
    cells = np.zeros((lines + 2) * WIDTH, like.dtype)
    skipped = -cells.ctypes.data % 64 // like.itemsize
    return cells[skipped:][: (lines + 1) * WIDTH].reshape(-1, WIDTH)


@kernel
def _number_lines(columns: Indices, lines: Indices) -> int:
    """Give each of these columns a line, and say how many that makes. Those that are equally full
    lie together, so that the ones in most demand stay in the processor's cache."""
    for column in columns:
        lines[column] += 1
    last = np.zeros(WIDTH + 1, np.uint32)  # for each number of lanes in use
    for lanes in lines:
        if lanes:
            last[lanes] += 1
    for lanes in range(WIDTH):
        last[lanes + 1] += last[lanes]
    used = last[WIDTH]
    for column, lanes in enumerate(lines):
        if lanes:
            lines[column] = last[lanes]
            last[lanes] -= 1
    return used


@kernel
def _spread(
    starts: Indices, columns: Indices, values: Floats, table: Floats, lines: Indices
) -> None:
    for lane in range(len(starts) - 1):
        for cell in range(starts[lane], starts[lane + 1]):
            table[lines[columns[cell]], lane] = values[cell]


@intrinsic
def _line_on_stack(typing: Any, table: Any) -> Any:
    """Numba puts arrays on the heap, and only sums on the stack are kept in vector registers."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_data_type(table.dtype), size=WIDTH)

    return types.CPointer(table.dtype)(table), generate


@functools.cache
def _summing(term: int) -> Callable[..., None]:
    """A kernel for each term, so that its innermost loop has no branch."""

    def meet(
        table: Floats,
        lines: Indices,
        starts: Indices,
        columns: Indices,
        values: Floats,
        out: Floats,
    ) -> None:
        at, xs = np.zeros(_RUN + 4, np.uint32), np.ones(_RUN + 4, values.dtype)
        run = carray(_line_on_stack(table), WIDTH)  # type: ignore[call-arg]
        sums = np.zeros(WIDTH)
        for row in range(len(out)):
            for start in range(starts[row], starts[row + 1], _RUN):
                # Gather the cells whose column the tile has, padded with zeros, four at a time.
                shared = np.uint64(0)
                for cell in range(np.uint32(start), np.uint32(min(start + _RUN, starts[row + 1]))):
                    line = lines[columns[cell]]
                    at[shared], xs[shared] = line, values[cell]
                    shared += np.uint64(line > 0)
                for spare in range(4):
                    at[shared + np.uint64(spare)] = 0
                run[:] = 0
                for k in range(0, np.int64(shared), 4):
                    a, b, c, d = at[k], at[k + 1], at[k + 2], at[k + 3]
                    xa, xb, xc, xd = xs[k], xs[k + 1], xs[k + 2], xs[k + 3]
                    for lane in range(WIDTH):
                        run[lane] += (
                            _term(term, xa, table[a, lane])
                            + _term(term, xb, table[b, lane])
                            + _term(term, xc, table[c, lane])
                            + _term(term, xd, table[d, lane])
                        )
                for lane in range(WIDTH):
                    sums[lane] += run[lane]
            for lane in range(out.shape[1]):
                out[row, lane] = sums[lane]
            sums[:] = 0

    # Numba's cache files go by this name, and two processes must not put two terms in one file.
    meet.__qualname__ = f"meet_{TERMS[term]}"
    return kernel(meet)


@inline
def _term(term: int, x: np.float32, y: np.float32) -> np.float32:
    if term == _PRODUCT:
        return x * y
    if term == _MINIMUM:
        return min(x, y)
    if term == _SUM:
        both = x + y
    else:
        weight = _NINE if term == _SKEW else _ONE
        both = x * log1p(weight * y / x) + y * log1p(weight * x / y)
    return both if y > 0 else _ZERO


@inline
def log1p(x: np.float32) -> np.float32:
    """ln(1 + x) for x ≥ 0, to float32's precision. Unlike the C library's, it vectorises."""
    bits = np.float32(_ONE + x).view(np.int32)
    exponent = np.int32(np.int32(bits - 0x3F3504F3) >> 23)  # leaves a mantissa from √½ to √2
    mantissa = np.int32(bits - np.int32(exponent << 23)).view(np.float32)
    excess = x if exponent == 0 else mantissa - _ONE
    z = excess / (np.float32(2) + excess)
    square = z * z
    series = _ONE + square * (
        np.float32(1 / 3) + square * (np.float32(1 / 5) + square * np.float32(1 / 7))
    )
    return np.float32(exponent) * np.float32(0.6931471805599453) + np.float32(2) * z * series
