"""Imports run down the list in docs/development.md, never up."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = [
    *(f"rsp_ui.{name}" for name in ("cli", "views", "shell", "components", "figures", "charts", "export")),
    *(f"rsp_core.{name}" for name in ("lookup", "evaluation", "models", "walk", "ingest", "corpora", "numeric", "runtime", "phrases", "errors")),
]  # fmt: skip
# The lowest layer that may import each library of a face.
LIBRARIES = {"typer": "rsp_ui.cli", "streamlit": "rsp_ui.components", "plotly": "rsp_ui.charts"}


def imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names)


def upward(layer, source):
    """A name from the top of a package counts as above all of it."""

    def is_allowed(name):
        if name == "rsp_core.__version__":
            return layer.startswith("rsp_ui")
        package = name.partition(".")[0]
        used = LIBRARIES.get(package, ".".join(name.split(".")[:2]))
        if used in LAYERS:
            return LAYERS.index(used) >= LAYERS.index(layer)
        return package not in ("", "rsp_core", "rsp_ui", "pages", "app", "scripts", "benchmarks")

    return [name for name in imports(source) if not is_allowed(name)]


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_below(layer):
    path = ROOT / layer.replace(".", "/")
    files = list(path.rglob("*.py")) if path.is_dir() else [path.with_suffix(".py")]
    found = {file.name: upward(layer, file.read_text("utf-8")) for file in files}
    assert {name: names for name, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "line",
    ["import plotly.io", "from rsp_core import RSP", "def f():\n from rsp_core.models import base"],
)
def test_an_upward_import_is_noticed(line):
    assert upward("rsp_core.walk", line)


def test_every_module_belongs_to_a_layer():
    found = {f"{path.parent.name}.{path.stem}" for path in ROOT.glob("rsp_*/[!_]*")}
    assert found - {"rsp_core.api", "rsp_core.py", "rsp_ui.py"} == set(LAYERS)
