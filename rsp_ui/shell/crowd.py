"""A visitor alone gets every comfort. In a crowd, the cores go to the pages that people ask for."""

import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from rsp_core.numeric.parallel import CORES
from rsp_core.runtime.cache import CACHE
from rsp_core.runtime.priority import has_only_pages, scheduled

T = TypeVar("T")

_ACTIVE = 15  # seconds after a visitor's last page


class Crowd:
    def __init__(self) -> None:
        self._last_seen: dict[str, float] = {}
        self._one_thread: Any = None
        self._lock = threading.Lock()

    def is_large(self) -> bool:
        return len(self._active()) > 2 * CORES

    def _active(self) -> dict[str, float]:
        since = time.monotonic() - _ACTIVE
        return {visitor: at for visitor, at in self._last_seen.items() if at > since}

    def join(self, visitor: str) -> None:
        with self._lock:
            self._last_seen = self._active() | {visitor: time.monotonic()}
            if self.is_large():
                # On busy cores, the threads of a matrix product mostly wait for one another.
                self._one_thread = self._one_thread or threadpool_limits(1, "blas")
            elif self._one_thread:
                self._one_thread.restore_original_limits()
                self._one_thread = None

    def if_there_is_time(self, key: Hashable, work: Callable[[], T]) -> T | None:
        """The work's cached or fresh result. In a crowd, None while any other has to wait."""
        if self.is_large() and not has_only_pages():
            return CACHE.peek(key)
        with scheduled():
            return CACHE.get(key, work)


CROWD = Crowd()
