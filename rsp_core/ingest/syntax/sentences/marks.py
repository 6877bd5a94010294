"""The marks that experimenters put into sentences: for regions, and on the critical word."""

import re
from typing import NamedTuple

Span = tuple[int, int]  # of characters

WORD = r"[^\W_]+(?:(?:[-'’]|(?<=\d)[.,:/](?=\d))[^\W_]+)*"  # "didn't", "ice-cream", "3.5"
_TAG = r"</?[A-Za-z][^<>]{0,40}>"
# A slash belongs to "1/2" and to "and/or". A leading # calls a sentence odd.
_MARK = re.compile(rf"{_TAG}|[|_*]|^#|(?<![0-9])/(?!or\b)|/(?![0-9]|or\b)")
_EMPHASIS = re.compile(
    r"\*+([^*]+)\*"
    r"|<(?:b|i|u|em|strong|mark|target|critical)>(.+?)</"
    r"|(?<=[\s|/_])\*([^\s*|/_]+)"
    r"|([^\s*|/_]+)\*",
    re.IGNORECASE,
)
_EDGES = re.compile(r"^[\W_]+|[\W_]+$")


class Unmarked(NamedTuple):
    text: str
    critical: Span | None


def unmarked(written: str) -> Unmarked:
    """The sentence as a participant would read it, and where the marked word stands in it."""
    text = _without_marks(written)
    match = _EMPHASIS.search(written)
    if not match:
        return Unmarked(text, None)
    group = match.lastindex or 0
    before = len(_without_marks(written[: match.start(group)]))
    words = _EDGES.sub("", _without_marks(match[group]))
    start = text.find(words, max(before - 1, 0))
    return Unmarked(text, (start, start + len(words)) if words and start >= 0 else None)


def _without_marks(written: str) -> str:
    text = _MARK.sub("\0", written.strip())
    text = re.sub(r"[\s\0]*\0[\s\0]*(?=[.,;:?!”)]|['’]s\b)|(?<=[“(])\0+", "", text)
    return " ".join(text.replace("\0", " ").split())


def find_words(text: str, words: str) -> list[Span]:
    """Wherever these whole words stand, in any case."""
    wanted = _EDGES.sub("", _without_marks(words))
    pattern = rf"(?<!\w){re.escape(wanted)}(?!\w)"
    return [match.span() for match in re.finditer(pattern, text, re.IGNORECASE) if wanted]
