import numpy as np
import pandas as pd
import pytest

from rsp_core import (
    RSP,
    Hints,
    contrast,
    load_corpus,
    make_model,
    noun_sketch,
    rank_changes,
    subject_or_object,
    word_sketch,
)
from rsp_core.corpora.lexicon import Lexicon
from rsp_core.errors import SettingError, UnknownWordError
from rsp_core.ingest.tables.table import Table
from rsp_core.lookup import sketch
from rsp_core.lookup.lesson import Lesson, cut
from rsp_core.lookup.plausibility import peers, plausibility
from rsp_core.lookup.proposals import propose_stimuli
from rsp_core.lookup.stimuli import check_stimuli
from tests.support import corpus_of


@pytest.fixture(scope="module")
def english():
    return RSP().fit(load_corpus("english"))


@pytest.mark.parametrize(
    ("corpus", "side", "typed", "lemma"),
    [
        ("english", "predicate", "ate", "eat"),
        ("english", "predicate", "Gave up", "give up"),
        ("english", "predicate", "baking", "bake"),
        ("english", "argument", "mice", "mouse"),
        ("english", "argument", "wolves", "wolf"),
        ("english", "argument", "blorfs", None),
        ("german", "predicate", "aßen", "essen"),
        ("german", "predicate", "gegessen", "essen"),
        ("german", "argument", "Äpfel", "apfel"),
    ],
)
def test_an_inflected_form_finds_its_lemma(corpus, side, typed, lemma):
    assert Lexicon.of(load_corpus(corpus), "dobj", side).resolve(typed) == lemma


def test_a_misspelling_gets_suggestions(english):
    assert Lexicon.of(english.corpus, "dobj", "predicate").suggestions("devuor")[0] == "devour"


def test_log_dice_from_either_side():
    model = RSP().fit(corpus_of("eat cake 6, eat pie 2, bake cake 2"))
    expected = 14 + np.log2(2 * 6 / (8 + 8))
    assert sketch.arguments_of(model, "eat")["log_dice"][0] == expected
    assert sketch.predicates_of(model, "cake")["log_dice"][1] == expected
    assert np.isnan(sketch.arguments_of(model, "bake")["log_dice"][1])


def test_two_verbs_are_contrasted():
    model = RSP().fit(
        corpus_of("eat soup 40, eat meat 30, devour meat 12, devour book 15, read book 9")
    )
    assert contrast(model, "eat", "devour", 1).set_index("leaning")["argument"].to_dict() == {
        "first": "soup",
        "second": "book",
        "both": "meat",
    }


def test_rank_changes(small):
    old, new = (model.fit(small) for model in (make_model("frequency"), RSP()))
    changes, nouns = (
        rank_changes(old, new, "v1", 3),
        sketch.arguments_of(old, "v1").set_index("argument"),
    )
    seen = nouns[nouns["count"] > 0]["score"].rank(ascending=False, method="min")
    assert changes["old_rank"].tolist() == seen[changes["argument"]].tolist()
    assert changes["new_rank"].tolist()[:3] == [1, 2, 3]


def test_sketches_cover_the_relations_of_a_word(small):
    model = RSP().fit(small)
    rows = word_sketch(model, "V1", top=2, predicted=1)
    assert rows["relation"].tolist() == ["dobj"] * 3 + ["nsubj"] * 3 + ["pp_with"] * 3
    best = RSP().fit(small, "nsubj").prefer("v1", 1, unseen=True)
    assert rows.iloc[5][best.columns].tolist() == best.iloc[0].tolist()
    assert set(word_sketch(model.on("amod"), "v1")["relation"]) == {"amod"}
    assert set(noun_sketch(model, "cake")["relation"]) == set(small.relations)
    with pytest.raises(UnknownWordError):
        word_sketch(model, "blorf")


def test_subject_or_object():
    rows = [
        ("nsubj", "chase", "cat", 9),
        ("nsubj", "chase", "mouse", 1),
        ("dobj", "chase", "cat", 1),
        ("dobj", "chase", "mouse", 9),
    ]
    corpus = corpus_of(pd.DataFrame(rows, columns=["relation", "verb", "noun", "count"]))
    model = make_model("two-sided").fit(corpus)
    for noun, roles in {"cat": ["subject"], "mouse": ["object"], "blorf": []}.items():
        assert subject_or_object(model, "chase", noun).query("likelier")["role"].tolist() == roles
    with pytest.raises(SettingError, match="two-sided"):
        subject_or_object(RSP().fit(corpus), "chase", "cat")


