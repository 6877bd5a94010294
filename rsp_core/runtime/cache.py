"""The memory cache: one for the process, keyed by content, bounded in bytes, safe under threads.

Cached values are shared between callers, so nobody changes them.
"""

import functools
import operator
import os
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, Generic, ParamSpec, TypeVar

import pandas as pd
from scipy import sparse

P = ParamSpec("P")
T = TypeVar("T")


def budget(usual_megabytes: int) -> int:
    return int(os.environ.get("RSP_CACHE_MB", usual_megabytes)) << 20


class Cache:
    """Least recently used values go first, and large ones before small ones, or a few large ones
    would wash out all else. A value is never computed twice at the same time."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._computing: set[Hashable] = set()
        self._changed = threading.Condition()
        self.nbytes = 0

    def peek(self, key: Hashable) -> Any | None:
        with self._changed:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        with self._changed:
            self._changed.wait_for(lambda: key not in self._computing)
            if key in self._entries:
                return self.peek(key)  # type: ignore[return-value]
            self._computing.add(key)
        try:
            value = compute()
            self._store(key, value, size_of(value) + 1_000)
            return value
        finally:
            with self._changed:
                self._computing.discard(key)
                self._changed.notify_all()

    def thin_out(self, function: Callable[..., object], keep: int) -> None:
        """Drop all but the function's most recently used values."""
        with self._changed:
            own = [key for key in self._entries if isinstance(key, tuple) and key[0] is function]
            for key in own[:-keep]:
                self.nbytes -= self._entries.pop(key)[1]

    def clear(self) -> None:
        with self._changed:
            self._entries.clear()
            self.nbytes = 0

    def _store(self, key: Hashable, value: Any, size: int) -> None:
        with self._changed:
            self._entries[key] = value, size
            self.nbytes += size
            if self.nbytes <= self.budget:
                return
            # A very large corpus still needs room for its similarities and its transitions.
            room = max(self.budget, 2.5 * max(size for _, size in self._entries.values()))
            small = {k: size for k, (_, size) in self._entries.items() if size < room / 100}
            spared = small if sum(small.values()) < room / 6 else {}
            for old in [k for k in self._entries if k not in spared]:
                if self.nbytes <= room:
                    break
                self.nbytes -= self._entries.pop(old)[1]


CACHE = Cache(budget(450))


class Lazy(Generic[T]):
    """A value that is made on first use, and kept by its owner. It pickles as its recipe."""

    def __init__(self, make: Callable[..., T], *arguments: Any) -> None:
        self._recipe, self._turn = (make, *arguments), threading.Lock()
        self._made: list[T] = []

    def __call__(self) -> T:
        with self._turn:  # a whole class may arrive at once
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
