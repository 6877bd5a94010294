"""In Chromium, a view is its address: through a reload, Back, and a link in a fresh browser."""

import os
import random
import re

import pytest
from playwright.sync_api import expect

from benchmarks.harness import open_page, settled
from rsp_ui.shell import startup
from tests.ui.actions import choose, field, open_page_of_the_menu, press

pytestmark = pytest.mark.xdist_group("history")
SEED = int(os.environ.get("RSP_WALK_SEED", 0))
PAGES = [
    "Explore a verb",
    "Learn",
    "Check stimuli",
    "Your data",
    "Compare models",
    "Human ratings",
    "Inside the models",
    "Experiments",
]
RATED = b"verb,noun,rating\n" + b"".join(
    b"v%d,%s,%d\n" % (v, noun, 1 + (v + len(noun)) % 7)
    for v in range(6)
    for noun in (b"tea", b"cake", b"novel")
)

# All that a visitor reads or has set. Left out: the uploader's own list, and what the last move changed.
_SCREEN = """() => {
    const all = query => [...document.querySelectorAll(query)];
    const within = query => all('[data-testid^=stBidiComponent]').flatMap(each => [...(each.shadowRoot?.querySelectorAll(query) ?? [])]);
    return {
        path: location.pathname,
        tab: within('[role=tab][aria-selected=true]').map(each => each.textContent),
        controls: [...all('input:not([type=file]), textarea'), ...within('input')].filter(each => each.checkVisibility())
            .map(each => /checkbox|radio/.test(each.type) ? each.checked : each.value),
        text: all('h1, h2, h3, .stAlert, [data-testid=stMetricValue], [data-testid=stSelectbox], .stDataFrame td').map(each => each.textContent),
        pictures: within('figure title').map(each => each.textContent),
        charts: all('.js-plotly-plot').map(each => JSON.stringify(each.data?.map(trace => [trace.x, trace.y, trace.z]))),
    };
}"""


def screen(page):
    settled(page)
    assert not page.get_by_test_id("stException").count()
    assert not page.get_by_test_id("stAlertContentError").count()
    return page.evaluate(_SCREEN)


def shows(page, wanted):
    """Charts and tables draw a moment after the script has ended."""
    for _ in range(20):
        if (found := screen(page)) == wanted:
            return
    for part in wanted:
        assert found[part] == wanted[part], page.url


def steady(page):
    before = screen(page)
    while (now := screen(page)) != before:
        before = now
    return now


def type_a_word(page, dice):
    box = dice.choice(
        page.get_by_role("textbox", name=re.compile("^(Verb|Adjective|Noun)$")).all() or [None]
    )
    if box:
        words = (
            ["tea", "novel", "hat"]
            if box.get_attribute("aria-label") == "Noun"
            else ["v7", "v8", "v9"]
        )
        box.fill(dice.choice([word for word in words if word != box.input_value()]))
        box.press("Enter")
    return box


def click_a_word(page, dice):
    if words := page.locator("figure > svg [data-word]").all():
        dice.choice(words[1:9] or words).press("Enter")
    return words


def move_a_slider(page, dice):
    sliders = page.get_by_test_id("stSidebar").get_by_role("slider", disabled=False).all()
    if sliders := [slider for slider in sliders if slider.is_visible()]:
        slider = dice.choice(sliders)
        slider.press(
            "ArrowLeft" if slider.input_value() == slider.get_attribute("max") else "ArrowRight"
        )
    return sliders


def change_the_relation(page, dice):
    box = page.get_by_test_id("stSidebar").get_by_role("combobox", name="Relation")
    if is_there := box.count():
        choose(
            page,
            "Relation",
            "subjects" if "relation=" not in page.url or "pp_with" in page.url else "after “with”",
        )
    return is_there


ACTIONS = [type_a_word, click_a_word, move_a_slider, change_the_relation]


def step(page, action, fresh):
    """One action is one Back; and a reload, Forward and the link all give the new view."""
    before, entries = steady(page), page.evaluate("navigation.currentEntry.index")
    if not action():
        return False
    page.wait_for_function("n => navigation.currentEntry.index > n", arg=entries)
    after = steady(page)
    assert page.evaluate("navigation.currentEntry.index") == entries + 1
    page.go_back()
    shows(page, before)
    page.go_forward()
    shows(page, after)
    page.reload()
    shows(page, after)
    if fresh:
        fresh.goto(page.url)
        shows(fresh, after)
    return True