def test_plausibility_does_not_rise_with_frequency(english):
    nouns = list(english.counts.arguments.words[::20])
    frequency = pd.Series(english.counts.argument_totals[::20])
    assert frequency.corr(pd.Series(english.score("eat", nouns)), "spearman") > 0.5
    assert (
        abs(
            frequency.corr(
                pd.Series(plausibility(english, ["eat"] * len(nouns), nouns)), "spearman"
            )
        )
        < 0.1
    )


def test_plausibility_is_a_rank_among_peers(english):
    scores = english.sceptical().score_arguments("eat")
    column = english.counts.arguments.position("democracy")
    others = np.setdiff1d(peers(english.counts, np.array([column])), column)
    assert len(others) == 200
    assert plausibility(english, ["eat"], ["democracy"])[0] == pytest.approx(
        100 * np.mean(scores[others] < scores[column])
    )


def test_candidates_are_matched(english):
    candidates = propose_stimuli(english, "drink", 10)
    assert candidates["implausible"].nunique() == 10
    assert (
        np.abs(np.log(candidates["plausible_frequency"] / candidates["implausible_frequency"]))
        < np.log(1.25)
    ).all()
    assert (
        candidates["plausible"].str.len() - candidates["implausible"].str.len()
    ).abs().max() <= 1
    assert plausibility(english, ["drink"] * 10, list(candidates["implausible"])).max() <= 25


def test_stimuli_come_back_whole_and_in_order(english):
    items = pd.DataFrame(
        {
            "id": ["007", "b", "c", "d", "e", "f"],
            "score": "mine",
            "role": ["patient", "agent", "", "", "", "goal"],
            "verb": ["Ate", "eat", "saw", "eat", "", "eat"],
            "noun": ["apples", "boy", "bird", "blorf", "cake", "cake"],
        }
    )
    checked = check_stimuli(
        Table.of(items, hints=Hints({"relation": "role"})), english.corpus, {"rsp": RSP()}
    )
    pd.testing.assert_frame_equal(checked[items.columns], items)
    assert checked["note"].tolist()[::3] == [
        "“ate” read as “eat”; “apples” read as “apple”",
        "unknown noun",
    ]
    assert checked["predicate_lemma"][2] == "see"
    assert checked["score_rsp"].notna().tolist() == [True, True, True, False, False, False]
    assert checked["score_rsp"][0] == pytest.approx(english.score("eat", "apple")[0])
    assert checked["count"][1] == english.corpus["nsubj"].count(["eat"], ["boy"])[0] > 0


def test_the_lessons_stages_follow_from_one_another(english):
    verbs = ["eat", "cook", "read", "drive"]
    counts = cut(english.counts, verbs, ["bread", "blorf"])
    assert counts.shape == (4, 12)
    assert counts.loc["eat", "bread"] == english.counts.count(["eat"], ["bread"])[0]
    lesson = Lesson.of(counts, RSP(d=0.5))
    weights = lesson.similarities**1.75
    np.testing.assert_allclose(
        lesson.transitions, weights.div(weights.sum(axis=1), axis=0), rtol=1e-5
    )
    steps = lesson.after_steps("eat", 40)[1:]
    np.testing.assert_allclose(lesson.walk.loc["eat"], 0.5 ** np.arange(1, 41) @ steps, rtol=1e-4)
    np.testing.assert_allclose(lesson.smoothed, lesson.walk @ lesson.preferences, rtol=1e-4)


@pytest.mark.parametrize("d", [0, 0.6])
def test_the_walkers_tally_approaches_the_computed_walk(english, d):
    lesson = Lesson.of(cut(english.counts, ["eat", "cook", "bake", "drink"], []), RSP(d=d, delta=1))
    trails = lesson.trails("cook", 20_000, d)
    tally = np.bincount([rows[-1] for rows, _ in trails]) / len(trails)
    np.testing.assert_allclose(tally, lesson.walk.loc["cook"], atol=0.012)
    assert np.mean([len(rows) - 1 for rows, _ in trails]) == pytest.approx(1 / (1 - d), rel=0.03)
    assert all(rows[0] == 1 and lesson.counts.iloc[rows[-1], noun] for rows, noun in trails[:500])
