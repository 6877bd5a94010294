"""Algorithm 1 against a dense float64 version written straight from the formulas."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.special import rel_entr

from rsp_core import RSP, load_corpus
from rsp_core.numeric import linalg
from rsp_core.runtime.cache import CACHE
from rsp_core.walk import distance, propagation, transition
from tests.support import all_scores, corpus_of


def rank(counts, name, alpha1, alpha2):
    joint = counts / counts.sum()
    lift = joint / np.outer(joint.sum(1), joint.sum(0))
    with np.errstate(divide="ignore"):
        values = {
            "ct": counts,
            "cp": counts / counts.sum(1, keepdims=True),
            "mi": np.maximum(np.log(lift), 0),
            "td": counts * np.log(len(counts) / (counts > 0).sum(0)),
            "ar": joint**alpha1 * lift**alpha2,
        }[name]
    return np.where(counts > 0, values, 0)


def similarity(r, name):
    units, shares = r / np.linalg.norm(r, axis=1, keepdims=True), r / r.sum(1, keepdims=True)
    if name == "cosine":
        return units @ units.T
    if name == "jaccard":
        return np.array([np.minimum(u, r).sum(1) / np.maximum(u, r).sum(1) for u in r])
    if name == "euclidean":
        return np.array([1 - np.linalg.norm(u - units, axis=1) / np.sqrt(2) for u in units])
    skew = np.array([rel_entr(p, 0.9 * shares + 0.1 * p).sum(1) for p in shares])
    return 1 - (skew + skew.T) / 2 / np.log(10)


def textbook(model):
    counts = model.counts.matrix.toarray()
    r = rank(counts, model.ranking, model.alpha1, model.alpha2)
    weights = np.where(r @ r.T > 0, np.abs(similarity(r, model.distance)) ** model.delta, 0)
    step = weights / weights.sum(1, keepdims=True)
    collected = r if model.mode == "pp" else rank(counts, "cp", 0, 0)
    return (1 - model.d) * step @ np.linalg.solve(np.eye(len(r)) - model.d * step, collected)


def zipf_corpus(seed):
    random = np.random.default_rng(seed)
    words = {
        "predicate": random.zipf(1.4, 20_000) % 90,
        "argument": random.zipf(1.25, 20_000) % 400,
    }
    pairs = pd.DataFrame({side: [f"w{n}" for n in numbers] for side, numbers in words.items()})
    return load_corpus(pairs)


def assert_matches_textbook(model):
    """By each way of scoring: all verbs at once, one verb, and one noun."""
    expected, counts = textbook(model), model.counts
    np.testing.assert_allclose(all_scores(model), expected, rtol=1e-4)
    for at in (0, 7, -1):
        np.testing.assert_allclose(
            model.score_arguments(counts.predicates.words[at]), expected[at], rtol=1e-4
        )
        np.testing.assert_allclose(
            model.score_predicates(counts.arguments.words[at]), expected[:, at], rtol=1e-4
        )


@pytest.mark.parametrize(
    ("ranking", "distance", "mode"),
    list(
        product(
            ["ct", "cp", "mi", "td", "ar"], ["cosine", "jaccard", "euclidean", "kl"], ["pp", "cp"]
        )
    ),
)
def test_every_combination_of_functions(ranking, distance, mode):
    assert_matches_textbook(RSP(ranking=ranking, distance=distance, mode=mode).fit(zipf_corpus(0)))


@pytest.mark.parametrize(
    ("alpha1", "alpha2", "delta", "d"), list(product([0, 1], [0, 1], [0, 8], [0, 0.99]))
)
def test_the_sliders_ends(alpha1, alpha2, delta, d):
    assert_matches_textbook(RSP(alpha1=alpha1, alpha2=alpha2, delta=delta, d=d).fit(zipf_corpus(1)))


@pytest.mark.parametrize("seed", range(12))
def test_random_settings(seed):
    random = np.random.default_rng(seed)
    settings = {name: random.choice(p.options).item() for name, p in RSP.parameters().items()}
    model = RSP(**settings).fit(zipf_corpus(seed))
    assert_matches_textbook(model)
    assert model.walk("w1").sum() == pytest.approx(1)
    alike = model.similarities[:]
    np.testing.assert_array_equal(alike, alike.T)
    assert 0 <= alike.min() <= alike.max() <= 1 + 1e-5


def test_d_next_to_one():
    linalg.warm_up()
    assert_matches_textbook(RSP(d=0.999999).fit(zipf_corpus(2)))


@pytest.mark.parametrize("d", [0.005, 0.5])
def test_a_long_chain_of_faint_links_reaches_its_end(d):
    """Far below float32's floor, and for enough verbs at once that the system is factorised."""
    chain = ", ".join(f"v{n:02} n{n:02} 9, v{n:02} n{n + 1:02} 1" for n in range(70))
    model = RSP(ranking="ct", d=d, delta=1).fit(corpus_of(chain))
    expected = textbook(model)
    assert 0 < expected[0, -1] < 1e-70
    np.testing.assert_allclose(all_scores(model), expected, rtol=1e-4)


