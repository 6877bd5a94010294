"""Ordinary tables that are easy to misread. Each is read right, or gets a question."""

import io
import zipfile
from datetime import date
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from rsp_core import load_corpus, load_ratings
from rsp_core.errors import AmbiguousError, InputError, LimitError
from rsp_core.ingest.build import build_corpus
from rsp_core.ingest.kinds import kind_of
from rsp_core.ingest.sources import Source, find_sources
from rsp_core.ingest.tables.hints import Hints
from rsp_core.ingest.tables.table import Table
from tests.support import conllu, counts_of

CASES = Path(__file__).parents[1] / "cases" / "tables"


def given(case):
    """A file of the cases by name; else the content itself, with " / " between rows."""
    if isinstance(case, bytes):
        return Source("a.csv", case)
    if " / " in case:
        return Source("a.csv", case.replace(" / ", "\n").encode())
    return CASES / case


def counted(case, relation=None, **hints):
    corpus = build_corpus(given(case), relation=relation, hints=Hints(**hints))
    return ", ".join(f"{' '.join(triple)} {n}" for triple, n in sorted(counts_of(corpus).items()))


@pytest.mark.parametrize(
    ("case", "relation", "first"),
    [
        ("subject-column.csv", None, "nsubj bake baker 6.9"),
        ("instrument-column.csv", "instrument", "pp_with knead spoon 6.8"),
        ("instrument-column.csv", "nsubj", "nsubj knead baker 6.8"),
        ("participant-as-subject.csv", None, "dobj knead dough"),
        ("rating-std-first.csv", None, "dobj knead dough 6.8"),
        ("checked-then-rated.csv", None, "dobj eat bread 6.5"),
        ("plausibility-is-condition.csv", None, "dobj knead dough 6.8"),
        ("r-write-table.txt", None, "dobj knead dough 6.8"),
        ("Agent,Verb,Rating (1-7) / dog,bark,7", None, "nsubj bark dog 7"),
        ("noun,adjective,MeanRating / tea,hot,7", None, "amod hot tea 7"),
        ("verb,noun,rating / eat,pie,６.５", None, "dobj eat pie 6.5"),
        ("verb,location,sd,mean / swim,lake,1,7", None, "pp_in swim lake 7"),
        ("verb,adjective,noun,rating / sip,hot,tea,7", "amod", "amod hot tea 7"),
        ("verb,adjective,noun,rating / sip,hot,tea,7", "dobj", "dobj sip tea 7"),
        ("subject,verb,noun,rating / s01,eat,pie,7 / s02,eat,pie,6", None, "dobj eat pie 6.5"),
        ("verb,noun,rating_z,n,rating / eat,pie,0.3,20,7", None, "dobj eat pie 7"),
        ("verb\tnoun\trating / 1\teat\tpie\t7 / 2\tsip\ttea\t6", None, "dobj eat pie 7"),
        ('"verb" "noun" "s" "mean" / "1" "give up" "hope" "So, \\"no\\"" 7', None, "dobj give up hope 7"),
    ],
)  # fmt: skip
def test_ratings_come_from_the_right_columns(case, relation, first):
    item = load_ratings(given(case), relation).items.iloc[0]
    assert " ".join(map(str, item.drop("others", errors="ignore"))).startswith(first)


