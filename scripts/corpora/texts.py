"""Turn a source of the manifest into a table of passages, each with its document's number."""

import io
import subprocess
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from rsp_core.ingest.syntax.text import passages
from rsp_core.runtime.folders import atomically
from scripts.corpora.formats import documents
from scripts.corpora.spelling import modern_spelling


def write_text(source: dict[str, Any], repositories: Path, folder: Path) -> Path:
    """A paragraph that the source repeats is kept once."""
    target = folder / f"{source['name']}.parquet"
    if target.exists():
        return target
    found = (d for raw in _files(source, repositories) for d in documents(source["format"], raw))
    document_of: dict[str, int] = {}
    for number, paragraphs in enumerate(found):
        for passage in passages(io.StringIO("\n\n".join(paragraphs))):
            document_of.setdefault(passage, number)
    texts = list(document_of)
    if model := source.get("respell_like"):
        modern = pq.read_table(folder / f"{model}.parquet")["text"].to_pylist()
        texts = list(map(modern_spelling("\n".join(modern)), texts))
    folder.mkdir(parents=True, exist_ok=True)
    with atomically(target) as partial:
        table = pa.table({"document": list(document_of.values()), "text": texts})
        pq.write_table(table, partial, compression="zstd")
    return target


def _files(source: dict[str, Any], repositories: Path) -> Iterator[str]:
    repository, commit = source["repository"], source["commit"]
    clone = repositories / repository.replace("/", "+")

    def git(*arguments: str) -> bytes:
        return subprocess.check_output(["git", "--git-dir", str(clone), *arguments])

    if not clone.exists():
        clone.mkdir(parents=True)
        git("init", "--bare", "--quiet")
    if git("rev-list", "--ignore-missing", "--no-walk", commit) == b"":
        git("fetch", "--depth=1", f"https://github.com/{repository}", commit)
    for path in git("ls-tree", "-r", "-z", "--name-only", commit).decode().split("\0"):
        wanted = any(fnmatchcase(path, pattern) for pattern in source["files"])
        if wanted and path not in source.get("without", []):
            yield git("show", f"{commit}:{path}").decode("utf-8", "replace").replace("\r\n", "\n")
