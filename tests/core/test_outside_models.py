"""A researcher's own model: a function, a table of scores, a subclass, another package."""

import os
import pickle
import subprocess
import sys
import zipfile
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

import rsp_core
from rsp_core import (
    RSP,
    InputError,
    Model,
    SettingError,
    correlate,
    evaluate,
    from_function,
    from_scores,
    pairs_to_score,
)
from rsp_core.runtime.folders import app_folder

FIGURES = ["macro_acc", "micro_acc", "macro_auc", "micro_auc", "coverage", "macro_acc_low"]


@pytest.fixture(scope="module")
def task(small):
    return rsp_core.make_task(small, test=small["dobj"].to_frame().iloc[::9], draws=5)


@pytest.fixture(scope="module")
def rated(small):
    return rsp_core.load_ratings(small.to_frame().iloc[::25].rename(columns={"count": "rating"}))


def like_rsp(predicates, arguments, corpus, relation):
    return RSP().fit(corpus, relation).score(predicates, arguments)


def test_a_function_that_is_rsp_gets_rsps_figures(small, task, rated):
    models = [RSP(), from_function(like_rsp)]
    table = evaluate(models, task).set_index("model")
    np.testing.assert_allclose(table.loc["like_rsp", FIGURES], table.loc["rsp", FIGURES], atol=1e-3)
    assert table["note"].tolist() == [""] * 2 + ["We could not hide the test pairs from it."] * 2
    table = correlate(models, small, rated)
    assert table["spearman"][1] == pytest.approx(table["spearman"][0])
    assert "could not hide" in table["note"][1]
    assert "note" not in correlate(models, small, rated, keep_pairs=True)


def test_a_function_and_a_subclass_are_asked_for_the_needed_pairs_once(task):
    asked = []

    class Listening(Model):
        def block(self, rows, columns):
            verbs, nouns = self.counts.predicates.words[rows], self.counts.arguments.words[columns]
            asked.extend([verb, noun] for verb in verbs for noun in nouns)
            return np.zeros((len(rows), len(columns)))

    def listening(verbs, nouns):
        asked.extend(map(list, zip(verbs, nouns, strict=True)))
        return [0] * len(verbs)

    for model in (Listening(), from_function(listening)):
        asked.clear()
        results = rsp_core.compare(model, task)
        results.summary(), results.items(), results.breakdown()
        assert (
            sorted(asked)
            == pairs_to_score(task, "dev")[["predicate", "argument"]].to_numpy().tolist()
        )


def test_code_that_changed_is_run_again(small, task, rated):
    sign = [1]

    class Mine(RSP):
        def block(self, rows, columns):
            return sign[0] * super().block(rows, columns)

    function = from_function(
        lambda verbs, nouns, corpus, relation: sign[0] * like_rsp(verbs, nouns, corpus, relation)
    )
    for model in (Mine(), function):
        found = []
        for sign[0] in (1, -1):
            found.append(
                [
                    evaluate(model, task)["macro_acc"][0],
                    correlate(model, small, rated)["spearman"][0],
                ]
            )
        assert found[0][0] + found[1][0] == pytest.approx(1)
        assert found[0][1] == pytest.approx(-found[1][1])


def test_a_subclass_keeps_its_own_arguments(task):
    class Scaled(RSP):
        def __init__(self, factor=1, **settings):
            super().__init__(**settings)
            self.factor = factor

        def block(self, rows, columns):
            return self.factor * super().block(rows, columns)

    assert clone(Scaled(-1, delta=3)).get_params() == {"factor": -1, **RSP(delta=3).settings}
    table = evaluate([Scaled(1), Scaled(-1)], task).query("confounder == 'random'")
    assert table["model"].tolist() == ["scaled", "scaled (factor=-1)"]
    assert table["macro_acc"].sum() == pytest.approx(1)
    assert rsp_core.sweep(Scaled(delta=3), task, {"factor": [1, -1]})["macro_acc"][
        ::2
    ].sum() == pytest.approx(1)


class Signed(rsp_core.PairModel):
    sign = 1

    def score_pairs(self, predicates, arguments):
        return self.sign * like_rsp(predicates, arguments, self.corpus, self.relation)


@dataclass
class AsDataclass(Signed):
    sign: int = 1


class WithKeywords(Signed):
    def __init__(self, **options):
        self.sign = options["direction"]


class FitReturnsNothing(WithKeywords):
    def fit(self, corpus, relation):
        super().fit(corpus, relation)


