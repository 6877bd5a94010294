"""Numbers and lists in a sentence."""

import re
from collections.abc import Sequence

_MOST_QUOTED = 12


def times(count: float) -> str:
    return "once" if count == 1 else f"{count:,.0f} times"


def number_of(count: int, things: str) -> str:
    """For one of them, the first plural in `things` loses its s: "1 row of totals"."""
    return f"{count:,} " + (re.sub(r"s\b", "", things, count=1) if count == 1 else things)


def quoted(names: Sequence[str], between: str = " or ") -> str:
    """The first dozen, each in quotation marks."""
    shown = [f"“{name}”" for name in names[:_MOST_QUOTED]]
    if len(names) > _MOST_QUOTED:
        shown.append(f"{len(names) - _MOST_QUOTED:,} more")
    return between.join(shown)


def listed(words: Sequence[str]) -> str:
    """As in: “tea”, “wine” and “beer”."""
    *others, last = (f"“{word}”" for word in words)
    return f"{', '.join(others)} and {last}" if others else last
