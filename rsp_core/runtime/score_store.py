"""Scores that took long, kept on disk under hashes of what was scored. No text is written."""

import hashlib
import sqlite3
from collections.abc import Callable, Hashable, Sequence
from contextlib import closing, suppress
from typing import TypeVar

import numpy as np

from rsp_core.runtime.folders import cache_folder

T = TypeVar("T", bound=Hashable)

MOST_SCORES = 2_000_000
_AT_ONCE = 900  # keys in a query


def kept(scorer: str, items: Sequence[T], compute: Callable[[list[T]], np.ndarray]) -> np.ndarray:
    """`compute` is asked for each new item once. A store that fails costs only time."""
    keys = {
        item: hashlib.sha256(repr((scorer, item)).encode()).digest()[:16]
        for item in dict.fromkeys(items)
    }
    known = _read(list(keys.values()))
    if new := [item for item, key in keys.items() if key not in known]:
        fresh = {keys[item]: score for item, score in zip(new, compute(new).tolist(), strict=True)}
        _write(fresh)
        known |= fresh
    return np.array([known[keys[item]] for item in items], float)


def _connect() -> sqlite3.Connection:
    path = cache_folder() / "scores.sqlite"
    path.parent.mkdir(parents=True, exist_ok=True)
    store = sqlite3.connect(path)
    try:
        store.execute("CREATE TABLE IF NOT EXISTS scores (key BLOB UNIQUE, score REAL NOT NULL)")
    except sqlite3.Error as error:
        store.close()
        if not isinstance(error, sqlite3.OperationalError):  # damaged, and not merely busy
            path.unlink()
        raise
    return store


def _read(keys: list[bytes]) -> dict[bytes, float]:
    known: dict[bytes, float] = {}
    with suppress(OSError, sqlite3.Error), closing(_connect()) as store:
        for start in range(0, len(keys), _AT_ONCE):
            some = keys[start : start + _AT_ONCE]
            marks = ",".join("?" * len(some))
            known.update(
                store.execute(f"SELECT key, score FROM scores WHERE key IN ({marks})", some)
            )
    return known


def _write(scores: dict[bytes, float]) -> None:
    with suppress(OSError, sqlite3.Error), closing(_connect()) as store, store:
        store.executemany("INSERT OR REPLACE INTO scores VALUES (?, ?)", scores.items())
        store.execute(
            "DELETE FROM scores WHERE rowid <= (SELECT MAX(rowid) FROM scores) - ?", [MOST_SCORES]
        )
