"""Scores that took long, kept on disk under hashes of what was scored. No text is written."""

import hashlib
import sqlite3
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import TypeVar

import numpy as np

from rsp_core.runtime.folders import cache_folder

T = TypeVar("T", bound=Hashable)

MOST_SCORES = 2_000_000
_AT_ONCE = 900  # keys in a query
_CHECKSUM = 8  # bytes


def kept(
    scorer: str, items: Sequence[T], compute: Callable[[list[T]], Iterable[np.ndarray]]
) -> list[np.ndarray]:
    """An array of numbers for each item. `compute` is asked for each new item once. A store that
    fails or is damaged costs only time."""
    keys = {
        item: hashlib.sha256(repr((scorer, item)).encode()).digest()[:16]
        for item in dict.fromkeys(items)
    }
    known = _read(list(keys.values()))
    if new := [item for item, key in keys.items() if key not in known]:
        found = (np.asarray(scores, "<f4").tobytes() for scores in compute(new))
        fresh = dict(zip(map(keys.__getitem__, new), found, strict=True))
        _write(fresh)
        known |= fresh
    return [np.frombuffer(known[keys[item]], "<f4").astype(float) for item in items]


def _sealed(key: bytes, content: bytes) -> bytes:
    """With the key in the checksum, so that a row cannot pass for another."""
    return hashlib.sha256(key + content).digest()[:_CHECKSUM] + content


@contextmanager
def _store() -> Iterator[sqlite3.Connection]:
    path = cache_folder() / "scores.sqlite"
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path)) as store, store:
            store.execute("CREATE TABLE IF NOT EXISTS sealed (key BLOB UNIQUE, scores BLOB)")
            yield store
    except Exception as error:
        if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
            path.unlink()
        raise


def _read(keys: list[bytes]) -> dict[bytes, bytes]:
    known: dict[bytes, bytes] = {}
    with suppress(Exception), _store() as store:  # a damaged file can raise nearly anything
        for start in range(0, len(keys), _AT_ONCE):
            some = keys[start : start + _AT_ONCE]
            query = f"SELECT key, scores FROM sealed WHERE key IN ({','.join('?' * len(some))})"
            for key, sealed in store.execute(query, some):
                if sealed == _sealed(key, sealed[_CHECKSUM:]):
                    known[key] = sealed[_CHECKSUM:]
    return known


def _write(scores: dict[bytes, bytes]) -> None:
    rows = [(key, _sealed(key, content)) for key, content in scores.items()]
    with suppress(Exception), _store() as store:
        store.executemany("INSERT OR REPLACE INTO sealed VALUES (?, ?)", rows)
        store.execute(
            "DELETE FROM sealed WHERE rowid <= (SELECT MAX(rowid) FROM sealed) - ?", [MOST_SCORES]
        )
