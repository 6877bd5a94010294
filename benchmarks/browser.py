"""What a visitor waits for in Chromium: the first chart, and a chart after a slider is released."""

import statistics
import time

import numpy as np
from playwright.sync_api import Page

from benchmarks.harness import chromium, open_page, served, settled
from benchmarks.measure import header, row

VIEWS = {
    "Preferences": "",
    "Word sketch": "?view=Word+sketch",
    "From a noun": "?view=From+a+noun",
    "Two verbs": "?view=Two+verbs",
    "Map": "?view=Map",
    "Side by side": "?view=Side+by+side",
    "Compare models": "compare",
    "Human ratings": "ratings?ratings=practice",
}
SLIDERS = ("α1", "α2", "δ", "d")
# Done when the script has ended and the last chart has been redrawn.
_WATCH = """() => {
    const app = document.querySelector('[data-testid=stApp]');
    document.addEventListener('pointerup', () => {
        window.released = performance.now();
        window.first = undefined;
    }, true);
    new MutationObserver(changes => {
        const isChart = changes.some(c => c.target.closest?.('.js-plotly-plot .main-svg'));
        if (isChart) window.first ??= performance.now();
        if (isChart || changes.some(c => c.target === app)) window.redrawn = performance.now();
    }).observe(app, {
        subtree: true, childList: true, attributeFilter: ['data-test-script-state', 'd'],
    });
}"""


def drag(page: Page, symbol: str, share: float) -> list[float]:
    """Seconds from releasing the slider at this share of its length to the first redrawn chart,
    and to the whole page."""
    slider = page.get_by_role("slider", name=f"{symbol} ·")
    box = page.get_by_test_id("stSlider").filter(has=slider).bounding_box()
    assert box
    page.mouse.click(box["x"] + share * box["width"], box["y"] + box["height"] - 20)
    return settled(page).evaluate("[first ?? redrawn, redrawn].map(t => (t - released) / 1000)")


def main() -> None:
    with chromium() as browser:
        starts = []
        for _ in range(3):
            page = browser.new_page()
            with served() as server:
                page.goto(server.url, wait_until="commit")
                page.wait_for_function(
                    "document.querySelector('.js-plotly-plot .bars path')", polling=20
                )
                starts.append(time.time() - server.started)
            page.close()
        print(
            "From `rsp app` to the first chart, with an empty browser cache:"
            f" {statistics.median(starts):.1f} s."
        )

        header("View", "α1", "α2", "δ", "d", "All moves", "All moves, first chart")
        for name, path in VIEWS.items():
            with served() as server:  # a fresh one, so that no value is cached
                page = open_page(browser, f"{server.url}/{path}")
                page.wait_for_timeout(4_000)
                page.evaluate(_WATCH)
                times = np.array(
                    [
                        [drag(page, symbol, share) for share in (0.3, 0.45, 0.12)]
                        for symbol in SLIDERS
                    ]
                )
                first, whole = times[..., 0], times[..., 1]
                row(name, *np.median(whole, axis=1), np.median(whole), np.median(first))
                page.close()
