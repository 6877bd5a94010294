"""Does the picture keep up with the hand? Frames a second, and the delay, during real drags."""

import time

import numpy as np
from playwright.sync_api import Page

from benchmarks.harness import SYMBOLS, at_rest, chromium, open_page, served, settled, slider
from benchmarks.measure import header, row

VIEWS = {"The walk": "", "The lesson": "learn?step=5-smoothing"}
APPROACH, SECONDS = 0.3, 2  # that the pointer rests on the slider first, and that a drag takes
# A delay runs from the pointer's event to after the first painted frame with a changed picture.
_WATCH = """() => {
    const figure = [...document.querySelectorAll('[data-testid=stMain] div')]
        .map(each => each.shadowRoot?.querySelector('figure > svg')).find(Boolean);
    let moved, waiting;
    window.drag = {delays: [], frames: []};
    document.addEventListener('pointermove', event => moved = event.timeStamp, true);
    document.addEventListener('rsp-hand', () => waiting ??= moved, true);
    document.addEventListener('pointerup', () => waiting = undefined, true);
    new MutationObserver(() => {
        const since = waiting;
        waiting = undefined;
        const painted = () => drag.delays.push(performance.now() - since);
        if (since) requestAnimationFrame(() => setTimeout(painted));
    }).observe(figure, {subtree: true, attributes: true, childList: true});
    const tick = time => (drag.frames.push(time), requestAnimationFrame(tick));
    requestAnimationFrame(tick);
}"""


def drag(page: Page, symbol: str) -> tuple[float, list[float]]:
    """From end to end and back to where it was. Gives frames a second, and delays in ms."""
    box, control = slider(page, symbol).bounding_box(), slider(page, symbol)
    assert box
    home = int(control.input_value()) / int(control.get_attribute("max") or 1)

    def move_to(share: float) -> None:
        page.mouse.move(box["x"] + 8 + share * (box["width"] - 16), box["y"] + box["height"] / 2)

    move_to(home)
    time.sleep(APPROACH)
    page.mouse.down()
    page.evaluate("drag = {delays: [], frames: []}")
    start = time.perf_counter()
    while (share := (time.perf_counter() - start) / SECONDS) < 1:
        move_to(float(np.interp(share, [0, 0.4, 0.9, 1], [home, 1, 0, home])))
    move_to(home)
    measured = page.evaluate("drag")
    page.mouse.up()
    settled(page)
    return 1000 * (len(measured["frames"]) - 1) / np.ptp(measured["frames"]), measured["delays"]


def main() -> None:
    header("View", "Slider", "Frames a second", "Median delay (ms)", "95th percentile", "Longest")
    with chromium() as browser, served() as server:
        for name, link in VIEWS.items():
            with open_page(browser, f"{server.url}/{link}") as page:
                at_rest(page)
                page.evaluate(_WATCH)
                for symbol in SYMBOLS:
                    rate, delays = drag(page, symbol)
                    row(name, symbol, rate, *np.quantile(delays, [0.5, 0.95, 1]))
