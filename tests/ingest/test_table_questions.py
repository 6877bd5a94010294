"""Nothing is misread or dropped without a word: marks, sheets, regions, roles and raters."""

import io
import json
import zlib
from pathlib import Path

import pandas as pd
import pytest

from rsp_core import Hints, SettingError, load_corpus, load_ratings
from rsp_core.errors import AmbiguousError, InputError, LimitError
from rsp_core.ingest.sources import Source
from rsp_core.ingest.tables import table as reader
from rsp_core.ingest.tables.table import Table
from tests.ingest.test_table_cases import CASES, counted, given
from tests.ingest.test_tables import workbook
from tests.support import counts_of, require_pipeline


def events(case, **columns):
    table = Table.of(given(case), hints=Hints(columns))
    pairs = table.pairs(table.whole()).reindex(columns=["predicate", "argument", "others"])
    return [" ".join(filter(None, row)) for row in pairs.fillna("").to_numpy()]


def question(work):
    with pytest.raises(AmbiguousError) as asked:
        work()
    assert "--" not in asked.value.without_flags
    return asked.value


def rated(case, decimal=None, **columns):
    return load_ratings(given(case), hints=Hints(columns, decimal=decimal)).items["rating"].tolist()


@pytest.fixture
def sentences(monkeypatch):
    """Those that the reader would hand to the parser."""

    def unparsed(texts, where):
        return pd.DataFrame({"relation": "dobj", "predicate": "is", "argument": texts})

    monkeypatch.setattr(reader, "events_in", unparsed)
    return lambda case, **columns: [row.removeprefix("is ") for row in events(case, **columns)]


@pytest.mark.parametrize(
    ("case", "read"),
    [
        ("r-missing-role.csv", ["cut bread nsubj: chef; pp_with: knife", "read book nsubj: girl", "bark dog"]),
        ('"subject","verb","object" / NA,"add","NA"', ["add na"]),
        ('subject,verb,object / NA,add,"NA"', ["add na"]),
        ('"verb" "noun" / "1" "eat" NA / "2" "add" "NA"', ["eat", "add na"]),
        ("subject,verb,object,instrument / girl,read,book,NA / dog,bark,N/A,-", ["read book nsubj: girl", "bark dog"]),
        ("subject,verb,object / #N/A,read,book", ["read book"]),
        (workbook(a=[["subject", "verb", "object"], ["dog", "bark", "NA"]]), ["bark dog"]),
        ("subject, verb, object / dog, bark, NA ", ["bark dog"]),
        ("verb,noun / add,NA", ["add na"]),
    ],
    ids=range(9),
)  # fmt: skip
def test_a_mark_for_an_empty_cell_is_no_noun(case, read):
    assert events(case) == read


def test_the_report_says_what_a_bare_na_was_taken_for():
    assert "“NA” is read as a word" in Table.of(given("verb,noun / add,NA")).describe()
    assert "“NA” is read as no word" in Table.of(given("agent,verb,object / NA,add,x")).describe()
    record = load_corpus(given('"verb","noun" / "eat",NA / "add","NA"')).provenance
    assert (record["read"], record["skipped"]) == ({"rows": 1}, {"rows without both words": 1})


def test_the_sheet_with_a_known_header_is_read_and_named(sentences):
    assert sentences("notes-then-items.xlsx")[0] == "The dog chased the cat."
    assert "sheet “Items” (not “Notes”)" in Table.of(CASES / "notes-then-items.xlsx").describe()
    assert "sheet “only”" in Table.of(given(workbook(only=[["eat", "pie"]]))).describe()


@pytest.mark.parametrize(
    "sheets",
    [
        {"a": [["These were written in May."]], "b": [["The dog chased the cat."]]},
        {"a": [["Author", "Ann"], ["Month", "May"]], "b": [["The dog chased the cat."]]},
        {"a": [["Author", "Ann"]], "b": [["sentence"], ["The dog chased the cat."]]},
        {"a": [["sentence"], ["Dogs bark."]], "b": [["sentence"], ["Cats purr."]]},
    ],
)
def test_any_other_choice_of_sheet_is_asked(sheets):
    assert question(lambda: events(workbook(**sheets))).choices == ("a", "b")