@pytest.mark.parametrize(
    ("case", "value", "relation", "about", "choices"),
    [
        ("instrument-column.csv", "count", None, "argument", "subject object instrument"),
        ("subject-column.csv", "rating", "dobj", "argument", "subject"),
        ("adjective,noun / hot,tea", None, "nsubj", "predicate", "adjective"),
        ("year.csv", "count", None, "value", "year -"),
        ("triples.txt", None, None, "predicate", "column_1 column_2 column_3"),
        ("verb,noun,rating / eat,pie,7", "count", None, "value", "rating -"),
        ("verb,noun,noun_freq / eat,pie,7", "count", None, "value", "noun_freq -"),
        ("verb,noun,log freq / eat,pie,7", "count", None, "value", "log_freq -"),
        ("verb,noun,count,freq / eat,pie,7,8", "count", None, "value", "count freq -"),
        ("eat,pie,1984 / sip,tea,2001", "count", None, "value", "column_3 -"),
        ("1,eat,pie / 2,sip,tea", "count", None, "value", "column_1 -"),
        ("verb,noun,rt / eat,pie,700", "rating", None, "value", "rt"),
        ("verb,noun,rating,score / eat,pie,7,0.1", "rating", None, "value", "rating score"),
        ("verb,noun,mine,score,corpus_digest / eat,pie,7,0.1,x", "rating", None, "value", "mine"),
        ("verb,noun,x / eat,pie,7", "count", None, "value", "x -"),
        ("verb,prep,noun / eat,with,fork", None, None, "relation", "prep -"),
        ("verb,noun,fit,r / eat,pie,1,7 / eat,sky,0,1 / sip,tea,1,6", "rating", None, "value", "fit r"),
        ("verb,condition / eat,high", None, None, "argument", "condition"),
        ("subject,verb,noun / boy,eat,pie", None, None, "argument", "subject noun"),
        ("verb,noun,role / eat,pie,target", None, None, "relation", "role -"),
        ("verb,noun,type / eat,boy,agent", None, None, "relation", "type -"),
        ("eat,pie / verb,noun / sip,tea", None, None, "header", "yes no"),
        ("Wort,Ding / essen,brot / lesen,buch", None, None, "header", "yes no"),
        ("Counts, by hand /  / eat,pie,2 / sip,tea,3", "count", None, "header", "yes no"),
        ("mixed-encodings.csv", "count", None, "encoding", None),
        ("verb,noun\nесть,хлеб\nпить,чай".encode("cp1251"), "count", None, "encoding", None),
        ("verb,noun,count\neat,хлеб,3\n".encode("cp1251"), "count", None, "encoding", None),
    ],
)  # fmt: skip
def test_what_is_not_certain_is_asked(case, value, relation, about, choices):
    with pytest.raises(AmbiguousError) as asked:
        Table.of(given(case), value, relation).whole()
    question = asked.value
    assert question.about == about
    assert choices in (None, " ".join(c.replace(" ", "_") or "-" for c in question.choices))
    assert "(--" in str(question)
    assert "--" not in question.without_flags


def test_an_answer_settles_the_question():
    assert counted("year.csv", columns={"value": ""}).startswith("dobj drink tea 1,")
    assert counted("verb,prep,noun / eat,with,fork", columns={"relation": "prep"}).startswith(
        "pp_with"
    )
    svo = {"predicate": "2", "argument": "1"}
    assert counted("triples.txt", "nsubj", columns=svo).startswith("nsubj cut tailor 2")
    subject = {"argument": "subject"}
    assert counted("verb,subject / eat,pie", "dobj", columns=subject) == "dobj eat pie 1"
    assert counted("eat,pie / verb,noun", header=False) == "dobj eat pie 1, dobj verb noun 1"


