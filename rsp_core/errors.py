"""The errors that are the user's to mend.

A message says in words what to do, and names the command's flag for it in brackets, as in
"Name the sheet (--sheet)." A page, which has controls instead, leaves those brackets out.
"""

import re
from collections.abc import Sequence

_FLAGS = re.compile(r" \((?:rsp [a-z]+ )?--[a-z][^()]*\)")


class RspError(Exception):
    """Base of every error that this library raises on purpose."""

    @property
    def without_flags(self) -> str:
        """The message as a page shows it."""
        return _FLAGS.sub("", str(self))


class InputError(RspError):
    """A file or table cannot be read without guessing."""


class AmbiguousError(InputError):
    """A question: a file has several readings, and the user must choose.

    `about` is "header", "sheet", "encoding", "decimal" or the role of a column. `choices` are the
    likely answers, such as names of columns; "" among them stands for no column.
    """

    def __init__(self, message: str, about: str = "", choices: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.about, self.choices = about, tuple(choices)


class LimitError(RspError):
    """An input is past a stated limit."""


class SettingError(RspError, ValueError):
    """A name or a parameter value is not one of the legal ones."""


class NotFittedError(RspError, ValueError, AttributeError):
    """A model was asked for scores before `fit`."""


class UnknownWordError(RspError):
    """A query is about a word that the corpus does not have."""


class UnavailableError(RspError):
    """Something that the job needs is missing: a download, an extra, a taxonomy, enough data."""


class CancelledError(RspError):
    """The job was stopped on request."""
