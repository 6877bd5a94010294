"""The memory cache: one for the process, keyed by content, bounded in bytes, safe under threads.

Cached values are shared between callers, so nobody changes them.
"""

import functools
import operator
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import nullcontext
from typing import Any, Generic, ParamSpec, TypeVar

import pandas as pd
from scipy import sparse

from rsp_core.runtime.memory import megabytes
from rsp_core.runtime.priority import holding, waiting

P = ParamSpec("P")
T = TypeVar("T")


def budget(usual_megabytes: int) -> int:
    return megabytes("RSP_CACHE_MB", usual_megabytes) << 20


class Cache:
    """Least recently used values go first, and large ones before small ones, or a few large ones
    would wash out all else. A value is never computed twice at the same time."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._large: OrderedDict[Hashable, int] = OrderedDict()  # some of those, with their sizes
        self._computing: set[Hashable] = set()
        self._changed = threading.Condition()
        self.nbytes = 0

    def peek(self, key: Hashable) -> Any | None:
        with self._changed:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            if key in self._large:
                self._large.move_to_end(key)
            return self._entries[key][0]

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        while True:
            with self._changed:
                if key in self._entries:
                    return self.peek(key)  # type: ignore[return-value]
                if key not in self._computing:
                    self._computing.add(key)
                    break
            with waiting(), self._changed:
                self._changed.wait_for(lambda: key not in self._computing)
        try:
            value = compute()
            self._store(key, value, size_of(value) + 1_000)
            return value
        finally:
            with self._changed:
                self._computing.discard(key)
                self._changed.notify_all()

    def thin_out(self, function: Callable[..., object], keep: int) -> None:
        """Drop all but the function's most recently used large values."""
        with self._changed:
            own = [key for key in self._large if isinstance(key, tuple) and key[0] is function]
            for key in own[:-keep]:
                self._drop(key)

    def clear(self) -> None:
        with self._changed:
            self._entries.clear()
            self._large.clear()
            self.nbytes = 0

    def _store(self, key: Hashable, value: Any, size: int) -> None:
        with self._changed:
            self._entries[key] = value, size
            self.nbytes += size
            if size >= self.budget / 100:
                self._large[key] = size
            # A very large corpus still needs room for its similarities and its transitions.
            room = max(self.budget, 2.5 * max(self._large.values(), default=0))
            while self.nbytes > room:
                has_few_small = self.nbytes - sum(self._large.values()) < room / 6
                self._drop(next(iter(self._large if has_few_small else self._entries)))

    def _drop(self, key: Hashable) -> None:
        self.nbytes -= self._entries.pop(key)[1]
        self._large.pop(key, None)


CACHE = Cache(budget(450))


class cached_property(functools.cached_property[T]):  # noqa: TID251
    """Without Python 3.11's lock, by which one visitor's slow property stops everyone else's."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        super().__init__(compute)
        self.lock = nullcontext()


class Lazy(Generic[T]):
    """A value that is made on first use, and kept by its owner. It pickles as its recipe."""

    def __init__(self, make: Callable[..., T], *arguments: Any) -> None:
        self._recipe, self._turn = (make, *arguments), threading.Lock()
        self._made: list[T] = []

    def __call__(self) -> T:
        with holding(self._turn):  # a whole class may arrive at once
            if not self._made:
                make, *arguments = self._recipe
                self._made.append(make(*arguments))
        return self._made[0]

    def __reduce__(self) -> tuple[Any, ...]:
        return Lazy, self._recipe

    @classmethod
    def of(cls, value: T) -> "Lazy[T]":
        return cls(operator.getitem, [value], 0)


def key_of(*parts: Any) -> tuple[Hashable, ...]:
    """Whatever has a `digest` is known by it, so keys keep no data alive."""
    return tuple(
        key_of(*part) if isinstance(part, tuple | list) else getattr(part, "digest", part)
        for part in parts
    )


def cached(function: Callable[P, T]) -> Callable[P, T]:
    @functools.wraps(function)
    def lookup(*arguments: P.args, **options: P.kwargs) -> T:
        key = key_of(function, arguments, sorted(options.items()))
        return CACHE.get(key, lambda: function(*arguments, **options))

    return lookup


def cached_briefly(function: Callable[P, T]) -> Callable[P, T]:
    """For large values that are quick to make. The next one reuses the memory of an earlier one,
    which is faster than fresh memory, and they never crowd out the slow ones."""

    @functools.wraps(function)
    def replace_oldest(*arguments: P.args, **options: P.kwargs) -> T:
        CACHE.thin_out(replace_oldest, keep=2)
        return function(*arguments, **options)

    return cached(replace_oldest)


def size_of(value: Any) -> int:
    if isinstance(value, pd.DataFrame):
        return int(value.memory_usage(deep=True).sum())
    if sparse.issparse(value):
        return value.data.nbytes + value.indices.nbytes + value.indptr.nbytes
    if hasattr(value, "nbytes"):
        return int(value.nbytes)
    if isinstance(value, tuple | list):
        return sum(map(size_of, value))
    if isinstance(value, dict):
        return sum(map(size_of, value.values()))
    return size_of(vars(value)) if hasattr(value, "__dict__") else sys.getsizeof(value)
