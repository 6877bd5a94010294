"""What a visitor waits for in Chromium: the first chart, and a chart after a slider is released."""

import statistics
import time

import numpy as np
from playwright.sync_api import Browser, Locator, Page

from benchmarks.harness import SYMBOLS, at_rest, chromium, open_page, served, settled, slider
from benchmarks.measure import header, row

VIEWS = {
    "The walk": "",
    "Word sketch": "?view=Word+sketch",
    "From a noun": "?view=From+a+noun",
    "Two verbs": "?view=Two+verbs",
    "Two settings": "?view=Side+by+side",
    "Compare models": "compare",
    "Human ratings": "ratings?ratings=practice",
}
SHARES = (0.7, 0.4, 0.12)  # of a slider's length
# Done with the frame after the script has ended and the last chart has changed.
_WATCH = """() => {
    const app = document.querySelector('[data-testid=stApp]');
    document.addEventListener('pointerup', () => window.released = performance.now(), true);
    const matters = change => change.target === app || change.target.closest?.('.main-svg');
    const observer = new MutationObserver(changes => changes.some(matters)
        && requestAnimationFrame(() => setTimeout(() => window.redrawn = performance.now())));
    const frames = [...app.querySelectorAll('*')].map(each => each.shadowRoot).filter(Boolean);
    for (const root of [app, ...frames]) observer.observe(root, {
        subtree: true, childList: true, attributeFilter: ['data-test-script-state', 'd'],
    });
}"""


def release(page: Page, slider: Locator, share: float) -> float:
    """Seconds from releasing the slider at this share of its length to the redrawn page."""
    box = slider.bounding_box()
    assert box
    page.mouse.click(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
    seconds = settled(page).evaluate("(redrawn - released) / 1000")
    assert seconds > 0, "The slider did not move."
    return seconds


def first_chart(browser: Browser) -> float:
    with browser.new_page() as page, served() as server:
        page.goto(server.url, wait_until="commit")
        page.wait_for_function(
            "[...document.querySelectorAll('[data-testid=stMain] div')]"
            ".some(each => each.shadowRoot?.querySelector('[data-word]'))"
        )
        return time.time() - server.started


def moves(browser: Browser, path: str) -> dict[str, list[float]]:
    """Of each slider in sight, on a fresh server, so that no value is cached."""
    with served() as server, open_page(browser, f"{server.url}/{path}") as page:
        at_rest(page)
        page.evaluate(_WATCH)
        return {
            symbol: [release(page, slider(page, symbol), share) for share in SHARES]
            for symbol in SYMBOLS
        }


def main() -> None:
    with chromium() as browser:
        start = statistics.median(first_chart(browser) for _ in range(5))
        print(f"From `rsp app` to the first chart, with an empty browser cache: {start:.1f} s.")

        header("View", "Median of all moves (s)", "Slider by slider")
        for name, path in VIEWS.items():
            times = moves(browser, path)
            each = (f"{symbol} {np.median(some):.2f}" for symbol, some in times.items())
            row(name, f"{np.median([*times.values()]):.2f}", ", ".join(each))
