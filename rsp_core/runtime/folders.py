"""Where the app's own files lie, and where it keeps what it downloads and computes."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

CACHE_VARIABLE = "RSP_CACHE_DIR"


def app_folder() -> Path:
    """The folder with `app.py`, `pages/` and `data/`, in a checkout or in an installed wheel."""
    root = Path(__file__).resolve().parents[2]
    installed = root / "rsp_home"
    return installed if installed.is_dir() else root


def cache_folder() -> Path:
    return Path(os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("rsp-explorer"))


@contextmanager
def atomically(path: Path) -> Iterator[Path]:
    """Write to the yielded path; `path` then appears whole or not at all."""
    partial = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        yield partial
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
