"""What holds for every model that learns from counts."""

import inspect
import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

from rsp_core import evaluate, make_model, make_task
from rsp_core.errors import LimitError, NotFittedError, SettingError, UnknownWordError
from rsp_core.models.naming import from_label
from rsp_core.models.protocols import Describes, Explains
from rsp_core.runtime.cache import CACHE
from tests.support import COUNT_MODELS, all_scores, corpus_of, random_pairs

QUICK = {
    "lda": {"topics": 6, "sweeps": 50},
    "lsc": {"clusters": 10},
    "pac": {"clusters": 10, "min_count": 1},
    "two-sided": {"dimensions": 10},
}


@pytest.fixture(params=COUNT_MODELS)
def model(request):
    return make_model(request.param, **QUICK.get(request.param, {}))


def refitted(model, corpus):
    CACHE.clear()
    return all_scores(model.but().fit(corpus))


def test_repeats_by_seed_whatever_the_order_of_the_rows(model, small):
    shuffled = corpus_of(random_pairs(seed=0).sample(frac=1, random_state=1))
    np.testing.assert_allclose(
        refitted(model, shuffled), refitted(model, small), rtol=1e-5, atol=1e-7
    )


@pytest.fixture(scope="module")
def ample():
    """The models that weigh description length tell nothing apart on little evidence."""
    return corpus_of(random_pairs(seed=0, verbs=12).eval("count = count * 20"))


def test_another_seed_gives_another_fit(model, ample):
    same = np.allclose(all_scores(model.seeded(1).but().fit(ample)), all_scores(model.fit(ample)))
    assert same == ("seed" not in model.settings)


def test_unknown_words_have_no_score(model, small):
    scores = model.fit(small).score(
        ["v1", "blorf", "v1", " V1"], ["cake", "cake", "blorf", "Cake "]
    )
    assert np.isnan(scores).tolist() == [False, True, True, False]
    assert scores[0] == scores[3]
    assert len(model.score([], [])) == 0
    with pytest.raises(UnknownWordError):
        model.prefer("blorf")


def test_a_score_does_not_depend_on_how_it_is_asked_for(model, small):
    everything, counts = all_scores(model.fit(small)), model.counts
    close = {"rtol": 2e-4, "atol": 1e-6}
    np.testing.assert_allclose(
        model.score_arguments(counts.predicates.words[3]), everything[3], **close
    )
    np.testing.assert_allclose(
        model.score_predicates(counts.arguments.words[5]), everything[:, 5], **close
    )


@pytest.mark.parametrize(
    "pairs",
    ["eat cake 1", "eat cake 2, eat pie 1", "eat cake 1, bake cake 1", "eat cake 1, read book 3"],
)
def test_survives_a_tiny_corpus(model, pairs):
    model.fit(corpus_of(pairs))
    assert np.isfinite(all_scores(model)).all()
    assert len(model.prefer("eat", 10, unseen=True)) <= 1
    if isinstance(model, Describes):
        assert all(exhibit.title for exhibit in model.describe("eat"))
    if isinstance(model, Explains):
        assert model.explain("eat", "cake")[0].total == pytest.approx(
            model.score("eat", "cake")[0], rel=1e-3
        )


def test_an_explanation_adds_up_to_the_score_under_every_choice(model, small):
    if not isinstance(model, Explains):
        return
    choices = [
        {name: value}
        for name, p in model.parameters().items()
        if isinstance(p.default, str)
        for value in p.options
        if value != "neural"
    ]
    for changes in [{}, *choices]:
        fitted = model.but(**changes).fit(small)
        exhibits = fitted.explain("v1", "cake", 3)
        assert bool(exhibits) == (changes.get("measure") not in ("skew", "tau"))
        if exhibits:
            assert exhibits[0].total == pytest.approx(fitted.score("v1", "cake")[0], rel=1e-3), (
                changes
            )
        for exhibit in exhibits:
            *rows, total = exhibit.with_total().filter(["contribution", "factor"]).iloc[:, 0]
            assert (np.prod(rows) if "factor" in exhibit.table else sum(rows)) == pytest.approx(
                total, rel=1e-5
            )


def test_learns_a_plain_pattern(model, small):
    pairs = small["dobj"].to_frame()
    own_group = pairs[pairs["predicate"].isin(["v0", "v6", "v12"]) & (pairs["count"] > 2)]
    test = corpus_of(pd.concat([own_group, pairs[pairs["count"] > 5].iloc[::4]]))
    if model.name == "event":  # it would take the hidden pairs, which remain as subjects, for those
        small = corpus_of(pairs)
    result = evaluate({"model": model}, make_task(small, test=test), "all").set_index("confounder")
    assert (result.loc["nearest", "macro_acc"] > 0.55) == (model.name != "frequency")


