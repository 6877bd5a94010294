import io
import zipfile
from xml.etree.ElementTree import fromstring, tostring

import pandas as pd
import pytest
from markdown_it import MarkdownIt

from rsp_core import load_corpus
from rsp_core.ingest.sources import Source
from rsp_ui.charts.bars import noun_bars
from rsp_ui.charts.lesson import matrix
from rsp_ui.export import as_csv, as_latex, as_xlsx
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
    assert r"a\&b\_c\% \\" in latex
    assert r"\textbackslash{}input\{x\}" in latex
    assert r"\caption{50\% of $\delta$ seed: 0}" in latex


@pytest.mark.parametrize("word", WORDS)
def test_in_markdown(word):
    tokens = MarkdownIt().parseInline(plain(f"no noun “{word}” here"))[0].children
    assert "".join(token.content for token in tokens) == f"no noun “{word}” here"
    assert {token.type for token in tokens} == (
        {"text"} if word == "1984" else {"text", "code_inline"}
    )


def test_in_a_picture():
    words = [*WORDS, '"><script>']
    picture = noun_bars(pd.DataFrame({"argument": words, "count": 1, "score": 1.0}), {})
    rows = fromstring(tostring(picture)).findall("g[@data-word]")
    assert [row.get("data-word") for row in rows] == [row.findtext("text") for row in rows] == words


def test_in_a_chart():
    figure = matrix(pd.DataFrame({"x": [1.0, 2.0]}, ["<b>x</b>", "1984"]), "noun", [])
    assert figure["data"][0]["y"] == ["&lt;b&gt;x&lt;/b&gt;", "1984"]
    assert figure["layout"]["yaxis"]["type"] == "category"
