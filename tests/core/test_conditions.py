"""Comparing an experiment's conditions."""

import numpy as np
import pandas as pd
import pytest
import wordfreq
from scipy import stats

from rsp_core import check_stimuli, compare_conditions, condition_differences, load_corpus
from rsp_core.ingest.tables.columns import append_columns, mark_own
from rsp_core.lookup.design import design_of
from rsp_ui.charts.conditions import item_lines
from tests.support import CASES, require_pipeline


def checked_with(theirs, **ours):
    return append_columns(mark_own(pd.DataFrame(theirs)), pd.DataFrame({"score": 1.0, **ours}))


def of_lengths(first, second, sets=None):
    theirs = {"condition": ["a"] * len(first) + ["b"] * len(second)}
    checked = checked_with(
        theirs | ({"Item": sets} if sets else {}), object_length=[*first, *second]
    )
    return condition_differences(checked).iloc[-1]


def test_every_role_that_varies_is_compared_and_named():
    require_pipeline("en_core_web_sm")
    checked = check_stimuli(CASES / "judgements/unmatched-subjects.csv", load_corpus())
    findings = compare_conditions(checked).findings
    letters = checked["sentence"].str.split().str[1].str.len()
    low, high = stats.ttest_rel(letters[1::2], letters[::2]).confidence_interval()
    said = f"“implausible” lies {(low + high) / 2:.1f} letters above “plausible” ({low:.1f} to {high:.1f})"
    assert f"Subject length: not matched, {said}." in findings
    assert (
        "The same in all conditions: verb length, verb frequency, object length, object frequency."
        in findings
    )
    assert findings[0].startswith("Predicted rating: “plausible” lies")
    assert not any("are matched" in finding for finding in findings)
    assert checked["subject_zipf"][1] == wordfreq.zipf_frequency("encyclopedia", "en")


@pytest.mark.parametrize("seed", range(5))
def test_the_intervals_are_those_of_the_t_tests(seed):
    random = np.random.default_rng(seed)
    first, second = random.normal(6, 2, 9), random.normal(5, 1, 9)
    order = random.permutation(9)
    paired = of_lengths(first, second[order], [*range(9), *order])
    apart = of_lengths(first, second[:6])
    welch = stats.ttest_ind(first, second[:6], equal_var=False)
    for row, test in ((paired, stats.ttest_rel(first, second)), (apart, welch)):
        assert [row["difference_low"], row["difference_high"]] == pytest.approx(
            test.confidence_interval()
        )


@pytest.mark.parametrize(
    ("first", "second", "finding"),
    [
        ([3, 11, 4, 10], [10, 4, 12, 2], "cannot tell"),  # equal means show nothing
        ([5, 6] * 20, [5, 6, 6, 6] * 10, "matched"),
        ([3, 4, 3], [9, 11, 10], "differ"),
        ([3, 4], [9, 11], "too few"),
        ([3, 9, 5], [9, 5, 3], "same"),
    ],
)
def test_matched_is_said_only_where_the_interval_shows_it(first, second, finding):
    assert of_lengths(first, second)["finding"] == finding


def test_pairing_shows_what_the_spread_of_items_hides():
    first = np.array([3, 12, 5, 9, 4, 11, 7, 8])
    second = first + np.array([0, 0, 1, 0, 0, -1, 0, 0])
    assert of_lengths(first, second + 0.1)["finding"] == "cannot tell"
    assert of_lengths(first, second + 0.1, [*range(8)] * 2)["finding"] == "matched"
    assert of_lengths(first, second + 0.1, [*range(16)])["finding"] == "cannot tell"  # mere numbers


def test_each_two_conditions_are_compared_and_each_item_has_a_line():
    items = pd.read_csv(CASES / "judgements/three-conditions.csv").drop(columns="sentence")
    checked = check_stimuli(items, load_corpus())
    ratings = condition_differences(checked).query("measure == 'predicted rating'")
    means = checked.groupby("condition")["predicted_rating"].mean()
    np.testing.assert_allclose(
        ratings["difference"], means[ratings["first"]].to_numpy() - means[ratings["second"]]
    )
    assert len(ratings) == 3
    lines, mean = item_lines(
        design_of(checked).by_set("predicted_rating"), "predicted rating", True
    )["data"]
    assert lines["y"][:4] == [*checked["predicted_rating"][:3], None]
    assert mean["y"] == pytest.approx(means[mean["x"]].tolist())


def test_items_that_go_against_their_condition_are_listed():
    good, bad = (
        ["bread", "soup", "cake", "rice", "cheese", "meat", "justice"],
        ["idea", "law", "theory", "window", "opinion", "road", "pasta"],
    )
    items = pd.DataFrame(
        {"verb": "eat", "noun": good + bad, "Condition": ["good"] * 7 + ["bad"] * 7}
    )
    summary, _, against = compare_conditions(check_stimuli(items, load_corpus()))
    assert summary["object_length"].tolist() == [
        pytest.approx(np.mean(list(map(len, some)))) for some in (good, bad)
    ]
    assert {"justice", "pasta"} <= set(against["noun"]) <= {"justice", "pasta", *bad}


def test_an_empty_cell_is_no_word_of_frequency_zero():
    items = pd.DataFrame(
        {"verb": ["eat", "", "eat", "eat"], "noun": ["soup"] * 3 + [""], "condition": [*"aabb"]}
    )
    summary = compare_conditions(check_stimuli(items, load_corpus())).summary
    of_words = summary[["verb_zipf", "object_zipf", "object_length"]]
    assert of_words.iloc[0].tolist() == of_words.iloc[1].tolist()
    assert summary["object_length"][1] == 4


def test_words_are_measured_as_they_are_written(small):
    items = pd.DataFrame({"verb": ["ate"], "noun": ["apples"], "object_length": "mine"})
    checked = check_stimuli(items, load_corpus())
    assert checked.loc[0, ["object_length", "object_length_rsp"]].tolist() == ["mine", 6]
    assert checked["verb_zipf"][0] == wordfreq.zipf_frequency("ate", "en")
    unknown = pd.DataFrame({"verb": "v1", "noun": ["tea", "hat"] * 3, "condition": [*"ab"] * 3})
    assert any(
        "not compared" in said
        for said in compare_conditions(check_stimuli(unknown, small)).findings
    )
