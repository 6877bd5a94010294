"""The `rsp` command. Rows go to standard output; progress and notes go to standard error."""

import ast
import functools
import gc
import sys
import warnings
from collections import Counter
from difflib import get_close_matches
from importlib import import_module
from importlib.resources import files
from types import ModuleType
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from rsp_core import __version__
from rsp_core.errors import RspError
from rsp_ui.cli.notes import note

_MODULES = {
    command: module
    for module, commands in {
        "serve": "app",
        "catalog": "models corpus download",
        "words": "neighbours prefer explain describe blend senses propose",
        "contrasts": "sketch noun contrast genres roles ranks",
        "pairs": "score check surprisal",
        "evaluation": "evaluate correlate pairs",
        "tuning": "sweep tune reproduce",
        "build": "build",
    }.items()
    for command in commands.split()
}
_LOOK: dict[str, Any] = {
    "add_completion": False,
    "pretty_exceptions_enable": False,
    "rich_markup_mode": None,
}


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Typer would silently take the last of two values."""
        *_, given = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(given).items():
            if times > 1 and not option.multiple:
                ctx.fail(f"{option.opts[0]} is given {times} times. It takes one value.")
        return super().parse_args(ctx, args)


def _version(is_asked: bool) -> None:
    if is_asked:
        print(__version__)
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, help="Print the version.")
    ] = False,
) -> None:
    pass


class Commands(TyperGroup):
    """A command's module is imported only when it is run, since pandas and SciPy load slowly."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: Any, name: str) -> Any:
        if name not in _MODULES:
            return None
        alone = typer.Typer(**_LOOK)
        alone.command(cls=Command)(getattr(_imported(_MODULES[name]), name))
        return typer.main.get_command(alone)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in _MODULES and (near := get_close_matches(args[0], _MODULES, 1)):
            ctx.fail(f"No such command {args[0]!r}. Did you mean {near[0]!r}?")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(
                [(name, _docstrings(module)[name]) for name, module in _MODULES.items()]
            )


@functools.cache
def _imported(module: str) -> ModuleType:
    """Without a search of the libraries' objects for garbage, now or at exit."""
    gc.disable()
    try:
        return import_module(f"{__name__}.{module}")
    finally:
        gc.freeze()
        gc.enable()


@functools.cache
def _docstrings(module: str) -> dict[str, str | None]:
    tree = ast.parse((files(__name__) / f"{module}.py").read_text("utf-8"))
    return {f.name: ast.get_docstring(f) for f in tree.body if isinstance(f, ast.FunctionDef)}


cli = typer.Typer(
    cls=Commands,
    callback=_options,
    help="Explore selectional preferences: which nouns a verb likes, seen with it or not.",
    no_args_is_help=True,
    **_LOOK,
)


def main() -> None:
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    warnings.formatwarning = lambda message, *where, **more: f"Warning: {message}\n"
    try:
        cli(prog_name="rsp")
    except (RspError, OSError) as error:
        is_bare = isinstance(error, OSError) and not error.strerror
        note(f"Error: {error!r}" if is_bare else f"Error: {error}")
        sys.exit(1)
