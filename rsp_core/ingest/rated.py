"""From the rows of a table of ratings to one row for each item."""

import shlex

import pandas as pd

from rsp_core.corpora.events import are_complete
from rsp_core.errors import AmbiguousError, InputError
from rsp_core.ingest.tables.layout import Layout
from rsp_core.ingest.tables.table import Table
from rsp_core.ingest.tally import KEYS
from rsp_core.phrases import quoted


def rated_items(table: Table) -> tuple[pd.DataFrame, list[str]]:
    """The items, and what was done to get them."""
    rows, layout = table.whole(), table.layout
    read = table.pairs(rows)
    items, left_out = read.dropna(subset="rating"), _left_out(read)
    if items.empty:
        raise InputError(f"{table.name} has no rated item. {'. '.join(left_out)}.")
    notes = [table.describe(), *table.passed_over_in_words(), *left_out]
    if len(unparsed := items.index[items["predicate"] == ""]):
        notes.append(
            "Sentences in which the parser found no verb with a noun, and which only the neural "
            f"models score: {len(unparsed):,}, the first being row {unparsed[0]}"
        )
    if (raters := len(layout.positions["value"])) > 1:
        notes.append(
            f"Each row's rating is the mean of its {raters:,} columns, without empty cells"
        )
    rows = rows.loc[items.index].astype("str").fillna("")
    _check_subjects(items, rows, layout)
    items, how = _averaged(items, rows, layout)
    return items, [*notes, how] if how else notes


def _left_out(read: pd.DataFrame) -> list[str]:
    lacks_word = ~are_complete(read)
    no_word = "the sentence is missing" if "sentence" in read else "a word is missing"
    causes = {no_word: lacks_word, "the rating is missing": read["rating"].isna() & ~lacks_word}
    return [
        f"Rows left out because {cause}: {rows.sum():,}, the first being row {rows.idxmax()}"
        for cause, rows in causes.items()
        if rows.any()
    ]


def _check_subjects(items: pd.DataFrame, rows: pd.DataFrame, layout: Layout) -> None:
    """Subjects that each stand with every pair are as likely the experiment's as the verb's."""
    column = layout.other_nouns.get("nsubj")
    if column and column.meaning.is_participant:
        people, pairs = rows[column.name].nunique(), len(items[KEYS].drop_duplicates())
        if people > 1 and pairs > 3 and len(items) >= 0.9 * people * pairs:
            raise InputError(
                f"{layout.name}: “{column.name}” could hold the participants or the verb's "
                "subjects. Rename it to participant or to agent, or give it that role "
                "(--column participant=NAME, or subject=NAME)."
            )


def _averaged(items: pd.DataFrame, rows: pd.DataFrame, layout: Layout) -> tuple[pd.DataFrame, str]:
    """One row for each item, and what was done."""
    people = [column.name for column in layout.free if column.is_of_participants]
    # The same pair in another event or another condition is another item.
    apart = [c for c in layout.free if c.meaning.relation or "item" in c.meaning.roles]
    apart = [column for column in apart if column.name not in people]
    apart += layout.positions.get("sentence", []) + layout.positions.get("item", [])
    words = [items[key] for key in [*KEYS, "others"] if key in items]
    keys = [*words, *(rows[column.name] for column in apart)]
    item = items.groupby(keys, sort=False, dropna=False).ngroup()
    repeats = int(item.duplicated().sum())
    # A few pairs twice are items that share a pair, as in the published sets.
    if repeats and (people or 4 * repeats >= len(items)):
        if "item" not in layout.hints.roles:
            _check_same_items(item, rows, layout, people)
        means = items.assign(rating=items["rating"].groupby(item).transform("mean"))
        over = "the participants" if people else "the rows of each pair"
        done = f"{len(items):,} ratings averaged over {over} into {len(items) - repeats:,} items"
        return means[~item.duplicated()], done
    repeats = int(pd.concat(words, axis=1).duplicated().sum())
    said = f"Rows that repeat a pair, and stay items of their own: {repeats:,}"
    return items, said if repeats else ""


def _check_same_items(
    item: pd.Series, rows: pd.DataFrame, layout: Layout, people: list[str]
) -> None:
    """Before rows are averaged: a column that we do not know may tell them apart."""
    person = rows.groupby(people).ngroup() if people else pd.Series(0, rows.index)

    def varies(name: str, *within: pd.Series) -> bool:
        return bool((rows[name].groupby(list(within)).nunique() > 1).any())

    differing = []
    for column in layout.free:
        if column.name in people or column.name not in rows or not varies(column.name, item):
            continue
        if layout.grid.is_index(column, is_alone=False):
            continue
        # A time or a trial's number belongs to one answer, and an age to one participant.
        is_of_answer = column.has_numbers or column.meaning.is_label
        is_of_answer = is_of_answer and not column.header.lower().startswith("item")
        is_of_person = not person.is_unique and not varies(column.name, person)
        if varies(column.name, item, person) or not (is_of_answer or is_of_person):
            differing.append(column.name)
    if differing:
        together = "+".join(differing)
        raise AmbiguousError(
            f"{layout.name}: rows with the same words differ in {quoted(differing, ' and ')}. "
            f"Choose what makes them different items (--column item={shlex.quote(together)}), or "
            "no column to average them (--column item=).",
            "item",
            list(dict.fromkeys([*differing, together, ""])),
        )
