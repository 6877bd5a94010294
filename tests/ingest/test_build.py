"""`rsp build`: whole runs, with faults."""

import importlib.util
import subprocess
import sys
import time

import pandas as pd
import psutil
import pytest

from benchmarks.harness import free_port
from rsp_core import load_corpus, write_corpus
from rsp_core.ingest.build import Recipe, Workplace, build_corpus, count_pairs
from rsp_core.ingest.kinds import kind_of
from rsp_core.ingest.prune import Pruning, make_corpus
from rsp_core.ingest.report import describe_corpus
from rsp_core.ingest.sources import Source, find_sources
from rsp_core.ingest.syntax import conllu as reader
from rsp_core.ingest.syntax import parser
from rsp_core.ingest.tables.table import Table
from rsp_core.runtime.progress import listening
from tests.support import conllu, counts_of, random_pairs, require, require_pipeline


def treebank(path, repeats):
    """Gives the counts that it holds."""
    pairs = random_pairs(seed=2).query("relation == 'dobj'")[["predicate", "argument"]].to_numpy()
    text = conllu(
        *(
            f"We//PRON//2/nsubj {verb}//VERB//0/root the//DET//4/det {noun}//NOUN//2/obj"
            for verb, noun in pairs
        )
    )
    path.write_text("".join(f"# newdoc id = {number}\n{text}" for number in range(repeats)))
    return {("dobj", verb, noun): repeats for verb, noun in pairs}


def test_mixed_inputs_in_a_folder_add_up(rsp, tmp_path):
    folder = tmp_path / "in"
    (folder / "deep").mkdir(parents=True)
    expected = treebank(folder / "deep" / "a.conllu", 1)
    (folder / "b.txt").write_text("eat\tcake\t3\neat\t\t1\n")
    (folder / "README.md").write_text("Not data.")
    for again in ([], ["--force"]):  # the second time, the output lies among the inputs
        result = rsp(
            "build",
            folder,
            "--out",
            folder / "c.parquet",
            "--examples",
            1,
            "--about",
            "Notes",
            *again,
        )
        assert "row 2: a word is missing" in result.err
        corpus = load_corpus(folder / "c.parquet")
        assert counts_of(corpus) == {**expected, ("dobj", "eat", "cake"): 3}
    assert corpus.examples["dobj", "v1", "wine"] == ["We v1 the wine"]
    assert corpus.provenance["about"] == "Notes"
    assert sorted(path.name for path in folder.iterdir()) == [
        "README.md",
        "b.txt",
        "c.parquet",
        "deep",
    ]


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("eat cake\nread book", "table"),
        ("My pairs\nverb noun n\neat cake 2\nread book 1", "table"),
        ("eat;cake;6,5", "table"),
        ("She ate bread", "text"),
        ("Dogs bark.\nCats purr.", "text"),
        ("He came, he saw,\nand then he ate the whole of the\ncake, too.", "text"),
        (conllu("Eat//VERB//0/root"), "conllu"),
    ],
)
def test_the_kind_of_a_file_is_told_from_its_content(content, kind):
    assert kind_of(Source("a.txt", content.encode())) == kind


def test_pruning_only_when_asked(rsp, tmp_path):
    (tmp_path / "a.csv").write_text("eat,cake,5\neat,pie,1\neat,blorf,9\nsip,cake,1\ncake,eat,7\n")
    (tmp_path / "words.txt").write_text("Eat\tverb\nsip\ncake\tnoun\npie\n")

    def build(*options):
        assert (
            rsp(
                "build", tmp_path / "a.csv", "--out", tmp_path / "c.parquet", "--force", *options
            ).code
            == 0
        )
        return [" ".join(pair[1:]) for pair in counts_of(load_corpus(tmp_path / "c.parquet"))]

    assert len(build()) == 5
    assert build("--min-predicate", 8, "--min-argument", 2) == ["eat blorf", "eat cake"]
    assert build("--vocabulary", tmp_path / "words.txt") == ["eat cake", "eat pie", "sip cake"]


def test_the_library_builds_from_frames_tables_and_files(tmp_path):
    (tmp_path / "a.csv").write_text("verb,noun,count\neat,cake,2\nsip,tea,1\n")
    frame = pd.DataFrame({"verb": ["eat"], "noun": ["cake"]})
    inputs = [tmp_path / "a.csv", frame, Table.of(frame, "count", "nsubj")]
    corpus = build_corpus(inputs, min_predicate=2, keep="object")
    assert (corpus.name, counts_of(corpus)) == ("a", {("dobj", "eat", "cake"): 3})
    assert str(tmp_path) not in describe_corpus(corpus)["Notes"]
    tally = count_pairs(inputs, Recipe())
    assert [len(counts_of(build_corpus(tally, min_predicate=n))) for n in (2, 1)] == [1, 3]


