"""The judge on labels that it never saw, the words that it says, and where it says none."""

import re

import numpy as np
import pandas as pd
import pytest

from rsp_core import (
    RSP,
    check_stimuli,
    load_corpus,
    make_model,
    propose_stimuli,
    rank_in_words,
    verdict,
)
from rsp_core.corpora.events import parts_of
from rsp_core.lookup.flow import Flows
from rsp_core.models.event import formula, judge
from rsp_core.models.event.evidence import evidence_of
from rsp_core.models.event.scale import CANNOT_TELL, VERDICTS, Scale, scale_of
from rsp_core.models.event.space import packed_space, space_of, unpacked
from scripts.judge import calibration, frozen, items
from tests.support import require_pipeline


@pytest.fixture(scope="module")
def english():
    return RSP().fit(load_corpus())


@pytest.fixture(scope="module", params=["english", "german"])
def tested(request):
    return request.param, frozen.scored(frozen.words(request.param), request.param)


def test_verdicts_hold_on_the_frozen_verbs(tested):
    least = {"english": (0.92, 0.75, 0.87, 0.84), "german": (0.81, 0.57, 0.72, 0.7)}[tested[0]]
    shares = frozen.shares(tested[1])
    wanted = "everyday: right", "hard: right", "events on their side", "absurd subjects rated low"
    assert all(shares[name] >= share for name, share in zip(wanted, least, strict=True)), shares
    assert shares["everyday: wrong"] <= 0.025
    assert shares["hard: wrong"] <= 0.08
    assert 0.78 <= shares["interval holds"] <= 0.92


def test_a_pair_that_is_often_seen_is_seldom_called_implausible(tested):
    """The count must speak: *have dog* is like no special noun of *have*."""
    name, found = tested
    pairs = found.query("relation == 'dobj' and others == '' and rating >= 5")
    often = load_corpus(name)["dobj"].count(pairs["predicate"], pairs["argument"]) >= 5
    assert often.sum() > 100
    assert (pairs["verdict"][often] == "Implausible").mean() < 0.005


def test_a_pairs_own_count_raises_it():
    corpus, space = load_corpus(), space_of(load_corpus())
    pairs = corpus["dobj"].to_frame().query("5 <= count <= 30").sample(500, random_state=0)
    words = (
        space.verbs.vocabulary.find(pairs["predicate"]),
        space.nouns.vocabulary.find(pairs["argument"]),
    )
    evidence = evidence_of(corpus, "dobj", *words)
    unseen = evidence.copy()
    unseen[:, 0] = 0  # the count, and then the count above chance
    unseen[:, 2] -= np.log((pairs["count"].to_numpy() + 0.3) / 0.3)
    seen, hidden = (
        formula.network(judge.stored_weights(), each).mean(0)[:, 0] for each in (evidence, unseen)
    )
    assert (seen > hidden).mean() > 0.9


def test_each_reason_is_true_of_the_counts(tested):
    name, found = tested
    counts = load_corpus(name)["dobj"]
    pairs = found.query("relation == 'dobj' and others == '' and verdict != ''")
    pairs = pairs[counts.arguments.find(pairs["argument"]) >= 0]
    claims = 0
    for verb, noun, reason in pairs[["predicate", "argument", "reason"]].to_numpy():
        if verb not in counts.predicates:
            continue
        count = counts.count([verb], [noun])[0]
        if said := re.search(r" (once)\b|([\d,]+) times", reason):
            assert count == (1 if said[1] else int(said[2].replace(",", ""))), reason
        assert not re.search(f"such as .*“{re.escape(noun)}”.*, and “", reason)
        if "never seen" in reason or "like none" in reason:
            assert count == 0, reason
        others = list(set(re.findall("“(.+?)”", reason)) - {verb, noun})
        assert (counts.count([verb] * len(others), others) > 0).all(), reason
        claims += bool(others or said or "never seen" in reason)
    assert claims > 0.95 * len(pairs)


