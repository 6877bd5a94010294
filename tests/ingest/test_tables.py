"""Tables as people really save and type them."""

import bz2
import gzip
import io
import lzma
import unicodedata
import zipfile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from rsp_core import RSP, load_corpus, load_ratings, write_corpus
from rsp_core.corpora import corpus
from rsp_core.errors import InputError, LimitError
from rsp_core.ingest import sources
from rsp_core.ingest.sources import Source
from rsp_core.ingest.tables.hints import Hints
from rsp_core.ingest.tables.table import Table
from tests.support import counts_of

ROWS = [("eat", "crème brûlée", 1200), ("eat", "jalapeño", 2), ("give up", "hope", 3)]
EXPECTED = {("dobj", verb, noun): count for verb, noun, count in ROWS}
FRAME = pd.DataFrame(ROWS, columns=["verb", "noun", "count"])
CLEAN = FRAME.to_csv(index=False, lineterminator="\n")
BODY = CLEAN.partition("\n")[2]


def read(content, name="pairs.csv"):
    return counts_of(
        load_corpus(Source(name, content.encode() if isinstance(content, str) else content))
    )


def workbook(**sheets):
    file = io.BytesIO()
    with pd.ExcelWriter(file, engine="xlsxwriter") as writer:
        for name, rows in sheets.items():
            pd.DataFrame(map(dict, map(enumerate, rows))).to_excel(
                writer, sheet_name=name, header=False, index=False
            )
    return file.getvalue()


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
        archive.writestr("__MACOSX/._junk", b"\0")
    return file.getvalue()


TEXTS = {
    "clean": CLEAN,
    "no header": BODY,
    "semicolons": "verb;noun;freq\n" + BODY.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Counts, by hand\n\n" + CLEAN,
    "title without header": "My counts\n" + BODY,
    "padded title": "My counts,,\n,,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,\n"),
    "windows lines": CLEAN.replace("\n", "\r\n"),
    "old mac lines": CLEAN.replace("\n", "\r"),
    "spaces": CLEAN.replace(",", " , "),
    "trailing commas": CLEAN.replace("\n", ",,\n"),
    "capitals": CLEAN.upper(),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "r's names": "V1,V2,V3\n" + BODY,
    "german header": "Verb,Nomen,Häufigkeit\n" + BODY,
    "other order": FRAME[["count", "noun", "verb"]].to_csv(index=False),
    "count first, no header": FRAME[["count", "verb", "noun"]].to_csv(index=False, header=False),
    "row numbers": FRAME.to_csv(),
    "more columns": FRAME.assign(item=[7, 8, 9], note="x").to_csv(index=False),
    "relation first, no header": "".join(f"obj,{line}\n" for line in BODY.splitlines()),
    "thousands": CLEAN.replace("1200", '"1,200"'),
    "whole floats": CLEAN.replace("1200", "1200.0").replace(",2", ",2.00"),
    "same pair twice": CLEAN.replace("1200", "1000") + "Eat ,crème  brûlée,200\n",
    "joined files": CLEAN + "verb,noun,count\n",
    "a total": CLEAN + "Total,,1205\n",
}


@pytest.mark.parametrize("name", TEXTS)
def test_text_variants_read_as_the_clean_file(name):
    assert read(TEXTS[name]) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", [CLEAN, BODY])
def test_encodings(encoding, text):
    assert read(text.encode(encoding)) == EXPECTED


@pytest.mark.parametrize("noun", ["jalapeño", "crème brûlée", "käse"])
def test_one_short_line_of_windows_1252(noun):
    table = Table(Source("a.csv", f"eat,{noun}".encode("cp1252")), "count")
    assert counts_of(load_corpus(table)) == {("dobj", "eat", noun): 1}
    assert "cp1252" in table.describe()


def test_the_user_can_name_an_encoding():
    assert counts_of(
        load_corpus(Source("a.csv", "есть,хлеб".encode("cp1251"), named_encoding="cp1251"))
    ) == {("dobj", "есть", "хлеб"): 1}