def test_an_evaluation_keeps_what_a_model_was_given(small, task):
    before, after = Signed(), Signed().fit(small)
    before.sign = after.sign = -1
    expected = 1 - evaluate(RSP(), task)["macro_acc"][0]
    for model in (
        AsDataclass(-1),
        WithKeywords(direction=-1),
        FitReturnsNothing(direction=-1),
        before,
        after,
    ):
        assert evaluate(model, task)["macro_acc"][0] == pytest.approx(expected, abs=1e-3)
    assert clone(AsDataclass(-1)).get_params() == {"sign": -1}


def test_an_evaluation_keeps_nothing_that_a_fit_learned(small, task):
    class Collector(rsp_core.PairModel):
        def __init__(self):
            self.seen = set()

        def _learn(self):
            self.seen.update(
                self.counts.to_frame()[["predicate", "argument"]].itertuples(index=False, name=None)
            )

        def score_pairs(self, predicates, arguments):
            return [pair in self.seen for pair in zip(predicates, arguments, strict=True)]

    assert evaluate(Collector().fit(small), task)["macro_acc"].tolist() == [0, 0]


def test_slips_get_a_message(small, task, rated):
    assert correlate("rsp", small, rated.items).equals(correlate("rsp", small, rated))
    assert len(rsp_core.sweep("rsp", task, {"delta": 2})) == 2
    for slip in (
        lambda: evaluate("rsp", small),
        lambda: evaluate(RSP, task),
        lambda: evaluate(rated.items, task),
        lambda: pairs_to_score(small),
        lambda: rsp_core.word_sketch("rsp", "v1"),
        lambda: from_scores({"a": 1}),
    ):
        with pytest.raises(rsp_core.RspError):
            slip()


def test_a_model_that_costs_the_others_items_is_named(small, rated):
    half = from_function(lambda verbs, nouns: np.ma.masked_less(list(map(len, nouns)), 5), "half")
    assert "half scores" in correlate(["rsp", half], small, rated)["note"][1]


@pytest.mark.parametrize(
    ("cells", "scores"),
    [(["2,000", "0,5"], [2, 0.5]), (["TRUE", "false"], [1, 0]), (["2,000", "5"], None)],
)
def test_scores_as_a_spreadsheet_writes_them(cells, scores):
    rows = pd.DataFrame({"predicate": "eat", "argument": ["a", "b"], "score": cells})
    if scores:
        assert from_scores(rows).scores.tolist() == scores
    else:
        with pytest.raises(InputError, match="two ways"):
            from_scores(rows)


def test_a_code_for_a_missing_rating_is_refused():
    with pytest.raises(InputError, match="-99"):
        rsp_core.load_ratings(
            pd.DataFrame({"verb": "eat", "noun": ["a", "b", "c"], "rating": [7, -99, 2]})
        )


@pytest.mark.parametrize(
    "answer",
    [0.5, None, [1.0], ["high", "low"], [[1, 2], [3, 4]], {0: 1, 1: 2}, pd.Series([1, 2], [1, 0])],
    ids=lambda answer: type(answer).__name__,
)
def test_a_function_with_the_wrong_kind_of_answer(small, answer):
    with pytest.raises(SettingError, match="one number for each"):
        from_function(lambda verbs, nouns: answer).fit(small).score("v1", ["cake", "tea"])


def test_a_function_may_score_any_word_or_none(small):
    model = from_function(lambda verbs, nouns: [None if n == "tea" else len(n) for n in nouns])
    np.testing.assert_array_equal(model.fit(small).score("v1", ["Blorf ", "tea"]), [5, np.nan])
    assert model.prefer("v1", 1)["argument"].str.len().item() == 7
    assert pickle.loads(pickle.dumps(from_function(like_rsp).fit(small))).score("v1", "cake") > 0


def scored(task, half="dev"):
    pairs = pairs_to_score(task, half)
    return pairs.assign(score=RSP().fit(task.training).score(pairs["predicate"], pairs["argument"]))


def test_a_table_of_rsps_scores_gets_rsps_figures(task, tmp_path):
    scored(task).sample(frac=1, random_state=0).to_csv(tmp_path / "mine.csv")
    negated = scored(task).eval("score = -score").drop(columns="relation")
    models = [RSP(), from_scores(tmp_path / "mine.csv"), from_scores(negated, "mine")]
    table = evaluate(models, task).query("confounder == 'random'").set_index("model")
    np.testing.assert_allclose(
        table.loc["mine", FIGURES].astype(float), table.loc["rsp", FIGURES].astype(float), atol=1e-3
    )
    assert table.loc["mine (2)", "macro_acc"] == pytest.approx(
        1 - table.loc["rsp", "macro_acc"], abs=1e-3
    )


