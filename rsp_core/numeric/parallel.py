"""Work on all cores, in threads."""

import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from typing import TypeVar

from rsp_core.numeric.arrays import Floats, blocks
from rsp_core.runtime.priority import give_way
from rsp_core.runtime.progress import steps

T = TypeVar("T")
R = TypeVar("R")

CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
_is_worker = ContextVar("is_worker", default=False)
CACHED_CELLS = 1 << 18  # of an array, which fit into the processor's cache


def in_parallel(work: Callable[[T], R], parts: Sequence[T]) -> list[R]:
    """For NumPy, SciPy and our kernels, which release the interpreter's lock."""
    if len(parts) <= 1 or _is_worker.get():
        return [work(part) for part in parts]
    caller = copy_context()

    def work_on(part: T) -> R:
        caller.copy().run(give_way)
        _is_worker.set(True)
        return work(part)

    with ThreadPoolExecutor(min(CORES, 8)) as pool:
        return list(pool.map(work_on, parts))


def in_rounds(work: Callable[[T], R], parts: Sequence[T], size: int, doing: str) -> list[R]:
    """For long work: after each `size` parts it reports."""
    rounds = steps(blocks(len(parts), size), doing)
    return [result for some in rounds for result in in_parallel(work, parts[some])]


def in_place(matrix: Floats, change: Callable[[slice, Floats], object]) -> Floats:
    """Change a few rows at a time, which stay in the processor's cache between passes."""
    size = CACHED_CELLS // max(matrix[:1].size, 1)
    in_parallel(lambda rows: change(rows, matrix[rows]), blocks(len(matrix), size))
    return matrix
