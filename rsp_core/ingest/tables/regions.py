"""Sentences that lie in several columns, as the regions of a reading experiment do."""

import re
from itertools import groupby, product

from rsp_core.ingest.tables.grid import Column

_OPENS, _CLOSES = re.compile(r"\W*[A-ZÀ-Þ]").match, re.compile(r"[.?!][\"”’']?$").search
_STARTS = re.compile(r"\S+ \S+ .*\w$").match
_MOST_OFFERED = 8


def ways_to_join(columns: list[Column], sentence: Column | None) -> list[list[Column]]:
    """Lists of columns, or none if `sentence`, the one that looks most like it, is whole."""
    parts = [column for column in columns if column is sentence or _is_region(column, sentence)]
    firsts = [at for at, column in enumerate(parts) if column.mostly(_OPENS)]
    lasts = [at for at, column in enumerate(parts) if column.mostly(_CLOSES)]
    if sentence:
        at, is_named = parts.index(sentence), "sentence" in sentence.meaning.roles
        # A capital may be that of a name, so a longer start can still go before it.
        before = [n for n in firsts if n < at and (at not in firsts or parts[n].mostly(_STARTS))]
        firsts = before or [at if is_named or at in firsts else 0]
        ends = [n for n in lasts if n > at and not parts[n].mostly(_OPENS)]
        lasts = [at] if at in lasts else ends or [at if is_named else len(parts)]
    span = parts[firsts[0] : lasts[-1] + 1] if firsts and lasts else []
    if len(span) < 2:
        return []
    # "verb_good" and "verb_bad" are two versions of one region; "region_1" and "region_2" are not.
    stems = groupby(span, lambda column: re.sub(r"[_. ]\D+$", "", column.name))
    versions = [list(group) for _, group in stems]
    is_varied = 1 < len(versions) < len(span) <= len(versions) + _MOST_OFFERED
    return [*map(list, product(*versions)), span][-_MOST_OFFERED:] if is_varied else [span]


def _is_region(column: Column, sentence: Column | None) -> bool:
    is_label = column.meaning.is_label and not column.meaning.roles
    if not column.has_words or is_label or column.header.lower() == "condition":
        return False
    rows = zip(column.cells, sentence.cells if sentence else [], strict=False)
    is_quoted = 2 * sum(cell.lower() in whole.lower() for cell, whole in rows) > len(column.cells)
    return not (is_quoted and sentence and sentence.mostly(_OPENS))  # as a critical word is
