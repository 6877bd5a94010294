import numpy as np
import pandas as pd
import pytest
from scipy.stats import kendalltau, spearmanr
from sklearn.metrics import roc_auc_score, roc_curve

from rsp_core import RSP, Model, correlate, evaluate, load_ratings, make_model, make_task
from rsp_core.errors import InputError, UnavailableError
from rsp_core.evaluation import correlation
from rsp_core.evaluation.disambiguation import run_trials
from rsp_core.evaluation.experiments import EXPERIMENTS, published
from rsp_core.evaluation.roles import role_reversals
from rsp_core.evaluation.setup import Setup
from rsp_core.evaluation.tuning import sweep, tune
from tests.support import COUNT_MODELS, corpus_of, counts_of, random_pairs


@pytest.fixture(scope="module")
def test_pairs():
    pairs = random_pairs(seed=5, draws=200).query("relation == 'dobj'")
    return pd.concat([pairs, pairs.head(3).assign(argument="blorf", predicate=["x", "y", "z"])])


@pytest.fixture(scope="module")
def task(small, test_pairs):
    return make_task(small, test=corpus_of(test_pairs))


@pytest.fixture(scope="module")
def rated(test_pairs):
    return load_ratings(test_pairs.rename(columns={"count": "rating"}))


def test_hidden_counts_cannot_reach_any_model(small, test_pairs, task):
    """Whatever the hidden pairs' counts were, training data, confounders and scores are the same."""
    pairs = small.to_frame().merge(
        test_pairs, on=["relation", "predicate", "argument"], how="left", suffixes=("", "_test")
    )
    pairs["count"] += 1000 * pairs.pop("count_test").notna()
    other = make_task(corpus_of(pairs), test=corpus_of(test_pairs))
    assert other.deleted > 0.9 > task.deleted > 0
    assert counts_of(other.training) == counts_of(task.training)
    assert not task.training["dobj"].count(task.pairs["predicate"], task.pairs["argument"]).any()
    for name in COUNT_MODELS:
        model = make_model(name).fit(small)  # even one that was fitted on everything before
        ours, theirs = (run_trials(model, each, "all")["random"] for each in (task, other))
        np.testing.assert_array_equal(ours.positives, theirs.positives)
        np.testing.assert_array_equal(ours.negatives, theirs.negatives)
        clean = make_model(name).fit(task.training)
        expected = clean.score(task.pairs["predicate"], task.pairs["argument"])
        np.testing.assert_allclose(ours.positives, expected, rtol=1e-3, atol=1e-6)
        assert model.corpus is small


def test_a_model_that_only_remembers_wins_nothing(small, task, rated):
    class Memory(Model):
        def block(self, rows, columns):
            return self.counts.matrix[rows][:, columns].toarray()

    remembering = Memory().fit(small)
    assert remembering.score(task.pairs["predicate"], task.pairs["argument"]).mean() > 1
    assert evaluate(remembering, task, "all")["macro_acc"].tolist() == [0, 0]
    assert "scores are all the same" in correlate(remembering, small, rated)["note"][0]


def test_test_pairs_come_from_a_path_or_a_table(small, test_pairs, task, tmp_path):
    path = tmp_path / "test.csv"
    test_pairs.to_csv(path, index=False)
    for given in (test_pairs, path, str(path)):
        pd.testing.assert_frame_equal(make_task(small, "object", given).pairs, task.pairs)
    for missing in ("missing.csv", tmp_path / "missing.csv", "heldout", ""):
        with pytest.raises(InputError):
            make_task(small, test=missing)


@pytest.mark.parametrize("verbs", [1, 4, 5])
def test_too_few_verbs_give_no_interval_and_say_why(small, verbs):
    pairs = small["dobj"].to_frame().query(f"predicate in {[f'v{n}' for n in range(verbs)]}")
    pairs = pairs.groupby("predicate").head(12 if verbs == 1 else 4)
    rated, models = load_ratings(pairs.rename(columns={"count": "rating"})), ["rsp", "frequency"]
    task = make_task(small, test=pairs)
    for table in (
        correlate(models, small, rated, keep_pairs=True),
        evaluate(models, task, "all"),
        sweep(RSP(), task, {"delta": [1]}) if verbs < 5 else evaluate(models, task, "all"),
    ):
        ends = table.filter(regex="_(low|high)$")
        assert (ends.isna() if verbs < 5 else ends.notna()).all(axis=None)
        assert table.filter(["spearman", "macro_acc"]).notna().all(axis=None)
        assert ("note" in table and "No interval" in table["note"][0]) == (verbs < 5)


