"""Each model against a plain version of its formula."""

from itertools import product

import numpy as np
import pytest
from scipy.spatial.distance import jensenshannon
from scipy.special import rel_entr
from scipy.stats import chi2_contingency, kendalltau

from rsp_core import make_model
from rsp_core.errors import UnavailableError
from rsp_core.models.lsc import expectation_maximisation
from tests.support import NOUNS, all_scores, corpus_of


def dense(corpus, relation="dobj"):
    """All relations of the small corpus have the same nouns."""
    return corpus[relation].matrix.toarray()


def shares(matrix):
    return matrix / matrix.sum(-1, keepdims=True)


def test_frequency(small):
    np.testing.assert_allclose(
        all_scores(make_model("frequency").fit(small))[4], shares(dense(small).sum(0))
    )


@pytest.mark.parametrize("k", [3, 1000])
def test_dagan(small, k):
    p = shares(dense(small))
    expected = []
    for verb, own in enumerate(p):
        divergence = {
            other: jensenshannon(own, p[other]) ** 2 for other in range(len(p)) if other != verb
        }
        nearest = sorted(divergence, key=divergence.get)[:k]
        expected.append(
            shares(np.array([10 ** (-7 * divergence[o]) for o in nearest])) @ p[nearest]
        )
    np.testing.assert_allclose(
        all_scores(make_model("dagan", beta=7, k=k).fit(small)), expected, rtol=1e-4
    )


@pytest.fixture(scope="module")
def likelihood_ratios(small):
    contexts = np.vstack([dense(small, name) for name in small.relations if name != "amod"]).T
    ratios = np.zeros_like(contexts)
    for noun, context in zip(*contexts.nonzero(), strict=True):
        both = contexts[noun, context]
        row = contexts[noun].sum()
        column = contexts[:, context].sum()
        table = [[both, row - both], [column - both, contexts.sum() - row - column + both]]
        test = chi2_contingency(table, correction=False, lambda_="log-likelihood")
        ratios[noun, context] = test.statistic * (both > test.expected_freq[0, 0])
    return contexts, ratios


@pytest.mark.parametrize(
    ("weighting", "name"),
    list(product(["freq", "discr", "uni"], ["ngcm", "cosine", "jaccard", "lin"])),
)
def test_erk(small, likelihood_ratios, weighting, name):
    contexts, ratios = likelihood_ratios
    vectors = ratios[:, np.argsort(-contexts.sum(0), kind="stable")[:100]]
    unit = lambda v: v / np.linalg.norm(v)  # noqa: E731
    measure = {
        "ngcm": lambda a, b: np.exp(-np.linalg.norm(unit(a) - unit(b))),
        "cosine": lambda a, b: unit(a) @ unit(b),
        "jaccard": lambda a, b: np.minimum(a, b).sum() / np.maximum(a, b).sum(),
        "lin": lambda a, b: (a + b)[a * b > 0].sum() / (a + b).sum(),
    }[name]
    counts, rarity = dense(small), np.log(contexts.shape[1] / (contexts > 0).sum(1))
    weights = {"freq": counts, "uni": counts > 0, "discr": (counts > 0) * rarity}[weighting]
    expected = shares(weights) @ [[measure(a, b) for a in vectors] for b in vectors]
    model = make_model("erk", weighting=weighting, similarity=name, contexts=100)
    np.testing.assert_allclose(all_scores(model.fit(small)), expected, rtol=1e-4)


def tau(profile, noun):
    either = (profile > 0) | (noun > 0)
    return np.nan_to_num(kendalltau(profile[either], noun[either]).statistic)


@pytest.mark.parametrize(
    ("properties", "weighting", "measure"),
    [
        *product(["all"], ["freq", "log", "prob", "tf-idf"], ["cosine", "skew", "tau", "jaccard"]),
        *product(["adjectives", "verbs"], ["freq"], ["tau"]),
        ("prepositions", "log", "cosine"),
    ],
)
def test_second_order(small, properties, weighting, measure):
    weigh = {
        "freq": lambda m: m,
        "log": np.log1p,
        "prob": shares,
        "tf-idf": lambda m: m * np.log(len(m) / (m > 0).sum(0)),
    }[weighting]
    compare = {
        "cosine": lambda p, n: p @ n / np.linalg.norm(p) / np.linalg.norm(n),
        "skew": lambda p, n: -rel_entr(shares(n), 0.9 * shares(p) + 0.1 * shares(n)).sum(),
        "jaccard": lambda p, n: (
            np.minimum(shares(p), shares(n)).sum() / np.maximum(shares(p), shares(n)).sum()
        ),
        "tau": tau,
    }[measure]
    kinds = {
        "adjectives": dense(small, "amod").T,
        "verbs": dense(small).T,
        "prepositions": dense(small, "pp_with").sum(0)[:, None],
    }
    nouns = weigh(np.hstack(list(kinds.values())) if properties == "all" else kinds[properties])
    expected = [
        [compare(profile, noun) for noun in nouns] for profile in (weigh(dense(small)) @ nouns)[:4]
    ]
    model = make_model("second-order", properties=properties, weighting=weighting, measure=measure)
    # Sums that are equal on paper can differ in the last bit, which τ takes for an order.
    slack = 5e-3 if measure == "tau" and weighting != "freq" else 1e-7
    np.testing.assert_allclose(all_scores(model.fit(small))[:4], expected, rtol=1e-4, atol=slack)


