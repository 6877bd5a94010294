"""Thirty visitors drag sliders and use every page of one server.

Twenty-eight speak Streamlit's own protocol, since thirty browsers would measure the browsers. Two
are real: one drags and then uploads a corpus, and one starts slow fits and leaves them.
"""

import asyncio
import json
import os
import random
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.harness import (
    SYMBOLS,
    Server,
    at_rest,
    chromium,
    open_page,
    served,
    settled,
    slider,
)
from benchmarks.measure import header, row
from rsp_core import RSP, load_corpus
from rsp_core.numeric.linalg import warm_up

VISITORS, PAUSE, DRAG = 28, 10, 2
MOVES = int(os.environ.get("RSP_CLASS_MINUTES", 5)) * 60 // PAUSE
VERBS = "eat drink read write cook build wear play sing drive".split()  # noqa: SIM905
NOUN = "bread"
LOOK_UPS = [
    "",
    "",
    "",
    "",
    "?view=word-sketch",
    "?view=two-verbs",
    "?view=side-by-side",
    "learn?step=4-the-walk",
]
OTHERS = [
    "compare?",
    "ratings?ratings=practice",
    "stimuli?",
    "data?",
    "inside?",
    "experiments?",
    "?view=senses",
]


@dataclass
class Visitor:
    verb: str
    settings: dict[str, float] = field(default_factory=dict)
    waits: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    answers: list[tuple[dict[str, float], str]] = field(default_factory=list)
    frames: dict[str, str] = field(default_factory=dict)  # where each slider's pictures are
    is_live: bool = False  # whether the sliders ask for the page at each stop
    drags: list[bool] = field(default_factory=list)
    errors: int = 0

    async def open(self, socket: ClientConnection, link: str, is_timed: bool = True) -> None:
        page, _, query = link.partition("?")
        request = BackMsg()
        request.rerun_script.page_name = page
        request.rerun_script.is_history_navigation = True  # so that the address counts
        request.rerun_script.query_string = (
            f"{query}&{urlencode({'verb': self.verb, 'noun': NOUN, **self.settings})}"
        )
        start, score, self.frames, self.is_live = time.perf_counter(), "", {}, False
        await socket.send(request.SerializeToString())
        while (message := ForwardMsg.FromString(await socket.recv(False))).WhichOneof(
            "type"
        ) != "script_finished":
            element = message.delta.new_element
            self.errors += (
                element.HasField("exception") or element.alert.format == element.alert.ERROR
            )
            if '"lines"' in element.bidi_component.json:
                lines = json.loads(element.bidi_component.json)["lines"]
                self.frames |= {name: line["url"] for name, line in lines.items()}
            self.is_live |= '"isLive": true' in element.bidi_component.json
            if element.metric.label == "Score":
                score = element.metric.body
        if is_timed:
            kind = "a look-up page" if link in LOOK_UPS else "another page"
            self.waits[kind].append(time.perf_counter() - start)
        if not link:
            self.answers.append((dict(self.settings), score))

    async def attend(self, server: Server, dice: random.Random) -> None:
        await asyncio.sleep(dice.uniform(0, PAUSE))
        async with connect(
            f"{server.url.replace('http', 'ws')}/_stcore/stream", max_size=None
        ) as socket:
            arrived, link = time.perf_counter(), ""
            await self.open(socket, link)
            for move in range(1, MOVES + 1):
                await asyncio.sleep(arrived + move * PAUSE - time.perf_counter())
                if link not in LOOK_UPS or dice.random() < 0.4:
                    link = dice.choice(OTHERS if dice.random() < 0.15 else LOOK_UPS)
                    self.settings = {} if dice.random() < 0.5 else self.settings  # the reset button
                else:
                    name = dice.choice(["alpha1", "alpha2", "delta", "delta", "d", "d"])
                    await self.drag(server, socket, link, name, dice)
                await self.open(socket, link)

    async def drag(
        self, server: Server, socket: ClientConnection, link: str, name: str, dice: random.Random
    ) -> None:
        """As the browser does: with pictures sent ahead, or else with a run at each stop."""
        stops, end = RSP.parameters()[name].options, time.perf_counter() + DRAG
        last = dice.choice(stops)
        if name in self.frames:
            self.drags.append(await asyncio.to_thread(_fetch, server.url + self.frames[name], end))
        else:
            while self.is_live and time.perf_counter() < end:
                self.settings[name] = random.choice(stops)
                await self.open(socket, link, is_timed=False)
        self.settings[name] = last


