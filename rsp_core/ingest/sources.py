"""An input, wherever it lies and however it is packed, as a stream of bytes or of text."""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path, PurePath
from typing import IO, Any

import pyarrow as pa

from rsp_core.errors import AmbiguousError, InputError, LimitError
from rsp_core.runtime.cache import cached_property

MOST_UNPACKED = 1 << 30
MOST_EXPANSION = 50  # a file on disk may unpack to more, if not to this many times its own size
_SAMPLE = 1 << 20
_MOST_DOUBT = 0.1  # the library's own 0.2 lets Cyrillic and mixed files pass as Windows-1252
ENCODINGS = ("cp1252", "cp1250", "cp1251", "mac-roman", "utf-16-le", "gb18030", "shift-jis")
TREEBANKS = (".conllu", ".conllup", ".conll")
_NOTES = ("readme", "license", "licence", "contributing", "changelog")
_UNPACKERS: dict[str, Callable[[Any], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": lambda stream: io.BufferedReader(pa.CompressedInputStream(stream, "zstd")),
}
_NO_TEXT = {  # by their first bytes, whatever their names
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0{4}|....ftyp(hei|avif)": (
        "an image"
    ),
    rb"<svg": "an image",
    rb"%PDF-": "a PDF document",
    rb"\$FL[23]@": "an SPSS file",
    rb"RD[AX][23]\n|X\n\0\0\0": "a file of R's own",
}
_DAMAGE = OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, NotImplementedError


