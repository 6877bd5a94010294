"""The docs' examples run, their links lead somewhere, and the reference is current."""

import doctest
import re
import shlex

import pytest

from rsp_core.runtime.folders import app_folder
from scripts import write_reference

LIBRARY = app_folder() / "docs" / "library.md"
pytestmark = pytest.mark.xdist_group("docs")  # they share one slow fit


@pytest.mark.parametrize("page", [LIBRARY, app_folder() / "README.md"], ids=lambda page: page.name)
def test_the_python_examples(page):
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


def test_the_command_examples(rsp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs.csv").write_text("verb,noun\neat,bread\nbake,bread\nbake,cake\n")
    commands = re.findall(r"(?m)^rsp (.*)$", LIBRARY.read_text("utf-8"))
    assert commands
    for command in commands:
        result = rsp(*shlex.split(command))
        assert result.code == 0, result.err
        assert result.out or "--out" in command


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