def upload(page, fresh):
    """It changes no address, so it outlasts a reload and stays out of the link."""
    before = steady(page)
    page.get_by_test_id("stMain").locator("input[type=file]").first.set_input_files(
        {"name": "rated.csv", "mimeType": "text/csv", "buffer": RATED}
    )
    expect(page.get_by_text("Role of column 1").first).to_be_attached()
    after = steady(page)
    page.reload()
    shows(page, after)
    fresh.goto(page.url)
    shows(fresh, before)


@pytest.mark.parametrize(
    "title", [PAGES[0], *(pytest.param(title, marks=pytest.mark.slow) for title in PAGES)]
)
def test_a_random_walk(browser, small_server, title, request):
    """The slow ones go through every view of their page."""
    is_thorough = request.node.get_closest_marker("slow")
    dice = random.Random(f"{title} {SEED}")
    start = "learn" if title == PAGES[0] else ""
    page = open_page(browser, f"{small_server.url}/{start}?delta=2.5&ratings=upload&least=1")
    fresh = browser.new_page(viewport=page.viewport_size)
    step(page, lambda: open_page_of_the_menu(page, title) or True, fresh)
    assert "delta=2.5" in page.url
    if title in ("Check stimuli", "Human ratings"):
        upload(page, fresh)
        fresh.close()
        fresh = None
    tabs = page.get_by_role("tab").all_text_contents()

    def wander():
        here = page.url
        any(step(page, lambda a=action: a(page, dice), fresh) for action in dice.sample(ACTIONS, 4))
        if page.get_by_role("tab", selected=True).all_text_contents() != ([tab] if tabs else []):
            page.goto(here)

    for tab in (tabs or [None])[: None if is_thorough else 1]:
        if tab and tab not in steady(page)["tab"]:
            step(page, lambda tab=tab: page.get_by_role("tab", name=tab).click() or True, fresh)
        wander()
        for part in page.get_by_role(
            "radio", name=re.compile("^(From a|Two) "), checked=False
        ).all_text_contents():
            step(
                page, lambda part=part: page.get_by_role("radio", name=part).click() or True, fresh
            )
            wander()
    page.close()
    if fresh:
        fresh.close()


def test_a_button_that_changes_the_page_is_one_back_and_its_corpus_outlasts_a_reload(
    browser, small_server
):
    page = open_page(browser, f"{small_server.url}/data")
    page.locator("textarea").fill("verb,noun\nzork,frob\nzork,blip")
    page.locator("textarea").press("Control+Enter")
    expect(page.get_by_role("button", name="Explore this corpus")).to_be_visible()
    entries = page.evaluate("navigation.currentEntry.index")
    press(page, "Explore this corpus")
    expect(field(page, "Verb")).to_have_value("zork")
    page.reload()
    expect(field(page, "Verb")).to_have_value("zork")
    assert page.evaluate("navigation.currentEntry.index") == entries + 1
    other = open_page(browser, page.url)
    expect(other.get_by_text("This view was of an uploaded corpus")).to_be_visible()
    assert "rsp_visitor" not in page.evaluate("document.cookie")
    page.go_back()
    expect(page.locator("textarea")).to_have_value(re.compile("zork"))
    page.context.clear_cookies(name="rsp_visitor")  # as if the server had let go
    page.reload()
    expect(page.get_by_text("is gone")).to_be_visible()
    page.close(), other.close()


def test_nothing_leaves_the_machine(browser, small_server):
    page, requested = browser.new_page(), []
    page.route(
        re.compile(f"^(?!{re.escape(small_server.url)})"),
        lambda route: (requested.append(route.request.url), route.abort()),
    )
    for link in ("", "learn?step=3+One+step", "compare"):
        page.goto(f"{small_server.url}/{link}")
        assert not settled(page).locator("link[rel*=icon]").get_attribute("href").startswith("http")
    assert requested == []
    page.close()


def test_a_foreign_origin_makes_the_server_ask_nobody_for_its_address(monkeypatch):
    from streamlit import net_util
    from streamlit.web.server.server_util import is_url_from_allowed_origins

    monkeypatch.setattr(net_util, "get_external_ip", lambda: pytest.fail("asked"))
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: None)
    startup.keep_to_this_machine()
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
