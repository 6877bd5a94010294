"""Sharing the cores among visitors: one alone gets all, and in a crowd the pages come first."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from rsp_core.numeric.parallel import CORES
from rsp_core.runtime.cache import CACHE

T = TypeVar("T")

_LINGERS = 30  # seconds for which a crowd counts as still there


class Crowd:
    def __init__(self) -> None:
        self._at_work: list[str] = []  # a visitor's token for each piece of work under way
        self._until = 0.0
        self._one_thread: Any = None
        self._lock = threading.Lock()

    def _others(self, visitor: str) -> int:
        return len(self._at_work) - self._at_work.count(visitor)

    @contextmanager
    def working_for(self, visitor: str) -> Iterator[None]:
        with self._lock:
            self._at_work.append(visitor)
            if self._others(visitor):
                self._until = time.monotonic() + _LINGERS
                # On busy cores, the threads of a matrix product mostly wait for one another.
                self._one_thread = self._one_thread or threadpool_limits(1, "blas")
            elif self._one_thread and time.monotonic() > self._until:
                self._one_thread.restore_original_limits()
                self._one_thread = None
        try:
            yield
        finally:
            with self._lock:
                self._at_work.remove(visitor)

    def if_there_is_time(self, visitor: str, key: Hashable, work: Callable[[], T]) -> T | None:
        """The work's cached or fresh result, or None while others keep half of the cores busy."""
        if 2 * self._others(visitor) >= CORES:
            return CACHE.peek(key)
        with self.working_for(visitor):
            return CACHE.get(key, work)


CROWD = Crowd()