def test_the_formula_is_the_plain_one_and_only_the_worst_role_decides():
    weights, random = judge.stored_weights(), np.random.default_rng(0)
    odds, company = random.normal(0, 3, (600, 2)), random.normal(0, 0.3, (200, 3))
    roles = np.tile([0, 1, 3], (200, 1))
    events = formula.Items(
        np.arange(600).reshape(200, 3), roles, np.full(200, formula.EVENT), company
    )
    found = formula.judgement(np, weights, odds, events)
    slope, for_size = weights["possible"][formula.EVENT]
    for item in range(200):
        worst = min(
            odds[3 * item + at, 0] + weights["margin"][formula.EVENT, role]
            for at, role in enumerate(roles[item])
        )
        assert found.possible[item] == pytest.approx(
            1 / (1 + np.exp(-slope * worst - for_size * np.log(3))), rel=1e-4
        )
    friendly = formula.judgement(
        np, weights, odds + np.array([0, 5]), events._replace(company=company + 1)
    )
    np.testing.assert_array_equal(friendly.possible, found.possible)
    assert friendly.rating[found.possible < 0.1].max() < 2


@pytest.mark.parametrize(
    ("verb", "noun", "answers"),
    [
        ("drink", "steak", VERDICTS[3:]),
        ("drink", "gravel", VERDICTS[3:]),
        ("have", "dog", VERDICTS[:2]),
        ("drop", "spoon", VERDICTS[:2]),
    ],
)
def test_the_verdict_is_the_judges_whatever_the_model(english, verb, noun, answers):
    others = RSP(delta=0, alpha2=0), make_model("frequency")
    found = {
        verdict(model, verb, noun) for model in (english, *(m.fit(load_corpus()) for m in others))
    }
    row = check_stimuli(pd.DataFrame({"verb": [verb], "noun": noun}), load_corpus()).iloc[0]
    assert [each.reason for each in found] == [row["reason"]]
    assert found.pop().answer in answers


def test_the_walk_is_said_to_be_fooled_by_verbs_that_have_the_noun(english):
    flow = Flows(english, "drink", "steak").exact()
    assert flow.standing == rank_in_words(english, "drink", "steak")
    culprits = re.findall("“(.+?)”", flow.standing.partition("fooled by")[2])
    assert len(culprits) == 3
    assert english.counts.count(culprits, ["steak"] * len(culprits)).all()
    assert "fooled" not in rank_in_words(english, "drink", "tea")


def test_rejected_nouns_are_marked_in_every_frame(english):
    flows = Flows(english, "eat", "casserole")
    frames = [flows.exact(), *(flow for _, flow in flows.along("delta"))][::6]
    for flow in frames:
        unseen = flow.nouns.query("count == 0")["argument"]
        wanted = [verdict(english, "eat", noun).answer == "Implausible" for noun in unseen]
        assert unseen.isin(flow.rejected).tolist() == wanted
    assert "beer" in frames[0].rejected
    assert len({flow.verdict for flow in frames}) == 1


@pytest.mark.parametrize("where", ["own", "genre", "relation", "deleted"])
def test_there_is_no_judgement_without_a_test(small, where):
    corpus, relation, verb, noun = {
        "own": (small, "dobj", "v1", "tea"),
        "genre": (load_corpus("german:children"), "dobj", "essen", "fleisch"),
        "relation": (load_corpus(), "pp_during", "sleep", "day"),
        "deleted": (load_corpus("german:children").without("dobj", ["essen"], ["brot"]), "dobj", "essen", "fleisch"),
    }[where]  # fmt: skip
    answer, reason, _ = verdict(RSP().fit(corpus, relation), verb, noun)
    assert answer == "No verdict"
    row = check_stimuli(
        pd.DataFrame({"verb": [verb], "noun": noun}), corpus, relation=relation
    ).iloc[0]
    assert (row["verdict"], np.isnan(row["predicted_rating"]), row["score"] > 0) == ("", True, True)
    for said in (reason, row["reason"]):
        assert re.search(r"above \d+% of equally common", said)
        assert "plausible" not in said.lower()


def test_only_the_whole_bundled_corpora_have_a_scale():
    assert scale_of(load_corpus().with_listing(1))
    assert not scale_of(load_corpus().without("dobj", ["eat"], ["soup"]))
    for name in ("english", "german"):
        assert {"dobj", "nsubj", "amod"} <= set(scale_of(load_corpus(name)).relations)


