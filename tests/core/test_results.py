"""Items, breakdowns and differences, against plain versions."""

import numpy as np
import pytest
from scipy.stats import spearmanr

import rsp_core
from rsp_core import RSP, SettingError
from rsp_core.evaluation.results import GROUPINGS

MODELS = ["rsp", "frequency"]


@pytest.fixture(scope="module")
def accuracy(small):
    task = rsp_core.make_task(small, test=small["dobj"].to_frame().iloc[::5], draws=7)
    return rsp_core.compare(MODELS, task)


@pytest.fixture(scope="module")
def agreement(small):
    pairs = small["dobj"].to_frame().iloc[::3].rename(columns={"count": "rating"})
    pairs.loc[0, "argument"] = "blorf"
    return rsp_core.compare_ratings(MODELS, small, rsp_core.load_ratings(pairs))


def members(items, by, name):
    if by == "predicate":
        return items[items[by] == name]
    ends = [int(end.replace(",", "")) for end in name.split("–")]
    return items[items[by].between(ends[0], ends[-1])]


def test_each_pair_has_its_score_and_its_strongest_confounder(accuracy):
    task, items = accuracy.task, accuracy.items().query("model == 'rsp' and confounder == 'random'")
    model = RSP().fit(task.training)
    for item, drawn in zip(items.itertuples(), task.cells("dev")[1]["random"], strict=True):
        nouns = model.counts.arguments.words[drawn]
        own, *others = model.score(item.predicate, [item.argument, *nouns])
        assert item.score == pytest.approx(own, rel=1e-4)
        assert item.pair_acc == pytest.approx(np.mean(own > np.array(others)))
        assert item.strongest_confounder == nouns[np.argmax(others)]
        assert (
            item.argument_frequency
            == model.counts.column(model.counts.arguments.position(item.argument)).sum()
        )
    assert items["pair_acc"].mean() == pytest.approx(accuracy.summary()["macro_acc"][0])


@pytest.mark.parametrize("by", GROUPINGS)
def test_accuracy_by_group(accuracy, by):
    table, items = accuracy.breakdown(by), accuracy.items().groupby(["model", "confounder"])
    for row in table.to_dict("records"):
        own = members(items.get_group((row["model"], row["confounder"])).dropna(), by, row[by])
        assert (row["n"], row["macro_acc"]) == (len(own), pytest.approx(own["pair_acc"].mean()))
    assert table["n"].sum() == accuracy.summary()["n"].sum()


@pytest.mark.filterwarnings("ignore:An input array is constant")
@pytest.mark.parametrize("by", GROUPINGS)
def test_correlation_by_group(agreement, by):
    table, items = agreement.breakdown(by), agreement.items().dropna().groupby("model")
    for row in table.to_dict("records"):
        own = members(items.get_group(row["model"]), by, row[by])
        expected = spearmanr(own["score"], own["rating"]).statistic if len(own) > 2 else np.nan
        assert (row["n"], row["spearman"]) == (len(own), pytest.approx(expected, nan_ok=True))
    assert table["n"].sum() == 2 * (len(agreement.pairs) - 1)


def test_differences_are_the_items_that_only_one_model_gets_right(accuracy, agreement):
    wins = accuracy.items().pivot(
        index=["predicate", "argument", "confounder"], columns="model", values="pair_acc"
    )
    gaps = (
        agreement.items()
        .pivot(index=["predicate", "argument"], columns="model", values="gap")
        .abs()
    )
    for right, wrong in (MODELS, MODELS[::-1]):
        for results, expected in [
            (accuracy, wins.index[(wins[right] > 0.5) & (wins[wrong] < 0.5)]),
            (agreement, gaps.index[(gaps[right] <= 0.25) & (gaps[wrong] > 0.25)]),
        ]:
            found = results.differences().query("right == @right")
            assert len(found)
            assert set(found.set_index(expected.names).index) == set(expected)
            assert found["margin"].is_monotonic_decreasing


def test_wrong_names_are_refused(accuracy):
    for ask in (
        lambda: accuracy.breakdown("verb"),
        lambda: accuracy.differences("lda"),
        lambda: accuracy.differences("rsp", "rsp"),
        lambda: accuracy.summary("lda"),
    ):
        with pytest.raises(SettingError):
            ask()
