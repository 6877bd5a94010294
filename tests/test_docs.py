"""The docs' examples run, their links lead somewhere, and the reference is current."""

import doctest
import inspect
import re
import shlex
import sys

import nbformat
import pytest
from nbclient import NotebookClient

import rsp_core
from rsp_core.evaluation.results import Results
from rsp_core.runtime.folders import app_folder
from rsp_ui import figures
from scripts import write_reference

LIBRARY = app_folder() / "docs" / "library.md"
OWN_MODEL = LIBRARY.with_name("own-model.md")
PUBLIC = [getattr(rsp_core, name) for name in rsp_core.__all__] + [
    getattr(figures, name) for name in figures.__all__
]
pytestmark = pytest.mark.xdist_group("english fits")


@pytest.mark.parametrize(
    "page",
    [pytest.param(LIBRARY, marks=pytest.mark.slow), OWN_MODEL, app_folder() / "README.md"],
    ids=lambda page: page.name,
)
def test_the_python_examples(page):
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


@pytest.mark.slow
def test_the_command_examples(rsp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs.csv").write_text("verb,noun\neat,bread\nbake,bread\nbake,cake\n")
    commands = re.findall(r"(?m)^rsp (.*)$", LIBRARY.read_text("utf-8"))
    assert commands
    for command in commands:
        result = rsp(*shlex.split(command))
        assert result.code == 0, result.err
        assert result.out or "--out" in command


@pytest.mark.parametrize(
    "function", list(filter(inspect.isfunction, PUBLIC)), ids=lambda f: f.__name__
)
def test_a_public_function_gives_its_arguments_and_an_example(function):
    about, _, example = function.__doc__.partition(">>>")
    assert example
    assert [name for name in inspect.signature(function).parameters if name not in about] == []


@pytest.mark.parametrize(
    "module",
    sorted(
        {
            cls.__module__
            for thing in [*filter(callable, PUBLIC), Results]
            for cls in getattr(thing, "__mro__", [thing])
            if cls.__module__.startswith("rsp_")
        }
    ),
)
@pytest.mark.slow
def test_the_docstrings_examples(module):
    assert not doctest.testmod(sys.modules[module]).failed


@pytest.mark.slow
def test_the_notebook_puts_a_function_beside_rsp_without_streamlit():
    book = nbformat.read(OWN_MODEL.with_suffix(".ipynb"), 4)
    book.cells.append(
        nbformat.v4.new_code_cell("import sys; assert 'streamlit' not in sys.modules")
    )
    NotebookClient(book, timeout=120, resources={"metadata": {"path": app_folder()}}).execute()
    shown = [
        output["data"]
        for cell in book.cells
        for output in cell.get("outputs", [])
        if "data" in output
    ]
    roc, _, correlations, *others = (
        data[kind]["data"] for data in shown for kind in data if "plotly" in kind
    )
    assert [curve["name"].split()[0] for curve in roc] == ["rsp", "elsewhere", "frequency"]
    assert correlations[0]["y"] == ["rsp", "elsewhere *", "frequency"]
    assert len(others) == 2


def test_the_reference_is_current():
    assert write_reference.PAGE.read_text("utf-8") == write_reference.page()


@pytest.mark.parametrize(
    "page",
    [app_folder() / "README.md", *sorted(app_folder().glob("docs/*.md"))],
    ids=lambda page: page.name,
)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        file = page.parent / target if target else page
        assert file.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", file.read_text("utf-8"))
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