def test_a_corpus_file_keeps_its_record_when_pruned_again(tmp_path):
    treebank(tmp_path / "a.conllu", 1)
    first = build_corpus(tmp_path / "a.conllu", about="Notes", language="xx", min_argument=2)
    write_corpus(first, tmp_path / "c.parquet")
    before, after = map(
        describe_corpus, (first, build_corpus(tmp_path / "c.parquet", min_predicate=20))
    )
    assert all(before[fact] == after[fact] for fact in ("Text", "Read", "Language", "Words"))
    assert after["Pruned"] == "predicates seen under 20 times and arguments seen under 2 times"


def test_the_report_speaks_of_one_row_in_the_singular(tmp_path):
    (tmp_path / "a.csv").write_text("verb,noun,count\neat,cake,2\neat,pie,0\neat,,1\n,tea,1\n")
    facts = describe_corpus(build_corpus(tmp_path / "a.csv"))
    assert facts["Read"] == "1 row"
    assert facts["Skipped"] == "2 rows without both words; 1 row with a count of 0"


def test_no_file_is_replaced_unasked_or_by_a_failed_build(rsp, tmp_path):
    out = tmp_path / "c.parquet"
    out.write_text("precious")
    (tmp_path / "good.csv").write_text("eat,cake,1\n")
    (tmp_path / "bad.csv").write_text("eat,cake,-1\n")
    assert "--force" in rsp.fails("build", tmp_path / "good.csv", "--out", out)
    assert "row 1" in rsp.fails("build", tmp_path / "bad.csv", "--out", out, "--force")
    assert out.read_text() == "precious"


def test_kept_trees_spare_the_parse(tmp_path, monkeypatch):
    require_pipeline("en_core_web_sm")
    (tmp_path / "a.txt").write_text("The boy ate the bread.")

    def build():
        return count_pairs(
            find_sources([tmp_path / "a.txt"]), Recipe(), Workplace(trees=tmp_path / "trees")
        ).pairs

    first = build()
    monkeypatch.setattr(parser.Parser, "parse", lambda *_: pytest.fail("parsed again"))
    assert build() == first


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.slow
def test_a_killed_build_resumes_with_the_same_counts(tmp_path):
    expected = treebank(tmp_path / "a.conllu", 400)
    out, finished = tmp_path / "c.parquet", tmp_path / ".c.parquet.unfinished"
    command = [sys.executable, "-m", "rsp_ui", "build", tmp_path / "a.conllu", "--out", out]
    with subprocess.Popen(command) as build:
        wait_until(lambda: list(finished.glob("*.parquet")))
        for process in [
            psutil.Process(build.pid),
            *psutil.Process(build.pid).children(recursive=True),
        ]:
            process.kill()
    assert not out.exists()
    assert "Resuming" in subprocess.run(command, check=True, capture_output=True, text=True).stderr
    assert counts_of(load_corpus(out)) == expected
    assert not finished.exists()


def test_finished_pieces_are_not_counted_again(tmp_path, monkeypatch):
    treebank(tmp_path / "a.conllu", 2)
    arguments = (
        find_sources([tmp_path / "a.conllu"]),
        Recipe(examples=1),
        Workplace(progress=tmp_path / "done"),
    )
    first = count_pairs(*arguments)
    monkeypatch.setattr(reader, "read_trees", lambda *_: pytest.fail("counted again"))
    assert count_pairs(*arguments) == first


def test_a_cluster_that_loses_a_worker_gives_the_same_counts(tmp_path, monkeypatch):
    require(importlib.util.find_spec("distributed"), "Dask is not installed")
    from distributed import Client

    monkeypatch.setattr(reader, "_PIECE", 200_000)
    expected, port = treebank(tmp_path / "a.conllu", 60), free_port()
    address = f"tcp://127.0.0.1:{port}"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    roles = [
        ["scheduler", "--port", str(port)],
        *[["worker", address, "--nthreads", "1", "--no-nanny"]] * 2,
    ]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    cluster = [
        subprocess.Popen([sys.executable, "-m", "dask", *role, *local], **quiet) for role in roles
    ]
    try:
        with Client(address, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
        with listening(lambda done, _: done > 0.2 and cluster[1].kill()):
            tally = count_pairs(
                find_sources([tmp_path / "a.conllu"]), Recipe(), Workplace(scheduler=address)
            )
        assert cluster[1].wait(10) != 0
        assert counts_of(make_corpus(tally, Pruning(), "cluster")) == expected
    finally:
        for process in cluster:
            process.kill()
            process.wait()