def test_confounders_were_never_seen_and_are_no_test_pairs(small, task):
    nouns = task.training["dobj"].arguments.words
    taken = {pair[1:] for pair in counts_of(small) if pair[0] == "dobj"} | set(
        zip(task.pairs["predicate"], task.pairs["argument"], strict=True)
    )
    for drawn in task.confounders.values():
        for verb, columns in zip(task.pairs["predicate"], drawn, strict=True):
            assert not {(verb, nouns[column]) for column in columns if column >= 0} & taken


def test_nearest_confounders_are_next_in_frequency_after_the_deletion(task):
    counts = task.training["dobj"]
    totals = counts.argument_totals
    for pair, (higher, lower) in zip(
        task.pairs.itertuples(), task.confounders["nearest"], strict=True
    ):
        eligible = counts.row(pair.row) == 0
        eligible[task.pairs["column"][task.pairs["row"] == pair.row]] = False
        own = totals[pair.column]
        low = totals[lower] if lower >= 0 else 0
        high = totals[higher] if higher >= 0 else np.inf
        assert low <= own <= high
        assert not (eligible & (totals > low) & (totals < high) & (totals != own)).any()


def test_random_confounders_follow_frequency(small, test_pairs):
    task = make_task(small, test=corpus_of(test_pairs), draws=20_000)
    totals, drawn = task.training["dobj"].argument_totals, task.confounders["random"][0]
    shares = np.bincount(drawn, minlength=len(totals)) / len(drawn)
    np.testing.assert_allclose(shares, totals * (shares > 0) / totals[shares > 0].sum(), atol=0.01)


@pytest.mark.parametrize("name", ["rsp", "frequency", "li-abe"])
@pytest.mark.parametrize("kind", ["random", "nearest"])
def test_measures_against_plain_versions(task, name, kind):
    model = make_model(name).fit(task.training)
    counts, wins, instances = model.counts, [], []
    for pair, columns in zip(task.pairs.itertuples(), task.confounders[kind], strict=True):
        columns = [pair.column, *columns[columns >= 0]]
        own, *others = scores = model.score(pair.predicate, counts.arguments.words[columns]).astype(
            "f4"
        )
        wins.append(np.mean([own > other for other in others]))
        instances += zip(
            [True] + [False] * len(others), scores, counts.argument_totals[columns], strict=True
        )
    truth, scores, weights = zip(*instances, strict=True)

    row = evaluate({name: model}, task, "all").set_index("confounder").loc[kind]
    assert row["macro_acc"] == pytest.approx(np.mean(wins), abs=1e-3)
    assert row["micro_acc"] == pytest.approx(
        np.average(wins, weights=task.pairs["count"]), abs=1e-3
    )
    assert row["macro_auc"] == pytest.approx(roc_auc_score(truth, scores), abs=1e-3)
    assert row["micro_auc"] == pytest.approx(
        roc_auc_score(truth, scores, sample_weight=weights), abs=1e-3
    )
    assert row["coverage"] == pytest.approx(len(task.pairs) / (len(task.pairs) + 3))
    for measure in ("macro_acc", "micro_acc", "macro_auc", "micro_auc"):
        assert row[f"{measure}_low"] < row[measure] < row[f"{measure}_high"]
    if name == "frequency":  # its ties are exact
        curve = run_trials(model, task, "all")[kind].roc("micro").iloc[2:]
        expected = np.interp(
            curve["false_positives"], *roc_curve(truth, scores, sample_weight=weights)[:2]
        )
        np.testing.assert_allclose(curve["true_positives"], expected, atol=1e-9)


def test_the_auc_interval_is_that_of_a_plain_bootstrap(task):
    trials, random = run_trials(RSP(), task, "all")["nearest"], np.random.default_rng(0)
    valid, areas = ~np.isnan(trials.negatives), []
    beats = trials.positives[:, None] > trials.negatives[valid]
    for _ in range(1000):
        verbs = trials.verbs.max() + 1
        times = np.bincount(random.integers(verbs, size=verbs), minlength=verbs)[trials.verbs]
        areas.append(np.average(beats, weights=np.outer(times, times[np.nonzero(valid)[0]])))
    np.testing.assert_allclose(
        trials.auc("macro")[1:], np.quantile(areas, [0.025, 0.975]), atol=0.012
    )


def test_halves_part_the_pairs_by_seed(small, test_pairs, task):
    assert (task.half("dev") ^ task.half("test")).all()
    assert abs(task.half("dev").sum() - task.half("test").sum()) <= 1
    assert (
        make_task(small, test=corpus_of(test_pairs), seed=1).half("dev") != task.half("dev")
    ).any()


def test_the_lead_is_paired(task):
    table = evaluate({"a": RSP(), "b": RSP(delta=1.5)}, task).query("confounder == 'random'")
    a, b = table.itertuples()
    assert b.lead == pytest.approx(b.macro_acc - a.macro_acc)
    assert b.lead_high - b.lead_low < (b.macro_acc_high - b.macro_acc_low) / 2


