import io
import json
import socket
import subprocess
from pathlib import Path

import pandas as pd
import pytest

import rsp_core
from benchmarks.harness import RSP_APP
from rsp_core import MODELS, RSP, load_corpus, write_corpus
from rsp_ui.cli.serve import streamlit_flags
from tests.support import random_pairs


@pytest.fixture
def own(small, tmp_path):
    write_corpus(small, tmp_path / "own.parquet")
    return "--corpus", tmp_path / "own.parquet"


def test_models(rsp):
    assert [row["model"] for row in rsp.rows("models")] == list(MODELS)
    assert "alpha1=0.2" in rsp("models").out


def test_neighbours_and_preferences_are_the_librarys(rsp, own, small):
    model = RSP(delta=3).fit(small, "nsubj")
    options = [*own, "--relation", "subject", "--set", "delta=3", "--top", 4]
    for command, expected in [
        (["neighbours", "V1"], model.neighbours("v1", 4)),
        (["prefer", "v1"], model.prefer("v1", 4)),
        (["prefer", "v1", "--unseen"], model.prefer("v1", 4, unseen=True)),
    ]:
        rows = pd.DataFrame(rsp.rows(*command, *options))
        pd.testing.assert_frame_equal(rows[expected.columns], expected)
        assert set(rows["corpus_digest"]) == {small.digest}


def test_a_short_list_says_why(rsp, tmp_path):
    (tmp_path / "tiny.csv").write_text("eat,cake\nread,book\n")
    result = rsp(
        "prefer",
        "eat",
        "--unseen",
        "--top",
        10,
        "--corpus",
        tmp_path / "tiny.csv",
        "--format",
        "json",
    )
    assert [row["argument"] for row in json.loads(result.out)] == ["book"]
    assert "only 1 unseen" in result.err


def test_score_keeps_the_users_rows_and_columns(rsp, own, small, tmp_path):
    (tmp_path / "pairs.csv").write_text(
        "verb;noun;role;score;model\nv1;wine;A0;6,5;m\nv1;blorf;A1;2;m\nv1;wine;;007;m\n"
    )
    rows = rsp.rows("score", tmp_path / "pairs.csv", *own)
    assert [(row["score"], row["model"]) for row in rows] == [
        ("6,5", "m"),
        ("2", "m"),
        ("007", "m"),
    ]
    as_subject, as_object = (
        RSP().fit(small, name).score("v1", "wine")[0] for name in ("nsubj", "dobj")
    )
    assert [row["score_rsp"] for row in rows] == pytest.approx([as_subject, None, as_object])
    assert rows[2]["count"] == small["dobj"].count(["v1"], ["wine"])[0]


def test_evaluate_prints_the_requested_models_only(rsp, own, tmp_path):
    random_pairs(seed=5, draws=200).to_csv(tmp_path / "test.csv", index=False)
    options = [
        "evaluate",
        *own,
        "--test",
        tmp_path / "test.csv",
        "--model",
        "rsp:naive",
        "--model",
        "dagan",
    ]
    rows = rsp.rows(*options, "--set", "dagan.beta=5", "--split", "all")
    assert [(row["model"], row["confounder"]) for row in rows] == [
        (m, c) for m in ("rsp:naive", "dagan") for c in ("random", "nearest")
    ]
    assert all(
        0 <= row[name] <= 1
        for row in rows
        for name in ("macro_acc", "micro_acc", "macro_auc", "micro_auc", "coverage")
    )
    assert "beta=5" in rows[2]["settings"]
    assert {row["half"] for row in rsp.rows(*options)} == {"dev"}
    assert r"\toprule" in rsp(*options, "--format", "latex").out


def test_correlate(rsp, own, tmp_path):
    random_pairs(seed=5, draws=100).rename(columns={"count": "rating"}).to_csv(
        tmp_path / "rated.csv", index=False
    )
    (pooled,), (kept,), (objects,) = (
        rsp.rows("correlate", tmp_path / "rated.csv", *own, *more)
        for more in ([], ["--keep-pairs"], ["--relation", "dobj"])
    )
    assert pooled["n"] == kept["n"] > 3 * objects["n"]
    assert pooled["spearman"] != kept["spearman"]
    assert "not human" in rsp("correlate", "practice").err


