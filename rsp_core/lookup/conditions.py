"""Do an experiment's conditions differ in plausibility, and in nothing else?"""

from itertools import permutations
from typing import NamedTuple

import numpy as np
import pandas as pd

from rsp_core.corpora.names import split_name
from rsp_core.corpora.words import normalise
from rsp_core.errors import InputError
from rsp_core.ingest.tables.columns import own_columns

MOST_CONDITIONS = 12
_HEADERS = ("condition", "cond", "bedingung")
_MEASURES = ("predicted_rating", "plausibility", "score")  # the first that the model gives
_LEVEL, _CLEARLY_ABOVE = 0.05, 0.7
_SMALL = 0.5  # standard deviations between two means, up to which they count as matched


class Conditions(NamedTuple):
    summary: pd.DataFrame  # a row for each condition
    findings: list[str]
    against: pd.DataFrame  # the items that score like another condition


def condition_column(checked: pd.DataFrame) -> str | None:
    return next((name for name in own_columns(checked) if normalise(name) in _HEADERS), None)


def compare_conditions(checked: pd.DataFrame, column: str | None = None) -> Conditions:
    """The `summary` of each condition, the `findings` in words, and the items `against` theirs.

    The measure is the first model's predicted rating, or else its plausibility or score. The tests
    are Kruskal–Wallis. An item goes against its condition if it is nearer to the median of one
    that clearly differs.

    Args:
        checked: From `check_stimuli`.
        column: That of the conditions; by default, the one headed `condition`.

    >>> import rsp_core
    >>> nouns = ["bread", "soup", "cake", "idea", "law", "meat"]
    >>> items = pd.DataFrame({"verb": "eat", "noun": nouns, "condition": [*"+++---"]})
    >>> checked = rsp_core.check_stimuli(items, rsp_core.load_corpus())
    >>> compare_conditions(checked).summary["items"].tolist()
    [3, 3]
    """
    column = column or condition_column(checked)
    if column not in own_columns(checked):
        listed = ", ".join(map(str, own_columns(checked)))
        raise InputError(
            f"There is no column of conditions “{column or 'condition'}” among: {listed}."
        )
    ours = checked.drop(columns=own_columns(checked))

    def our(start: str) -> pd.Series:
        return ours[next(name for name in ours if name.startswith(start))]

    measure = next(start for start in _MEASURES if any(name.startswith(start) for name in ours))
    # An unknown word is rare, but an empty cell is no word.
    nouns, has_verb = our("argument_lemma"), our("predicate_lemma") != ""
    figures = pd.DataFrame(
        {
            measure: our(measure),
            "log10_noun_frequency": np.log10(1 + our("argument_frequency").where(nouns != "")),
            "log10_verb_frequency": np.log10(1 + our("predicate_frequency").where(has_verb)),
            "noun_length": nouns.map(lambda noun: len(split_name(noun)[0]) or np.nan),
        }
    )
    labels = checked[column].astype("str").fillna("").str.strip()
    groups = figures[labels != ""].groupby(labels, sort=False)
    if not 2 <= groups.ngroups <= MOST_CONDITIONS:
        raise InputError(
            f"“{column}” has {groups.ngroups} different values; a comparison takes 2 to "
            f"{MOST_CONDITIONS}."
        )
    summary = groups.mean().rename_axis("condition")
    summary.insert(0, "scored", groups[measure].count())
    summary.insert(0, "items", groups.size())
    findings = [
        _finding(name, [own[name].dropna() for _, own in groups], name == measure)
        for name in figures
    ]
    nearer = _nearer_condition(figures[measure], labels)
    against = checked[own_columns(checked)].assign(
        **{our(measure).name: figures[measure], "scores_like": nearer}
    )
    return Conditions(summary.reset_index(), findings, against[nearer != ""])


def _finding(name: str, groups: list[pd.Series], should_differ: bool) -> str:
    from scipy.stats import kruskal

    what = name.removeprefix("log10_").replace("_", " ")
    groups = [group for group in groups if len(group)]
    if len(groups) < 2 or min(map(len, groups)) < 3:
        return f"There are too few items to compare the {what}."
    values = pd.concat(groups)
    if values.nunique() == 1:
        return f"All items have the same {what}."
    chance, means = kruskal(*groups).pvalue, [group.mean() for group in groups]
    spread = pd.concat([group - group.mean() for group in groups]).std(ddof=len(groups))
    gap = (max(means) - min(means)) / spread if spread else np.inf
    figures = (
        f"(means up to {gap:.1f} SD apart, p {'< 0.001' if chance < 0.001 else f'= {chance:.3f}'})"
    )
    if chance < _LEVEL:
        verb = "differ" if should_differ else "are not matched"
        return f"The conditions {verb} in {what} {figures}."
    if should_differ or gap > _SMALL:
        return f"The conditions may differ in {what}, but not clearly {figures}."
    return f"The conditions are about matched in {what} {figures}."


def _nearer_condition(values: pd.Series, labels: pd.Series) -> pd.Series:
    groups = {k: some.dropna() for k, some in values.groupby(labels) if k and some.notna().any()}
    nearer = pd.Series("", values.index, dtype=object)
    for (_, own), (label, other) in permutations(groups.items(), 2):
        ranks = pd.concat([own, other]).rank()[own.index]
        above = (ranks.mean() - (len(own) + 1) / 2) / len(other)
        if max(above, 1 - above) >= _CLEARLY_ABOVE:
            is_nearer = (own - other.median()).abs() < (own - own.median()).abs()
            nearer[own.index[is_nearer]] = label
    return nearer