def test_an_interval_that_covers_both_ends_cannot_tell():
    scale = Scale([], [[[1.5] * 13, [6.5] * 13], [[4.5] * 13, [6.5] * 13]], {})
    words = scale.in_words(np.full(3, 5.5), np.array([0, 1, 1]), np.array([False, False, True]))
    assert words["verdict"].tolist() == [CANNOT_TELL, "Plausible", CANNOT_TELL]
    assert 3 < words["predicted_rating"][2] < 5


@pytest.mark.parametrize("verb", ["drank", "see", "buy"])
def test_proposed_items_have_the_verdicts_that_their_columns_name(english, verb):
    proposed = propose_stimuli(english, verb, 20)
    assert len(proposed) == 20 or verb != "drank"
    for kind, answers in (("plausible", VERDICTS[:2]), ("implausible", VERDICTS[3:])):
        assert not {"dba", "ablaze"} & set(proposed[kind])
        assert all(
            verdict(english, verb.replace("drank", "drink"), noun).answer in answers
            for noun in proposed[kind]
        )


def test_an_item_is_known_inside_a_larger_one():
    def table(*rows):
        return pd.DataFrame(rows, columns=["relation", "predicate", "argument", "others"])

    triple = table(("dobj", "cut", "grass", "nsubj: boy"))
    fitted = table(
        ("pp_with", "cut", "saw", "nsubj: boy; dobj: grass"), ("dobj", "cut", "grass", "")
    )
    assert items.holds_any(fitted, triple).tolist() == [True, False]


@pytest.mark.slow
@pytest.mark.xdist_group("english fits")
class TestWhatIsShipped:
    def test_nothing_that_is_kept_back_is_fitted(self, human_ratings):
        require_pipeline("en_core_web_sm")

        def as_sets(table):
            by_item = parts_of(table).groupby("item")[["relation", "predicate", "argument"]]
            return [frozenset(map(tuple, own.to_numpy())) for _, own in by_item]

        kept = {}
        for each in as_sets(items.kept_back()):
            kept.setdefault(min(each), []).append(each)
        words, sentences = items.for_fitting("english")
        for fitted in as_sets(items.joined(words, items.sentences_for_fitting("english"))):
            assert not any(each <= fitted for part in fitted for each in kept.get(part, []))
        verbs = {*parts_of(words)["predicate"], *parts_of(sentences)["predicate"]}
        assert not verbs & set(frozen.words("english")["predicate"])
        assert len(words) > 12_000
        assert len(verbs) > 1_000

    @pytest.mark.parametrize("name", ["english", "german"])
    def test_the_vectors_are_computed_anew(self, name):
        shipped, anew = space_of(load_corpus(name)), unpacked(packed_space(load_corpus(name)), "")
        assert shipped.nouns.vocabulary.words.tolist() == anew.nouns.vocabulary.words.tolist()
        np.testing.assert_allclose(shipped.noun_totals, anew.noun_totals)
        for vectors in (lambda s: s.nouns.vectors, lambda s: s.verbs.vectors, lambda s: s.topics):
            ours, theirs = (vectors(space)[::40] for space in (shipped, anew))
            assert np.abs(ours @ ours.T - theirs @ theirs.T).mean() < 0.005

    def test_the_weights_are_fitted_anew(self, human_ratings, networks, monkeypatch):
        require_pipeline("de_core_news_sm")
        from scripts.judge import fit

        shipped = frozen.scored(frozen.words("english"), "english")
        weights, unseen = fit.fit(fit.all_examples())
        monkeypatch.setattr(judge, "stored_weights", lambda: weights)
        anew = frozen.scored(frozen.words("english"), "english")
        assert (anew["predicted_rating"] - shipped["predicted_rating"]).abs().mean() < 0.15
        assert calibration.firm_shares(anew) == pytest.approx(
            calibration.firm_shares(shipped), abs=0.01
        )
        for name, scale in fit.scales(unseen).items():
            assert scale.figures == pytest.approx(scale_of(load_corpus(name)).figures, rel=0.03)


@pytest.mark.slow
def test_a_hidden_pair_is_not_taken_for_one_that_never_occurs():
    corpus = load_corpus("german")
    common = corpus["dobj"].to_frame().query("count >= 20").sample(300, random_state=0)
    hidden = corpus.without("dobj", common["predicate"], common["argument"])
    found = judge.judge(hidden, parts_of(common.assign(relation="dobj"))).items
    assert (found["possible"] > 0.9).mean() > 0.6
