"""The spaCy pipelines on this machine: installed as packages, or downloaded by us.

A download is never installed. Its archive stays in the cache folder, and is checked and unpacked
each time that it is loaded, so no damaged or partial copy can be read.
"""

import importlib.util
import os
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import entry_points
from pathlib import Path

from rsp_core.errors import UnavailableError
from rsp_core.runtime.downloads import has_checksum, pins, require, retrieve
from rsp_core.runtime.folders import cache_folder

MIRROR_VARIABLE = "RSP_PIPELINES_URL"
_RELEASES = "https://github.com/explosion/spacy-models/releases/download"


@dataclass(frozen=True)
class Pipeline:
    name: str
    corpus: str  # the bundled one of its language
    is_pinned = True

    @property
    def release(self) -> str:
        return f"{self.name}-{pins()['pipelines'][self.name]['version']}"

    @property
    def archive(self) -> Path:
        return cache_folder() / f"{self.release}-py3-none-any.whl"

    @property
    def _sha256(self) -> str:
        return pins()["pipelines"][self.name]["sha256"]

    def megabytes(self) -> int:
        return pins()["pipelines"][self.name]["megabytes"]

    def is_here(self) -> bool:
        return self.name in _packages() or has_checksum(self.archive, self._sha256)

    def fetch(self) -> None:
        mirror = os.environ.get(MIRROR_VARIABLE, _RELEASES).rstrip("/")
        url = f"{mirror}/{self.release}/{self.archive.name}"
        try:
            retrieve(url, self._sha256, self.archive)
        except UnavailableError as error:
            raise UnavailableError(
                f"{self.name} could not be had: {error}. Try again, or save {url} as "
                f"{self.archive}."
            ) from error


PIPELINES = {
    each.name: each
    for each in (Pipeline("en_core_web_sm", "english"), Pipeline("de_core_news_sm", "german"))
}


def _packages() -> set[str]:
    return entry_points(group="spacy_models").names


def has_spacy() -> bool:
    return importlib.util.find_spec("spacy") is not None


def installed_pipelines() -> list[str]:
    """Their names, found without the slow import of spaCy."""
    ours = (name for name, pipeline in PIPELINES.items() if pipeline.is_here())
    return sorted({*_packages(), *ours}) if has_spacy() else []


def check_installed(pipeline: str) -> None:
    if not has_spacy():
        raise UnavailableError(
            "Sentences and raw text need spaCy, which `make run` brings. Without make, run "
            '`pip install ".[text]"` in the project\'s folder.'
        )
    if ours := PIPELINES.get(pipeline):
        require(ours, purpose="Parsing", command=f"rsp download {ours.corpus}")
    elif pipeline not in _packages() and not Path(pipeline).is_dir():
        raise UnavailableError(
            f"The spaCy pipeline {pipeline} is not installed. In the app's environment, run "
            f"`python -m spacy download {pipeline}`."
        )


@contextmanager
def loadable(pipeline: str) -> Iterator[str | Path]:
    """What `spacy.load` takes."""
    if pipeline in _packages() or pipeline not in PIPELINES:
        yield pipeline
        return
    ours = PIPELINES[pipeline]
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(ours.archive) as archive:
        archive.extractall(folder)
        yield Path(folder, ours.name, ours.release)
