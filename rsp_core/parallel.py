"""Work on all cores, in threads."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
# Held for work that fills every core. Side by side, such work only takes longer and more memory.
_ALL_CORES = threading.Lock()


def in_parallel(work: Callable[[T], R], parts: Sequence[T]) -> list[R]:
    """For NumPy, SciPy and our kernels, which release the interpreter's lock. Not to be nested."""
    if len(parts) <= 1:
        return [work(part) for part in parts]
    with _ALL_CORES, ThreadPoolExecutor(min(CORES, 8)) as pool:
        return list(pool.map(work, parts))
