from urllib.parse import urljoin

import pytest

from benchmarks.harness import CHROMIUM, RSP_APP, chromium, open_page, served
from rsp_core import write_corpus
from rsp_core.runtime.cache import CACHE
from tests.support import require


@pytest.fixture(autouse=True)
def no_finished_jobs():
    """A page shows a job's result without its button, even if another test pressed that."""
    for key in [key for key in CACHE._entries.copy() if isinstance(key, tuple) and key[0] == "job"]:
        CACHE._drop(key)


@pytest.fixture(scope="module")
def browser():
    require(CHROMIUM, "no Chromium on PATH, and CHROMIUM names none")
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def small_file(small, tmp_path_factory):
    file = tmp_path_factory.mktemp("corpus") / "small.parquet"
    write_corpus(small, file)
    return file


@pytest.fixture(scope="module")
def small_server(browser, small_file):
    with served([*RSP_APP, "--corpus", str(small_file)]) as running:
        yield running


@pytest.fixture
def server(small_server):
    """The one that `visit` goes to. A module may bring its own."""
    return small_server


@pytest.fixture
def visit(browser, server):
    pages = []

    def open_link(link="", **options):
        pages.append(open_page(browser, urljoin(server.url, link), **options))
        return pages[-1]

    yield open_link
    errors = sum(page.get_by_test_id("stException").count() for page in pages)
    for page in pages:
        page.close()
    assert not errors