FILES = {
    "a.csv.gz": gzip.compress(CLEAN.encode()),
    "a.csv.bz2": bz2.compress(CLEAN.encode()),
    "a.tsv.xz": lzma.compress(CLEAN.replace(",", "\t").encode()),
    "a.csv.zst": pa.compress(CLEAN.encode(), "zstd", asbytes=True),
    "a.zip": zipped("inside/a.csv", CLEAN),
    "a.parquet": FRAME.to_parquet(),
    "a.parquet.gz": gzip.compress(FRAME.to_parquet()),
    "a.xlsx": workbook(empty=[], data=[["A title"], [], list(FRAME), *ROWS]),
    "bare.xlsx": workbook(data=ROWS),
}


@pytest.mark.parametrize("name", FILES)
def test_file_formats(name):
    assert read(FILES[name], name) == EXPECTED


@pytest.mark.parametrize("name", FILES)
def test_a_truncated_file_gets_a_message(name):
    with pytest.raises(InputError, match=name):
        read(FILES[name][: len(FILES[name]) // 2], name)


def test_pairs_without_counts_are_counted():
    assert read("eat cake\neat cake\nread book\n", "a.txt") == {
        ("dobj", "eat", "cake"): 2,
        ("dobj", "read", "book"): 1,
    }


WORDS = ["null", "nan", "none", "na", "true", "1984", "=1+1", "<b>x</b>", "__init__", "![x](y)"]


@pytest.mark.parametrize("header", ["verb,noun,count\n", ""])
def test_words_that_look_like_something_else_are_words(header):
    text = header + "".join(f"see,{word.title()},2\n" for word in WORDS)
    assert read(text) == {("dobj", "see", word): 2 for word in WORDS}


def test_a_number_in_a_workbook_is_a_word():
    assert read(workbook(s=[["read", 1984, 2], ["read", "book", 1]]), "a.xlsx") == {
        ("dobj", "read", "1984"): 2,
        ("dobj", "read", "book"): 1,
    }


def test_queries_are_spelled_as_the_corpus_is():
    model = RSP().fit(load_corpus(Source("a.csv", "Eat,café\neat ,cafe\u0301\n".encode())))
    assert model.counts.count(["EAT", " eat"], ["cafe\u0301", "Café"]).tolist() == [2, 2]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("verb,noun,count\neat,cake,2\n\neat,pie,-3\n", "row 4: “-3”"),
        ("verb,noun,count\neat,cake,many\neat,pie,1\n", "row 2: “many”"),
        ("eat,cake,many\neat,pie,1\neat,egg,2\n", "row 1: “many”"),
        ("eat,cake,many\n", "“column 2” or “column 3”"),
        ("left,right,times\n" + BODY, "“left” or “right”"),
        ("verb,noun,count\neat,cake,2.5\n", "row 2: “2.5”"),
        ("verb,noun,count\neat,cake,\n", "row 2"),
        ("verb,noun,count\neat,cake,1e30\n", "row 2"),
        ("verb;noun;count\neat;cake;1.200\n", "thousands separator"),
        ("verb,noun,count\neat,cake,1,200\n", "quotation marks"),
        ('verb,noun\neat,"cake\neat,pie\nread,book\n', "quotation mark left open"),
        ("verb,noun,a,b\neat,cake,1,2\n", "“a” or “b”"),
        ("verb,noun,count\n", "no rows"),
        ("verb,noun,count\neat,cake,0\n", "No pairs"),
        ("eat\ndrink\n", "no row with a predicate and an argument"),
        ("", "is empty"),
        (b"\x00\x01\x02\xff\xfe\x81" * 50, "not"),
        (workbook(a=ROWS, b=ROWS), "several sheets"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_faults_are_named(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_hints_correct_the_reading():
    source = Source("a.csv", b"a,b,c,d\ncake,eat,1,5\n")
    hints = Hints({"predicate": "b", "argument": "1", "value": "4"})
    assert counts_of(load_corpus(Table(source, "count", "nsubj", hints))) == {
        ("nsubj", "eat", "cake"): 5
    }
    assert (
        counts_of(
            load_corpus(
                Table(
                    Source("a.xlsx", workbook(a=[["x", "y"]], b=ROWS)),
                    "count",
                    hints=Hints(sheet="b"),
                )
            )
        )
        == EXPECTED
    )


@pytest.mark.parametrize(
    "text",
    [
        "verb,noun,role,score\neat,cake,A1,6.5\neat,boy,A0,7\neat,idea,A1,\n",
        "Verb;Noun;Role;Mean rating;SD\neat;cake;patient;6,5;0,3\neat;boy;agent;7;0\n",
        'eat,cake,dobj,"6,5"\neat,boy,nsubj,7\n',
    ],
)
def test_ratings(text):
    items = load_ratings(Source("r.csv", text.encode())).items
    assert items.to_numpy().tolist() == [["dobj", "eat", "cake", 6.5], ["nsubj", "eat", "boy", 7]]


@pytest.mark.parametrize(
    "text", ["verb,noun,rating\neat,cake,6,5\n", "eat,cake,6,5\neat,pie,7\neat,egg,5\n"]
)
def test_an_unquoted_decimal_comma_is_not_misread(text):
    with pytest.raises(InputError, match="6,5"):
        load_ratings(Source("r.csv", text.encode()))


def test_one_changed_count_in_a_large_table_changes_the_result():
    random = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "verb": [f"v{n % 300}" for n in range(60_000)],
            "noun": [f"n{n}" for n in random.integers(900, size=60_000)],
            "count": 1,
        }
    )
    edited = table.assign(count=np.where(table.index == 31_234, 50, 1))
    before, after = (
        RSP().fit(load_corpus(Source("a.csv", t.to_csv(index=False).encode())))
        for t in (table, edited)
    )
    verb, noun, _ = table.iloc[31_234]
    assert after.score(verb, noun) > before.score(verb, noun)


@pytest.mark.parametrize("name", ["a.csv.gz", "a.zip", "a.xlsx"])
def test_what_unpacks_past_the_limit_is_refused(name, monkeypatch):
    monkeypatch.setattr(sources, "MOST_UNPACKED", 100_000)
    large = b"eat,cake\n" * 20_000
    with pytest.raises(LimitError, match="unpacks"):
        read(gzip.compress(large) if name.endswith("gz") else zipped("a.csv", large), name)


def test_a_stray_cell_at_the_far_corner_of_a_sheet_is_refused():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row("A1", ["eat", "cake"])
        sheet.write("XFD1048576", "stray")
    with pytest.raises(LimitError, match="row 1,048,576"):
        read(file.getvalue(), "a.xlsx")


def test_a_pair_of_words_that_could_be_headers_is_a_pair():
    assert len(read("eat,cake\nfit,role\nhead,agent\nread,book\n")) == 4


def test_a_vocabulary_past_the_limit_is_refused_with_the_threshold_that_fits():
    verbs = [f"v{number}" for number in range(corpus.MOST_PREDICATES + 1)]
    with pytest.raises(LimitError, match="--min-predicate 2"):
        load_corpus(pd.DataFrame({"verb": [*verbs, "v1"], "noun": "cake"}))
    with pytest.raises(LimitError, match="too alike in frequency"):
        load_corpus(pd.DataFrame({"verb": verbs, "noun": "cake"}))


def test_a_written_corpus_opens_as_it_was(small, tmp_path):
    write_corpus(small, tmp_path / "c.parquet")
    assert load_corpus(tmp_path / "c.parquet").digest == small.digest
    assert pq.read_schema(tmp_path / "c.parquet").names == [
        "relation",
        "predicate",
        "argument",
        "count",
    ]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ('{"format_version": 99}', "version 99"),
        ("{", "damaged"),
        ('{"format_version": 1, "provenance": {"read": 3}}', "damaged"),
    ],
)
def test_a_newer_or_damaged_record_is_refused_by_name(tmp_path, record, message):
    table = pa.Table.from_pandas(FRAME).replace_schema_metadata({"rsp-explorer": record})
    pq.write_table(table, tmp_path / "c.parquet")
    with pytest.raises(InputError, match=message):
        load_corpus(tmp_path / "c.parquet")


@pytest.mark.parametrize("style", [{}, {"sep": ";", "decimal": ",", "na_rep": "NA"}])
def test_scores_keep_every_digit(style):
    scores = [-3.5, 1e-12, np.inf, -np.inf, np.nan, *np.random.default_rng(0).normal(size=50)]
    given = pd.DataFrame({"predicate": "eat", "argument": "cake", "score": scores})
    table = Table.of(Source("s.csv", given.to_csv(**style).encode()), "score")
    np.testing.assert_array_equal(table.pairs(table.whole())["score"], scores)
