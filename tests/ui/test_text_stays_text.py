import io
import json
import zipfile
from datetime import date, datetime, time
from pathlib import Path
from xml.etree.ElementTree import fromstring, tostring

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from markdown_it import MarkdownIt
from python_calamine import CalamineWorkbook

from rsp_core import load_corpus
from rsp_core.ingest.sources import Source
from rsp_ui.charts.bars import noun_bars
from rsp_ui.charts.results import intervals
from rsp_ui.export.files import as_csv, as_xlsx
from rsp_ui.export.latex import as_latex
from rsp_ui.shell.text import plain

WORDS = [
    "=1+1",
    "+x",
    "-x",
    "@x",
    "{=1}",
    "<b>x</b>",
    "__init__",
    "![x](y)",
    "`a``",
    "$x$",
    "www.example.org",
    ":red[x]",
    "1984",
    "a&b_c%",
]
TABLE = pd.DataFrame({"verb": "see", "noun": WORDS, "=header": "-1.5"})


def test_in_csv_no_cell_is_a_formula_and_all_read_back():
    text = as_csv(TABLE)
    cells = pd.read_csv(io.StringIO(text), header=None, dtype=str)
    assert not cells[1].str.match("[=+@-]").any()
    assert cells[2].tolist() == ["'=header", *["-1.5"] * len(WORDS)]
    nouns = load_corpus(Source("a.csv", as_csv(TABLE.iloc[:, :2]).encode()))["dobj"].arguments.words
    assert sorted(nouns) == sorted(WORDS)


def test_in_xlsx():
    content = as_xlsx(TABLE)
    sheet = zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet
    assert b"hyperlink" not in sheet
    read = pd.read_excel(io.BytesIO(content), engine="calamine", dtype={"noun": str})
    assert read["noun"].tolist() == WORDS
    assert read["=header"][0] == -1.5


def test_in_latex():
    latex = as_latex(pd.DataFrame({"noun": ["a&b_c%", r"\input{x}"], "seed": 0}), "50% of δ")
    assert r"a\&b\_c\% \tabularnewline" in latex
    assert r"\textbackslash{}input\{x\}" in latex
    assert r"\caption{50\% of $\delta$ seed: 0}" in latex


@pytest.mark.parametrize("word", WORDS)
def test_in_markdown(word):
    tokens = MarkdownIt().parseInline(plain(f"no noun “{word}” here"))[0].children
    assert "".join(token.content for token in tokens) == f"no noun “{word}” here"
    assert {token.type for token in tokens} == (
        {"text"} if word == "1984" else {"text", "code_inline"}
    )


def test_signs_and_apostrophes_stay_ordinary_text():
    shown = MarkdownIt().render(plain("the writers' p < 0.001\n=\n> 3"))
    assert shown == "<p>the writers' p &lt; 0.001<br />\n=<br />\n&gt; 3</p>\n"


def test_a_quoted_command_shows_as_code():
    tokens = MarkdownIt().parseInline(plain("Run `rsp download`."))[0].children
    assert [token.content for token in tokens] == ["Run ", "rsp download", "."]


def test_in_a_picture():
    words = [*WORDS, '"><script>']
    picture = noun_bars(
        pd.DataFrame({"argument": words, "count": 1, "score": 1.0}), pd.Series([1.0])
    )
    rows = fromstring(tostring(picture)).findall("g[@data-word]")
    assert [row.get("data-word") for row in rows] == [row.findtext("text") for row in rows] == words


def test_in_a_chart():
    rows = pd.DataFrame({"model": ["<b>x</b>", "1984"], "x": 0.5, "x_low": 0.4, "x_high": 0.6})
    figure = intervals({"all": (rows, "x")}, "x", percent=True)
    assert figure["data"][0]["y"] == ["&lt;b&gt;x&lt;/b&gt;", "1984"]
    assert figure["layout"]["yaxis"]["type"] == "category"


CASES = Path(__file__).parents[1] / "cases" / "tables"


@pytest.fixture
def score(rsp, tmp_path):
    """Run a command on a table, with a corpus of two pairs."""
    (tmp_path / "corpus.csv").write_text("eat,bread\ndrink,tea\n")

    def run(table, *options, command="score"):
        result = rsp(command, table, "--corpus", tmp_path / "corpus.csv", *options)
        assert result.code == 0, result.err
        return result.out

    return run


def cells_of(path):
    return (
        CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()
    )


@pytest.mark.parametrize("form", ["table", "csv", "json", "latex"])
def test_columns_named_like_ours_come_back_unchanged(score, tmp_path, form):
    own = {
        "verb": "eat",
        "noun": "bread",
        "cloze": "1.10",
        "cloze_low": "007",
        "cloze_high": "TRUE",
    }
    own |= {"score": "0.123456789", "score_rsp_low": "x1", "settings": "quiet", "count": "many"}
    pd.DataFrame([own, own]).to_csv(tmp_path / "a.csv", index=False)
    printed = score(tmp_path / "a.csv", "--format", form).replace("\\_", "_")
    assert all(name in printed and printed.count(cell) >= 2 for name, cell in own.items())
    assert "cloze_low" in score(CASES / "own-column-low.csv", "--format", form).replace("\\", "")


def test_latex_prints_a_leading_star(score):
    latex = score(CASES / "starred-sentence.csv", "--format", "latex")
    assert " {*}He ate the idea" in latex
    assert "-{}-" in latex


def test_a_workbook_gets_its_own_cells_back(score, tmp_path):
    own = [
        ["verb", "noun", "id", "day", "seen", "mixed", "at"],
        ["eat", "bread", "1.10", date(2024, 3, 1), True, 12345.678, datetime(2024, 3, 1, 9, 30)],
        ["drink", "tea", "12", date(2024, 3, 2), False, "n/a", time(9, 30)],
    ]
    (tmp_path / "in.xlsx").write_bytes(as_xlsx(pd.DataFrame(own[1:], columns=own[0], dtype=object)))
    score(tmp_path / "in.xlsx", "--out", tmp_path / "out.xlsx", command="check")
    assert [row[:7] for row in cells_of(tmp_path / "out.xlsx")] == own
    first = json.loads(score(tmp_path / "in.xlsx", "--format", "json"))[0]
    assert list(first.values())[2:6] == ["1.10", "2024-03-01", True, 12345.678]
    assert "12345.678" in score(tmp_path / "in.xlsx", "--format", "latex")


@pytest.mark.parametrize(
    ("case", "column", "cells"),
    [("item-ids.csv", 0, ["1.1", "1.10"]), ("time-zone.parquet", 2, ["2024-01-01 00:00:00+00:00"])],
)
def test_what_excel_would_change_goes_in_as_text(score, tmp_path, case, column, cells):
    score(CASES / case, "--out", tmp_path / "out.xlsx", command="check")
    assert [row[column] for row in cells_of(tmp_path / "out.xlsx")[1:]] == cells


def test_parquet_keeps_its_types_in_every_format(score, tmp_path):
    own = {"id": [2**60, None], "seen": [True, None], "tags": [["a"], None], "raw": [b"\xff", None]}
    pq.write_table(
        pa.table({"verb": ["eat"] * 2, "noun": ["bread"] * 2, **own}), tmp_path / "a.parquet"
    )
    for form in ("table", "csv", "json", "latex"):
        assert str(2**60) in score(tmp_path / "a.parquet", "--format", form)
    score(tmp_path / "a.parquet", "--out", tmp_path / "out.xlsx", command="check")
    assert cells_of(tmp_path / "out.xlsx")[1][2:4] == [str(2**60), True]
