"""The corpora that the server offers to every visitor. Only whoever starts it can add one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from rsp_core.corpora.catalog import BUNDLED, bundled_corpus
from rsp_core.corpora.corpus import Corpus
from rsp_core.ingest.load import open_corpus
from rsp_core.models.naming import free_label

YOURS = "yours"  # what a visitor's own corpus is called in the sidebar

CORPORA: dict[str, Callable[[], Corpus]] = {name: partial(bundled_corpus, name) for name in BUNDLED}


def choose(name_or_file: str, relation: str, taxonomy: Path | None) -> None:
    """Make this the first corpus on offer. A file is read now, so that a fault stops the start."""
    name, opener = name_or_file, CORPORA.get(name_or_file)
    if opener is None or taxonomy:
        corpus = open_corpus(name_or_file, relation, taxonomy)
        is_taken = not corpus.is_bundled and corpus.name in (*BUNDLED, YOURS)
        name, opener = corpus.name + " (file)" * is_taken, lambda: corpus
        name = name if corpus.is_bundled else free_label(name, CORPORA)
    others = {other: CORPORA[other] for other in CORPORA if other != name}
    CORPORA.clear()
    CORPORA.update({name: opener, **others})
