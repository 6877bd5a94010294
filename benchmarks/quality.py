"""The figures in the docs that no `rsp` command prints."""

from collections import Counter, defaultdict

import numpy as np
import pandas as pd

from benchmarks.ingest import sentences, treebank
from benchmarks.measure import header, row
from rsp_core import RSP, load_corpus, load_ratings
from rsp_core.ingest.build import Recipe, count_pairs
from rsp_core.ingest.sources import Source
from rsp_core.lookup.personal import new_verb
from rsp_core.lookup.plausibility import PEERS, peers, plausibility
from rsp_core.models.two_sided import TwoSided


def extraction() -> None:
    """Triples from spaCy's parses of EWT's test sentences, against those from its gold trees."""
    raw = Source("raw.txt", "\n\n".join(sentences(treebank())).encode())
    gold, parsed = (
        Counter(
            {
                tuple(triple): count
                for *triple, count in count_pairs([source], Recipe()).pairs.to_pandas().to_numpy()
            }
        )
        for source in (Source.of(treebank()), raw)
    )
    header("Relation", "In the gold trees", "Precision", "Recall")
    for relation in ("dobj", "nsubj", "amod", "pp_", ""):
        true, found, both = (
            sum(n for triple, n in some.items() if triple[0].startswith(relation))
            for some in (gold, parsed, gold & parsed)
        )
        row(relation.replace("_", "_*") or "all", true, f"{both / found:.0%}", f"{both / true:.0%}")


def percentiles() -> None:
    """Where SP-10K's objects that people rated low or high fall."""
    corpus, items = load_corpus("english"), load_ratings("sp10k").items
    header(
        "Figure", "Rated ≤ 2: median (quartiles)", "Rated ≥ 8: median (quartiles)", "eat democracy"
    )
    for model in (RSP().fit(corpus), TwoSided().fit(corpus)):
        known = items[~np.isnan(model.score(items["predicate"], items["argument"]))]
        pairs = pd.concat(
            [known, pd.DataFrame({"predicate": ["eat"], "argument": ["democracy"]})],
            ignore_index=True,
        )
        figures = {
            "among nouns of like frequency": plausibility(
                model, list(pairs["predicate"]), list(pairs["argument"])
            )
        }
        if isinstance(model, RSP):
            own = zip(
                pairs["predicate"], model.score(pairs["predicate"], pairs["argument"]), strict=True
            )
            figures["among all nouns"] = np.array(
                [100 * np.mean(model.score_arguments(v) < s) for v, s in own]
            )
        for name, values in figures.items():
            quartiles = (
                np.quantile(values[some], [0.5, 0.25, 0.75])
                for some in (pairs["rating"] <= 2, pairs["rating"] >= 8)
            )
            row(
                f"`{model.name}`, {name}",
                *("{:.0f} ({:.0f}–{:.0f})".format(*q) for q in quartiles),
                f"{values[-1]:.0f}",
            )


def new_verbs() -> None:
    """Delete 40 verbs, and give three objects of each. How often does another of the verb's objects
    beat the nearest nouns in frequency that it never takes? Common nouns gain nothing there."""
    corpus, random = load_corpus("english"), np.random.default_rng(0)
    counts = corpus["dobj"]
    totals = counts.predicate_totals
    hidden = random.choice(
        counts.predicates.words[(totals >= 300) & (totals <= 3000)], 40, replace=False
    )
    pairs = corpus.to_frame()
    pairs = pairs[~pairs["predicate"].isin(hidden)]
    corpus = type(corpus).from_pairs(pairs, provenance=corpus.provenance)
    models = {
        "both sides": TwoSided(),
        "similar verbs only": TwoSided(balance=0),
        "similar nouns only": TwoSided(balance=1),
    }
    nouns, hits = corpus["dobj"].arguments, defaultdict[str, list[float]](list)
    fitted = {name: model.fit(corpus) for name, model in models.items()}
    for verb in hidden:
        taken = counts.row(counts.predicates.position(verb))[counts.arguments.find(nouns.words)]
        examples = random.choice(len(taken), 3, replace=False, p=taken / taken.sum())
        real = np.setdiff1d(np.flatnonzero(taken > 1), examples)
        rivals = peers(corpus["dobj"], real)[:, PEERS // 2 - 5 : PEERS // 2 + 6]
        scores = {
            name: new_verb(model, list(nouns.words[examples])) for name, model in fitted.items()
        }
        scores["ignoring the examples: frequency"] = corpus["dobj"].argument_totals
        scores["ignoring the examples: three other nouns"] = new_verb(
            fitted["both sides"], list(random.choice(nouns.words, 3))
        )
        for name, values in scores.items():
            wins = (1 + np.sign(values[real, None] - values[rivals])) / 2
            hits[name].append(wins[taken[rivals] == 0].mean())
    header("A new verb from three objects", "Accuracy", "Standard error")
    for name, shares in hits.items():
        row(name, f"{np.mean(shares):.1%}", f"{np.std(shares) / len(shares) ** 0.5:.1%}")


def main() -> None:
    extraction()
    percentiles()
    new_verbs()
