"""In Chromium, the picture follows a slider that is still in hand, and is exact on release."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness import settled, slider
from tests.ui.actions import enter, picture, slow_answers, value

pytestmark = pytest.mark.xdist_group("browser")


def tips(page):
    picture(page, 0).wait_for()
    return picture(page, 0).locator("title").all_text_contents()


def hold_at(page, symbol, share):
    box = slider(page, symbol).bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=6)


def entries(page):
    return page.evaluate("navigation.currentEntry.index")


@pytest.mark.parametrize(
    ("link", "is_ahead"),
    [
        ("?d=0", True),
        ("learn?step=5-smoothing", True),
        ("?d=0.5", False),
        ("?view=side-by-side", False),
    ],
)
def test_the_picture_follows_before_the_address_does(visit, link, is_ahead):
    page, sent = visit(link), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.reload()
    before, start = tips(settled(page)), entries(page)
    sent.clear()
    hold_at(page, "δ", 0.99)
    expect(picture(page, 0).locator("title")).not_to_have_text(before)
    held = tips(settled(page))
    assert (value(page, "δ"), entries(page), "delta" in page.url) == ("8", start, False)
    assert any(b"slider" in frame or b"move" in frame for frame in sent) != is_ahead
    page.mouse.up()
    page.wait_for_url("**delta=8*")
    assert tips(settled(page)) == held == tips(visit(page.url.split("/", 3)[3]))
    page.go_back()
    expect(slider(page, "δ")).to_have_attribute("aria-valuetext", "1.75")
    assert tips(settled(page)) == before


def test_back_before_a_release_is_answered_brings_the_picture_back(visit):
    page = visit()
    before = tips(page)
    page.evaluate("history.pushState({}, '', location.href)")
    with slow_answers(page):
        hold_at(page, "δ", 0.99)
        expect(picture(page, 0).locator("title")).not_to_have_text(before)
        page.mouse.up()
        page.wait_for_timeout(1_500)  # or Back would overtake it on its way
        page.go_back()
        expect(picture(page, 0).locator("title")).to_have_text(before, timeout=10_000)
    assert (tips(settled(page)), value(page, "δ")) == (before, "1.75")


def test_a_drag_asks_again_while_the_server_is_busy(visit):
    page = visit()
    before, refused = tips(page), []

    def answer(route):
        if len(refused) < 2 and route.fetch().text().startswith("["):
            refused.append(route)
            route.fulfill(body="null", content_type="application/json")
        else:
            route.continue_()

    page.route("**/rsp-ahead/*", answer)
    hold_at(page, "α2", 0.01)
    expect(picture(page, 0).locator("title")).not_to_have_text(before)
    assert len(refused) == 2


def test_a_released_slider_stays_where_it_is_until_a_slow_server_answers(visit):
    page = visit()
    with slow_answers(page):
        hold_at(page, "δ", 0.99)
        page.mouse.up()
        page.wait_for_timeout(4_500)
        assert value(page, "δ") == "8"
    page.wait_for_url("**delta=8*")


def test_words_that_enter_the_picture_become_visible(visit):
    page = visit("?verb=v0")
    enter(page, "Verb", "v1")
    words = picture(page, 0).locator("[data-word]")
    expect(words.first).to_have_attribute("data-word", "v1")
    for word in words.all():
        expect(word).to_have_css("opacity", "1", timeout=5000)


def test_the_roc_curves_follow_and_never_blank(visit):
    page = visit("compare?against=")
    legend = page.locator(".legendtext").first
    before = legend.text_content()
    page.evaluate(
        "(function watch() { window.blank ||= document.querySelectorAll('.scatterlayer .trace').length < 4;"
        " requestAnimationFrame(watch); })()"
    )
    hold_at(page, "δ", 0.01)
    expect(legend).not_to_have_text(before)
    page.mouse.up()
    assert not settled(page).evaluate("window.blank")


def test_a_held_key_is_one_step_back_and_a_finger_works(visit):
    page = visit(has_touch=True)
    start = entries(page)
    slider(page, "α1").focus()
    for _ in range(4):
        page.keyboard.down("ArrowRight")
    page.keyboard.up("ArrowRight")
    page.wait_for_url("**alpha1=0.4*")
    assert entries(settled(page)) == start + 1
    slider(page, "α2").tap(position={"x": 2, "y": 12})
    page.wait_for_url("**alpha2=0*")


def test_pointing_at_a_noun_lights_the_verbs_that_lent_it(visit, small):
    page = visit()
    noun = picture(page, 0).locator("[data-side=argument]").last
    noun.hover()
    verbs = picture(page, 0).locator("[data-side=predicate][data-word]")
    lit = verbs.evaluate_all(
        "all => all.map(each => [each.dataset.word, each.dataset.light == 'on'])"
    )
    seen = small["dobj"].count(
        [verb for verb, _ in lit], [noun.get_attribute("data-word")] * len(lit)
    )
    assert [is_lit for _, is_lit in lit] == (seen > 0).tolist()
    assert len(set(seen > 0)) == 2


def test_with_reduced_motion_the_tally_is_there_at_once_and_the_curves_arrive(visit):
    page = visit("learn?step=4-the-walk", reduced_motion="reduce")
    assert page.get_by_text("have ended: 400").is_visible()
    expect(page.get_by_role("img", name="Accuracy: ○")).to_have_count(4)