@pytest.mark.parametrize(
    ("case", "first"),
    [
        ("fragments.csv", "The old sailor tied the rope and coiled it on the deck."),
        ("r1,r2,r3,r4 / The,sailor,tied,knots.", "The sailor tied knots."),
        ("Start,Ending / The man saw,Mary in the park.", "The man saw Mary in the park."),
        ("subject,verb,ending / The chef,peeled,the potato.", "The chef peeled the potato."),
        ("frame,target / The old sailor tied the,rope", "The old sailor tied the rope"),
        ("sentence,spillover / The sailor tied,the rope.", "The sailor tied the rope."),
        ("a,b,c,condition / The sailor,,tied the rope.,good / The cook,then,ate it all.,bad", "The sailor tied the rope."),
        ("The old sailor\ttied\tthe rope. / A baker\tmade\tthe dough.", "The old sailor tied the rope."),
    ],
)  # fmt: skip
def test_regions_are_offered_for_joining(sentences, case, first):
    asked = question(lambda: sentences(case))
    assert asked.about == "sentence"
    assert sentences(case, sentence=asked.choices[0])[0] == first


def test_versions_of_a_region_are_offered_one_by_one(sentences):
    assert question(lambda: sentences("fragments.csv")).choices[:2] == (
        "start+verb_good+ending",
        "start+verb_bad+ending",
    )
    assert sentences("fragments.csv", sentence="2+4+5")[0].startswith("The old sailor drank the")


@pytest.mark.parametrize("header", ["critical", "critical word", "target"])
@pytest.mark.parametrize("stop", ["", "."])
def test_a_critical_word_is_no_region(sentences, header, stop):
    whole = f"The chef peeled the potato{stop}"
    assert sentences(f"item,stimulus,{header},condition / 1,{whole},potato,a") == [whole]


def test_under_its_header_any_line_is_a_sentence(sentences):
    assert sentences("sentence / eat pie / yes,please") == ["eat pie", "yes,please"]


def test_a_sentence_past_the_limit_is_refused_with_its_row(sentences):
    with pytest.raises(LimitError, match=r"row 3: .* the limit is 1,000"):
        sentences(f"sentence / Dogs bark. / The {'very ' * 300}end.")


def test_a_recipient_is_a_role():
    assert events("recipient.csv")[1] == "give pill nsubj: nurse; iobj: statue"
    assert rated("recipient.csv") == [7, 1] * 5
    assert events("verb,object,Indirect object / give,pill,cat") == ["give pill iobj: cat"]


@pytest.mark.parametrize(
    ("case", "apart", "together"),
    [
        ("verb,noun,goal,rating / put,cup,shelf,7 / put,cup,cloud,1", [7, 1], [4]),
        ("rater,verb,noun,goal,rating / a,put,cup,shelf,7 / b,put,cup,cloud,1", [7, 1], [4]),
        ("verb,noun,goal,rating / lift,box,5,7 / lift,box,900,1", [7, 1], [4]),
        ("rater,verb,noun,goal,rating / a,put,cup,shelf,7 / a,put,cup,cloud,1 / b,put,cup,shelf,5", [6, 1], [13 / 3]),
        ("rater,verb,noun,goal,rating / a,put,cup,shelf,7 / b,put,cup,cloud,1 / a,put,pen,sky,2", [7, 1, 2], [4, 2]),
    ],
)  # fmt: skip
def test_rows_that_differ_in_an_unknown_column_are_averaged_only_on_request(case, apart, together):
    assert question(lambda: rated(case)).choices == ("goal", "")
    assert (rated(case, item="goal"), rated(case, item="")) == (apart, together)


def test_what_belongs_to_a_participant_or_an_answer_needs_no_question():
    rows = "a,f,510,eat,pie,7 / b,m,620,eat,pie,5 / a,f,730,sip,tea,3 / b,m,840,sip,tea,1"
    assert rated(f"participant,sex,rt,verb,noun,rating / {rows}") == [6, 2]


def test_a_row_that_is_left_out_has_its_true_cause():
    note = load_ratings(given("verb,noun,rating / eat,pie,7 / eat,,1 / sip,tea,")).note
    assert "a word is missing: 1, the first being row 3" in note
    assert "the rating is missing: 1, the first being row 4" in note
    require_pipeline("en_core_web_sm")
    kept = load_ratings(given("sentence,rating / The boy ate the pie.,7 / Oh dear!,1"))
    assert "only the neural models score: 1, the first being row 3" in kept.note
    assert kept.items["rating"].tolist() == [7, 1]


@pytest.mark.parametrize("note", ["a;b", "a|b;c\td", "x" * 700 + ";", "one\ntwo;\nthree"])
@pytest.mark.parametrize("header", [True, False])
def test_a_valid_csv_is_read_whatever_its_length_and_its_cells(note, header):
    rows = pd.DataFrame({"verb": ["eat"] * 300, "noun": "pie", "count": 2, "note": f'"{note}"'})
    source = Source("a.csv", rows.to_csv(index=False, header=header).encode())
    hints = Hints({"verb": "1", "noun": "2"})
    assert counts_of(load_corpus(source, hints=hints)) == {("dobj", "eat", "pie"): 600}


