"""No action is lost or undone by the next, however slow the server or the network."""

import random
from contextlib import contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.harness import settled, slider
from tests.ui.actions import (
    assert_ends_at,
    enter,
    field,
    look,
    menu_link,
    open_page_of_the_menu,
    open_tab,
    open_the_sketch,
    pick,
    picture,
    press,
    slow_answers,
    value,
)

pytestmark = [pytest.mark.xdist_group("browser"), pytest.mark.slow]


@pytest.fixture
def busy(small_server):
    """The server gets all the requests that are made meanwhile in one go."""

    @contextmanager
    def standing_still(page):
        server = psutil.Process(small_server.pid)
        server.suspend()
        try:
            yield
            page.wait_for_timeout(500)
        finally:
            server.resume()

    return standing_still


def neighbour(page):
    return picture(page, 0).locator("[data-side=predicate]").nth(2)


def click_a_neighbour(page):
    word = neighbour(page)
    word.press("Enter")
    page.wait_for_timeout(200)
    return word.get_attribute("data-word")


def test_actions_that_arrive_together_all_count(visit, busy):
    page = visit()
    with busy(page):
        slider(page, "δ").press("End")
        verb = click_a_neighbour(page)
        slider(page, "α1").press("End")
        open_the_sketch(page)
    assert_ends_at(page, delta="8", verb=verb, alpha1="1", view="word-sketch")


def test_back_counts_when_another_action_follows_at_once(visit, busy):
    page = visit()
    slider(page, "δ").press("End")
    page.wait_for_url("**delta=8*")
    with busy(settled(page)):
        page.go_back()
        open_the_sketch(page)
    assert_ends_at(page, view="word-sketch")


def test_a_box_that_still_shows_the_old_verb_does_not_bring_it_back(visit):
    page = visit()
    with slow_answers(page):
        verb = click_a_neighbour(page)
        page.wait_for_timeout(2_000)
        open_the_sketch(page)
        page.wait_for_timeout(500)
    assert_ends_at(page, verb=verb, view="word-sketch")
    expect(field(page, "Verb")).to_have_value(verb)


def test_pasted_text_is_kept_when_another_action_follows_at_once(visit, busy):
    page = visit("data")
    with busy(page):
        page.locator("textarea").fill("verb,noun\nzork,cake")
        menu_link(page, "Check stimuli").click()
    page.wait_for_url("**/stimuli*")
    open_page_of_the_menu(settled(page), "Your data")
    expect(page.locator("textarea")).to_have_value("verb,noun\nzork,cake", timeout=10_000)


def test_a_box_that_is_gone_does_not_act_again(visit):
    page = visit()
    with slow_answers(page):
        pick(page, "Compare with a neighbour", neighbour(page).get_attribute("data-word"))
        page.wait_for_timeout(2_000)
        open_the_sketch(page)
        page.wait_for_timeout(500)
    page.wait_for_url("**view=word-sketch*")
    look(page, "a box that is gone")
    assert "view=word-sketch" in page.url


def test_a_picture_and_a_slider_that_are_gone_still_act(visit):
    page = visit()
    with slow_answers(page):
        pick(page, "Model", "Frequency")
        page.wait_for_timeout(2_000)
        verb = click_a_neighbour(page)
        page.wait_for_timeout(1_000)
        slider(page, "δ").press("End")
        page.wait_for_timeout(1_000)
    look(page, "a picture that is gone")
    assert_ends_at(page, model="frequency", verb=verb, delta="8")


def test_a_word_that_is_typed_while_the_box_is_given_another_is_kept(visit):
    page = visit()
    with slow_answers(page):
        click_a_neighbour(page)
        field(page, "Verb").fill("v")
        page.wait_for_timeout(2_000)
    settled(page).keyboard.type("7\n")
    assert_ends_at(page, verb="v7")


def test_the_verb_from_before_can_be_typed_again(visit):
    page = visit("?verb=v7")
    click_a_neighbour(page)
    enter(settled(page), "Verb", "v7")
    assert_ends_at(page, verb="v7")


