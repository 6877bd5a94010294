"""Words on a terminal. This imports nothing of ours, so it can also report a failed import."""

import re
import sys

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """A word must not steer the terminal."""
    return _CONTROL.sub("�", text)


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)
