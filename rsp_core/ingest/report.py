"""How a corpus was made, in plain words."""

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.words import describe_relation
from rsp_core.phrases import number_of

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
    relations, inputs = list(map(describe_relation, corpus.relations)), record.get("inputs", ())
    more = len(relations) - _MOST_RELATIONS
    pruned = [
        f"{side}s seen under {n} times"
        for side in ("predicate", "argument")
        if (n := record.get(f"min_{side}", 1)) > 1
    ]
    facts = {
        "Text": record.get("about"),
        "Sources": record.get("credits"),
        "Summed from": " + ".join(inputs) if len(inputs) > 1 else "",
        "Counted twice": "; ".join(record.get("doubled", ())),
        "Read": "; ".join(number_of(n, what) for what, n in record.get("read", {}).items()),
        "Relations": ", ".join(relations[:_MOST_RELATIONS]) + f" and {more} more" * (more > 0),
        "Genres": ", ".join(corpus.genres),
        "Language": record.get("language") or "not known",
        "Pipeline": record.get("pipeline"),
        "Words": record.get("words"),
        "Dependencies": "; ".join(
            f"{n:,} {how}" for how, n in record.get("dependencies", {}).items()
        ),
        "Word filter": record.get("word_filter") or "none",
        "Counting": record.get("counting"),
        "Pruned": " and ".join(pruned),
        "Skipped": "; ".join(number_of(n, what) for what, n in record.get("skipped", {}).items()),
        "Notes": "\n".join(record.get("notes", ())),
    }
    return {heading: fact for heading, fact in facts.items() if fact}
