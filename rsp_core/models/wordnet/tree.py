"""The classes unfolded into a tree with nouns as leaves, and the cheapest cut through it."""

from dataclasses import dataclass

import numpy as np

from rsp_core.errors import LimitError
from rsp_core.models.wordnet.classes import Classes
from rsp_core.numeric.arrays import Floats, Indices, Sparse, ratio
from rsp_core.runtime.cache import cached, cached_property

MOST_NODES = 3_000_000


@dataclass(frozen=True, eq=False)
class ClassTree:
    """Nodes are in breadth-first order. Values over it are arrays of nodes × anything."""

    parent: Indices
    item: Indices  # the class, or the number of classes + the noun
    levels: list[slice]  # below the root
    leaves: Sparse  # nouns × nodes: the share of a noun's count that goes to each of its leaves

    @cached_property
    def _gatherers(self) -> list[tuple[Indices, Sparse]]:
        gatherers = []
        for level in self.levels:
            parents, position = np.unique(self.parent[level], return_inverse=True)
            cells = position, np.arange(len(position))
            gatherers.append((parents, Sparse((np.ones(len(position), np.float32), cells))))
        return gatherers

    @cached_property
    def sizes(self) -> Floats:
        """The leaves under each node, as a column."""
        return self.summed_up((self.leaves.sum(axis=0) > 0).astype(float)[:, None])

    def summed_up(self, values: Floats) -> Floats:
        """From values at the leaves to totals at all nodes, in place."""
        for level, (parents, gather) in zip(self.levels[::-1], self._gatherers[::-1], strict=True):
            values[parents] = gather @ values[level]
        return values

    def splits(self, counts: Floats, *, may_split: np.ndarray | None = None) -> np.ndarray:
        """The nodes above the cut of least description length, for each column of node counts.

        Each node of the cut costs ½ log₂ S − f · log₂(f / (S · size)). With `may_split`, as in
        PAC, only those nodes can lie above the cut, and each that does costs ½ log₂ S too.
        """
        node_cost = 0.5 * np.log2(np.maximum(counts[0], 1))
        cost = ratio(counts, counts[0]) / self.sizes
        np.log2(np.maximum(cost, 1e-300, out=cost), out=cost)  # in place, for this is PAC's bulk
        np.subtract(node_cost, np.multiply(cost, counts, out=cost), out=cost)
        is_split = np.zeros(counts.shape, bool)
        for level, (parents, gather) in zip(self.levels[::-1], self._gatherers[::-1], strict=True):
            apart = gather @ cost[level]
            if may_split is not None:
                apart = np.where(may_split[parents], apart + node_cost, np.inf)
            is_split[parents] = apart < cost[parents] - 1e-9
            cost[parents] = np.minimum(apart, cost[parents])
        for level in self.levels:
            is_split[level] &= is_split[self.parent[level]]
        return is_split

    def cut(self, is_split: np.ndarray) -> np.ndarray:
        """The nodes just below the split ones."""
        is_reached = is_split[self.parent]
        is_reached[0] = True
        return is_reached & ~is_split

    def names(self, classes: Classes, nouns: np.ndarray) -> np.ndarray:
        return np.concatenate([classes.names, nouns])[self.item]


@cached
def unfold(classes: Classes) -> ClassTree:
    """A class with several parents is copied under each. One with a single child yields to it."""
    size, senses = len(classes.names), classes.senses
    children: list[list[int]] = [[] for _ in range(size)]
    paths = [1] * size
    for concept, parents in enumerate(classes.parents):
        paths[concept] = sum(paths[parent] for parent in parents) or 1
        for parent in parents:
            children[parent].append(concept)
    if sum(paths) > MOST_NODES:
        raise LimitError(f"As a tree, the taxonomy has more than {MOST_NODES:,} nodes.")
    for noun, concept in zip(*senses.nonzero(), strict=True):
        children[concept].append(size + int(noun))

    items, parent_of, depths, shares = [0], [0], [0], [0.0]
    sense_counts = np.diff(senses.indptr).tolist()
    for node, item in enumerate(items):
        for child in children[item] if item < size else ():
            sense = item
            while child < size and len(children[child]) == 1:
                sense, child = child, children[child][0]
            items.append(child)
            parent_of.append(node)
            depths.append(depths[node] + 1)
            shares.append(1 / (sense_counts[child - size] * paths[sense]) if child >= size else 0)

    item_of, leaves = np.array(items), np.flatnonzero(shares)
    starts = np.searchsorted(depths, np.arange(1, depths[-1] + 2)).tolist()
    cells = np.array(shares)[leaves], (item_of[leaves] - size, leaves)
    return ClassTree(
        np.array(parent_of),
        item_of,
        list(map(slice, starts, starts[1:])),
        Sparse(cells, shape=(senses.shape[0], len(items))),
    )
