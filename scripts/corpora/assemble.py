"""From counts by source to a corpus with its genres and its record."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from rsp_core.corpora.corpus import COLUMNS, Corpus
from rsp_core.runtime.cache import Lazy


def assemble(counts: pd.DataFrame, sentences: pd.DataFrame, recipe: Mapping[str, Any]) -> Corpus:
    sizes = sentences.groupby("source", observed=True)["tokens"].agg(tokens="sum", sentences="size")

    def part(sources: Sequence[Mapping[str, Any]], about: str) -> Corpus:
        names = [source["name"] for source in sources]
        record = {
            "about": about,
            "credits": "; ".join(f"{source['title']} ({source['licence']})" for source in sources),
            "read": sizes[sizes.index.isin(names)].sum().to_dict(),
            "language": recipe["language"],
            "pipeline": recipe["pipeline"],
            "words": "lemmas",
            "word_filter": recipe["word_filter"],
            "counting": _counting(recipe),
        }
        return Corpus.from_pairs(
            counts.loc[counts["source"].isin(names), COLUMNS], provenance=record
        )

    genres = {
        genre: Lazy.of(part([s for s in recipe["sources"] if s["genre"] == genre], about))
        for genre, about in recipe["genres"].items()
    }
    return part(recipe["sources"], recipe["about"]).with_genres(genres)


def _counting(recipe: Mapping[str, Any]) -> str:
    least = recipe["least"]
    return (
        f"Repeated sentences count once. A pair counts at most {recipe['most_per_document']} times "
        f"in a document, and in a source at most {recipe['most_lead']} times more than "
        f"{recipe['most_times']} × its count in all other sources. Predicates seen under "
        f"{least['predicate']} times and nouns seen under {least['argument']} are left out; within "
        f"a relation, those under {least['predicate_in_relation']} and "
        f"{least['argument_in_relation']}."
    )
