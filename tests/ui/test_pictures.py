import re

import numpy as np
import pandas as pd
import pytest

from rsp_core import RSP
from rsp_core.lookup.flow import Flows
from rsp_ui.charts.bars import Scale, noun_bars
from rsp_ui.charts.neighbourhood import neighbour_graph
from rsp_ui.charts.svg import shortened
from rsp_ui.charts.walk import walk_picture
from tests.support import bars


def nouns(**columns):
    return pd.DataFrame({"argument": ["a", "b", "c"], "count": 1, **columns})


@pytest.mark.parametrize("seed", range(40))
def test_a_scale_has_a_few_ticks_that_say_where_they_stand(seed):
    random = np.random.default_rng(seed)
    low, high = sorted(random.normal(0.5, 1, 2) * 10.0 ** random.integers(-30, 9))
    scale = Scale.linear("x", low, high)
    assert 2 <= len(scale.ticks) <= 5
    assert (scale.share(scale.low), scale.share(scale.high)) == pytest.approx((0, 1))
    for tick, text in scale.ticks.items():
        assert float(text.replace("−", "-")) == pytest.approx(tick, rel=1e-9, abs=0)
        assert -1e-9 <= scale.share(tick) <= 1 + 1e-9


def test_bars_start_at_zero_on_either_side():
    picture = noun_bars(nouns(score=[3.0, 0.0, -1.0]), pd.Series([3, -1]))
    assert bars(picture) == {"a": 0.75, "b": 0, "c": 0.25}
    starts = [row.findall("rect")[1].get("x") for row in picture.findall("g[@data-word]")]
    assert starts == ["25.00%", "25.00%", "0.00%"]


def test_scores_that_are_all_zero():
    assert set(bars(noun_bars(nouns(score=0.0), pd.Series([0.0]))).values()) == {0}


def test_two_lists_share_one_scale():
    assert bars(noun_bars(nouns(score=[2.0, 1.0, 0.5]), pd.Series([10, 0.5])))["a"] == 0.2


def test_the_walks_flows_have_true_widths(small):
    flow = Flows(RSP(delta=3).fit(small), "v1", "cake").exact()
    widths = {}
    for path in walk_picture(flow, "verb").iter("path"):
        numbers = re.findall(r"-?[\d.]+", path.get("d"))
        widths[path.get("data-from"), path.get("data-to")] = float(numbers[-1]) - float(numbers[1])
    started = [width for (source, _), width in widths.items() if source == "start"]
    chances = [*flow.verbs["probability"], flow.other_probability]
    np.testing.assert_allclose(np.array(started) / sum(started), chances, atol=3e-4)
    arrived = np.array(
        [
            sum(w for (_, to), w in widths.items() if to == f"argument {noun}")
            for noun in flow.nouns["argument"]
        ]
    )
    np.testing.assert_allclose(
        arrived / arrived.max(), flow.nouns["score"] / flow.nouns["score"].max(), atol=3e-3
    )


def test_a_score_in_the_hundreds_has_no_exponent(small):
    flow = Flows(RSP().fit(small), "v1").exact()
    flow.nouns.loc[0, "score"] = 471.2
    assert "471" in [text.text for text in walk_picture(flow, "verb").iter("text")]


def test_in_the_graph_closer_is_more_similar():
    alike = np.linspace(0.9, 0.1, 10)
    neighbours = pd.DataFrame(
        {"predicate": [*"abcdefghij"], "similarity": alike, "probability": 0.1}
    )
    graph = neighbour_graph("eat", neighbours, np.random.default_rng(0).random((10, 10)))
    dots = graph.findall(".//g[@data-word]/circle")
    distances = [np.hypot(float(dot.get("cx")), float(dot.get("cy"))) for dot in dots]
    assert len(distances) == 10
    assert distances == sorted(distances)


def test_a_long_word_keeps_both_ends():
    assert shortened("unterzeichnen") == "unterzeichnen"
    assert shortened("donaudampfschifffahrtskapitän") == "donaudam…skapitän"
    assert shortened("一二三四五六七八九十百") == "一二三四…八九十百"
