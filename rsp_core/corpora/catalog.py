"""The data that comes with the project, and the ratings that it can download."""

import functools
import os
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.corpus_file import read_bundled
from rsp_core.corpora.taxonomy import Taxonomy
from rsp_core.errors import UnavailableError
from rsp_core.runtime.cache import Lazy
from rsp_core.runtime.downloads import has_checksum, retrieve
from rsp_core.runtime.folders import CACHE_VARIABLE, app_folder, cache_folder

BUNDLED = ("english", "german")
LANGUAGES = dict(zip(("en", "de"), BUNDLED, strict=True))
MIRROR_VARIABLE = "RSP_RATINGS_URL"
PRACTICE = "practice"
PRACTICE_TITLE = "Practice set (model-labelled, not human)"


def data_file(name: str) -> Path:
    return app_folder() / "data" / name


@functools.cache
def wordnet() -> Taxonomy:
    return Taxonomy.from_table(pd.read_parquet(data_file("wordnet-nouns.parquet")))


def is_bundled(name: str) -> bool:
    return name.partition(":")[0] in BUNDLED


def bundled_corpus(name: str) -> Corpus:
    """By its name, or one of its genres as in "english:stories"."""
    whole, _, genre = name.partition(":")
    return _WHOLE[whole]().genre(genre) if genre else _WHOLE[whole]()


_WHOLE = {name: Lazy(read_bundled, data_file(f"{name}.parquet"), name) for name in BUNDLED}


@dataclass(frozen=True)
class RatingSet:
    title: str
    file: str
    relations: list[str]
    cite: str
    terms: str
    address: str  # under the mirror
    sha256: str
    columns: dict[str, str] = field(default_factory=dict)  # where the header does not say
    scale: tuple[int, int] = (1, 7)

    @property
    def url(self) -> str:
        mirror = os.environ.get(MIRROR_VARIABLE, "https://raw.githubusercontent.com")
        return f"{mirror.rstrip('/')}/{self.address}"

    @property
    def path(self) -> Path:
        return cache_folder() / self.file

    def is_here(self) -> bool:
        return has_checksum(self.path, self.sha256)

    def fetch(self) -> Path:
        """The file in the cache folder if it is the published one, or else a checked download."""
        path = self.path
        if self.is_here():
            return path
        if path.is_file():  # it may be someone's own, so it is not replaced
            raise UnavailableError(
                f"{path} is not the published file of “{self.title}”: it is cut short or changed. "
                "Delete it, and it is downloaded again. To use it as it is, give it as your own "
                "file of ratings."
            )
        try:
            retrieve(self.url, self.sha256, path)
        except UnavailableError as error:
            raise UnavailableError(
                f"The human ratings “{self.title}” are not here: {error}. They are not "
                f"ours to bundle ({self.terms}). Save {self.url} as {path} (the variable "
                f"{CACHE_VARIABLE} names another folder)."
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
