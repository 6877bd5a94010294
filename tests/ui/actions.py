"""What a user does and sees on a page. RSP_SCREENSHOTS names a folder for each screen."""

import os
import re
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from benchmarks.harness import settled, slider

expect.set_options(timeout=60_000)


def look(page, name):
    settled(page)
    assert not page.get_by_test_id("stException").count()
    if folder := os.environ.get("RSP_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"))


def assert_ends_at(page, **wanted):
    """A busy server may rest between two answers, so the address gets some time."""
    deadline = time.monotonic() + 30
    while (found := dict(parse_qsl(urlsplit(settled(page).url).query))) != wanted:
        assert time.monotonic() < deadline, found


def open_the_sketch(page):
    page.get_by_role("tab", name="Word sketch").click()


def open_tab(page):
    return page.get_by_role("tab", selected=True)


def value(page, symbol):
    return slider(page, symbol).get_attribute("aria-valuetext")


def nudge(page, symbol, times=3):
    for _ in range(times):
        slider(page, symbol).press("ArrowRight")
    settled(page)


def score(page):
    return page.get_by_test_id("stMetricValue").nth(1)


def field(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def enter(page, label, text):
    field(page, label).fill(text)
    field(page, label).press("Enter")
    settled(page)


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()
    settled(page)


def menu_link(page, title):
    link = page.locator("a[data-testid^=stTopNav]", has_text=title).filter(visible=True)
    if not link.count():
        page.get_by_test_id("stTopNavSection").click()
    return link


def open_page_of_the_menu(page, title):
    menu_link(page, title).click()
    settled(page)


def choose(page, label, option):
    pick(page, label, option)
    settled(page)


def pick(page, label, option):
    box = page.get_by_role("combobox", name=label).first
    box.scroll_into_view_if_needed()
    is_one_of_several = box.evaluate("box => !!box.closest('[data-testid=stMultiSelect]')")
    box.click()
    box.fill(option)
    page.get_by_role("option", name=re.compile(f"^{re.escape(option)}( ·.*)?$")).click()
    if is_one_of_several:
        page.keyboard.press("Escape")  # its list stays open; a single choice would be cleared


def chart(page, number):
    return page.locator(".js-plotly-plot").nth(number)


def picture(page, number):
    return page.locator("figure > svg:first-child").nth(number)


def labels(page, number):
    return picture(page, number).locator("[data-word] text:first-of-type").all_text_contents()


def nouns(page):
    return picture(page, 0).locator("[data-side=argument] text:first-of-type").all_text_contents()


def tick_labels(page, number):
    ticks = chart(page, number).locator(".ytick").all()
    return [
        tick.text_content() for tick in sorted(ticks, key=lambda tick: tick.bounding_box()["y"])
    ]


def click_point(page, point):
    point.scroll_into_view_if_needed()
    box = point.bounding_box()
    page.mouse.move(x := box["x"] + box["width"] / 2, y := box["y"] + box["height"] / 2)
    page.wait_for_timeout(200)
    page.mouse.click(x, y)
    settled(page)


def from_the_menu(page, name):
    page.get_by_test_id("stPopoverButton").click()
    return download(page, re.compile(name))


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).first.click()
    return started.value.path()


@contextmanager
def slow_answers(page):
    """The server's messages reach the page only afterwards, unless some are let through."""
    held, is_slow = [], False

    def connect(socket):
        server = socket.connect_to_server()
        server.on_message(lambda m: held.append((socket, m)) if is_slow else socket.send(m))

    def let_through(count=float("inf")):
        while held and (count := count - 1) >= 0:
            socket, message = held.pop(0)
            socket.send(message)
        return len(held)

    page.route_web_socket("**/stream", connect)
    page.reload()
    settled(page)
    is_slow = True
    yield let_through
    let_through()
    is_slow = False
