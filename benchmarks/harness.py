"""A server on loopback and a browser on it, for the benchmarks and the tests."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from playwright.sync_api import Browser, Locator, Page, sync_playwright

RSP_APP = (sys.executable, "-m", "rsp_ui", "app")
CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
SYMBOLS = ("α1", "α2", "δ", "d")
# Idle for a moment: the script has ended, and nothing is still loading or in progress.
# A busy server is slow even to say that it has begun, so a request counts until any answer.
# Polls are counted, not time, since a browser that is hard at work lets time pass between them.
_SETTLED = """() => {
    if (window.askedAt === undefined) {
        const { send } = WebSocket.prototype, RERUN = 0x5a;
        window.askedAt = null;
        WebSocket.prototype.send = function (message) {
            if (message[0] === RERUN) window.askedAt = Date.now();
            this.addEventListener('message', () => (window.askedAt = null), { once: true });
            return send.call(this, message);
        };
    }
    const app = document.querySelector('[data-testid=stApp]');
    const busy = Date.now() < window.askedAt + 20000  // a fragment that is gone never answers
        || app?.dataset.testScriptState !== 'notRunning'
        || !document.querySelector('h1, [data-testid=stException]')
        || document.querySelector('[data-testid=stProgress], [data-testid=stSkeleton]')
        || [...document.querySelectorAll('[data-testid=stBidiComponentIsolated]')].some(
            each => !each.shadowRoot || each.shadowRoot.querySelector(
                'figure > .walkers:first-child, input:not([aria-valuetext]), [role=tablist]:empty'
            ));
    window.idlePolls = busy ? 0 : (window.idlePolls ?? 0) + 1;
    return window.idlePolls > 8;
}"""


@dataclass(frozen=True)
class Server:
    url: str
    pid: int
    started: float  # by time.time()


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def served(
    command: Sequence[str] = RSP_APP,
    port_option: str = "--port",
    port: int = 0,
    /,
    **variables: str,
) -> Iterator[Server]:
    port, started = port or free_port(), time.time()
    offline = {
        "RSP_RATINGS_URL": f"http://127.0.0.1:{free_port()}",
        "STREAMLIT_SERVER_HEADLESS": "true",
    }
    environment = {**os.environ, **offline, **variables}
    with subprocess.Popen(
        [*command, port_option, str(port)], env=environment, stdout=subprocess.DEVNULL
    ) as process:
        try:
            while not _listens(port):
                if process.poll() is not None or time.time() > started + 120:
                    raise RuntimeError("The server did not start.")
                time.sleep(0.02)
            yield Server(f"http://127.0.0.1:{port}", process.pid, started)
        finally:
            process.kill()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        try:
            yield browser
        finally:
            browser.close()


def open_page(browser: Browser, url: str, **options: Any) -> Page:
    """As a new visitor."""
    page = browser.new_page(**{"viewport": {"width": 1280, "height": 720}, **options})
    page.set_default_timeout(240_000)
    page.goto(url)
    return settled(page)


def settled(page: Page) -> Page:
    page.evaluate("window.idlePolls = 0")
    page.wait_for_function(_SETTLED, polling=50)
    return page


def at_rest(page: Page) -> None:
    """Until the server has done what it does in the background: warming up, and the curves."""
    page.wait_for_timeout(3_500)
    for curve in page.locator(".curve:not([hidden])").all():
        curve.locator("svg").first.wait_for(timeout=300_000)


def slider(page: Page, symbol: str) -> Locator:
    return page.get_by_role("slider", name=re.compile(f"^{symbol}( |$)"))
