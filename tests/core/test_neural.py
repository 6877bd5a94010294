"""`lm`, `vectors` and `event:neural`, on the real networks."""

import numpy as np
import pandas as pd
import pytest

from rsp_core import (
    check_stimuli,
    compare,
    compare_conditions,
    correlate,
    load_corpus,
    make_model,
    make_task,
    surprisal,
)
from rsp_core.errors import CancelledError, UnavailableError
from rsp_core.models.event import neural
from rsp_core.models.neural import causal, hub
from rsp_core.models.neural.surprisal import least_expected_words
from rsp_core.runtime.progress import listening
from scripts.judge import calibration, fit_neural, frozen
from tests.support import CASES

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


@pytest.mark.slow
@pytest.mark.xdist_group("english fits")
@pytest.mark.usefixtures("networks")
class TestWithNetworks:
    @pytest.mark.parametrize("shares", [True, False])
    def test_shared_prefixes_give_the_plain_probabilities(self, shares, monkeypatch):
        import torch

        monkeypatch.setattr(causal, "_NODES", 20)
        scorer, expected = causal.Reader(), []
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
        reads = scorer.read([f"{prefix} {rest}" for prefix, rest in TEXTS])
        found = [
            r.log_probabilities[r.ends > len(p)].sum()
            for r, (p, _) in zip(reads, TEXTS, strict=True)
        ]
        np.testing.assert_allclose(found, expected, atol=2e-3)
        np.testing.assert_allclose(causal.log_probabilities(TEXTS), expected, atol=2e-3)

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
            factors = checked[["by_counts", "by_vectors", "by_language_model"]]
            np.testing.assert_allclose(factors.prod(axis=1), scores)
            model = make_model(spec).fit(load_corpus())
            explained = model.explain("check", "brake")[0].total
            assert explained == pytest.approx(model.score("check", "brake")[0], rel=1e-4)
            alone = check_stimuli(
                pd.DataFrame({"verb": ["check"], "noun": "brake"}), load_corpus(), spec
            )
            assert explained == pytest.approx(alone["score"][0], rel=1e-3)

    def test_on_hidden_pairs_they_are_marked_and_sampled(self):
        results = compare(["rsp", "lm", "vectors"], make_task(load_corpus(), draws=5))
        table = results.summary().query("confounder == 'nearest'").set_index("model")
        assert results.not_hidden_from == ["lm", "vectors"]
        assert table.loc["lm", "n"] <= 400 < table.loc["vectors", "n"]
        assert "a sample" in table.loc["lm", "note"]
        assert (table["macro_acc"] > 0.65).all()

    @pytest.mark.parametrize("spec", ["lm", "event:neural"])
    def test_every_word_of_every_sentence_counts(self, spec, monkeypatch):
        pairs = [
            ("I take my coffee with cream and sugar.", "I take my coffee with cream and dog."),
            ("The girl gave the dog a bone.", "The girl gave the bone a dog."),
            ("A sparrow is a bird.", "A sparrow is a spanner."),
            ("The boy ate the tasty sandwich.", "The boy ate the wooden sandwich."),
        ]
        items = pd.DataFrame({"sentence": [text for pair in pairs for text in pair]})
        for has_parser in (True, False):
            if not has_parser:
                monkeypatch.setattr("rsp_core.lookup.stimuli.readings_of", no_parser)
            good, bad = (
                check_stimuli(items, load_corpus(), spec)["score"].to_numpy().reshape(-1, 2).T
            )
            assert (good > bad).all()

    def test_rated_sentences_are_all_scored(self):
        texts = ["A sparrow is a bird.", "A sparrow is a spanner.", "Oh dear!", "Dogs chase cats."]
        rated = pd.DataFrame({"sentence": texts, "rating": [7, 1, 6, 7]})
        assert correlate("lm", load_corpus(), rated, keep_pairs=True)["n"].tolist() == [4]

    def test_frozen_sentences_are_rated_as_labelled(self):
        found = frozen.scored(frozen.sentences("english").iloc[::4], "english", "event:neural")
        right, wrong = calibration.firm_shares(found)
        assert found["predicted_rating"].notna().all()
        assert found["predicted_rating"].corr(found["rating"]) > 0.78
        assert right > 0.75
        assert wrong < 0.06

    def test_weights_from_a_tenth_of_the_labels_agree_with_the_shipped_ones(
        self, human_ratings, monkeypatch, tmp_path
    ):
        """All of the labels would take 20 minutes."""
        tables = [each.iloc[::10].reset_index(drop=True) for each in fit_neural.rated_tables()]
        monkeypatch.setenv("RSP_CACHE_DIR", str(tmp_path))
        monkeypatch.setattr(fit_neural, "rated_tables", lambda: tables)
        sentences = frozen.sentences("english").iloc[::12]
        shipped, weights = frozen.scored(sentences, "english", "event:neural"), fit_neural.fit()[0]
        monkeypatch.setattr(neural, "stored_weights", lambda: weights)
        anew = frozen.scored(sentences, "english", "event:neural")
        assert 0.9 < anew["predicted_rating"].corr(shipped["predicted_rating"]) < 1

    def test_encoding_all_nouns_reports_progress_and_can_be_cancelled(self):
        model = make_model("vectors").fit(load_corpus(), "amod")

        def cancel(fraction, doing):
            if fraction > 0:
                raise CancelledError(doing)

        with listening(cancel), pytest.raises(CancelledError, match="encoding words"):
            model.prepare_lists()

    def test_three_conditions_come_in_their_order(self):
        items = pd.read_csv(CASES / "judgements/three-conditions.csv")[
            ["set", "condition", "sentence"]
        ]
        ratings = check_stimuli(items, load_corpus(), "event:neural")["predicted_rating"]
        steps = np.diff(ratings.to_numpy().reshape(-1, 3))
        assert (steps < 0).all(axis=1).mean() >= 0.8

    def test_weights_refuse_another_network(self, tmp_path, monkeypatch):
        for file in hub.LANGUAGE_MODEL.folder().iterdir():
            (tmp_path / file.name).symlink_to(file)
        monkeypatch.setenv("RSP_LANGUAGE_MODEL", str(tmp_path))
        neural.check_networks()  # a copy is the same network
        monkeypatch.setenv("RSP_LANGUAGE_MODEL", str(hub.ENCODER.folder()))
        with pytest.raises(UnavailableError, match="was fitted to HuggingFaceTB/SmolLM2-360M"):
            make_model("event:neural").fit(load_corpus())

    def test_surprisal_is_the_plain_one_word_by_word(self):
        import torch

        text = "The well-known chef didn't peel 3.5 okonomiyaki, Zoë said."
        words = surprisal(pd.DataFrame({"sentence": ["The well-known chef sang.", text]})).query(
            "row == 2"
        )
        assert (
            " ".join(words["word"])
            == "The well-known chef didn't peel 3.5 okonomiyaki , Zoë said ."
        )
        reader = causal.reader()

        def bits(prefix):
            tokens = torch.tensor([0, *reader.tokeniser(prefix).input_ids])
            with torch.no_grad():
                chances = reader.network(tokens[None]).logits[0].log_softmax(-1)
            return -chances[range(len(tokens) - 1), tokens[1:]].sum().item() / np.log(2)

        ends = [
            text.rindex(w) + len(w) if w == "." else text.index(w) + len(w) for w in words["word"]
        ]
        np.testing.assert_allclose(
            words["surprisal"].cumsum(), [bits(text[:end]) for end in ends], atol=5e-3
        )
        assert words["position"].dropna().tolist() == list(range(1, 10))
        assert words.set_index("word").loc["chef", ["length", "zipf"]].tolist() == [
            4,
            pytest.approx(4.2, abs=0.3),
        ]

    def test_the_word_that_a_reason_blames_is_a_content_word(self):
        texts = ["If you boil the idea, it will harden.", "There are some puddles to sign."]
        first, second = least_expected_words(texts)
        assert first in ("boil", "idea", "harden")
        assert second in ("puddles", "sign")

    def test_a_long_sentence_is_read_to_its_end(self):
        text = "The dog ran, and " * 45 + "the cat slept."
        words = surprisal(pd.DataFrame({"sentence": [text, text.replace("slept", "melted")]}))
        slept, melted = words.groupby("row")["surprisal"].nth(-2)
        assert 0 < slept < melted

    def test_the_critical_word_joins_the_conditions(self, rsp, tmp_path):
        items = pd.read_csv(CASES / "judgements/three-conditions.csv")
        items = items[["set", "condition"]].assign(
            sentence=items["sentence"].str.replace(r"(\w+)\.$", r"|*\1*|.", regex=True)
        )
        checked = check_stimuli(items, load_corpus(), "lm")
        findings = compare_conditions(checked).findings
        assert any(f.startswith("Critical word surprisal: “implausible” lies") for f in findings)
        items.to_csv(tmp_path / "items.csv", index=False)
        words = pd.DataFrame(rsp.rows("surprisal", tmp_path / "items.csv"))
        np.testing.assert_allclose(
            words.query("is_critical")["surprisal"], checked["critical_word_surprisal"]
        )

    def test_other_languages_are_refused(self):
        german = pd.DataFrame({"sentence": ["Das Kind trinkt die Milch."]})
        with pytest.raises(UnavailableError, match="German"):
            surprisal(german)
        with pytest.raises(UnavailableError, match="German"):
            check_stimuli(german, load_corpus(), "event:neural")


def no_parser(*arguments):
    raise UnavailableError("No parser.")
