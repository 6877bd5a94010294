"""The first screen's numbers: the flows, the frames of a drag, and the verdict."""

import numpy as np
import pytest

from rsp_core import RSP, load_corpus, make_model, make_task, plausibility, sweep, verdict
from rsp_core.evaluation.tuning import accuracy_along
from rsp_core.lookup.flow import Flows
from tests.support import all_scores, corpus_of


@pytest.mark.parametrize("spec", ["rsp", "rsp:naive", "dagan"])
def test_the_flows_add_up_to_the_scores(small, spec):
    model = make_model(spec).fit(small)
    flow = Flows(model, "v1", "hat").exact()
    assert "hat" in flow.nouns["argument"].tolist()
    np.testing.assert_allclose(
        flow.nouns["score"], model.score("v1", flow.nouns["argument"]), rtol=1e-5
    )
    lent = dict(model.explain("v1", "hat", 100)[0].table[["predicate", "contribution"]].to_numpy())
    shown = flow.lent[:, flow.nouns["argument"].tolist().index("hat")]
    np.testing.assert_allclose(
        shown, [lent.get(verb, 0) for verb in flow.verbs["predicate"]], rtol=1e-5
    )
    answer, reason, _ = verdict(model, "v1", "hat")
    assert (flow.verdict.answer, f"{flow.verdict.reason} {flow.standing}") == (answer, reason)


@pytest.mark.slow
@pytest.mark.parametrize("parameter", ["alpha1", "alpha2", "delta", "d"])
def test_a_frame_of_a_drag_is_within_one_per_cent(parameter):
    corpus = load_corpus()
    pairs = [("eat", "idea"), ("wash", "car"), ("evict", "bread"), ("have", "spaghetti")]
    frames = {
        verb: list(Flows(RSP().fit(corpus), verb, noun).along(parameter)) for verb, noun in pairs
    }
    for at in [*range(0, len(frames["eat"]) - 1, 4), -1]:
        for verb, (stop, flow) in ((verb, own[at]) for verb, own in frames.items()):
            assert {*flow.nouns.query("is_rough")["argument"]} <= {flow.asked}
            nouns = flow.nouns.query("not is_rough")
            exact = RSP(**{parameter: stop}).fit(corpus).score(verb, nouns["argument"])
            np.testing.assert_allclose(nouns["score"], exact, rtol=0.01, err_msg=f"{verb} {stop}")


def test_a_faint_score_is_marked_as_rough_during_a_drag_only():
    flows = Flows(RSP().fit(load_corpus()), "evict", "bread")
    assert dict(flows.along("delta"))[3].nouns.query("is_rough")["argument"].tolist() == ["bread"]
    assert not flows.exact().nouns["is_rough"].any()


def test_without_later_steps_the_frames_are_exact(small):
    for parameter in ("alpha1", "delta"):
        for stop, flow in Flows(RSP(d=0).fit(small), "v2").along(parameter):
            exact = RSP(d=0, **{parameter: stop}).fit(small).score("v2", flow.nouns["argument"])
            np.testing.assert_allclose(flow.nouns["score"], exact, rtol=1e-4)


def test_a_long_walk_gets_no_shortcut(small):
    flows = Flows(RSP(d=0.3).fit(small), "v1")
    assert [name for name in RSP().settings if flows.is_quick_along(name)] == ["d"]


@pytest.mark.parametrize("spec", ["rsp", "two-sided", "discriminative"])
def test_one_occurrence_does_not_decide(spec):
    foods, ideas = ([f"{kind}{n}" for n in range(12)] for kind in ("food", "idea"))
    pairs = [f"{verb} {noun} 9" for verb in ("cook", "bake") for noun in foods]
    pairs += [f"eat {noun} 9" for noun in foods[:3]] + [f"think {noun} 2" for noun in ideas]
    model = make_model(spec).fit(corpus_of(", ".join([*pairs, "eat idea0 1"])))
    assert plausibility(model, "eat", "idea0") < plausibility(model, "eat", "food0")
    assert model.sceptical().score("eat", "idea0") < 0.7 * model.score("eat", "idea0")
    usual, sceptical = all_scores(model), all_scores(model.sceptical())
    assert (~np.isclose(usual, sceptical, rtol=1e-4)).sum() == 1
    assert "Seen once" in verdict(model, "eat", "idea0").reason


def test_a_handful_of_nouns_gives_no_verdict():
    model = RSP().fit(corpus_of("eat bread 1, eat cheese 1, bake bread 1, bake cake 1"))
    assert verdict(model, "eat", "bread").answer == "Too little data"


def test_a_sliders_curve_is_the_sweep(small):
    task = make_task(small)
    curve = accuracy_along(RSP(), "delta", task)
    swept = sweep(RSP(), task, {"delta": list(curve.index)}).groupby("delta")["macro_acc"].mean()
    assert {0, 1.75, 8} <= set(curve.index)
    np.testing.assert_allclose(curve, swept)
