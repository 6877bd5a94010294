"""Threads whose work can wait, so that on a busy machine the pages come first."""

from __future__ import annotations

import os
import sys
import threading
from contextlib import suppress

_NICENESS = 12  # such a thread gets a fifteenth of another's share
_own = threading.local()


def give_way() -> None:
    """For the rest of this thread's life, and for the threads that it starts."""
    _own.gives_way = True
    if sys.platform == "linux":  # elsewhere, only a whole process has a priority
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)


class LockByPriority:
    """Threads that give way have their own lock, or the others would wait for them after all."""

    def __init__(self) -> None:
        self._locks = threading.Lock(), threading.Lock()

    def __call__(self) -> threading.Lock:
        return self._locks[hasattr(_own, "gives_way")]
