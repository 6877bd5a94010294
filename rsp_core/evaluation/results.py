"""What the results on hidden pairs and on ratings share: where does a model win?"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from rsp_core.errors import SettingError
from rsp_core.ingest.tables.columns import own_columns
from rsp_core.models.base import Model
from rsp_core.numeric.arrays import Floats, Indices

GROUPINGS = ("predicate_frequency", "argument_frequency", "predicate")
FEWEST_ITEMS = 3
_BANDS = 4
_BETWEEN_NOTES = " | "


@dataclass(frozen=True, eq=False, repr=False)
class Results(ABC):
    """Several models' answers for the same items. Each model was run once, to make this."""

    models: Mapping[str, Model]
    measure: ClassVar[str]  # the main column of `summary` and `breakdown`

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {', '.join(self.models)} on {len(self.pairs):,} pairs>"

    @property
    def not_hidden_from(self) -> list[str]:
        """The models that may have seen the pairs which ours had to predict."""
        return [label for label, model in self.models.items() if model.has_own_data]

    @property
    @abstractmethod
    def pairs(self) -> pd.DataFrame:
        """One row an item, with its words and their frequencies."""

    @abstractmethod
    def summary(self, lead_over: str | None = None) -> pd.DataFrame:
        """Each model's figures, with 95% intervals. `lead` is over one, by default the first."""

    @abstractmethod
    def items(self) -> pd.DataFrame:
        """Each model's result for every item."""

    def breakdown(self, by: str = "predicate_frequency") -> pd.DataFrame:
        """Each model's figure for groups of the items that all of them cover.

        Args:
            by: "predicate_frequency" or "argument_frequency", for up to four bands of about equal
                size; or "predicate", for each verb, those with the most items first.

        >>> import rsp_core
        >>> task = rsp_core.make_task(rsp_core.load_corpus("english"))
        >>> bands = rsp_core.compare("rsp", task).breakdown("argument_frequency")
        >>> bands["argument_frequency"].nunique()
        4
        """
        if by not in GROUPINGS:
            raise SettingError(f"A breakdown is by {', '.join(GROUPINGS)}, not by “{by}”.")
        return self._breakdown(by)

    def differences(self, first: str | None = None, second: str | None = None) -> pd.DataFrame:
        """The items that one of two models gets `right` and the other `wrong`, clearest first.

        Args:
            first, second: Their labels; by default, the first two models.

        >>> import rsp_core
        >>> task = rsp_core.make_task(rsp_core.load_corpus("english"))
        >>> rsp_core.compare(["rsp", "frequency"], task).differences()["right"].mode()[0]
        'rsp'
        """
        first = self.label(first, unless=second)
        second = self.label(second, unless=first)
        if first == second:
            raise SettingError("Differences take two models.")
        tables = [
            self._right_and_wrong(right, wrong).assign(right=right, wrong=wrong)
            for right, wrong in ((first, second), (second, first))
        ]
        both = pd.concat(tables).sort_values("margin", ascending=False, kind="stable")
        if seen := [label for label in (first, second) if label in self.not_hidden_from]:
            both["could_not_hide_pairs_from"] = ", ".join(seen)
        return both[["right", "wrong", *both.columns.drop(["right", "wrong"])]].reset_index(
            drop=True
        )

    def label(self, given: str | None, unless: str | None = None) -> str:
        """This label, if a model has it; without one, the first but for `unless`."""
        if given is None:
            return min(self.models, key=lambda label: label == unless)
        if given not in self.models:
            raise SettingError(f"There is no model “{given}” among {', '.join(self.models)}.")
        return given

    @abstractmethod
    def _breakdown(self, by: str) -> pd.DataFrame: ...

    @abstractmethod
    def _right_and_wrong(self, right: str, wrong: str) -> pd.DataFrame:
        """With the `margin` between the two."""

    def _groups(self, by: str, covered: np.ndarray) -> Iterator[tuple[str, Indices]]:
        """Each group's name, and its positions among the items."""
        positions, values = np.flatnonzero(covered), self.pairs[by][covered]
        if by == "predicate":
            groups = sorted(values.groupby(values).indices.items(), key=lambda g: -len(g[1]))
            yield from ((verb, positions[rows]) for verb, rows in groups)
            return
        band = (_BANDS * (values.rank().to_numpy() - 0.5) // max(len(values), 1)).astype(int)
        for number in np.unique(band):
            low, high = values[band == number].agg(["min", "max"])
            yield f"{low:,}–{high:,}" if low < high else f"{low:,}", positions[band == number]


def joined_notes(*notes: str) -> str:
    return _BETWEEN_NOTES.join(filter(None, notes))


def with_notes(rows: list[dict[str, Any]]) -> pd.DataFrame:
    """The column `note` is there only when it has something to say."""
    table = pd.DataFrame(rows)
    return table.drop(columns="note") if "note" in table and not table["note"].any() else table


def split_notes(table: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """For reading: a table of figures without its column `note`, and each note once."""
    if (
        "note" not in table
        or own_columns(table)
        or not {"macro_acc", "mean_acc", "spearman", "role_acc"} & set(table.columns)
    ):
        return table, []
    notes, single = [], table.assign(note=table["note"].str.split(_BETWEEN_NOTES, regex=False))
    for note, rows in single.explode("note").groupby("note", sort=False):
        named = rows["model"].unique() if "model" in table else []
        is_general = "model" not in table or len(named) == table["model"].nunique()
        notes += [str(note) if is_general else f"{', '.join(named)}: {note}"] if note else []
    return table.drop(columns="note"), notes


def comparable(values: Mapping[str, Floats]) -> list[str]:
    """The labels, without those whose few scores would leave nothing to compare the others on."""
    kept: dict[str, Floats] = {}
    for label in sorted(values, key=lambda label: np.isnan(values[label]).sum()):
        if not kept or all_covered({**kept, label: values[label]}).sum() >= FEWEST_ITEMS:
            kept[label] = values[label]
    return [label for label in values if label in kept]


def all_covered(values: Mapping[str, Floats]) -> np.ndarray:
    return ~np.isnan(np.array(list(values.values()))).any(axis=0)
