"""Do an experiment's conditions differ in plausibility, and in nothing else?"""

from itertools import combinations, permutations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rsp_core.ingest.tables.columns import own_columns
from rsp_core.lookup.design import Design, Measure, design_of

FEWEST_ITEMS = 3
_CLEARLY_ABOVE = 0.7  # the share of pairs of items in which one condition beats another
_MOST_SPELLED_OUT = 3  # comparisons of one measure
DIFFER, MATCHED, SAME, UNCLEAR, TOO_FEW = "differ", "matched", "same", "cannot tell", "too few"


class Conditions(NamedTuple):
    summary: pd.DataFrame  # a row for each condition
    findings: list[str]
    against: pd.DataFrame  # the items that score like another condition


def compare_conditions(checked: pd.DataFrame, column: str | None = None) -> Conditions:
    """The `summary` of each condition, the `findings` in words, and the items `against` theirs.

    The findings put `condition_differences` into words. An item goes against its condition if it
    is nearer to the median of one that clearly differs.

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
    design = design_of(checked, column)
    outcome = design.measures[0].column
    groups = design.figures.groupby(design.conditions, sort=False)
    summary = groups.mean().rename_axis("condition")
    summary.insert(0, "scored", groups[outcome].count())
    summary.insert(0, "items", groups.size())
    nearer = _nearer_condition(design.figures[outcome], design.conditions)
    against = checked.loc[nearer.index, [*own_columns(checked), outcome]].assign(scores_like=nearer)
    return Conditions(summary.reset_index(), _findings(design), against[nearer != ""])


def condition_differences(checked: pd.DataFrame, column: str | None = None) -> pd.DataFrame:
    """For each measure and each two conditions: the `difference` of the means, `first` minus
    `second`, with its 95% interval and a `finding`.

    The measures are the first model's predicted rating (or else its plausibility or score), and
    the length and Zipf frequency of each role's word. A column `item` or `set` pairs the rows.
    Conditions are `matched` only if the whole interval lies within one letter, or 0.3 Zipf.

    Args:
        checked, column: As for `compare_conditions`.

    >>> import rsp_core
    >>> nouns = ["pie", "jam", "egg", "democracy", "philosophy", "tradition"]
    >>> items = pd.DataFrame({"verb": "eat", "noun": nouns, "condition": [*"+++---"]})
    >>> table = condition_differences(rsp_core.check_stimuli(items, rsp_core.load_corpus()))
    >>> table.set_index("measure").loc["object length", "finding"]
    'differ'
    """
    design = design_of(checked, column)
    return pd.DataFrame([row for each in design.measures for row in _comparisons(design, each)])


def _comparisons(design: Design, measure: Measure) -> list[dict[str, Any]]:
    values, rows = design.by_set(measure.column), []
    for first, second in combinations(design.names, 2):
        if design.sets is None:
            one, other = (values[name].dropna().to_numpy() for name in (first, second))
            is_same = np.array_equal(np.sort(one), np.sort(other))
        else:
            one, other = values[[first, second]].dropna().to_numpy().T
            is_same = np.array_equal(one, other)
        size = min(len(one), len(other))
        difference, low, high = _difference(one, other, is_paired=design.sets is not None)
        if is_same and size:
            finding, low, high = SAME, 0.0, 0.0
        else:
            finding = _finding(low, high, measure.margin)
        rows.append(
            {
                "measure": measure.name,
                "first": first,
                "second": second,
                "difference": difference,
                "difference_low": low,
                "difference_high": high,
                "n": size,
                "finding": finding,
            }
        )
    return rows


def _difference(one: np.ndarray, other: np.ndarray, is_paired: bool) -> tuple[float, float, float]:
    """With the 95% interval of the paired t-test, or else of Welch's."""
    from scipy.special import stdtrit  # scipy.stats would take half a second to import

    if min(len(one), len(other)) < FEWEST_ITEMS:
        return one.mean() - other.mean() if len(one) and len(other) else np.nan, np.nan, np.nan
    samples = [one - other] if is_paired else [one, other]
    variances = np.array([sample.var(ddof=1) / len(sample) for sample in samples])
    difference, reach = one.mean() - other.mean(), 0.0
    if variances.any():
        freedom = variances.sum() ** 2 / sum(variances**2 / [len(each) - 1 for each in samples])
        reach = stdtrit(freedom, 0.975) * np.sqrt(variances.sum())
    return difference, difference - reach, difference + reach


