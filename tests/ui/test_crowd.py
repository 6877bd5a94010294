"""In a crowd, pages come before a drag's pictures and before slow jobs."""

import os
import sys
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from rsp_core.numeric.parallel import in_parallel
from rsp_core.runtime.priority import give_way
from rsp_ui.shell import crowd


def blas_threads():
    return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}


def test_pictures_wait_for_other_visitors_unless_they_are_made(monkeypatch):
    monkeypatch.setattr(crowd, "CORES", 2)
    server, key = crowd.Crowd(), uuid.uuid4()
    with server.working_for("ann"):
        assert server.if_there_is_time("bob", key, lambda: "his") is None
        assert server.if_there_is_time("ann", key, lambda: "hers") == "hers"
        assert server.if_there_is_time("bob", key, lambda: "his") == "hers"
    assert server.if_there_is_time("bob", uuid.uuid4(), lambda: "his") == "his"


def test_matrix_products_get_their_threads_back_after_a_crowd(monkeypatch):
    monkeypatch.setattr(crowd, "_LINGERS", -1)
    server = crowd.Crowd()
    with threadpool_limits(2, "blas"):
        if blas_threads() != {2}:
            pytest.skip("this BLAS has no threads to limit")
        with server.working_for("ann"), server.working_for("bob"):
            assert blas_threads() == {1}
        with server.working_for("ann"):
            assert blas_threads() == {2}


def test_work_that_gives_way_keeps_no_page_from_the_cores():
    started, done = threading.Event(), threading.Event()

    def wait(_):
        started.set()
        return done.wait(30)

    with ThreadPoolExecutor(1, initializer=give_way) as background:
        slow = background.submit(in_parallel, wait, [0, 1])
        started.wait()
        assert in_parallel(abs, [-1, -2]) == [1, 2]
        done.set()
        assert all(slow.result())
        if sys.platform == "linux":
            assert background.submit(os.nice, 0).result() >= 12
