import numpy as np
import pandas as pd
import scipy  # loads scipy.special only when it is used

from rsp_core.models.protocols import Exhibit
from rsp_core.models.wordnet.classes import TaxonomyModel
from rsp_core.models.wordnet.tree import unfold
from rsp_core.numeric.arrays import Floats, Indices, largest, ratio


class LiAbe(TaxonomyModel):
    """Each verb cuts WordNet where its nouns are described most briefly; a class shares evenly.

    The cut has the least description length. Each noun under a class c of the cut gets
    f(c) / (S · |c|), summed over its senses.
    """

    name = "li-abe"
    source = "Li & Abe 1998"

    def _learn(self) -> None:
        super()._learn()
        self.tree = unfold(self.classes)

    def _node_counts(self, rows: Indices) -> Floats:
        return self.tree.summed_up((self.counts.matrix[rows] @ self.tree.leaves).T.toarray("C"))

    def _noun_scores(self, rows: Indices, columns: Indices) -> Floats:
        tree, counts = self.tree, self._node_counts(rows)
        is_split, each = tree.splits(counts), ratio(counts, counts[0]) / tree.sizes
        for level in tree.levels:
            above = tree.parent[level]
            each[level] = np.where(is_split[above], each[level], each[above])
        return np.where(counts[0] > 0, tree.leaves[columns].sign() @ each, np.nan).T

    def describe(self, predicate: str, top: int = 10) -> list[Exhibit]:
        tree = self.tree
        counts = self._node_counts(np.array([self.counts.predicates.position(predicate)]))
        is_cut, shares = tree.cut(tree.splits(counts))[:, 0], ratio(counts, counts[0])[:, 0]
        by_chance = tree.sizes[:, 0] / tree.sizes[0, 0]
        names = tree.names(self.classes, self.counts.arguments.words)
        is_shown = is_cut & (shares > 0) & self.corpus.shows(names)
        best = largest(scipy.special.xlogy(shares, shares / by_chance), top, is_shown)
        table = pd.DataFrame(
            {
                "class": names[best],
                "share": shares[best],
                "nouns in it": tree.sizes[best, 0].astype(int),
                "under": names[tree.parent[best]],
            }
        )
        reading = (
            f"Of the cut's {is_cut.sum():,} nodes, those that hold most for their size. Where the "
            "data allow, the cut goes down to single nouns; elsewhere it stops at a class."
        )
        return [Exhibit("The verb's tree cut", reading, table)]