def _finding(low: float, high: float, margin: float | None) -> str:
    if np.isnan(low):
        return TOO_FEW
    if margin and -margin < low and high < margin:
        return MATCHED
    return DIFFER if low > 0 or high < 0 else UNCLEAR


def _findings(design: Design) -> list[str]:
    said, same, rare = [], [], []
    for measure in design.measures:
        rows = _comparisons(design, measure)
        if all(row["finding"] == SAME for row in rows):
            same.append(measure.name)
        elif measure.margin and all(row["finding"] in (SAME, TOO_FEW) for row in rows):
            rare.append(measure.name)
        elif len(rows) <= _MOST_SPELLED_OUT:
            sentences = (_in_words(row, measure) for row in rows)
            said.append(f"{measure.name.capitalize()}: {'; '.join(sentences)}.")
        else:
            counts = pd.Series([row["finding"] for row in rows]).value_counts()
            listed = ", ".join(f"“{finding}” in {count}" for finding, count in counts.items())
            said.append(f"{measure.name.capitalize()}, in {len(rows)} comparisons: {listed}.")
    if same:
        said.append(f"The same in all conditions: {', '.join(same)}.")
    if rare:
        said.append(f"In too few items to compare: {', '.join(rare)}.")
    if any(measure.column.startswith("sentence_length") for measure in design.measures):
        said.append("The roles are a parser's, and can be wrong; a marked critical word is sure.")
    if not any(measure.column.startswith("verb_zipf") for measure in design.measures):
        said.append("Frequencies are not compared, since there is no list for this language.")
    if design.sets is None:
        return [*said, "The intervals are 95%. No column “item” or “set” pairs the items."]
    return [*said, f"The intervals are 95%, with the items paired by “{design.sets.name}”."]


def _in_words(row: dict[str, Any], measure: Measure) -> str:
    first, second = f"“{row['first']}”", f"“{row['second']}”"
    if row["finding"] == SAME:
        return f"{first} and {second} are the same"
    if row["finding"] == TOO_FEW:
        return f"too few items to compare {first} and {second}"
    difference, low, high = row["difference"], row["difference_low"], row["difference_high"]
    if difference < 0:
        first, second, difference, low, high = second, first, -difference, -high, -low
    digits = 2 if measure.unit == "Zipf" or high < 1 else 1
    size = f"{difference:.{digits}f} {measure.unit}".strip()
    interval = f"({low:z.{digits}f} to {high:z.{digits}f})".replace("-", "−")
    if row["finding"] == MATCHED:
        return f"{first} and {second} are matched, {size} apart {interval}"
    if row["finding"] == DIFFER:
        start = "not matched, " if measure.margin else ""
        return f"{start}{first} lies {size} above {second} {interval}"
    question = "are matched" if measure.margin else "differ"
    return f"cannot tell whether {first} and {second} {question}, {size} apart {interval}"


def _nearer_condition(values: pd.Series, labels: pd.Series) -> pd.Series:
    groups = {k: some.dropna() for k, some in values.groupby(labels) if some.notna().any()}
    nearer = pd.Series("", values.index, dtype=object)
    for (_, own), (label, other) in permutations(groups.items(), 2):
        ranks = pd.concat([own, other]).rank()[own.index]
        above = (ranks.mean() - (len(own) + 1) / 2) / len(other)
        if max(above, 1 - above) >= _CLEARLY_ABOVE:
            is_nearer = (own - other.median()).abs() < (own - own.median()).abs()
            nearer[own.index[is_nearer]] = label
    return nearer