@pytest.mark.parametrize(
    ("command", "column"),
    [
        ("explain v1 wine", "share"),
        ("describe v1 --model lsc", "nouns"),
        ("senses v1", "membership"),
        ("blend --verb v1 --noun tea", "with v1"),
        ("sweep delta=1,2", "macro_acc"),
        ("tune --model dagan", "mean_acc"),
        ("reproduce figure2", "delta"),
    ],
)
def test_the_other_commands_in_each_format(rsp, own, command, column):
    rows = rsp.rows(*command.split(), *own)
    assert rows[0][column] is not None
    assert len(pd.read_csv(io.StringIO(rsp(*command.split(), *own, "--format", "csv").out))) == len(
        rows
    )
    assert column in rsp(*command.split(), *own).out


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("prefer ate", "Did you mean: eat"),
        ("prefer eat --set delta=-1", "delta must be a number from 0, not"),
        ("prefer eat --set d=1", "below 1"),
        ("prefer eat --set gamma=1", "no parameter “gamma”"),
        ("prefer eat --set delta", "name=value"),
        ("prefer eat --set lda.topics=5", "not a chosen model"),
        ("prefer eat --model magic", "no model “magic”"),
        ("prefer eat --model rsp:best", "no preset"),
        ("prefer eat --relation iobj", "no relation “iobj”"),
        ("prefer eat --corpus klingon", "english and german"),
        ("neighbours eat --model lda", "These can: rsp"),
        ("score missing.csv", "no file missing.csv"),
        ("correlate pado", "offline"),
        ("reproduce table9", "table1"),
        ("reproduce table3 --corpus german", "ours are English"),
        ("app --corpus missing.parquet", "no file"),
    ],
)
def test_faults_get_a_plain_message(rsp, command, message):
    assert message in rsp.fails(*command.split())


def test_check_writes_a_new_workbook_only(rsp, tmp_path):
    (tmp_path / "items.csv").write_text("verb,noun\nate,apples\n")
    command = "check", tmp_path / "items.csv", "--out", tmp_path / "out.xlsx", "--model", "rsp"
    assert rsp(*command).code == 0
    checked = pd.read_excel(tmp_path / "out.xlsx", engine="calamine")
    assert checked["count"][0] == load_corpus()["dobj"].count(["eat"], ["apple"])[0]
    assert "new file" in rsp.fails(*command)


def test_only_a_named_host_opens_the_server_to_others():
    assert "--server.allowedHosts=*" not in streamlit_flags("127.0.0.1", None)
    assert {"--server.address=0.0.0.0", "--server.allowedHosts=*"} <= set(
        streamlit_flags("0.0.0.0", 80)
    )


def test_a_taken_port_is_one_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [*RSP_APP, "--port", str(taken.getsockname()[1])]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert ended.returncode == 1
    assert "not available" in ended.stderr
    assert "Traceback" not in ended.stderr


def test_every_look_up_of_the_pages_is_the_librarys(rsp, own, small):
    model, walk = RSP().fit(small), rsp_core.make_model("two-sided").fit(small)
    naive = rsp_core.make_model("rsp:naive").fit(small)
    for command, expected in [
        (["sketch", "v1"], rsp_core.word_sketch(model, "v1")),
        (["sketch", "v1", "--relation", "amod"], rsp_core.word_sketch(model.on("amod"), "v1")),
        (["noun", "cake"], rsp_core.noun_sketch(model, "cake")),
        (["contrast", "v1", "v2"], rsp_core.contrast(model, "v1", "v2")),
        (["roles", "v1", "tea"], rsp_core.subject_or_object(walk, "v1", "tea")),
        (["ranks", "v1", "--unseen"], rsp_core.rank_changes(naive, model, "v1", unseen=True)),
        (["propose", "v1"], rsp_core.propose_stimuli(model, "v1")),
    ]:
        rows = pd.DataFrame(rsp.rows(*command, *own))
        pd.testing.assert_frame_equal(rows[expected.columns], expected, check_dtype=False)
    assert [row["relation"] for row in rsp.rows("corpus", own[1])] == small.relations


