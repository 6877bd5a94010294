"""Thirty visitors move sliders on one server, while one fits LDA and one uploads a corpus.

The thirty speak Streamlit's own protocol, since thirty browsers would measure the browsers.
"""

import asyncio
import os
import random
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.harness import Server, chromium, open_page, served, settled
from benchmarks.measure import header, row
from rsp_core import RSP, load_corpus
from rsp_core.numeric.linalg import warm_up

VISITORS, PAUSE = 30, 10
MOVES = int(os.environ.get("RSP_CLASS_MINUTES", 5)) * 60 // PAUSE
VERBS = "eat drink read write cook build wear play sing drive".split()  # noqa: SIM905
NOUN = "spaghetti"


@dataclass
class Visitor:
    verb: str
    settings: dict[str, float] = field(default_factory=dict)
    widgets: dict[str, str] = field(default_factory=dict)
    waits: list[float] = field(default_factory=list)
    answers: list[tuple[dict[str, float], str]] = field(default_factory=list)
    errors: int = 0

    async def rerun(self, socket: ClientConnection) -> None:
        request = BackMsg()
        request.rerun_script.query_string = f"verb={self.verb}"
        for name, value in self.settings.items():
            state = request.rerun_script.widget_states.widgets.add(id=self.widgets[name])
            if name == "d":
                state.string_array_value.data.append(f"{value:g}")
            else:
                state.double_array_value.data.append(value)
        await socket.send(request.SerializeToString())
        score = ""
        while (message := ForwardMsg.FromString(await socket.recv(False))).WhichOneof(
            "type"
        ) != "script_finished":
            element = message.delta.new_element
            self.errors += element.WhichOneof("type") in ("exception", "alert")
            if element.slider.id:
                self.widgets[element.slider.id.rpartition("-")[2]] = element.slider.id
            if element.metric.label == "Score":
                score = element.metric.body
        self.answers.append((dict(self.settings), score))

    async def attend(self, server: Server, dice: random.Random) -> None:
        await asyncio.sleep(dice.uniform(0, PAUSE))
        async with connect(
            f"{server.url.replace('http', 'ws')}/_stcore/stream", max_size=None
        ) as socket:
            await self.rerun(socket)
            arrived = time.perf_counter()
            for move in range(1, MOVES + 1):
                await asyncio.sleep(arrived + move * PAUSE - time.perf_counter())
                name = dice.choice(["alpha1", "alpha2", "delta", "delta", "d", "d"])
                others = [v for v in RSP.parameters()[name].options if v != self.settings.get(name)]
                self.settings[name] = dice.choice(others)
                start = time.perf_counter()
                await self.rerun(socket)
                self.waits.append(time.perf_counter() - start)


def fit_and_upload(server: Server, folder: str) -> None:
    upload = Path(folder, "counts.csv")
    load_corpus("german")["dobj"].to_frame().to_csv(upload, index=False)
    time.sleep(2 * PAUSE)
    with chromium() as browser:
        fitter = browser.new_page()
        fitter.goto(f"{server.url}/?model=lda")
        page = open_page(browser, f"{server.url}/data")
        page.locator("input[type=file]").first.set_input_files(upload)
        page.get_by_role("button", name="Explore this corpus").click()
        assert settled(page).get_by_label("Verb", exact=True).input_value() == "essen"
        page.close()
        fitter.get_by_text("Best seen nouns").wait_for(timeout=600_000)


def gigabytes(server: psutil.Process) -> float:
    """With its children: LDA's sampler is one."""
    resident = 0
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            resident += process.memory_info().rss
    return resident / 1e9


async def lesson(server: Server, folder: str, visitors: list[Visitor]) -> list[float]:
    """Gives the server's memory, second by second."""
    attending = (
        visitor.attend(server, random.Random(seed)) for seed, visitor in enumerate(visitors)
    )
    everyone = asyncio.gather(*attending, asyncio.to_thread(fit_and_upload, server, folder))
    memory = []
    while not everyone.done():
        memory.append(gigabytes(psutil.Process(server.pid)))
        await asyncio.wait([everyone], timeout=1)
    everyone.result()
    return memory


def main() -> None:
    visitors = [Visitor(VERBS[number % len(VERBS)]) for number in range(VISITORS)]
    with tempfile.TemporaryDirectory() as folder, served(RSP_CACHE_DIR=folder) as server:
        memory = asyncio.run(lesson(server, folder, visitors))

    waits = [wait for visitor in visitors for wait in visitor.waits]
    header("Moves", "Errors", "Median (s)", "95th percentile (s)", "Longest (s)")
    row(len(waits), sum(v.errors for v in visitors), *np.quantile(waits, [0.5, 0.95, 1]))
    peaks = ", ".join(f"{max(part):.2f}" for part in np.array_split(memory, 5))
    print(f"\nPeak memory in each fifth of the {len(memory)} s (GB): {peaks}", flush=True)

    warm_up()
    corpus, wrong = load_corpus("english"), 0
    for visitor in visitors:
        for settings, shown in visitor.answers:
            expected = RSP(**settings).fit(corpus).score(visitor.verb, NOUN)[0]
            wrong += not shown or not np.isclose(float(shown), expected, rtol=0.006, atol=0)
    print(f"Answers that differ from the library's for the visitor's own settings: {wrong}")
