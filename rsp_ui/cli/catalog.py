"""The commands that say what there is: the models, and what a corpus holds."""

from typing import Annotated

import pandas as pd
from typer import Argument, Option, confirm

from rsp_core.ingest.load import open_corpus
from rsp_core.ingest.report import describe_corpus
from rsp_core.models.neural.downloads import download_networks, lacking_downloads
from rsp_core.models.registry import MODELS
from rsp_ui.cli.notes import note
from rsp_ui.cli.options import Format, OutputFormat, Relation
from rsp_ui.cli.output import print_rows


def models(form: OutputFormat = Format.TABLE) -> None:
    """List the models, with their parameters' defaults and their presets."""
    rows = (
        {
            "model": name,
            "description": model.description(),
            "parameters": model().spelled_out,
            "presets": " ".join(model.presets),
            "source": model.source,
        }
        for name, model in MODELS.items()
    )
    table = pd.DataFrame(rows)
    if form is not Format.TABLE:
        return print_rows(table, form)
    for name, description, parameters, presets, source in table.itertuples(index=False):
        print(f"{name} ({source})\n  {description}")
        for title, listed in (("parameters", parameters), ("presets", presets)):
            if listed:
                print(f"  {title}: {listed}")
    return None


def corpus(
    name: Annotated[str, Argument(help="english, german, or a file of counts.")] = "english",
    relation: Relation = "dobj",
    form: OutputFormat = Format.TABLE,
) -> None:
    """What a corpus was made from, and the size of each relation."""
    data = open_corpus(name, relation, None)
    for title, fact in describe_corpus(data).items():
        note(f"{title}: {fact}")
    print_rows(data.summary(), form, data)


def download(
    names: Annotated[
        list[str] | None,
        Argument(
            help="english or german, for a parser; vectors, lm or event:neural. [default: all "
            "that the installed libraries can use]"
        ),
    ] = None,
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Fetch the parsers and the neural models' networks, after saying how large they are."""
    lacking = lacking_downloads(names or [])
    for each in lacking:
        note(f"{each.name}: {each.megabytes():,} MB")
    if lacking and (yes or confirm("Download?", abort=True, err=True)):
        download_networks(*names or [])
    note("All of it is here, and whole.")
