"""In a crowd, the cores go to the pages that people ask for."""

import uuid

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from rsp_core import RSP
from rsp_core.errors import CancelledError
from rsp_core.runtime.priority import scheduled
from rsp_ui.shell import crowd, curves


@pytest.fixture
def room(monkeypatch):
    monkeypatch.setattr(crowd, "CORES", 1)
    with threadpool_limits(2, "blas"):
        yield crowd.Crowd()


def fill(room):
    for visitor in ("ann", "bob", "cy"):
        room.join(visitor)


def blas_threads():
    return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}


def test_one_busy_visitor_is_no_crowd(room):
    for _ in range(10):
        room.join("ann")
    assert not room.is_large()


def test_a_crowd_s_pictures_wait_for_other_work_unless_they_are_made(room, at_work):
    made = uuid.uuid4()
    with at_work(scheduled):
        assert room.if_there_is_time(made, lambda: "early") == "early"
        fill(room)
        assert room.if_there_is_time(uuid.uuid4(), lambda: "late") is None
        assert room.if_there_is_time(made, lambda: "late") == "early"
    assert room.if_there_is_time(uuid.uuid4(), lambda: "late") == "late"


def test_no_curve_is_measured_in_a_crowd(room, small, monkeypatch):
    monkeypatch.setattr(curves, "CROWD", room)
    fill(room)
    with pytest.raises(CancelledError):
        curves._measure(RSP(alpha2=0.123), "d", small, "dobj")


def test_matrix_products_get_their_threads_back_after_a_crowd(room, monkeypatch):
    if blas_threads() != {2}:
        pytest.skip("this BLAS has no threads to limit")
    fill(room)
    assert blas_threads() == {1}
    monkeypatch.setattr(crowd, "_ACTIVE", -1)
    room.join("ann")
    assert blas_threads() == {2}
