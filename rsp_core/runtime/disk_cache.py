"""Slow fits on the bundled corpora, kept on disk. Nothing of a user's corpus is written here."""

import contextlib
import functools
import hashlib
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Concatenate, ParamSpec, Protocol, TypeVar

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


@dataclass(frozen=True)
class BundledFile:
    path: Path
    is_public = True

    @property
    def digest(self) -> tuple[str, int, int]:
        return self.path.name, self.path.stat().st_size, self.path.stat().st_mtime_ns


D = TypeVar("D", bound=Data)


def stored(fit: Callable[Concatenate[D, P], Arrays]) -> Callable[Concatenate[D, P], Arrays]:
    """Cache a function from a corpus and settings to named arrays, in memory and on disk."""
    return cached(on_disk(fit))


def on_disk(fit: Callable[Concatenate[D, P], Arrays]) -> Callable[Concatenate[D, P], Arrays]:
    @functools.wraps(fit)
    def load_or_fit(corpus: D, /, *arguments: P.args, **options: P.kwargs) -> Arrays:
        if not corpus.is_public:
            return fit(corpus, *arguments, **options)
        key = key_of(_code_digest(), fit.__module__, fit.__name__, corpus, arguments)
        name = hashlib.sha256(repr((key, sorted(options.items()))).encode()).hexdigest()[:32]
        path = cache_folder() / "fits" / f"{name}.npz"
        # A damaged header can raise nearly anything; the archive's checksums catch the rest.
        with contextlib.suppress(Exception), path.open("rb") as file:
            arrays = _load(file)
            with contextlib.suppress(OSError):
                path.touch()
            return arrays
        arrays = fit(corpus, *arguments, **options)
        with contextlib.suppress(OSError):  # a full or read-only disk costs only time
            _save(path, arrays)
        return arrays

    return load_or_fit


@functools.cache
def _code_digest() -> str:
    """A fit made by other code is not this code's fit."""
    files = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def _load(file: IO[bytes]) -> Arrays:
    """Each member is read to its end, since only there is its checksum tested."""
    arrays = {}
    with zipfile.ZipFile(file) as archive:
        for name in archive.namelist():
            with archive.open(name) as member:
                arrays[name.removesuffix(".npy")] = np.lib.format.read_array(member)
                if member.read():
                    raise ValueError("A member is too long.")
    if archive.comment != str(sorted(arrays)).encode():
        raise ValueError("A member is missing.")
    return arrays


def _save(path: Path, arrays: Arrays) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomically(path) as partial, zipfile.ZipFile(partial, "w") as archive:
        archive.comment = str(sorted(arrays)).encode()
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)
    kept = 0
    for entry in sorted(path.parent.glob("*.npz"), key=lambda entry: -entry.stat().st_mtime):
        kept += entry.stat().st_size
        if kept > BUDGET:
            entry.unlink()