def _fetch(url: str, end: float) -> bool:
    """Whether the pictures came by the end of a drag, in which the browser asks again."""
    while time.perf_counter() < end:
        with urlopen(url) as response:
            if json.load(response):
                return time.perf_counter() < end
        time.sleep(0.4)
    return False


def fit_and_upload(server: Server, folder: str) -> None:
    upload = Path(folder, "counts.csv")
    load_corpus("german")["dobj"].to_frame().to_csv(upload, index=False)
    time.sleep(2 * PAUSE)
    with chromium() as browser:
        page = open_page(browser, server.url)
        for symbol in SYMBOLS:
            slider(page, symbol).drag_to(slider(page, symbol), target_position={"x": 150, "y": 12})
            with browser.new_page() as fitter:
                fitter.goto(
                    f"{server.url}/?model=lda&lda.topics={100 + len(symbol) + ord(symbol[-1]) % 50}"
                )
                fitter.wait_for_timeout(1000 * PAUSE)
        page.goto(f"{server.url}/data")
        page.locator("input[type=file]").first.set_input_files(upload)
        page.get_by_role("button", name="Explore this corpus").click()
        page.wait_for_url("**corpus=yours*")
        assert settled(page).get_by_label("Verb", exact=True).input_value() == "essen"


async def lesson(server: Server, folder: str, visitors: list[Visitor]) -> list[float]:
    """Gives the server's memory, second by second."""
    attending = (
        visitor.attend(server, random.Random(seed)) for seed, visitor in enumerate(visitors)
    )
    everyone = asyncio.gather(*attending, asyncio.to_thread(fit_and_upload, server, folder))
    memory = []
    while not everyone.done():
        memory.append(psutil.Process(server.pid).memory_info().rss / 1e9)
        await asyncio.wait([everyone], timeout=1)
    everyone.result()
    return memory


def prepare() -> None:
    """As docs/teaching.md advises, which puts the curves and two slow fits on disk."""
    with served() as server, chromium() as browser:
        for link in ("", "?view=senses", "stimuli"):
            at_rest(open_page(browser, f"{server.url}/{link}"))


def main() -> None:
    prepare()
    visitors = [Visitor(VERBS[number % len(VERBS)]) for number in range(VISITORS)]
    with tempfile.TemporaryDirectory() as folder, served() as server:
        memory = asyncio.run(lesson(server, folder, visitors))

    header("Waiting for", "Times", "Median (s)", "95th percentile (s)", "Longest (s)")
    for name in ("a look-up page", "another page"):
        waits = [wait for visitor in visitors for wait in visitor.waits[name]]
        row(name, len(waits), *np.quantile(waits, [0.5, 0.95, 1]))
    followed = np.mean([came for visitor in visitors for came in visitor.drags])
    print(f"\nDrags whose pictures came before the release: {followed:.0%}")
    print(f"\nErrors: {sum(visitor.errors for visitor in visitors)}")
    peaks = ", ".join(f"{max(part):.2f}" for part in np.array_split(memory, 5))
    print(f"\nPeak memory in each fifth of the {len(memory)} s (GB): {peaks}", flush=True)

    warm_up()
    corpus, wrong = load_corpus("english"), 0
    for visitor in visitors:
        for settings, shown in visitor.answers:
            expected = RSP(**settings).fit(corpus).score(visitor.verb, NOUN)[0]
            wrong += not shown or not np.isclose(float(shown), expected, rtol=0.006, atol=0)
    print(f"Answers that differ from the library's for the visitor's own settings: {wrong}")
