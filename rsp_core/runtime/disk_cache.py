"""Slow fits on the bundled corpora, kept on disk. Nothing of a user's corpus is written here."""

import contextlib
import functools
import hashlib
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Concatenate, ParamSpec, Protocol, TypeVar

import numpy as np

from rsp_core.runtime.cache import cached, key_of
from rsp_core.runtime.folders import atomically, cache_folder

P = ParamSpec("P")
Arrays = dict[str, np.ndarray]

BUDGET = 1 << 30


class Data(Protocol):
    @property
    def is_public(self) -> bool:
        """Whether it holds nothing of a user's."""


D = TypeVar("D", bound=Data)


def stored(fit: Callable[Concatenate[D, P], Arrays]) -> Callable[Concatenate[D, P], Arrays]:
    """Cache a function from a corpus and settings to named arrays, in memory and on disk."""

    @functools.wraps(fit)
    def load_or_fit(corpus: D, /, *arguments: P.args, **options: P.kwargs) -> Arrays:
        if not corpus.is_public:
            return fit(corpus, *arguments, **options)
        key = key_of(_code_digest(), fit.__module__, fit.__name__, corpus, arguments)
        name = hashlib.sha256(repr((key, sorted(options.items()))).encode()).hexdigest()[:32]
        path = cache_folder() / "fits" / f"{name}.npz"
        # The archive's checksums turn any damage into one of these errors.
        damage = OSError, ValueError, EOFError, NotImplementedError, zipfile.BadZipFile
        with contextlib.suppress(*damage), path.open("rb") as file:
            arrays = dict(np.load(file, allow_pickle=False))
            path.touch()
            return arrays
        arrays = fit(corpus, *arguments, **options)
        with contextlib.suppress(OSError):  # a full or read-only disk costs only time
            _save(path, arrays)
        return arrays

    return cached(load_or_fit)


@functools.cache
def _code_digest() -> str:
    """A fit made by other code is not this code's fit."""
    files = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def _save(path: Path, arrays: Arrays) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomically(path) as partial, partial.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays)
    kept = 0
    for entry in sorted(path.parent.glob("*.npz"), key=lambda entry: -entry.stat().st_mtime):
        kept += entry.stat().st_size
        if kept > BUDGET:
            entry.unlink()