def test_a_table_for_other_pairs_is_refused_and_a_gap_is_named(task):
    with pytest.raises(InputError, match="another corpus, relation, half"):
        evaluate(from_scores(scored(task)), task, "test")
    assert "no row for 3 of" in evaluate(from_scores(scored(task).iloc[3:]), task)["note"][0]
    with pytest.raises(InputError, match="two different scores"):
        from_scores(pd.concat([scored(task), scored(task).head(1).assign(score=9)]))
    with pytest.raises(InputError, match="score"):
        from_scores(pairs_to_score(task))


def test_the_pairs_to_score_serve_either_half(task):
    mine = from_scores(pairs_to_score(task).assign(score=1))
    assert all("no row" not in evaluate(mine, task, half)["note"][0] for half in ("dev", "test"))


def test_a_model_with_too_few_scores_leaves_the_others_their_results(task, small, rated):
    table = evaluate([RSP(), from_scores(scored(task).head(5), "few")], task)
    assert set(table["model"]) == {"rsp"}
    assert "Left out: The scores “few” have no row" in table["note"][0]
    never = from_function(lambda verbs, nouns: [None] * len(nouns), "never")
    assert set(rsp_core.compare([RSP(), never], task).breakdown()["model"]) == {"rsp"}
    table = correlate([never, RSP()], small, rated)
    assert table["spearman"].tolist() == correlate(RSP(), small, rated)["spearman"].tolist()
    assert "never is left out: it scores 0" in table["note"][0]


def test_the_command_writes_the_pairs_and_takes_them_back(rsp, small, rated, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rsp_core.write_corpus(small, "own.parquet")
    rated.items.to_csv("rated.csv", index=False)
    own, task = ["--corpus", "own.parquet", "--seed", 2], rsp_core.make_task(small, seed=2)
    lengths = from_function(lambda verbs, nouns: list(map(len, nouns)))
    for asking, command, expected, measure in [
        ([], ["evaluate"], evaluate(lengths, task), "macro_acc"),
        (["--ratings", "rated.csv"], ["correlate", "rated.csv"], correlate(lengths, small, rated), "spearman"),
    ]:  # fmt: skip
        file = f"{measure}.csv"
        assert rsp("pairs", "--out", file, *asking, *own).code == 0
        pairs = pd.read_csv(file)
        pairs.assign(score=pairs["argument"].str.len()).to_csv(file, index=False)
        rows = rsp.rows(*command, "--model", file, *own)
        assert [row[measure] for row in rows] == pytest.approx(expected[measure].tolist())
        assert "We could not hide" in rsp(*command, "--model", file, *own).err
        assert "new file" in rsp.fails("pairs", "--out", file, *own)
    assert "missing.csv" in rsp.fails("evaluate", "--model", "missing.csv", *own)


PLUGIN = """
import rsp_core

class Length(rsp_core.PairModel):
    "Prefers long nouns."
    power = rsp_core.Number(1.0, "The length's exponent.", stops=[1, 2])

    def score_pairs(self, predicates, arguments):
        return [len(noun) ** self.power for noun in arguments]
"""
USER = """
import sys
import longer  # before the registry has loaded it
from rsp_ui.cli import cli
from streamlit.testing.v1 import AppTest

cli(["prefer", "eat", "--corpus", "pairs.csv", "--model", "long", "--set", "power=2", "--format", "csv"], standalone_mode=False)
app = AppTest.from_file(sys.argv[1], default_timeout=120)
app.query_params.update({"model": "long", "long.power": "2"})
app.run()
assert not app.exception and not app.error
print(app.sidebar.selectbox("model").value, app.session_state["_chosen"].model.power)
"""


def test_an_installed_package_adds_a_model_to_the_command_and_the_dashboard(tmp_path):
    wheel, info = tmp_path / "longer-1-py3-none-any.whl", "longer-1.dist-info"
    with zipfile.ZipFile(wheel, "w") as files:
        files.writestr("longer.py", PLUGIN)
        files.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\nName: longer\nVersion: 1\n")
        files.writestr(
            f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
        files.writestr(f"{info}/RECORD", "")
        points = "long = longer:Length\nbroken = absent:Model\nrsp = longer:Length\n"
        files.writestr(f"{info}/entry_points.txt", f"[rsp_explorer.models]\n{points}")
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-index",
        "--target",
        tmp_path / "site",
    ]
    subprocess.run([*install, wheel], check=True)
    (tmp_path / "pairs.csv").write_text("verb,noun\neat,pie\neat,bread\n")
    root = str(app_folder())
    result = subprocess.run(
        [sys.executable, "-c", USER, f"{root}/tests/ui/entry.py"],
        env={**os.environ, "PYTHONPATH": os.pathsep.join([str(tmp_path / "site"), root])},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    assert "eat,bread,1,25.0" in result.stdout
    assert result.stdout.endswith("long 2.0\n")
    assert "“broken” is left out" in result.stderr
    assert "“rsp” is left out" in result.stderr