def test_without_a_test_file_two_per_cent_are_held_out(small):
    task, counts = make_task(small), small["dobj"]
    assert len(task.pairs) == round(0.02 * counts.matrix.nnz)
    assert task.deleted == pytest.approx(task.pairs["count"].sum() / counts.total)
    assert "held out" in task.describe("dev")


def test_a_corpus_too_small_to_evaluate_says_so():
    with pytest.raises(UnavailableError, match="too small to evaluate"):
        make_task(corpus_of("eat cake 1, eat pie 2"))


@pytest.mark.parametrize("seed", range(4))
def test_resampled_correlations_against_scipy(seed, monkeypatch):
    random = np.random.default_rng(seed)
    x, y, groups = random.integers(9, size=(3, 80))
    times = random.integers(3, size=(5, 9)).astype(float)
    repeated = [(x.repeat(n), y.repeat(n)) for n in times[:, groups].astype(int)]
    np.testing.assert_allclose(
        correlation.spearman(x, y, times[:, groups]), [spearmanr(*r).statistic for r in repeated]
    )
    for most in (4000, 1):
        monkeypatch.setattr(correlation, "_MOST_PAIRWISE", most)
        np.testing.assert_allclose(
            correlation.kendall(x, y, groups, times), [kendalltau(*r).statistic for r in repeated]
        )


@pytest.mark.parametrize("keep", [False, True])
def test_correlation_with_rated_pairs_removed_or_kept(small, rated, keep):
    items = rated.items.iloc[:-3]
    corpus = small if keep else small.without("dobj", items["predicate"], items["argument"])
    scores = RSP().fit(corpus).score(items["predicate"], items["argument"])
    row = correlate({"rsp": RSP()}, small, rated, keep).iloc[0]
    assert row["spearman"] == pytest.approx(spearmanr(scores, items["rating"]).statistic)
    assert (row["n"], row["coverage"]) == (len(items), len(items) / len(rated.items))


def test_role_reversals():
    corpus = corpus_of(
        pd.DataFrame(
            {
                "relation": ["nsubj"] * 3 + ["dobj"] * 3,
                "verb": "chase",
                "noun": ["cat", "mouse", "fox"] * 2,
                "count": [9, 1, 5, 1, 9, 2],
            }
        )
    )
    rows = [("cat", 7, 2), ("mouse", 2, 6), ("fox", 2, 6), ("dog", 7, 3), ("ball", 4, 4)]
    items = [
        ("chase", noun, role, rating)
        for noun, *both in rows
        for role, rating in zip(("A0", "A1"), both, strict=True)
    ]
    rated = load_ratings(pd.DataFrame(items, columns=["verb", "noun", "role", "rating"]))
    (row,) = role_reversals(
        {"frequency": make_model("frequency")}, corpus, rated, True
    ).itertuples()
    # Cat and mouse are right, fox is wrong, and dog gets a coin.
    assert (row.n, row.overall_acc, row.coverage) == (4, 2.5 / 4, 3 / 4)
    assert row.role_acc == pytest.approx(2 / 3)


def test_tuning_finds_the_best_that_it_tried_and_sees_only_the_development_half(task):
    best, tried = tune(RSP(delta=0, d=0.9), task, fixed=["alpha1"])
    assert best.alpha1 == 0.2
    assert tried["mean_acc"].iloc[0] == pytest.approx(
        evaluate({"best": best}, task, "dev")["macro_acc"].mean()
    )
    assert (
        tried["mean_acc"].iloc[0]
        > tried.set_index("model").loc[RSP(delta=0, d=0.9).label, "mean_acc"]
    )


def test_a_sweep_gives_what_evaluation_gives(task):
    swept = sweep(RSP(), task, {"delta": [1, "2"], "d": [0, 0.5]}).query("delta == 2 and d == 0.5")
    assert (
        swept["macro_acc"].tolist()
        == evaluate({"one": RSP(delta=2, d=0.5)}, task)["macro_acc"].tolist()
    )


@pytest.mark.parametrize("name", [name for name in EXPERIMENTS if name != "roles"])
def test_every_experiment_runs_on_a_users_corpus(small, rated, name):
    result = EXPERIMENTS[name].run(Setup(small, ratings=(rated,)))
    figures = result.filter(["macro_acc", "spearman", "auc"])
    assert figures.shape[1] == 1
    assert figures.notna().all(axis=None)
    if name in ("table2", "table3"):
        assert set(published(name)["model"]) - {"rsp"} <= set(result["model"])
    if name == "slides":
        assert result.groupby(["relation", "family"]).size()["pp_with", "second-order"] == 2 * 64