@pytest.mark.parametrize(
    ("case", "counts"),
    [
        ("marginal-frequency.csv", "dobj knead dough 12, dobj plant seed 30, dobj plant tree 55"),
        ("pandas-index.csv", "dobj drink tea 1, dobj eat bread 1, dobj eat cake 1"),
        ("uniq-c.txt", "dobj drink tea 3, dobj eat bread 12, dobj read book 2"),
        ("null-examples.parquet", "dobj eat bread 1, dobj eat cake 1"),
        (
            "short-first-rows.csv",
            "dobj bake cake 9, dobj drink tea 1, dobj eat bread 1, dobj eat cake 3, "
            "dobj read book 5",
        ),
        ('"","verb","noun" / "7","eat","pie"', "dobj eat pie 1"),
        ("Unnamed: 0,item,verb,noun / 5,9,eat,pie", "dobj eat pie 1"),
        (",Unnamed: 0,verb,noun / 0,5,eat,pie", "dobj eat pie 1"),
        ("  12 eat\tpie /    3 give up\thope", "dobj eat pie 12, dobj give up hope 3"),
        ("  12 eat,pie /    3 sip,tea", "dobj eat pie 12, dobj sip tea 3"),
        ("| verb | noun | / |---|---| / | eat | pie |", "dobj eat pie 1"),
        ("'verb','noun' / 'eat','pie'", "dobj eat pie 1"),
        ("verb,noun,0 / eat,pie,4", "dobj eat pie 4"),
        (",0,1,2 / 0,eat,pie,4", "dobj eat pie 4"),
        ('"","Var1","Var2","Freq" / "1","eat","pie",1e+05', "dobj eat pie 100000"),
        ("verb,noun,genre,count / eat,pie,news,4", "dobj eat pie 4"),
        ("serve,sentence / sip,tea", "dobj serve sentence 1, dobj sip tea 1"),
        ("treat,patient / sip,tea", "dobj sip tea 1, dobj treat patient 1"),
        ('say\t"\t3 / read\t"\t2', 'dobj read " 2, dobj say " 3'),
        ('verb\tnoun\tnote / eat\tpie\t"a / sip\ttea\tb"', "dobj eat pie 1, dobj sip tea 1"),
        ("verb\tnoun / eat\tpie / sip\ttea\ta remark", "dobj eat pie 1, dobj sip tea 1"),
        ("verb,noun,count / eat,чай,2", "dobj eat чай 2"),
    ],
)
def test_counts(case, counts):
    assert counted(case) == counts


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ("open-quote.csv", "row 2: there is a quotation mark left open"),
        ('verb,noun,note / eat,pie,"a / sip,tea,5" / read,book,', "row 2"),
        ("word-list.csv", "holds no pairs"),
        ("verb,noun / eat,1 / sip,2", "numbers is not read as words"),
        ("survey-wide.csv", "one row for each item"),
        ("id,eat pie,sip tea / a,7,6 / b,5,6", "one row for each item"),
        ("verb noun note / eat pie x / sip y", "row 3 has 2 cells"),
        ("eat,pie,2 / sip,tea,9000000000000000000", "over the largest count"),
        ("eat,pie,2 / sip,tea, / read,book,3", "row 2: “” is not a count"),
        ("eat pie / give up hope / sip tea", "row 2: “hope” lies beyond"),
        ("My counts / eat pie 3 / sip tea 2", "row 1 has 2 cells"),
        (b"", "is empty"),
        (b" \n\n", "is empty"),
    ],
)
def test_refusals(case, message):
    with pytest.raises(InputError, match=message) as refusal:
        load_corpus(given(case))
    assert "--column" not in str(refusal.value)


def test_a_row_for_each_participant_is_averaged():
    ratings, rows = load_ratings(CASES / "long-format.csv"), pd.read_csv(CASES / "long-format.csv")
    means = rows.groupby(["verb", "noun"], sort=False)["rating"].mean()
    assert ratings.items["rating"].tolist() == means.tolist()
    assert "24 ratings averaged over the participants into 8 items" in ratings.note
    assert len(load_ratings(rows.drop(columns="participant")).items) == 8
    assert len(load_ratings(pd.concat(rows.assign(condition=c) for c in "ab")).items) == 16
    stray = load_ratings(rows.drop(columns="participant").head(9))
    assert len(stray.items) == 9
    assert "repeat a pair" in stray.note


def test_rows_read_and_skipped_make_up_the_file():
    header = "verb,noun,count"
    rows = ["A title", header, "eat,pie,2", "eat,,3", "sip,tea,0", header, "read,book,1"]
    record = load_corpus(given(" / ".join(rows))).provenance
    assert record["read"] == {"rows": 2}
    assert list(record["skipped"].values()) == [1] * (len(rows) - 3)
    assert "taken as objects" in record["notes"][0]
    bare = load_corpus(CASES / "short-first-rows.csv").provenance["read"]
    assert bare == {"rows": 3, "rows without a count, counted once": 2}


@pytest.mark.parametrize(
    ("case", "last_column"),
    [
        ("line-break-in-cell.tsv", ["line one\nline two", "ok"]),
        ("remark-without-header.xlsx", ["", "check this", ""]),
        ("short-first-rows.csv", ["", "", "5", "3", "9"]),
        ('verb,noun,note / eat,pie,"one, / two, three, four"', ["one,\ntwo, three, four"]),
        ("verb,noun,,, / eat,pie,,,", ["pie"]),
    ],
)
def test_every_row_is_kept_whole(case, last_column):
    assert Table.of(given(case)).whole().iloc[:, -1].fillna("").tolist() == last_column


def test_a_grouped_table_of_pandas_reads_as_a_frame_and_as_a_workbook():
    pairs = pd.DataFrame({"verb": ["eat", "eat", "sip"], "noun": ["pie", "egg", "tea"]})
    grouped, file = pairs.value_counts().to_frame(), io.BytesIO()
    grouped.to_excel(file, startrow=2, startcol=1)
    expected = counts_of(load_corpus(pairs))
    assert counts_of(load_corpus(grouped)) == expected
    assert counts_of(load_corpus(Source("a.xlsx", file.getvalue()))) == expected


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-8"])
@pytest.mark.parametrize("shift", range(4))
def test_a_large_file_is_not_cut_inside_a_character(encoding, shift):
    text = "\ufeff" * encoding.endswith("be") + "x" * shift + "吃,蘋果😀é\n" * 80_000
    with Source("a.csv", text.encode(encoding)).text() as stream:
        assert stream.read() == text.lstrip("\ufeff")


