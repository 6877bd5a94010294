"""What is not bundled, and comes only when someone asks for it."""

import functools
import hashlib
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

from rsp_core.errors import UnavailableError
from rsp_core.runtime.folders import app_folder

_TIMEOUT = 20  # seconds without an answer


class Download(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def is_pinned(self) -> bool:
        """Whether it is one of ours, whose size and content are known beforehand."""

    def megabytes(self) -> int: ...

    def is_here(self) -> bool: ...

    def fetch(self) -> None: ...


class NotDownloadedError(UnavailableError):
    """The `lacking` ones are not on this machine yet, or not whole."""

    def __init__(self, message: str, lacking: Sequence[Download] = ()) -> None:
        super().__init__(message)
        self.lacking = lacking

    @property
    def need(self) -> str:
        """The message without its command, for a page that has a button."""
        return str(self).partition(" Run `")[0]


def require(*wanted: Download, purpose: str, command: str = "rsp download") -> None:
    if lacking := [each for each in wanted if not each.is_here()]:
        sizes = (f"{d.name} ({d.megabytes()} MB)" if d.is_pinned else d.name for d in lacking)
        raise NotDownloadedError(
            f"{purpose} needs a download: {' and '.join(sizes)}. Run `{command}`.", lacking
        )


@functools.cache
def pins() -> dict[str, Any]:
    return tomllib.loads((app_folder() / "data" / "downloads.toml").read_text("utf-8"))


def has_checksum(path: Path, sha256: str) -> bool:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == sha256
    except OSError:
        return False


def retrieve(url: str, sha256: str, path: Path) -> None:
    """The file appears whole and checked, or the error says in a few words why not."""
    import pooch

    pooch.get_logger().setLevel("ERROR")
    downloader = pooch.HTTPDownloader(timeout=_TIMEOUT)
    try:
        pooch.retrieve(url, sha256, path.name, path.parent, downloader=downloader)
    except (OSError, ValueError) as error:
        raise UnavailableError(_cause(error)) from error


def _cause(error: Exception) -> str:
    import requests

    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"the server answered {error.response.status_code} {error.response.reason}"
    if isinstance(error, requests.ReadTimeout):
        return f"the server did not answer within {_TIMEOUT} s"
    if isinstance(error, requests.ConnectionError):
        return "the server cannot be reached, so this machine may be offline"
    if isinstance(error, requests.RequestException):
        return "the download broke off"
    if isinstance(error, OSError):
        return "the cache folder cannot be written to"
    return "the download does not have the expected checksum"
