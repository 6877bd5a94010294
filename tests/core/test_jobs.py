"""Background work: who owns it, when it stops, and that nobody starves."""

import threading
import time
import uuid

import pytest

from rsp_core.errors import CancelledError, InputError
from rsp_core.runtime import jobs, progress
from rsp_core.runtime.progress import report, steps
from rsp_core.runtime.turns import Lane


@pytest.fixture(autouse=True)
def short_turns(monkeypatch):
    monkeypatch.setattr(jobs, "NEW", Lane(6, 1, 0.05))
    monkeypatch.setattr(jobs, "SLOW", Lane(2, 2, 0.05))
    monkeypatch.setattr(jobs, "GRACE", 0.05)


class Work:
    """Reports until it may finish."""

    def __init__(self):
        self.key, self.runs, self.steps = uuid.uuid4(), 0, 0
        self.started, self.may_finish = threading.Event(), threading.Event()

    def __call__(self):
        self.runs += 1
        while not self.may_finish.wait(0.005):
            report(0.5, "halfway")
            self.steps += 1
            self.started.set()
        return "done"

    def start(self, owner, *more):
        ticket = jobs.start(self.key, self, owner, *more)
        assert self.started.wait(20)
        return ticket


def is_stopped(ticket):
    return isinstance(ticket.job.future.exception(20), CancelledError)


def test_two_visitors_share_a_job_and_one_cannot_cancel_it_for_the_other():
    work = Work()
    first, second = work.start("ann"), work.start("bob")
    assert second.job.doing == "halfway"
    first.cancel()
    assert not second.job.done(within=0.1)
    work.may_finish.set()
    assert second.job.future.result(20) == work.start("eve").job.future.result(20) == "done"
    assert work.runs == 1


def test_after_a_reload_a_cancel_stops_the_work_and_it_can_start_again():
    work = Work()
    before, after = work.start("ann"), work.start("ann")
    assert jobs.is_under_way(work.key, "ann")
    assert not jobs.is_under_way(work.key, "bob")
    after.cancel()
    assert is_stopped(before)
    work.may_finish.set()
    assert work.start("ann").job.future.result(20) == "done"


def test_work_stops_when_its_visitor_has_left_or_moved_on():
    present = [True]
    left, moved_on = Work().start("ann", lambda: present[0]), Work().start("bob")
    assert not left.job.done(within=0.2)
    present[0] = False
    moved_on.release()
    assert is_stopped(left)
    assert is_stopped(moved_on)


def test_endless_and_silent_jobs_starve_nobody():
    silence = threading.Event()

    def silent():
        time.sleep(0.1)
        report(0, "past the first turn")
        return silence.wait()

    tickets = [Work().start("ann") for _ in range(5)]
    tickets += [jobs.start(uuid.uuid4(), silent, owner) for owner in ("bob", "cat", "dan")]
    assert jobs.start(uuid.uuid4(), lambda: "quick", "ann").job.future.result(20) == "quick"
    slow = jobs.start(uuid.uuid4(), lambda: [time.sleep(0.01) for _ in steps(range(30), "")], "eve")
    assert len(slow.job.future.result(20)) == 30
    silence.set()
    for ticket in tickets:
        ticket.cancel()


def test_only_two_slow_jobs_run_at_once(monkeypatch):
    monkeypatch.setattr(jobs, "SLOW", Lane(2, 2, 60))
    works = [Work() for _ in range(4)]
    tickets = [work.start(owner) for owner, work in enumerate(works)]
    time.sleep(0.3)
    before = [work.steps for work in works]
    time.sleep(0.3)
    assert sum(work.steps > steps for work, steps in zip(works, before, strict=True)) <= 2
    for ticket in tickets:
        ticket.cancel()
    assert all(map(is_stopped, tickets))


def test_progress_only_moves_forward():
    key, shown = uuid.uuid4(), []

    def stages():
        for fraction in (0, 0.5, 0.9, 0, 0.2, 0.1, 1):
            report(fraction, "")
            shown.append(jobs._running[key].fraction)
        return "done"

    jobs.start(key, stages, "ann").job.future.result(20)
    assert shown == sorted(shown)
    assert shown[2] < shown[-1] <= 1


def test_a_failed_job_can_be_tried_again():
    key, answers = uuid.uuid4(), [InputError("not yet"), "done"]

    def work():
        if isinstance(answer := answers.pop(0), Exception):
            raise answer
        return answer

    assert isinstance(jobs.start(key, work, "ann").job.future.exception(20), InputError)
    assert jobs.start(key, work, "ann").job.future.result(20) == "done"


def test_long_work_says_how_long_it_will_still_take(monkeypatch):
    said, now = [], 0
    monkeypatch.setattr(progress, "monotonic", lambda: now)
    with progress.listening(lambda fraction, doing: said.append(doing)):
        for _ in steps(range(100), "EM"):
            now += 6
    assert said[1] == said[-1] == "EM"
    assert (said[2], said[50]) == ("EM, about 10 minutes left", "EM, about 5 minutes left")