def test_html_in_a_long_file():
    rows = pd.read_csv(CASES / "html-long.csv")
    means = rows.groupby(["verb", "noun"], sort=False)["rating"].mean()
    assert rated("html-long.csv") == pytest.approx(means.tolist())


def test_a_cell_past_the_limit_names_it():
    with pytest.raises(InputError, match=r"row 3: .*131,072"):
        counted(f"verb,noun,note / eat,pie,a / sip,tea,{'x' * 140_000}")


def test_json_is_read(sentences):
    assert sentences("items.jsonl")[1] == "The chef peeled the pillow."
    records = [
        {"verb": "eat", "noun": "pie", "n": 2},
        {"noun": "NA", "verb": "add", "n": 1, "x": {}},
    ]
    for text in ("\n\n".join(map(json.dumps, records)), json.dumps(records, indent=1)):
        assert counted(text.encode()) == "dobj add na 1, dobj eat pie 2"
    assert events(b'{"verb": "bark", "subject": "dog", "object": null}') == ["bark dog"]


@pytest.mark.parametrize("line", ['{"verb": "eat"', "[1]", '{"verb": "\\ud800"}', "[" * 9999])
def test_broken_json_is_refused_with_its_row(line):
    with pytest.raises(InputError, match="row 2: this is no valid JSON"):
        counted('{"verb": "eat", "noun": "pie"} / ' + line)


@pytest.mark.parametrize(
    "columns",
    [
        {"subject": "1"},
        {"subject": "1", "predicate": "2", "argument": "3"},
        {"agent": "1", "verb": "2", "object": "3"},
        {"nsubj": 1, "verb": 2},
    ],
)
def test_any_role_goes_to_any_column(columns):
    assert events("three.txt", **columns)[3] == "eat bread nsubj: cup"


def test_a_role_that_is_given_overrules_the_headers():
    text = "subject,verb,object,tool / boy,cut,pie,saw"
    assert events(text, instrument="tool", subject="") == ["cut pie pp_with: saw"]
    assert events(text, subject="object", object="subject") == ["cut boy nsubj: pie"]
    assert events(text, pp_across="tool", subject="") == ["cut pie pp_across: saw"]
    assert counted("a,b / dog,bark", columns={"subject": "a", "verb": "b"}) == "nsubj bark dog 1"
    assert rated("who,verb,noun,rating / a,eat,pie,7 / b,eat,pie,5", participant="who") == [6]
    assert counted(text, columns={"subject": "1"}) == "nsubj cut boy 1"
    with pytest.raises(InputError, match="no place for “tool”"):
        events(text, noun="object", object="tool")
    with pytest.raises(SettingError, match="not “subjcet”"):
        Hints({"subjcet": "1"})


def test_a_column_of_words_without_a_role_is_named():
    table = Table.of(CASES / "three.txt", hints=Hints({"verb": "2", "noun": "3"}))
    assert "no role for “column 1”" in table.describe()


@pytest.mark.parametrize(
    ("case", "answer"),
    [
        ("item,verb,noun,p1,p2,p3 / 1,eat,pie,7,6,5 / 2,eat,sky,1,,2", "p1:p3"),
        ("verb,noun,ann,bob,cy / eat,pie,7,6,5 / eat,sky,1,NA,2", "ann:cy"),
        ("verb,noun,r_1,length,r_2 / eat,pie,7,3,5 / eat,sky,1,3,2", "r_1+r_2"),
        ("verb,noun,1,2,3 / eat,pie,7,6,5 / eat,sky,1,,2", "3:5"),
    ],
)
def test_a_column_for_each_participant_is_averaged_on_request(case, answer):
    assert question(lambda: rated(case)).choices[-1] == answer
    assert rated(case, rating=answer) == [6, 1.5]


@pytest.mark.parametrize(
    "case",
    [
        "verb,noun,rating / eat,pie,6,5 / eat,sky,1",
        "item,verb,noun,rating,sd,kind / 1,eat,pie,6,5,0,3,a / 2,eat,sky,1,0,b",
        "eat,pie,6,5 / eat,sky,1",
    ],
)
def test_a_decimal_comma_between_commas_is_a_question(case):
    asked = question(lambda: rated(case))
    assert (asked.about, asked.choices[0]) == ("decimal", "comma")
    assert rated(case, "comma") == [6.5, 1]


