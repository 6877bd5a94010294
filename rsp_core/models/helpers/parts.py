"""Tables that several models show: nearest words, and the parts of a score."""

import numpy as np
import pandas as pd

from rsp_core.corpora.counts import Counts, Vocabulary
from rsp_core.models.protocols import Exhibit
from rsp_core.numeric.arrays import Floats, Sparse, largest, ratio


def neighbour_table(
    predicates: Vocabulary, row: int, similarity: Floats, probability: Floats, top: int
) -> pd.DataFrame:
    nearest = largest(similarity, top, (similarity > 0) & (np.arange(len(similarity)) != row))
    return pd.DataFrame(
        {
            "predicate": predicates.words[nearest],
            "similarity": np.minimum(similarity[nearest], 1).astype(float),
            "probability": probability[nearest].astype(float),
        }
    )


def share_table(
    kind: str, names: np.ndarray, parts: Floats, top: int, /, **details: np.ndarray
) -> pd.DataFrame:
    """The largest parts of a sum, each with its share of the whole."""
    best = largest(parts, top, parts > 0)
    columns = {name: values[best] for name, values in details.items()}
    return pd.DataFrame({kind: names[best], **columns, "share": ratio(parts[best], parts.sum())})


def leading_words(words: Vocabulary, weights: Floats, top: int = 8) -> str:
    return ", ".join(words.words[largest(weights, top, weights > 0)])


def word_table(
    kind: str, names: np.ndarray, values: Floats, top: int, measure: str
) -> pd.DataFrame:
    best = largest(values, top, values > 0)
    return pd.DataFrame({kind: names[best], measure: values[best].astype(float)})


def nearest_verbs(neighbours: pd.DataFrame) -> Exhibit:
    reading = "The verbs most like this one, and the weight with which each lends it its nouns."
    return Exhibit("The verbs behind the scores", reading, neighbours)


def verb_contributions(
    counts: Counts, weights: Floats, preferences: Sparse, argument: str, top: int
) -> Exhibit:
    """The parts of a score that is a weighted sum over verbs."""
    column = counts.arguments.position(argument)
    preference = preferences[:, [column]].toarray()[:, 0]
    table = share_table(
        "predicate",
        counts.predicates.words,
        weights * preference,
        top,
        count=counts.column(column).astype(int),
        probability=weights,
        preference=preference,
    )
    reading = (
        "Each verb that was seen with the noun adds the probability of reaching that verb × its "
        "own preference for the noun."
    )
    return Exhibit("From similar verbs", reading, table)
