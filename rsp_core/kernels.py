"""Compiled loops. Importing this module loads Numba, so it is imported only where it is needed.

Each kernel writes only the rows it is given and runs without the interpreter's lock, so any
number of threads may call it.
"""

import numpy as np
from numba import njit

from rsp_core.arrays import Floats, Indices, Sparse

kernel = njit(nogil=True, cache=True, error_model="numpy", fastmath={"contract"})

TERMS = (
    "product",  # x · y
    "minimum",  # min(x, y)
    "sum",  # x + y
    "skew",  # x · ln(1 + 9y/x) + y · ln(1 + 9x/y)
    "jensen",  # x · ln(1 + y/x) + y · ln(1 + x/y)
)
_PRODUCT, _MINIMUM, _SUM, _SKEW, _JENSEN = range(len(TERMS))
_ONE, _NINE = np.float32(1), np.float32(9)


def add_terms(
    term: str, left: Sparse, by_column: Sparse, rows: slice, out: Floats, lower_half: bool
) -> None:
    _add_terms(
        TERMS.index(term), *_parts(left), *_parts(by_column), rows.start, rows.stop, out, lower_half
    )


def _parts(matrix: Sparse) -> tuple[Indices, Indices, Floats]:
    # Unsigned indices spare the check for negative ones in the innermost loop.
    starts, indices = (a.astype(np.int32, copy=False) for a in (matrix.indptr, matrix.indices))
    return starts, indices.view(np.uint32), matrix.data


@kernel
def _add_terms(
    term: int,
    starts: Indices,
    columns: Indices,
    values: Floats,
    column_starts: Indices,
    other_rows: Indices,
    other_values: Floats,
    first: int,
    last: int,
    out: Floats,
    lower_half: bool,
) -> None:
    terms = np.empty(out.shape[1], np.float32)
    sums = np.empty(
        out.shape[1]
    )  # in float32, thousands of tiny terms would vanish beside one large
    for row in range(first, last):
        end = row + 1 if lower_half else len(sums)
        sums[:end] = 0
        for cell in range(starts[row], starts[row + 1]):
            x, column = values[cell], columns[cell]
            others = other_rows[column_starts[column] : column_starts[column + 1]]
            ys = other_values[column_starts[column] : column_starts[column + 1]]
            if term == _PRODUCT:
                for k in range(len(others)):
                    if others[k] >= end:
                        break
                    sums[others[k]] += x * ys[k]
            else:
                length = np.searchsorted(others, end)
                _compute_terms(term, x, ys[:length], terms)
                for k in range(length):
                    sums[others[k]] += terms[k]
        for other in range(end):
            out[row, other] += sums[other]


@kernel
def _compute_terms(term: int, x: np.float32, ys: Floats, terms: Floats) -> None:
    """Apart from the scattered additions, so that these loops run in vector registers."""
    if term == _MINIMUM:
        for k in range(len(ys)):
            terms[k] = min(x, ys[k])
    elif term == _SUM:
        for k in range(len(ys)):
            terms[k] = x + ys[k]
    else:
        weight = _NINE if term == _SKEW else _ONE
        for k in range(len(ys)):
            terms[k] = x * log1p(weight * ys[k] / x) + ys[k] * log1p(weight * x / ys[k])


@njit(inline="always", error_model="numpy")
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


@kernel
def mirror(out: Floats, first: int, last: int) -> None:
    """Copy the lower half into these rows of the upper half, tile by tile."""
    for start in range(first, len(out), 16):
        for row in range(first, last):
            for column in range(max(start, row + 1), min(start + 16, len(out))):
                out[row, column] = out[column, row]