def test_second_order_tau_where_the_profile_lacks_properties():
    corpus = corpus_of("a x 3, a y 1, b x 1, b z 2, c z 2, c w 1, d w 4, e w 1, e v 2, d z 2")
    counts = dense(corpus)
    expected = [[tau(profile, noun) for noun in counts.T] for profile in counts @ counts.T]
    model = make_model("second-order", weighting="freq", measure="tau")
    np.testing.assert_allclose(all_scores(model.fit(corpus)), expected)


def test_second_order_says_which_properties_it_lacks():
    with pytest.raises(UnavailableError, match="amod"):
        make_model("second-order", properties="adjectives").fit(corpus_of("eat cake 1"))


def test_lsc_takes_the_steps_of_plain_em(small):
    counts, random = dense(small), np.random.default_rng(3)
    joint, emission = random.random((len(counts), 4)), random.random((counts.shape[1], 4))
    joint, emission = joint / joint.sum(), emission / emission.sum(0)
    for _ in range(10):
        shared_out = counts[:, :, None] * shares(joint[:, None] * emission)
        joint = shared_out.sum(1) / counts.sum()
        emission = shared_out.sum(0) / shared_out.sum((0, 1))
    model = make_model(
        "lsc", clusters=4, iterations=10, seed=3, probability="joint", relations="one"
    )
    np.testing.assert_allclose(
        all_scores(model.fit(small)), joint @ emission.T, rtol=1e-3, atol=1e-9
    )


@pytest.mark.parametrize("seed", range(3))
def test_lsc_likelihood_never_falls(small, seed):
    likelihoods = expectation_maximisation(small["dobj"].matrix, 8, 40, seed)["likelihoods"]
    assert (np.diff(likelihoods) > -1e-6 * abs(likelihoods[0])).all()


def test_lsc_on_all_relations_knows_this_relations_verbs(small):
    model = make_model("lsc", clusters=20, relations="all").fit(small, "nsubj")
    assert set(model.prefer("v1", 5)["argument"]) <= set(NOUNS[1].split())


def test_lda_with_one_topic_is_the_smoothed_noun_distribution(small):
    totals = dense(small).sum(0)
    expected = shares(totals + 200 / len(totals))
    np.testing.assert_allclose(
        all_scores(make_model("lda", topics=1, sweeps=10).fit(small))[2], expected, rtol=1e-4
    )
    bayes = all_scores(make_model("lda:bayes", topics=1, sweeps=10).fit(small))[2]
    np.testing.assert_allclose(bayes, expected / (expected + shares(totals)), rtol=1e-4)


def test_lda_finds_separate_topics():
    corpus = corpus_of(
        "eat cake 3000, eat pie 1000, bake cake 3000, bake pie 1000, read book 4000, write book 4000"
    )
    model = make_model("lda", topics=2, sweeps=100).fit(corpus)
    np.testing.assert_allclose(
        model.score("eat", ["cake", "pie", "book"]), [0.75, 0.25, 0], atol=0.03
    )


def test_ldas_sampler_draws_as_the_plain_one_does():
    from rsp_core.models.helpers.kernels import resample_topics

    random, topics, alpha, beta = np.random.default_rng(0), 21, 0.3, 0.2
    rows, columns, sizes = np.array([0, 0, 1, 2]), np.array([0, 2, 2, 1]), np.array([30, 1, 12, 7])
    ours = [
        np.full(50, -1, np.int16),
        *(np.zeros(shape, np.int32) for shape in ((3, topics), (3, topics), topics)),
    ]
    assigned, by_verb, by_noun, totals = (array.copy() for array in ours)
    for dice in random.random((6, 50), np.float32):
        for part in (slice(0, 17), slice(17, 50)):  # cut inside a cell
            resample_topics(
                rows, columns, np.r_[0, sizes.cumsum()], part.start, dice[part], *ours, alpha, beta
            )
        for at, (verb, noun) in enumerate(
            zip(rows.repeat(sizes), columns.repeat(sizes), strict=True)
        ):
            weights = np.ones(topics)
            if (old := assigned[at]) >= 0:
                for counted in (by_verb[verb], by_noun[noun], totals):
                    counted[old] -= 1
                weights = (by_verb[verb] + alpha) * (by_noun[noun] + beta) / (totals + 3 * beta)
            assigned[at] = np.searchsorted(weights.cumsum(), dice[at] * weights.sum())
            for counted in (by_verb[verb], by_noun[noun], totals):
                counted[assigned[at]] += 1
        np.testing.assert_array_equal(ours[0], assigned)


def test_ease_equals_stecks_noun_by_noun_form(small):
    x = np.log1p(dense(small))
    inverse = np.linalg.inv(x.T @ x + 30 * np.eye(x.shape[1]))
    expected = x @ (np.eye(len(inverse)) - inverse / np.diag(inverse))
    np.testing.assert_allclose(
        all_scores(make_model("ease", penalty=30).fit(small)), expected, rtol=1e-4, atol=1e-5
    )
