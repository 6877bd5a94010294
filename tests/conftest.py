import os
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from benchmarks.harness import free_port
from rsp_core.models.neural import hub
from tests import support


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """No test touches the user's cache folder, or any server but its own."""
    base = tmp_path_factory.getbasetemp()  # the workers share one, so each fit is made once
    os.environ["RSP_CACHE_DIR"] = str(
        (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"
    )
    os.environ["RSP_RATINGS_URL"] = f"http://127.0.0.1:{free_port()}"


@pytest.fixture(scope="session")
def shared():
    """The folder with the reference counts, ratings and treebanks, which are not in the project."""
    folder = os.environ.get("RSP_SHARED")
    support.require(folder, "RSP_SHARED does not name the folder of reference data")
    return Path(folder)


@pytest.fixture
def human_ratings(shared, monkeypatch):
    monkeypatch.setenv("RSP_CACHE_DIR", str(shared / "ratings"))
    monkeypatch.setattr("rsp_core.runtime.disk_cache._save", lambda path, arrays: None)


@pytest.fixture
def networks():
    wanted = (each for some in hub.NETWORKS.values() for each in some)
    is_there = hub.is_installed() and all(each.is_here() for each in wanted)
    support.require(is_there, "the neural extra or its networks are missing")


@pytest.fixture(scope="session")
def small():
    return support.corpus_of(support.random_pairs(seed=0))


@pytest.fixture
def rsp(capsys, monkeypatch):
    """Run the command in this process."""
    return support.Command(capsys, monkeypatch)


@pytest.fixture
def at_work():
    """Keeps another thread inside the context that a function gives."""

    @contextmanager
    def meanwhile(context):
        begun, over = threading.Event(), threading.Event()

        def stay():
            with context():
                begun.set()
                over.wait()

        (thread := threading.Thread(target=stay)).start()
        begun.wait()
        try:
            yield
        finally:
            over.set()
            thread.join()

    return meanwhile
