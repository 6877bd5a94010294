import pytest

from benchmarks.harness import CHROMIUM, RSP_APP, chromium, served
from rsp_core import write_corpus
from tests.support import require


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
