"""Which nouns go together, as mechanics and brakes do, whether or not they are alike."""

from itertools import combinations

import numpy as np
import pandas as pd

from rsp_core.corpora.company import company_file, read_company
from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.counts import Vocabulary
from rsp_core.models.helpers.embedding import reduced
from rsp_core.numeric.arrays import Floats, cell_rows, ratio, with_values, without_zeros
from rsp_core.runtime.cache import cached
from rsp_core.runtime.disk_cache import Arrays, BundledFile, stored
from rsp_core.runtime.progress import report

_DIMENSIONS = 300
_FLATTENING = 0.75  # of the other noun's frequency, or rare nouns would seem close to everything


def company_vectors(corpus: Corpus, nouns: list[str]) -> Floats:
    """Of unit length; zeros for a noun without any, and for all in a corpus without such counts."""
    path = company_file(corpus)
    if path is None:
        return np.zeros((len(nouns), 1), np.float32)
    known, vectors = _space(BundledFile(path))
    rows = known.find(nouns)
    return vectors[rows] * (rows >= 0)[:, None]


@cached
def _space(file: BundledFile) -> tuple[Vocabulary, Floats]:
    found = _vectors(file)
    return Vocabulary(found["nouns"].astype(object)), found["vectors"]


@stored
def _vectors(file: BundledFile) -> Arrays:
    report(0, "finding which nouns go together")
    counts = read_company(file.path)
    matrix, others = counts.matrix, counts.argument_totals**_FLATTENING
    chance = counts.predicate_totals[cell_rows(matrix)] * others[matrix.indices] / others.sum()
    links = without_zeros(with_values(matrix, np.maximum(np.log(matrix.data / chance), 0)))
    return {"nouns": counts.predicates.words.astype(str), "vectors": reduced(links, _DIMENSIONS)}


def weakest_link(parts: pd.DataFrame, vectors: Floats) -> Floats:
    """For each item: of its nouns, the lowest mean cosine with the others. NaN where fewer than
    two have a vector. `vectors` has a row for each part."""
    usable = parts["item"].where(vectors.any(axis=1))
    links = [
        pair for rows in usable.groupby(usable).indices.values() for pair in combinations(rows, 2)
    ]
    first, second = np.array(links, int).reshape(-1, 2).T
    cosines = np.tile(np.vecdot(vectors[first], vectors[second]), 2)
    ends = np.r_[first, second]
    links_of = np.bincount(ends, minlength=len(parts))
    means = pd.Series(ratio(np.bincount(ends, cosines, len(parts)), links_of)).where(links_of > 0)
    return means.groupby(parts["item"].to_numpy()).min().to_numpy()
