"""An item as a text for the networks: its own sentence, or a plain one made from its words."""

import pandas as pd

from rsp_core.corpora.catalog import bundled_corpus
from rsp_core.corpora.events import in_sentence_order, preposition_of
from rsp_core.corpora.names import split_name
from rsp_core.ingest.syntax.sentences.parses import in_print


def texts_of(parts: pd.DataFrame) -> list[str]:
    """One for each item of these parts; "" for one that lacks its verb or all its nouns."""
    if "sentence" in parts:
        sentences = parts.drop_duplicates("item")["sentence"]
        return [in_print(text, "en") if text else "" for text in sentences]
    words = parts[["relation", "predicate", "argument"]].to_numpy()
    return [_text(words[rows].tolist()) for rows in parts.groupby("item").indices.values()]


def _text(parts: list[list[str]]) -> str:
    """With "will", no verb needs inflecting."""
    verb = parts[0][1]
    nouns = {relation: noun for relation, _, noun in parts if noun}
    if not verb or not nouns:
        return ""
    if "amod" in nouns:
        return f"They talked about the {verb} {split_name(nouns['amod'])[0]}."
    phrases = {"nsubj": "they", "dobj": "them" if _takes_objects(verb) else ""}
    for relation in sorted(nouns, key=in_sentence_order):
        word, named = split_name(nouns[relation])
        phrase = word.title() if named else f"the {word}"
        phrases[relation] = f"{preposition_of(relation)} {phrase}".strip()
    subject, thing, *rest = phrases.values()
    first, _, particle = verb.partition(" ")
    middle = [first, thing, particle] if thing == "them" else [verb, thing]
    text = " ".join(filter(None, [subject, "will", *middle, *rest]))
    return f"{text[0].upper()}{text[1:]}."


def _takes_objects(verb: str) -> bool:
    def total(relation: str) -> float:
        counts = bundled_corpus("english")[relation]
        return (
            counts.predicate_totals[counts.predicates.position(verb)]
            if verb in counts.predicates
            else 0
        )

    return total("dobj") >= total("nsubj")
