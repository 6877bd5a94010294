"""Count the pairs in any mixture of tables, treebanks and raw text."""

import hashlib
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import TypeAlias

import pandas as pd

from rsp_core.errors import InputError, SettingError
from rsp_core.ingest.kinds import KINDS, kind_of
from rsp_core.ingest.pieces import Piece, TextPiece, TreebankPiece
from rsp_core.ingest.saved import genres_of, provenance_of, saved_table, summands
from rsp_core.ingest.sources import Source, find_sources
from rsp_core.ingest.syntax import conllu, text
from rsp_core.ingest.syntax.identify import code_of, language_in_name
from rsp_core.ingest.syntax.installed import check_installed
from rsp_core.ingest.syntax.pipelines import choose_pipeline
from rsp_core.ingest.tables.counting import add_table
from rsp_core.ingest.tables.hints import Hints
from rsp_core.ingest.tables.table import Table
from rsp_core.ingest.tally import Tally
from rsp_core.ingest.workers import Workers, cluster_workers, local_workers
from rsp_core.runtime.cache import Lazy
from rsp_core.runtime.progress import report

Input: TypeAlias = str | Path | Source | pd.DataFrame | Table

# Below these sizes, starting processes takes longer than the work.
_WORTH_PROCESSES = {"conllu": 8_000_000, "text": 400_000}
_SAMPLE = 100_000  # characters of a text, to tell its language


@dataclass(frozen=True)
class Recipe:
    """How inputs are read."""

    kind: str | None = None  # one of KINDS; by default, told from each file
    relation: str | None = None  # of a table that names none
    hints: Hints = field(default_factory=Hints)
    pipeline: str | None = None
    language: str | None = None
    examples: int = 0  # sentences to keep for each pair
    encoding: str | None = None


@dataclass(frozen=True)
class Workplace:
    """Where the work is done. None of this changes the counts."""

    processes: int | None = None
    scheduler: str | None = None
    progress: Path | None = None  # a folder for finished pieces, from which a build resumes
    trees: Path | None = None


def count_pairs(
    inputs: Input | Sequence[Input], recipe: Recipe, workplace: Workplace | None = None
) -> Tally:
    """The slow half of `build_corpus`, which takes the result."""
    if recipe.kind not in (None, *KINDS):
        raise SettingError(f"The kind of input must be one of {', '.join(KINDS)}.")
    workplace = workplace or Workplace()
    given = [inputs] if isinstance(inputs, Input) else list(inputs)
    passed_over: list[str] = []
    tables, by_kind = _sorted_by_kind(given, recipe, passed_over.append)
    sizes = {kind: sum(source.size for source in by_kind[kind]) for kind in _WORTH_PROCESSES}
    recipe = replace(recipe, language=recipe.language and code_of(recipe.language))
    if by_kind["text"]:
        pipeline = _pipeline_for(by_kind["text"], recipe)
        recipe = replace(recipe, pipeline=pipeline)
        if not workplace.scheduler:
            check_installed(pipeline)

    total = Tally(name=_name_of(given[0]), notes=passed_over)
    for table in tables:
        total.notes.append(table.describe())
        add_table(total, table, recipe.examples)

    is_small = all(sizes[kind] < _WORTH_PROCESSES[kind] for kind in sizes)
    local = local_workers(1 if is_small else workplace.processes)
    with cluster_workers(workplace.scheduler) if workplace.scheduler else local as workers:
        done = 0
        for piece, tally in _in_order(_pieces(by_kind, recipe, workplace), workers, workplace):
            total.add(tally, recipe.examples)
            done += len(piece.text)
            report(min(done / max(sum(sizes.values()), 1), 1), f"{total.read['tokens']:,} tokens")
    total.merge()

    sources = [*(table.source for table in tables), *by_kind["conllu"], *by_kind["text"]]
    total.inputs = summands(sources)
    if len(sources) == len(tables) == 1:
        total.record, total.genres = provenance_of(sources[0]), genres_of(sources[0])
    # The notes go into the corpus file, which should not tell where its maker keeps things.
    folders = [set(PurePath(s.name).parents) for s in sources if isinstance(s, Source)]
    shared = max(map(str, set.intersection(*folders or [set()])), key=len, default="")
    total.notes = [note.removeprefix(shared + os.sep) for note in total.notes + total.problems]
    return total


