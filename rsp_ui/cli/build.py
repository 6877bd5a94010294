"""The command that counts pairs into a corpus file."""

import shutil
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rsp_core.corpora.corpus_file import write_corpus
from rsp_core.errors import SettingError
from rsp_core.ingest.build import build_corpus
from rsp_core.ingest.kinds import KINDS
from rsp_core.ingest.report import describe_corpus
from rsp_core.ingest.sources import Source, find_sources
from rsp_core.runtime.folders import atomically
from rsp_ui.cli.notes import note
from rsp_ui.cli.options import (
    Columns,
    Decimal,
    Encoding,
    Format,
    Header,
    OutputFormat,
    Sheet,
    table_hints,
)
from rsp_ui.cli.output import check_ending, print_rows, progress, write_rows


def build(
    inputs: Annotated[list[Path], Argument(help="Tables, CoNLL-U or raw text: files or folders.")],
    out: Annotated[
        Path,
        Option(help="The corpus to write: .parquet, or a table such as .csv of its counts alone."),
    ],
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
    min_predicate: Annotated[int, Option(min=1, help="Drop rarer predicates.")] = 1,
    min_argument: Annotated[int, Option(min=1, help="Drop rarer arguments.")] = 1,
    vocabulary: Annotated[Path | None, Option(help="Keep only the words in this list.")] = None,
    keep: Annotated[str, Option(help="Keep only these relations, joined by commas.")] = "",
    examples: Annotated[int, Option(min=0, max=20, help="Sentences to keep for each pair.")] = 0,
    kind: Annotated[
        str | None, Option(help=f"{', '.join(KINDS)}. [default: told from each file]")
    ] = None,
    pipeline: Annotated[
        str | None, Option(help="The spaCy pipeline for raw text. [default: one of its language]")
    ] = None,
    language: Annotated[
        str | None, Option(help="As a code: en, de, … [default: told from the words]")
    ] = None,
    relation: Annotated[
        str | None, Option(help="Of a table that names none: dobj, nsubj, amod, pp_in, …")
    ] = None,
    columns: Columns = None,
    header: Header = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    decimal: Decimal = None,
    processes: Annotated[int | None, Option(min=1, help="[default: one a core]")] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on a Dask cluster.")
    ] = None,
    trees: Annotated[
        Path | None, Option(help="A folder that keeps parses for later builds.")
    ] = None,
    about: Annotated[str | None, Option(help="What text this is, for the app to show.")] = None,
    credits: Annotated[str | None, Option(help="Its sources and licences, likewise.")] = None,
    word_filter: Annotated[str | None, Option(help="What the word list is, likewise.")] = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """Count pairs into a corpus. A build that was stopped resumes when you run it again."""
    _check_target(out, force)
    unfinished = out.with_name(f".{out.name}.unfinished")
    found = find_sources(inputs, encoding, note)
    sources = [s for s in found if not _is_same(s, out) or out in inputs]
    if unfinished.is_dir():
        note(f"Resuming from {unfinished}.")
    with progress():
        corpus = build_corpus(
            sources,
            name=out.stem,
            kind=kind,
            relation=relation,
            hints=table_hints(columns, header, sheet, decimal),
            encoding=encoding,
            language=language,
            pipeline=pipeline,
            examples=examples,
            min_predicate=min_predicate,
            min_argument=min_argument,
            vocabulary=vocabulary,
            keep=keep,
            about=about,
            credits=credits,
            word_filter=word_filter,
            processes=processes,
            scheduler=scheduler,
            trees=trees,
            checkpoints=unfinished,
        )
    _check_target(out, force)  # hours may have passed
    if out.suffix.lower() == ".parquet":
        with atomically(out) as partial:
            write_corpus(corpus, partial)
    else:
        write_rows(corpus.to_frame(), out)
        note("It has the counts alone. A .parquet file also keeps the record, genres and examples.")
    shutil.rmtree(unfinished, ignore_errors=True)
    for heading, fact in describe_corpus(corpus).items():
        note(fact if heading == "Notes" else f"{heading}: {fact}")
    note(f"Wrote {out}.")
    print_rows(corpus.summary(), form, corpus)


def _check_target(out: Path, force: bool) -> None:
    check_ending(out)
    if out.exists() and not force:
        raise SettingError(f"{out} exists. Choose another name, or add --force to replace it.")


def _is_same(source: Source, out: Path) -> bool:
    """An earlier output inside an input folder would be counted a second time."""
    return isinstance(source.content, Path) and out.exists() and source.content.samefile(out)
