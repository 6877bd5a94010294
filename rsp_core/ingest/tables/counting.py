"""From a table's rows to a tally of pairs. Each row is either read or skipped, with the reason."""

from collections.abc import Collection

import pandas as pd

from rsp_core.ingest.tables.table import Table
from rsp_core.ingest.tally import KEYS, Tally
from rsp_core.runtime.progress import report

_TOTALS = ("total", "totals", "grand total", "sum", "summe", "gesamt", "gesamtergebnis")
_FAULTS = {
    "rows without both words": "a word is missing",
    "rows with a count of 0": "the count is 0",
    "titles above the header": "a title",
    "rows of totals": "the sum of the rows above",
    "repeated headers": "the header again",
}


def add_table(total: Tally, table: Table, most_examples: int = 0) -> None:
    before = 0
    for chunk in table.chunks():
        pairs = table.pairs(chunk)
        is_total = _totals(pairs, before)
        is_counted = (pairs["count"] > 0) & ~is_total
        before += int(pairs["count"][is_counted].sum())
        tally = Tally(Tally.table(pairs[is_counted]))
        tally.read["rows"] = int(is_counted.sum())
        lacks_word = (pairs["predicate"] == "") | (pairs["argument"] == "")
        _skip(tally, table, "rows without both words", pairs.index[lacks_word])
        _skip(
            tally,
            table,
            "rows with a count of 0",
            pairs.index[~is_counted & ~lacks_word & ~is_total],
        )
        _skip(tally, table, "rows of totals", pairs.index[is_total])
        if bare := int((is_counted & table.lacks_count(chunk)).sum()):
            tally.read.update({"rows": -bare, "rows without a count, counted once": bare})
        if "examples" in chunk and not table.delimiter:
            triples = pairs[KEYS].itertuples(index=False, name=None)
            found = zip(triples, chunk["examples"].tolist(), strict=True)
            tally.examples = {
                triple: sentences
                for triple, some in found
                if pd.api.types.is_list_like(some)
                and (sentences := [text for text in some if isinstance(text, str)])
            }
        total.add(tally, most_examples or 100)
        report(0, f"{total.read['rows']:,} rows")
    for reason, rows in table.passed_over.items():
        _skip(total, table, reason, rows)


def _totals(pairs: pd.DataFrame, before: int) -> pd.Series:
    """Rows such as "Total, all, 22". The word alone is no proof, since "total" is also a verb."""
    is_named = pairs["predicate"].isin(_TOTALS) | pairs["argument"].isin(_TOTALS)
    return (
        is_named & (pairs["count"] > 1) & (2 * pairs["count"] == before + pairs["count"].cumsum())
    )


def _skip(tally: Tally, table: Table, reason: str, rows: Collection[int]) -> None:
    if len(rows):
        more = f" and {len(rows) - 1:,} more" * (len(rows) > 1)
        tally.skip(reason, f"{table.name}, row {min(rows)}{more}: {_FAULTS[reason]}", len(rows))