@pytest.mark.parametrize(
    "show", ["items", "by-verb", "by-verb-frequency", "by-noun-frequency", "differences"]
)
def test_where_a_model_wins(rsp, own, small, show, tmp_path):
    pairs = small["dobj"].to_frame().iloc[::5]
    pairs.to_csv(tmp_path / "test.csv", index=False)
    pairs.rename(columns={"count": "rating"}).to_csv(tmp_path / "rated.csv", index=False)
    models, rated = ["rsp", "frequency"], rsp_core.load_ratings(tmp_path / "rated.csv")
    by = {
        "by-verb": "predicate",
        "by-verb-frequency": "predicate_frequency",
        "by-noun-frequency": "argument_frequency",
    }
    for command, results in [
        (["evaluate", "--test", tmp_path / "test.csv"], rsp_core.compare(models, rsp_core.make_task(small, test=pairs))),
        (["correlate", tmp_path / "rated.csv"], rsp_core.compare_ratings(models, small, rated)),
    ]:  # fmt: skip
        expected = results.breakdown(by[show]) if show in by else getattr(results, show)()
        options = [*command, *own, "--model", "rsp", "--model", "frequency", "--show", show]
        rows = pd.DataFrame(rsp.rows(*options))
        pd.testing.assert_frame_equal(rows[expected.columns], expected, check_dtype=False)
        assert len(rsp(*options).out.splitlines()) == len(expected) + 1


@pytest.mark.parametrize(
    "options",
    [
        ["--corpus", "german", "--corpus", "english"],
        ["--top=1", "--top", "2"],
        ["--model", "lda", "--model", "rsp"],
    ],
)
def test_an_option_given_twice_is_refused(rsp, options):
    assert "2 times" in rsp.fails("prefer", "eat", *options)


def test_a_sweep_does_not_take_thousands_for_two_values(rsp, own):
    assert "1000" in rsp.fails("sweep", "delta=1,000", *own)


def test_reproduce_tunes_on_the_development_half(rsp, own, small):
    task = rsp_core.make_task(small)
    plain, tuned = (
        {row["model"]: row for row in rsp.rows("reproduce", "table2", *own, *flag)}
        for flag in ([], ["--tune"])
    )
    for name in ("rsp", "dagan"):
        best = rsp_core.tune(rsp_core.make_model(name), task)[0]
        assert tuned[name]["settings"] == best.spelled_out != type(best)().spelled_out
        assert tuned[name]["macro_acc"] == rsp_core.evaluate(best, task, "test")["macro_acc"][1]
    assert tuned["rsp:delta"] == plain["rsp:delta"]
    assert "weighting=discr" in tuned["erk:discr"]["settings"]
    assert "fixed settings" in rsp.fails("reproduce", "table1", "--tune", *own)


def test_the_version(rsp):
    assert rsp("--version").out == f"{rsp_core.__version__}\n"


def test_one_rated_verb_gets_no_interval_and_a_reason(rsp, own, tmp_path):
    (tmp_path / "one.csv").write_text("verb,noun,rating\nv1,tea,7\nv1,wine,5\nv1,hat,1\nv1,dog,2\n")
    result = rsp("correlate", tmp_path / "one.csv", *own)
    assert "[" not in result.out
    assert "No interval" in result.err


def test_inflected_ratings_give_what_their_lemmas_give(rsp, tmp_path):
    typed = Path(__file__).parents[1] / "cases" / "tables" / "inflected-ratings.csv"
    lemmas = rsp_core.check_stimuli(typed, load_corpus())
    lemmas[["predicate_lemma", "argument_lemma", "rating"]].set_axis(
        ["verb", "noun", "rating"], axis=1
    ).to_csv(tmp_path / "lemmas.csv", index=False)
    (found,), (expected,) = (
        rsp.rows("correlate", file) for file in (typed, tmp_path / "lemmas.csv")
    )
    assert (found["spearman"], found["coverage"]) == (expected["spearman"], expected["coverage"])
    assert found["coverage"] > 0.7
    assert "read as" in found["note"]


def test_low_coverage_is_said_in_words(rsp, own, tmp_path):
    rows = [f"v1,{noun},{n}" for n, noun in enumerate(["tea", "wine", "hat", "blorf", "zork"])]
    (tmp_path / "few.csv").write_text("\n".join(["verb,noun,rating", *rows]))
    for command in ("correlate", "check"):
        assert "include “blorf”, “zork”" in rsp(command, tmp_path / "few.csv", *own).err
