"""Cut running text into passages that a parser can take, and passages into pieces of work."""

import re
import zlib
from collections.abc import Iterable, Iterator
from typing import IO

LONGEST_PASSAGE = 1_500
SMALLEST_PIECE, LARGEST_PIECE = 200_000, 600_000
_BLOCK = 1 << 20

_BLANK_LINE = re.compile(r"\n\s*\n")
# Three lower-case letters before the stop keep "Mr.", "Mrs." and "z. B." out.
_UP_TO_SENTENCE_END = re.compile(r".*[^\W\dA-ZÄÖÜ]{3}[.!?][\"'”’«»)]* ")


def passages(stream: IO[str]) -> Iterator[str]:
    """Paragraphs with their white space folded; long ones are cut between sentences."""
    unfinished = ""
    while block := stream.read(_BLOCK):
        *paragraphs, unfinished = _BLANK_LINE.split(unfinished + block)
        for paragraph in paragraphs:
            yield from _cut(paragraph)
        if len(unfinished) > _BLOCK:
            *ready, last = _cut(unfinished) or [""]
            yield from ready
            unfinished = last + (unfinished[-1] if unfinished[-1].isspace() else "")
    yield from _cut(unfinished)


def _cut(paragraph: str) -> list[str]:
    text = " ".join(paragraph.split())
    parts, start = [], 0
    while len(text) - start > LONGEST_PASSAGE:
        limit = start + LONGEST_PASSAGE
        sentences = _UP_TO_SENTENCE_END.match(text, start, limit)
        end = sentences.end() if sentences else text.rfind(" ", start, limit) + 1 or limit
        parts.append(text[start:end].rstrip())
        start = end
    return [*parts, text[start:]] if text else []


def pieces(texts: Iterable[str]) -> Iterator[str]:
    """Join passages, one a line, into pieces of a few seconds' work.

    The text itself decides where a piece ends, so after an edit the later pieces are the same
    as before and their saved trees still serve.
    """
    piece: list[str] = []
    size = 0
    for text in texts:
        piece.append(text)
        size += len(text)
        if size >= LARGEST_PIECE or (
            size >= SMALLEST_PIECE and zlib.crc32(text.encode()) % 200 == 0
        ):
            yield "\n".join(piece)
            piece, size = [], 0
    if piece:
        yield "\n".join(piece)
