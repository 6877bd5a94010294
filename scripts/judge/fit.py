"""Fit the judge of the model `event`, and write data/judge.npz and data/judge.json.

Usage: RSP_SHARED=FOLDER python -m scripts.judge.fit

It needs PyTorch, both spaCy pipelines and the published ratings. Each member of the network is
fitted without a quarter of the verbs. The rest of the formula, and then the intervals, are fitted
to what each member says of the verbs that it has not seen.
"""

import json
from dataclasses import asdict, dataclass, replace
from itertools import pairwise

import numpy as np
import pandas as pd
import torch

from rsp_core import Corpus, load_corpus
from rsp_core.corpora.catalog import BUNDLED, data_file
from rsp_core.corpora.events import parts_of
from rsp_core.models.event import formula
from rsp_core.models.event.casting import cast_of, cell_evidence, items_of
from rsp_core.models.event.scale import Scale
from rsp_core.models.event.space import TRAITS
from scripts.judge import calibration
from scripts.judge.items import FOLDS, fold_of, for_fitting

HIDDEN, EPOCHS, BATCH = (192, 64), 26, 512
# How much an item counts, where that is not 1.
SHARES = {"pap": 0.15, "sp10k-adjectives": 0.5, "typicality": 2, "kauf": 2}
_FAVOURITE = 40  # labels of one noun, from which each counts for less
_MOST_PARTS = 8
# Noise on the evidence, in standard deviations, against learning words by rote.
_BLUR, _TRAITS_BLUR = 0.2, 0.5
_START = {
    "margin": np.zeros((len(formula.FORMS), len(formula.ROLES))),
    "possible": [[1, 0]] * len(formula.FORMS),
    "typical": [[0, 1]] * 2,  # for one noun, and for several
    "company": np.zeros(3),
    "rating": [[1.3, 5, 6.8, 1]] * len(formula.FORMS),
}


@dataclass(frozen=True)
class Examples:
    """`rated` and `items` have a row for each item; `evidence` and `folds` one for each part."""

    rated: pd.DataFrame
    items: formula.Items
    evidence: torch.Tensor
    folds: torch.Tensor


def examples_of(corpus: Corpus, rated: pd.DataFrame) -> Examples:
    parts = parts_of(rated)
    cast = cast_of(corpus, parts)
    numbers, items = items_of(corpus, cast)
    by_item = parts.assign(is_known=cast.is_known).groupby("item")
    is_usable = by_item["is_known"].all() | ("sentence" in parts)
    is_usable = is_usable[numbers].to_numpy() & ((items.parts >= 0).sum(axis=1) <= _MOST_PARTS)
    uses = parts["argument"].map(parts["argument"].value_counts()).groupby(parts["item"]).max()
    weight = rated["set"].map(SHARES).fillna(1) * np.sqrt(np.minimum(_FAVOURITE / uses, 1))
    padding = (0, 0), (0, _MOST_PARTS)
    padded = (np.pad(each, padding, constant_values=-1)[:, :_MOST_PARTS] for each in items[:2])
    columns = (torch.from_numpy(each[is_usable]) for each in (*padded, *items[2:]))
    return Examples(
        rated.assign(corpus=corpus.name, weight=weight).iloc[numbers[is_usable]],
        formula.Items(*columns),
        torch.from_numpy(cast.mean(cell_evidence(corpus, cast))),
        torch.tensor(parts["predicate"].map(fold_of).tolist()),
    )


def stacked(some: list[Examples]) -> Examples:
    starts = np.cumsum([0, *(len(each.evidence) for each in some)])
    shifted = [
        each.items._replace(parts=torch.where(each.items.parts < 0, -1, each.items.parts + start))
        for each, start in zip(some, starts.tolist(), strict=False)
    ]
    return Examples(
        pd.concat([each.rated for each in some], ignore_index=True),
        formula.Items(*map(torch.cat, zip(*shifted, strict=True))),
        torch.cat([each.evidence for each in some]),
        torch.cat([each.folds for each in some]),
    )


def all_examples() -> Examples:
    some = []
    for name in BUNDLED:
        words, sentences = for_fitting(name)
        some += [examples_of(load_corpus(name), each) for each in (words, sentences)]
        if name == "english":  # and as a user's corpus may be: small, with no kinds and no topics
            small = load_corpus("english:news")
            foreign = replace(small, name="small", is_bundled=False, provenance={"language": "xx"})
            some.append(examples_of(foreign, words.iloc[::4].reset_index(drop=True)))
    return stacked(some)


class Loss:
    """Plausibility teaches what is possible, and the rating. Typicality teaches the score, on a
    scale that each set may stretch as its raters did."""

    def __init__(self, rated: pd.DataFrame) -> None:
        columns = rated[["rating", "weight", "is_typicality"]].to_numpy(np.float32)
        self.rating, self.weight, self.is_typicality = torch.tensor(columns).T
        self.sets = torch.from_numpy(rated["set"].factorize()[0])
        self.scales = torch.tensor([[1.0, 6.0]] * rated["set"].nunique(), requires_grad=True)

    def __call__(self, found: formula.Judgement, rows: torch.Tensor) -> torch.Tensor:
        losses, rating = torch.nn.functional, self.rating[rows]
        is_possible = ((rating - 2) / 3).clip(0, 1)
        of_plausibility = losses.binary_cross_entropy(found.possible, is_possible, reduction="none")
        of_plausibility += 0.3 * losses.smooth_l1_loss(
            found.rating, rating, reduction="none", beta=0.5
        )
        lowest, reach = self.scales[self.sets[rows]].T
        of_typicality = 0.25 * (lowest + reach * found.possible * found.typical - rating) ** 2
        each = torch.lerp(
            of_plausibility + 0.1 * of_typicality, of_typicality, self.is_typicality[rows]
        )
        return each @ self.weight[rows] / self.weight[rows].sum()


