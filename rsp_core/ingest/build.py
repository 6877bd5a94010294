"""Build a corpus from any mixture of tables, treebanks and raw text."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.words import normalise_relation
from rsp_core.ingest.count import Input, Recipe, Workplace, count_pairs
from rsp_core.ingest.prune import Pruning, make_corpus, read_vocabulary
from rsp_core.ingest.sources import Source
from rsp_core.ingest.syntax.identify import code_of
from rsp_core.ingest.tables.hints import Hints
from rsp_core.ingest.tally import Tally

__all__ = ["Recipe", "Workplace", "build_corpus", "count_pairs"]


def build_corpus(
    inputs: Input | Sequence[Input] | Tally,
    *,
    name: str | None = None,
    kind: str | None = None,
    relation: str | None = None,
    hints: Hints | None = None,
    encoding: str | None = None,
    language: str | None = None,
    pipeline: str | None = None,
    examples: int = 0,
    min_predicate: int = 1,
    min_argument: int = 1,
    vocabulary: str | Path | None = None,
    keep: str | Iterable[str] = (),
    about: str | None = None,
    credits: str | None = None,
    word_filter: str | None = None,
    processes: int | None = None,
    scheduler: str | None = None,
    trees: str | Path | None = None,
    checkpoints: str | Path | None = None,
) -> Corpus:
    """Count the pairs in tables, CoNLL-U and raw text. `describe_corpus` says how they were read.

    Args:
        inputs: A file, folder, zip archive, DataFrame, `Source` or `Table`, or a list of them. A
            `Table` is read by its own relation and hints. The result of `count_pairs` is pruned
            without counting again. A single corpus file keeps its record.
        name: Of the corpus; by default, that of the first input.
        kind: "table", "conllu" or "text"; by default, told from each file.
        relation: Of a table that names none.
        hints: Which columns, header and sheet of the tables to read.
        encoding: Of text files, if it cannot be told.
        language: A code such as "de"; by default, told from the words. It chooses the pipeline.
        pipeline: The spaCy pipeline for raw text; by default, an installed one of its language.
        examples: Sentences to keep for each pair.
        min_predicate, min_argument: Drop words seen less often than this in a relation.
        vocabulary: A file of the words to keep, one a line.
        keep: The relations to keep; by default, all.
        about, credits, word_filter: What the text, its sources and the word list are, for the
            corpus's record.
        processes: By default, one a core.
        scheduler: The address of a Dask cluster to run on.
        trees: A folder that keeps parses for later builds.
        checkpoints: A folder that keeps finished pieces, from which a stopped build resumes.

    >>> import pandas as pd
    >>> pairs = pd.DataFrame({"verb": ["eat", "eat", "sip"], "noun": ["bread", "cake", "tea"]})
    >>> build_corpus(pairs, min_predicate=2).to_frame()["argument"].tolist()
    ['bread', 'cake']
    """
    words = read_vocabulary(Source.of(vocabulary, encoding)) if vocabulary else None
    names = keep.split(",") if isinstance(keep, str) else keep
    relations = tuple(normalise_relation(each) for each in names if each.strip())
    if not isinstance(inputs, Tally):
        relation = relation and normalise_relation(relation)
        recipe = Recipe(kind, relation, hints or Hints(), pipeline, language, examples, encoding)
        folders = (Path(folder).resolve() if folder else None for folder in (checkpoints, trees))
        inputs = count_pairs(inputs, recipe, Workplace(processes, scheduler, *folders))
    if vocabulary and not word_filter:
        word_filter = f"the words in {Path(vocabulary).name}"
    return make_corpus(
        inputs,
        Pruning(min_predicate, min_argument, words, relations),
        name or inputs.name,
        about=about,
        credits=credits,
        language=language and code_of(language),
        word_filter=word_filter,
    )