def test_many_verbs_iterate_in_blocks_where_factorising_would_not_fit(monkeypatch):
    monkeypatch.setattr(propagation, "FACTORISING", 1e12)
    monkeypatch.setattr(propagation, "_AT_ONCE", 40)
    assert_matches_textbook(RSP(d=0.3).fit(zipf_corpus(3)))


@pytest.mark.parametrize("relation", ["nsubj", "amod", "pp_with"])
def test_other_relations(small, relation):
    assert_matches_textbook(RSP().fit(small, relation))


@pytest.mark.parametrize("name", ["cosine", "jaccard", "euclidean", "kl"])
def test_only_verbs_that_share_a_noun_are_linked(name):
    corpus = corpus_of("eat cake 2, eat pie 1, bake cake 4, bake pie 2, read book 1")
    model = RSP(ranking="ct", delta=0, d=0, distance=name).fit(corpus)
    assert model.walk("eat").tolist() == [0.5, 0.5, 0]
    assert model.neighbours("read").empty
    assert model.similarity(["eat", "bake"])[0, 1] == pytest.approx(
        0.5 if name == "jaccard" else 1, rel=1e-5
    )


def test_a_slider_recomputes_only_the_stages_after_it(small, monkeypatch):
    calls = []

    def counting(module, name):
        original = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given: calls.append(name) or original(*given))

    counting(distance, "all_pairs")
    counting(transition, "graph_of")
    CACHE.clear()
    for settings, expected in [
        ({}, ["all_pairs", "graph_of"]),
        ({"d": 0.3}, []),
        ({"mode": "cp"}, []),
        ({"delta": 3}, ["graph_of"]),
        ({"alpha1": 0.5}, ["all_pairs", "graph_of"]),
    ]:
        calls.clear()
        RSP(**settings).fit(small).prefer("v1")
        assert calls == expected


def test_an_explanation_adds_up_to_the_score(small):
    model = RSP(d=0.3).fit(small)
    parts = model.explain("v1", "cake", top=1000)[0].table
    assert (parts["probability"] * parts["preference"]).sum() == pytest.approx(
        model.score("v1", "cake")[0]
    )
    assert parts["share"].sum() == pytest.approx(1)


def test_real_counts_at_the_extremes():
    """Real counts span far more orders of magnitude than made-up ones."""
    pairs = load_corpus("english")["dobj"].to_frame()
    verbs = pairs["predicate"].drop_duplicates().sample(250, random_state=0)
    corpus = load_corpus(pairs[pairs["predicate"].isin(verbs)])
    for settings in product([0, 1], [0, 1], [1.75, 8], [0.005, 0.99]):
        names = "alpha1", "alpha2", "delta", "d"
        assert_matches_textbook(RSP(**dict(zip(names, settings, strict=True))).fit(corpus))