@dataclass(frozen=True)
class Source:
    """A file on disk, or an upload. An upload's name is only a label, never a path to read."""

    name: str
    content: Path | bytes
    member: str | None = None  # of a zip archive
    named_encoding: str | None = None
    kind: str | None = None  # by the user's word: "table", "conllu" or "text"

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
        return self.path.suffix.lower()

    @property
    def path(self) -> PurePath:
        """Its name without the suffix of any packing. Not for opening it."""
        return PurePath(self.name[: len(self.name) - len(self._packing)])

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
                "Prune it, or unpack it and build the corpus on the command line."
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

        sample = _between_characters(self.start())
        # Left the choice, the library takes valid UTF-8 in two scripts ("eat,хлеб") for cp1252.
        is_utf8 = sample.decode(errors="ignore").encode() == sample
        allowed = ["utf_8"] if is_utf8 else ["utf_16", "cp1252"]
        match = from_bytes(sample, cp_isolation=allowed, threshold=_MOST_DOUBT).best()
        if match is None:
            raise self.undecodable("UTF-8, UTF-16 or Windows-1252")
        return match.encoding.replace("_", "-")

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        """With universal newlines, and without a byte order mark."""
        start = self.start(16)
        for signature, what in _NO_TEXT.items():
            if re.match(signature, start, re.DOTALL):
                raise InputError(f"{self.name} is {what}. Save the data as CSV or plain text.")
        encoding = "utf_8_sig" if self.encoding.lower() in ("utf8", "utf-8") else self.encoding
        with self.open() as stream:
            try:
                text = io.TextIOWrapper(stream, encoding)
            except (LookupError, ValueError):
                raise InputError(f"There is no text encoding called “{encoding}”.") from None
            try:
                yield text
            except UnicodeError as error:
                raise self.undecodable(self.encoding) from error

    def first_lines(self, most: int = 200) -> list[str]:
        """The first that are not empty, each with its line break. Only a huge one is cut."""
        with self.text() as text:
            lines = islice(iter(lambda: text.readline(_SAMPLE // 4), ""), _SAMPLE)
            found, size = [], 0
            for line in islice(filter(str.strip, lines), most):
                found.append(line)
                if (size := size + len(line)) > _SAMPLE:
                    break
        if "\0" in "".join(found)[:1000]:
            raise self.undecodable(self.encoding)
        return found

    def undecodable(self, tried: str) -> AmbiguousError:
        """No library can tell the one-byte encodings apart, but a reader can, by a word."""
        row, word = self._first_odd_word()
        # Western words have mostly plain letters, and Cyrillic ones none.
        likely = ["cp1252", "cp1250"] if re.search(b"[a-zA-Z]", word) else ["cp1251", "cp1252"]
        spellings = {word.decode(name, "replace"): name for name in reversed(likely)}
        readings = " or ".join(f"“{text}” in {name}" for text, name in reversed(spellings.items()))
        fault = f"Row {row:,} has {readings}" if word else "It has another encoding, or is no text"
        return AmbiguousError(
            f"{self.name} is not clearly text in {tried}. {fault}. Name the encoding that is "
            f"right (--encoding {likely[0]}). If the file mixes several, save it as UTF-8.",
            "encoding",
            list(dict.fromkeys([*likely, *ENCODINGS])) if word else ENCODINGS,
        )

    def _first_odd_word(self) -> tuple[int, bytes]:
        """The first that is not UTF-8, with its row."""
        with self.open() as stream:
            for row, line in enumerate(iter(lambda: stream.readline(_SAMPLE), b""), 1):
                if b"\0" in line:
                    break
                for word in () if line.isascii() else re.findall(rb"[a-zA-Z\x80-\xff]+", line):
                    if word.decode(errors="ignore").encode() != word:
                        return row, word[:30]
        return 0, b""


def _between_characters(sample: bytes) -> bytes:
    """Cut where neither a UTF-8 sequence nor a UTF-16 unit or surrogate pair is split."""
    ends = range(len(sample) - 2, 0, -2) if len(sample) == _SAMPLE else ()
    return sample[
        : next((at for at in ends if sample[at] < 0x80 and sample[at + 1] >> 2 != 0x37), None)
    ]


def find_sources(
    inputs: Iterable[str | Path | Source],
    encoding: str | None = None,
    note: Callable[[str], object] = lambda message: None,
) -> list[Source]:
    """The files among these inputs, and those inside the folders and zip archives among them.

    Args:
        inputs: Files, folders and uploads.
        encoding: Of the text files, if it cannot be told from their content.
        note: Hears which files were passed over, and why.
    """
    found: list[tuple[Source, bool]] = []  # each with whether it was itself named
    for entry in inputs:
        if not isinstance(entry, Source) and Path(entry).is_dir():
            files = (path for path in sorted(Path(entry).rglob("*")) if path.is_file())
            shown = (path for path in files if not _is_hidden(path.relative_to(entry)))
            found += [(Source.of(path, encoding), False) for path in shown]
        else:
            found.append((entry if isinstance(entry, Source) else Source.of(entry, encoding), True))
    found = [(m, is_named and m is s) for s, is_named in found for m in _members(s)]
    treebanks = {s.path.with_suffix("") for s, _ in found if s.suffix in TREEBANKS}
    folders = {path.parent for path in treebanks}
    sources, unpacked = [], 0
    passed_over: dict[str, list[str]] = {}
    for source, is_named in found:
        if reason := _why_not_data(source, is_named, treebanks, folders):
            passed_over.setdefault(reason, []).append(source.path.name)
            continue
        sources.append(source)
        unpacked = unpacked + source.size if isinstance(source.content, bytes) else source.size
        source.check_room(unpacked)
    for reason, names in passed_over.items():
        more = f" and {len(names) - 5:,} more" * (len(names) > 5)
        note(f"Passed over {', '.join(names[:5])}{more}: {reason}.")
    if not sources:
        raise InputError(f"There is no file to read{', only empty ones or notes' * bool(found)}.")
    return sources


def _members(source: Source) -> list[Source]:
    if source.suffix != ".zip" or source.member:
        return [source]
    with source.open() as stream, zipfile.ZipFile(stream) as archive:
        entries = [e for e in archive.infolist() if not e.is_dir()]
    source.check_room(sum(entry.file_size for entry in entries))
    names = sorted(e.filename for e in entries if not _is_hidden(PurePath(e.filename)))
    return [replace(source, name=f"{source.name}/{name}", member=name) for name in names]


def _is_hidden(path: PurePath) -> bool:
    """Or an editor's lock."""
    return any(part.startswith((".", "__MACOSX", "~$")) for part in path.parts)


def _why_not_data(
    source: Source, is_named: bool, treebanks: set[PurePath], folders: set[PurePath]
) -> str | None:
    """A release of Universal Dependencies has each treebank as text too, and notes on it."""
    path = source.path
    is_beside_treebank = path.parent in folders
    if path.suffix == ".txt" and path.with_suffix("") in treebanks:
        return "the text of a treebank that is read"
    if any(up.name == "not-to-release" and up.parent in folders for up in path.parents):
        return "the working files of a treebank that is read"
    if is_beside_treebank and path.name in ("stats.xml", "eval.log"):
        return "notes, not data"
    if path.stem.lower() in _NOTES and (is_beside_treebank or not is_named):
        return "notes, not data"
    return "empty" if not is_named and not source.size else None