def _sorted_by_kind(
    inputs: list[Input], recipe: Recipe, note: Callable[[str], None]
) -> tuple[list[Table], dict[str, list[Source]]]:
    """The tables, and the files of each other kind."""
    if not inputs:
        raise InputError("There is no file to read.")
    tables = [entry for entry in inputs if isinstance(entry, Table)]
    frames = [entry for entry in inputs if isinstance(entry, pd.DataFrame)]
    files = [entry for entry in inputs if not isinstance(entry, Table | pd.DataFrame)]
    by_kind: dict[str, list[Source]] = {kind: [] for kind in KINDS}
    for source in find_sources(files, recipe.encoding, note) if files else []:
        by_kind[recipe.kind or kind_of(source)].append(source)
    for content in [*frames, *by_kind.pop("table")]:
        if isinstance(content, Source) and provenance_of(content):
            tables.append(saved_table(content))
        else:
            tables.append(Table(content, "count", recipe.relation, recipe.hints))
    return [replace(t, value="count") if t.value != "count" else t for t in tables], by_kind


def _name_of(entry: Input) -> str:
    entry = entry.source if isinstance(entry, Table) else entry
    if isinstance(entry, pd.DataFrame):
        return "corpus"
    return PurePath(entry.name if isinstance(entry, Source) else entry).stem or "corpus"


def _pipeline_for(texts: list[Source], recipe: Recipe) -> str:
    samples = []
    for source in texts[:: len(texts) // 20 + 1]:
        with source.text() as stream:
            samples.append(stream.read(_SAMPLE))
    where = texts[0].name if len(texts) == 1 else "The raw text"
    return choose_pipeline("\n".join(samples), where, recipe.language, recipe.pipeline)


def _pieces(
    by_kind: dict[str, list[Source]], recipe: Recipe, workplace: Workplace
) -> Iterator[Piece]:
    for source in by_kind["conllu"]:
        language = recipe.language or language_in_name(source.name)
        with source.text() as stream:
            for line, lines, columns in conllu.pieces(stream, source.name):
                yield TreebankPiece(lines, source.name, line, recipe.examples, language, columns)
    for passages in text.pieces(_passages(by_kind["text"])):
        yield TextPiece(
            passages, str(recipe.pipeline), recipe.examples, workplace.trees, bool(recipe.language)
        )


def _passages(sources: list[Source]) -> Iterator[str]:
    for source in sources:
        with source.text() as stream:
            yield from text.passages(stream)


def _in_order(
    pieces: Iterator[Piece], workers: Workers, workplace: Workplace
) -> Iterator[tuple[Piece, Tally]]:
    """Keeps the workers busy with few pieces in memory. Finished pieces are saved, and reused."""
    pending: deque[tuple[Piece, Path | None, Callable[[], Tally]]] = deque()

    def finish() -> tuple[Piece, Tally]:
        piece, path, result = pending.popleft()
        tally = result()
        if path:
            tally.save(path)
        return piece, tally

    for piece in pieces:
        name = hashlib.sha256(repr(piece).encode()).hexdigest()
        path = workplace.progress and workplace.progress / f"{name}.parquet"
        if path and (kept := Tally.load(path)):
            pending.append((piece, None, Lazy.of(kept)))
        else:
            pending.append((piece, path, workers.submit(piece).result))
        if len(pending) >= 2 * workers.size or workers.size == 1:
            yield finish()
    while pending:
        yield finish()
