"""Cut running text into passages that a parser can take, and passages into pieces of work."""

import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import IO

LONGEST_PASSAGE = 1_500
SMALLEST_PIECE, LARGEST_PIECE = 200_000, 600_000
_BLOCK = 1 << 20

_BLANK_LINE = re.compile(r"\n\s*\n")
# Three lower-case letters before the stop keep "Mr.", "Mrs." and "z. B." out.
_UP_TO_SENTENCE_END = re.compile(r".*[^\W\dA-ZÄÖÜ]{3}[.!?][\"'”’«»)]* ")
_STOP = re.compile(r"[.!?…。！？।؟][\"'”’«»)]*$")
_INNER_STOP = re.compile(r"[^\W\dA-Z]{3}[.!?][\"'”’«»)]*(\s|$)|[。।]")
_UNFINISHED = re.compile(r"(,|\b(the|a|an|of|and|or|but|their|der|des|dem|einer|und|oder))$")


def passages(stream: IO[str]) -> Iterator[str]:
    """Paragraphs with their white space folded, or lines where each is a sentence of its own.
    Long ones are cut between sentences."""
    unfinished = ""
    while block := stream.read(_BLOCK):
        *paragraphs, unfinished = _BLANK_LINE.split(unfinished + block)
        for paragraph in paragraphs:
            yield from _passages_in(paragraph)
        if len(unfinished) > _BLOCK:
            *ready, last = _passages_in(unfinished) or [""]
            yield from ready
            unfinished = last + (unfinished[-1] if unfinished[-1].isspace() else "")
    yield from _passages_in(unfinished)


def _passages_in(paragraph: str) -> list[str]:
    lines = [line for raw in paragraph.split("\n") if (line := raw.strip())]
    ends = [at for at, is_end in enumerate(_real_breaks(lines), 1) if is_end]
    spans = pairwise([0, *ends, len(lines)])
    return [part for start, end in spans for part in _cut(" ".join(lines[start:end]))]


def _real_breaks(lines: list[str]) -> list[bool]:
    """For each line but the last, whether it ends something, or was only wrapped."""
    if len(lines) < 2:
        return []
    width = sorted(map(len, lines))[int(0.9 * len(lines))]
    # Wrapping breaks a line only where the next word does not fit.
    is_full = [
        len(line) + len(following.split(maxsplit=1)[0]) >= 0.75 * width
        for line, following in pairwise(lines)
    ]
    goes_on = [bool(_UNFINISHED.search(line[-10:])) for line in lines[:-1]]
    is_capital = [line.lstrip("\"'“„«»‘([-–—•*0123456789. ")[:1].isupper() for line in lines[1:]]
    has_stop = [bool(_STOP.search(line[-5:])) for line in lines[:-1]]

    def share(flags: list[bool]) -> float:
        return sum(flags) / len(flags)

    is_punctuated = _STOP.search(lines[-1][-5:]) or any(map(_INNER_STOP.search, lines))
    is_list = share(goes_on) < 0.1 and (
        not is_punctuated
        or (len(lines) > 4 and (max(share(has_stop), share(is_capital)) > 0.8))
        or (len(lines) > 4 and share(is_full) < 0.6)
    )
    return [
        not unfinished and (is_list or (capital and not full))
        for unfinished, capital, full in zip(goes_on, is_capital, is_full, strict=True)
    ]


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