def test_the_decimal_mark_settles_counts_and_scores():
    counts = "verb;noun;count / eat;pie;1.000"
    assert question(lambda: counted(counts)).choices == ("comma", "point")
    assert counted(counts, decimal="comma") == "dobj eat pie 1000"
    assert counted(counts, decimal="point") == "dobj eat pie 1"
    assert counted("verb,noun,n / eat,pie,1,200", decimal="point") == "dobj eat pie 1200"
    assert rated('eat,pie,"6,5" / eat,sky,1', "comma") == [6.5, 1]
    for mark, score in {"comma": 2.5, "point": 2500}.items():
        table = Table.of(
            given("verb;noun;score / eat;pie;2,500"), "score", None, Hints(decimal=mark)
        )
        assert table.pairs(table.whole())["score"].item() == score
    with pytest.raises(InputError, match="lies beyond"):  # 6 and 0,3, or 6,0 and 3
        rated("verb,noun,rating,sd / eat,pie,6,0,3", "comma")


@pytest.mark.parametrize("name", ["a.png", "a.csv", "a"])
@pytest.mark.parametrize(
    ("start", "what"),
    [(b"\x89PNG\r\n\x1a\n", "an image"), (b"\xff\xd8\xff\xe0", "an image"), (b"$FL2@(#)", "SPSS")],
)
def test_what_is_no_table_is_called_by_its_name(name, start, what):
    for load in (load_corpus, load_ratings):
        with pytest.raises(InputError, match=what):
            load(Source(name, start + zlib.compress(bytes(range(256)))))


def test_a_time_out_of_range_names_its_file_and_row():
    with pytest.raises(InputError, match=r"bad-time.xlsx, sheet .*, row 5: .* date or a time"):
        load_ratings(CASES / "bad-time.xlsx")


@pytest.mark.parametrize(
    ("case", "encoding", "word"),
    [("french-1252.csv", "cp1252", "pâté"), ("verb,noun\nесть,хлеб".encode("cp1251"), "cp1251", "есть")],
)  # fmt: skip
def test_the_likely_encoding_comes_first_with_a_word_to_check(case, encoding, word):
    asked = question(lambda: load_corpus(given(case)))
    assert asked.choices[0] == encoding
    assert f"Row 2 has “{word}” in {encoding}" in str(asked)


@pytest.fixture
def tiny(tmp_path):
    (tmp_path / "corpus.csv").write_text("eat,bread\ndrink,tea\n")
    return "--corpus", tmp_path / "corpus.csv", "--model", "rsp"


def test_a_carriage_return_starts_no_row_in_an_export(rsp, tiny):
    printed = rsp("score", CASES / "return-in-cell.xlsx", "--format", "csv", *tiny).out
    assert pd.read_csv(io.StringIO(printed, None))["comment"].tolist() == ["fine\n=1+1", "ok"]


@pytest.mark.parametrize("ending", [".csv", ".TSV", ".xlsx", ".json", ".jsonl", ".parquet"])
def test_every_out_takes_its_format_from_the_ending(rsp, tiny, tmp_path, ending):
    for command in ("check", "score", "build"):
        out = Path(tmp_path, command + ending)
        options = () if command == "build" else tiny
        assert rsp(command, CASES / "return-in-cell.xlsx", "--out", out, *options).code == 0
        assert set(counts_of(load_corpus(out, hints=Hints({"count": ""})))) == {
            ("dobj", "eat", "bread"),
            ("dobj", "drink", "tea"),
        }
    out = tmp_path / f"pairs{ending}"
    assert rsp("pairs", "--ratings", CASES / "recipient.csv", *tiny[:2], "--out", out).code == 0
    assert len(Table.of(out).whole()) == 5
    assert ".csv, .tsv" in rsp.fails("check", CASES / "three.txt", "--out", tmp_path / "a.doc")


@pytest.mark.parametrize("ending", ["csv", "xlsx", "jsonl"])
@pytest.mark.parametrize(
    "rows",
    [
        "verb,noun,rating / eat,bread,7 / eat,teacher,1 / read,doctor,1",
        "subject,verb,object,rating / boy,eat,bread,7 / cup,eat,bread,1 / ,read,doctor,2",
        "sentence,rating / The boy ate the pie near us.,7 / The cup ate it.,1 / Dogs chase cats.,6",
    ],
    ids=["pairs", "events", "sentences"],
)
def test_a_checked_file_is_read_as_it_was_before(rsp, tmp_path, rows, ending):
    if rows.startswith("sentence"):
        require_pipeline("en_core_web_sm")
    before, after = tmp_path / "items.csv", tmp_path / f"checked.{ending}"
    before.write_text(rows.replace(" / ", "\n"))
    assert rsp("check", before, "--out", after).code == 0
    assert load_ratings(after).items.equals(load_ratings(before).items)
    assert [row["score_rsp"] for row in rsp.rows("check", after)] == [
        row["score"] for row in rsp.rows("check", before)
    ]