def _learnable(values: dict[str, object]) -> formula.Weights:
    return {k: torch.tensor(np.array(v, np.float32), requires_grad=True) for k, v in values.items()}


def fit_member(data: Examples, fold: int) -> formula.Weights:
    """On the pairs and events whose verb is not in this fold."""
    torch.manual_seed(fold)
    sizes = data.evidence.shape[1], *HIDDEN, 2
    layers = {}
    for number, (inputs, outputs) in enumerate(pairwise(sizes), 1):
        layers[f"layer {number}"] = (torch.randn(inputs, outputs) / inputs**0.5).requires_grad_()
        layers[f"bias {number}"] = torch.zeros(1, outputs, requires_grad=True)
    rest, loss = _learnable(_START), Loss(data.rated)
    standard = {"mean": data.evidence.mean(0), "spread": data.evidence.std(0) + 1e-3}
    blur = torch.full_like(standard["spread"], _BLUR)
    blur[-2 * TRAITS * len(BUNDLED) :] = _TRAITS_BLUR
    is_sentence = torch.tensor(data.rated["sentence"].notna().tolist())
    rows = torch.nonzero((data.folds[data.items.parts[:, 0]] != fold) & ~is_sentence)[:, 0]
    groups = [
        {"params": list(layers.values()), "weight_decay": 0.3},
        {"params": [*rest.values(), loss.scales], "weight_decay": 0},
    ]
    optimiser = torch.optim.AdamW(groups)
    steps = EPOCHS * len(rows.split(BATCH))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=steps)
    for _ in range(EPOCHS):
        for batch in rows[torch.randperm(len(rows))].split(BATCH):
            items = formula.Items(*(column[batch] for column in data.items))
            is_there = items.parts >= 0
            evidence = data.evidence[items.parts[is_there]]
            noise = blur * standard["spread"] * torch.randn_like(evidence)
            odds = formula.network(layers | standard, evidence + noise)
            places = torch.where(is_there, is_there.flatten().cumsum(0).view_as(is_there) - 1, -1)
            optimiser.zero_grad()
            loss(
                formula.judgement(torch, rest, odds, items._replace(parts=places)), batch
            ).backward()
            optimiser.step()
            schedule.step()
    return {name: values.detach() for name, values in (layers | standard).items()}


def is_fair_sample(rated: pd.DataFrame) -> pd.Series:
    """The set `near` was drawn where an earlier judge was unsure, and only teaches the network."""
    return rated["corpus"].isin(BUNDLED) & (rated["set"] != "near")


def fit_rest(data: Examples, odds: torch.Tensor) -> formula.Weights:
    rest, loss = _learnable(_START), Loss(data.rated)
    rows = torch.tensor(np.flatnonzero(is_fair_sample(data.rated)))
    items = formula.Items(*(column[rows] for column in data.items))
    optimiser = torch.optim.Adam([*rest.values(), loss.scales], 0.05)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps := 250)
    for _ in range(steps):
        optimiser.zero_grad()
        loss(formula.judgement(torch, rest, odds, items), rows).backward()
        optimiser.step()
        schedule.step()
    return {name: values.detach() for name, values in rest.items()}


def fit(data: Examples) -> tuple[formula.Weights, pd.DataFrame]:
    """The weights, and each item with its rating by the member that has not seen its verb."""
    members = [fit_member(data, fold) for fold in range(FOLDS)]
    weights = {name: torch.stack([each[name] for each in members]) for name in members[0]}
    weights |= {name: members[0][name] for name in ("mean", "spread")}
    odds = formula.network(weights, data.evidence)[data.folds, torch.arange(len(data.folds))]
    weights |= fit_rest(data, odds)
    found = formula.judgement(torch, weights, odds, data.items)
    unseen = data.rated.assign(
        predicted=found.rating.numpy(),
        score=(found.possible * found.typical).numpy(),
        form=data.items.forms.numpy(),
    )
    return {name: values.numpy() for name, values in weights.items()}, unseen


def scales(unseen: pd.DataFrame) -> dict[str, Scale]:
    rated = unseen[is_fair_sample(unseen) & ~unseen["is_typicality"].astype(bool)]
    return {name: calibration.scale_of(rated[rated["corpus"] == name]) for name in BUNDLED}


def main() -> None:
    weights, unseen = fit(all_examples())
    np.savez_compressed(data_file("judge.npz"), allow_pickle=False, **weights)
    found = {name: asdict(scale) for name, scale in scales(unseen).items()}
    data_file("judge.json").write_text(json.dumps(found, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
