"""From a table's rows to a tally of pairs."""

import pandas as pd

from rsp_core.ingest.tables.table import Table
from rsp_core.ingest.tally import KEYS, Tally
from rsp_core.runtime.progress import report


def add_table(total: Tally, table: Table, most_examples: int = 0) -> None:
    for chunk in table.chunks():
        pairs = table.pairs(chunk)
        tally = Tally(Tally.table(pairs[pairs["count"] > 0]))
        tally.read["rows"] = len(chunk)
        incomplete = pairs.index[(pairs["predicate"] == "") | (pairs["argument"] == "")]
        if len(incomplete):
            where = f"{table.name}, row {incomplete[0]}: a word is missing"
            tally.skip("rows without both words", where, len(incomplete))
        if "examples" in chunk and pd.api.types.is_list_like(chunk["examples"].iloc[0]):
            triples = pairs[KEYS].itertuples(index=False, name=None)
            found = zip(triples, chunk["examples"], strict=True)
            tally.examples = {triple: list(some) for triple, some in found if len(some)}
        total.add(tally, most_examples or 100)
        report(0, f"{total.read['rows']:,} rows")
