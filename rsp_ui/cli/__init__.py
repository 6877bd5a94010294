"""The `rsp` command. Rows go to standard output; progress and notes go to standard error."""

import sys
import warnings
from collections import Counter
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from rsp_core import __version__
from rsp_core.errors import RspError
from rsp_ui.cli import build, catalog, contrasts, evaluation, pairs, serve, tuning, words
from rsp_ui.cli.output import note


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


cli = typer.Typer(
    callback=_options,
    help="Explore selectional preferences: which nouns a verb likes, seen with it or not.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    serve.app,
    catalog.models,
    catalog.corpus,
    words.neighbours,
    words.prefer,
    words.explain,
    words.describe,
    contrasts.sketch,
    contrasts.noun,
    contrasts.contrast,
    contrasts.roles,
    contrasts.ranks,
    words.blend,
    words.senses,
    pairs.score,
    pairs.check,
    words.propose,
    evaluation.evaluate,
    evaluation.correlate,
    evaluation.pairs,
    tuning.sweep,
    tuning.tune,
    tuning.reproduce,
    build.build,
):
    cli.command(cls=Command)(command)


def main() -> None:
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    warnings.formatwarning = lambda message, *where, **more: f"Warning: {message}\n"
    try:
        cli(prog_name="rsp")
    except (RspError, OSError) as error:
        is_bare = isinstance(error, OSError) and not error.strerror
        note(f"Error: {error!r}" if is_bare else f"Error: {error}")
        sys.exit(1)
