"""Where the app's own files lie, and where it keeps what it downloads and computes."""

import os
from pathlib import Path

import platformdirs

CACHE_VARIABLE = "RSP_CACHE_DIR"


def home() -> Path:
    """The folder with `app.py`, `pages/` and `data/`, in a checkout or in an installed wheel."""
    root = Path(__file__).resolve().parent.parent
    installed = root / "rsp_home"
    return installed if installed.is_dir() else root


def cache_folder() -> Path:
    return Path(os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("rsp-explorer"))
