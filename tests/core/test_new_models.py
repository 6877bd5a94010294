"""The two-sided walk, the learned combination, and the personalised walks."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

from rsp_core import RSP, make_model
from rsp_core.errors import SettingError
from rsp_core.lookup import personal
from rsp_core.models.discriminative import rank_weights
from rsp_core.models.two_sided import TwoSided
from tests.support import NOUNS, all_scores, corpus_of, random_pairs

FOOD, DRINK, TEXTS = (set(group.split()) for group in NOUNS[:3])


def unit(rows):
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def ppmi(counts):
    with np.errstate(divide="ignore"):
        return np.maximum(np.log(counts * counts.sum() / np.outer(counts.sum(1), counts.sum(0))), 0)


def step(links, power):
    u, singular, _ = np.linalg.svd(unit(links), full_matrices=False)
    vectors = unit(u * np.sqrt(singular))
    weights = np.maximum(vectors @ vectors.T, 0) ** power
    return weights / weights.sum(1, keepdims=True)


@pytest.mark.parametrize("balance", [0, 0.3, 1])
def test_two_sided_against_a_dense_version(small, balance):
    counts = {name: small[name].matrix.toarray() for name in small.relations}
    own, preferences = counts["dobj"], RSP().fit(small).preferences.toarray()
    verb_step = step(np.hstack([2 * ppmi(own), ppmi(counts["nsubj"]), ppmi(counts["pp_with"])]), 2)
    noun_step = step(ppmi(np.vstack(list(counts.values())).T), 3)
    by_verbs, by_nouns = (
        side / (side @ own.sum(0) / own.sum())[:, None]
        for side in (verb_step @ preferences, preferences @ noun_step.T)
    )
    use = own.sum(1, keepdims=True) / own.sum(1).mean()
    expected = (
        (by_verbs + 0.1) ** (1 - balance)
        * (by_nouns + 0.03) ** balance
        * (1 + own) ** 0.4
        * use**0.1
    )
    expected *= (1 + counts["nsubj"] + counts["pp_with"]) ** 0.1
    np.testing.assert_allclose(
        all_scores(TwoSided(balance=balance, links="corpus").fit(small)), expected, rtol=1e-3
    )


def test_other_relations_tell_what_a_rare_noun_is_like():
    """A tart is an object only of "see", but the adjectives of food describe it."""
    tart = [
        ("dobj", "see", "tart", 1),
        ("dobj", "see", "truck", 1),
        *(("amod", f"v{n}", "tart", 5) for n in range(0, 60, 6)),
    ]
    pairs = random_pairs(seed=0)
    corpus = corpus_of(pd.concat([pairs, pd.DataFrame(tart, columns=pairs.columns)]))
    for_food, for_vehicles = (
        TwoSided(balance=1, links="corpus", dimensions=10).fit(corpus).score(["v0", "v4"], "tart")
    )
    assert for_food > 2 * for_vehicles
    for_food, for_vehicles = (
        TwoSided(balance=1, links="own", dimensions=10).fit(corpus).score(["v0", "v4"], "tart")
    )
    assert for_food < for_vehicles


def test_both_sides_of_a_score_are_explained(small):
    _, by_verbs, by_nouns = (
        exhibit.table for exhibit in TwoSided(dimensions=10).fit(small).explain("v1", "cocoa", 100)
    )
    assert all(int(verb[1:]) % 6 == 1 for verb in by_verbs["predicate"][:3])
    assert set(by_nouns["argument"][:3]) <= DRINK
    assert by_verbs["share"].sum() == pytest.approx(1) == by_nouns["share"].sum()


def test_the_learned_combination_explains_itself_by_its_own_weights(small):
    model = make_model("discriminative").fit(small)
    factors = model.explain("v1", "cocoa")[0].table
    assert "EASE" in factors["evidence"].tolist()
    np.testing.assert_allclose(factors["exponent"][:5], model.weights)


def test_the_ranking_weights_are_those_of_logistic_regression():
    leads = np.random.default_rng(0).normal([0.5, -0.2, 0], 1, size=(400, 3))
    signs = np.resize([1, -1], 400)
    plain = LogisticRegression(C=1 / 4, fit_intercept=False, tol=1e-8).fit(
        leads * signs[:, None], signs
    )
    np.testing.assert_allclose(rank_weights(leads, np.zeros(3), 4), plain.coef_[0], atol=1e-4)


def test_with_nothing_to_learn_from_the_combination_is_the_two_sided_walk():
    corpus = corpus_of("eat cake 3, eat pie 1, bake cake 2, read book 4")
    np.testing.assert_allclose(
        all_scores(make_model("discriminative").fit(corpus)),
        all_scores(TwoSided().fit(corpus)),
        rtol=1e-5,
    )


@pytest.fixture(scope="module")
def walker():
    pairs = random_pairs(seed=0)
    serve = [("dobj", "serve", noun, 4) for noun in sorted(FOOD | DRINK)]
    study = [("dobj", "study", noun, 4) for noun in sorted(TEXTS | DRINK)]
    return TwoSided(dimensions=10).fit(
        corpus_of(pd.concat([pairs, pd.DataFrame(serve + study, columns=pairs.columns)]))
    )


def test_a_blend_of_two_verbs(walker):
    assert set(personal.blend(walker, ["serve", "study"], top=8)["argument"]) <= DRINK
    either = set(personal.blend(walker, ["v0", "v2"], top=10, every=False)["argument"])
    assert either <= FOOD | TEXTS
    assert either & FOOD
    assert either & TEXTS


def test_a_new_verb_from_three_examples(walker):
    examples = ["book", "poem", "essay"]
    assert set(personal.blend(walker, nouns=examples, top=7)["argument"]) == TEXTS - set(examples)
    assert all(
        verb == "study" or int(verb[1:]) % 6 == 2
        for verb in personal.visited(walker, nouns=examples, top=5)["predicate"]
    )
    with pytest.raises(SettingError):
        personal.blend(walker)


def test_senses_part_food_from_drink(walker):
    senses = personal.senses(walker, "serve", groups=2, top=10)
    assert sorted(map(sorted, senses.groupby("sense")["argument"].agg(set))) == sorted(
        map(sorted, [FOOD, DRINK])
    )
    assert senses.groupby("sense")["weight"].first().sum() == pytest.approx(1)
    assert len(personal.senses(TwoSided().fit(corpus_of("eat cake 1")), "eat")) == 1
