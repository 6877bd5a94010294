"""How a corpus was made, in plain words."""

from collections.abc import Mapping

from rsp_core.corpora.corpus import Corpus

_MOST_RELATIONS = 15


def describe_corpus(corpus: Corpus) -> dict[str, str]:
    """What was read, counted and skipped, under headings. "Notes" has one line for each table and
    for each of the first faults.

    Args:
        corpus: A bundled one, or one from `build_corpus` or `load_corpus`.

    >>> import rsp_core
    >>> describe_corpus(rsp_core.load_corpus("german"))["Language"]
    'de'
    """
    record = corpus.provenance
    relations = corpus.relations
    more = len(relations) - _MOST_RELATIONS
    pruned = [
        f"{side}s seen under {n} times"
        for side in ("predicate", "argument")
        if (n := record.get(f"min_{side}", 1)) > 1
    ]
    facts = {
        "Text": record.get("about"),
        "Sources": record.get("credits"),
        "Read": _listed(record.get("read", {})),
        "Relations": ", ".join(relations[:_MOST_RELATIONS]) + f" and {more} more" * (more > 0),
        "Genres": ", ".join(corpus.genres),
        "Language": record.get("language") or "not known",
        "Pipeline": record.get("pipeline"),
        "Words": record.get("words"),
        "Dependencies": _listed(record.get("dependencies", {})),
        "Word filter": record.get("word_filter") or "none",
        "Counting": record.get("counting"),
        "Pruned": " and ".join(pruned),
        "Skipped": _listed(record.get("skipped", {})),
        "Notes": "\n".join(record.get("notes", ())),
    }
    return {heading: fact for heading, fact in facts.items() if fact}


def _listed(numbers: Mapping[str, int]) -> str:
    return "; ".join(f"{number:,} {what}" for what, number in numbers.items())
