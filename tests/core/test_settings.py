import pickle

import numpy as np
import pytest

import rsp_core
from rsp_core import RSP, SettingError, evaluate, load_ratings, make_model, make_task
from rsp_core.models.naming import assign
from tests.support import all_scores


@pytest.mark.parametrize(
    ("model", "name", "text", "value"),
    [("dagan", "k", "1,000", 1000), ("dagan", "k", "1e3", 1000), ("ease", "penalty", "1,000,000", 1e6), ("rsp", "d", "0,005", 0.005), ("rsp", "delta", "2,5", 2.5), ("rsp", "delta", " 1.750", 1.75)],
)  # fmt: skip
def test_numbers_as_people_type_them(model, name, text, value):
    assert make_model(model, **{name: text}).settings[name] == value


@pytest.mark.parametrize(
    ("model", "name", "text"),
    [("ease", "penalty", "1,000"), ("rsp", "delta", "1,750"), ("dagan", "k", "1.000")],
)
def test_a_number_with_two_readings_is_refused(model, name, text):
    with pytest.raises(SettingError, match="two ways"):
        make_model(model, **{name: text})


def deltas(specs, *assignments):
    models = assign({spec: make_model(spec) for spec in specs}, assignments)
    return {label: model.delta for label, model in models.items()}


def test_a_setting_reaches_only_the_model_that_it_names():
    both = ["rsp", "rsp:naive"]
    assert deltas(both, "rsp.delta=2.5") == {"rsp": 2.5, "rsp:naive": 1}
    assert deltas(both, "rsp:naive.delta=3") == {"rsp": 1.75, "rsp:naive (delta=3.0)": 3}
    assert deltas(both, "rsp.delta=4", "delta=3") == {"rsp": 4, "rsp:naive (delta=3.0)": 3}
    assert deltas(["rsp:naive"], "rsp.delta=3") == {"rsp:naive (delta=3.0)": 3}
    with pytest.raises(SettingError, match="twice"):
        deltas(both, "delta=2", "delta=3")


@pytest.mark.parametrize("d", [0, 0.005, 0.9])
@pytest.mark.parametrize(
    "settings",
    [{"delta": 10}, {"delta": 300}, {"delta": 1e9}, {"alpha1": 10, "alpha2": 3}],
    ids=str,
)
def test_rsp_far_beyond_the_sliders_against_a_dense_version(small, settings, d):
    model, counts = RSP(d=d, **settings).fit(small), small["dobj"].matrix.toarray()
    joint = counts / counts.sum()
    ranked = joint**model.alpha1 * (joint / np.outer(joint.sum(1), joint.sum(0))) ** model.alpha2
    units = ranked / np.linalg.norm(ranked, axis=1, keepdims=True)
    step = (units @ units.T).clip(max=1) ** model.delta
    np.fill_diagonal(step, 1)
    step /= step.sum(1, keepdims=True)
    expected = (1 - d) * step @ np.linalg.solve(np.eye(len(step)) - d * step, ranked)
    np.testing.assert_allclose(all_scores(model), expected, rtol=1e-3, atol=1e-9 * expected.max())


def test_dagan_at_a_huge_beta_takes_the_nearest_verb(small):
    nearest = all_scores(make_model("dagan", k=1).fit(small))
    np.testing.assert_allclose(all_scores(make_model("dagan", beta=1e9).fit(small)), nearest)


def test_corpora_and_tasks_survive_pickling_and_print_briefly(small):
    task = make_task(small)
    corpus, copy = pickle.loads(pickle.dumps((small, task)))
    assert corpus.digest == small.digest
    assert pickle.loads(pickle.dumps(corpus)).to_frame().equals(small.to_frame())
    assert evaluate(rsp_core.from_function(lambda v, n: map(len, n)), copy).equals(
        evaluate(rsp_core.from_function(lambda v, n: map(len, n)), task)
    )
    results = rsp_core.compare("rsp", task)
    assert pickle.loads(pickle.dumps(results)).items().equals(results.items())
    for thing in (
        small,
        task,
        small["dobj"],
        small["dobj"].arguments,
        results,
        rsp_core.MODELS,
        load_ratings("practice"),
    ):
        assert len(repr(thing)) < 200
