import numpy as np
import pandas as pd
import pytest

from rsp_ui.charts.bars import Scale, noun_bars
from rsp_ui.charts.neighbourhood import neighbour_graph
from rsp_ui.charts.svg import shortened
from tests.support import bars


def nouns(**columns):
    return pd.DataFrame({"argument": ["a", "b", "c"], "count": 1, **columns})


@pytest.mark.parametrize("seed", range(40))
def test_a_scale_has_a_few_ticks_that_say_where_they_stand(seed):
    random = np.random.default_rng(seed)
    low, high = sorted(random.normal(0.5, 1, 2) * 10.0 ** random.integers(-30, 9))
    for scale in (
        Scale.linear("x", low, high),
        Scale.logarithmic("x", abs(low), abs(low) * 10 ** random.uniform(1.7, 20)),
    ):
        assert 2 <= len(scale.ticks) <= 5
        assert (scale.share(scale.low), scale.share(scale.high)) == pytest.approx((0, 1))
        for tick, text in scale.ticks.items():
            assert float(text.replace("−", "-")) == pytest.approx(tick, rel=1e-9, abs=0)
            assert -1e-9 <= scale.share(tick) <= 1 + 1e-9


def test_bars_start_at_zero_on_either_side():
    picture = noun_bars(nouns(score=[3.0, 0.0, -1.0]), {})
    assert bars(picture) == {"a": 0.75, "b": 0, "c": 0.25}
    starts = [row.findall("rect")[1].get("x") for row in picture.findall("g[@data-word]")]
    assert starts == ["25.00%", "25.00%", "0.00%"]


def test_scores_that_are_all_zero():
    assert set(bars(noun_bars(nouns(score=0.0, before=0.0), {})).values()) == {0}


def test_scores_far_below_the_unsmoothed_ones_get_a_log_scale():
    picture = noun_bars(nouns(score=[300.0, 30.0, 3.0], before=1000.0), {})
    assert "score (log scale)" in picture.itertext()
    assert list(bars(picture).values()) == pytest.approx(np.log10([300, 30, 3]) / 3, abs=1e-4)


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