def test_a_release_folder_gives_each_pair_once(rsp, tmp_path):
    folder = tmp_path / "UD_X"
    (folder / "not-to-release").mkdir(parents=True)
    tree = conllu("Knead/knead/VERB//0/root dough//NOUN//1/obj")
    files = {"x-ud-test.conllu": tree, "not-to-release/x.conllu": tree, "stats.xml": "<a/>"}
    files |= {
        "x-ud-test.txt": "Knead dough.",
        "README.md": "Hi",
        "LICENSE.txt": "",
        "eval.log": "x",
    }
    with zipfile.ZipFile(tmp_path / "ud.zip", "w") as archive:
        for name, text in files.items():
            (folder / name).write_text(text)
            archive.writestr(f"UD_X/{name}", text)
    for inputs in ([folder], [tmp_path / "ud.zip"], sorted(folder.iterdir())):
        assert [source.path.name for source in find_sources(inputs)] == ["x-ud-test.conllu"]
    assert "x-ud-test.txt: the text of a treebank" in " ".join(
        build_corpus(folder).provenance["notes"]
    )
    assert "stats.xml" in rsp("build", folder, "--out", tmp_path / "c.parquet").err
    assert counts_of(load_corpus(folder / "x-ud-test.conllu")) == {("dobj", "knead", "dough"): 1}


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.conllup", "anything", "conllu"),
        ("a.txt", "# global.columns = ID FORM HEAD\n1\tEat\t0", "conllu"),
        ("a.txt", "verb\tnoun\tsentence\neat\tpie\tShe ate the whole pie.", "table"),
        ("a.txt", "The verb and the noun agree\nin most of the sentences here", "text"),
        ("a.txt", "Dogs chase cats.\nCats chase mice.", "text"),
        ("a.txt", "dog chase cat 4\ncat chase mouse 2", "table"),
    ],
)
def test_kinds(name, text, kind):
    assert kind_of(Source(name, text.encode())) == kind


def test_raw_text_is_not_taken_for_a_table():
    with pytest.raises(InputError, match="raw text"):
        load_corpus(Source("a.txt", b"The baker kneaded the dough, then baked it."))


def test_a_far_cell_is_refused_before_room_is_made_for_it():
    xlsx, ods = io.BytesIO(), io.BytesIO()
    with xlsxwriter.Workbook(xlsx) as book:
        book.add_worksheet().write("ZZ115000", date(2020, 1, 1))
    with zipfile.ZipFile(ods, "w") as archive:
        archive.writestr(
            "content.xml",
            '<table:table><table:table-row table:number-rows-repeated="114999"/><table:table-row>'
            '<table:table-cell table:number-columns-repeated="701"/>'
            '<table:table-cell office:value-type="string"/></table:table-row></table:table>',
        )
    for name, file in {"a.xlsx": xlsx, "a.ods": ods}.items():
        with pytest.raises(LimitError, match="row 115,000 and column 702"):
            load_corpus(Source(name, file.getvalue()))


@pytest.mark.parametrize("command", ["score", "check"])
def test_the_commands_take_the_relation_from_the_header(rsp, tmp_path, command):
    (tmp_path / "corpus.csv").write_text("nsubj,bake,baker,5\ndobj,bake,baker,1\n")
    options = command, CASES / "subject-column.csv", "--corpus", tmp_path / "corpus.csv"
    assert rsp.rows(*options)[0]["count"] == 5
    assert "The header says subjects, not objects" in rsp.fails(*options, "--relation", "dobj")


def test_a_file_that_we_wrote_opens_without_a_question(tmp_path):
    ours = {"relation": ["x"], "predicate": ["1"], "argument": ["2"], "count": [3]}
    record = {"rsp-explorer": '{"format_version": 1, "provenance": {"about": "Numbers"}}'}
    table = pa.table({**ours, "genre": ["agent"]}).replace_schema_metadata(record)
    pq.write_table(table, tmp_path / "c.parquet")
    assert counts_of(load_corpus(tmp_path / "c.parquet")) == {("x", "1", "2"): 3}
