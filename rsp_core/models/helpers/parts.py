"""Tables that several models show: nearest words, and the parts of a score."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from rsp_core.models.base import Model
from rsp_core.models.protocols import Exhibit
from rsp_core.numeric.arrays import Floats, Sparse, dense_column, largest, ratio


def neighbour_table(
    model: Model, row: int, similarity: Floats, probability: Floats, top: int
) -> pd.DataFrame:
    is_other = np.arange(len(similarity)) != row
    nearest = largest(similarity, top, (similarity > 0) & is_other & model.lists("predicate"))
    return pd.DataFrame(
        {
            "predicate": model.counts.predicates.words[nearest],
            "similarity": np.minimum(similarity[nearest], 1).astype(float),
            "probability": probability[nearest].astype(float),
        }
    )


def sum_exhibit(
    model: Model,
    title: str,
    reading: str,
    kind: str,
    names: np.ndarray,
    parts: Floats,
    top: int,
    /,
    total_name: str = "the score",
    **details: np.ndarray,
) -> Exhibit:
    """The largest parts of a sum, each with its share of the whole."""
    parts = np.nan_to_num(parts.astype(float))
    best = largest(parts, top, (parts > 0) & model.corpus.shows(names))
    columns = {name: values[best] for name, values in details.items()}
    figures = {"contribution": parts[best], "share": ratio(parts[best], parts.sum())}
    table = pd.DataFrame({kind: names[best], **columns, **figures})
    return Exhibit(title, reading, table, float(parts.sum()), total_name)


def product_exhibit(reading: str, factors: Mapping[str, float], **details: object) -> Exhibit:
    """A score that is the product of these factors."""
    values = np.array(list(factors.values()), float)
    table = pd.DataFrame({"evidence": list(factors), **details, "factor": values})
    return Exhibit("The score's factors", reading, table, float(values.prod()))


def weighed(evidence: Mapping[str, tuple[float, float]]) -> Exhibit:
    """A score that is a product of values, each to its exponent."""
    values, exponents = np.array(list(evidence.values()), float).T
    factors = dict(zip(evidence, values**exponents, strict=True))
    reading = "Each factor is a value to its exponent. Above 1 it raises the score."
    return product_exhibit(reading, factors, value=values, exponent=exponents)


def leading_words(model: Model, side: str, weights: Floats, top: int = 8) -> str:
    words = model.counts.side(side)[0].words
    return ", ".join(words[largest(weights, top, (weights > 0) & model.lists(side))])


def word_table(
    model: Model, kind: str, names: np.ndarray, values: Floats, top: int, measure: str
) -> pd.DataFrame:
    best = largest(values, top, (values > 0) & model.corpus.shows(names))
    return pd.DataFrame({kind: names[best], measure: values[best].astype(float)})


def nearest_verbs(neighbours: pd.DataFrame) -> Exhibit:
    reading = "The verbs most like this one, and the weight with which each lends it its nouns."
    return Exhibit("The verbs behind the scores", reading, neighbours)


def verb_contributions(
    model: Model,
    weights: Floats,
    preferences: Sparse,
    argument: str,
    top: int,
    total_name: str = "the score",
) -> Exhibit:
    """The parts of a score that is a weighted sum over verbs."""
    counts = model.counts
    column = counts.arguments.position(argument)
    preference = dense_column(preferences, column)
    reading = (
        "Each verb that was seen with the noun adds the probability of reaching that verb × its "
        "own preference for the noun."
    )
    return sum_exhibit(
        model,
        "From similar verbs",
        reading,
        "predicate",
        counts.predicates.words,
        weights * preference,
        top,
        total_name,
        count=counts.column(column).astype(int),
        probability=weights,
        preference=preference,
    )