def test_arrow_keys_go_through_the_tabs_while_earlier_answers_trickle_in(visit):
    page, dice, at = visit(), random.Random(0), 0
    titles = page.get_by_role("tab").all_text_contents()
    with slow_answers(page) as let_through:
        open_tab(page).focus()
        for step in dice.choices([1, -1], k=30):
            page.keyboard.press("ArrowRight" if step > 0 else "ArrowLeft")
            at = (at + step) % len(titles)
            let_through(dice.randrange(12))
            page.wait_for_timeout(50)
            assert page.locator("[role=tab]:focus").text_content() == titles[at]
    expect(open_tab(settled(page))).to_have_text(titles[at])
    page.reload()
    expect(open_tab(settled(page))).to_have_text(titles[at])


def test_a_late_answer_does_not_move_the_tab_back(visit):
    page = visit()
    with slow_answers(page) as let_through:
        open_the_sketch(page)
        expect(field(page, "Verb")).to_be_hidden()
        page.wait_for_timeout(2_000)
        page.get_by_role("tab", name="Compare").click()
        let_through(25)
        page.wait_for_timeout(500)
        assert open_tab(page).text_content() == "Compare"
    page.wait_for_url("**view=two-verbs*")
    page.go_back()
    expect(open_tab(page)).not_to_have_text("Compare")


def test_a_late_answer_does_not_move_a_slider_back(visit):
    page, shown = visit(), set()
    with slow_answers(page) as let_through:
        for key in ("End", "Home", "End"):
            slider(page, "δ").press(key)
            page.wait_for_timeout(1_500)
        while let_through(20):
            page.wait_for_timeout(20)
            shown.add(value(page, "δ"))
    assert shown == {"8"}
    assert_ends_at(page, delta="8")


def test_a_click_on_the_open_tab_keeps_its_part(visit):
    page = visit("?view=from-a-noun")
    open_the_sketch(page)
    assert_ends_at(page, view="from-a-noun")


def test_the_address_follows_an_action_that_is_taken_back_at_once(visit):
    page = visit()
    with slow_answers(page):
        for key in ("ArrowRight", "ArrowLeft"):
            slider(page, "δ").press(key)
            page.wait_for_timeout(1_000)
    assert_ends_at(page)


def test_the_address_follows_back_while_the_action_before_is_unanswered(visit):
    page = visit()
    slider(page, "δ").press("End")
    assert_ends_at(page, delta="8")
    with slow_answers(page):
        open_the_sketch(page)
        page.wait_for_timeout(2_000)
        page.go_back()
        page.wait_for_timeout(1_000)
    assert_ends_at(page)


def test_forward_works_after_back_to_a_link_in_another_spelling(visit):
    page = visit("?verb=v%37")
    slider(page, "δ").press("End")
    assert_ends_at(page, verb="v7", delta="8")
    page.go_back()
    assert_ends_at(page, verb="v7")
    page.go_forward()
    assert_ends_at(page, verb="v7", delta="8")


def test_a_picture_can_come_back_after_many_late_answers(visit):
    page = visit()
    with slow_answers(page) as let_through:
        for key in ["ArrowRight"] * 3 + ["ArrowLeft"] * 3:
            slider(page, "δ").press(key)
            page.wait_for_timeout(1_000)
        while let_through(20):
            page.wait_for_timeout(20)
    assert not page.get_by_role("dialog").count()
    open_the_sketch(page)
    assert_ends_at(page, view="word-sketch")


def test_the_keyboard_stays_in_the_picture_when_it_opens_a_neighbour(visit):
    page = visit()
    assert_ends_at(page, verb=click_a_neighbour(page))
    expect(picture(page, 0).locator(":focus")).to_have_count(1, timeout=5_000)


def test_a_button_that_opens_another_tab_leaves_the_focus_there(visit):
    page = visit("learn")
    press(page, "Next: ")
    expect(page.get_by_role("tab", name="1 Preferences")).to_be_focused()


def test_the_menu_keeps_an_action_that_is_not_answered_yet(visit, busy):
    page = visit("?verb=v7")
    with busy(page):
        slider(page, "δ").press("End")
        page.wait_for_timeout(300)
        menu_link(page, "Learn").click()
    assert_ends_at(page, verb="v7", delta="8")
    assert "/learn" in page.url


def test_the_menu_keeps_the_query_before_our_script_has_loaded(visit):
    page = visit("?verb=v7")
    page.add_init_script(
        """const listen = document.addEventListener;
        document.addEventListener = function (type, listener, ...more) {
            if (listener?.name !== "carryQuery") listen.call(this, type, listener, ...more);
        };"""
    )
    page.reload()
    menu_link(settled(page), "Learn").click()
    assert_ends_at(page, verb="v7")
    assert "/learn" in page.url
