"""Turn a source of the manifest into one plain text file."""

import subprocess
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from source_text import modern_spelling, paragraphs


def write_text(source: dict[str, Any], repositories: Path, folder: Path) -> Path:
    target = folder / f"{source['name']}.txt"
    if not target.exists():
        found = [
            p for raw in _files(source, repositories) for p in paragraphs(source["format"], raw)
        ]
        text = "\n\n".join(dict.fromkeys(found) if source.get("has_repeats") else found)
        if model := source.get("respell_like"):
            text = modern_spelling((folder / f"{model}.txt").read_text("utf-8"))(text)
        folder.mkdir(parents=True, exist_ok=True)
        partial = target.with_suffix(".partial")
        partial.write_text(text, "utf-8")
        partial.replace(target)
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
