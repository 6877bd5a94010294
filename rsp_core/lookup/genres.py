"""A verb in two corpora, and a pair in each genre."""

import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.lexicon import Lexicon
from rsp_core.corpora.words import describe_relation, normalise_relation, predicate_kind
from rsp_core.errors import UnavailableError
from rsp_core.lookup.contrast import leanings
from rsp_core.lookup.sketch import log_dice


def say_lacking(corpus: Corpus, relation: str, side: str, word: str) -> str:
    """That a corpus lacks a word, or that only one of its genres was looked in."""
    where = f"The genre {corpus.genre_name}" if corpus.genre_name else "The corpus"
    nouns = describe_relation(relation)
    if side == "predicate":
        return f"{where} has no {predicate_kind(relation)} “{word}” with {nouns}."
    return f"{where} has no noun “{word}” among its {nouns}."


def contrast_corpora(
    first: Corpus, second: Corpus, predicate: str, relation: str = "dobj", top: int = 10
) -> pd.DataFrame:
    """As `contrast`, for one verb in two corpora or genres, and by their counts alone.

    Args:
        first, second: The corpora.
        predicate: A verb that both have.
        relation: The relation to compare.
        top: How many nouns of each leaning.

    >>> import rsp_core
    >>> stories, science = map(rsp_core.load_corpus("english").genre, ["stories", "science"])
    >>> nouns = contrast_corpora(stories, science, "wash")
    >>> "dish" in nouns.query("leaning == 'first'")["argument"].tolist()
    True
    """
    relation = normalise_relation(relation)

    def seen(corpus: Corpus) -> pd.DataFrame:
        counts = corpus[relation]
        if predicate not in counts.predicates:
            lacking = f"“{predicate}” with {describe_relation(relation)}"
            raise UnavailableError(f"The corpus {corpus.title} has no {lacking}.")
        row = counts.predicates.position(predicate)
        together = counts.row(row)
        dice = log_dice(together, counts.predicate_totals[row], counts.argument_totals)
        return pd.DataFrame({"count": together, "log_dice": dice}, counts.arguments.words)[
            together > 0
        ]

    a, b = seen(first).align(seen(second), axis=0)
    words = a.index.to_numpy()
    is_listed = first.shows(words) & second.shows(words)
    a, b = (
        side.assign(count=side["count"].fillna(0).astype(int), listed=is_listed) for side in (a, b)
    )
    return leanings(a, b, top)


def genre_counts(
    corpus: Corpus, predicate: str, argument: str, relation: str = "dobj"
) -> pd.DataFrame:
    """How often a pair occurs in each `genre`: its `count`, and the verb's `predicate_count` there.

    A pair that one genre alone has may be that genre's jargon, or an accident.

    Args:
        corpus: One with `genres`.
        predicate, argument: The pair, as lemmas.
        relation: Its relation.

    >>> import rsp_core
    >>> counts = genre_counts(rsp_core.load_corpus("english"), "fix", "bug")
    >>> counts.set_index("genre")["count"].idxmax()
    'conversation'
    """
    if not corpus.genres:
        raise UnavailableError(f"The corpus {corpus.title} keeps no counts by genre.")
    relation = normalise_relation(relation)
    corpus[relation]  # says so if the corpus lacks it

    def row(genre: Corpus) -> tuple[int, int]:
        if relation not in genre:
            return 0, 0
        total = Lexicon.of(genre, relation, "predicate").frequency(predicate)
        return int(genre[relation].count([predicate], [argument])[0]), total

    rows = [(name, *row(corpus.genre(name))) for name in corpus.genres]
    return pd.DataFrame(rows, columns=["genre", "count", "predicate_count"])