@pytest.mark.slow
def test_needs_no_dense_noun_by_noun_matrix(model):
    size = 20_000 if model.compares_relations else 50_000  # those compare all nouns, in blocks
    words = {
        "predicate": [f"v{n % 50}" for n in range(size)],
        "argument": [f"n{n}" for n in range(size)],
    }
    corpus = corpus_of(pd.DataFrame(words))
    if not model.runs_on(corpus, "dobj"):
        assert "wordnet" in type(model).__module__
        return
    tracemalloc.start()
    best = model.fit(corpus).prefer("v1")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(best) == 20
    assert peak < 800e6  # such a matrix would take 1.6 GB or more


def test_every_declared_value_is_legal_and_labels_round_trip(model):
    for name, parameter in model.parameters().items():
        assert parameter.default in parameter.options
        for value in [*parameter.options, *parameter.tune]:
            changed = model.but(**{name: value})
            assert from_label(changed.label).label == changed.label
        for wrong in ("nonsense", -1, float("nan"), float("inf")):
            with pytest.raises(SettingError, match=name):
                model.but(**{name: wrong})


def test_has_a_real_signature(model):
    signature = inspect.signature(type(model)).parameters
    assert {name: p.default for name, p in signature.items()} == type(model)().get_params()
    assert list(signature) == list(model.parameters())
    assert all(f"{name}: " in type(model).__doc__ for name in signature)


def test_a_clone_has_the_settings_and_no_fit(model, small):
    copy = clone(model.fit(small))
    assert type(copy) is type(model)
    assert copy.get_params() == model.get_params()
    assert "fitted" in repr(model)
    assert "fitted" not in repr(copy)
    assert len(repr(model)) < 100
    assert eval(repr(copy), {type(copy).__name__: type(copy)}).settings == model.settings


def test_says_when_it_is_not_fitted(model):
    calls = {
        "score": ("v1", "cake"),
        "explain": ("v1", "cake"),
        "similarity": (["v1"],),
        "score_predicates": ("cake",),
    }
    for name in ("prefer", "score_arguments", "neighbours", "describe", "unsmoothed", *calls):
        if callable(getattr(type(model), name, None)):
            with pytest.raises(NotFittedError, match=r"not fitted.*fit\(corpus"):
                getattr(model, name)(*calls.get(name, ["v1"]))


def test_a_fit_survives_pickling(model, small):
    saved, expected = pickle.dumps(model.fit(small)), all_scores(model)
    CACHE.clear()
    np.testing.assert_allclose(all_scores(pickle.loads(saved)), expected, rtol=1e-6)


def test_a_wrong_setting_is_a_value_error(model):
    with pytest.raises(ValueError, match="no parameter “blorf”"):
        model.but(blorf=1)


def test_numbers_beyond_the_sliders_are_legal(model, small):
    for name, parameter in model.parameters().items():
        if name not in ("d", "balance", "alpha", "sweeps") and not isinstance(
            parameter.default, str
        ):
            beyond = model.but(**{name: 2 * parameter.options[-1]})
            assert np.isfinite(all_scores(beyond.fit(small))).all(), name


@pytest.mark.parametrize("method", ["block", "score", "score_cells"])
def test_a_subclass_is_a_model_of_its_own(model, small, method):
    def negated(self, *pairs):
        return -getattr(type(model), method)(self, *pairs)

    task = make_task(small)
    opposite = type("Opposite", (type(model),), {method: negated})(**model.settings)
    ours, theirs = (evaluate(each, task, "all").iloc[0] for each in (model, opposite))
    assert theirs["model"].startswith("opposite")
    assert ours["macro_acc"] + theirs["macro_acc"] + ours["ties"] == pytest.approx(1, abs=0.01)
    model.fit(small), opposite.fit(small)
    for ask in (lambda m: m.score("v1", ["cake", "tea"]), lambda m: m.score_arguments("v1")):
        np.testing.assert_allclose(ask(opposite), -ask(model), rtol=1e-3, atol=1e-6)


@pytest.mark.parametrize("settings", [("lsc", "clusters"), ("pac", "clusters")], ids=str)
def test_a_fit_past_the_memory_limit_is_refused_and_leaves_no_half_fit(small, settings):
    model = make_model(settings[0], **{settings[1]: 10**8})
    with pytest.raises(LimitError, match="4 GB"):
        model.fit(small)
    with pytest.raises(NotFittedError):
        model.score("v1", "cake")
