"""A map of the predicates, on which those with like preferences lie together."""

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.errors import UnavailableError
from rsp_core.models.rsp import RSP
from rsp_core.numeric.arrays import largest, ratio
from rsp_core.runtime.disk_cache import Arrays, stored
from rsp_core.runtime.progress import report

LANDMARKS = 900


def predicate_map(corpus: Corpus, relation: str) -> pd.DataFrame:
    """`predicate`, `x`, `y`, `frequency`, `is_landmark`.

    The most frequent predicates are laid out by t-SNE on RSP's default distances, and each of the
    others is put among its nearest landmarks. The map so stays still while settings change.
    """
    counts = corpus[relation]
    if counts.shape[0] < 5:
        raise UnavailableError("A map needs at least five predicates.")
    layout = _layout(corpus, relation)
    words = {"predicate": counts.predicates.words, "frequency": counts.predicate_totals}
    return pd.DataFrame({**words, **layout})


@stored
def _layout(corpus: Corpus, relation: str) -> Arrays:
    report(0.1, "laying out the map")
    from sklearn.manifold import TSNE

    totals = corpus[relation].predicate_totals
    landmarks = largest(totals, LANDMARKS)
    alike = RSP().fit(corpus, relation).similarities[landmarks].T.clip(0, 1)
    perplexity = min(15, (len(landmarks) - 1) / 3)
    tsne = TSNE(perplexity=perplexity, metric="precomputed", init="random", random_state=0)
    fixed = tsne.fit_transform(-np.log(alike[landmarks] + 1e-3).clip(max=0))
    pull = alike.astype(float) ** 8
    places = ratio(pull @ fixed, pull.sum(axis=1, keepdims=True))
    places[landmarks] = fixed
    is_landmark = np.isin(np.arange(len(totals)), landmarks)
    return {"x": places[:, 0], "y": places[:, 1], "is_landmark": is_landmark}
