"""Numbers in a sentence."""

import re


def times(count: float) -> str:
    return "once" if count == 1 else f"{count:,.0f} times"


def number_of(count: int, things: str) -> str:
    """For one of them, the first plural in `things` loses its s: "1 row of totals"."""
    return f"{count:,} " + (re.sub(r"s\b", "", things, count=1) if count == 1 else things)
