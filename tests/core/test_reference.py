"""Figures that an independent prototype got on the reference counts."""

import numpy as np
import pytest

from rsp_core import RSP, correlate, evaluate, load_corpus, load_ratings, make_model, make_task
from rsp_core.corpora.catalog import data_file, rating_sets


@pytest.fixture(scope="module")
def reference(shared):
    return load_corpus(shared / "data" / "english-counts.parquet")


@pytest.fixture(scope="module")
def ewt():
    return load_corpus(data_file("ewt-counts.tsv"))


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, [0.582544, 0.159094, 0.010968]),
        ({"delta": 3, "d": 0.5}, [1.355221, 0.161430, 0.002151]),
    ],
)
def test_the_scores_of_eat(reference, settings, expected):
    scores = RSP(**settings).fit(reference).score("eat", ["food", "spaghetti", "democracy"])
    np.testing.assert_allclose(scores, expected, rtol=1e-4, atol=5e-7)


def test_the_papers_four_steps(reference, ewt):
    task = make_task(reference, test=ewt)
    models = {
        spec: make_model(spec)
        for spec in ("frequency", "rsp:naive", "rsp:rank", "rsp:pp", "rsp:delta")
    }
    table = evaluate(models, task, "all").query("confounder == 'random'")
    assert len(task.pairs) == 6_376
    np.testing.assert_allclose(100 * table["macro_acc"], [64.9, 70.3, 71.3, 77.6, 80.8], atol=0.6)


@pytest.mark.parametrize(
    ("name", "keep", "rho", "covered"),
    [
        ("pado", False, 0.48, 186),
        ("pado", True, 0.56, 186),
        ("mcrae", False, 0.25, 639),
        ("mcrae", True, 0.38, 639),
    ],
)
def test_correlations(reference, human_ratings, name, keep, rho, covered):
    row = correlate({"rsp": RSP()}, reference, load_ratings(name), keep).iloc[0]
    assert row["spearman"] == pytest.approx(rho, abs=0.025)
    assert row["n"] == pytest.approx(covered, abs=2)


def test_every_rating_set_loads_whole(human_ratings):
    sizes = {name: len(load_ratings(name).items) for name in rating_sets()}
    assert list(sizes.values()) == [
        212,
        202,
        414,
        722,
        722,
        1444,
        2000,
        2000,
        2000,
        248,
        277,
        806,
        200,
        300,
        1733,
    ]
    assert load_ratings("sp10k-adjectives").items.iloc[0].tolist() == ["amod", "long", "time", 7.5]


def test_the_bundled_counts_do_no_worse_than_the_reference_counts(reference, ewt):
    """On the development half of the pairs that both cover."""
    corpora, pairs = (load_corpus("english"), reference), ewt["dobj"].to_frame()
    for counts in (corpus["dobj"] for corpus in corpora):
        pairs = pairs[
            (counts.predicates.find(pairs["predicate"]) >= 0)
            & (counts.arguments.find(pairs["argument"]) >= 0)
        ]
    new, old = (
        evaluate({"rsp": RSP()}, make_task(corpus, test=load_corpus(pairs)))["macro_acc"]
        for corpus in corpora
    )
    assert (new >= old).all()
