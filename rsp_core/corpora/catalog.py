"""The data that comes with the project, and the ratings that it can download."""

import functools
import os
import threading
import tomllib
from dataclasses import dataclass
from pathlib import Path

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.corpus_file import read_bundled
from rsp_core.errors import UnavailableError
from rsp_core.runtime.folders import CACHE_VARIABLE, app_folder, cache_folder

BUNDLED = ("english", "german")
MIRROR_VARIABLE = "RSP_RATINGS_URL"
PRACTICE = "practice"
PRACTICE_TITLE = "Practice set (model-labelled, not human)"
_TIMEOUT = 3
_loading = threading.Lock()


def data_file(name: str) -> Path:
    return app_folder() / "data" / name


def bundled_corpus(name: str) -> Corpus:
    with _loading:  # a whole class may arrive at once
        return _bundled_corpus(name)


@functools.cache
def _bundled_corpus(name: str) -> Corpus:
    return read_bundled(data_file(f"{name}.parquet"), name)


@dataclass(frozen=True)
class RatingSet:
    title: str
    file: str
    relations: list[str]
    cite: str
    terms: str
    address: str  # under the mirror
    sha256: str
    noun_first: bool = False

    @property
    def url(self) -> str:
        mirror = os.environ.get(MIRROR_VARIABLE, "https://raw.githubusercontent.com")
        return f"{mirror.rstrip('/')}/{self.address}"

    @property
    def path(self) -> Path:
        return cache_folder() / self.file

    def fetch(self) -> Path:
        """The file in the cache folder, which is used as it is, or else a checked download."""
        path = self.path
        if path.is_file():
            return path
        import pooch

        pooch.get_logger().setLevel("ERROR")
        downloader = pooch.HTTPDownloader(timeout=_TIMEOUT)
        try:
            pooch.retrieve(self.url, self.sha256, self.file, path.parent, downloader=downloader)
        except (OSError, ValueError) as error:
            cause = (
                "the download failed, so this machine may be offline"
                if isinstance(error, OSError)
                else "the download does not have the expected checksum"
            )
            raise UnavailableError(
                f"The human ratings “{self.title}” are not here: {cause}. They are not ours to "
                f"bundle ({self.terms}). Save {self.url} as {path} (the variable {CACHE_VARIABLE} "
                "names another folder)."
            ) from error
        return path


@functools.cache
def rating_sets() -> dict[str, RatingSet]:
    listed = tomllib.loads(data_file("ratings.toml").read_text("utf-8"))
    sets = {}
    for name, entry in listed["sets"].items():
        file = listed["files"][entry["file"]]
        sets[name] = RatingSet(
            **entry,
            cite=file["cite"],
            sha256=file["sha256"],
            terms=listed["terms"][file["repository"]],
            address=f"{listed['repositories'][file['repository']]}/{entry['file']}",
        )
    return sets
