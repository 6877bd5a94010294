"""The memory cache, the disk cache and background jobs."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from rsp_core import RSP
from rsp_core.errors import SettingError
from rsp_core.runtime import disk_cache
from rsp_core.runtime.cache import CACHE, Cache, budget, cached_briefly
from rsp_core.runtime.memory import check_memory
from tests.support import all_scores, corpus_of


def test_memory_is_bounded_and_the_least_recently_used_goes_first():
    cache = Cache(budget=1_000_000)
    for key in range(100):
        cache.get(key, lambda: np.zeros(10_000))
        cache.get(0, lambda: pytest.fail("evicted although in use"))
        assert cache.nbytes <= 1_000_000
    assert cache.peek(1) is None
    assert cache.peek(99) is not None


def test_large_values_do_not_wash_out_small_ones():
    cache = Cache(budget=1_000_000)
    cache.get("small", lambda: np.zeros(100))
    for key in range(100):
        cache.get(key, lambda: np.zeros(10_000))
    assert cache.peek("small") is not None
    for key in range(100, 2_000):
        cache.get(key, lambda: np.zeros(100))
    assert cache.nbytes <= 1_000_000
    assert cache.peek(1_999) is not None


def test_threads_that_ask_together_compute_once():
    cache, calls, barrier = Cache(1 << 20), [], threading.Barrier(8)

    def ask(_):
        barrier.wait()
        return cache.get("key", lambda: calls.append(threading.Event().wait(0.05)) or len(calls))

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, range(8))) == [1] * 8


def test_a_failure_is_not_cached():
    cache = Cache(1 << 20)
    with pytest.raises(ZeroDivisionError):
        cache.get("key", lambda: 1 / 0)
    assert cache.get("key", lambda: 2) == 2


def test_concurrent_visitors_each_get_their_own_answer(small):
    models = [
        RSP(alpha1=a, delta=d, distance=m)
        for a in (0, 0.5)
        for d in (1, 3)
        for m in ("cosine", "kl")
    ] * 3
    alone = [all_scores(model.but().fit(small)) for model in models]
    CACHE.clear()
    with ThreadPoolExecutor(8) as pool:
        np.testing.assert_allclose(
            list(pool.map(lambda m: all_scores(m.but().fit(small)), models)), alone, rtol=1e-5
        )


@pytest.fixture
def fit(tmp_path, monkeypatch):
    monkeypatch.setenv("RSP_CACHE_DIR", str(tmp_path))
    calls = []

    @disk_cache.stored
    def slow(corpus, size):
        calls.append(size)
        return {"values": np.arange(size)}

    def afresh(size, is_bundled=True):
        CACHE.clear()
        assert slow(replace(corpus_of("eat cake 1"), is_bundled=is_bundled), size)[
            "values"
        ].tolist() == list(range(size))
        return len(calls)

    return afresh


def test_a_bundled_fit_is_read_from_disk_and_a_users_is_never_written(fit, tmp_path):
    assert fit(5, is_bundled=False) == 1
    assert not list(tmp_path.iterdir())
    assert [fit(5), fit(5), fit(6)] == [2, 2, 3]


@pytest.mark.parametrize(
    "damage",
    [
        lambda b: b"",
        lambda b: b[: len(b) // 2],
        lambda b: b[:900] + b"\xff" + b[901:],
        lambda b: b"junk",
    ],
)
def test_a_damaged_entry_is_recomputed(fit, tmp_path, damage):
    fit(500)
    (entry,) = tmp_path.rglob("*.npz")
    entry.write_bytes(damage(entry.read_bytes()))
    assert [fit(500), fit(500)] == [2, 2]


def test_the_disk_cache_is_bounded(fit, tmp_path, monkeypatch):
    monkeypatch.setattr(disk_cache, "BUDGET", 30_000)
    for size in range(1000, 1010):
        fit(size)
    assert 0 < sum(entry.stat().st_size for entry in tmp_path.rglob("*.npz")) <= 30_000


def test_brief_values_leave_room_for_the_others(monkeypatch):
    made = []

    @cached_briefly
    def brief(number):
        made.append(number)
        return np.zeros(1000 if number >= 0 else 10)

    CACHE.clear()
    monkeypatch.setattr(CACHE, "budget", 500_000)
    CACHE.get("slow", lambda: 1)
    for number in [0, 1, 2, 0, 3, 0, 2, 1]:
        brief(number)
    assert made == [0, 1, 2, 3, 1]
    assert CACHE.peek("slow") == 1
    assert 3 * 8000 < CACHE.nbytes < 4 * 8000
    for number in [-1, -2, -3, -4, 2, 1]:  # as the lesson's, which must not push out a corpus's
        brief(number)
    assert made[5:] == [-1, -2, -3, -4]


def test_megabytes_as_people_write_them(monkeypatch):
    for given, expected in {"1,000": 1000, " 70 ": 70, "": 450}.items():
        monkeypatch.setenv("RSP_CACHE_MB", given)
        assert budget(450) == expected << 20
    for given in ("2GB", "1.5", "1,5", "-1"):
        monkeypatch.setenv("RSP_FIT_MB", given)
        with pytest.raises(SettingError, match="RSP_FIT_MB must be a whole number of megabytes"):
            check_memory(0, "", "")
