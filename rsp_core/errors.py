"""The errors that are the user's to mend. Their messages are shown as they are."""


class RspError(Exception):
    """Base of every error that this library raises on purpose."""


class InputError(RspError):
    """A file or table cannot be read without guessing."""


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
