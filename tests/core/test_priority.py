"""Pages take turns, other work pauses for them, and nothing waits for ever."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from types import SimpleNamespace

import pytest

from rsp_core.ingest.workers import local_workers
from rsp_core.numeric.parallel import in_parallel
from rsp_core.runtime import priority
from rsp_core.runtime.cache import Cache, Lazy, cached_property
from rsp_core.runtime.priority import give_way, scheduled
from rsp_core.runtime.progress import report

page = partial(scheduled, is_page=True)
LONG = 30  # seconds


@pytest.fixture(autouse=True)
def nothing_ends_by_the_clock(monkeypatch):
    monkeypatch.setattr(priority, "_under_way", set())  # of jobs that other tests left
    for name in ("TURN", "YOUTH", "LONGEST_PAUSE"):
        monkeypatch.setattr(priority, name, 2 * LONG)


@pytest.fixture
def start():
    def run(kind, work):
        with kind():
            return work()

    with ThreadPoolExecutor(8) as pool:
        yield lambda kind, work=lambda: None: pool.submit(run, kind, work)


def is_held_up(future):
    return not wait([future], 0.2).done


def test_pages_run_one_at_a_time_as_they_arrived(at_work, start):
    order, waiting = [], []
    with at_work(page):
        for number in range(4):
            waiting.append(start(page, partial(order.append, number)))
            assert is_held_up(waiting[-1])
    wait(waiting, LONG)
    assert order == [0, 1, 2, 3]


@pytest.mark.parametrize(
    "work", [give_way, partial(report, 0, ""), partial(in_parallel, abs, [1, 2])]
)
def test_other_work_pauses_for_a_page(at_work, start, work):
    with at_work(page):
        paused = start(scheduled, work)
        assert is_held_up(paused)
        work()  # as a script, which is not scheduled
    paused.result(LONG)


def test_a_page_never_waits_for_other_work(at_work, start):
    with at_work(scheduled):
        assert start(page, partial(in_parallel, abs, [-1, -2])).result(LONG) == [1, 2]


def test_long_work_pauses_for_new_work_and_does_not_age_meanwhile(at_work, start, monkeypatch):
    def long_work():
        priority._own.get().arrived -= 3 * LONG
        give_way()

    with at_work(scheduled):
        long = start(scheduled, long_work)
        assert is_held_up(long)
        start(scheduled, give_way).result(LONG)
    long.result(LONG)

    def rank_after_a_wait():
        with priority.waiting():
            threading.Event().wait(0.6)
        return priority._own.get().rank

    monkeypatch.setattr(priority, "YOUTH", 0.5)
    assert start(scheduled, rank_after_a_wait).result(LONG) == priority._YOUNG


def test_a_stuck_page_holds_up_nobody_for_long(at_work, start, monkeypatch):
    with at_work(page):
        monkeypatch.setattr(priority, "LONGEST_PAUSE", 0.1)
        start(scheduled, give_way).result(LONG)
        monkeypatch.setattr(priority, "TURN", 0.1)
        start(page).result(LONG)


def test_in_a_standstill_one_piece_of_work_at_a_time_is_let_off(at_work, start, monkeypatch):
    over = threading.Event()
    monkeypatch.setattr(priority, "_LEAST_RUN", 2 * LONG)
    with at_work(page):
        first = start(scheduled, lambda: give_way() or over.wait(LONG))
        assert is_held_up(first)
        second = start(scheduled, give_way)
        monkeypatch.setattr(priority, "LONGEST_PAUSE", 0.01)
        assert is_held_up(second)
        over.set()
        assert first.result(LONG)
        second.result(LONG)


@pytest.mark.parametrize("share", [lambda make: partial(Cache(1 << 20).get, "key", make), Lazy])
def test_work_does_not_pause_for_a_page_that_waits_for_its_result(start, share):
    begun, asked = threading.Event(), threading.Event()

    def make():
        begun.set()
        asked.wait(LONG)
        give_way()
        return "shared"

    value = share(make)
    start(scheduled, value)
    begun.wait(LONG)
    assert start(page, lambda: asked.set() or value()).result(LONG) == "shared"


def test_one_object_s_slow_property_does_not_stop_another_s(start):
    class Upload:
        def __init__(self, read):
            self.read = read

        rows = cached_property(lambda self: self.read())

    begun, over = threading.Event(), threading.Event()
    slow = start(scheduled, lambda: Upload(lambda: begun.set() or over.wait(LONG)).rows)
    begun.wait(LONG)
    assert Upload(lambda: "quick").rows == "quick"
    over.set()
    assert slow.result()


def test_parallel_work_may_be_nested():
    assert in_parallel(lambda n: in_parallel(abs, [-n, n]), [1, 2]) == [[1, 1], [2, 2]]


@pytest.mark.skipif(not hasattr(os, "nice"), reason="this system has no niceness")
def test_a_build_s_workers_have_a_low_priority():
    with local_workers(2) as workers:
        assert workers.submit(SimpleNamespace(count=partial(os.nice, 0))).result(LONG) >= 10
