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
def small_server(browser, small, tmp_path_factory):
    file = tmp_path_factory.mktemp("corpus") / "small.parquet"
    write_corpus(small, file)
    with served([*RSP_APP, "--corpus", str(file)]) as running:
        yield running


@pytest.fixture
def visit(browser, small_server):
    pages = []

    def open_link(link="", **options):
        pages.append(open_page(browser, f"{small_server.url}/{link}", **options))
        pages[-1].set_default_timeout(60_000)
        return pages[-1]

    yield open_link
    for page in pages:
        page.close()
