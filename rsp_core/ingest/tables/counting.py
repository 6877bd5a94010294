"""From a table's rows to a tally of pairs. Each row is either read or skipped, with the reason."""

from collections.abc import Collection

import pandas as pd

from rsp_core.ingest.tables.table import Table
from rsp_core.ingest.tally import KEYS, Tally
from rsp_core.runtime.progress import report

_TOTALS = ("total", "totals", "grand total", "sum", "summe", "gesamt", "gesamtergebnis")
_FAULTS = {"rows without both words": "a word is missing", "rows with a count of 0": "a count of 0"}


def add_table(total: Tally, table: Table, most_examples: int = 0) -> None:
    before = 0
    for chunk in table.chunks():
        pairs = table.pairs(chunk)
        counts, words = pairs["count"], pairs[["predicate", "argument"]]
        # The word alone is no proof of a row such as "Total, all, 22": "total" is also a verb.
        is_sum = (counts > 1) & (2 * counts == before + counts.cumsum())
        is_total = is_sum & words.isin(_TOTALS).any(axis=1)
        is_counted, lacks_word = (counts > 0) & ~is_total, (words == "").any(axis=1)
        before += int(counts[is_counted].sum())
        tally = Tally(Tally.table(pairs[is_counted]))
        tally.read["rows"] = int(is_counted.sum())
        _skip(tally, table, "rows without both words", pairs.index[lacks_word])
        _skip(tally, table, "rows with a count of 0", pairs.index[(counts == 0) & ~lacks_word])
        _skip(tally, table, "rows of totals", pairs.index[is_total])
        if bare := int((is_counted & table.lacks_count(chunk)).sum()):
            tally.read.update({"rows": -bare, "rows without a count, counted once": bare})
        if "examples" in chunk and not table.dialect:
            triples = pairs[KEYS].itertuples(index=False, name=None)
            for triple, some in zip(triples, chunk["examples"].tolist(), strict=True):
                given = some if pd.api.types.is_list_like(some) else []
                if sentences := [text for text in given if isinstance(text, str)]:
                    tally.examples[triple] = sentences
        total.add(tally, most_examples or 100)
        report(0, f"{total.read['rows']:,} rows")
    for reason, rows in table.passed_over.items():
        _skip(total, table, reason, rows)


def _skip(tally: Tally, table: Table, reason: str, rows: Collection[int]) -> None:
    if len(rows):
        more = f" and {len(rows) - 1:,} more" if len(rows) > 1 else ""
        why = _FAULTS.get(reason, f"passed over as {reason}")
        tally.skip(reason, f"{table.name}, row {min(rows)}{more}: {why}", len(rows))
