"""The taxonomy models, on a taxonomy small enough to work out by plain recursion."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency

from rsp_core import load_corpus, load_taxonomy, make_model
from rsp_core.corpora.catalog import wordnet
from rsp_core.errors import InputError, UnavailableError
from rsp_core.models.wordnet.classes import classes_of
from rsp_core.models.wordnet.tree import unfold
from tests.support import all_scores, corpus_of

PARENTS = {
    "thing": [],
    "food": ["thing"],
    "animal": ["thing"],
    "baked": ["food"],
    "meat": ["food"],
    "bird": ["animal"],
    "pet": ["animal"],
    "CAKE": ["baked"],
    "PIE": ["baked"],
    "BEEF": ["meat"],
    "POULTRY": ["meat"],
    "HEN": ["bird"],
    "PARROT": ["bird", "pet"],
    "DOG": ["pet"],
}
SENSES = {
    "cake": ["CAKE"],
    "pie": ["PIE"],
    "beef": ["BEEF"],
    "chicken": ["POULTRY", "HEN"],
    "parrot": ["PARROT"],
    "dog": ["DOG"],
}
PAIRS = (
    "eat cake 30, eat pie 22, eat beef 3, eat chicken 8, bake cake 9, bake pie 7, feed dog 25, "
    "feed parrot 6, feed chicken 10, see dog 4, see cake 3, see beef 9, see parrot 2"
)


def taxonomy(parents=PARENTS, senses=SENSES):
    rows = [
        (c, "|".join(above), "|".join(w for w in senses if c in senses[w]))
        for c, above in parents.items()
    ]
    return load_taxonomy(pd.DataFrame(rows, columns=["concept", "parents", "words"]))


@pytest.fixture
def corpus():
    return corpus_of(PAIRS).with_taxonomy(taxonomy())


def above(concept):
    return {concept}.union(*map(above, PARENTS[concept]))


def table(corpus):
    return (
        corpus["dobj"]
        .to_frame()
        .pivot(index="predicate", columns="argument", values="count")
        .fillna(0)
    )


def test_resnik(corpus):
    counts = table(corpus)
    classes = {noun: set().union(*map(above, SENSES[noun])) for noun in counts}
    by_class = pd.DataFrame(
        {c: sum(counts[n] / len(classes[n]) for n in counts if c in classes[n]) for c in PARENTS}
    )
    prior, expected = by_class.sum() / by_class.sum().sum(), []
    for _, row in by_class.iterrows():
        given = row[row > 0] / row.sum()
        terms = given * np.log(given / prior[given.index])
        expected.append(
            [max(terms[c] / terms.sum() for c in classes[n] if c in terms) for n in counts]
        )
    np.testing.assert_allclose(all_scores(make_model("resnik").fit(corpus)), expected, rtol=1e-9)


@pytest.mark.parametrize("alpha", [0.0005, 0.05, 0.995])
def test_clark_weir(corpus, alpha):
    counts = table(corpus)
    own = pd.DataFrame(
        {
            c: sum(
                (counts[n] / len(SENSES[n]) for n in counts if c in SENSES[n]), 0 * counts["dog"]
            )
            for c in PARENTS
        }
    )
    under = pd.DataFrame(
        {c: own[[s for s in PARENTS if c in above(s)]].sum(axis=1) for c in PARENTS}
    )

    def test(verb, parent):
        sisters = under[[c for c in PARENTS if parent in PARENTS[c]]]
        if not sisters.loc[verb].any():
            return 0, 1
        return tuple(
            chi2_contingency([sisters.loc[verb], sisters.drop(verb).sum()], correction=False)
        )[:2]

    def top(verb, concept):
        if not PARENTS[concept]:
            return concept
        parent = min(PARENTS[concept], key=lambda candidate: test(verb, candidate)[0])
        return concept if test(verb, parent)[1] < alpha else top(verb, parent)

    expected = []
    for verb in counts.index:
        weight = {
            s: under.loc[verb, top(verb, s)] / under[top(verb, s)].sum() * own[s].sum()
            for s in PARENTS
        }
        expected.append([max(weight[s] for s in SENSES[n]) / sum(weight.values()) for n in counts])
    np.testing.assert_allclose(
        all_scores(make_model("clark-weir", alpha=alpha).fit(corpus)), expected
    )


def test_li_abe_merges_as_in_their_figure_8():
    """With S = 35, leaves of 4, 0 and 4 cost 32.73 apart and 32.28 merged."""
    parents = {"all": [], "three": ["all"], "rest": ["all"]}
    senses = {"a": ["three"], "b": ["three"], "c": ["three"], "x": ["rest"], "y": ["rest"]}

    def scores(counts):
        corpus = corpus_of(f"{counts}, other b 1, other y 1").with_taxonomy(
            taxonomy(parents, senses)
        )
        return make_model("li-abe").fit(corpus).score("v", list("abcxy")) * 35

    np.testing.assert_allclose(scores("v a 4, v c 4, v x 27"), [8 / 3, 8 / 3, 8 / 3, 27, 0])
    # One more observation on each side tips it: 35.77 apart, 36.49 merged.
    np.testing.assert_allclose(scores("v a 5, v c 5, v x 25"), [5, 0, 5, 25, 0])


def test_li_abe_finds_the_cheapest_of_all_cuts(corpus):
    model = make_model("li-abe").fit(corpus)
    tree = model.tree

    def cuts(node):
        below = [[]]
        for child in np.flatnonzero(tree.parent[1:] == node) + 1:
            below = [left + right for left in below for right in cuts(child)]
        return [[node], *filter(None, below)]

    for counts in model._node_counts(np.arange(4)).T:
        total, sizes = counts[0], tree.sizes[:, 0]
        costs = np.log2(total) / 2 - counts * np.log2(np.maximum(counts, 1e-9) / total / sizes)
        cheapest = min(cuts(0), key=lambda cut, costs=costs: costs[cut].sum())
        assert sorted(cheapest) == np.flatnonzero(tree.cut(tree.splits(counts[:, None]))).tolist()
    np.testing.assert_allclose(all_scores(model).sum(axis=1), 1)


def test_a_tree_keeps_each_nouns_count_whole(corpus):
    tree = unfold(classes_of(corpus, "dobj"))
    np.testing.assert_allclose(tree.leaves.sum(axis=1), 1)
    assert tree.sizes[0, 0] == 8  # chicken has two senses, and the parrot two parents


def test_pac_with_one_cluster_and_much_data_gives_the_noun_frequencies():
    corpus = corpus_of("eat cake 6000, eat pie 1000, eat beef 2500, eat dog 500").with_taxonomy(
        taxonomy()
    )
    model = make_model("pac", clusters=1).fit(corpus)
    np.testing.assert_allclose(
        model.score("eat", ["cake", "pie", "beef", "dog"]), [0.6, 0.1, 0.25, 0.05], rtol=1e-3
    )


def test_pac_reaches_an_unseen_noun_through_its_class():
    senses = {f"{kind}{number}": [kind] for kind in ("food", "pet") for number in range(12)}
    pairs = [
        f"{verb} {kind}{number} 20"
        for verb, kind in (("eat", "food"), ("feed", "pet"))
        for number in range(11)
    ]
    classes = taxonomy({"thing": [], "food": ["thing"], "pet": ["thing"]}, senses)
    corpus = corpus_of(", ".join([*pairs, "see food11 1"])).with_taxonomy(classes)
    model = make_model("pac", clusters=2, min_count=2).fit(corpus)
    np.testing.assert_allclose(all_scores(model).sum(axis=1), 1, rtol=1e-4)
    # Witten–Bell: 220 observations of 11 kinds, among 12 nouns.
    expected = np.array([20 + 11 / 12, 11 / 12, 0]) / (220 + 11)
    np.testing.assert_allclose(model.score("eat", ["food0", "food11", "pet0"]), expected, atol=1e-4)
    assert model.describe("eat")[0].table["classes"][0].startswith("food")


def test_the_bundled_wordnet_is_whole():
    whole = wordnet()
    assert len(whole.names) == 82_115
    assert whole.names[0] == "entity.n.01"
    assert sum(len(parents) > 1 for parents in whole.parents) == 2_213
    assert len(whole.senses["dog"]) == 7


def test_a_noun_outside_the_taxonomy_is_uncovered():
    scores = (
        make_model("resnik")
        .fit(corpus_of("eat cake 5, eat blorf 1"))
        .score("eat", ["cake", "blorf"])
    )
    assert np.isnan(scores).tolist() == [False, True]


@pytest.mark.parametrize("name", ["resnik", "li-abe", "clark-weir", "pac"])
def test_german_needs_a_taxonomy_of_its_own(name):
    with pytest.raises(UnavailableError, match="taxonomy"):
        make_model(name).fit(load_corpus("german"))


def test_a_users_taxonomy_from_a_file(tmp_path):
    path = tmp_path / "classes.csv"
    path.write_bytes(
        "Klassen\nConcept;Parents;Words\nObst;Essen;Apfel|Birne\nGebäck;Essen;Brötchen\nTier;;Hund\n".encode(
            "cp1252"
        )
    )
    corpus = corpus_of(
        "essen apfel 9, essen brötchen 9, kaufen birne 1, kaufen hund 9"
    ).with_taxonomy(load_taxonomy(path))
    pear, dog = make_model("resnik").fit(corpus).score("essen", ["birne", "hund"])
    assert pear > dog


def test_a_cycle_is_named():
    with pytest.raises(InputError, match="cycle"):
        taxonomy({"a": ["b"], "b": ["a"]}, {"x": ["a"]})
