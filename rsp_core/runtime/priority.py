"""Who computes when, in a process that serves many people.

Pages come first, and one at a time: side by side, their threads mostly wait for the interpreter.
Other work pauses for them, and long work also for work that has only just begun. A program that
marks nothing as `scheduled` is never held up.
"""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

# In seconds. All of it ends by the clock, so work that is stuck holds up no other for long.
TURN = 1.5  # after which the next page starts beside a slow one
YOUTH = 6.0  # of running, for which work has only just begun
LONGEST_PAUSE, _LEAST_RUN = 6.0, 0.4  # a standstill of all other work, and what one gets then
_POLL = 0.05
_URGENT, _YOUNG, _OLD = range(3)


@dataclass(eq=False)
class _Work:
    is_page: bool
    arrived: float = field(default_factory=time.monotonic)
    turn_began: float | None = None
    paused_at: float | None = None
    paused_for: float = 0
    goes_on_until: float = 0

    @property
    def rank(self) -> int:
        now = time.monotonic()
        if self.is_page and now < (self.turn_began or now) + TURN:
            return _URGENT
        age = (self.paused_at or now) - self.arrived - self.paused_for
        return _YOUNG if age < YOUTH else _OLD

    @contextmanager
    def paused(self) -> Iterator[None]:
        self.paused_at = self.paused_at or time.monotonic()  # its threads may pause together
        try:
            yield
        finally:
            with _changed:
                self.paused_for += (now := time.monotonic()) - (self.paused_at or now)
                self.paused_at = None

    def is_next(self) -> bool:
        pages = [work for work in _under_way if work.rank == _URGENT]
        return self is min(pages, key=lambda page: (not page.turn_began, page.arrived))

    def may_go_on(self) -> bool:
        now = time.monotonic()
        if now < self.goes_on_until or all(other.rank >= self.rank for other in _under_way):
            return True
        # Only one at a time is let off, or a long queue of pages would grow longer still.
        self.paused_at = self.paused_at or now
        since = max(self.paused_at, *(work.goes_on_until for work in _under_way))
        longest = min(_under_way, key=lambda work: work.paused_at or math.inf)
        if longest is self and now > since + LONGEST_PAUSE:
            self.goes_on_until = now + _LEAST_RUN
        return now < self.goes_on_until


_under_way: set[_Work] = set()
_changed = threading.Condition()
_own: ContextVar[_Work | None] = ContextVar("work", default=None)


@contextmanager
def scheduled(*, is_page: bool = False) -> Iterator[None]:
    """Run this thread's work by the rules above. A page lets go of its turn for what it nests."""
    with waiting():
        token = _own.set(work := _Work(is_page))
        try:
            _join(work)
            yield
        finally:
            _leave(work)
            _own.reset(token)


@contextmanager
def waiting() -> Iterator[None]:
    """Around a wait for other work, which must not pause for this one meanwhile."""
    if not (work := _own.get()):
        yield
        return
    with work.paused():
        _leave(work)
        try:
            yield
        finally:
            _join(work)


@contextmanager
def holding(lock: threading.Lock) -> Iterator[None]:
    """For a lock whose holder may pause."""
    if not lock.acquire(blocking=False):
        with waiting():
            lock.acquire()
    try:
        yield
    finally:
        lock.release()


def give_way() -> None:
    """Where work pauses for what is more urgent. Call it between the steps of anything long."""
    work = _own.get()
    if work and not work.is_page:
        with work.paused():
            _wait(work.may_go_on)


def has_only_pages() -> bool:
    """Whether no other scheduled work is running or pausing."""
    with _changed:
        return all(work.is_page for work in _under_way)


def _join(work: _Work) -> None:
    with _changed:
        work.turn_began = None
        _under_way.add(work)
        if work.is_page:
            _wait(work.is_next)
            work.turn_began = time.monotonic()


def _leave(work: _Work) -> None:
    with _changed:
        _under_way.discard(work)
        _changed.notify_all()


def _wait(is_over: Callable[[], bool]) -> None:
    with _changed:
        while not is_over():
            _changed.wait(_POLL)
