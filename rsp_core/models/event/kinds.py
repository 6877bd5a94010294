"""The kind of thing that each noun names: labelled for common nouns, and inferred for the rest."""

import functools

import numpy as np
import pandas as pd

from rsp_core.corpora.catalog import data_file
from rsp_core.corpora.counts import Vocabulary
from rsp_core.numeric.arrays import Floats

# Each as in data/noun-kinds.csv, and as a reason names it.
KINDS = {
    "person": "people", "group": "groups", "animal": "animals", "plant": "plants",
    "body": "parts of the body", "food": "foods", "drink": "drinks", "liquid": "liquids",
    "material": "materials", "clothing": "clothes", "tool": "tools", "machine": "machines",
    "instrument": "instruments", "vehicle": "vehicles", "furniture": "furniture",
    "container": "containers", "building": "buildings and their parts", "place": "places",
    "thing": "things", "nature": "forces of nature", "sound": "sounds",
    "text": "texts and pictures", "speech": "things said", "software": "software and data",
    "money": "money", "time": "times", "event": "events", "activity": "activities",
    "feeling": "feelings", "illness": "ailments", "idea": "ideas", "quality": "qualities",
    "amount": "amounts and parts",
}  # fmt: skip
_FEWEST_LABELLED = 1_000  # of a corpus's nouns, to learn the kinds from
_TRUST = 0.85  # in a noun's label, beside what its vector says


def kinds_of_nouns(nouns: Vocabulary, vectors: Floats, language: str | None) -> Floats:
    """Nouns × `KINDS`, each row summing to 1. All zeros where too few nouns have a label."""
    labels = _labels()
    if language:
        labels = labels[labels["language"] == language]
    labels = labels.assign(row=nouns.find(labels["noun"])).query("row >= 0")
    kinds = np.zeros((len(nouns), len(KINDS)), np.float32)
    if len(labels) < _FEWEST_LABELLED:
        return kinds
    from sklearn.linear_model import LogisticRegression

    rows, columns = labels["row"].to_numpy(), pd.Index(KINDS).get_indexer(labels["kind"])
    classifier = LogisticRegression(C=20, max_iter=500).fit(vectors[rows], columns)
    kinds[:, classifier.classes_] = classifier.predict_proba(vectors)
    kinds[rows] *= 1 - _TRUST
    np.add.at(kinds, (rows, columns), _TRUST / np.bincount(rows)[rows])
    return kinds


def labelled_nouns(language: str | None) -> set[str]:
    """Words that are surely nouns, which not all of a parser's are."""
    return set(_labels().query("language == @language")["noun"])


@functools.cache
def _labels() -> pd.DataFrame:
    return pd.read_csv(data_file("noun-kinds.csv"), keep_default_na=False)
