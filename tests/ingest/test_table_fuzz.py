"""Seeded property tests: a table reads back as it was written or is refused, and never crashes."""

import csv
import io
import random
from collections import Counter
from contextlib import suppress

import pandas as pd
import pytest

from rsp_core.corpora.words import normalise
from rsp_core.errors import RspError
from rsp_core.ingest.kinds import kind_of
from rsp_core.ingest.sources import Source
from rsp_core.ingest.tables.table import Table

VERBS = ["eat", "give up", "hören", "read", "fit", "head", "treat", "Say"]
NOUNS = ["bread", "ice cream", "käse", "NA", "null", "o'clock", "patient", "role", "a,b", '5" nail']
NOTES = ["", "ok", "a, b; c", 'say "hi"', '"open', "one\ntwo", "a\tb", "x|y", "1.10", "c:\\", "# x"]


def random_table(chance):
    rows = chance.choice([1, 2, 3, 8, 30])
    columns = {
        "verb": chance.choices(VERBS, k=rows),
        "noun": chance.choices(NOUNS, k=rows),
        "count": [chance.randint(1, 3000) for _ in range(rows)],
        "note": chance.choices(NOTES, k=rows),
        "year": [chance.randint(1900, 2020) for _ in range(rows)],
    }
    names = ["verb", "noun", "count", *chance.sample(["note", "year"], chance.randint(0, 2))]
    chance.shuffle(names)
    return pd.DataFrame(columns, index=sorted(chance.sample(range(99), rows)))[names]


def by_pandas(table, chance):
    style = {"sep": chance.choice(",;\t|"), "index": chance.random() < 0.5}
    return table.to_csv(**style).encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


def by_csv(table, chance):
    file, quoting = io.StringIO(), chance.choice([csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
    writer = csv.writer(file, chance.choice(["excel", "excel-tab", "unix"]), quoting=quoting)
    writer.writerows([table.columns, *table.to_numpy().tolist()])
    return file.getvalue().encode()


def by_r(table, chance):
    """As write.table, write.csv and write.csv2 do."""
    delimiter = chance.choice(" \t,;")
    quote, corner = ('""', [""]) if delimiter in ",;" else ('\\"', [])
    rows = [[*corner, *table], *([str(name), *row] for name, *row in table.itertuples())]

    def written(cell):
        return '"' + cell.replace('"', quote) + '"' if isinstance(cell, str) else str(cell)

    return "".join(delimiter.join(map(written, row)) + "\n" for row in rows).encode()


def by_excel(table, chance):
    file = io.BytesIO()
    place = {"startrow": chance.randint(0, 2), "startcol": chance.randint(0, 2)}
    table.to_excel(file, index=chance.random() < 0.5, **place)
    return file.getvalue()


def by_parquet(table, chance):
    return table.astype({"verb": chance.choice(["str", "category"])}).to_parquet()


def without_header(table, chance):
    style = {"sep": chance.choice(",;\t"), "index": False, "header": False}
    return table[["verb", "noun", "count"]].to_csv(**style).encode()


WRITERS = [by_pandas, by_csv, by_r, by_excel, by_parquet, without_header]


def read(content, value="count"):
    source = Source("table", content)
    kind_of(source)
    table = Table.of(source, value)
    table.describe()
    return table.pairs(table.whole())


def summed(rows):
    counts = Counter()
    for verb, noun, count in rows.to_numpy().tolist():
        counts[normalise(verb), normalise(noun)] += count
    return counts


@pytest.mark.parametrize("write", WRITERS)
def test_a_table_reads_back_the_same_or_is_refused(write, seeds=range(60)):
    refused = 0
    for seed in seeds:
        chance = random.Random(seed)
        table = random_table(chance)
        try:
            pairs = read(write(table, chance))
        except RspError:
            refused += 1
            continue
        assert summed(pairs.iloc[:, 1:]) == summed(table[["verb", "noun", "count"]]), seed
    assert refused <= len(seeds) / 10


@pytest.mark.parametrize("write", WRITERS)
def test_no_damage_gives_a_traceback(write, seeds=range(60)):
    pieces = [b"", b'"', b",", b"\n", b"\t", b" ", b"\0", b"\xff", b"\r", b"1e999", b"-", b"\\"]
    for seed in seeds:
        chance = random.Random(seed)
        content = bytearray(write(random_table(chance), chance))
        for _ in range(chance.randint(1, 5)):
            at = chance.randrange(len(content) + 1)
            piece = chance.choice(pieces)
            content[at : at + chance.choice([len(piece), len(piece), 0, 12])] = piece
        with suppress(RspError):
            read(bytes(content), chance.choice([None, "count", "rating", "score"]))
