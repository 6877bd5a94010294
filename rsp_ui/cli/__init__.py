"""The `rsp` command. Rows go to standard output; progress and notes go to standard error."""

import sys

import typer

from rsp_core.errors import RspError
from rsp_ui.cli import build, evaluation, pairs, serve, words
from rsp_ui.cli.output import note

cli = typer.Typer(
    help="Explore selectional preferences: which nouns a verb likes, seen with it or not.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    serve.app,
    words.models,
    words.neighbours,
    words.prefer,
    words.explain,
    words.describe,
    words.blend,
    words.senses,
    pairs.score,
    pairs.check,
    evaluation.evaluate,
    evaluation.correlate,
    evaluation.sweep,
    evaluation.tune,
    evaluation.reproduce,
    build.build,
):
    cli.command()(command)


def main() -> None:
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        cli(prog_name="rsp")
    except (RspError, OSError) as error:
        note(f"Error: {error}")
        sys.exit(1)
