"""LaTeX tables read as the screen's do, and fit an article's page."""

import re
import shutil
import subprocess

import pytest

import rsp_core
from rsp_core.evaluation.setup import with_settings
from rsp_ui.export.files import stamped
from rsp_ui.export.latex import as_latex
from tests.support import require
from tests.ui.test_text_stays_text import TABLE


@pytest.fixture(scope="module")
def tables(small):
    pairs = small["dobj"].to_frame().iloc[::5]
    task, rated = rsp_core.make_task(small, test=pairs), pairs.rename(columns={"count": "rating"})
    models = [
        "rsp",
        "rsp:naive",
        "frequency",
        rsp_core.RSP(alpha1=0.55, alpha2=0.35, delta=3.25, distance="jaccard"),
    ]
    results = rsp_core.compare(models, task)
    figures = [
        with_settings(results.summary(), results.models),
        results.breakdown(),
        results.items().head(90),
        rsp_core.correlate(models, small, rated),
        rsp_core.correlate("rsp", small, rated),
        rsp_core.sweep("rsp", task, {"alpha1": [0, 0.5, 1], "alpha2": [0, 0.2, 0.4, 0.6, 0.8, 1]}),
        rsp_core.check_stimuli(
            pairs.head(9).assign(sentence="A long sentence that goes on. " * 4), small
        ),
        TABLE,
    ]
    return [as_latex(stamped(table, small, seed=0), task.describe()) for table in figures]


def test_headers_and_per_cents_are_the_screens(tables):
    assert "macro accuracy" in tables[0]
    assert "macro\\_acc" not in tables[0]
    assert re.search(r"raggedright \d\d\.\d\\newline", tables[0])
    assert "In per cent." in tables[0]
    assert r"Spearman's $\rho$" in tables[3]


def test_they_compile_and_fit_the_page(tables, tmp_path):
    require(shutil.which("pdflatex"), "pdflatex is not installed")
    preamble = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    (tmp_path / "a.tex").write_text("\n".join([preamble, *tables, r"\end{document}"]), "utf-8")
    log = subprocess.run(
        ["pdflatex", "-halt-on-error", "a.tex"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        errors="replace",
    )
    assert log.returncode == 0, log.stdout
    assert not re.findall("Overfull.*|Float too large.*", log.stdout)
