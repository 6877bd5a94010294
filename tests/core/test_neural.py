"""`lm`, `vectors` and `event:neural`, on real small networks: `RSP_LANGUAGE_MODEL` names one."""

import importlib.util
import io

import numpy as np
import pandas as pd
import pytest

from rsp_core import check_stimuli, compare, load_corpus, make_model, make_task
from rsp_core.errors import UnavailableError
from rsp_core.models.neural import continuations, hub
from tests.support import require

TEXTS = [
    (prefix, rest)
    for prefix in (
        "They will eat the",
        "They will eat it with the",
        "The",
        "The chef will <|endoftext|>",
    )
    for rest in ("bread", "okonomiyaki", "ice cream", "okonomi")
]


@pytest.fixture
def networks():
    require(
        importlib.util.find_spec("transformers") and not hub.missing(),
        "the neural extra or its networks are missing",
    )


@pytest.mark.parametrize("spec", ["lm", "vectors", "event:neural"])
def test_nothing_is_downloaded_unasked(spec, small, monkeypatch):
    monkeypatch.setattr(hub, "check_installed", lambda: None)
    monkeypatch.setattr(hub.Network, "folder", lambda network: None)
    for network in hub.NETWORKS.values():
        monkeypatch.delenv(network.variable, raising=False)
    with pytest.raises(UnavailableError, match=r"\d+ MB.*rsp download"):
        make_model(spec).fit(small)
    with pytest.raises(UnavailableError, match="English only"):
        make_model(spec).fit(load_corpus("german"))


def test_the_command_says_the_size_and_asks(rsp, monkeypatch):
    monkeypatch.setattr(hub, "missing", lambda *networks: [hub.ENCODER])
    monkeypatch.setattr(hub, "download_networks", lambda *models: pytest.fail("unasked"))
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    result = rsp("download", "vectors")
    assert (result.code, "92 MB" in result.err) == (1, True)


@pytest.mark.slow
@pytest.mark.xdist_group("english fits")
@pytest.mark.usefixtures("networks")
class TestWithNetworks:
    @pytest.mark.parametrize("shares", [True, False])
    def test_shared_prefixes_give_the_plain_probabilities(self, shares, monkeypatch):
        import torch

        monkeypatch.setattr(continuations, "_NODES", 20)
        scorer, expected = continuations.Scorer("float32"), []
        assert scorer._shares
        scorer._shares = shares
        for prefix, rest in TEXTS:
            head, whole = (
                [
                    scorer.tokeniser.bos_token_id,
                    *scorer.tokeniser(
                        text, add_special_tokens=False, split_special_tokens=True
                    ).input_ids,
                ]
                for text in (prefix, f"{prefix} {rest}")
            )
            with torch.no_grad():
                chances = scorer.network(torch.tensor([whole])).logits[0].log_softmax(-1)
            expected.append(
                sum(chances[at - 1, whole[at]].item() for at in range(len(head), len(whole)))
            )
        np.testing.assert_allclose(scorer.log_probabilities(TEXTS), expected, atol=2e-3)

    @pytest.mark.parametrize("spec", ["lm", "vectors", "event:neural"])
    def test_any_word_and_whole_events_are_scored(self, spec):
        rows = [
            ("", "eat", "cheesesteak"),
            ("", "eat", "hoverboard"),
            ("mechanic", "check", "brakes"),
            ("poet", "check", "brakes"),
            ("Zed", "yeet", "qzx"),
        ]
        checked = check_stimuli(
            pd.DataFrame(rows, columns=["subject", "verb", "object"]), load_corpus(), spec
        )
        scores = checked["score"]
        assert scores.notna().all()
        assert scores[0] > scores[1]
        assert scores[2] > scores[3]
        if spec == "event:neural":
            factors = checked[["by_counts", "by_company", "by_vectors", "by_language_model"]]
            np.testing.assert_allclose(factors.prod(axis=1), scores)
            model = make_model(spec).fit(load_corpus())
            explained = model.explain("check", "brake")[0].total
            assert explained == pytest.approx(model.score("check", "brake")[0], rel=1e-4)
            assert explained == pytest.approx(checked["object_part"][2], rel=1e-3)

    def test_on_hidden_pairs_they_are_marked_and_sampled(self):
        results = compare(["rsp", "lm", "vectors"], make_task(load_corpus(), draws=5))
        table = results.summary().query("confounder == 'nearest'").set_index("model")
        assert results.not_hidden_from == ["lm", "vectors"]
        assert table.loc["lm", "n"] <= 400 < table.loc["vectors", "n"]
        assert "a sample" in table.loc["lm", "note"]
        assert (table["macro_acc"] > 0.65).all()
