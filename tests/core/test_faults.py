"""A damaged cache costs only time, a damaged corpus is refused, and no fit outgrows its budget."""

import io
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pyarrow.parquet as pq
import pytest

from rsp_core import RSP, build_corpus, load_corpus, make_model, write_corpus
from rsp_core.errors import InputError, LimitError
from rsp_core.ingest.sources import Source
from rsp_core.runtime import score_store
from rsp_core.runtime.cache import CACHE
from rsp_core.runtime.disk_cache import stored
from tests.support import conllu, corpus_of, counts_of

CASES = Path(__file__).parents[1] / "cases"


def flipped(content, random):
    damaged = bytearray(content)
    damaged[random.integers(len(content))] ^= 1 << random.integers(8)
    return bytes(damaged)


def test_no_flipped_bit_changes_a_corpus(tmp_path):
    corpus = build_corpus(
        pd.DataFrame({"verb": ["eat", "sip"], "noun": ["pie", "tea"]}), language="en"
    )
    write_corpus(corpus, file := tmp_path / "mine.parquet")
    content, random, refused = file.read_bytes(), np.random.default_rng(0), 0
    for turn in range(300):
        file.write_bytes(damaged := flipped(content, random))
        try:
            read = load_corpus(file if turn % 2 else Source("mine.parquet", damaged))
            assert (counts_of(read), read.language) == (counts_of(corpus), "en")
        except InputError:
            refused += 1
    assert refused > 280


def test_a_corpus_that_another_program_saved_anew_still_opens(small, tmp_path):
    write_corpus(small, file := tmp_path / "mine.parquet")
    pq.write_table(pq.read_table(file).slice(0, 7), file)
    assert len(load_corpus(file).to_frame()) == 7


def test_a_file_of_format_1_opens_whole():
    file = CASES / "released" / "format-1.parquet"
    corpus, rows = load_corpus(file), pd.read_parquet(file)
    assert b'"format_version": 1' in pq.read_schema(file).metadata[b"rsp-explorer"]
    assert counts_of(corpus) == {tuple(row[:3]): row[3] for row in rows.to_numpy().tolist()}
    assert (corpus.language, bool(corpus.examples), corpus.genres) == ("en", True, [])
    write_corpus(corpus, again := io.BytesIO())
    assert load_corpus(Source("again.parquet", again.getvalue())).examples == corpus.examples


def test_no_damage_to_a_kept_fit_changes_it(tmp_path, monkeypatch):
    monkeypatch.setenv("RSP_CACHE_DIR", str(tmp_path))
    fit = stored(lambda corpus: {"first": np.arange(6.0).reshape(2, 3), "second": np.ones(2)})
    corpus, random = load_corpus("german"), np.random.default_rng(0)
    expected = str(fit(corpus))
    (file,) = tmp_path.glob("fits/*")
    content = file.read_bytes()
    for damaged in [b"", content[:100], *(flipped(content, random) for _ in range(300))]:
        file.write_bytes(damaged)
        CACHE.clear()
        assert str(fit(corpus)) == expected


def test_a_damaged_store_of_scores_costs_only_time(tmp_path, monkeypatch):
    monkeypatch.setenv("RSP_CACHE_DIR", str(tmp_path))
    asked = []

    def lengths(words):
        asked.extend(words)
        return np.array([len(word) for word in words], float)

    for words in (["secret", "a", "secret"], ["a", "bc"]):
        assert np.ravel(score_store.kept("length", words, lengths)).tolist() == list(
            map(len, words)
        )
    assert asked == ["secret", "a", "bc"]
    assert b"secret" not in (tmp_path / "scores.sqlite").read_bytes()
    (tmp_path / "scores.sqlite").write_bytes(b"not a database" * 100)
    assert np.ravel(score_store.kept("length", ["a"], lengths)).tolist() == [1]


def test_a_truncated_piece_of_a_build_is_counted_again(tmp_path):
    source = Source("a.conllu", conllu("Sip/sip/VERB//0/root tea//NOUN//1/obj").encode())
    expected = counts_of(build_corpus(source, checkpoints=tmp_path))
    (piece,) = tmp_path.iterdir()
    for damaged in (b"", piece.read_bytes()[:-20]):
        piece.write_bytes(damaged)
        assert counts_of(build_corpus(source, checkpoints=tmp_path)) == expected


KERNEL = "from rsp_core.numeric.linalg import warm_up; warm_up()"


@pytest.mark.slow
def test_numbas_cache_costs_only_time(tmp_path):
    def run(before=""):
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
        subprocess.run([sys.executable, "-c", before + KERNEL], env=environment, check=True)

    run()
    for pattern in ("*.nbi", "*.nbc"):
        assert [file.write_bytes(b"") for file in tmp_path.rglob(pattern)]
        run()
    assert all(file.stat().st_size for file in tmp_path.rglob("*.nbi"))
    [file.unlink() for file in tmp_path.rglob("*.nb?")]
    run("import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (10, 10)); ")  # a full disk
    run("import tempfile; tempfile.TemporaryFile = lambda **_: open('/nowhere/x', 'w'); ")


def test_the_workers_of_a_killed_build_end():
    script = (
        "import sys, time; from rsp_core.ingest import workers; from types import SimpleNamespace as Piece\n"
        "with workers.local_workers(2) as pool:\n"
        "    pool.submit(Piece(count=time.time)).result(); print(flush=True); time.sleep(99)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as build:
        build.stdout.readline()
        children = psutil.Process(build.pid).children()
        build.kill()

    def is_running(child):
        try:
            return child.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 20  # idle ones would wait for 30 s
    while any(map(is_running, children)) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert children
    assert not any(map(is_running, children))


@pytest.mark.parametrize(
    "model", [make_model("ease"), make_model("discriminative"), RSP(d=0.999)], ids=repr
)
def test_a_fit_that_would_outgrow_the_budget_is_refused_before_it_starts(model):
    words = {side: [f"{side}{n}" for n in range(20_000)] for side in ("verb", "noun")}
    with pytest.raises(LimitError, match=r"would need about .* the limit is 4 GB"):
        model.fit(corpus_of(pd.DataFrame(words)))


def test_lda_holds_two_bytes_for_each_observation(monkeypatch):
    monkeypatch.setenv("RSP_FIT_MB", "150")
    with pytest.raises(LimitError, match=r"0\.2 GB"):
        make_model("lda").fit(corpus_of("eat bread 99999999, drink tea 1"))


def test_a_cache_size_that_is_no_number_gets_one_line():
    done = subprocess.run(
        [sys.executable, "-m", "rsp_ui", "prefer", "eat"],
        env={**os.environ, "RSP_CACHE_MB": "2GB"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.stderr == "Error: RSP_CACHE_MB must be a whole number of megabytes, not “2GB”.\n"
