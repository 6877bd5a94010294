"""An input, wherever it lies and however it is packed, as a stream of bytes or of text."""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePath
from typing import IO, Any

import pyarrow as pa

from rsp_core.errors import InputError, LimitError

MOST_UNPACKED = 1 << 30
MOST_EXPANSION = 50  # a file on disk may unpack to more, if not to this many times its own size
_SAMPLE = 1 << 20
_UNPACKERS: dict[str, Callable[[Any], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": lambda stream: io.BufferedReader(pa.CompressedInputStream(stream, "zstd")),
}
_DAMAGE = OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, NotImplementedError


@dataclass(frozen=True)
class Source:
    """A file on disk, or an upload. An upload's name is only a label, never a path to read."""

    name: str
    content: Path | bytes
    member: str | None = None  # of a zip archive
    named_encoding: str | None = None

    @classmethod
    def of(cls, path: str | Path, encoding: str | None = None) -> Source:
        if not Path(path).is_file():
            raise InputError(f"There is no file {path}.")
        return cls(str(path), Path(path), named_encoding=encoding)

    @property
    def _packing(self) -> str:
        suffix = PurePath(self.name).suffix.lower()
        return suffix if suffix in _UNPACKERS else ""

    @property
    def suffix(self) -> str:
        """Of the file inside any packing."""
        return PurePath(self.name.lower().removesuffix(self._packing)).suffix

    @property
    def stored_size(self) -> int:
        return len(self.content) if isinstance(self.content, bytes) else self.content.stat().st_size

    @property
    def room(self) -> int:
        """The most that it may unpack to."""
        on_disk = isinstance(self.content, Path)
        return max(MOST_UNPACKED, MOST_EXPANSION * self.stored_size * on_disk)

    @cached_property
    def size(self) -> int:
        """Unpacked. Found by unpacking, since the sizes that files declare can be false."""
        if not self._packing and self.member is None:
            return self.stored_size
        size = 0
        with self.open() as stream:
            while block := stream.read(1 << 22):
                size += len(block)
                self.check_room(size)
        return size

    def check_room(self, size: int) -> None:
        if size > self.room:
            raise LimitError(
                f"{self.name} unpacks to more than the limit of {self.room / 2**30:.0f} GB. "
                "Prune it, or unpack it yourself and give it to `rsp build`."
            )

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with ExitStack() as stack:
                content = self.content
                stream: Any = (
                    io.BytesIO(content) if isinstance(content, bytes) else content.open("rb")
                )
                stack.enter_context(stream)
                if self.member is not None:
                    archive = stack.enter_context(zipfile.ZipFile(stream))
                    if archive.getinfo(self.member).flag_bits & 1:
                        raise InputError(f"{self.name} is protected by a password.")
                    stream = stack.enter_context(archive.open(self.member))
                if self._packing:
                    stream = stack.enter_context(_UNPACKERS[self._packing](stream))
                yield stream
        except _DAMAGE as error:
            raise InputError(f"{self.name} cannot be read: {error}") from error

    def start(self, length: int = _SAMPLE) -> bytes:
        with self.open() as stream:
            return stream.read(length)

    @cached_property
    def encoding(self) -> str:
        if self.named_encoding:
            return self.named_encoding
        from charset_normalizer import from_bytes

        sample = self.start()
        if len(sample) == _SAMPLE:  # do not end in the middle of a character
            sample = sample.rstrip(bytes(range(128, 256)))
        match = from_bytes(sample, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
        if match is None:
            raise self._not_text("UTF-8, UTF-16 or Windows-1252")
        return match.encoding.replace("_", "-")

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        """With universal newlines, and without a byte order mark."""
        encoding = "utf_8_sig" if self.encoding.lower() in ("utf8", "utf-8") else self.encoding
        with self.open() as stream:
            try:
                text = io.TextIOWrapper(stream, encoding)
            except LookupError:
                raise InputError(f"There is no text encoding called “{encoding}”.") from None
            try:
                yield text
            except UnicodeError as error:
                raise self._not_text(self.encoding) from error

    def _not_text(self, tried: str) -> InputError:
        return InputError(
            f"{self.name} is not text in {tried}. If it is text, name its encoding (--encoding)."
        )


def find_sources(
    inputs: Iterable[str | Path | Source], encoding: str | None = None
) -> list[Source]:
    """The files among these inputs, and those inside the folders and zip archives among them."""
    found = []
    for entry in inputs:
        if isinstance(entry, Source):
            found.append(entry)
        elif Path(entry).is_dir():
            files = (path for path in sorted(Path(entry).rglob("*")) if path.is_file())
            found += [Source.of(f, encoding) for f in files if _is_data(f.relative_to(entry))]
        else:
            found.append(Source.of(entry, encoding))
    sources = [member for source in found for member in _members(source)]
    if not sources:
        raise InputError("There is no file to read.")
    unpacked = 0
    for source in sources:
        unpacked = unpacked + source.size if isinstance(source.content, bytes) else source.size
        source.check_room(unpacked)
    return sources


def _members(source: Source) -> list[Source]:
    if source.suffix != ".zip":
        return [source]
    with source.open() as stream, zipfile.ZipFile(stream) as archive:
        entries = [
            e for e in archive.infolist() if not e.is_dir() and _is_data(PurePath(e.filename))
        ]
    source.check_room(sum(entry.file_size for entry in entries))
    names = sorted(entry.filename for entry in entries)
    return [replace(source, name=f"{source.name}/{name}", member=name) for name in names]


def _is_data(path: PurePath) -> bool:
    """Not hidden, not an editor's lock, and not one of the notes that come with a treebank."""
    is_hidden = any(part.startswith((".", "__MACOSX", "~$")) for part in path.parts)
    is_note = path.stem.lower() in ("readme", "license", "licence", "contributing", "changelog")
    return not (is_hidden or is_note)
