import numpy as np

from rsp_core.corpora.corpus import Corpus
from rsp_core.models.helpers.latent import FLOOR, LatentModel, expected_counts, normalised
from rsp_core.models.lsc import expectation_maximisation
from rsp_core.models.parameters import Number
from rsp_core.models.wordnet.classes import classes_of
from rsp_core.models.wordnet.tree import ClassTree, unfold
from rsp_core.numeric.arrays import Floats, Indices, largest, ratio, with_values, without_zeros
from rsp_core.runtime.disk_cache import Arrays, stored
from rsp_core.runtime.progress import steps

_CLASSES_SHOWN = 6
_HEAD_START = 10  # rounds of LSC


class PAC(LatentModel):
    """Soft clusters, as in LSC, whose nouns are given by WordNet classes instead of one by one.

    p(q,a) = Σ_c p(c) · p(q|c) · Σ_r p(r|c) · p(a|r). Each cluster grows its own partial hierarchy
    from the root and prunes it by description length. Below it, all share one Markov model.
    """

    name = "pac"
    source = "Schulte im Walde, Hying, Scheible & Schmid 2008"

    clusters = Number(
        100,
        "How many clusters there are.",
        least=1,
        stops=[1, 2, 5, 10, 20, 50, 100],
        tune=[20, 50, 100],
    )
    iterations = Number(
        30, "Rounds of EM.", least=1, stops=[1, 5, 10, 20, 30, 50, 100], tune=[30, 50]
    )
    min_count = Number(
        1,
        "Rarer pairs are left out, unless that would leave none.",
        least=1,
        stops=[1, 2, 3, 5],
        tune=[1, 2],
    )

    def _check(self, corpus: Corpus, relation: str) -> None:
        classes_of(corpus, relation)

    def _bytes_needed(self) -> int:
        nodes = len(unfold(classes_of(self.corpus, self.relation)).parent)
        return 40 * self.clusters * (nodes + sum(self.counts.shape))

    def _learn(self) -> None:
        classes = classes_of(self.corpus, self.relation)
        settings = self.clusters, self.iterations, self.min_count, self.seed
        fit = _fit(self.corpus, self.relation, *settings)
        self.membership = normalised(fit["joint"], axis=1)
        self.emission = np.where(classes.has_sense[:, None], fit["emission"], np.nan)
        self._heaviest = fit["heaviest"]

    def _portraits(self, clusters: Indices) -> dict[str, list[str]]:
        classes = [str(self._heaviest[cluster]) for cluster in clusters]
        return {**super()._portraits(clusters), "classes": classes}


@stored
def _fit(
    corpus: Corpus, relation: str, clusters: int, iterations: int, min_count: int, seed: int
) -> Arrays:
    classes, counts = classes_of(corpus, relation), corpus[relation].matrix
    tree = unfold(classes)
    values = counts.data * classes.has_sense[counts.indices]
    counts = without_zeros(with_values(counts, values * (values >= min(min_count, values.max()))))
    leaves = tree.leaves.sign().astype(np.float32)

    # From a purely random start, pruning would erase the clusters' faint differences at once.
    joint = expectation_maximisation(counts, clusters, _HEAD_START, seed)["joint"]
    is_split = np.zeros((len(tree.parent), clusters), bool)
    reach = _reach(tree, np.zeros(is_split.shape, np.float32), is_split)
    for _ in steps(range(iterations), "EM"):
        emission = np.maximum(leaves @ reach, FLOOR)
        by_predicate, by_argument, _ = expected_counts(counts, joint, emission)
        joint = normalised(by_predicate, axis=None)
        flow = tree.summed_up((leaves.T @ (by_argument / emission)) * reach)
        is_split = tree.splits(flow, may_split=is_split | tree.cut(is_split))
        reach = _reach(tree, flow, is_split)

    names = tree.names(classes, corpus[relation].arguments.words)
    ends = (reach * tree.cut(is_split)).T
    heaviest = [", ".join(names[largest(end, _CLASSES_SHOWN, end > 0)]) for end in ends]
    return {"joint": joint, "emission": leaves @ reach, "heaviest": np.array(heaviest)}


def _reach(tree: ClassTree, flow: Floats, is_split: np.ndarray) -> Floats:
    """p(node|c): a cluster's own links down to its cut, and the shared ones below."""
    is_own = is_split[tree.parent]
    shared = _shared_links(tree, np.where(is_own, 0, flow).sum(axis=1, dtype=float))
    reach = np.where(is_own, ratio(flow, flow[tree.parent]), shared[:, None]).astype(np.float32)
    reach[0] = 1
    for level in tree.levels:
        reach[level] = np.maximum(reach[level] * reach[tree.parent[level]], FLOOR)
    return reach


def _shared_links(tree: ClassTree, flow: Floats) -> Floats:
    """p(child|parent), pooled over the copies of a link, with Witten–Bell smoothing."""
    children, parent = slice(1, None), tree.parent[1:]
    links = tree.item[parent] * (tree.item.max() + 1) + tree.item[children]
    link = np.unique(links, return_inverse=True)[1]
    seen = np.bincount(link, flow[children])[link]
    total = np.bincount(parent, seen)[parent]
    kinds = np.maximum(np.bincount(parent, np.minimum(seen, 1)), 1)[parent]
    by_size = tree.sizes[children, 0] / tree.sizes[parent, 0]
    return np.r_[1, (seen + kinds * by_size) / (total + kinds)]
