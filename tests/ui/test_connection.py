"""The page outlasts a connection that breaks, and a server that starts anew."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness import RSP_APP, free_port, served, settled, slider
from tests.ui.actions import assert_ends_at, enter, field, open_tab, open_the_sketch

pytestmark = [pytest.mark.xdist_group("browser"), pytest.mark.slow]


def lose(page, act):
    """What the page sends during `act` never arrives. Gives its socket."""
    sockets, is_lost = [], False

    def connect(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda message: is_lost or server.send(message))
        sockets.append(socket)

    page.route_web_socket("**/stream", connect)
    page.reload()
    settled(page)
    is_lost = True
    act(page)
    page.wait_for_timeout(500)
    is_lost = False
    return sockets[0]


def move_and_open_the_sketch(page):
    slider(page, "δ").press("End")
    open_the_sketch(page)


def test_what_was_lost_with_the_connection_is_sent_again(visit):
    page = visit()
    lose(page, move_and_open_the_sketch).close()
    assert_ends_at(page, delta="8", view="word-sketch")


def test_a_tab_that_the_server_never_heard_of_gives_way_to_the_open_one(visit):
    page = visit()
    lose(page, open_the_sketch)
    slider(page, "δ").press("End")
    expect(open_tab(page)).to_have_text("The walk")
    expect(field(page, "Verb")).to_be_visible()


def test_open_pages_go_on_after_a_restart(visit, small_file):
    options = [*RSP_APP, "--corpus", str(small_file)], "--port", free_port()
    table = {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"verb,noun\nfrob,zork\n"}
    with served(*options) as server:
        idle, hasty, owner = (visit(f"{server.url}/{path}") for path in ("", "", "data"))
        owner.locator("input[type=file]").first.set_input_files(table)
        expect(owner.get_by_role("button", name="Explore this corpus")).to_be_visible()
        lose(hasty, move_and_open_the_sketch)
    with served(*options):
        assert_ends_at(hasty, delta="8", view="word-sketch")

        expect(owner.get_by_text("What you uploaded or pasted is gone")).to_be_visible()
        expect(settled(owner).get_by_text("mine.csv")).to_have_count(0)
        owner.locator("input[type=file]").first.set_input_files(table)
        expect(owner.get_by_role("button", name="Explore this corpus")).to_be_visible()

        idle.locator("[data-test-connection-state=CONNECTED]").wait_for()
        enter(settled(idle), "Verb", "v7")
        assert_ends_at(idle, verb="v7")
