import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.events import in_sentence_order, preposition_of
from rsp_core.ingest.syntax.sentences.parses import in_print
from rsp_core.models.neural import hub
from rsp_core.models.neural.base import NeuralModel, common_noun
from rsp_core.models.neural.causal import Text, log_probabilities, tokens_of
from rsp_core.models.neural.surprisal import check_language
from rsp_core.models.protocols import EventScores
from rsp_core.numeric.arrays import Floats

# What leads up to the noun, and to the predicate. With "will", no verb needs inflecting.
_FRAMES = {
    "dobj": ("They will {verb} the", "The {noun} that they will"),
    "nsubj": ("The one that will {verb} is the", "The {noun} will"),
    "amod": ("The {verb}", "The {noun} is very"),
    "pp_with": ("They will {verb} it with the", "They take the {noun} to"),
}
_OTHER_FRAMES = "They will {verb} {preposition} the", "{Preposition} the {noun}, they will"
_RARITY = 0.6  # how much of a noun's own improbability is forgiven


class LanguageModel(NeuralModel):
    """A causal language model: how likely is the noun after the verb, and the verb after the noun?

    score = log p(noun | "They will eat the") − 0.6 · log p(noun | "The") + log p(eat | "The bread
    that they will") − log p(eat | "The one that they will"). In an event, each noun also gains
    what the nouns before it add to its log-probability. A sentence's score is its own
    log-probability, in nats.
    """

    name = "lm"
    source = "a pretrained network, by default SmolLM2-360M"
    network = hub.LANGUAGE_MODEL
    compares_relations = True
    is_costly = True
    reads_sentences = True

    def score_events(self, corpus: Corpus, parts: pd.DataFrame) -> EventScores:
        if "sentence" not in parts:
            return super().score_events(corpus, parts)
        self._check(corpus, "")
        texts = parts.drop_duplicates("item")["sentence"].tolist()
        check_language(texts)
        reads = tokens_of([in_print(text, "en") for text in texts])
        scores = pd.Series([read.log_probabilities.sum() for read in reads], name="score")
        scores[[not text for text in texts]] = np.nan
        return EventScores(scores.to_frame(), np.full(len(parts), np.nan), [""] * len(parts))

    def _part_scores(self, corpus: Corpus, pairs: pd.DataFrame) -> Floats:
        rows = pairs[["relation", "predicate", "argument"]].to_numpy()
        texts = [text for row in rows for text in texts_of(*row)]
        noun, noun_alone, verb, verb_alone = log_probabilities(texts).reshape(-1, 4).T
        return noun - _RARITY * noun_alone + verb - verb_alone

    def _together(self, parts: pd.DataFrame) -> Floats:
        return _gain_from_other_nouns(parts)


def _gain_from_other_nouns(parts: pd.DataFrame) -> Floats:
    """For each item, how much likelier its nouns are after those before them than after the verb
    alone; NaN where it has one noun."""
    owners, texts = [], []
    words = parts[["relation", "predicate", "argument"]].to_numpy()
    for item, rows in parts.groupby("item").indices.items():
        ordered = sorted(words[rows].tolist(), key=lambda part: in_sentence_order(part[0]))
        has_subject = ordered[0][0] == "nsubj"
        subject = f"The {common_noun(ordered[0][2])}" if has_subject else "They"
        so_far = f"{subject} will {ordered[0][1]}"
        for at, (relation, verb, noun) in enumerate(ordered):
            if relation != "nsubj" and verb:
                so_far += f" {preposition_of(relation)} the".replace("  ", " ")
                if at:
                    owners.append(item)
                    texts += [(so_far, common_noun(noun)), texts_of(relation, verb, noun)[0]]
                so_far += f" {common_noun(noun)}"
    in_context, alone = log_probabilities(texts).reshape(-1, 2).T
    by_item = pd.DataFrame({"gain": in_context - alone}).groupby(np.array(owners, int))["gain"]
    return by_item.mean().reindex(range(parts["item"].nunique())).to_numpy()


def texts_of(relation: str, verb: str, noun: str) -> list[Text]:
    noun, preposition = common_noun(noun), preposition_of(relation)
    words = {"verb": verb, "preposition": preposition, "Preposition": preposition.capitalize()}
    to_noun, to_verb = _FRAMES.get(relation, _OTHER_FRAMES)
    return [
        (to_noun.format(**words), noun),
        ("The", noun),
        (to_verb.format(**words, noun=noun), verb),
        (to_verb.format(**words, noun="one"), verb),
    ]
