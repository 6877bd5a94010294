"""The model `event`, and what `check_stimuli` says of events."""

import numpy as np
import pandas as pd
import pytest

from rsp_core import check_stimuli, correlate, load_corpus, make_model
from rsp_core.corpora.company import read_company, write_company
from rsp_core.corpora.events import parts_of
from rsp_core.models.neural.vectors import weakest_link
from rsp_core.numeric.arrays import Sparse
from tests.support import random_pairs


def events(*rows, columns="subject verb object"):
    return pd.DataFrame([row.split("/") for row in rows], columns=columns.split())


def test_a_pair_scores_the_same_alone_in_a_list_and_as_a_part(small):
    model = make_model("event").fit(small)
    checked = check_stimuli(events("/v1/tea", "dog/v1/tea", "hat/v2/cake"), small, "event")
    np.testing.assert_allclose(
        checked["object_part"], model.score(["v1", "v1", "v2"], ["tea", "tea", "cake"]), rtol=1e-4
    )
    assert checked["score"][0] == pytest.approx(checked["object_part"][0])
    assert checked["subject_part"][1] == pytest.approx(
        model.on("nsubj").score("v1", "dog")[0], rel=1e-4
    )
    np.testing.assert_allclose(checked.filter(regex="^by_").prod(axis=1), checked["score"])


def test_the_agent_counts_or_the_model_says_that_it_does_not(small):
    items = events("tea/v1/wine", "hat/v1/wine")
    whole, single = (check_stimuli(items, small, name) for name in ("event", "rsp"))
    assert whole["score"][0] > whole["score"][1]
    assert single["score"].nunique() == 1
    assert "the score of rsp leaves out the subject" in single["note"][0]
    rated = (
        random_pairs(3, draws=40)
        .query("relation == 'dobj'")
        .drop(columns="relation")
        .assign(agent="dog")
    )
    table = correlate(
        ["rsp", "event"], small, rated.set_axis(["verb", "object", "rating", "agent"], axis=1)
    )
    assert ["leaves out the subject" in note for note in table["note"]] == [True, False]


def test_an_event_with_a_noun_that_nothing_stands_in_for_has_no_score(small):
    checked = check_stimuli(events("qzx/v1/tea", "dog/v1/qzx", "dog//tea"), small, "event")
    assert checked[["score", "predicted_rating"]].isna().all(axis=None)
    assert checked["note"][0].startswith("subject: unknown noun")


def test_the_weakest_link_is_the_plain_one():
    random = np.random.default_rng(0)
    parts = pd.DataFrame({"item": random.permutation(np.repeat(np.arange(5), [1, 2, 3, 4, 2]))})
    vectors = random.normal(size=(12, 4))
    vectors[parts.index[parts["item"] == 4][0]] = 0
    expected = [np.nan] * 5
    for item in (1, 2, 3):
        own = vectors[parts["item"] == item]
        expected[item] = min(((own @ own.T).sum(axis=1) - (own**2).sum(axis=1)) / (len(own) - 1))
    np.testing.assert_allclose(weakest_link(parts, vectors), expected)


def test_the_file_of_company_reads_back(tmp_path):
    upper = Sparse(np.array([[0, 3, 0], [0, 0, 7], [0, 0, 0]]))
    write_company(np.array(["a", "b", "c"], object), upper, tmp_path / "company.parquet")
    assert read_company(tmp_path / "company.parquet").count("bbc", "acb").tolist() == [3, 7, 7]


def test_parts_keep_their_item():
    items = pd.DataFrame(
        {
            "relation": "dobj",
            "predicate": ["a", "b"],
            "argument": "x",
            "others": ["", "nsubj: y: z"],
        },
        [5, 9],
    )
    assert parts_of(items).to_numpy().tolist()[1:] == [
        [1, "dobj", "b", "x"],
        [1, "nsubj", "b", "y: z"],
    ]


def test_an_item_without_a_score_has_its_reason(small):
    items = pd.DataFrame({"verb": ["v1", "v1"], "noun": ["cake", "blorf"]})
    reasons = check_stimuli(items, small, "event")["reason"]
    assert reasons.str.contains("unknown noun").tolist() == [False, True]


class TestOnEnglish:
    def check(self, *rows, **options):
        return check_stimuli(events(*rows, **options), load_corpus())

    def test_nouns_that_go_together_count(self):
        ratings = self.check(
            "mechanic/check/brakes",
            "journalist/check/brakes",
            "dentist/pull/tooth",
            "pilot/pull/tooth",
        )["predicted_rating"]
        assert ratings[0] > ratings[1]
        assert ratings[2] > ratings[3]

    def test_good_company_does_not_rescue_an_impossible_part(self):
        checked = self.check("farmer/milk/cow", "farmer/download/cow", "lawyer/download/cow")
        assert checked["by_company"][1] > checked["by_company"][2]
        assert checked["verdict"].tolist()[1:] == ["Implausible"] * 2
        assert checked["plausibility"][1] == pytest.approx(checked["plausibility"][2])
        assert checked.eval("1 <= predicted_low <= predicted_rating <= predicted_high <= 7").all()

    def test_roles_are_told_apart(self):
        checked = self.check("reporter/interview/applicant", "applicant/interview/reporter")
        assert checked["score"][0] > checked["score"][1]
        assert [checked[f"{role}_likelier"][0] for role in ("subject", "object")] == [
            "agent",
            "patient",
        ]

    def test_unknown_words_get_stand_ins_that_the_note_names(self):
        checked = self.check("eat/linguine", "eat/hoverboard", "marry/Kevin", columns="verb noun")
        assert checked["note"].str.contains("counted as “").all()
        assert checked["score"][0] > checked["score"][1]
        unknown = events("eat/linguine", columns="verb noun")
        assert check_stimuli(unknown, load_corpus(), "rsp")["score"].isna().all()

    def test_a_phrase_without_counts_is_left_out_and_named(self):
        items = events(
            "boy/eat/apple/window", "boy/eat/apple/", columns="subject verb object pp_near"
        )
        checked = check_stimuli(items, load_corpus())
        assert checked["predicted_rating"][0] == checked["predicted_rating"][1]
        assert "the near-phrase is left out" in checked["note"][0]

    def test_a_row_does_not_depend_on_the_others(self):
        rows = ["girl/sip/brick", "/eat/soup", "dog/bury/bone", "cook/sip/tea", "cloud/bark/"]
        together = self.check(*rows)
        for at, row in enumerate(rows):
            alone = self.check(row).iloc[0]
            assert alone["score"] == pytest.approx(together["score"][at], rel=1e-3)
            assert alone["reason"] == together["reason"][at]
